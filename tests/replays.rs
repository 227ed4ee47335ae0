//! Recording, verifying, seeking, and refusing what is not a replay.

use luamino::{Controls, Playback, Replay};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::common::{
    Folder, GameBuilder, assert_mentions, bundled, for_all, make_moves, moves, offered_pairs, pack,
    project, repack, variant,
};

fn refusal(bytes: &[u8]) -> String {
    Replay::decode(bytes)
        .and_then(Replay::verify)
        .err()
        .expect("the replay should be refused")
        .to_string()
}

#[test]
fn what_is_recorded_verifies_on_every_pack() {
    let games = (select(offered_pairs()), any::<u64>(), 0..3u32);
    for_all(64, (games, moves(0..1200)), |(((name, change), seed, period_ticks), moves)| {
        let mut table = pack(&name).with_mod(&change).seed(seed);
        table.opening.handling.period_ticks = period_ticks;
        let mut recorder = table.record();
        make_moves(&mut recorder, &moves);
        let replay = Replay::decode(&recorder.replay().encode().unwrap()).unwrap();
        assert_eq!(replay, recorder.replay());
        assert_eq!(replay.verify().unwrap().game().report(), recorder.game().report());
    });
}

#[test]
fn seeking_either_way_equals_playing_straight_through() {
    let games = (select(bundled("packs")), any::<u64>(), moves(0..500));
    for_all(24, (games, vec(any::<Index>(), 1..8)), |((name, seed, moves), stops)| {
        let mut recorder = pack(&name).seed(seed).record();
        make_moves(&mut recorder, &moves);
        let mut playback = Playback::new(recorder.replay()).unwrap();
        let mut after_tick = vec![playback.game().report()];
        while playback.step().unwrap() {
            let report = playback.game().report();
            if report.ticks as usize == after_tick.len() {
                after_tick.push(report);
            }
        }
        for tick in stops.iter().map(|stop| stop.index(after_tick.len())).chain([0, 0]) {
            playback.seek(tick as u64).unwrap();
            assert_eq!(playback.game().report(), after_tick[tick], "at tick {tick}");
        }
    });
}

/// These files are never recorded again: they hold the promise that old replays keep playing.
#[cfg(feature = "cli")]
#[test]
fn the_replays_of_every_version_still_play() {
    let results: serde_json::Value = serde_json::from_slice(
        &std::fs::read(project().join("tests/replays/results.json")).unwrap(),
    )
    .unwrap();
    for (name, result) in results.as_object().unwrap() {
        let file = project().join(format!("tests/replays/{name}.luamino"));
        let today = Folder::new().json(&["replay", file.to_str().unwrap(), "--verify"]);
        // A later version may print more.
        for (key, value) in result.as_object().unwrap() {
            assert_eq!(&today[key], value, "the {key} of {name}");
        }
    }
    assert!(bundled("packs").iter().all(|name| results.get(name).is_some()));
}

#[test]
fn every_bundled_script_has_a_golden_replay() {
    let mut sources = String::new();
    for entry in project().join("tests/replays").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "luamino") {
            repack(&std::fs::read(path).unwrap(), |body| sources += &String::from_utf8_lossy(body));
        }
    }
    for folder in ["packs", "mods"] {
        for name in bundled(folder) {
            let has = |ending| sources.contains(&format!("{folder}/{name}{ending}"));
            assert!(has(".lua") || has("/init.lua"), "{name}");
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_replay_outlives_its_pack_and_holds_no_path() {
    let folder = Folder::new();
    folder
        .write("private/mine/init.lua", "return require 'rules'")
        .write("private/mine/rules.lua", "return require('luamino').extend 'modern'");
    let path = folder.path("private/mine").display().to_string();
    let mut played = folder.json(&[
        "run",
        &path,
        "--mod",
        "dig",
        "--seed",
        "3",
        "--moves",
        "hold drop tick*300",
        "--record",
        "game.luamino",
    ]);
    std::fs::remove_dir_all(folder.path("private")).unwrap();

    let before = std::fs::read(folder.path("game.luamino")).unwrap();
    let mut verified = folder.json(&["replay", "game.luamino", "--verify"]);
    let [hash, ..] = ["rules_hash", "setup", "aids", "seat", "teams", "winners"]
        .map(|key| verified.as_object_mut().unwrap().remove(key).unwrap());
    played.as_object_mut().unwrap().remove("winners");
    assert_eq!(hash.as_str().unwrap().len(), 64);
    assert_eq!((verified, &std::fs::read(folder.path("game.luamino")).unwrap()), (played, &before));
    repack(&before, |body| assert!(!String::from_utf8_lossy(body).contains("private/")));
}

#[cfg(feature = "cli")]
#[test]
fn verifying_tells_all_that_the_game_was_set_up_with() {
    let folder = Folder::new();
    folder.write("own/soft.lua", "return function() end").write("board.txt", "\n  ##______\n");
    let verified = |flags: &str| {
        let run = "run modern --mod dig --mod own/soft.lua --moves drop --record game.luamino";
        folder.stdout(&Vec::from_iter(run.split(' ').chain(flags.split_whitespace())));
        folder.json(&["replay", "game.luamino", "--verify"])
    };
    let plain = verified("");
    let eased =
        verified("--set depth=2 --size 8x12 --level 3 --seed 9 --board board.txt --queue T,O");
    assert_eq!(plain["rules_hash"], eased["rules_hash"]);
    assert_eq!(
        plain["setup"],
        json!({
            "pack": "modern", "mods": ["dig", "soft"], "options": { "depth": "9", "flips": "false" },
            "size": [10, 20], "level": 1, "seed": 0, "board": null, "queue": [], "saved": {},
        })
    );
    assert_eq!(
        eased["setup"],
        json!({
            "pack": "modern", "mods": ["dig", "soft"], "options": { "depth": "2", "flips": "false" },
            "size": [8, 12], "level": 3, "seed": 9, "board": ["##______"], "queue": ["T", "O"],
            "saved": {},
        })
    );
    assert_eq!([&plain["aids"], &eased["aids"]], [&json!([]), &json!(["seed"])]);
    assert_eq!([&plain["seat"], &plain["winners"]], [&Value::Null; 2]);
    assert_mentions(
        &folder.stdout(&["replay", "game.luamino", "--verify"]),
        &["--set depth=2", "--size 8x12", "a board of 1 row", "the queue T O", "aids    seed"],
    );
}

/// The two replays have the same inputs, board and mod.
#[test]
fn a_replay_keeps_the_faults_of_its_edition() {
    let [second, third] = ["second", "third"].map(|edition| {
        let bytes =
            std::fs::read(project().join(format!("tests/replays/{edition}-edition.luamino")));
        let replay = Replay::decode(&bytes.unwrap()).unwrap();
        // Exporting an old replay writes it in today's format.
        Replay::decode(&replay.encode().unwrap()).unwrap().verify().unwrap().game().report()
    });
    // In the old edition `_` is a block, the first piece slides over the gap, and the last clear
    // is not counted.
    assert_mentions(&second.picture(), &["OO........\n##OO######\n##OO######"]);
    assert_eq!((second.locked, second.lines), (2, 0));
    assert_eq!((third.picture().as_str(), third.locked, third.lines), ("##OO####.#", 1, 1));
    assert_eq!((second.reason, third.reason.as_deref()), (None, Some("A line is enough.")));
}

#[test]
fn the_rules_hash_follows_the_sources_alone() {
    let hash = |table: GameBuilder| table.record().replay().rules_hash();
    assert_eq!(hash(variant("").seed(1)), hash(variant("").seed(2)));
    assert_ne!(hash(variant("")), hash(variant("-- changed")));
}

#[cfg(feature = "cli")]
#[test]
fn a_game_that_ends_in_a_script_error_is_a_bug_report() {
    let folder = Folder::new();
    folder.write("bug.lua", "return function(pack)\n  pack:on('tick', function(game) assert(game.ticks < 240, 'oops') end)\nend");
    folder.failure(
        1,
        &["run", "classic", "--mod", "bug.lua", "--moves", "tick*999", "--record", "bug.luamino"],
    );
    std::fs::remove_file(folder.path("bug.lua")).unwrap();
    assert_mentions(
        &folder.failure(1, &["replay", "bug.luamino", "--verify"]),
        &["oops", "bug.lua:2", "assert(game.ticks"],
    );
}

#[test]
fn a_cut_damaged_or_newer_file_is_refused() {
    let mut recorder = pack("classic").record();
    recorder.play("+left tick*130 cw drop -left drop").unwrap();
    let bytes = recorder.replay().encode().unwrap();
    for length in (1..30).chain([bytes.len() / 2, bytes.len() - 1]) {
        assert_mentions(&refusal(&bytes[..length]), &["cut short"]);
    }
    for place in (14..bytes.len()).step_by(97) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 4;
        assert_mentions(&refusal(&damaged), &["damaged"]);
    }
    assert_mentions(&refusal(&[&bytes[..], b"x"].concat()), &["damaged"]);
    assert_mentions(
        &refusal(&[&bytes[..8], &[7, 0], &bytes[10..]].concat()),
        &["version 7", "newer"],
    );
    assert_mentions(&refusal(b"GIF89a"), &["not a Luamino replay"]);
    assert_mentions(&refusal(b""), &["empty"]);
}

#[test]
fn absurd_sizes_are_refused() {
    let bytes = pack("classic").record().replay().encode().unwrap();
    assert_mentions(&refusal(&repack(&bytes, |body| *body = vec![0; 65 << 20])), &["64 MiB"]);
    assert_mentions(
        &refusal(&repack(&bytes, |body| {
            *body = [&[0xff, 0xff, 0xff, 0x7f][..], &[0; 1 << 20]].concat()
        })),
        &["limit"],
    );
}

#[test]
fn a_checksum_that_differs_names_its_tick() {
    let mut recorder =
        variant("pack:on('tick', function(game) game:add_score(game.ticks // 300 * 1) end)")
            .record();
    recorder.play("tick*600").unwrap();
    let tampered = repack(&recorder.replay().encode().unwrap(), |body| {
        let place = body.windows(3).position(|text| text == b"* 1").unwrap();
        body[place + 2] = b'2';
    });
    assert_mentions(&refusal(&tampered), &["tick 360", "checksum"]);
}

#[cfg(feature = "cli")]
#[test]
fn a_replay_exports_as_a_gif_of_its_length() {
    let folder = Folder::new();
    folder.stdout(&[
        "run",
        "classic",
        "--moves",
        "tick*100 drop tick*66",
        "--record",
        "game.luamino",
    ]);
    folder.stdout(&["replay", "game.luamino", "--gif", "game.gif"]);
    let mut decoder =
        gif::Decoder::new(std::fs::File::open(folder.path("game.gif")).unwrap()).unwrap();
    let delays: Vec<u16> =
        std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay))
            .collect();
    let pause_at_the_end = 200;
    let length = delays.iter().sum::<u16>() - pause_at_the_end;
    assert!(delays.len() > 5 && (295..=310).contains(&length), "{delays:?}");
    assert_mentions(
        &folder.failure(2, &["replay", "game.luamino", "--gif", "./game.luamino"]),
        &["overwrite"],
    );
}
