//! Keys that are held down, with the system's own repeat, and the countdown.

use super::screen::Screen;
use super::{STILL, block};

fn at_the_title(settings: &str) -> Screen {
    let mut screen = Screen::new();
    screen.folder.write("still.lua", STILL).write("home/settings.toml", settings);
    screen.open(&["play", "still.lua", "--renderer", "softbuffer"]);
    screen
}

/// The last replay's result, once the program has been told to end.
fn result(screen: &mut Screen) -> serde_json::Value {
    screen.signal("TERM");
    screen.ending();
    let replays = screen.saved("replays", ".luamino").expect("the game is kept");
    screen.folder.json(&["replay", replays.iter().max().unwrap(), "--verify"])
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_is_held_through_a_restart_or_a_resume_moves_the_piece() {
    let mut screen = at_the_title("[display]\ncountdown = false");
    screen.click_to_play();
    let middle = block(&mut screen);
    screen.xdotool("keydown Left sleep 1");
    let wall = block(&mut screen);
    assert!(wall.0 < middle.0);

    screen.xdotool("key r");
    assert_eq!(block(&mut screen), wall);
    screen.xdotool("keyup Left key r");
    assert_eq!(block(&mut screen), middle);
    screen.xdotool("key p keydown Left sleep 1 key p");
    assert_eq!(block(&mut screen), wall);
}

#[test]
#[ignore = "needs Xvfb"]
fn in_the_countdown_a_drop_does_nothing_and_a_move_key_charges() {
    let mut screen = at_the_title("[handling]\nperiod_ms = 0");
    screen.xdotool("key Return Return keydown Left key space space");
    screen.still_picture();
    for _ in 0..3 {
        screen.xdotool("key space");
        screen.still_picture();
    }
    let stack = result(&mut screen)["board"].as_array().unwrap().clone();
    let filled = stack.iter().filter_map(|row| row.as_str()).filter(|row| row.contains('O'));
    assert_eq!(Vec::from_iter(filled), ["O........"; 3]);
}
