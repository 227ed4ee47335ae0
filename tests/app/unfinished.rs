//! A game that is closed, and continued.

use luamino::Catalog;
use luamino::internal::app::{Event, Screen, Start};
use serde_json::Value;

use super::shell::Shell;
use crate::common::{pack, variant};

fn scores(shell: &Shell) -> Vec<Value> {
    let file: Value = serde_json::from_slice(&shell.files("scores").concat()).unwrap();
    file["tables"][0]["scores"].as_array().unwrap().clone()
}

fn play_a_little(shell: &mut Shell) -> &mut Shell {
    for keys in ["ArrowLeft*5 Space", "KeyC KeyX ArrowRight*5 Space", "Space", "ArrowLeft"] {
        shell.keys(keys).wait(700);
    }
    shell
}

#[test]
fn it_goes_on_from_where_it_was_and_leaves_one_ranked_score_and_one_replay() {
    let mut shell = pack("modern").with_mod("marathon").begin_ranked();
    let figures =
        |shell: &mut Shell| shell.text().split("PIECES/S").nth(1).unwrap()[..29].to_owned();
    let before = (play_a_little(&mut shell).report(), figures(&mut shell));
    shell.send(Event::Close);
    for _ in 0..2 {
        shell = shell.reopened();
        shell.settle().shows(&["Continue", "New game"]).keys("Enter").shows(&["Marathon"]);
        assert_eq!((shell.lacks("Unranked").report(), figures(&mut shell)), before);
        shell.send(Event::Close);
    }
    let score = shell.keys("Escape").lose().report().score;
    assert_eq!(Vec::from_iter(scores(&shell).iter().map(|it| it["score"].clone())), [score]);
    let [replay] = shell.replays().try_into().unwrap();
    assert_eq!(replay.verify().unwrap().game().report(), shell.report());
    shell.reopened().lacks("Continue");
}

#[test]
fn one_that_had_an_aid_stays_unranked() {
    let mut shell = pack("modern").begin_ranked();
    play_a_little(&mut shell).keys("Space KeyU").send(Event::Close);
    shell.reopened().click("Continue").shows(&["Unranked"]);
}

#[test]
fn one_that_is_left_or_restarted_is_not_offered() {
    for leave in ["KeyR", "Escape"] {
        let mut shell = pack("modern").begin_ranked();
        play_a_little(&mut shell).send(Event::Close).keys(leave);
        if leave == "Escape" {
            shell.keys("KeyP").click("Leave the game");
        }
        shell.reopened().lacks("Continue");
    }
}

#[test]
fn it_is_still_offered_when_another_mode_is_chosen() {
    let mut shell = pack("modern").begin_ranked();
    let before = play_a_little(&mut shell).send(Event::Close).report();
    assert_eq!(pack("gems").open_on(shell.storage).click("Continue last").report(), before);
}

#[test]
fn if_its_rules_have_changed_the_player_is_told_where_it_is() {
    let mut shell = variant("").begin_ranked();
    play_a_little(&mut shell).send(Event::Close);
    let catalog: Catalog = variant("pack.previews = 3").catalog;
    let mut later = Shell::new(catalog, shell.storage, Start::Remembered);
    later.click("Continue").shows(&["rules have changed", "in the library"]);
    assert_eq!((later.app.screen(), later.replays().len()), (Screen::Error, 1));
}

#[test]
fn a_ranked_well_stays_hidden_through_the_countdown_of_a_resume() {
    let picture = |keys| {
        let mut shell = pack("modern").begin_ranked();
        shell.wait(100);
        shell.waits_for_countdowns = false;
        shell.keys(keys).keys("KeyP KeyP").wait(600);
        shell.pixels().chunks(880).flat_map(|row| row[300..580].to_vec()).collect::<Vec<_>>()
    };
    assert!(picture("ArrowLeft") == picture("ArrowRight"));
}

#[test]
fn only_one_window_continues_it() {
    let mut shell = pack("modern").begin_ranked();
    play_a_little(&mut shell).send(Event::Close);
    let [mut first, mut second] = [shell.reopened(), shell.reopened()];
    assert_eq!(first.click("Continue").report().locked, 3);
    second.click("Continue").shows(&["another window", "Play"]).lacks("New game");
}
