//! `luamino sim --goal`, `pack.bot` and `luamino train`

use serde_json::Value;

use crate::common::{Folder, assert_mentions, variant};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn sim(line: &str) -> Value {
    Folder::new().json(&words(&format!("sim {line} --games 1 --nodes 2000")))
}

fn mean(result: &Value, measure: &str) -> f64 {
    result[measure]["mean"].as_f64().unwrap()
}

#[test]
fn attack_sends_far_more_than_survival() {
    let [survive, attack] = ["survive", "attack"]
        .map(|goal| sim(&format!("modern --mod versus --max-pieces 100 --goal {goal}")));
    assert!(mean(&attack, "sent") > 45.0 && mean(&survive, "sent") < 25.0);
}

#[test]
fn win_digs_in_few_pieces() {
    let result = sim("modern --mod dig --set depth=10 --goal win");
    assert!(result["won"] == 1 && mean(&result, "pieces") < 35.0, "{result}");
}

#[test]
fn score_waits_for_quads_where_they_pay() {
    let result = sim("retro --goal score --max-pieces 200");
    assert!(4.0 * result["clears"]["4"].as_f64().unwrap() > 0.4 * mean(&result, "lines"));
}

#[test]
fn it_survives_where_colours_clear() {
    for pack in ["gems", "blobs", "capsules"] {
        let result = sim(&format!("{pack} --max-pieces 60"));
        assert!(result["capped"] == 1 && mean(&result, "lines") > 15.0, "{pack}");
    }
}

#[test]
fn games_for_a_goal_do_not_depend_on_the_number_of_threads() {
    let [one, two] = [1, 2].map(|threads| {
        let line = "sim modern --goal score --nodes 500 --games 3 --max-pieces 40 --threads";
        Folder::new().json(&words(&format!("{line} {threads}")))["score"].take()
    });
    assert_eq!(one, two);
}

#[test]
fn a_packs_weights_are_used() {
    let folder = Folder::with_variant("pack.bot = { survive = { height = 100000 } }");
    let result = folder.json(&words("sim mine.lua --games 1 --nodes 100 --max-pieces 60"));
    assert_eq!(result["outcomes"]["lost"], 1);
}

#[test]
fn a_mistake_in_the_field_is_named() {
    for (field, mentions) in [
        ("7", ["bot", "a table"]),
        ("{ goal = 'atack' }", ["bot.goal", "`attack`"]),
        ("{ scor = {} }", ["`scor`", "`score`"]),
        ("{ win = { hole = 1 } }", ["bot.win", "`holes`"]),
        ("{ win = { holes = 0.5 } }", ["bot.win.holes", "whole number"]),
    ] {
        assert_mentions(&variant(&format!("pack.bot = {field}")).error(""), &mentions);
    }
}

#[test]
fn training_mends_bad_weights_alike_on_any_number_of_threads() {
    let folder = Folder::with_variant("pack.bot = { score = { gain = 0, lines = -900 } }");
    let [one, two] = [1, 2].map(|threads| {
        let line = "train mine.lua --size 6x12 --rounds 12 --max-pieces 40 --nodes 1 --out new.lua";
        let result = folder.json(&words(&format!("{line} --threads {threads}")));
        assert!(result["goal"] == "score" && result["rounds"] == 12, "{result}");
        std::fs::read_to_string(folder.path("new.lua")).unwrap()
    });
    assert_eq!(one, two);

    let line = "sim mine.lua --size 6x12 --goal score --games 10 --max-pieces 40 --nodes 1";
    let [before, after] = [line.to_owned(), format!("{line} --mod new.lua")]
        .map(|line| mean(&folder.json(&words(&line)), "score"));
    assert!(after > before, "{before} and {after}");
}

#[test]
fn training_with_no_time_still_writes_a_mod_that_loads() {
    let folder = Folder::new();
    let said = folder.stdout(&words("train gems --goal survive --minutes 1e-12 --out new.lua"));
    assert_mentions(&said, &["unchanged", "--mod new.lua"]);
    assert_eq!(folder.json(&words("run gems --mod new.lua --moves tick"))["ticks"], 1);
}

#[test]
fn training_refuses_bad_flags_before_it_starts() {
    let folder = Folder::new();
    let refusal = |status, flags| folder.failure(status, &words(&format!("train modern {flags}")));
    assert_mentions(&refusal(2, "--out a.lua --minutes 0"), &["minutes above 0"]);
    assert_mentions(&refusal(2, "--out a.lua --goal fun"), &["survive", "attack"]);
    assert_mentions(&refusal(1, "--out nowhere/a.lua"), &["cannot write"]);
}
