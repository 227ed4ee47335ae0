//! The coach's review, a try at a mistake, and what the viewer shows of both.

use luamino::internal::app::Screen;

use super::shell::Shell;
use crate::common::pack;

/// At the results of a game that was lost by dropping each piece where it came.
pub fn lost() -> Shell {
    let mut shell = pack("modern").seed(3).begin();
    shell.resize(1280, 800, 1.0).lose();
    shell
}

fn reviewed() -> Shell {
    let mut shell = lost();
    shell.click("Review").settle();
    shell
}

/// The number of the first move that the review shows.
fn first_move(shell: &mut Shell) -> u64 {
    let text = shell.text();
    text.split("Move ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap()
}

#[test]
fn the_results_lead_to_three_mistakes_each_beside_a_better_move() {
    let text = reviewed().shows(&["ACCURACY", "costly mistakes in"]).text();
    for words in ["You played", "Better", "Try from here"] {
        assert_eq!(text.matches(words).count(), 3, "{text}");
    }
}

#[test]
fn a_try_starts_at_the_mistake_restarts_there_and_leads_back_to_the_review() {
    let mut shell = reviewed();
    let number = first_move(&mut shell);
    shell.keys("Enter").wait(10);
    assert_eq!((shell.app.screen(), shell.report().locked), (Screen::Playing, number - 1));
    let start = shell.report().board;
    shell.shows(&["Unranked"]).keys("ArrowLeft*5 Space");
    assert_ne!(shell.report().board, start);

    shell.keys("KeyR").wait(10);
    assert_eq!((shell.app.screen(), shell.report().board), (Screen::Playing, start));
    shell.keys("Escape").click("Back to review").settle();
    assert_eq!((shell.app.screen(), first_move(&mut shell)), (Screen::Review, number));
    assert_eq!(shell.keys("Escape").app.screen(), Screen::Results);
}

#[test]
fn going_back_from_the_results_of_a_try_leads_to_the_review() {
    let mut shell = reviewed();
    shell.keys("Enter").wait(10);
    assert_eq!(shell.lose().keys("Escape").settle().app.screen(), Screen::Review);
}

#[test]
fn a_review_shows_its_progress_and_can_be_stopped() {
    let mut shell = pack("blobs").begin();
    shell.lose().click("Review").shows(&["The coach is trying these rules"]).click("Stop");
    assert_eq!(shell.app.screen(), Screen::Results);
}

#[test]
fn a_stored_game_is_reviewed_from_the_library() {
    let mut shell = lost().reopened();
    shell.click("Library").settle().click("Modern").click("Review").settle();
    shell.shows(&["Try from here"]);
    assert_eq!(shell.keys("Escape").app.screen(), Screen::Library);
}

#[test]
fn the_viewer_stops_at_a_mistake_and_says_why() {
    let mut shell = reviewed();
    let number = first_move(&mut shell);
    shell.keys("ArrowRight Enter").settle().shows(&["This move", "Green is better"]);
    assert_eq!((shell.app.screen(), shell.report().locked), (Screen::Replay, number - 1));
}

#[test]
fn the_viewer_marks_mistakes_by_itself_and_lights_the_keys() {
    let mut shell = pack("modern").begin();
    shell.wait(1000);
    shell.press("ArrowLeft").wait(1000);
    shell.release("ArrowLeft").wait(1000);
    shell.lose().click("Replay").settle().shows(&["Red marks are mistakes", "Drop"]);
    let (_, cap) = shell.app.labels().into_iter().rfind(|(label, _)| label == "←").unwrap();
    let color = |shell: &mut Shell| {
        let width = shell.app.frame().width as i32;
        shell.pixels()[((cap.y + cap.height / 2) * width + cap.x + 2) as usize]
    };
    let before = color(&mut shell);
    shell.wait(1000);
    let during = color(&mut shell);
    shell.wait(1000);
    assert!(before != during && before == color(&mut shell));
}
