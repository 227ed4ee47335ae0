//! However the program is ended, the game in play is kept.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use serde_json::Value;

use super::screen::Screen;
use crate::common::{assert_mentions, variant_source};

/// A game that has seven points and three pieces from its fourth tick, when it gets an orange block.
const SCORING: &str = "pack.speed, pack.previews = 0.001, 0
    pack.pieces = { O = { color = 'blue', shape = '#' }, X = { color = '#ff6000', shape = '#' } }
    pack.entry_ticks = 0 function pack.score() return 0 end
    function pack.next_piece() return 'O' end
    pack:on('tick', function(game)
      if game.ticks < 4 then game:place { x = 2 + game.ticks, y = 1 } game:lock() end
      if game.ticks == 4 then game:add_score(7) game:set(1, 1, 'X') end
    end)";

/// Started by `env`, with a flag for signals: a job in the background inherits some as ignored.
fn scoring_with(signals: &str, renderer: &str) -> Screen {
    let mut screen = Screen::new();
    screen.folder.write("mine.lua", variant_source(SCORING));
    let game = screen.command(&["play", "mine.lua", "--renderer", renderer]);
    let mut command = Command::new("env");
    command.arg(signals).arg(game.get_program()).args(game.get_args());
    command.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
    screen.open_with(command.env_remove("WAYLAND_DISPLAY").current_dir(screen.folder.path("")));
    screen.click_to_play();
    screen.until("game", |screen| screen.saved("", "settings.toml"));
    screen.until("first tick", |screen| {
        // A busy machine may have stalled the game, which pauses it. One with no key is not kept.
        screen.xdotool("key Return sleep 0.3 key x");
        screen.picture().orange()
    });
    screen
}

fn scoring(renderer: &str) -> Screen {
    scoring_with("--default-signal", renderer)
}

fn assert_kept(screen: &Screen) {
    let scores = &screen.folder.json(&["scores"])["tables"][0]["scores"];
    assert_eq!(scores.as_array().map(Vec::len), Some(1));
    assert_eq!((scores[0]["score"].as_i64(), &scores[0]["outcome"]), (Some(7), &Value::Null));
    let replay = format!("home/replays/{}", scores[0]["replay"].as_str().unwrap());
    assert_eq!(screen.folder.json(&["replay", &replay, "--verify"])["score"], 7);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_ends_the_program_once_the_game_is_saved() {
    for (names, number) in [("TERM", 15), ("INT", 2), ("HUP HUP", 1)] {
        let mut screen = scoring("softbuffer");
        for name in names.split(' ') {
            screen.signal(name);
        }
        let (status, said) = screen.ending();
        assert_eq!((status.signal(), &*said), (Some(number), ""));
        assert_kept(&screen);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_second_signal_ends_a_program_that_cannot_finish_saving() {
    let mut screen = scoring("softbuffer");
    let lock = std::fs::File::open(screen.folder.path("home/.lock")).unwrap();
    lock.lock().unwrap();
    screen.signal("HUP");
    screen.signal("TERM");
    assert!(screen.ending().0.signal().is_some());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hangup_is_ignored_under_nohup() {
    let mut screen = scoring_with("--ignore-signal=HUP", "softbuffer");
    screen.signal("HUP");
    screen.still_picture();
    screen.signal("TERM");
    assert_eq!(screen.ending().0.signal(), Some(15));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lost_display_keeps_the_game() {
    for renderer in ["softbuffer", "pixels"] {
        let mut screen = scoring(renderer);
        screen.end_server();
        let (status, said) = screen.ending();
        assert_eq!(status.code(), Some(1), "{said}");
        assert_mentions(&said, &["the display was lost"]);
        assert_kept(&screen);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn what_is_still_unsaved_at_the_end_is_named_and_is_status_1() {
    let mut screen = scoring("softbuffer");
    screen.folder.write("home/replays", "a file, where the folder should be");
    screen.signal("TERM");
    let (status, said) = screen.ending();
    assert_eq!(status.code(), Some(1));
    assert_mentions(&said, &["cannot save", ".luamino"]);
    assert_eq!(screen.folder.json(&["scores"])["tables"][0]["scores"][0]["score"], 7);
}
