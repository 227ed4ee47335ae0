//! The figures of a player's play, and the pace against their best.

use luamino::internal::app::{Event, MemoryStorage, Storage};
use serde_json::Value;

use super::shell::{Shell, storage_with};
use crate::common::{GameBuilder, variant};

/// A race to eight lines, in which every piece clears one.
fn race() -> GameBuilder {
    let rules =
        "pack.pieces = { I = { color = 'red', shape = '####' } } pack.drop_speed = math.huge";
    variant(rules).with_mod("sprint").set("goal", 8).size(4, 12)
}

fn drop_every(shell: &mut Shell, milliseconds: u64, pieces: usize) -> &mut Shell {
    for _ in 0..pieces {
        shell.wait(milliseconds);
        shell.keys("Space");
    }
    shell
}

#[test]
fn speed_keys_and_faults_are_counted_and_undone() {
    let mut shell =
        variant("pack.pieces = { O = pack.pieces.O } pack.drop_speed = math.huge").begin();
    shell.wait(505);
    shell
        .keys("ArrowLeft Space")
        .shows(&["2.00 PIECES/S", "2.00 KEYS/PIECE", "0 EXTRA KEYS"])
        .wait(1500);
    // One held press reaches the wall, and four taps are three too many.
    shell.keys("ArrowRight*4 Space").shows(&["1.00 PIECES/S", "3.50 KEYS/PIECE", "3 EXTRA KEYS"]);
    shell
        .keys("KeyU")
        .shows(&["2.00 KEYS/PIECE", "0 EXTRA KEYS"])
        .keys("KeyY")
        .shows(&["3 EXTRA KEYS"]);
    shell.press("ArrowLeft").wait(600);
    shell.release("ArrowLeft").keys("Space").shows(&["3 EXTRA KEYS"]);
}

#[test]
fn a_way_that_the_scripts_do_not_allow_is_no_shorter() {
    let faults = |changes: &str, keys: &str| {
        let rules = "pack.pieces = { T = pack.pieces.T } pack.drop_speed = math.huge";
        let mut shell = variant(&format!("{rules} {changes}")).begin();
        shell.keys(keys).text().split(" EXTRA KEYS").next().unwrap().chars().last().unwrap()
    };
    let no_ccw =
        "function pack.find_kicks(turn) return turn.turn == 'ccw' and { { 99, 0 } } or nil end";
    assert_eq!(faults("", "KeyX*3 Space"), '2');
    assert_eq!(faults(no_ccw, "KeyX*3 Space"), '0');
    assert_eq!(faults(no_ccw, "KeyX*5 Space"), '4');
    let mirrored = "function pack.action(name) return name == 'ccw' and 'cw' or nil end";
    assert_eq!(faults(mirrored, "KeyZ*3 Space"), '0');
}

#[test]
fn judging_finesse_leaves_no_trace_in_the_game() {
    let table = variant(
        "local asked = 0
         function pack.find_kicks(_, game) asked = asked + 1 game:add_score(game:random(99) * asked) end",
    );
    let mut shell = table.begin();
    shell.keys("ArrowLeft KeyX KeyZ");
    assert_eq!(shell.report(), table.play("left cw ccw"));
}

#[test]
fn a_tuck_is_no_fault() {
    let mut shell = variant(
        "pack.pieces = { D = { color = 'red', shape = '#' } } pack.speed = 0 pack.drop_speed = math.huge
         pack:on('start', function(game) game:set(4, 3, 'garbage') end)",
    )
    .begin();
    shell.keys("ArrowRight ArrowLeft ArrowDown*20 ArrowLeft Space").shows(&["0 EXTRA KEYS"]);
    assert_eq!(shell.report().board.last().unwrap(), "...D......");
}

#[test]
fn the_player_chooses_which_show() {
    let best = drop_every(&mut race().begin_ranked(), 500, 8).storage.clone();
    let without = |setting: &str| {
        let mut shell = race().open_ranked_on(storage_with("scores.json", best_of(&best)));
        shell.click("Settings").send(Event::Wheel(30.0)).click(setting).keys("Escape Enter");
        shell
    };
    let shown = [
        ("Time", "TIME"),
        ("Pieces a second", "PIECES/S"),
        ("Keys a piece", "KEYS/PIECE"),
        ("Extra keys", "EXTRA KEYS"),
        ("Pace against your best", "PACE"),
    ];
    for (setting, hidden) in shown {
        let text = without(setting).text();
        shown
            .iter()
            .for_each(|&(_, it)| assert_eq!(text.contains(it), it != hidden, "{setting}: {it}"));
    }
    assert!(without("The goal as a line").pixels() != without("Countdown").pixels());
}

fn best_of(storage: &MemoryStorage) -> Vec<u8> {
    storage.read("scores.json").unwrap().unwrap()
}

#[test]
fn a_race_is_paced_in_seconds_against_the_best() {
    let mut shell = race().begin_ranked();
    shell.wait(1);
    drop_every(drop_every(&mut shell, 1000, 4), 500, 4).see_results();
    shell
        .shows(&["0:06.00", "the best so far", "0:02.00 2 lines", "0:05.00 6 lines"])
        .lacks("against");

    shell.keys("KeyR").wait(1);
    drop_every(&mut shell, 500, 4).shows(&["−2.00 PACE"]);
    drop_every(&mut shell, 1500, 3).shows(&["+1.00 PACE"]);
    drop_every(&mut shell, 1500, 1).see_results();
    shell.shows(&["+2.00 against your best, 0:06.00", "−2.00 0:02.00 4 lines", "THIS GAME BEST"]);

    shell.keys("KeyR").wait(1);
    drop_every(&mut shell, 500, 8).see_results().shows(&["−2.00 against your old best, 0:06.00"]);
}

#[test]
fn any_other_game_is_paced_by_its_figure() {
    let table = variant(
        "pack.drop_speed = math.huge function pack.score() return 100 end
         pack:on('settle', function(game) if game.pieces == 4 then game:finish 'won' end end)",
    );
    let mut shell = table.begin_ranked();
    drop_every(&mut shell, 1000, 4).keys("KeyR");
    drop_every(&mut shell, 400, 3).shows(&["+200 PACE"]);
}

#[test]
fn a_best_with_no_stored_progress_keeps_an_even_pace() {
    let mut first = race().begin_ranked();
    first.wait(1);
    drop_every(drop_every(&mut first, 1500, 4), 500, 4);
    let mut file: Value = serde_json::from_slice(&best_of(&first.storage)).unwrap();
    file["tables"][0]["scores"][0].as_object_mut().unwrap().remove("progress").unwrap();

    let mut shell = race().open_ranked_on(storage_with("scores.json", file.to_string()));
    shell.keys("Enter").wait(1);
    drop_every(&mut shell, 500, 4).shows(&["−2.00 PACE"]);
}

#[test]
fn one_line_is_not_lines() {
    let mut shell = race().set("goal", 1).begin_ranked();
    drop_every(&mut shell, 500, 1)
        .see_results()
        .lacks("1 lines")
        .click("Scores")
        .shows(&["1 line"])
        .lacks("1 lines");
}
