//! Knowing what to do: the rules before a first game, and the legend of keys.

use luamino::Catalog;
use luamino::internal::app::{MemoryStorage, Screen, Start};

use super::shell::{Shell, storage_with};
use crate::common::{pack, variant};

fn reader(storage: MemoryStorage) -> Shell {
    let mut shell = Shell::new(Catalog::default(), storage, Start::Remembered);
    shell.skips_rules = false;
    shell
}

fn is_moving(shell: &mut Shell) -> bool {
    let before = shell.settle().pixels();
    shell.wait(3000);
    before != shell.pixels()
}

#[test]
fn the_rules_come_once_before_a_mode_and_stay_in_the_pause_menu() {
    let mut shell = reader(MemoryStorage::default());
    shell.click("Marathon").shows(&["Marathon", "HOW TO PLAY", "150 lines", "Hold", "Space"]);
    assert!(is_moving(&mut shell), "the bot should be showing the game");
    assert_eq!((shell.app.screen(), shell.report().ticks), (Screen::Rules, 0));
    assert_eq!(shell.keys("Enter").app.screen(), Screen::Playing);
    shell
        .keys("KeyP")
        .click("How to play")
        .shows(&["150 lines"])
        .click("Go back")
        .shows(&["Paused"]);

    let mut later = reader(shell.storage.clone());
    assert_eq!(later.keys("Enter").app.screen(), Screen::Playing);
    later.keys("KeyP").click("Leave the game").click("Ultra").shows(&["HOW TO PLAY"]);
    assert_eq!(later.keys("Escape").app.screen(), Screen::Title);
    assert!(later.replays().is_empty());
}

#[test]
fn the_rules_are_not_shown_to_a_player_with_a_score_or_who_wants_none() {
    let unwanted = storage_with("settings.toml", "[display]\nrules = false");
    assert_eq!(reader(unwanted).keys("Enter").app.screen(), Screen::Playing);
    let scores =
        pack("modern").with_mod("ultra").begin_ranked().lose().files("scores.json").concat();
    assert_eq!(
        reader(storage_with("scores.json", scores)).click("Ultra").app.screen(),
        Screen::Playing
    );
}

#[test]
fn the_bot_never_shows_a_puzzle() {
    let mut shell = pack("puzzle").set("puzzle", 3).open();
    shell.skips_rules = false;
    assert!(!is_moving(&mut shell));
    assert!(!is_moving(shell.keys("Enter").shows(&["HOW TO PLAY"])));
}

#[test]
fn a_key_that_the_pack_lacks_brings_back_the_legend_for_a_while() {
    let known =
        "[display]\nknown_keys = ['ArrowLeft', 'ArrowRight', 'ArrowDown', 'ArrowUp', 'KeyZ']";
    let mut shell = pack("blobs").open_on(storage_with("settings.toml", known));
    shell.keys("Enter ArrowLeft").lacks("Restart").keys("Space").shows(&["Restart"]).wait(7000);
    shell.lacks("Restart");
}

#[test]
fn a_pack_s_own_key_stays_in_the_legend_until_it_is_pressed() {
    let known = "[display]\nknown_keys = ['ArrowLeft', 'ArrowRight', 'ArrowDown', 'ArrowUp', 'KeyZ', 'Space', 'KeyV']";
    let mut shell = variant("pack.keys = { 'zap' }").open_on(storage_with("settings.toml", known));
    shell.keys("Enter").wait(3000);
    shell.shows(&["Zap"]).keys("KeyV").wait(1500);
    shell.lacks("Zap").keys("KeyR").lacks("Zap");
}
