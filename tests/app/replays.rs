//! Recording games, and the viewer.

use luamino::internal::app::{Button, Event, MemoryStorage, Screen, Start};
use luamino::{Catalog, Controls, Replay};

use super::shell::{Shell, storage_with};
use crate::common::{pack, variant};

/// Four pieces in 20 seconds.
fn recording() -> Replay {
    let mut recorder = pack("modern").record();
    recorder.play(&"tick*300 left drop ".repeat(4)).unwrap();
    recorder.replay()
}

fn watch(replay: Replay) -> Shell {
    Shell::new(Catalog::default(), MemoryStorage::default(), Start::Replay(replay.into()))
}

#[test]
fn every_game_is_recorded_once_however_it_ends() {
    let endings: [fn(&mut Shell) -> &mut Shell; 5] = [
        |shell| shell.lose().click("Modes"),
        |shell| shell.keys("KeyR"),
        |shell| shell.keys("KeyP").click("Leave the game"),
        |shell| shell.send(Event::DroppedFile { name: "a.lua".into(), bytes: Vec::new() }),
        |shell| shell,
    ];
    for end in endings {
        let mut shell = pack("modern").begin();
        shell.keys("ArrowLeft Space*3").wait(500);
        let replays = end(&mut shell).send(Event::Close).replays();
        assert_eq!(replays.len(), 1);
        assert!(replays[0].clone().verify().unwrap().game().report().score > 0);
    }
}

#[test]
fn a_game_that_ends_in_a_script_error_is_a_bug_report() {
    let mut shell = variant("pack:on('move', function() error('boom') end)").begin();
    shell.keys("ArrowLeft").shows(&["A script failed", "boom", "mine.lua:2", "saved as"]);
    let mut viewer = watch(shell.replays().remove(0));
    viewer.wait(100);
    viewer.shows(&["SCRIPT ERROR", "boom"]);
}

#[test]
fn a_replay_plays_to_its_end_and_stops() {
    let mut shell = watch(recording());
    shell.wait(25_000);
    assert_eq!(shell.report(), recording().verify().unwrap().game().report());
    assert_eq!(shell.app.next_wake(), None);
    shell.keys("Space").wait(1005);
    assert_eq!(shell.report().ticks, 60);
    assert!(shell.keys("Escape").replays().is_empty() && shell.app.screen() == Screen::Title);
}

#[test]
fn a_replay_pauses_and_changes_speed() {
    let mut shell = watch(recording());
    shell.keys("ArrowUp*2").shows(&["4×"]).wait(1002);
    shell.click("Pause").wait(1000);
    shell.buttons(&[Button::Down; 3]).click("Play").wait(1005);
    assert_eq!(shell.report().ticks, 240 + 30);
}

#[test]
fn a_replay_seeks_and_steps_both_ways() {
    let mut shell = watch(recording());
    assert_eq!(shell.keys("Space ArrowRight*3 ArrowLeft").report().ticks, 600);
    let after = |pieces| pack("modern").play(&"tick*300 left drop ".repeat(pieces));
    assert_eq!(shell.keys("Period").report(), after(2));
    assert_eq!(shell.click("Piece ›").report(), after(3));
    assert_eq!(shell.buttons(&[Button::LeftShoulder; 2]).report(), after(1));
    assert_eq!(shell.keys("ArrowRight*9").report(), after(4));

    let (_, y) = shell.find("0:20");
    assert_eq!(shell.click_at(440, y).report().ticks, 600);
}

#[test]
fn the_viewer_shows_the_statistics_that_the_player_saw_wherever_it_is_sought_to() {
    let stats = |shell: &mut Shell| {
        let text = shell.text();
        let value =
            |label| text.split_once(label).unwrap().0.rsplit(' ').next().unwrap().to_owned();
        [" PIECES/S", " KEYS/PIECE", " EXTRA KEYS"].map(value)
    };
    let all = "[stats]\nspeed = true\nkeys = true\nfinesse = true";
    let mut played = pack("modern").open_on(storage_with("settings.toml", all));
    let mut seen = Vec::new();
    played.keys("Enter");
    for keys in ["ArrowLeft", "ArrowRight*3 ArrowLeft", "KeyX*5", ""] {
        played.wait(3000);
        seen.push(stats(played.keys(keys).keys("Space")));
    }
    assert!(seen[3][2] != "0" && seen[3] != seen[1], "{seen:?}");

    let replay = Start::Replay(played.app.replay().unwrap().into());
    let mut viewer = Shell::new(Catalog::default(), storage_with("settings.toml", all), replay);
    assert_eq!(stats(viewer.keys("ArrowRight*3")), seen[3]);
    assert_eq!(stats(viewer.keys("Comma*3")), seen[0]);
    assert_eq!(stats(viewer.keys("Period")), seen[1]);
    assert_eq!(stats(viewer.keys("ArrowRight*3")), seen[3]);
}

#[test]
fn a_long_seek_is_done_a_slice_at_a_time() {
    let mut recorder = variant("pack:on('tick', function() for _ = 1, 200000 do end end)").record();
    recorder.play("tick*400").unwrap();
    let mut shell = watch(recorder.replay());
    assert!(shell.keys("Space ArrowRight").report().ticks < 300);
    shell.wait(100);
    assert_eq!(shell.report().ticks, 300);
}

#[test]
fn judging_finesse_in_a_large_heap_is_done_a_slice_at_a_time_too() {
    let heavy = "local big = {} for n = 1, 80 do big[n] = ('x'):rep(100000 + n) end
        pack.action = function(name) return big and name end";
    let mut recorder = variant(heavy).size(10, 100).record();
    recorder.play(&"left drop right*3 drop ".repeat(12)).unwrap();
    let pieces_at_once = |finesse: bool| {
        let settings = storage_with("settings.toml", format!("[stats]\nfinesse = {finesse}"));
        let start = Start::Replay(recorder.replay().into());
        let mut shell = Shell::new(Catalog::default(), settings, start);
        let (_, y) = shell.find("Play on");
        shell.click_at(705, y - 34).report().locked
    };
    assert!(pieces_at_once(false) >= 22);
    assert!((1..20).contains(&pieces_at_once(true)));
}

#[test]
fn a_dropped_replay_opens_and_a_cut_one_is_refused() {
    let (mut shell, bytes) = (pack("classic").begin(), recording().encode().unwrap());
    shell
        .send(Event::DroppedFile { name: "game".into(), bytes: bytes.clone() })
        .shows(&["Modern", "Replay"]);
    shell.send(Event::DroppedFile { name: "cut.luamino".into(), bytes: bytes[..99].to_vec() });
    assert_eq!(shell.shows(&["cut.luamino"]).app.screen(), Screen::Error);
}
