//! Steering by a finger.

use luamino::internal::app::{Event, MemoryStorage, Platform, PointerPhase, Screen};

use super::shell::{Shell, launch};
use crate::common::{GameBuilder, pack};

/// About the side of a cell of `modern`, on this screen.
const CELL: i32 = 24;

fn on_a_phone(table: &GameBuilder) -> Shell {
    let mut launch = launch(table.start_on(Some(3)));
    launch.platform = Platform::Browser { page: "https://example.org/".into(), by_touch: true };
    let mut shell = Shell::launched(table.catalog.clone(), MemoryStorage::default(), launch);
    shell.resize(390, 616, 1.0).click("Play").settle();
    shell
}

impl Shell {
    /// Moves a finger by each offset in so many milliseconds, and lifts it.
    fn stroke(&mut self, (mut x, mut y): (i32, i32), legs: &[(i32, i32, u64)]) -> &mut Self {
        self.point(PointerPhase::Touch, x, y);
        for &(dx, dy, milliseconds) in legs {
            for part in 1..=4 {
                self.wait(milliseconds / 4);
                self.point(PointerPhase::Move, x + dx * part / 4, y + dy * part / 4);
            }
            (x, y) = (x + dx, y + dy);
        }
        self.point(PointerPhase::Release, x, y)
    }

    /// The column and the row of the piece's first cell.
    fn place(&self) -> [i32; 2] {
        self.report().piece.unwrap().cells[0]
    }
}

fn still() -> GameBuilder {
    let mut table = pack("modern").with_mod("still");
    table.catalog.add_file("mods/still.lua", "return function(pack) pack.speed = 0 end");
    table
}

#[test]
fn a_drag_moves_the_piece_cell_by_cell_and_a_slow_one_down_drops_nothing() {
    let mut shell = on_a_phone(&still());
    let [x, y] = shell.place();
    assert_eq!(shell.stroke((150, 300), &[(3 * CELL + 9, 5, 200)]).place(), [x + 3, y]);
    assert_eq!(
        shell.stroke((150, 300), &[(-2 * CELL - 9, 0, 80), (CELL + 12, 0, 80)]).place(),
        [x + 2, y]
    );
    assert_eq!(shell.stroke((150, 200), &[(4, 5 * CELL + 16, 600)]).place(), [x + 2, y - 5]);
    assert_eq!(shell.report().locked, 0);
}

#[test]
fn a_tap_turns_towards_its_side_and_a_long_press_does_not() {
    let mut shell = on_a_phone(&still());
    let facing = |shell: &mut Shell| shell.report().piece.unwrap().facing;
    assert_eq!(facing(shell.stroke((240, 400), &[(2, 3, 60)])), "R");
    assert_eq!(facing(shell.stroke((240, 400), &[(0, 0, 800)])), "R");
    assert_eq!(facing(shell.stroke((40, 400), &[]).stroke((40, 400), &[])), "L");
}

#[test]
fn a_flick_drops_or_holds_and_does_not_shift() {
    let mut shell = on_a_phone(&still());
    let first = shell.report().piece.unwrap();
    let report = shell.stroke((150, 400), &[(10, -90, 80)]).report();
    assert_eq!(report.hold, Some(first.name));
    let expected = still().seed(3).play("hold drop").board;
    assert_eq!(shell.stroke((150, 200), &[(40, 120, 80)]).report().board, expected);
}

#[test]
fn a_slip_drops_nothing() {
    let slips: [&[_]; 4] = [
        &[(60, 0, 80), (5, 25, 30)],
        &[(80, 70, 80)],
        &[(0, 120, 80), (0, 0, 200)],
        &[(0, 30, 40)],
    ];
    for slip in slips {
        assert_eq!(on_a_phone(&still()).stroke((150, 200), slip).report().locked, 0, "{slip:?}");
    }
    // Nor does a flick that was meant for a piece which has locked meanwhile.
    let mut shell = on_a_phone(&still());
    shell.point(PointerPhase::Touch, 150, 200).keys("Space").wait(40);
    shell.point(PointerPhase::Move, 150, 320).point(PointerPhase::Release, 150, 320);
    assert_eq!(shell.report().locked, 1);
}

#[test]
fn in_a_game_with_no_drop_key_a_flick_lands_the_piece() {
    let mut shell = on_a_phone(&pack("retro"));
    shell.wait(1700);
    assert!(shell.stroke((150, 200), &[(0, 100, 60)]).place()[1] <= 2);
}

#[test]
fn gestures_are_explained_and_the_pad_shows_only_where_it_is_wanted() {
    let has_pad = |shell: &mut Shell| shell.app.touch_controls().map(|it| it.has_pad);
    let mut shell = on_a_phone(&still());
    assert_eq!(has_pad(shell.shows(&["Flick down to drop, and up to hold."])), Some(false));
    shell.keys("Escape").click("Settings").send(Event::Wheel(30.0));
    assert_eq!(has_pad(shell.click("Buttons on a touch screen")), None);
    assert_eq!(has_pad(shell.keys("Escape")), Some(true));
    assert_eq!(has_pad(&mut on_a_phone(&pack("modern").with_mod("zen"))), Some(true));
    assert_eq!(has_pad(&mut on_a_phone(&pack("tray"))), Some(false));
}

#[test]
fn a_phone_types_in_the_pages_own_field() {
    let mut shell = on_a_phone(&still());
    shell.keys("Escape").click("Leave the game").settle().click("Versus").settle();
    shell.send(Event::Wheel(30.0)).click("Name: Player").lacks("Erase");
    assert_eq!(shell.app.text_field().unwrap().heading, "Your name");
    shell.send(Event::FieldText("Zoë".into())).touch(luamino::Key::Drop).shows(&["Name: Zoë"]);
    assert_eq!((shell.app.screen(), shell.app.text_field()), (Screen::Versus, None));
}

#[test]
fn a_number_is_typed_on_the_phone_s_own_keyboard() {
    let mut shell = on_a_phone(&still());
    shell.keys("Escape").click("Settings").click("Volume");
    let field = shell.app.text_field().unwrap();
    assert_eq!((field.heading.as_str(), field.keyboard), ("Volume", "decimal"));
    shell.send(Event::FieldText(" 35 ".into())).touch(luamino::Key::Drop).shows(&["35%"]);
    shell.click("Volume").send(Event::FieldText("9".into())).keys("Escape").shows(&["35%"]);
    assert_eq!((shell.app.text_field(), shell.app.screen()), (None, Screen::Settings));
}
