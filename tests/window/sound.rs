//! What a PulseAudio server with no hardware is given to play.

use std::f32::consts::TAU;
use std::fs::File;
use std::process::Command;

use super::screen::{Process, Screen};

const RATE: usize = 8000;
const TUNE: f32 = 440.0;
const MOVE: f32 = 1760.0;
const HUMMING: &str = r#"local pack = require("luamino").extend "classic"
pack.speed, pack.music, pack.sounds = 0, "@4 v15 q8 o4 a1", { move = "@4 v15 o6 a2" }
return pack"#;

fn playing(screen: &mut Screen) {
    screen.folder.write("humming.lua", HUMMING);
    screen.open(&["play", "humming.lua", "--renderer", "softbuffer"]);
    screen.xdotool("key Return Return sleep 1.5");
}

/// A sound server, and a recorder of all that it plays.
fn plug_in(screen: &Screen) -> [Process; 2] {
    let server = screen.serve(
        "pulseaudio -n --exit-idle-time=-1 -L module-null-sink -L module-native-protocol-unix",
        "pulse/native",
    );
    let mut recorder = Command::new("parec");
    recorder.args(["--device=null.monitor", "--format=float32le", "--channels=1"]);
    recorder.args([format!("--rate={RATE}"), "--latency-msec=50".into()]);
    recorder.envs(["XDG_RUNTIME_DIR", "HOME"].map(|name| (name, screen.folder.path(""))));
    recorder.stdout(File::create(screen.folder.path("heard")).unwrap());
    [Process(recorder.spawn().expect("parec")), server]
}

/// Whether any tenth of a second so far has had this pitch in it.
fn has_heard(screen: &Screen, hertz: f32) -> bool {
    let bytes = std::fs::read(screen.folder.path("heard")).unwrap();
    let samples = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
    samples.chunks_exact(RATE / 10).any(|slice| {
        let along = |wave: fn(f32) -> f32| {
            let phases = (0..).map(|n| TAU * hertz * n as f32 / RATE as f32);
            slice.iter().zip(phases).map(|(sample, phase)| sample * wave(phase)).sum::<f32>()
        };
        2.0 * along(f32::sin).hypot(along(f32::cos)) / slice.len() as f32 > 0.01
    })
}

fn hear_the_tune_and_then_a_move(screen: &mut Screen) {
    screen.until("tune", |screen| has_heard(screen, TUNE).then_some(()));
    assert!(!has_heard(screen, MOVE));
    screen.until("sound of a move", |screen| {
        screen.xdotool("key Left Right sleep 0.3");
        has_heard(screen, MOVE).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_tune_and_the_sounds_reach_the_device() {
    let mut screen = Screen::new();
    let _device = plug_in(&screen);
    playing(&mut screen);
    hear_the_tune_and_then_a_move(&mut screen);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_device_that_comes_late_or_comes_back_is_used_with_no_word() {
    let mut screen = Screen::new();
    playing(&mut screen);
    for _ in 0..2 {
        let device = plug_in(&screen);
        hear_the_tune_and_then_a_move(&mut screen);
        drop(device);
        std::fs::remove_dir_all(screen.folder.path("pulse")).unwrap();
    }
    assert_eq!(screen.stop(), "");
}
