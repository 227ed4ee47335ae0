//! `luamino new`, `check`, `test` and `show`.

use crate::common::{Folder, assert_mentions, bundled};

fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = std::fs::read_to_string(folder.path(file)).unwrap();
    assert!(text.contains(from));
    folder.write(file, text.replace(from, to));
}

#[test]
fn a_new_pack_works_and_its_test_fails_if_the_rules_change() {
    // Windows allows no double quote in a file's name.
    let name = if cfg!(windows) { "mon 'jeu'" } else { "mon \"jeu\"" };
    for (from, to) in [
        ("10 * score", "20 * score"),
        ("-- pack.pieces.U", "pack.pieces.U"),
        ("return pack", "pack.speed = 9 return pack"),
    ] {
        let folder = Folder::new();
        folder.stdout(&["new", name]);
        assert_eq!(folder.json(&["test", name])["passed"], 2);
        edit(&folder, &format!("{name}/init.lua"), from, to);
        assert_mentions(&folder.failure(1, &["test", name]), &["rules.lua:"]);
    }
}

#[test]
fn a_new_pack_can_start_from_any_other() {
    let folder = Folder::with_variant("");
    folder
        .write("deep/init.lua", "return require 'rules'")
        .write("deep/rules.lua", "return require('luamino').extend 'retro'");
    for (number, from) in
        bundled("packs").into_iter().chain(["mine.lua".into(), "./deep".into()]).enumerate()
    {
        let name = format!("new{number}");
        folder.stdout(&["new", &name, "--from", &from]);
        assert!(folder.json(&["test", &name])["passed"].as_u64() > Some(0), "{from}");
    }
}

#[test]
fn a_new_mod_works_and_is_checked_and_tested_as_a_pack_is() {
    let folder = Folder::new();
    folder.stdout(&["new", "bonus", "--mod", "--from", "modern"]);
    assert_mentions(&folder.stdout(&["check", "./bonus"]), &["0 errors, 0 warnings"]);
    assert_eq!(folder.json(&["test", "./bonus"])["passed"], 2);
    assert!(
        folder.path("bonus/.luamino/types/game.lua").is_file()
            && folder.path("bonus/.luarc.json").is_file()
    );
    edit(&folder, "bonus/init.lua", "default = 10", "default = 11");
    folder.failure(1, &["test", "./bonus"]);
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new();
    folder.write("mine/init.lua", "precious");
    assert_mentions(&folder.failure(1, &["new", "mine"]), &["already exists"]);
    assert_eq!(std::fs::read_to_string(folder.path("mine/init.lua")).unwrap(), "precious");
    folder.failure(1, &["new", "other", "--from", "nothing"]);
    assert!(!folder.path("other").exists());
}

#[test]
fn check_finds_what_a_short_game_would_miss_and_reports_it_all() {
    let folder = Folder::with_variant(
        "function pack.score(lock) return ({ [0] = 0, 1, 2, 3 })[lock.lines] end
         function pack.speed(level) return level < 77 and 1 or nil end
         pack:on('turn', function(game) game:nothing() end)",
    );
    let message = folder.failure(1, &["check", "mine.lua"]);
    assert_mentions(
        &message,
        &[
            "mine.lua:2",
            "filled 4 rows",
            "mine.lua:3",
            "at level 77",
            "mine.lua:4",
            "on seed",
            "3 errors",
        ],
    );
}

#[test]
fn check_warns_of_likely_mistakes_and_still_succeeds() {
    for (mistake, words) in [
        ("pack.pieces.S.facings.lost = { shape = '#' }", ["pieces.S", "facing `lost`"]),
        ("pack.pieces.S.facings.tall.shape = '#'", ["pieces.S", "from 4 to 1"]),
        ("pack.pieces.T.kicks = { {0, 0}, {1, 0}, {1, 0} }", ["kick 3", "never be chosen"]),
        ("pack.pieces.T.kicks = { {0, 0}, {30, 0} }", ["kick 2", "out of the well"]),
        (
            "function pack.next_piece(game) return game.piece_names[math.random(6)] end",
            ["pieces.Z", "never dealt"],
        ),
        ("previews = 3", ["mine.lua:2", "`previews` is a stray global"]),
        ("pack:on('lock', function() count = 1 end)", ["mine.lua:2", "`count` is a stray global"]),
        ("pack.pieces.T.shape = '# #'", ["pieces.T.shape", "space"]),
    ] {
        let output = Folder::with_variant(mistake).run(&["check", "mine.lua"]);
        assert!(output.status.success(), "{mistake}");
        assert_mentions(&String::from_utf8(output.stderr).unwrap(), &words);
        assert_mentions(&String::from_utf8(output.stdout).unwrap(), &["1 warning"]);
    }
}

#[test]
fn a_failed_test_shows_the_boards_side_by_side_and_the_rest_still_run() {
    let folder = Folder::with_variant("");
    folder.write(
        "tests/mine.lua",
        "local test = require 'luamino.test'
         test.case('wrong', function() test.start({ queue = 'O', size = { 4, 4 } }):play('drop'):expect { board = '..##\\n##..', score = 1 } end)
         test.case('misspelt', function() test.start():expect { scroe = 0 } end)
         test.case('right', function() test.start({ queue = 'O' }):expect { piece = 'O' } end)",
    );
    let output = folder.run(&["test", "mine.lua"]);
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "FAIL  wrong\nFAIL  misspelt\nok    right\n1 passed, 2 failed\n"
    );
    let sides = "| expected   actual\n  | ..##       ..OO\n  | ##..       ..OO  <";
    assert_mentions(
        &String::from_utf8(output.stderr).unwrap(),
        &["mine.lua:2", sides, "score to be 1, but it is 0", "`score`"],
    );
}

#[test]
fn no_tests_is_no_pass_and_a_test_is_sandboxed() {
    let folder = Folder::with_variant("");
    assert_mentions(&folder.failure(1, &["test", "mine.lua"]), &["has no tests"]);
    for (source, word) in [
        ("", "declares no test"),
        ("require('luamino.test').start { mods = { '../other.lua' } }", "not a path"),
        (
            "require('luamino.test').case('spins', function() while true do end end)",
            "the script ran past",
        ),
    ] {
        assert_mentions(
            &folder.write("tests/mine.lua", source).failure(1, &["test", "mine.lua"]),
            &[word],
        );
    }
}

#[test]
fn show_draws_turns_kicks_and_curves() {
    let text = Folder::new().stdout(&["show", "classic", "--piece", "S"]);
    assert_mentions(&text, &["flat cw tall", "#@x", "kicks of every turn: {0,0}", " 16\n", "1.25"]);
    assert!(!text.contains('\x1b'));
    assert_mentions(
        &Folder::new().stdout(&["show", "arcade"]),
        &["none if first blocked at {2,3}", "500", "instant"],
    );
}

#[test]
fn show_draws_a_picture_of_the_largest_pieces_too() {
    let folder = Folder::with_variant(
        r"pack.pieces.P = { color = 'red', shape = '#' .. ('\n' .. ('#'):rep(16)):rep(15) }",
    );
    folder.stdout(&["show", "mine.lua", "--size", "20x30", "--png", "sheet.png"]);
    assert!(std::fs::read(folder.path("sheet.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn check_warns_of_mistakes_that_lua_accepts() {
    for (mistake, warning) in [
        ("function pack.next_piece() local _ = 'I' end", "dealt no piece"),
        ("function pack.find_clear(game) local _ = game:full_rows() end", "found nothing"),
        (r"pack.pieces.U = { color = 'red', shape = [[#.#\n###]] }", "two blocks"),
        (r"pack.pieces.U = { color = 'red', shape = '101\n111' }", "a `0` is a block"),
        ("pack:on('clear', function(_, lock) print(lock.allclear) end)", "`all_clear`"),
        ("function pack:score(lock) return lock.lines end", "with a colon"),
        ("function pack.score(game) return game.lines end", "function(lock, game)"),
        ("pack:on('clear', function(lock) print(lock.lines) end)", "function(game, lock)"),
    ] {
        let warnings = &Folder::with_variant(mistake).json(&["check", "mine.lua"])["warnings"];
        assert_eq!(warnings[0]["line"], 2, "{mistake}: {warnings}");
        assert_mentions(&warnings.to_string(), &[warning]);
    }
}

#[test]
fn check_shows_the_listeners_every_size_of_clear() {
    let folder = Folder::with_variant(
        "pack.clear_ticks = 9 pack:on('clear', function(game, lock) if lock.lines == 4 then game:sound 'boom' end end)",
    );
    assert_mentions(&folder.failure(1, &["check", "mine.lua"]), &["`boom`", "filled 4 rows"]);
}

#[test]
fn check_warns_of_a_pack_that_a_mod_does_not_suit() {
    let folder = Folder::new();
    folder.write(
        "ten.lua",
        "return function(pack) pack:on('start', function(game) game:push_row '#########.' end) end",
    );
    assert_mentions(
        &folder.json(&["check", "ten.lua"])["warnings"].to_string(),
        &["`pento`", "`gems`"],
    );
}

#[test]
fn a_test_is_bounded_with_all_the_games_that_it_plays() {
    let folder = Folder::with_variant(&format!("pack.speed = 0 {SLOW_TICKS}"));
    folder.write(
        "tests/mine.lua",
        "local test = require 'luamino.test'
         test.case('brief', function() test.start {}:play 'tick' end)
         test.case('endless', function()
           while true do pcall(function() test.start {}:play 'tick*1000' end) end
         end)",
    );
    let output = folder.run(&["test", "mine.lua"]);
    assert_mentions(&String::from_utf8_lossy(&output.stdout), &["FAIL  endless", "1 passed"]);
    assert_mentions(
        &String::from_utf8_lossy(&output.stderr),
        &["3 billion units of work", "mine.lua:4"],
    );
}

/// Lua code that adds much to the work count in little real time.
const SLOW_TICKS: &str = "local text = ('a'):rep(1e3):rep(1e3)
    pack:on('tick', function() for _ = 1, 2000 do text:find('b', 1, true) end end)";

#[test]
fn check_is_bounded_and_says_what_it_did_not_finish() {
    let findings = Folder::with_variant(SLOW_TICKS).json(&["check", "mine.lua"]);
    let warnings = findings["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), 1, "{findings}");
    assert_mentions(warnings[0]["message"].as_str().unwrap(), &["5 billion", "the games"]);
}
