//! What makes a game unranked, and playing on from a replay.

use luamino::internal::app::{Button, Event, MemoryStorage, Screen, Start};
use luamino::{Catalog, Controls, Replay};
use serde_json::json;

use super::shell::Shell;
use crate::common::{Folder, pack, project, variant};

fn watch(replay: Replay) -> Shell {
    Shell::new(Catalog::default(), MemoryStorage::default(), Start::Replay(replay.into()))
}

#[test]
fn a_chosen_seed_is_unranked() {
    let mut shell = pack("modern").seed(3).begin();
    shell.shows(&["Unranked"]).lose().shows(&["unranked"]);
    assert_eq!((shell.replays().len(), shell.files("scores").len()), (1, 0));
}

#[test]
fn the_same_seed_can_be_played_again_unranked() {
    let mut shell = pack("modern").begin_ranked();
    let start = shell.report();
    assert_eq!(shell.lose().click("Same pieces").shows(&["Unranked"]).report(), start);
    assert_eq!(shell.keys("Space KeyP").click("Same pieces").report(), start);
    assert_ne!(shell.keys("KeyR").lacks("Unranked").report(), start);
}

#[test]
fn a_paused_game_hides_its_well_only_if_it_is_ranked() {
    let paused = |first, keys| {
        let table = variant("pack.drop_speed = math.huge function pack.score() return 0 end");
        let mut shell = table.begin_ranked();
        // The same figures, and another stack.
        shell.keys(first).keys(keys).keys("Space").wait(3000);
        shell.keys("KeyP F3").pixels()
    };
    assert!(paused("", "ArrowLeft") == paused("", "ArrowRight"));
    assert!(paused("KeyH", "ArrowLeft") != paused("KeyH", "ArrowRight"));
}

#[test]
fn a_replay_is_played_on_from_any_moment() {
    let mut recorder = pack("modern").record();
    recorder.play("+left tick*300 drop tick*300 drop").unwrap();
    let ways: [fn(&mut Shell) -> &mut Shell; 3] = [
        |shell| shell.click("Play on"),
        |shell| shell.keys("KeyU"),
        |shell| shell.buttons(&[Button::Select]),
    ];
    for play_on in ways {
        let mut shell = watch(recorder.replay());
        shell.wait(7005);
        play_on(&mut shell).shows(&["Unranked"]).keys("ArrowRight Space").wait(105);
        let moves = "+left tick*300 drop tick*120 -left right drop tick*6";
        assert_eq!(
            (shell.app.screen(), shell.report()),
            (Screen::Playing, pack("modern").play(moves))
        );

        let ended = shell.lose().report();
        assert_eq!(shell.replays().remove(0).verify().unwrap().game().report(), ended);
        assert!(shell.files("scores").is_empty());
    }
}

#[test]
fn a_borrowed_game_keeps_its_rules_and_keys_and_saves_no_values() {
    let table = variant(
        "pack.name, pack.keys = 'Theirs', { 'zap' }
         pack:on('key', function(game, key) game:add_score(1) game:save('zapped', true) end)",
    );
    let mut shell = watch(table.record().replay());
    assert_eq!(shell.keys("KeyU KeyV").report().score, 2);
    assert_eq!(shell.keys("KeyR KeyV").shows(&["Theirs", "Unranked"]).report().score, 2);
    assert!(shell.send(Event::Close).files("saved").is_empty());
    shell.click("Leave the game").keys("Enter").shows(&["Classic"]).lacks("Zap");
}

#[test]
fn a_replay_of_the_first_release_is_played_on_from() {
    let bytes = std::fs::read(project().join("tests/replays/modern.luamino")).unwrap();
    assert_eq!(bytes[8], 1);
    let mut shell = watch(Replay::decode(&bytes).unwrap());
    shell.wait(3000);
    let ended = shell.press("KeyX").keys("KeyU").lose().report();
    assert_eq!(shell.replays().remove(0).verify().unwrap().game().report(), ended);
}

#[test]
fn a_game_that_is_over_cannot_be_played_on() {
    let mut shell = pack("modern").begin();
    shell.lose().click("Replay").wait(60_000);
    assert_eq!(shell.keys("KeyU").shows(&["over here"]).app.screen(), Screen::Replay);
}

#[test]
fn a_replay_tells_which_aids_its_game_had() {
    let aids = |shell: &mut Shell| {
        let folder = Folder::new();
        folder.write("game.luamino", shell.app.replay().unwrap().encode().unwrap());
        folder.json(&["replay", "game.luamino", "--verify"])["aids"].clone()
    };
    for (keys, expected) in [
        ("Space", json!([])),
        ("Space KeyU", json!(["undo"])),
        ("Space Space KeyU KeyH KeyY", json!(["undo", "hint"])),
        ("F3 KeyP F4", json!(["step"])),
    ] {
        assert_eq!(aids(pack("modern").begin_ranked().keys(keys)), expected, "{keys}");
    }
    assert_eq!(aids(&mut pack("modern").begin()), json!(["seed"]));
    assert_eq!(aids(pack("modern").begin_ranked().lose().click("Same pieces")), json!(["seed"]));
    let mut shell = pack("modern").open_ranked_on(MemoryStorage::default());
    assert_eq!(aids(shell.click("Custom").click("Watch the bot")), json!(["bot"]));
    let mut shell = watch(pack("modern").record().replay());
    assert_eq!(aids(shell.keys("KeyU")), json!(["play on"]));
    assert_eq!(aids(shell.keys("KeyR")), json!(["play on"]));
}
