//! Each target feeds the game something that it reads from outside, and tells whether that was
//! accepted. It may be refused, but nothing may panic, and nothing printed may steer a terminal.
//!
//! They take plain values, which both proptest and libFuzzer can make.

use std::fmt::Display;
use std::sync::LazyLock;

use luamino::{Controls, Replay};

use crate::common::{GameBuilder, Move, bundled, pack, project, repack, script, variant};

fn pick<T>(choices: &[T], number: impl Into<usize>) -> &T {
    &choices[number.into() % choices.len()]
}

#[track_caller]
fn assert_printable(output: impl Display) {
    let text = output.to_string();
    let is_unsafe = |c: char| c.is_control() && !"\n\t".contains(c) || c == '\u{202e}';
    assert!(!text.contains(is_unsafe), "{text:?} is not safe to print");
}

#[track_caller]
fn accepted<T>(result: luamino::Result<T>) -> Option<T> {
    if let Err(error) = &result {
        assert_printable(error);
    }
    result.ok()
}

/// Whether the game loads, and takes these numbered moves with no error.
fn plays(table: &GameBuilder, moves: &[u8]) -> bool {
    let Some(mut game) = accepted(table.load().and_then(|pack| pack.start(&table.opening))) else {
        return false;
    };
    for &number in moves {
        Move::numbered(number).make(&mut game);
    }
    assert_printable(game.report());
    if let Some(fault) = game.fault() {
        assert_printable(fault);
        assert!(game.is_over());
    }
    game.fault().is_none()
}

/// Each edit of a replay's body is a distance from its end, a kind and a byte.
pub fn replays(edits: Vec<(u16, u8, u8)>) -> bool {
    static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let table = pack("modern").with_mod("sprint").set("goal", 9).size(8, 9);
        let mut recorder = table.queue("T I").board("##..####").record();
        recorder.play("+left tick*130 cw hold drop -left drop tick*130").unwrap();
        recorder.replay().encode().unwrap()
    });
    let changed = repack(&FILE, |body| {
        for &(distance, kind, byte) in &edits {
            let place = body.len() - 1 - usize::from(distance) % body.len();
            match kind % 4 {
                0 => body[place] = byte,
                1 => body[place] = body[place].wrapping_add(1),
                2 => drop(body.remove(place)),
                _ => drop(body.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            }
        }
    });
    let Some(playback) = accepted(Replay::decode(&changed).and_then(Replay::verify)) else {
        assert!(!edits.is_empty(), "a sound replay was refused");
        return false;
    };
    assert_printable(playback.game().report());
    assert_eq!(&Replay::decode(&playback.replay().encode().unwrap()).unwrap(), playback.replay());
    true
}

/// A piece is one shape, or else two with an area that their turns must keep clear of.
pub fn pictures(
    ([shape, other, area, board], has_turns, moves): ([String; 4], bool, Vec<u8>),
) -> bool {
    let piece = match has_turns {
        false => format!("shape = [[{shape}]]"),
        true => format!(
            "facings = {{ a = {{ shape = [[{shape}]], cw = {{ to = 'b', no_kick = [[{area}]] }} }},
                          b = {{ shape = [[{other}]], ccw = {{ to = 'a', forbidden = [[{area}]] }} }} }}"
        ),
    };
    let table =
        variant(&format!("pack.pieces = {{ P = {{ color = 'red', {piece} }} }}")).queue("P");
    plays(&table, &moves) | plays(&table.size(4, 6).board(&board), &moves)
}

/// What is read must be written, and read again, as the same board.
pub fn fumens(data: String) -> bool {
    let board_of = |fumen: &str| {
        let table = pack("modern").size(10, 30).board(fumen);
        accepted(table.load().and_then(|pack| pack.start(&table.opening))).map(|it| it.report())
    };
    let Some(first) = board_of(&format!("v115@{data}")) else { return false };
    assert_eq!(board_of(&first.fumen.unwrap()).unwrap().board, first.board);
    true
}

pub fn moves(words: String) -> bool {
    let mut game = pack("modern").start();
    let before = game.report();
    let is_accepted = accepted(game.play(&words)).is_some();
    assert!(is_accepted || game.report() == before, "some words were played before the refusal");
    is_accepted
}

/// A bundled pack and a bundled mod, in one of which one value is replaced.
pub fn packs_and_mods(
    ([pack, change, which, value], site, moves): ([u8; 4], u16, Vec<u8>),
) -> bool {
    const VALUES: &[&str] = &[
        "nil",
        "0",
        "-1",
        "1",
        "2",
        "0.5",
        "64",
        "129",
        "1e18",
        "(0/0)",
        "math.huge",
        "math.mininteger",
        "math.maxinteger",
        "''",
        "'#'",
        "'0'",
        r"'\27[2J'",
        "{}",
        "{ {} }",
        "{ 1, 1 }",
        "true",
        "false",
        "function() end",
    ];
    static SOURCES: LazyLock<[Vec<String>; 2]> = LazyLock::new(|| {
        ["packs", "mods"].map(|folder| {
            let path = |name| project().join(format!("scripts/{folder}/{name}.lua"));
            let files = bundled(folder).into_iter().map(path).filter(|path| path.is_file());
            files.map(|path| std::fs::read_to_string(path).unwrap()).collect()
        })
    });
    let [packs, mods] = &*SOURCES;
    let mut scripts = [pick(packs, pack).clone(), pick(mods, change).clone()];
    let source = &mut scripts[*pick(&[0, 0, 1], which)];
    let sites: Vec<usize> = source
        .match_indices([' ', '('])
        .map(|(at, _)| at)
        .filter(|&at| source[..at].ends_with(['=', ',']) || source[..at].ends_with("return"))
        .collect();
    let site = *pick(&sites, site);
    let end = source[site..].find(['\n', ',', ')']).map_or(site, |length| site + length);
    source.replace_range(site..end, &format!(" {}", pick(VALUES, value)));
    let [pack, change] = scripts;
    plays(&script(&pack).file("mods/change.lua", change).with_mod("change"), &moves)
}

/// Each line sets a field of `classic` or calls a method, with odd numbers for its `N`s.
pub fn fields((lines, moves): (Vec<[u8; 6]>, Vec<u8>)) -> bool {
    const PATHS: &[&str] = &[
        "well",
        "well.width",
        "well.hidden",
        "pieces.T",
        "pieces.T.spawn",
        "pieces.T.spawn.y",
        "pieces.T.kicks",
        "pieces.T.mark",
        "pieces.S.facings.flat.cw",
        "kicks",
        "kicks[1]",
        "kicks[1][2]",
        "blocks",
        "blocks.garbage",
        "start_level",
        "speed",
        "lock_ticks",
        "lock_reset",
        "entry_ticks",
        "clear_ticks",
        "drop_speed",
        "soft_drop",
        "repeat_ticks",
        "spawn_drop",
        "previews",
        "keys",
        "tick_rate",
        "score",
        "level",
        "find_clear",
    ];
    const NUMBERS: &[&str] = &[
        "0",
        "-1",
        "1",
        "0.5",
        "1e-320",
        "28",
        "128",
        "1e18",
        "0/0",
        "math.huge",
        "math.mininteger",
        "math.maxinteger",
    ];
    const FORMS: &[&str] = &[
        "N",
        "N",
        "function() return N end",
        "{ N, N }",
        "{ { N, N } }",
        "{ ticks = N }",
        "{ factor = N }",
        "{ delay = N, period = N }",
        "{ to = 'tall', forbidden = { { N, N } } }",
        "function() return { rows = { N }, cells = { { N, N } } } end",
        "false",
        "'N'",
    ];
    const CALLS: &[&str] = &[
        "get(N, N)",
        "set(N, N, 'T', N)",
        "remove_row(N)",
        "add_score(N)",
        "add_lines(N)",
        "random(N, N)",
        "show(N, N)",
        "refresh()",
        r"show('\27' .. N, '\27')",
        r"finish('\27' .. N)",
    ];
    let line = |[kind, subject, form, numbers @ ..]: [u8; 6]| {
        let template = match kind % 4 {
            3 => format!("pack:on('tick', function(game) game:{} end)\n", pick(CALLS, subject)),
            _ => format!("pack.{} = {}\n", pick(PATHS, subject), pick(FORMS, form)),
        };
        numbers.into_iter().fold(template, |line, number| {
            line.replacen('N', &format!("({})", pick(NUMBERS, number)), 1)
        })
    };
    plays(&variant(&lines.into_iter().map(line).collect::<String>()), &moves)
}
