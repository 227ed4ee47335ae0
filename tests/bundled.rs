//! The bundled packs and mods, alone and together. Their rules are tested in Lua, beside them.

use luamino::Report;

use crate::common::{
    Folder, assert_mentions, bundled, cells, for_all_from, make_moves, moves, pack,
};

fn everything() -> Vec<String> {
    [bundled("packs"), bundled("mods")].concat()
}

#[cfg(feature = "cli")]
#[test]
fn each_passes_its_lua_tests() {
    for name in everything() {
        assert!(Folder::new().json(&["test", &name])["passed"].as_u64() > Some(0), "{name}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn each_is_clean_under_check() {
    for name in everything() {
        assert_eq!(
            Folder::new().json(&["check", &name]),
            serde_json::json!({ "errors": [], "warnings": [] }),
            "{name}"
        );
    }
}

/// Returns the board's marks under the falling piece.
fn under_the_piece(report: &Report) -> String {
    let mark = |[x, y]: [i32; 2]| {
        report.board[report.board.len() - y as usize].chars().nth(x as usize - 1).unwrap()
    };
    report.piece.iter().flat_map(|piece| &piece.cells).copied().map(mark).collect()
}

#[test]
fn every_pack_plays_with_every_mod_and_no_piece_overlaps_a_block() {
    let settings = [
        (None, None),
        (Some((4, 4)), Some(0)),
        (Some((33, 9)), Some(45)),
        (Some((64, 100)), Some(1_000_000_000)),
    ];
    let mut tables = Vec::new();
    for name in bundled("packs") {
        for (size, level) in settings {
            let mut alone = pack(&name);
            (alone.choice.setup.size, alone.choice.setup.level) = (size, level);
            let mut with_all = alone.clone();
            for change in bundled("mods") {
                let (pair, stacked) =
                    (alone.clone().with_mod(&change), with_all.clone().with_mod(&change));
                if pair.fits() {
                    tables.push(pair);
                }
                if stacked.fits() {
                    with_all = stacked;
                }
            }
            tables.extend([alone, with_all]);
        }
    }
    for (seed, table) in (0..).zip(tables) {
        let table = table.seed(seed);
        // In the games of 1989, a piece may enter over the stack.
        let may_overlap = ["retro", "handheld"].contains(&table.choice.pack.as_str());
        for_all_from(seed, 1, moves(0..600), |moves| {
            let mut game = table.start();
            for some in moves.chunks(10) {
                make_moves(&mut game, some);
                let report = game.report();
                let is_clear = under_the_piece(&report).chars().all(|mark| mark == '.');
                assert!(is_clear || may_overlap, "{:?}\n{report}", table.choice);
            }
            assert_eq!(game.fault(), None, "{:?}", table.choice);
        });
    }
}

#[test]
fn a_mod_that_would_make_a_pack_unplayable_does_not_fit_it() {
    let refusal = |name, change| pack(name).with_mod(change).load().err().unwrap().to_string();
    for change in ["big", "dig", "combo", "spite", "allclear", "openers"] {
        for name in ["puzzle", "relics"] {
            assert_mentions(&refusal(name, change), &["its own board and pieces"]);
        }
    }
    assert_mentions(&refusal("scanline", "big"), &["three big pieces high"]);
    for name in ["pop", "swap"] {
        assert_mentions(&refusal(name, "invisible"), &["you place pieces"]);
    }
    assert!(pack("scanline").size(16, 12).with_mod("big").fits());
    assert!(pack("puzzle").changed("pack.next_piece = nil").with_mod("big").fits());
    assert!(pack("tray").with_mod("invisible").fits());
}

#[test]
fn the_console_falls_a_row_in_a_whole_number_of_ticks_at_every_level() {
    let ticks = [
        48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, 1, 1,
    ];
    for (level, ticks) in (0..).zip(ticks) {
        let table = pack("retro").size(10, 100).level(level).queue("I");
        assert_eq!(
            cells(&table.play(&format!("tick*{}", 90 * ticks - 1)))[0][1],
            11,
            "level {level}"
        );
        assert_eq!(cells(&table.play(&format!("tick*{}", 90 * ticks)))[0][1], 10, "level {level}");
    }
}

#[test]
fn the_arcade_gives_its_top_grade_only_to_a_player_who_met_every_checkpoint() {
    let finish = |points: i32| {
        let table = pack("arcade").level(998).queue("I").board("###....###");
        let report = table
            .changed(&format!("pack:on('start', function(game) game:add_score({points}) end)"))
            .play("drop");
        crate::common::shown(&report, "Grade")
    };
    // A start this late meets only one checkpoint at each lock, and so never all three.
    assert_eq!(finish(200_000), "S9");

    let table = pack("arcade").size(4, 20).changed(
        "pack.pieces = { I = pack.pieces.I }
         pack.speed = math.huge
         pack:on('start', function(game) game:add_score(126000) end)",
    );
    let swift = table.clone().changed("pack.entry_ticks, pack.clear_ticks = 0, 0").play("drop*600");
    assert_eq!(
        (swift.outcome.as_deref(), crate::common::shown(&swift, "Grade").as_str()),
        (Some("won"), "GM")
    );
    assert_eq!(crate::common::shown(&table.play("drop*600"), "Grade"), "S9");
}
