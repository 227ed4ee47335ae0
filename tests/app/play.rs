//! A game in the window.

use luamino::internal::app::{Button, Event, MemoryStorage, Platform, Request, Screen, Start};
use luamino::{Catalog, Key};

use super::shell::{Shell, launch};
use crate::common::{GameBuilder, cells, pack, variant};

#[test]
fn enter_or_a_click_on_the_chosen_game_starts_it_and_one_on_the_background_does_not() {
    assert_eq!(pack("classic").open().keys("Enter").app.screen(), Screen::Playing);
    for (width, height) in [(880, 720), (390, 520), (480, 340), (1920, 1080)] {
        for (x, y, screen) in [(width / 2, height / 4 + 20, Screen::Playing), (3, 3, Screen::Title)]
        {
            let mut shell = pack("classic").open();
            shell.resize(width as u32, height as u32, 1.0).click_at(x, y);
            assert_eq!(shell.app.screen(), screen);
        }
    }
}

#[test]
fn every_usual_key_does_what_its_move_does() {
    let table = pack("modern").set("flips", true);
    for (moves, codes) in [
        ("left", "ArrowLeft Numpad4"),
        ("right", "ArrowRight Numpad6"),
        ("down", "ArrowDown Numpad2"),
        ("drop", "Space"),
        ("cw", "ArrowUp KeyX KeyS"),
        ("ccw", "KeyZ KeyA"),
        ("flip", "KeyD"),
        ("hold", "KeyC ShiftLeft ShiftRight"),
    ] {
        let key = format!("+{moves} -{moves}");
        codes
            .split(' ')
            .for_each(|code| assert_eq!(table.begin().keys(code).report(), table.play(&key)));
    }
}

#[test]
fn touch_controls_play_and_work_the_menus() {
    let mut shell = pack("classic").open();
    shell.touch(Key::Drop).touch(Key::Left);
    assert_eq!(shell.report(), pack("classic").play("left"));
}

#[test]
fn the_screen_has_the_counters_the_panel_the_banner_and_the_keys() {
    let table =
        variant("pack:on('start', function(game) game:show('Fuel', 12345) game:say('Go on') end)");
    let mut shell = table.begin();
    shell.shows(&[
        "Classic",
        "NEXT",
        "SCORE",
        "LINES",
        "LEVEL",
        "FUEL 12,345",
        "Go on",
        "Space Drop",
    ]);
    assert!(!shell.text().contains("HOLD"));
    shell.wait(1500);
    assert!(!shell.text().contains("Go on"));
}

#[test]
fn a_paused_game_stands_still_until_it_is_resumed() {
    for key in ["KeyP", "Escape"] {
        let mut shell = pack("classic").begin();
        shell.keys(key).shows(&["Paused"]).wait(5000);
        assert_eq!(shell.report().ticks, 0);
        shell.keys(key).wait(1010);
        assert_eq!(shell.report().ticks, 60);
    }
}

#[test]
fn a_finished_game_shows_its_time_its_pace_and_its_clears() {
    let table = variant(
        "pack.pieces = { O = pack.pieces.O } pack.drop_speed = math.huge
         pack:on('clear', function(game) game:finish('won') end)",
    );
    let mut shell = table.size(4, 6).begin();
    shell.keys("ArrowLeft*3 Space").wait(505);
    shell.keys("ArrowRight*3 Space");
    shell.see_results().shows(&[
        "You win",
        "0:00.50 Time",
        "4.00 Pieces a second",
        "1 Clears of 2",
        "0 Clears of 1",
    ]);
}

#[test]
fn keys_that_were_meant_for_the_game_do_not_skip_its_results() {
    let mut shell = variant(
        "pack:on('lock', function(game) game:finish('lost') end) pack.drop_speed = math.huge",
    )
    .begin();
    assert_eq!(shell.keys("Space*3 ArrowDown").app.screen(), Screen::Results);
    shell.see_results().keys("Space");
    for key in [Key::Drop, Key::Hold] {
        assert_eq!(shell.touch(key).app.screen(), Screen::Results);
    }
    assert_eq!(shell.keys("Enter").app.screen(), Screen::Playing);
}

#[test]
fn the_ending_plays_before_the_results_and_can_be_skipped() {
    let table = variant("pack:on('move', function(game) game:finish('won') end)");
    table.begin().keys("ArrowLeft").lacks("Play again").see_results().shows(&["Play again"]);
    table.begin().keys("ArrowLeft Enter").shows(&["Play again"]);
    assert_eq!(table.begin().keys("ArrowLeft KeyR").app.screen(), Screen::Playing);
}

#[test]
fn undo_takes_back_piece_after_piece() {
    let mut shell = pack("modern").begin();
    let start = shell.report();
    let second = shell.keys("ArrowLeft Space").report();
    assert_eq!(shell.keys("ArrowRight Space KeyU").report(), second);
    assert_eq!(shell.keys("KeyU*3").report(), start);
    shell.shows(&["Unranked"]);
}

#[test]
fn undo_brings_back_a_lost_game() {
    let mut shell = pack("modern").begin();
    shell.lose().click("Undo");
    assert_eq!((shell.app.screen(), shell.report().outcome), (Screen::Playing, None));
}

#[test]
fn a_hint_is_drawn_and_moves_nothing() {
    let mut shell = pack("classic").begin();
    let (before, picture) = (shell.report(), shell.pixels());
    assert_eq!(shell.keys("KeyH").think().report().piece, before.piece);
    let well = |pixels: &[u32]| pixels[880 * 500..].to_vec();
    assert!(well(&shell.pixels()) != well(&picture));
}

#[test]
fn the_bot_can_be_watched_and_keys_do_not_disturb_it() {
    let watch = |keys: &str| {
        let mut shell = pack("modern").open();
        shell.click("Custom").click("Watch the bot").keys(keys).wait(10_000);
        shell.shows(&["The bot plays"]).report()
    };
    assert!(watch("").lines > 0);
    assert_eq!(watch("Space*5"), watch(""));
}

#[test]
fn the_overlay_shows_timers_and_prints_and_steps_a_paused_game() {
    let mut shell = variant("pack:on('tick', function(game) print('at', game.ticks) end)").begin();
    shell.keys("F4 KeyP F4");
    assert_eq!(shell.report().ticks, 0);
    shell.keys("F3 F4*3").shows(&["3 falling", "1.25 rows/s", "lua", "> at 3", "F4"]);
}

#[test]
fn moves_and_scripts_make_sounds_unless_muted() {
    let mut shell = variant("pack:on('turn', function(game) game:sound('bonus') end) pack.pieces = { T = pack.pieces.T }").begin();
    shell.keys("ArrowDown*3").sounds();
    assert_eq!(shell.keys("ArrowLeft ArrowUp").sounds(), ["move", "turn", "bonus"]);
    let column = cells(&shell.report())[0][0];
    assert!(shell.keys("KeyM ArrowLeft").sounds().is_empty());
    assert_eq!(cells(&shell.report())[0][0], column - 1);
    assert!(shell.keys("KeyM").lose().sounds().contains(&"lose"));
}

#[test]
fn fullscreen_and_quitting_are_asked_of_the_shell() {
    let mut shell = pack("classic").open();
    let requests = shell.keys("F11").click("Quit").app.take_requests();
    assert!(requests.contains(&Request::Fullscreen(true)) && requests.contains(&Request::Quit));
    assert_eq!(shell.reopened().app.take_requests(), [Request::Fullscreen(true)]);
}

#[test]
fn a_player_who_goes_on_dropping_does_not_skip_the_results() {
    let mut shell = pack("modern").begin();
    // On a gamepad, the button that turns is also the one that confirms.
    (0..40).for_each(|_| _ = shell.buttons(&[Button::Up, Button::South]).wait(300));
    assert_eq!(shell.app.screen(), Screen::Results);
    shell.wait(1000);
    assert_eq!(shell.buttons(&[Button::South]).app.screen(), Screen::Playing);
}

#[test]
fn a_touch_screen_gets_no_keyboard_hints() {
    let mut launch = launch(Start::Remembered);
    launch.platform = Platform::Browser { page: String::new(), by_touch: true };
    let mut shell = Shell::launched(Catalog::default(), MemoryStorage::default(), launch);
    shell.lacks("Enter").click("Play").lacks("Move left").keys("Escape").lacks("Move left");
    shell.keys("KeyP").shows(&["Move left"]).touch(Key::Left).lacks("Move left");
}

#[test]
fn the_legend_fades_once_its_keys_are_known() {
    let table = variant("pack.drop_speed = math.huge").size(10, 100);
    let mut shell = table.begin();
    shell.keys("Space*29").wait(2000);
    shell.shows(&["Move left"]).keys("Space").wait(500);
    shell.shows(&["Move left"]).wait(600);
    shell.lacks("Move left").keys("KeyP").shows(&["Move left"]).send(Event::Close);

    let later = |table: GameBuilder| table.open_on(shell.storage.clone()).keys("Enter").text();
    assert!(!later(pack("classic")).contains("Move left"));
    assert!(later(pack("modern")).contains("C Hold"));
}

#[test]
fn a_hint_goes_when_the_piece_or_the_well_changes() {
    let changes = [
        "game:place { name = game.piece.name == 'T' and 'O' or 'T' }",
        "game:set(1, 1, 'garbage')",
    ];
    for change in changes {
        let table = variant(&format!("pack:on('move', function(game) {change} end)"));
        let (mut hinted, mut plain) = (table.begin(), table.begin());
        assert!(hinted.keys("KeyH").think().pixels() != plain.think().pixels());
        assert!(hinted.keys("ArrowLeft").pixels() == plain.keys("ArrowLeft").pixels(), "{change}");
    }
    for seed in 0..8 {
        let table = pack("modern").changed("pack.hold = 'unlimited'").seed(seed);
        let hinted =
            table.begin().keys("KeyH").think().keys("KeyC KeyC").lacks("Hold first").pixels();
        assert!(hinted == table.begin().keys("KeyC KeyC").pixels(), "on seed {seed}");
    }
}
