//! The game under Weston, whose one output is a window on the X server.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::screen::{Process, Screen};
use super::{STILL, play_to_the_end};
use crate::common::Folder;

/// At two pixels to a point.
fn on_wayland(arguments: &[&str]) -> (Process, Screen) {
    let mut screen = Screen::new();
    let weston = screen.serve(
        "weston --no-config --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so \
            --socket=wayland --width=880 --height=720 --scale=2",
        "wayland",
    );
    let mut command = screen.command(arguments);
    command.env("WAYLAND_DISPLAY", "wayland").env_remove("DISPLAY");
    // With no portal to ask, the file dialog is whatever `zenity` is found.
    command.env("PATH", screen.folder.path("")).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    // Weston would draw the pointer into the picture.
    command.env("XCURSOR_PATH", screen.folder.path(""));
    screen.open_in("--class weston", &mut command);
    assert_eq!(screen.geometry()[2..], [1760, 1440]);
    (weston, screen)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_game_on_softbuffer() {
    let (_weston, screen) = on_wayland(&["play", "--renderer", "softbuffer"]);
    play_to_the_end(screen);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_game_on_pixels() {
    let (_weston, screen) = on_wayland(&["play", "--renderer", "pixels"]);
    play_to_the_end(screen);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_is_opened_from_a_dialog_since_none_can_be_dropped() {
    let (_weston, mut screen) = on_wayland(&["play", "poly"]);
    let (pack, dialog) = (screen.folder.path("still.lua"), screen.folder.path("zenity"));
    screen.folder.write("still.lua", STILL);
    screen.folder.write("zenity", format!("#!/bin/sh\necho '{}'", pack.display()));
    std::fs::set_permissions(dialog, PermissionsExt::from_mode(0o755)).unwrap();

    screen.xdotool("key Up Return sleep 0.5 key Down Down Right");
    screen.until("game of that pack", |screen| {
        screen.xdotool("key Return sleep 0.5");
        let settings = std::fs::read_to_string(screen.folder.path("home/settings.toml"));
        settings.ok().filter(|settings| settings.contains("still.lua"))
    });
}

/// Weston has no data-control protocol, and the game is given no X server to fall back on.
#[test]
#[ignore = "needs Xvfb"]
fn a_rooms_link_is_copied_for_other_programs() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let link = relay.room("arena").replace("ws:", "http:");
    let (_weston, mut screen) = on_wayland(&["join", &link, "--renderer", "softbuffer"]);
    screen.until("link on the clipboard", |screen| {
        screen.xdotool("mousemove --window WINDOW 1306 202 click 1 sleep 0.5");
        let mut paste = Command::new("wl-paste");
        paste.env("WAYLAND_DISPLAY", screen.folder.path("wayland"));
        let pasted = paste.output().expect("wl-clipboard is installed").stdout;
        (pasted.trim_ascii() == link.as_bytes()).then_some(())
    });
}
