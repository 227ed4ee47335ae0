//! What a clear and an ending are called, and how much is made of each.

use luamino::internal::app::Request;

use super::looks::open_with;
use super::shell::Shell;
use crate::common::{GameBuilder, assert_mentions, on, pack, variant};

/// Stands the I up at the right wall, and drops it.
const DOWN_THE_SIDE: &str = "KeyX ArrowRight*6 Space";
const UNNAMED: &str = "pack:off 'cheer'";

/// Deals only the I, over `rows` rows that lack their last cell and `under` that are never full.
fn stacked(table: GameBuilder, rows: u32, under: u32) -> GameBuilder {
    table.changed(&format!(
        "pack.pieces, pack.drop_speed = {{ I = require('luamino.srs').pieces().I }}, math.huge
         pack.next_piece = function() return 'I' end
         pack:on('start', function(game)
           for _ = 1, {rows} do game:push_row '#########.' end
           for _ = 1, {under} do game:push_row '.#########' end
         end)"
    ))
}

fn played(table: &GameBuilder, settings: &str) -> Shell {
    let mut shell = open_with(table, settings);
    shell.keys("Enter ArrowDown*2").sounds();
    shell.keys(DOWN_THE_SIDE);
    shell
}

fn cleared(changes: &str, rows: u32, under: u32) -> Shell {
    played(&stacked(variant(changes), rows, under), "")
}

fn cheered(fields: &str) -> Shell {
    cleared(&format!("pack:on('lock', function(game) game:cheer {{ {fields} }} end)"), 1, 1)
}

/// The sounds that are not those of steering.
fn applause(shell: &mut Shell) -> Vec<&'static str> {
    let is_unprintable = |name: &&str| ["move", "turn", "drop", "warning"].contains(name);
    shell.sounds().into_iter().filter(|name| !is_unprintable(name)).collect()
}

#[track_caller]
fn height_of(shell: &mut Shell, words: &str) -> i32 {
    shell.find(words);
    shell.app.labels().into_iter().find(|(text, _)| text == words).unwrap().1.height
}

#[test]
fn a_greater_clear_has_larger_words_and_a_greater_sound() {
    let clears = [(1, "SINGLE", "clear"), (3, "TRIPLE", "good_clear"), (4, "QUAD", "big_clear")];
    let heights = clears.map(|(rows, words, sound)| {
        let mut shell = cleared("", rows, 1);
        assert_eq!(applause(&mut shell), [sound]);
        shell.wait(400);
        let height = height_of(&mut shell, words);
        shell.wait(1100);
        assert!(!shell.text().contains(words));
        height
    });
    assert!(heights.is_sorted_by(|a, b| a < b), "{heights:?}");
}

#[test]
fn an_empty_well_is_the_greatest_whoever_names_it() {
    for changes in ["", UNNAMED] {
        assert_eq!(applause(cleared(changes, 4, 0).shows(&["ALL", "CLEAR"])), ["grand_clear"]);
    }
}

#[test]
fn a_pack_that_names_nothing_has_its_lines_counted() {
    cleared(UNNAMED, 1, 1).find("1 LINE");
    assert_eq!(applause(cleared(UNNAMED, 4, 1).shows(&["4 LINES"])), ["big_clear"]);
}

#[test]
fn a_chain_is_an_event_though_its_first_link_was_cheered() {
    let fills = "pack:on('clear', function(game, lock)
        if lock.chain == 1 then game:set(1, 1, 'garbage') end
      end)";
    assert_eq!(applause(cleared(fills, 1, 1).shows(&["CHAIN 2"])), ["big_clear", "streak_2"]);
}

#[test]
fn the_last_cheer_of_a_step_names_it() {
    let mut shell = cheered("text = 'Splendid', tier = 'great'");
    assert!(!shell.shows(&["SPLENDID"]).text().contains("SINGLE"));
    assert_eq!(applause(&mut shell), ["big_clear"]);
    assert!(shell.report().said.is_empty());
}

#[test]
fn a_cheer_has_its_colour_and_a_streak_climbs_to_a_top() {
    assert!(cheered("text = 'Splendid', color = '#f0f'").pixels().contains(&0xff00ff));
    for (streak, sound) in [(1, "good_clear"), (2, "streak_2"), (5, "streak_5"), (900, "streak_9")]
    {
        assert_eq!(applause(&mut cheered(&format!("streak = {streak}"))), [sound]);
    }
}

#[test]
fn a_wrong_cheer_is_an_error_that_names_the_field() {
    for (fields, words) in [
        ("txet = 'A'", ["txet", "`text`"]),
        ("tier = 'huge'", ["tier", "grand"]),
        ("text = ('A'):rep(41)", ["text", "limit of 40"]),
        ("streak = -1", ["streak", "-1"]),
    ] {
        assert_mentions(&on("lock", &format!("game:cheer {{ {fields} }}")).error("drop"), &words);
    }
}

#[test]
fn modern_names_a_spin_and_says_nothing_twice() {
    let slot = "pack.next_piece = function() return 'T' end
      pack:on('start', function(game)
        for _, row in ipairs { '...#......', '###...####', '####.#####' } do game:push_row(row) end
      end)";
    let mut shell = pack("modern").changed(slot).begin();
    shell.keys("KeyX ArrowDown*19 KeyX Space").shows(&["T-SPIN", "DOUBLE"]);
    assert_eq!(shell.report().said, ["T-spin"]);
    assert!(!shell.text().contains("T-spin"));
}

#[test]
fn what_is_said_with_a_cheer_goes_with_the_next() {
    let counts =
        "pack:on('lock', function(game) game:cheer {} game:say('No. ' .. game.pieces) end)";
    let text = cleared(counts, 0, 0).shows(&["No. 1"]).keys("Space").text();
    assert!(text.contains("No. 2") && !text.contains("No. 1"), "{text}");
}

#[test]
fn words_keep_away_from_the_top_of_the_stack() {
    let [over_low, over_high] = [1, 13].map(|under| cleared("", 4, under).find("QUAD").1);
    assert!(over_low < 280 && over_high > 580, "{over_low} {over_high}");
}

#[test]
fn sparks_and_confetti_leave_the_well_to_the_next_piece() {
    const WELL: u32 = 0x000001;
    let look = "pack.theme = { well = '#000001', light = false, grid = false }
        pack.blocks.garbage = { color = '#f0f' }";
    // The sparks of a quad's garbage, and the green scraps of an all clear's confetti.
    for (under, color) in [(1, 0xff59ff), (0, 0x62dd96)] {
        let mut shell = cleared(look, 4, under);
        shell.wait(200);
        let pixels = shell.pixels();
        let columns = |color| {
            let places = pixels.iter().enumerate().filter(move |&(_, &pixel)| pixel == color);
            places.map(|(place, _)| place % 880)
        };
        let well = columns(WELL).min().unwrap() + 8..columns(WELL).max().unwrap() - 8;
        assert!(columns(color).count() > 100, "{color:x}");
        assert_eq!(columns(color).find(|x| well.contains(x)), None, "{color:x}");
    }
}

/// Begins a game in which every piece counts as ten lines.
fn with_quick_lines(table: GameBuilder) -> Shell {
    let quick = "pack:on('lock', function(game) game:add_lines(10) end)
        pack.drop_speed, pack.entry_ticks = math.huge, 0";
    table.changed(quick).begin()
}

fn corner_after(shell: &mut Shell, keys: &str) -> u32 {
    shell.keys(keys).wait(1100);
    shell.pixels()[0]
}

fn brightness(color: u32) -> u32 {
    let [_, red, green, blue] = color.to_be_bytes().map(u32::from);
    (30 * red + 59 * green + 11 * blue) / 100
}

#[test]
fn marathons_hues_move_with_the_level_and_stay_as_bright() {
    for theme in ["pack.theme", "{ background = '#fdf3df' }", "nil"] {
        let table = pack("modern").changed(&format!("pack.theme = {theme}"));
        let mut shell = with_quick_lines(table.clone().with_mod("marathon"));
        let corners = ["", "Space", "Space"].map(|keys| corner_after(&mut shell, keys));
        assert_eq!(corners[0], table.begin().pixels()[0], "{theme}");
        assert!(corners[0] != corners[1] && corners[1] != corners[2], "{theme}");
        assert!(corners.iter().all(|&it| brightness(it).abs_diff(brightness(corners[0])) < 10));
    }
}

#[test]
fn a_level_for_every_piece_does_not_move_marathons_hues() {
    let mut shell = pack("arcade").with_mod("marathon").changed("pack.drop_speed = 1e3").begin();
    let corners = ["", "Space", "Space"].map(|keys| corner_after(&mut shell, keys));
    assert!(shell.report().level >= 2 && corners[0] == corners[2]);
}

#[test]
fn the_zone_changes_the_scene_and_gives_back_marathons() {
    let with_key = "for n, key in ipairs(pack.keys) do
        pack.keys[n] = key == 'zone' and { name = key, key = 'KeyG' } or key
      end";
    for name in ["modern", "handheld"] {
        for [first, second] in [["marathon", "zone"], ["zone", "marathon"]] {
            let table = pack(name).with_mod(first).with_mod(second).changed(with_key);
            let mut shell = with_quick_lines(table.size(10, 60));
            let [usual, before, inside] =
                ["", "Space", "KeyG"].map(|keys| corner_after(&mut shell, keys));
            assert!(before != usual && 2 * brightness(inside) < brightness(before), "{name}");
            shell.wait(4000);
            assert_eq!(corner_after(&mut shell, ""), before, "{name}");
        }
    }
}

#[test]
fn a_packs_own_clear_sound_stands_for_its_variations() {
    let heard = |sounds: &str| {
        let cheer = "pack:on('lock', function(game) game:cheer { streak = 3 } end)";
        let requests =
            cleared(&format!("pack.sounds = {sounds} {cheer}"), 2, 1).app.take_requests();
        let is_applause = |request: &&Request| match request {
            Request::Sound(sound) => {
                sound.name().contains("clear") || sound.name().contains("streak")
            }
            _ => false,
        };
        let notes = requests.iter().filter(|request| matches!(request, Request::Notes(_)));
        (requests.iter().filter(is_applause).count(), notes.count())
    };
    assert_eq!(["{}", "{ clear = false }", "{ clear = 'c' }"].map(heard), [(1, 0), (0, 0), (0, 1)]);
    assert_mentions(&on("lock", "game:sound 'streak_2'").error("drop"), &["no sound"]);
}

#[test]
fn reduced_motion_and_plain_looks_keep_the_words_and_hold_still() {
    for (setting, holds_still) in
        [("color_blind", false), ("reduced_motion", true), ("plain_looks", true)]
    {
        let table = stacked(variant("pack.speed = function() return 0 end"), 4, 0);
        let mut shell = played(&table, &format!("display.{setting} = true"));
        let at_once = shell.shows(&["ALL", "CLEAR"]).pixels();
        shell.wait(500);
        assert_eq!(shell.pixels() == at_once, holds_still, "{setting}");
    }
}

#[test]
fn a_win_and_a_loss_each_have_an_ending_that_passes() {
    for (outcome, words) in [("won", "YOU WIN"), ("lost", "GAME OVER"), ("time_up", "TIME UP")] {
        let ends = format!("pack:on('lock', function(game) game:finish '{outcome}' end)");
        let mut shell = cleared(&ends, 0, 3);
        shell.shows(&[words]).wait(1200);
        assert!(!shell.text().contains(words));
    }
}

#[test]
fn scenery_is_no_danger() {
    let warns = |block: &str| {
        let tower = format!("for y = 1, 19 do game:set(1, y, {block}) end");
        let table = on("start", &tower).changed("pack.blocks.brick = { color = 'teal' }");
        table.begin().sounds().contains(&"warning")
    };
    assert_eq!(["'brick'", "'brick', 0, 1", "'garbage'"].map(warns), [false, true, true]);
}
