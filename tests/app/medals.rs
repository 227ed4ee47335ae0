//! Bronze, silver and gold.

use luamino::Catalog;
use luamino::internal::app::Start;

use super::history::{short_game, sprinter};
use super::shell::{Shell, storage_with};
use crate::common::{GameBuilder, project};

fn with_medals(table: &GameBuilder, medals: &str) -> Shell {
    let settings = format!("[modes.Mine]\npack = '{}'\nmedals = {medals}", table.choice.pack);
    let mut shell = table.open_ranked_on(storage_with("settings.toml", settings));
    shell.settle();
    shell
}

#[test]
fn a_medal_is_announced_once_and_then_the_card_names_the_next() {
    let mut shell = with_medals(&short_game(""), "{ bronze = 60, silver = 80, gold = 100 }");
    shell.shows(&["Bronze at 60"]).keys("Enter").end_at(1).shows(&["Bronze at 60"]).lacks("medal");
    shell.keys("KeyR").end_at(2).shows(&["Bronze medal won!", "Silver at 80"]);
    shell.keys("KeyR").end_at(3).shows(&["a new best", "Silver at 80"]).lacks("medal");
    shell.click("Modes").settle().shows(&["Silver at 80"]);
    shell.keys("Enter").end_at(8).shows(&["Gold medal won!"]);
    shell.click("Modes").settle().shows(&["Gold medal"]);
    assert!(shell.settings().contains("{ bronze = 60, silver = 80, gold = 100 }"));
}

#[test]
fn an_unranked_game_or_a_lost_race_earns_none() {
    let mut shell = with_medals(&short_game(""), "{ bronze = 60, silver = 80, gold = 100 }");
    shell.keys("Enter").end_at(0).click("Same pieces").end_at(8).lacks("medal");

    let times = "{ bronze = '1:00', silver = 30, gold = '0:00.5' }";
    let lost =
        short_game("pack.rank = { '-ticks' } pack:on('lock', function(g) g:finish 'lost' end)");
    with_medals(&lost, times).keys("Enter").lose().shows(&["Bronze at 1:00"]).lacks("medal");
    let mut shell = with_medals(&short_game("pack.rank = 'time'"), times);
    shell.keys("Enter").end_at(0).shows(&["Silver medal won!", "Gold at 0:00.50"]);
}

#[test]
fn bad_targets_are_explained() {
    for (rank, medals, words) in [
        ("score", "5", "“modes.Mine.medals” must be a table"),
        ("score", "{ bronze = 1, gold = 3 }", "must have “bronze”, “silver” and “gold”"),
        ("score", "{ bronze = 1, silver = 2, gold = [] }", "medals.gold” must be a number"),
        ("score", "{ bronze = '1:00', silver = 2, gold = 3 }", "must be a whole number, since"),
        ("score", "{ bronze = 2, silver = 2, gold = 3 }", "silver” must be more than bronze"),
        ("time", "{ bronze = 3, silver = 2, gold = 9 }", "gold” must be less than silver"),
        ("time", "{ bronze = '1:75', silver = 2, gold = 1 }", "must be a time such as"),
    ] {
        with_medals(&short_game(&format!("pack.rank = '{rank}'")), medals).shows(&[words]);
    }
}

#[test]
fn every_bundled_target_suits_its_mode() {
    let file = std::fs::read_to_string(project().join("scripts/modes.toml")).unwrap();
    let mut shell = Shell::new(Catalog::default(), Default::default(), Start::Remembered);
    let text = shell.resize(400, 4000, 1.0).settle().lacks("must be").text();
    assert_eq!(text.matches("Bronze at ").count(), file.matches("\nmedals = ").count());
    assert!(text.contains("Bronze at Grade "));
}

#[test]
fn scores_from_before_there_were_medals_earn_them() {
    let mut shell = Shell::new(Catalog::default(), sprinter(1), Start::Remembered);
    shell
        .settle()
        .shows(&["Silver at 2:00"])
        .click("High scores")
        .shows(&["BRONZE 4:00", "GOLD 1:00"]);
}
