//! The window. The tests that open one need Xvfb, xdotool, a Vulkan driver, Weston, wl-clipboard
//! and PulseAudio, so they are ignored unless asked for:
//! `cargo test --test suite window:: -- --ignored`.

#![cfg(target_os = "linux")]

mod endings;
mod held;
mod screen;
mod sound;
mod wayland;

use std::process::Command;

use self::screen::{Picture, Screen};
use crate::common::{Folder, assert_mentions};

/// One orange block that all but stands still, with nothing else of its colour on the screen.
const STILL: &str = r##"return require("luamino").pack {
  name = "Still", well = { width = 9, height = 12 }, previews = 0, ghost = false, speed = 0.001,
  pieces = { O = { color = "#ff6000", shape = "#" } },
}"##;

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{message}");
    message
}

/// In a game of [`STILL`].
fn playing(renderer: &str) -> Screen {
    let mut screen = Screen::new();
    screen.folder.write("still.lua", STILL);
    screen.open(&["play", "still.lua", "--renderer", renderer]);
    screen.click_to_play();
    screen
}

fn block(screen: &mut Screen) -> (usize, usize) {
    screen.still_picture().orange().expect("the block is on the screen")
}

/// The screen has been sent only what changed, while F12 saves the app's whole frame.
fn assert_shows_the_apps_frame(screen: &mut Screen) {
    let shown = screen.still_picture();
    screen.xdotool("key F12");
    let files = screen.until("screenshot", |screen| screen.saved("screenshots", ".png"));
    assert!(shown == Picture::read_png(&files[0]), "the window differs from the app's frame");
}

#[test]
fn with_no_display_it_points_to_run() {
    for arguments in [&[][..], &["play"], &["play", "classic", "--renderer", "pixels"]] {
        let message = refusal(&mut Folder::new().command(arguments));
        assert_mentions(&message, &["cannot open a window", "DISPLAY", "luamino run"]);
    }
}

#[test]
fn with_no_display_a_broken_pack_is_reported_first() {
    let folder = Folder::new();
    folder.write("broken.lua", "\nerror('oops')");
    let message = refusal(&mut folder.command(&["play", "broken.lua"]));
    assert_mentions(&message, &["oops", "broken.lua:2"]);
}

fn a_click_starts_a_game_that_keys_play_to_its_end(renderer: &str) {
    let mut screen = Screen::new();
    screen.open(&["play", "--renderer", renderer]);
    play_to_the_end(screen);
}

fn play_to_the_end(mut screen: Screen) {
    screen.click_to_play();
    screen.xdotool("key Left Left x Down Right z");
    let replays = screen.until("end to the game", |screen| {
        let replays = screen.saved("replays", ".luamino");
        if replays.is_none() {
            screen.xdotool("key space sleep 0.2");
        }
        replays
    });
    assert_eq!(screen.folder.json(&["replay", &replays[0], "--verify"])["outcome"], "lost");
    assert_shows_the_apps_frame(&mut screen);
    assert_eq!(screen.stop(), "");
}

fn keys_move_the_piece_at_any_size(renderer: &str) {
    let mut screen = playing(renderer);
    let (x, y) = block(&mut screen);
    screen.xdotool("key Left");
    let cell = x - block(&mut screen).0;
    assert!((20..100).contains(&cell), "it moved {cell} pixels");

    for step in 0..40 {
        screen.xdotool(&format!("windowsize WINDOW {} {}", 1 + step * 31, 1 + step * 17));
    }
    screen.xdotool("windowsize --sync WINDOW 1501 1303");
    screen.until("larger block", |screen| {
        // A busy machine may have paused the game, and the well is hidden until its countdown ends.
        let found = screen.picture().orange().filter(|&place| place.0 > x && place.1 > y);
        if found.is_none() {
            screen.xdotool("key p sleep 2");
        }
        found
    });
    screen.xdotool("key p");
    assert_shows_the_apps_frame(&mut screen);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_game_on_softbuffer() {
    a_click_starts_a_game_that_keys_play_to_its_end("softbuffer");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_game_on_pixels() {
    a_click_starts_a_game_that_keys_play_to_its_end("pixels");
}

#[test]
#[ignore = "needs Xvfb"]
fn resizing_on_softbuffer() {
    keys_move_the_piece_at_any_size("softbuffer");
}

#[test]
#[ignore = "needs Xvfb"]
fn resizing_on_pixels() {
    keys_move_the_piece_at_any_size("pixels");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_was_hidden_is_painted_again() {
    let mut screen = playing("softbuffer");
    screen.xdotool("windowunmap --sync WINDOW windowmap --sync WINDOW windowfocus --sync WINDOW");
    assert_shows_the_apps_frame(&mut screen);
}

#[test]
#[ignore = "needs Xvfb"]
fn enter_plays_what_is_chosen_though_the_pointer_rests_on_another_mode() {
    let mut screen = Screen::new();
    screen.xdotool("mousemove 500 650");
    screen.open(&["play", "gems", "--renderer", "softbuffer"]);
    screen.xdotool("key Return");
    let files = screen.until("game", |screen| screen.saved("", "settings.toml"));
    assert_mentions(&std::fs::read_to_string(&files[0]).unwrap(), &["pack = \"gems\""]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_drags_a_piece_from_the_tray_to_the_board() {
    let orange_boxes = "return function(pack)
      pack.pieces.Box.color = '#ff6000'
      function pack.next_piece() return 'Box' end
    end";
    let mut screen = Screen::new();
    screen.folder.write("boxes.lua", orange_boxes);
    screen.open(&["play", "tray", "--mod", "boxes.lua", "--renderer", "softbuffer"]);
    screen.xdotool("key Return Return");
    screen.until("game", |screen| screen.saved("", "settings.toml"));
    // The three are evenly spaced, so their middle is on the second.
    let (x, y) = block(&mut screen);
    for (slot, above) in [(x, 300), (x - 160, 180), (x + 160, 420)] {
        let drop_at = format!("mousemove --window WINDOW {slot} {}", y - above);
        screen.xdotool(&format!(
            "mousemove --window WINDOW {slot} {y} mousedown 1 {drop_at} mouseup 1"
        ));
    }
    assert_shows_the_apps_frame(&mut screen);
    screen.xdotool("key r");
    let replays = screen.until("replay", |screen| screen.saved("replays", ".luamino"));
    let verified = screen.folder.json(&["replay", &replays[0], "--verify"]);
    assert_eq!((&verified["locked"], &verified["score"]), (&3.into(), &12.into()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dense_screen_gets_more_pixels() {
    let mut screen = Screen::new();
    screen.open_with(screen.command(&[]).env("WINIT_X11_SCALE_FACTOR", "1.5"));
    let (width, height) = luamino::internal::app::App::SIZE;
    assert_eq!(screen.geometry()[2..], [width, height].map(|side| side as usize * 3 / 2));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_driver_only_forcing_pixels_fails() {
    let mut screen = Screen::new();
    let driverless = |arguments| {
        let mut command = screen.command(arguments);
        command.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
        command
    };
    let message = refusal(&mut driverless(&["play", "--renderer", "pixels"]));
    assert_mentions(&message, &["cannot draw with pixels", "--renderer softbuffer"]);
    screen.open_with(&mut driverless(&[]));
    assert_eq!(screen.stop(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_library_that_does_not_load_is_named_without_a_panic() {
    let screen = Screen::new();
    screen.folder.write("libxkbcommon-x11.so.0", "").write("libxkbcommon-x11.so", "");
    let message = refusal(screen.command(&[]).env("LD_LIBRARY_PATH", screen.folder.path("")));
    assert_mentions(&message, &["cannot open a window", "libxkbcommon-x11"]);
    assert!(!message.contains("panicked"), "{message}");
}
