//! Themes, glyphs, sprites, marks and gauges on the screen, and the player's say in them.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::HashSet;

use luamino::internal::app::{MemoryStorage, Storage};

use super::shell::Shell;
use crate::common::{GameBuilder, pack, project, script, variant};

const SIZE: (u32, u32) = (600, 500);
const MAGENTA: u32 = 0xff00ff;
const STYLES: [&str; 7] = ["bevel", "flat", "round", "joined", "pill", "blob", "gem"];
const BACKDROPS: [&str; 8] =
    ["plain", "gradient", "dots", "stripes", "checks", "bricks", "stars", "panes"];

pub fn open_with(table: &GameBuilder, settings: &str) -> Shell {
    let mut storage = MemoryStorage::default();
    storage.update("settings.toml", &mut |_| Ok(settings.into())).unwrap();
    table.open_on(storage)
}

/// `classic` with an instant drop and some changes, begun with one of the `[display]` settings on.
fn begin(changes: &str, setting: &str) -> Shell {
    let settings =
        if setting.is_empty() { String::new() } else { format!("display.{setting} = true") };
    let mut shell = open_with(&variant(changes).changed("pack.drop_speed = math.huge"), &settings);
    shell.resize(SIZE.0, SIZE.1, 1.0).keys("Enter");
    shell
}

fn at_start(code: &str) -> String {
    format!("pack:on('start', function(game) {code} end) ")
}

fn pixels(changes: &str) -> Vec<u32> {
    begin(changes, "").pixels()
}

fn count(pixels: &[u32], color: u32) -> usize {
    pixels.iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn an_empty_theme_is_the_usual_look() {
    assert!(pixels("pack.theme = {}") == pixels("pack.theme = nil"));
}

#[test]
fn each_colour_of_a_theme_is_on_the_screen() {
    for field in ["background", "well", "panel", "edge", "grid", "text", "accent"] {
        let changes =
            format!("pack.theme = {{ {field} = '#f0f' }} {}", at_start("game:show('A', 8)"));
        assert!(count(&pixels(&changes), MAGENTA) > 20, "{field}");
    }
    assert!(pixels("pack.theme = { grid = false }") != pixels("pack.theme = {}"));
}

#[test]
fn the_backdrop_is_lit_in_the_themes_light_unless_it_has_none() {
    let foot = |light: &str| {
        let pixels = pixels(&format!("pack.theme = {{ background = '#000', light = {light} }}"));
        let [_, red, green, _] = pixels[pixels.len() - 20 * SIZE.0 as usize + 130].to_be_bytes();
        red.cmp(&green)
    };
    assert_eq!(["'#f00'", "'#0f0'", "false"].map(foot), [Greater, Less, Equal]);
}

#[test]
fn a_lit_black_backdrop_has_no_bright_specks() {
    let pixels = pixels("pack.theme = { background = '#000', light = '#00f' }");
    assert!(pixels[..SIZE.0 as usize].iter().all(|pixel| pixel >> 16 < 0x80));
}

#[test]
fn upright_previews_stand_side_by_side() {
    let upright = "pack.previews = 2
        pack.pieces = { A = { color = 'red', glyph = '★', facings = { up = { shape = '#\\n#' } } } }";
    let mut shell = begin(upright, "");
    shell.pixels();
    let stars = shell.app.labels().into_iter().filter(|(text, at)| text == "★" && at.x > 420);
    let (columns, rows): (HashSet<_>, HashSet<_>) = stars.map(|(_, at)| (at.x, at.y)).unzip();
    assert_eq!((columns.len(), rows.len()), (2, 2));
}

#[test]
fn every_style_and_backdrop_is_its_own_and_is_repainted_in_parts_as_it_is_whole() {
    let styles = STYLES.map(|style| format!("blocks = '{style}'"));
    let backdrops = BACKDROPS.map(|backdrop| format!("backdrop = '{backdrop}'"));
    let mut seen = HashSet::new();
    for field in styles.iter().chain(&backdrops[1..]) {
        let mut shell = begin(&format!("pack.theme = {{ {field} }}"), "");
        for keys in ["Space", "ArrowLeft", "ArrowUp Space"] {
            shell.pixels();
            shell.keys(keys).wait(200);
        }
        let in_parts = shell.pixels();
        assert!(shell.resize(SIZE.0, SIZE.1, 1.0).pixels() == in_parts, "{field}");
        assert!(seen.insert(in_parts), "{field}");
        for (width, height) in [(1, 1), (97, 61), (200, 170)] {
            assert_eq!(shell.resize(width, height, 1.0).pixels().len(), (width * height) as usize);
        }
    }
}

#[test]
fn blocks_are_joined_by_serial_and_blobs_by_kind() {
    let is_joined = |style: &str, second: &str| {
        let with = |second: &str| {
            let blocks = format!("game:set(1, 1, 'a', 0, 7) game:set(2, 1, {second})");
            pixels(&format!(
                "pack.theme = {{ blocks = '{style}' }}
                 pack.blocks.a, pack.blocks.b = {{ color = 'red' }}, {{ color = 'red' }} {}",
                at_start(&blocks)
            ))
        };
        with(second) != with("'b', 0, 8")
    };
    for (style, by_serial, by_kind) in [
        ("bevel", false, false),
        ("joined", true, false),
        ("pill", true, false),
        ("blob", false, true),
    ] {
        assert_eq!(
            [is_joined(style, "'b', 0, 7"), is_joined(style, "'a', 0, 8")],
            [by_serial, by_kind]
        );
    }
}

#[test]
fn shades_are_the_only_colours_of_blocks() {
    let colors = |changes: &str| {
        let theme = "pack.theme = { blocks = 'flat', light = false, shades = { '#030', '#0c0' } }";
        HashSet::<u32>::from_iter(pixels(&format!("{theme} pack.ghost = false {changes}")))
    };
    let row =
        at_start("for x, name in ipairs { 'I', 'O', 'T', 'garbage' } do game:set(x, 1, name) end");
    let (with_blocks, without) = (colors(&row), colors("pack.previews = 0"));
    assert!(with_blocks.contains(&0x003300) && with_blocks.contains(&0x00cc00));
    let is_warm = |color: &&u32| *color >> 16 > *color >> 8 & 0xff;
    assert_eq!(with_blocks.difference(&without).find(is_warm), None);
}

#[test]
fn a_sprite_is_drawn_the_right_way_up_in_shades_of_its_colour() {
    let block = "pack.blocks.a = { color = '#f0f', sprite = '#.\\n.1' }";
    let pixels = pixels(&format!("{block} {}", at_start("game:set(1, 1, 'a')")));
    let first = |color| {
        let place = pixels.iter().position(|&pixel| pixel == color).unwrap() as u32;
        (place % SIZE.0, place / SIZE.0)
    };
    let (own, dark) = (first(MAGENTA), first(0x330033));
    assert!(own.0 < dark.0 && own.1 < dark.1, "{own:?} {dark:?}");
}

#[test]
fn a_glyph_is_drawn_on_each_block_and_need_not_be_unique() {
    let changes = "for _, piece in pairs(pack.pieces) do piece.glyph = '★' end";
    for setting in ["", "plain_looks", "color_blind"] {
        assert_eq!(begin(changes, setting).text().matches('★').count(), 8);
    }
}

#[test]
fn colour_blind_patterns_tell_apart_blocks_of_any_look() {
    for look in ["glyph = '★'", "sprite = '.#.\\n#.#\\n.#.'", "glyph = false"] {
        let draw = |name: &str, setting| {
            let changes = format!(
                "pack.theme = {{ blocks = 'blob', shades = {{ '#444', '#ccc' }} }}
                 for _, name in ipairs {{ 'a', 'b' }} do pack.blocks[name] = {{ color = 'teal', {look} }} end {}",
                at_start(&format!("game:set(1, 1, '{name}')"))
            );
            begin(&changes, setting).pixels()
        };
        assert!(draw("a", "") == draw("b", ""), "{look}");
        assert!(draw("a", "color_blind") != draw("b", "color_blind"), "{look}");
    }
}

#[test]
fn plain_looks_is_a_switch_that_lasts() {
    let dressed = variant(
        "pack.theme = { background = 'white', blocks = 'pill', backdrop = 'dots' }
         for _, piece in pairs(pack.pieces) do piece.sprite = '09' end",
    );
    let mut shell = dressed.open();
    shell.click("Settings").click("Plain looks").keys("Escape").click("Play");
    let usual = variant("pack.theme = { light = false }").begin().pixels();
    assert!(shell.pixels() == usual);
    assert!(dressed.open_on(shell.storage.clone()).keys("Enter").pixels() == usual);
    assert!(dressed.begin().pixels() != usual);
}

#[test]
fn a_block_that_loses_its_sprite_bears_its_mark() {
    let germ = "pack.blocks.germ = { color = 'red', mark = 'ж', sprite = '#' }";
    let changes = format!("{germ} {}", at_start("game:set(1, 1, 'germ')"));
    let is_marked = |setting| begin(&changes, setting).text().contains('ж');
    assert_eq!([is_marked(""), is_marked("plain_looks")], [false, true]);
}

/// Does `step` 25 times a second for 4 seconds, and gives the times at which it says yes.
fn times_of(shell: &mut Shell, mut step: impl FnMut(&mut Shell) -> bool) -> Vec<u128> {
    let mut times = Vec::new();
    for _ in 0..100 {
        shell.wait(40);
        times.extend(step(shell).then_some(shell.now.as_millis()));
    }
    times
}

#[test]
fn the_theme_changes_at_most_three_times_a_second_and_less_with_reduced_motion() {
    let strobe = "pack:on('tick', function(game)
        game:change { theme = { background = ('#%06x'):format(game.ticks) } }
      end)";
    for (setting, changes) in [("", 10..=12), ("reduced_motion", 1..=2), ("plain_looks", 0..=0)] {
        let mut shell = begin(strobe, setting);
        let mut corner = shell.resize(60, 60, 1.0).pixels()[0];
        let times = times_of(&mut shell, |shell| {
            std::mem::replace(&mut corner, shell.pixels()[0]) != corner
        });
        assert!(changes.contains(&times.len()), "{setting}: {times:?}");
        assert!(times.windows(4).all(|four| four[3] - four[0] >= 1000), "{times:?}");
    }
}

#[test]
fn the_latest_theme_arrives_in_a_pause_and_goes_with_an_undo() {
    let mut shell = begin(
        "pack:on('lock', function(game)
           game:change { theme = { background = ({ '#f00', '#0f0' })[game.pieces] } }
         end)",
        "",
    );
    shell.keys("Space").wait(200);
    assert_eq!(shell.keys("Space").pixels()[0], 0xff0000);
    assert!(shell.keys("KeyP").wait(1000) > 0);
    assert_eq!(shell.keys("KeyP").pixels()[0], 0x00ff00);
    assert_eq!(shell.keys("KeyU").pixels()[0], 0xff0000);
}

#[test]
fn clears_flash_at_most_three_times_a_second() {
    for clear_ticks in [0, 1] {
        let changes = format!(
            "pack.clear_ticks, pack.entry_ticks, pack.previews = {clear_ticks}, 0, 0
             pack.well.width, pack.well.height = 4, 4
             pack.ghost = false -- It lies over a fading flash, which its going would uncover.
             pack.theme = {{ blocks = 'flat', grid = false }}
             pack.level = function() return 1 end
             pack.pieces = {{ I = {{ color = '#008', facings = {{ flat = {{ shape = '####' }} }} }} }}"
        );
        let mut shell = begin(&changes, "");
        let times = times_of(shell.resize(200, 200, 1.0), |shell| {
            let is_lit = |pixel: &u32| pixel >> 16 > 0x90;
            let before = shell.pixels().into_iter().filter(is_lit).count();
            shell.keys("Space").pixels().into_iter().filter(is_lit).count() > before + 500
        });
        assert!(shell.report().lines >= 90);
        assert!(times.len() >= 4, "{times:?}");
        assert!(times.windows(4).all(|four| four[3] - four[0] >= 1000), "{times:?}");
    }
}

#[test]
fn marks_are_drawn_in_their_styles_and_only_on_the_well() {
    let marked = |cells: &str, style: &str| {
        pixels(&at_start(&format!(
            "game:mark('m', {{ cells = {cells}, color = '#f0f', style = '{style}' }})"
        )))
    };
    let (one, two, plain) = ("{ {2, 2} }", "{ {2, 2}, {2, 3} }", pixels(""));
    let ink = |cells, style| count(&marked(cells, style), MAGENTA) as f32;
    assert!((3.3..4.2).contains(&(ink(one, "outline") / ink(one, "line"))));
    assert!((1.4..1.6).contains(&(ink(two, "outline") / ink(one, "outline"))));
    assert_eq!(ink(two, "line"), 2.0 * ink(one, "line"));
    let filled = marked(one, "fill").iter().zip(&plain).filter(|(a, b)| a != b).count();
    assert!(filled > 300 && filled.isqrt().pow(2) == filled, "{filled}");
    assert!(marked("{ {0, 1}, {11, 1}, {1, 0}, {999, -999} }", "outline") == plain);
}

#[test]
fn the_goal_line_is_chequered() {
    let longest = |id: &str| {
        let mark = "{ cells = { {2, 2}, {3, 2} }, color = '#f0f', style = 'line' }";
        let pixels = pixels(&at_start(&format!("game:mark('{id}', {mark})")));
        pixels.split(|&pixel| pixel != MAGENTA).map(<[_]>::len).max().unwrap()
    };
    assert!((1..longest("other") / 8).contains(&longest("goal")));
}

#[test]
fn a_gauge_fills_with_its_value_and_no_further() {
    let filled = |value: &str| {
        let gauge = at_start(&format!("game:gauge('Incoming', {value}, 8)"));
        let mut shell = begin(&format!("pack.theme = {{ accent = '#f0f' }} {gauge}"), "");
        let pixels = shell.shows(&["INCOMING"]).pixels();
        let longest = |row: &[u32]| row.split(|&pixel| pixel != MAGENTA).map(<[_]>::len).max();
        pixels.chunks(SIZE.0 as usize).filter_map(longest).max().unwrap()
    };
    assert!(filled("-1e300") < 10 && filled("0") < 10);
    assert!(filled("4").abs_diff(filled("8") / 2) <= 2);
    assert_eq!(filled("1e300"), filled("8"));
}

#[test]
fn no_label_is_cut_off() {
    for (labels, gauges) in [(1, 1), (32, 8)] {
        let mut shell = begin(
            &format!(
                "pack.name, pack.keys = 'A pack whose name runs on and on', {{ 'summon_the_great_wyrm' }} {}",
                at_start(&format!(
                    "for n = 1, {labels} do game:show('Longest chain of clears so far ' .. n, n) end
                     for n = 1, {gauges} do game:gauge('Time until the next wave ' .. n, n, 8) end"
                ))
            ),
            "",
        );
        for (width, height) in [(880, 720), (390, 700)] {
            let text = shell.resize(width, height, 1.0).text();
            assert!(!text.contains('…'), "{text}");
            // The last figures are left out where there is no room.
            shell.shows(&[
                "A pack whose name runs on and on",
                "LONGEST CHAIN OF CLEARS SO FAR 1",
                "TIME UNTIL THE NEXT WAVE 1",
            ]);
        }
    }
}

#[test]
fn one_large_piece_does_not_shrink_the_other_previews() {
    let only_t = "pack.previews = 5 pack.next_piece = function() return 'T' end";
    let previews = |changes: &str| {
        let pixels = pack("modern").changed(only_t).changed(changes).begin().pixels();
        pixels.chunks(880).flat_map(|row| row[610..].to_vec()).collect::<Vec<_>>()
    };
    let large = "pack.pieces.Large = { color = 'red', shape = ('#####\\n'):rep(5) }";
    assert!(previews(large) == previews(""));
}

#[test]
fn the_panels_and_the_keys_follow_a_change_in_play() {
    let mut shell =
        begin("pack:on('lock', function(game) game:change { hold = true, previews = 0 } end)", "");
    let shown =
        |shell: &mut Shell| ["NEXT", "HOLD", "Hold"].map(|word| shell.text().contains(word));
    assert_eq!(shown(&mut shell), [true, false, false]);
    assert_eq!(shown(shell.keys("Space")), [false, true, true]);
}

#[test]
fn a_misspelt_or_doubly_bound_key_gets_a_notice() {
    let table = variant("pack.keys = { 'held' }");
    for (settings, notice) in [
        ("keys.left = 'ArowLeft'", "“keys.left”, “ArowLeft” is no key; did you mean “ArrowLeft”?"),
        ("keys.left = 'j'", "did you mean “KeyJ”?"),
        ("keys.hold = 'Shift'", "did you mean “ShiftLeft”?"),
        ("keys.hold = 'the big one'", "keys have names such as"),
        ("keys.lfet = 'KeyJ'", "“keys.lfet” is no action; did you mean “left”?"),
        ("keys = { left = 'KeyJ', drop = 'keyj' }", "is in both “keys.drop” and “keys.left”"),
        ("keys = { left = 'KeyJ', held = 'KeyJ' }", "is in both “keys.held” and “keys.left”"),
        ("buttons = { cw = 'East', ccw = 'East' }", "“buttons.ccw” and “buttons.cw”"),
    ] {
        open_with(&table, settings).shows(&["settings.toml", notice]);
    }
    let sound =
        "keys = { left = ['KeyX', 'keyx', 'F7'], held = 'Numpad0', bomb = 'KeyB', wand = 'KeyB' }";
    assert!(!open_with(&table, sound).text().contains("settings.toml"));
}

#[test]
#[ignore = "it writes to docs/images"]
fn make_the_picture() {
    const SIZE: (u32, u32) = (340, 460);
    let looks = [
        "pack.name = 'Pocket'
         pack.theme = { background = '#a9b87a', well = '#d2dca4', panel = '#d2dca4', edge = '#24341f',
           text = '#24341f', grid = false, blocks = 'flat', backdrop = 'bricks',
           shades = { '#24341f', '#5a7043', '#a9b87a', '#d2dca4' } }
         pack.pieces.T.sprite = '000000\\n0####0\\n0#99#0\\n0#99#0\\n0####0\\n000000'
         pack.pieces.O.glyph = '★'",
        "pack.name = 'Clinic'
         pack.theme = { background = '#2a1650', accent = 'pink', blocks = 'pill', backdrop = 'checks' }
         pack.blocks.germ = { color = 'lime', mark = 'v',
           sprite = '#......#\\n.######.\\n#99##99#\\n#90##09#\\n########\\n##2222##\\n.######.\\n#.#..#.#' }
         pack:on('start', function(game)
           for x = 1, 10, 3 do game:set(x, 1 + x % 2, 'germ') end
           game:gauge('Germs', 4, 6)
         end)",
        "pack.name = 'Jelly'
         pack.theme = { background = '#fdf3df', blocks = 'blob', backdrop = 'dots' }",
    ];
    let frames = looks.map(|look| {
        let start = "local pack = require('luamino').extend 'modern' pack.previews = 2";
        let mut shell = script(&format!("{start} {look} return pack")).seed(4).begin();
        for keys in
            ["ArrowLeft*4", "ArrowRight*4", "", "ArrowUp ArrowLeft*4", "ArrowRight*3", "ArrowLeft"]
        {
            shell.keys(keys).keys("Space").wait(200);
        }
        for _ in 0..20 {
            shell.wait(200);
        }
        shell.resize(SIZE.0, SIZE.1, 0.8).pixels()
    });
    let rows = (0..SIZE.1 as usize)
        .flat_map(|y| frames.iter().flat_map(move |frame| frame.chunks(SIZE.0 as usize).nth(y)));
    let rgb = rows.flatten().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8));
    let file = std::fs::File::create(project().join("docs/images/looks.png")).unwrap();
    let mut encoder = png::Encoder::new(file, 3 * SIZE.0, SIZE.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(rgb)).unwrap();
}
