//! Fixed ticks, held keys, sleep and stalls.

use std::time::Duration;

use luamino::internal::app::{Event, PointerPhase, Screen};
use rand::RngExt;

use super::shell::{Shell, storage_with};
use crate::common::{cells, dice, pack, variant};

#[test]
fn the_same_inputs_give_the_same_game_at_any_rate_of_redraws() {
    const CODES: [&str; 6] = ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", "KeyZ", "Space"];
    for (seed, name) in (0..).zip(["classic", "modern", "retro"]) {
        let play = |rate: u32| {
            let (mut shell, mut dice) = (pack(name).seed(seed).begin(), dice(seed));
            shell.resize(160, 160, 1.0);
            let (start, mut frames) = (shell.now, 1..);
            let (mut time, mut frame) = (start, start);
            while time < start + Duration::from_secs(6) && shell.app.screen() == Screen::Playing {
                time += Duration::from_micros(dice.random_range(0..150_000));
                while frame < time {
                    shell.app.advance(frame);
                    shell.app.draw();
                    frame = start + Duration::from_secs(frames.next().unwrap()) / rate;
                }
                shell.now = time;
                let code = CODES[dice.random_range(0..CODES.len())];
                _ = if dice.random_bool(0.4) { shell.press(code) } else { shell.release(code) };
            }
            shell.app.replay().unwrap()
        };
        let replay = play(60);
        assert!(play(30) == replay && play(144) == replay, "{name}");
        assert!(replay.verify().unwrap().game().report().ticks > 200);
    }
}

#[test]
fn a_held_key_repeats_by_the_games_clock_and_not_the_systems() {
    let mut shell = pack("classic").size(30, 22).begin();
    shell.press("ArrowLeft").press("ArrowLeft").press("ArrowLeft");
    assert_eq!(shell.report(), pack("classic").size(30, 22).play("+left"));
    shell.wait(255);
    assert_eq!(shell.report(), pack("classic").size(30, 22).play("+left tick*15"));
}

#[test]
fn a_move_is_held_while_either_of_its_keys_is() {
    let mut shell = pack("classic").begin();
    shell.press("ArrowLeft").press("Numpad4").release("ArrowLeft").wait(600);
    assert_eq!(cells(&shell.report())[0][0], 1);
}

#[test]
fn losing_the_focus_or_the_window_pauses_and_releases_all_keys() {
    let minimised = Event::Resized { width: 0, height: 0, scale: 1.0 };
    for event in [Event::FocusLost, minimised] {
        let mut shell = pack("classic").begin();
        let before = cells(&shell.press("ArrowLeft").send(event).report());
        assert_eq!(shell.app.screen(), Screen::Paused);
        shell.keys("KeyP").wait(600);
        assert_eq!((shell.app.screen(), cells(&shell.report())), (Screen::Playing, before));
    }
}

#[test]
fn a_stall_pauses_and_its_ticks_are_never_played() {
    let mut shell = pack("classic").begin();
    shell.wait(105);
    shell.now += Duration::from_millis(250);
    let before = shell.keys("ArrowLeft").report();
    assert_eq!((shell.app.screen(), before.ticks), (Screen::Playing, 21));
    shell.now += Duration::from_millis(251);
    assert_eq!(shell.send(Event::Stalled).app.screen(), Screen::Paused);
    shell.keys("KeyP").wait(305);
    assert_eq!((shell.report().ticks, cells(&shell.report())), (39, cells(&before)));
}

#[test]
fn neither_a_stall_nor_a_slow_player_moves_the_focus_on_the_title() {
    let settings = storage_with("settings.toml", "[display]\nreduced_motion = true");
    let mut shell = pack("poly").open_on(settings);
    shell.settle().keys("ArrowUp").now += Duration::from_secs(5);
    assert_eq!(shell.send(Event::Stalled).keys("Enter").app.screen(), Screen::Menu);
}

fn heavy(instructions: u32) -> Shell {
    variant(&format!("pack:on('tick', function() for _ = 1, {instructions} do end end)")).begin()
}

/// Plays on a machine where each tick takes so long, and gives the ticks played.
fn labour(shell: &mut Shell, tick_milliseconds: u64, seconds: u64) -> u64 {
    let end = shell.now + Duration::from_secs(seconds);
    while shell.now < end {
        let before = shell.report().ticks;
        shell.now = shell.now.max(shell.app.next_wake().unwrap());
        shell.app.advance(shell.now);
        shell.now += Duration::from_millis(tick_milliseconds * (shell.report().ticks - before));
        assert_eq!(shell.app.screen(), Screen::Playing);
    }
    shell.report().ticks
}

#[test]
fn a_pack_with_a_slow_tick_runs_slow_and_says_so() {
    for (instructions, milliseconds) in [(300_000, 30), (1_000_000, 50), (5_000_000, 400)] {
        let mut shell = heavy(instructions);
        let working = labour(&mut shell, milliseconds, 3) * milliseconds;
        assert!(working > 2500, "it worked for {working} ms");
        shell.shows(&["runs slow"]);
    }
}

#[test]
fn a_heavy_pack_keeps_time_on_a_machine_that_is_fast_enough() {
    let mut shell = heavy(4_100_000);
    assert_eq!(labour(&mut shell, 10, 1), 60);
    assert!(!shell.text().contains("slow"));
}

#[test]
fn a_long_gap_that_is_no_stall_is_skipped_with_no_pause_and_no_warning() {
    let mut shell = pack("classic").begin();
    shell.now += Duration::from_secs(1);
    shell.think().lacks("slow");
    assert_eq!((shell.app.screen(), shell.report().ticks), (Screen::Playing, 0));
}

#[test]
fn while_nothing_moves_nothing_wakes_or_is_redrawn() {
    let mut shell = pack("classic").begin();
    shell.keys("KeyP");
    for way in ["Settings", "Controls", "‹ Back", "‹ Back"] {
        assert!(shell.click(way).app.draw().is_some());
        assert_eq!(shell.wait(10_000), 0);
        assert!(shell.point(PointerPhase::Move, 1, 1).app.draw().is_none());
    }
}

#[test]
fn the_title_moves_only_while_it_is_looked_at() {
    let mut shell = pack("classic").open();
    shell.pixels();
    shell.wait(100);
    let before = shell.pixels();
    shell.wait(1000);
    assert!(shell.pixels() != before && shell.sounds().is_empty());
    assert_eq!(shell.send(Event::FocusLost).app.next_wake(), None);
    shell.send(Event::FocusGained).click("Settings").click("Reduced motion").keys("Escape");
    assert_eq!(shell.app.next_wake(), None);
}

#[test]
fn a_slow_piece_sleeps_between_rows_and_is_never_drawn_late() {
    let (mut shell, mut wakes) = (pack("classic").begin(), 0);
    while shell.report().ticks < 240 {
        let (wake, before) = (shell.app.next_wake().unwrap(), shell.report().piece);
        shell.app.advance(wake - Duration::from_micros(1));
        assert_eq!(shell.report().piece, before);
        shell.app.advance(wake);
        wakes += 1;
    }
    assert!(wakes < 55, "{wakes}");
}

#[test]
fn a_script_that_listens_to_ticks_is_drawn_at_every_one() {
    assert_eq!(variant("pack:on('tick', function() end)").begin().wait(1005), 60);
}
