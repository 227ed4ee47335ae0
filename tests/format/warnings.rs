//! `check` warns of mistakes that Lua accepts, and errors say what to write instead.

use serde_json::{Value, json};

use crate::common::{Folder, assert_mentions, variant};

fn warnings(changes: &str) -> Value {
    Folder::with_variant(changes).json(&["check", "mine.lua"])["warnings"].take()
}

#[cfg(feature = "cli")]
#[test]
fn each_has_its_line_and_the_way_out_and_can_be_silenced() {
    let own_kicks = "for _, piece in pairs(pack.pieces) do piece.kicks = { { 0, 0 } } end";
    let unused = format!("{own_kicks} pack.kicks = {{ {{ 0, 0 }}, {{ 1, 0 }} }}");
    for (mistake, lint, fix) in [
        ("pack:on('spawn', function(game) game.piece.x = 1 end)", "ignored_write", "game:place"),
        ("pack:on('spawn', function(game) game.queue[1] = 'I' end)", "ignored_write", "set_queue"),
        (
            "pack:on('spawn', function(game) table.insert(game.queue, 'I') end)",
            "ignored_write",
            "set_queue",
        ),
        ("pack:on('spawn', function() pack.previews = 3 end)", "ignored_write", "game:change"),
        (
            "pack:on('lock', function(game) game:set(1, 1, nil) end)",
            "edit_after_clear",
            "find_clear",
        ),
        ("pack.kicks = { [0] = { 1, 0 }, { 0, 0 } }", "ignored_kicks", "start at 1"),
        ("pack.kicks = { { 0, 0 }, ['0>R'] = { { 1, 0 } } }", "ignored_kicks", "one list"),
        ("pack.kicks = { ['0>1'] = { { 0, 0 } } }", "ignored_kicks", "0>R"),
        ("pack.pieces.T.kicks = { { 1, 0 } }", "always_kicks", "{0, 0}"),
        (&unused, "unused_kicks", "the piece's `kicks`"),
        ("pack.next_piece = require('luamino.random').weighted { T = 0 }", "never_dealt", "remove"),
    ] {
        let found = warnings(mistake);
        assert_eq!(
            (&found[0]["file"], &found[0]["line"]),
            (&json!("mine.lua"), &json!(2)),
            "{mistake}"
        );
        assert_mentions(&found[0].to_string(), &[fix]);
        assert_eq!(warnings(&format!("{mistake} luamino.allow '{lint}'")), json!([]), "{mistake}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_warning_can_be_silenced_for_one_subject() {
    let found = warnings(
        "pack.next_piece = require('luamino.random').weighted { S = 0, T = 0 }
         luamino.allow('never_dealt', 'S')",
    );
    assert_eq!(found.as_array().unwrap().len(), 1);
    assert_mentions(&found.to_string(), &["pieces.T"]);
    assert_mentions(&variant("luamino.allow 'never_delt'").error(""), &["`never_dealt`"]);
}

#[cfg(feature = "cli")]
#[test]
fn a_mod_that_does_not_fit_says_why_and_is_no_cause_for_a_warning() {
    let folder = Folder::new();
    folder.write(
        "tee.lua",
        "return function(pack)
           if not pack.pieces.T then pcall(require('luamino').unfit, 'it needs a T') end
         end",
    );
    let refusal = folder.failure(1, &["run", "gems", "--mod", "tee.lua"]);
    assert_mentions(&refusal, &["does not fit", "`gems`", "it needs a T"]);
    assert_eq!(folder.json(&["check", "tee.lua"]), json!({ "errors": [], "warnings": [] }));
}

#[test]
fn each_old_habit_gets_its_replacement() {
    for (habit, replacement) in [
        ("unpack { 1 }", "table.unpack"),
        ("table.getn {}", "#"),
        ("math.pow(2, 3)", "x ^ y"),
        ("bit.band(1, 2)", "`&`"),
        ("require 'bit'", "`&`"),
        ("loadstring ''", "write a function"),
        ("setfenv(1, {})", "_ENV"),
        ("love.math.random()", "math.random"),
    ] {
        let error = variant(&format!("local _ = {habit}")).error("");
        assert_mentions(&error, &["mine.lua:2", replacement]);
        assert!(!error.contains("did you mean"), "{error}");
    }
}

#[test]
fn the_library_blames_its_caller_and_names_the_argument() {
    for (module, call, words) in [
        ("", "steps(3)", "luamino.steps: expected a table"),
        ("", "steps { 1, 2 }()", "a number to look up"),
        ("", "expand('T', pack)", "a piece"),
        (".random", "bag(0)", "1 or more copies"),
        (".random", "history()", "random.history: expected settings"),
        (".random", "history { tries = 4 }", "`history`"),
        (".random", "among 'I O'", "a list of names"),
        (".random", "among({ 'Q' })(game)", "no piece `Q`"),
        (".random", "weighted { T = -1 }(game)", "the weight of `T`"),
        (".random", "weighted { t = 1 }(game)", "no piece `t`"),
        (".transform", "scale(pack.pieces.T, 1.5, pack)", "the factor"),
        (".transform", "mirror(pack.pieces.T)", "transform.mirror: expected the pack"),
        (".srs", "pieces(true)", "flips = true"),
        (".spin", "judge()", "the lock"),
        (".garbage", "rows()", "the pack"),
        (".garbage", "queue():add(-1, '')", "the rows"),
        (".garbage", "queue().cancel(1)", "with a colon"),
        (".garbage", "queue():take(8)", "the game"),
        (".groups", "find(game, 'colour')", "\"color\""),
        (".gravity", "cells()", "the game"),
        (".gravity", "groups(game, 1)", "groups.find"),
        (".ladder", "levels { 1 }", "a table at [1]"),
        (".ladder", "grades {}", "ladder.grades"),
    ] {
        let error = variant(&format!(
            "local it = require 'luamino{module}' pack:on('start', function(game) it.{call} end)"
        ))
        .error("");
        assert_mentions(&error, &["mine.lua:2", words]);
        assert!(!error.contains("lib/") && !error.contains("luamino/"), "{error}");
    }
}
