//! Matches on one machine.

use luamino::internal::app::{Button, Event, MemoryStorage, Screen, Start};
use luamino::{Catalog, Report};

use super::shell::{Shell, storage_with};
use crate::common::{pack, variant};

const COUNTDOWN: u64 = 1300;

impl Shell {
    pub fn at_versus(storage: MemoryStorage) -> Self {
        let mut shell = Self::new(Catalog::default(), storage, Start::Remembered);
        shell.waits_for_countdowns = false;
        shell.click("Versus");
        shell
    }

    pub fn two_players(settings: &str) -> Self {
        let mut shell = Self::at_versus(storage_with("settings.toml", settings));
        shell.click("Two players").click("Play").wait(COUNTDOWN);
        shell
    }

    fn see_standings(&mut self) -> &mut Self {
        self.wait(3000);
        self
    }

    /// Drops pieces with this key until the first well's game is over.
    fn drop_until_decided(&mut self, key: &str) -> &mut Self {
        while self.report().outcome.is_none() {
            self.keys(key).wait(50);
        }
        self
    }
}

fn column(report: &Report) -> i32 {
    report.piece.as_ref().unwrap().cells.iter().map(|cell| cell[0]).min().unwrap()
}

#[test]
fn a_match_against_the_bot_goes_to_its_results_and_one_key_starts_the_next() {
    let mut shell = Shell::at_versus(MemoryStorage::default());
    shell.shows(&["Modern", "2 rounds", "Casual"]).keys("Enter").shows(&[
        "Player",
        "Casual bot",
        "3",
    ]);
    for _ in 0..2 {
        shell.wait(COUNTDOWN);
        shell.drop_until_decided("Space").wait(2200);
    }
    shell.shows(&["Casual bot wins", "ATTACK/MIN", "Rematch"]);
    assert_eq!(shell.replays().len(), 2);
    assert!(shell.files("scores").is_empty());
    shell.keys("KeyR").wait(COUNTDOWN);
    assert_eq!((shell.app.screen(), shell.report().locked), (Screen::Match, 0));
}

#[test]
fn the_bot_attacks_and_the_meter_shows_it() {
    let mut shell = Shell::at_versus(storage_with("settings.toml", "[versus]\nlevel = 5"));
    shell.click("Play").wait(COUNTDOWN);
    let meter = |shell: &mut Shell| shell.pixels().iter().filter(|&&it| it == 0xff6672).count();
    let empty = meter(&mut shell);
    while shell.report().gauges["Incoming"].to_string() == "0" {
        assert!(shell.report().outcome.is_none());
        shell.wait(100);
    }
    assert!(meter(&mut shell) > empty + 100);
}

#[test]
fn two_players_have_their_own_keys() {
    let mut shell =
        Shell::two_players("[versus]\nfirst_to = 1\n[keys_for_two]\nsecond-drop = 'Enter'");
    let before = column(&shell.report());
    shell.keys("ArrowLeft*2 KeyD");
    assert_eq!(column(&shell.report()), before + 1);
    shell.drop_until_decided("Enter").see_standings().shows(&["Player 1 wins"]);
    assert_eq!(shell.report().locked, 0);
}

#[test]
fn the_second_gamepad_is_the_second_players_and_alone_it_is_like_the_first() {
    let tap = |shell: &mut Shell, button| {
        for down in [true, false] {
            shell.send(Event::SecondPad(Event::Button { button, down }.into())).wait(50);
        }
    };
    let mut shell = Shell::two_players("[versus]\nfirst_to = 1");
    shell.buttons(&[Button::Up]);
    while shell.report().outcome.is_none() {
        tap(&mut shell, Button::Up);
    }
    assert_eq!((shell.report().locked, shell.report().outcome.unwrap().as_str()), (1, "won"));

    let mut alone = variant("").begin();
    tap(&mut alone, Button::Up);
    alone.wait(1000);
    assert_eq!(alone.report().locked, 1);
}

#[test]
fn the_second_players_handling_is_their_own() {
    // It loses on reaching the wall, which a held key brings about at the player's own rate.
    let race =
        "pack:on('move', function(game) if game.piece.x < 2 then game:finish 'lost' end end)";
    for (table, loser) in [("handling", "Player 2 wins"), ("second_handling", "Player 1 wins")] {
        let settings = format!("[versus]\nfirst_to = 1\n[{table}]\ndelay_ms = 20");
        let table = variant(&format!("pack.repeat_ticks = nil {race}"));
        let mut shell = table.open_on(storage_with("settings.toml", settings));
        shell.click("Versus").click("Two players").click("Play");
        shell.press("KeyA").press("ArrowLeft").wait(3000);
        shell.shows(&[loser]);
    }
}

#[test]
fn controls_and_handling_for_two_are_set_apart_from_those_for_one() {
    let mut shell = Shell::at_versus(MemoryStorage::default());
    shell.click("Two players").click("Controls").shows(&["PLAYER 1"]).click("W").keys("ArrowUp");
    shell.shows(&["is taken from Drop"]).keys("Escape").wait(500);
    shell.click("Player 2's handling").types("99").keys("Enter Escape");
    let settings = shell.settings();
    let table = |name: &str| settings.split_once(name).unwrap().1.split("\n[").next().unwrap();
    assert!(table("[keys_for_two]").contains(r#"drop = ["ArrowUp"]"#), "{settings}");
    assert!(table("[second_handling]").contains("delay_ms = 99"), "{settings}");
    assert!(!table("[handling]").contains("delay_ms = 99"), "{settings}");
}

#[test]
fn a_pause_stops_both_wells_and_a_key_held_through_the_countdown_counts() {
    let mut shell = Shell::two_players("");
    shell.send(Event::FocusLost).shows(&["Paused"]);
    let ticks = shell.report().ticks;
    shell.wait(3000);
    shell.send(Event::FocusGained).keys("Enter").press("KeyA").wait(1100);
    assert_eq!(shell.report().ticks, ticks);
    shell.wait(400);
    assert_eq!(column(&shell.report()), 1);
}

#[test]
fn a_match_has_a_countdown_only_if_the_settings_ask_for_one() {
    for (setting, ticks) in [(true, 0), (false, 30)] {
        let settings = format!("[display]\ncountdown = {setting}");
        let mut shell = Shell::at_versus(storage_with("settings.toml", settings));
        shell.click("Two players").click("Play").wait(505);
        assert_eq!(shell.report().ticks, ticks);
        shell.keys("KeyP KeyP").wait(505);
        assert_eq!(shell.report().ticks, 2 * ticks);
    }
}

#[test]
fn a_matchs_replay_shows_all_its_wells_from_the_library() {
    let mut shell = Shell::two_players("[versus]\nfirst_to = 1");
    shell.drop_until_decided("KeyW");
    let mut shell = shell.reopened();
    shell.click("Library").settle().click("Lost").shows(&["Player 1 vs Player 2"]).wait(500);
    shell.click("Watch").shows(&["Player 1", "Player 2"]).lacks("WINNER").wait(1000);
    shell.shows(&["WINNER", "OUT"]).keys("ArrowLeft").lacks("WINNER");
    assert!(shell.app.replay().unwrap() == shell.replays()[0]);
}

#[test]
fn a_drawn_round_is_played_again_and_the_last_to_end_is_shown_as_the_winner() {
    let table = pack("modern").with_mod("ultra").set("seconds", 1);
    let mut shell = table.open_on(storage_with("settings.toml", "[versus]\nfirst_to = 1"));
    shell.click("Versus").click("Two players").click("Play").wait(1500);
    shell.waits_for_countdowns = false;
    shell.shows(&["DRAW"]).lacks("WINNER").wait(2300 + COUNTDOWN);
    shell.keys("ArrowUp").wait(1500);
    assert_eq!(shell.text().matches("WINNER").count(), shell.text().matches("OUT").count());
    shell.shows(&["WINNER"]).see_standings().shows(&["Player 2 wins"]);
    shell.reopened().click("Library").settle().shows(&["Draw", "Lost"]).lacks("Won");
}

#[test]
fn what_was_chosen_for_one_comes_back_and_the_matchs_rules_are_remembered() {
    let mut shell = Shell::at_versus(MemoryStorage::default());
    shell.hover("Pack").keys("ArrowRight").shows(&["Pento"]);
    shell.click("Mods and options: Versus").click("Invisible").click("Done").keys("Escape");
    assert_eq!((shell.app.choice().pack.as_str(), shell.app.choice().mods.len()), ("classic", 0));
    shell.reopened().click("Versus").shows(&["Pento", "Versus, Invisible"]);
}

#[test]
fn a_script_that_fails_in_either_well_is_shown() {
    let mut shell = variant("pack:on('key', function() error 'oops' end)").open();
    shell.click("Versus").click("Two players").click("Play");
    shell.keys("Period Comma").wait(500);
    shell.shows(&["A script failed", "oops"]).keys("Escape");
    assert_eq!(shell.app.screen(), Screen::Versus);
}

/// A pack in which the first seat wins by holding, and loses by a turn to the left.
fn quick_duel() -> Shell {
    let keys = "pack.hold = true
      pack:on('key', function(game, key)
        if game.seat > 1 then return end
        if key.name == 'hold' then game:finish 'won' end
        if key.name == 'ccw' then game:finish 'lost' end
      end)";
    let mut shell = variant(keys).open_on(storage_with("settings.toml", "[versus]\nfirst_to = 1"));
    shell.click("Versus");
    shell
}

#[test]
fn beating_a_bot_offers_the_next_level_and_the_page_keeps_the_record() {
    let mut shell = quick_duel();
    shell.click("Play").keys("KeyC").wait(3000);
    shell.click("Next level: Steady").shows(&["Steady bot"]).keys("KeyZ").wait(3000);
    shell.shows(&["Steady bot wins", "Rematch"]).lacks("Next level").click("Leave");
    shell.shows(&["3 · Steady bot", "Casual 1–0", "Steady 0–1"]);
    shell.hover("Pack").keys("ArrowRight").lacks("1–0");
    assert!(shell.settings().contains("[bot_record"), "{}", shell.settings());
}

#[test]
fn any_mix_of_seats_plays_in_teams_and_is_remembered() {
    let mut shell = quick_duel();
    shell.resize(880, 1000, 1.0).click("Two players").click("Add a seat").click("Add a seat");
    shell
        .click("Player 1: alone")
        .click("Casual bot 2: alone")
        .click("Play")
        .keys("KeyT")
        .wait(3000);
    shell.shows(&["Player 1 and Casual bot 2 win"]).click("Leave").keys("Escape");
    let mut shell = shell.reopened();
    shell.resize(880, 1000, 1.0).click("Versus");
    shell.shows(&["Player 1: team 1", "Player 2: alone", "Casual bot 2: team 1"]);
}

#[test]
fn each_seat_has_its_own_handicap() {
    let mut shell = pack("modern").with_mod("handicap").open();
    shell
        .click("Versus")
        .hover("Rows at the start")
        .keys("ArrowRight*3")
        .click("Play")
        .keys("KeyP");
    assert!(shell.report().board.iter().all(|row| !row.contains('#')));
    shell.click("Leave").keys("Escape");
    let bots_seat = r#"{ who = "bot", level = 2, options = { handicap = "3" } }"#;
    assert!(shell.settings().contains(bots_seat), "{}", shell.settings());
}

#[test]
fn the_keys_that_a_mod_adds_are_named_under_the_well() {
    let mut shell = pack("modern").with_mod("items").open();
    shell.click("Versus").click("Play").shows(&["V Use item", "B Aim"]).lacks("Soft drop");
}

#[test]
fn escape_between_rounds_does_not_leave_the_match() {
    let mut shell = Shell::two_players("");
    shell.drop_until_decided("KeyW").keys("Escape").wait(5000);
    shell.shows(&["Paused"]).click("Resume").wait(5000);
    assert_eq!((shell.app.screen(), shell.report().outcome), (Screen::Match, None));
}

#[test]
fn a_stored_pair_that_does_not_fit_opens_without_that_mod_and_says_so() {
    let pair = "{ pack = 'modern', mods = ['zen', 'versus'] }";
    let mut shell =
        Shell::at_versus(storage_with("settings.toml", format!("[versus]\nlast = {pair}")));
    shell.shows(&["Zen is left out", "endless", "Mods and options: Versus"]).click("Play");
    assert_eq!(shell.app.screen(), Screen::Match);

    let storage = storage_with("settings.toml", format!("last = {pair}"));
    let mut shell = Shell::new(Catalog::default(), storage, Start::Remembered);
    shell.shows(&["Zen is left out"]);
    assert_eq!(shell.app.choice().mods, ["versus"]);

    let storage = storage_with("settings.toml", format!("[modes]\nCalm = {pair}"));
    let mut shell = Shell::new(Catalog::default(), storage, Start::Remembered);
    shell.settle().send(Event::Wheel(30.0)).click("Calm").shows(&["Zen is left out"]);
    assert_eq!(shell.app.choice().mods, ["versus"]);
}

#[test]
fn a_pack_with_bots_is_played_alone_as_one_round_against_them() {
    let mut shell = variant("pack.match.bots = { { level = 1, name = 'Moss' } }").begin();
    shell.shows(&["Moss"]).lose();
    assert_eq!(shell.app.screen(), Screen::Results);
    assert!(shell.replays().remove(0).verify().is_ok());
}
