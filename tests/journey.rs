//! The journey's stages, as the bot plays them, and the mistakes in a journey of one's own.

use crate::common::{Folder, assert_mentions, pack};

const STAGES: u32 = 42;
/// The bot does not press a pack's own key, so the pack's Lua tests play this stage by stored moves.
const ZONE: u32 = 36;
/// The bot does better at these by playing for points than by playing to finish.
const FOR_SCORE: [u32; 12] = [5, 7, 9, 10, 13, 14, 20, 28, 35, 38, 39, 42];

fn earns_three_stars(stage: u32, seed: u32) -> bool {
    let goal = if FOR_SCORE.contains(&stage) { "score" } else { "win" };
    let command = format!(
        "sim journey --set stage={stage} --goal {goal} --seed {seed} --games 1 --input-ticks 12 \
         --max-pieces 130"
    );
    Folder::new().json(&Vec::from_iter(command.split(' ')))["records"]["stars"]["max"] == 3.0
}

#[test]
fn with_a_person_s_hands_the_bot_earns_three_stars_at_every_stage() {
    let is_missed = |&stage: &u32| stage != ZONE && !(0..8).any(|it| earns_three_stars(stage, it));
    assert_eq!(Vec::from_iter((1..=STAGES).filter(is_missed)), [0; 0]);
    assert!(pack("journey").set("stage", STAGES + 1).load().is_err());
}

#[test]
fn a_mistake_in_a_stage_is_named() {
    for (stage, words) in [
        ("name = 'A', leson = ''", ["stage 1-1", "did you mean `lesson`?"]),
        ("name = 'A', goal = { line = 4 }", ["goal cannot be of `line`", "`lines`"]),
        ("name = 'A', goal = { lines = 4 }", ["stage 1-1", "expected stars such as"]),
        ("name = 'A', stars = { 'quads', 1, 2 }", ["stars cannot be for `quads`", "pieces"]),
        ("name = 'A', stars = { 'pieces', 9 }", ["three stars", "found nil"]),
    ] {
        let source = format!(
            "return require('luamino.journey').pack {{ name = 'Trip', chapters = {{ {{ name = 'One', {{ {stage} }} }} }} }}"
        );
        let error = pack("trip").file("packs/trip.lua", source).load().err().unwrap();
        assert_mentions(&error.to_string(), &words);
    }
}
