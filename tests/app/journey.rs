//! The journey and the run, as a player meets them.

use luamino::Catalog;
use luamino::internal::app::{MemoryStorage, Screen, Start};

use super::shell::Shell;

fn at(mode: &str) -> Shell {
    let mut shell = Shell::new(Catalog::default(), MemoryStorage::default(), Start::Remembered);
    shell.click(mode).wait(500);
    shell
}

impl Shell {
    fn answer(&mut self) -> &mut Self {
        self.wait(500);
        self.keys("Enter")
    }
}

#[test]
fn a_win_leads_on_a_loss_to_another_try_and_the_card_continues_there() {
    let mut shell = at("Journey");
    shell.shows(&["Choose a stage"]).answer().shows(&["1-1 Slide", "★★★"]).answer();
    shell.keys("ArrowLeft*4 Space ArrowRight*4 Space").see_results().shows(&["You win", "★★★"]);
    shell.click("Next stage").shows(&["1-2 Turn"]).answer();
    shell.lose().lacks("Play again").click("Try again").lacks("1-2 Turn");
    assert_eq!(shell.app.screen(), Screen::Playing);

    let mut later = shell.reopened();
    later.settle().shows(&["Stage 1-2 · 3 ★"]).keys("Enter").keys("KeyP").click("Back to Journey");
    later.shows(&["You have 3 of 126 stars"]);
}

#[test]
fn a_run_that_is_left_goes_on_from_its_round() {
    let mut shell = at("Relics");
    shell.shows(&["Choose your first relic"]).answer().shows(&["The shop"]).answer();
    shell.shows(&["TO GO 200"]).keys("Space KeyP").click("Leave the game");
    let mut later = shell.reopened();
    later.settle().shows(&["Round 1 of 12"]).keys("Enter").shows(&["Round 1, with 1 relic."]);
    later.answer().shows(&["PIECES LEFT"]).keys("KeyV").shows(&["What you hold"]);
}
