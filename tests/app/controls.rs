//! Gamepads, rebinding and handling.

use luamino::Catalog;
use luamino::internal::app::{Button, Event, MemoryStorage, Screen, Start, Storage};

use super::shell::Shell;
use crate::common::{pack, variant};

fn on_controls(shell: &mut Shell) -> &mut Shell {
    shell.click("Settings").click("Controls")
}

fn play(shell: &mut Shell) -> &mut Shell {
    shell.keys("Escape*2").click("Play")
}

#[test]
fn the_buttons_and_the_stick_play() {
    let mut shell = pack("modern").begin();
    shell
        .buttons(&[Button::LeftShoulder, Button::East, Button::Left, Button::Up])
        .shows(&["LB Hold"]);
    // A stick that trembles at the edge of a direction moves the piece once.
    for x in [0.2, 0.6, 0.5, 0.6, 0.0] {
        shell.send(Event::Stick { x, y: 0.1 });
    }
    assert_eq!(shell.report(), pack("modern").play("hold cw left drop right"));
}

#[test]
fn a_held_direction_repeats_in_a_menu() {
    let mut shell = pack("classic").open();
    shell.click("Settings").hover("Volume").send(Event::Stick { x: -1.0, y: 0.0 }).wait(500);
    shell.send(Event::Stick { x: 0.0, y: 0.0 }).wait(500);
    shell.shows(&["55%"]);
}

#[test]
fn a_rebound_key_replaces_the_old_one_and_is_remembered() {
    let mut shell = pack("classic").open();
    play(on_controls(&mut shell).click("← · Num 4").shows(&["Press…"]).keys("KeyJ"));
    assert_eq!(shell.keys("ArrowLeft KeyJ").report(), pack("classic").play("left"));
    shell.reopened().keys("Enter").shows(&["J Move left"]);
}

#[test]
fn a_key_does_one_thing_so_binding_it_takes_it_from_another() {
    let mut shell = pack("classic").open();
    on_controls(&mut shell).click("Space").keys("ArrowUp").shows(&["Drop ↑", "Turn right X · S"]);
    shell.keys("ArrowRight Enter KeyQ").shows(&["Drop ↑ · Q"]);
    shell.click("Back to the usual controls").shows(&["Drop Space", "Turn right ↑ · X · S"]);
}

#[test]
fn escape_calls_a_rebinding_off() {
    let mut shell = pack("classic").open();
    on_controls(&mut shell).click("Space").keys("Escape").shows(&["Drop Space"]);
    assert_eq!(shell.app.screen(), Screen::Controls);
}

#[test]
fn a_packs_own_key_has_a_key_and_a_button_and_can_be_rebound() {
    let mut shell = variant(
        "pack.keys = { 'zap' }
         pack:on('key', function(game, key) if key.name == 'zap' and key.down then game:add_score(1) end end)",
    )
    .begin();
    assert_eq!(shell.keys("KeyV").buttons(&[Button::RightTrigger]).report().score, 2);
    shell
        .keys("KeyP")
        .click("Controls")
        .click("V")
        .keys("KeyO")
        .click("RT")
        .buttons(&[Button::North]);
    shell.keys("Escape*2 KeyV KeyO").buttons(&[Button::RightTrigger, Button::North]);
    assert_eq!(shell.report().score, 4);
}

#[test]
fn keys_are_labelled_as_the_players_layout_prints_them() {
    let mut shell = pack("classic").begin();
    shell
        .send(Event::KeyDown { code: "KeyZ".into(), label: Some("w".into()) })
        .shows(&["A W Turn left"]);
    shell.send(Event::Close).reopened().keys("Enter").shows(&["A W Turn left"]);
}

#[test]
fn binding_a_key_that_is_in_use_says_what_loses_it() {
    let mut shell = pack("classic").open();
    on_controls(&mut shell).click("Space").keys("KeyQ").lacks("taken");
    shell.click("Q").keys("ArrowUp").shows(&["↑ is taken from Turn right"]).lacks("no key");
    shell.keys("Enter KeyR").shows(&["R is taken from Restart, which now has no key"]);
}

#[test]
fn damaged_settings_and_unknown_buttons_get_a_notice() {
    for (settings, notice) in
        [("volume = [", "settings.toml"), ("[buttons]\nhold = ['Suoth']", "“South”")]
    {
        let mut storage = MemoryStorage::default();
        storage.update("settings.toml", &mut |_| Ok(settings.into())).unwrap();
        let mut shell = Shell::new(Catalog::default(), storage, Start::Remembered);
        assert_eq!(shell.shows(&[notice]).keys("Enter").app.screen(), Screen::Playing);
    }
}

#[test]
fn the_legend_follows_rules_that_change_in_play() {
    let change = "pack:on('move', function(game, move) game:change { hold = move.dx < 0 } end)";
    let mut shell = pack("classic").changed(change).begin();
    for (keys, has_hold) in [("", false), ("ArrowLeft", true), ("ArrowRight", false)] {
        assert_eq!(shell.keys(keys).text().contains("Hold"), has_hold, "after {keys}");
    }
}
