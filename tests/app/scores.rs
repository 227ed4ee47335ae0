//! High scores.

use std::io;

use luamino::Catalog;
use luamino::app::Button::{South, Start, Up};
use luamino::app::{self, App, Event, Rewrite, Screen, Storage};

use super::shell::{Shell, launch};
use crate::common::{Table, pack, variant};

#[test]
fn a_score_is_kept_with_its_name_its_date_and_its_replay() {
    let mut shell = pack("modern").begin();
    let score = shell.lose().shows(&["the best so far"]).report().score.to_string();
    shell.click("Name: Player").send(Event::Text(" Zoë\u{202e}x".into())).keys("Backspace Enter");

    let mut later = shell.reopened();
    later
        .keys("Enter")
        .shows(&[&format!("RECORD Zoë {score}")])
        .keys("KeyP")
        .click("Leave the game");
    later.click("High scores").shows(&["2026-01-31"]).click("Zoë").wait(60_000);
    assert_eq!((later.app.screen(), later.report()), (Screen::Replay, shell.report()));
}

#[test]
fn a_name_is_asked_for_once_and_can_be_given_by_gamepad() {
    let mut shell =
        variant("pack:on('lock', function(game) game:add_lines(1) game:finish('won') end)").begin();
    shell.lose().buttons(&[South, Up, Up, South, Start]).shows(&["Name: _"]);
    assert_eq!(shell.buttons(&[South]).lose().buttons(&[South]).app.screen(), Screen::Playing);
}

#[test]
fn other_settings_have_other_tables() {
    let storage = pack("modern").begin().lose().storage.clone();
    let has_record =
        |table: Table| table.open_on(storage.clone()).keys("Enter").text().contains("RECORD");
    assert!(has_record(pack("modern").seed(5)));
    for table in
        [pack("modern").level(2), pack("modern").size(9, 20), pack("modern").set("flips", true)]
    {
        assert!(!has_record(table));
    }
}

#[test]
fn undo_a_hint_or_stepping_makes_a_game_unranked() {
    for keys in ["Space KeyU", "KeyH", "KeyP F3 F4 F3 KeyP"] {
        let mut shell = pack("modern").begin();
        shell.keys(keys).lose().shows(&["unranked"]).click("Scores").shows(&["Nobody"]);
        assert_eq!(shell.replays().len(), 1);
    }
}

#[test]
fn a_save_that_fails_is_shown_and_the_game_goes_on() {
    struct Full;
    impl Storage for Full {
        fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
            Ok(None)
        }
        fn update(&mut self, _: &str, _: Rewrite<'_>) -> io::Result<()> {
            Err(io::Error::other("the disk is full"))
        }
    }
    let start = app::Start::Choice { choice: pack("modern").choice, seed: Some(0) };
    let app = App::new(Catalog::default(), Box::new(Full), launch(start));
    let mut shell = Shell { app, ..pack("classic").open() };
    shell.keys("Enter").lose().shows(&["scores.json", "the disk is full"]);
    shell.keys("Enter").shows(&["RECORD"]);
}

#[test]
fn a_game_with_no_points_and_no_lines_sets_no_record() {
    let mut shell = pack("classic").begin();
    assert!(!shell.lose().text().contains("RECORD"));
    assert_eq!((shell.replays().len(), shell.files("scores").len()), (1, 0));
}
