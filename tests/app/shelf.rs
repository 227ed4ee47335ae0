//! The modes on the first screen.

use luamino::internal::app::{Button, Event, MemoryStorage, Screen, Start};
use luamino::{Catalog, Choice};

use super::shell::{Shell, storage_with};
use crate::common::{pack, project};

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
    let file = std::fs::read_to_string(project().join("scripts/modes.toml")).unwrap();
    let names = file.lines().filter_map(|line| line.strip_prefix("[modes.")?.strip_suffix(']'));
    let abouts = file.lines().filter_map(|line| line.strip_prefix("about = "));
    let mut shell = first_run();
    shell.resize(880, 720, 1.0).settle().lacks("Does not load");
    assert_eq!(names.clone().count(), 15);
    for (name, about) in names.zip(abouts) {
        let (name, about) = (name.trim_matches('"'), about.trim_matches('"'));
        if !shell.text().contains(about) {
            shell.send(Event::Wheel(9.0)).settle();
        }
        shell.shows(&[about]).click(name).shows(&[name]).lacks("Unranked");
        assert_eq!(shell.app.screen(), Screen::Playing);
        shell.keys("KeyP").shows(&["How to play"]).click("Leave the game").settle();
    }
}

#[test]
fn a_first_run_plays_classic_and_the_next_the_last_mode() {
    assert_eq!(played(first_run().keys("Enter")), "classic");
    assert_eq!(played(first_run().click_at(440, 360)), "classic");
    let mut later = first_run().click("Ultra").reopened();
    assert_eq!(played(later.keys("Enter")), "modern ultra");
}

#[test]
fn a_mode_is_found_by_its_number_or_by_the_arrows() {
    assert_eq!(played(first_run().types("3")), "modern sprint");
    assert_eq!(played(first_run().keys("ArrowRight Enter")), "modern marathon");
    assert_eq!(played(first_run().buttons(&[Button::Down, Button::South])), "modern dig");
}

#[test]
fn a_card_has_a_miniature_and_the_best() {
    let mut shell = first_run();
    let (x, y) = shell.find("Marathon");
    let colors = |shell: &mut Shell| {
        let pixels = shell.pixels();
        let rows = (y..y + 70).flat_map(|y| &pixels[(y * 880 + x - 95) as usize..][..50]);
        std::collections::BTreeSet::from_iter(rows).len()
    };
    assert!(colors(&mut shell) + 10 < colors(shell.settle()));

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
    open().click("Gone").shows(&["there is no pack `lost`"]);
}

#[test]
fn a_seed_that_was_given_holds_until_another_mode_is_taken() {
    let mut shell = pack("classic").seed(7).open();
    shell.click("Classic").shows(&["Unranked"]).keys("KeyP").click("Leave the game");
    shell.click("Ultra").lacks("Unranked");
    assert_ne!(shell.app.choice().setup.seed, 7);
}
