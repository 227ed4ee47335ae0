//! The modes on the first screen.

use luamino::internal::app::{Button, Event, MemoryStorage, Screen, Start};
use luamino::{Catalog, Choice};

use super::shell::{Shell, storage_with};
use crate::common::{bundled_modes, pack};

fn first_run() -> Shell {
    Shell::new(Catalog::default(), MemoryStorage::default(), Start::Remembered)
}

fn played(shell: &Shell) -> String {
    assert_eq!(shell.app.screen(), Screen::Playing);
    let Choice { pack, mods, .. } = shell.app.choice();
    format!("{pack} {}", mods.join(" ")).trim().to_owned()
}

#[test]
fn every_bundled_mode_is_on_the_shelf_and_says_what_it_is() {
    let mut shell = first_run();
    shell.settle();
    assert_eq!(bundled_modes().len(), 30);
    for (name, about) in bundled_modes() {
        shell.scroll_to(&name).send(Event::Wheel(1.0)).shows(&[&about]).lacks("Does not load");
        shell.click(&name).shows(&[&name]).lacks("Unranked");
        assert_eq!(shell.app.screen(), Screen::Playing);
        shell.keys("KeyP").shows(&["How to play"]).click("Leave the game").settle();
    }
}

#[test]
fn a_first_run_plays_classic_and_the_next_the_last_mode() {
    assert_eq!(played(first_run().keys("Enter")), "classic");
    assert_eq!(played(first_run().click_at(440, 160)), "classic");
    let mut later = first_run().click("Ultra").reopened();
    assert_eq!(played(later.keys("Enter")), "modern ultra");
}

#[test]
fn a_mode_is_found_by_its_number_or_by_the_arrows() {
    assert_eq!(played(first_run().types("5")), "modern sprint");
    assert_eq!(played(first_run().keys("ArrowDown*2 ArrowRight Enter")), "modern marathon");
    assert_eq!(played(first_run().buttons(&[Button::Down, Button::South])), "journey");
}

#[test]
fn a_card_has_the_best() {
    let mut shell = first_run();
    let score = shell.click("Marathon").lose().report().score;
    shell
        .reopened()
        .click("Classic")
        .keys("KeyP")
        .click("Leave the game")
        .settle()
        .shows(&[&format!("Best {score}")]);
}

#[test]
fn a_custom_game_is_kept_on_the_shelf_and_taken_off_again() {
    let mut shell = pack("modern").with_mod("sprint").set("goal", 20).open();
    shell.click("Custom").send(Event::Wheel(30.0)).click("Keep on the shelf");
    shell
        .types("Dig")
        .keys("Enter")
        .shows(&["Dig 2 is on the shelf"])
        .keys("Escape")
        .click("Classic");

    let mut later = shell.reopened();
    later.settle().send(Event::Wheel(30.0)).click("Dig 2").shows(&["Dig 2", "LEFT 20"]);
    later
        .keys("KeyP")
        .click("Leave the game")
        .settle()
        .click("Custom")
        .send(Event::Wheel(30.0))
        .click("Take off the shelf");
    later.reopened().send(Event::Wheel(30.0)).lacks("Dig 2");
}

#[test]
fn modes_can_be_written_by_hand_and_a_broken_one_says_why() {
    let settings =
        "[modes.Tall]\nabout = 'Way up'\npack = 'gems'\nsize = '6x40'\n[modes.Gone]\npack = 'lost'";
    let open = || {
        let mut shell = Shell::new(
            Catalog::default(),
            storage_with("settings.toml", settings),
            Start::Remembered,
        );
        shell.settle().send(Event::Wheel(30.0)).shows(&["Way up", "Does not load"]);
        shell
    };
    assert_eq!(open().click("Tall").app.choice().setup.size, Some((6, 40)));
    open().click("Gone").shows(&["There is no pack “lost”"]);
}

#[test]
fn a_seed_that_was_given_holds_until_another_mode_is_taken() {
    let mut shell = pack("classic").seed(7).open();
    shell.click("Classic").shows(&["Unranked"]).keys("KeyP").click("Leave the game");
    shell.click("Ultra").lacks("Unranked");
    assert_ne!(shell.app.choice().setup.seed, 7);
}

#[test]
fn a_player_s_own_mode_may_have_a_group_a_colour_and_an_emblem() {
    let open = |card: &str| {
        let storage = storage_with("settings.toml", format!("[modes.Tall]\npack = 'gems'\n{card}"));
        let mut shell = Shell::new(Catalog::default(), storage, Start::Remembered);
        shell.settle().send(Event::Wheel(99.0));
        shell
    };
    let plain = open("").shows(&["YOUR MODES", "Tall"]).pixels();
    open("group = 'Towers'").shows(&["TOWERS"]);
    assert_ne!(open("color = '#0f0'").pixels(), plain);
    assert_ne!(open("emblem = '#r'").pixels(), plain);
    open("color = 'gren'").shows(&["“modes.Tall.color” must be"]);
    open("emblem = '#############'").shows(&["up to 12×12"]);
}
