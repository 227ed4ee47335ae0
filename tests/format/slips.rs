//! A new modder's slips: each gets its line and what to write, and its look-alike gets nothing.

use serde_json::{Value, json};

use crate::common::{Folder, assert_mentions, cells, on, pack, project, scripts_in, variant};

fn warnings(changes: &str) -> Value {
    Folder::with_variant(changes).json(&["check", "mine.lua"])["warnings"].take()
}

fn listener(event: &str, body: &str) -> String {
    let parameters = if ["start", "spawn", "over"].contains(&event) { "game" } else { "game, it" };
    format!("pack:on('{event}', function({parameters}) {body} end)")
}

#[test]
fn the_later_of_a_shape_and_facings_replaces_the_other() {
    const SHAPE: &str = "pack.pieces.I.shape = '#####'";
    const FACINGS: &str = "pack.pieces.I.facings = { a = { shape = '##' } }";
    const ARS: &str = "pack.pieces = require('luamino.ars').pieces()";
    for (edits, blocks) in [
        (&[SHAPE][..], 5),
        (&[FACINGS], 2),
        (&[SHAPE, FACINGS], 2),
        (&[FACINGS, SHAPE], 5),
        (&["pack.pieces.I.facings.start = nil"], 4),
        (&[ARS, SHAPE], 5),
    ] {
        let mut by_mods = [pack("classic"), pack("modern")];
        let mut games = vec![variant(&edits.join("\n"))];
        for edit in edits {
            by_mods = by_mods.map(|game| game.changed(edit));
        }
        games.extend(by_mods.into_iter().take(if blocks == 4 { 1 } else { 2 }));
        for game in games {
            assert_eq!(cells(&game.queue("I").play("cw")).len(), blocks, "{edits:?}");
        }
    }
    let by_hand = "local T = pack.pieces.T  T.facings = {}  T.facings.a = { shape = T.shape }";
    assert_eq!(variant(by_hand).queue("T").play("").piece.unwrap().facing, "a");
}

#[test]
fn an_error_has_its_line_and_what_to_write() {
    for (mistake, fix) in [
        ("do return pack end end", "closes nothing"),
        ("return pack pack.speed = 2", "last statement"),
        ("pack.level = 5", "`start_level`"),
        ("pack.score = 100", "function pack.score(lock, game) return 100 * lock.lines end"),
        ("pack.next_piece = 'I'", "luamino.random"),
        ("pack.match.judge = true", "function pack.match.judge(match)"),
        ("pack.versus = { attack = 2 }", "function pack.versus.attack(lock, game)"),
        ("pack.speed = { 1, 2 }", "luamino.steps"),
        ("pack.pieces.T.shape = { { 1, 1 }, { 0, 1 } }", r#"`".#.\n###"`"#),
        ("pack.pieces.U = { color = 'red', shape = '#', facings = {} }", "remove one"),
        ("pack.pieces.T.shape = '########'", "`spawn = nil`"),
        ("pack.pieces.t.color = 'red'", "capitals"),
        ("table.remove(pack.pieces, 'S')", "pack.pieces.S = nil"),
        ("function pack.score(lock) return 100 * lock.rows end", "`lock.lines`"),
        ("function pack.score(lock) return lock.rows > 1 and 9 or 0 end", "`lock.lines`"),
        ("function pack.score(rows) return 100 * rows end", "`rows` is the lock"),
        ("function pack.speed(game) return game.level end", "`(level, game)`"),
        ("function pack.level(lines) return lines // 5 end", "`lines` is the game"),
        ("game:say 'Hello'", "pack:on("),
        ("if pack.hold = true then end", "`==`"),
        ("if pack.hold && true then end", "`and`"),
        ("pack.well = { width = 8 height = 9 }", "`,`"),
        ("pack.well = { width: 8 }", "`name = value`"),
        ("pack.keys = ['zap']", "`{`"),
        ("pack.name = 'a' + 'b'", "`..`"),
    ] {
        // The other lines name the same fields, so that no line is the only one to.
        let source =
            format!("{mistake}\nlocal level, score, T, U, speed, match, versus, next_piece");
        assert_mentions(&variant(&source).queue("O").error("drop"), &["mine.lua:2\n", fix]);
    }
}

#[test]
fn a_wrong_attack_is_put_down_to_the_line_that_defines_it() {
    let game = variant("pack.versus = {\n  attack = function() return '2' end,\n}");
    let error = game.with_mod("versus").queue("O").board("#####..###").error("drop");
    assert_mentions(&error, &["mine.lua:3", "{ amount = 2 }", "found \"2\""]);
}

/// The name of a warning, a slip, part of its help, and a look-alike that is no slip.
fn slips() -> Vec<(&'static str, String, &'static str, String)> {
    let plain = |lint, slip: &str, help, fine: &str| (lint, slip.into(), help, fine.into());
    let within =
        |event, lint, slip, help, fine| (lint, listener(event, slip), help, listener(event, fine));
    let with = |before: &str, (lint, slip, help, fine)| {
        (lint, format!("{before} {slip}"), help, format!("{before} {fine}"))
    };
    let ask = |function| format!("game:ask({{ cards = {{ {{}} }} }}, function{function} end)");
    let record = &listener("start", "game:record('grade', 1) game:save('games', 1)");
    let area = "pack.areas.bin = { width = 4, height = 1 }";
    let option = "local pace = luamino.option('pace', { choices = { 'calm', 'wild' } })";
    let versus = "pack = luamino.extend('classic', { mods = { 'versus' } })";
    #[rustfmt::skip]
    return vec![
        plain("nothing_removed", "pack.pieces.s = nil", "`S`", "pack.pieces.S, pack.pieces.Z = nil, nil"),
        plain("nothing_removed", "pack.blocks.ice = nil", "none", "pack.pieces.U = pack.hold and {} or nil"),
        plain("nothing_removed", "pack:off 'cheers'", "`cheer`", "pack:off 'cheer' pack:off 'gravity'"),
        plain("nothing_removed", "pack:off 'lock'", "not its event", "pack:on('lock', type, 'lock') pack:off 'lock'"),
        within("key", "never_equal", "print(it.name == 'lfet')", "`left`", "print(it.name == 'le' .. 'ft')"),
        within("key", "never_equal", "print(it == 'left')", "`it.name`", "for _, it in pairs {} do print(it == 'a') end"),
        with("pack.keys = { { name = 'zap', key = 'KeyQ' } }",
            within("key", "never_equal", "print(it.name == 'KeyQ')", "zap", "print(it.name == 'zap')")),
        plain("never_equal", "function pack.action(a) return a ~= 'spin' and a end", "ccw", "function pack.action(a) return a ~= 'cw' and a end"),
        within("pointer", "never_equal", "print(it.phase == 'click')", "press", "print(it.phase == 'press')"),
        with(area, within("pointer", "never_equal", "print(it.area == 'bins')", "`bin`", "print(it.area == 'well')")),
        within("lock", "never_equal", "print(it.piece == 'i')", "`I`", "print(it.piece == 'I')"),
        within("lock", "never_equal", "print(it.rows == 4)", "`#it.rows`", "print(#it.rows == 4)"),
        within("spawn", "never_equal", "print(game.piece == 'T')", "`game.piece.name`", "print(game.piece == nil)"),
        within("spawn", "never_equal", "print(game:get(1, 1) == 'garbge')", "`garbage`", "print(game:get(1, 1) == 'wall')"),
        with(option, plain("never_equal", "print(pace == 'wlid')", "`wild`", "print(pace == 'wild')")),
        ("never_equal", listener("start", &ask("(_, n) print(n == 0)")), "from 1", listener("start", &ask("(_, n) print(n == 1)"))),
        ("parameters", listener("start", &ask("(n) print(n)")), "(game, n)", listener("start", &ask("()"))),
        plain("parameters", "function pack.speed(game) return 1 end", "(level, game)", "function pack.speed(_, game) return game.level end"),
        plain("parameters", "pack.versus = { attack = function(game) return 1 end }", "(lock, game)", "pack.versus = { attack = function(it) return it.lines end }"),
        plain("parameters", "pack:on('tick', function(game, dt) end)", "function(game)", "local function f(game, more) end pack:on('tick', f)"),
        within("clear", "odd_outcome", "if game.lines > 999 then game:finish 'win' end", "\"won\"", "game:finish('time up', 'win')"),
        within("over", "odd_outcome", "print(game.outcome == 'Lost')", "\"lost\"", "print(game.outcome == 'time up')"),
        with(record, plain("never_set", "pack.rank = { '-gade' }", "`grade`", "pack.rank = { '-grade', 'won' }")),
        plain("never_set", "pack.rank = { 'time' }", "-ticks", "pack.rank = 'time'"),
        with(record, plain("never_set", "pack.record_names.gade = {}", "`grade`", "pack.record_names.grade = {}")),
        with(record, plain("never_set", "pack.figures = { 'scroe' }", "`score`", "pack.figures = { 'Grade', 'chain' }")),
        with(record, within("start", "never_set", "print(game.saved.gmaes)", "`games`", "print(game.saved.of_old)")),
        within("spawn", "unknown_field", "print(game.piece.nmae)", "`name`", "print(game.piece.resting, game.piece._mine)"),
        within("key", "unknown_field", "print(it.pressed)", "down", "it.seen = it.seen or it.repeated"),
        within("lock", "unknown_field", "print(it.piece.name)", "`it.piece` alone", "local it = { piece = {} } print(it.piece.name)"),
        within("receive", "unknown_field", "print(it.gift)", "amount", "print(it.gift) if game.lines > 999 then game:send { gift = 1 } end"),
        plain("unknown_field", "function pack.match.judge(m) for _, w in ipairs(m.wells) do print(w.points) end end", "score",
            "function pack.match.judge(m) print(m.wells[1].hit_by) return m:usual() end"),
        within("start", "extra_argument", "game:say('Level', game.level)", "`..`", "game:say(('a'):gsub('a', 'b'))"),
        plain("extra_argument", "require('luamino.random').uniform('I')", "`random.uniform()`", "local random = { uniform = print } random.uniform(1)"),
        with(area, within("start", "unseen_mark", "game:mark('a', { area = 'bin', cells = { { 5, 1 } } })", "1 to 4",
            "game:mark('a', { area = 'bin', piece = 'T', rides = true })")),
        within("start", "unseen_mark", "game:mark('a', { cells = { { 11, 1 } } })", "1 to 10", "game:mark('a', { piece = 'T', x = 0 })"),
        within("start", "unseen_mark", "game:mark('a', { text = 'Hi' })", "cells", "game:mark('a', { cells = {} })"),
        with(versus, plain("ignored_write", "pack.versus.cap = 2", "before `versus`", "pack.versus.outgoing, pack.versus.meter = function() end, 9")),
    ];
}

#[cfg(feature = "cli")]
#[test]
fn a_slip_is_warned_of_at_its_line_and_can_be_allowed() {
    let mut allowed = Vec::new();
    for (lint, slip, help, _) in slips() {
        let found = warnings(&slip);
        assert_eq!(found.as_array().unwrap().len(), 1, "{slip}: {found}");
        let [name, file, line] = ["name", "file", "line"].map(|key| &found[0][key]);
        assert_eq!(json!([name, file, line]), json!([lint, "mine.lua", 2]), "{slip}");
        assert_mentions(found[0]["help"].as_str().unwrap(), &[help]);
        if !allowed.contains(&lint) {
            assert_eq!(warnings(&format!("{slip} luamino.allow '{lint}'")), json!([]), "{slip}");
            allowed.push(lint);
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn what_only_looks_like_a_slip_is_not_warned_of() {
    for (.., fine) in slips() {
        assert_eq!(warnings(&fine), json!([]), "{fine}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_copy_of_any_bundled_script_has_no_warning() {
    for role in ["packs", "mods"] {
        let folder = project().join("scripts").join(role);
        for name in scripts_in(&folder) {
            let copy = Some(folder.join(&name)).filter(|it| it.is_dir());
            let copy = copy.unwrap_or(folder.join(format!("{name}.lua"))).display().to_string();
            // With a pack named, a mod is not tried on every other.
            let arguments = match role {
                "packs" => vec!["check", &copy],
                _ => vec!["check", "modern", "--mod", &copy],
            };
            assert_eq!(Folder::new().json(&arguments)["warnings"], json!([]), "{name}");
        }
    }
}

#[test]
fn a_warning_in_a_loop_changes_no_result() {
    let body = "for _ = 1, 30000 do local _ = game.piece.nmae end game:add_score(1)";
    assert_eq!(on("spawn", body).play("").score, 1);
}

#[cfg(feature = "cli")]
#[test]
fn check_tries_all_that_happens_only_in_a_match() {
    for mistake in [
        "pack:on('receive', function() error 'oops' end)",
        "pack.versus = { attack = function(lock) assert(lock.lines < 4, 'oops') end }",
        "pack.versus = { outgoing = function() error 'oops' end }",
        "pack.versus = { garbage = function() error 'oops' end }",
        "pack.versus = { attack = function(lock) return lock.lines // 4 end, garbage = function() error 'oops' end }",
        "pack.falling = false pack.versus = { garbage = print } pack:on('receive', function() error 'oops' end)",
    ] {
        let message = Folder::with_variant(mistake).failure(1, &["check", "mine.lua"]);
        assert_mentions(&message, &["oops", "mine.lua:2", "under the mod `versus`"]);
    }
    let counts_on_its_own_field = "pack.versus = {
      attack = function(lock) return { amount = lock.lines, hole = 1 } end,
      garbage = function(_, game, message) game:set(message.hole, 1, nil) end,
    }";
    assert_eq!(warnings(counts_on_its_own_field), json!([]));
}

#[cfg(feature = "cli")]
#[test]
fn print_reaches_standard_error_once_from_each_game_that_is_played() {
    let printed = |changes: &str, command: &str| {
        let arguments = Vec::from_iter(command.split(' ').chain(["mine.lua", "--json"]));
        let output = Folder::with_variant(changes).run(&arguments);
        assert!(serde_json::from_slice::<Value>(&output.stdout).is_ok(), "{command}");
        String::from_utf8(output.stderr).unwrap()
    };
    let (sim, fight) =
        ("sim --goal score --games 2 --max-pieces 3", "match --games 2 --max-pieces 3");
    for (command, games) in [("check", 5), (sim, 2), (fight, 4)] {
        let text = printed(&format!("print 'load' {}", listener("start", "print 'go'")), command);
        assert_eq!(text, format!("load\n{}", "go\n".repeat(games)), "{command}");

        let text =
            printed(&listener("start", "for _ = 1, 999 do print(('x'):rep(99)) end"), command);
        assert!(text.len() < 65 << 10, "{command}");
        assert_eq!(text.matches("limit of 64 KiB").count(), 1, "{command}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_picture_shows_what_is_said_for_as_long_as_the_game_would() {
    let picture = |body: &str, moves: &str| {
        let folder = Folder::with_variant(&listener("start", body));
        folder.stdout(&["run", "mine.lua", "--moves", moves, "--png", "it.png"]);
        std::fs::read(folder.path("it.png")).unwrap()
    };
    assert!(picture("game:say 'Hello'", "tick*9") != picture("", "tick*9"));
    assert!(picture("game:say 'Hello'", "tick*200") == picture("", "tick*200"));
}

#[test]
fn a_pack_with_other_pieces_does_not_inherit_the_description() {
    for (changes, about) in [
        ("pack.pieces.T.color, pack.speed = 'red', 9", "Seven"),
        ("pack.pieces.S = nil", "nil"),
        ("pack.pieces.U = { color = 'red', shape = '#' }", "nil"),
        ("pack.pieces.I.shape = '#####'", "nil"),
        ("pack.pieces.O.facings['0'].shape = '#'", "nil"),
        ("pack.pieces.S, pack.about = nil, 'Six'", "Six"),
    ] {
        let shows = listener("start", "game:say(tostring(pack.about):match '%a+')");
        assert_eq!(variant(changes).changed(&shows).play("").said, [about], "{changes}");
    }
}
