//! The pixels.

use luamino::internal::app::{Event, Screen};

use super::shell::Shell;
use crate::common::{offered_pairs, pack, variant};

/// How many pixels are like this.
fn count(shell: &mut Shell, like: impl Fn([u8; 3]) -> bool) -> usize {
    let channels = |pixel: u32| [16, 8, 0].map(|shift| (pixel >> shift) as u8);
    shell.pixels().into_iter().map(channels).filter(|&rgb| like(rgb)).count()
}

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && green < 100 && blue > 150
}

#[test]
fn a_move_redraws_a_small_part_of_the_frame() {
    let mut shell = pack("classic").begin();
    shell.pixels();
    let frame = shell.keys("ArrowLeft").app.draw().unwrap();
    let changed: i32 = frame.changed.iter().map(|area| area.width * area.height).sum();
    assert!((changed as usize) < frame.pixels.len() / 10);
}

#[test]
fn every_pack_with_every_mod_is_drawn_at_any_size() {
    let wells = [None, Some((4, 4)), Some((64, 100)), Some((33, 12))];
    let windows = [(400, 330), (1, 1), (200, 420), (97, 61), (640, 90)];
    for (turn, (name, with)) in offered_pairs().iter().enumerate() {
        let table = pack(name).with_mod(with);
        let sized = wells[turn % wells.len()].map(|(x, y)| table.clone().size(x, y));
        let mut shell = sized.filter(|sized| sized.load().is_ok()).unwrap_or(table).begin();
        let (width, height) = windows[turn % windows.len()];
        shell.resize(width, height, 1.0);
        for keys in ["KeyC ArrowUp F3", "Space KeyH", "ArrowLeft*3 Space F3"] {
            shell.keys(keys).wait(120);
            assert_eq!(shell.pixels().len(), (width * height) as usize);
        }
        assert!(matches!(shell.app.screen(), Screen::Playing | Screen::Results), "{name} {with}");
    }
}

#[test]
fn a_frame_of_no_size_is_not_drawn() {
    let mut shell = pack("classic").open();
    assert!(shell.resize(0, 0, 1.0).keys("Enter").app.draw().is_none());
    assert_eq!(shell.resize(300, 200, 1.0).app.draw().unwrap().width, 300);
}

#[test]
fn a_piece_in_the_hidden_rows_is_seen_whole() {
    let at = |y: i32| {
        let piece = format!("{{ color = '#f0f', shape = '#\\n#', spawn = {{ y = {y} }} }}");
        let changes =
            format!("pack.well.hidden = 12 pack.previews = 0 pack.pieces = {{ A = {piece} }}");
        count(&mut variant(&changes).begin(), is_magenta)
    };
    assert!(at(33) > at(10) / 3, "{} and {}", at(33), at(10));
}

#[test]
fn blocks_fade_from_sight_and_come_back_at_the_end() {
    let mut shell = variant(
        "pack.fade_ticks = 30 pack.blocks.mine = { color = '#f0f' } pack.pieces = { O = pack.pieces.O }
         pack:on('start', function(game) game:set(1, 1, 'mine', 0) end)",
    )
    .begin();
    assert!(count(&mut shell, is_magenta) > 300);
    shell.wait(600);
    assert_eq!(count(&mut shell, |[red, green, blue]| red.min(blue) > 60 && green < 20), 0);
    assert!(count(shell.lose(), |[red, green, blue]| red.min(blue) > 60 && green < 20) > 300);
}

#[test]
fn a_turn_that_only_a_forbidden_cell_stops_flashes_that_cell() {
    let red = |[red, green, blue]: [u8; 3]| red > 200 && green < 120 && blue < 130;
    let mut shell = variant(
        "pack.pieces = { T = pack.pieces.T }
         pack:on('start', function(game) for x = 6, 8, 2 do game:set(x, 22, 'garbage') end end)
         pack.pieces.T.spawn = { x = 6, y = 20 }",
    )
    .begin();
    let (before, calm) = (shell.report(), count(&mut shell, red));
    assert_eq!(shell.keys("ArrowUp").report(), before);
    assert!(count(&mut shell, red) > calm + 300);
    shell.wait(500);
    assert_eq!(count(&mut shell, red), calm);
}

#[test]
fn effects_pass_and_reduced_motion_has_none() {
    for calm in [false, true] {
        let mut shell = pack("modern").open();
        if calm {
            shell.click("Settings").click("Reduced motion").keys("Escape");
        }
        let at_once = shell.click("Play").keys("Space").pixels();
        shell.wait(400);
        assert_eq!(shell.pixels() == at_once, calm);
    }
}

#[test]
fn colour_blind_patterns_tell_blocks_of_one_colour_apart() {
    let looks = |patterns: bool| {
        let draw = |kind: usize| {
            let mut shell = variant(&format!(
                "for n = 1, 18 do pack.blocks['b' .. n] = {{ color = 'teal', mark = string.char(96 + n) }} end
                 pack:on('start', function(game) game:set(1, 1, 'b{kind}') end)"
            ))
            .open();
            shell.resize(400, 500, 1.0);
            if patterns {
                shell.click("Settings").click("Colour-blind patterns").keys("Escape");
            }
            shell.click("Play").pixels()
        };
        (1..=18).map(draw).collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!((looks(false), looks(true)), (1, 18));
}

#[test]
fn f12_saves_the_screen_as_a_png() {
    let mut shell = pack("classic").begin();
    let pixels = shell.send(Event::Resized { width: 320, height: 240, scale: 1.0 }).pixels();
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(shell.screenshot())).read_info().unwrap();
    let mut rgb = vec![0; 320 * 240 * 3];
    reader.next_frame(&mut rgb).unwrap();
    assert!(rgb.chunks(3).map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).eq(pixels));
    shell.shows(&["Saved", "screenshots"]);
}

#[test]
fn a_large_piece_that_has_not_been_dealt_does_not_shrink_the_previews() {
    let only_t = "pack.previews = 3 function pack.next_piece() return 'T' end";
    let with_large = format!(
        "{only_t} pack.pieces.X = {{ color = 'red', shape = '.#.\\n###\\n.#.\\n.#.' }} pack.pieces.Y = pack.pieces.X"
    );
    let [plain, large] = [only_t, &with_large]
        .map(|rules| variant(rules).begin().resize(390, 900, 1.0).find("SCORE"));
    assert_eq!(plain, large);
}
