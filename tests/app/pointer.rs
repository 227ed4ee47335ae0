//! Playing by a mouse and by a finger.

use luamino::internal::app::PointerPhase::{self, Cancel, Move, Press, Release, Touch};
use luamino::internal::app::{Button, Event, Screen};

use super::shell::Shell;
use crate::common::{GameBuilder, pack, shown};

const SIZES: [(u32, u32); 3] = [(880, 720), (390, 664), (740, 360)];

/// Writes its name on each of these cells, so that a test can find it on the screen.
fn labelled(table: GameBuilder, cells: &[(&str, i32, i32)]) -> GameBuilder {
    let marks = (0..).zip(cells).map(|(n, (area, x, y))| {
        let name = char::from(b'a' + n);
        format!("game:mark('{name}', {{ area = '{area}', cells = {{ {{ {x}, {y} }} }}, text = '{name}' }})")
    });
    table.changed(&format!("pack:on('start', function(game) {} end)", String::from_iter(marks)))
}

fn begun(table: &GameBuilder, (width, height): (u32, u32)) -> Shell {
    let mut shell = table.begin();
    shell.resize(width, height, 1.0).settle();
    shell
}

fn drag(shell: &mut Shell, down: PointerPhase, from: (i32, i32), (x, y): (i32, i32)) -> &mut Shell {
    shell.point(down, from.0, from.1).point(Move, x, y).point(Release, x, y)
}

/// Only squares of 2×2 are dealt. `a` is the tray's middle piece, and `b` and `c` are opposite
/// corners of a place for it.
fn tray() -> GameBuilder {
    let boxes = pack("tray").changed("function pack.next_piece() return 'Box' end");
    labelled(boxes, &[("tray", 9, 3), ("well", 3, 5), ("well", 4, 6)])
}

const BOX_PLACED: [&str; 4] = ["........", "........", "..BB....", "..BB...."];

fn middle_of_the_place(shell: &mut Shell) -> (i32, i32) {
    let (b, c) = (shell.find("b"), shell.find("c"));
    ((b.0 + c.0) / 2, (b.1 + c.1) / 2)
}

#[test]
fn a_piece_rides_under_a_mouse_at_every_size() {
    for size in SIZES {
        let mut shell = begun(&tray(), size);
        let (from, to) = (shell.find("a"), middle_of_the_place(&mut shell));
        assert_eq!(drag(&mut shell, Press, from, to).report().board[..4], BOX_PLACED, "{size:?}");
    }
}

#[test]
fn a_piece_rides_clear_of_a_finger() {
    let mut shell = begun(&tray(), SIZES[1]);
    let (from, (x, y)) = (shell.find("a"), middle_of_the_place(&mut shell));
    let cell = shell.find("c").0 - shell.find("b").0;
    assert_eq!(drag(&mut shell, Touch, from, (x, y + 2 * cell)).report().board[..4], BOX_PLACED);
}

#[test]
fn a_riding_piece_moves_between_cells_with_no_input() {
    let mut shell = begun(&tray(), SIZES[0]);
    let (from, (x, y)) = (shell.find("a"), middle_of_the_place(&mut shell));
    let before = shell.point(Press, from.0, from.1).point(Move, x, y).pixels();
    let report = shell.report();
    assert!(shell.point(Move, x + 3, y).pixels() != before);
    assert_eq!(shell.report(), report);
}

#[test]
fn a_pause_or_a_cancelled_touch_puts_the_piece_back() {
    let ways: [fn(&mut Shell) -> &mut Shell; _] = [
        |shell| shell.keys("KeyP Enter"),
        |shell| shell.send(Event::FocusLost).keys("Enter"),
        |shell| shell.point(Cancel, 0, 0),
    ];
    for interrupt in ways {
        let mut shell = begun(&tray(), SIZES[0]);
        let (from, (x, y)) = (shell.find("a"), middle_of_the_place(&mut shell));
        shell.point(Press, from.0, from.1).point(Move, x, y);
        assert!(shell.report().marks.contains_key("ghost"));
        let report = interrupt(&mut shell).point(Release, x, y).report();
        assert_eq!((report.locked, report.marks.get("ghost")), (0, None));
        assert_eq!(shell.app.screen(), Screen::Playing);
    }
}

#[test]
fn the_click_that_starts_a_game_makes_no_move() {
    let mut shell = pack("pop").open();
    shell.keys("Enter Escape").click("Leave the game").settle();
    shell.click_at(440, 200).click_at(440, 200);
    assert_eq!((shell.app.screen(), shell.report().locked), (Screen::Playing, 0));
}

#[test]
fn a_stroke_paints_every_cell_on_its_way_and_is_undone_as_one() {
    let table = labelled(pack("modern").with_mod("zen"), &[("well", 1, 1), ("well", 8, 1)]);
    let mut shell = begun(&table, SIZES[0]);
    let (a, b) = (shell.find("a"), shell.find("b"));
    let floor = |shell: &mut Shell| shell.report().board.pop().unwrap();
    assert_eq!(floor(drag(&mut shell, Press, a, b)), "########..");
    assert_eq!(floor(shell.click("b")), "#######...");
    assert_eq!(floor(shell.keys("Backspace")), "..........");
    assert_eq!(floor(shell.keys("KeyU")), "#######...");
    assert_eq!(floor(shell.keys("KeyU")), "########..");
    assert_eq!(floor(shell.keys("KeyU")), "..........");
}

#[test]
fn the_pointers_cells_rise_with_the_stack() {
    let table = labelled(pack("swap"), &[("well", 2, 3)]).changed(
        "pack:off 'rise'
         pack:on('start', function(game) game:change { rise = 0.9 } end)
         pack:on('pointer', function(game, at) game:show('At', at.x .. ',' .. at.y) end)",
    );
    assert_eq!(shown(&begun(&table, SIZES[0]).hover("a").report(), "At"), "2,3");
}

#[test]
fn each_pack_plays_by_keys_and_by_a_pad() {
    for name in ["pop", "swap", "tray"] {
        let table = pack(name).changed("pack:off 'rise'");
        let (mut keys, mut pad) = (table.begin(), table.begin());
        for _ in 0..4 {
            keys.keys("ArrowLeft ArrowUp ArrowDown*2 Space");
            pad.buttons(&[Button::Left, Button::Up, Button::Down, Button::Down, Button::South]);
        }
        assert!(keys.report().locked > 0, "{name}");
        assert_eq!(keys.report(), pad.report());
    }
}

#[test]
fn the_bot_hints_at_each_pack_and_plays_it_behind_the_title() {
    for name in ["pop", "swap", "tray"] {
        let mut shell = pack(name).changed("pack:off 'rise'").begin();
        let plain = shell.settle().pixels();
        assert!(shell.keys("KeyH").think().pixels() != plain, "{name}");

        // The title does not wait for the bot's thread, so this takes real time.
        let mut title = pack(name).changed("pack:off 'rise'").open();
        let first = title.settle().pixels();
        let has_moved = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            title.wait(100);
            title.pixels() != first
        };
        assert!((0..3000).any(has_moved), "{name}");
    }
}

#[test]
fn a_hint_says_which_way_to_drag_and_which_of_like_keys_to_press() {
    let listing = |moves: &str| {
        pack("swap")
            .changed(&format!("function pack.find_moves() return {{ '{moves}' }} end"))
            .begin()
    };
    listing("press:well:4:1 drag:well:2:1 release")
        .keys("KeyH")
        .think()
        .shows(&["Hint: drag left"]);
    listing("+up -up").keys("KeyH").think().shows(&["Hint: Move up"]);
    listing("+pick -pick").keys("KeyH").think().shows(&["Hint: Swap"]);
}

#[test]
fn a_game_by_the_pointer_is_stored_and_its_replay_verifies() {
    let mut shell = pack("pop").begin_ranked();
    shell.settle();
    for step in 0..2000 {
        if shell.report().outcome.is_some() {
            break;
        }
        shell.click_at(230 + step % 9 * 52, 640 - step / 9 % 11 * 52).wait(20);
    }
    let report = shell.see_results().shows(&["Play again"]).report();
    assert_eq!(shell.replays()[0].clone().verify().unwrap().game().report(), report);
    assert_eq!(shell.files("scores").len(), 1);
}
