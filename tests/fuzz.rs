//! Seeded mutation of all that is read from outside: it may be refused, but nothing may panic.
//!
//! `LUAMINO_FUZZ_SECONDS=300 cargo test fuzz::` runs each for that long, on further seeds.

use std::time::{Duration, Instant};

use luamino::{Controls, Replay};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{Dice, Table, bundled, dice, mash, pack, project, repack, variant};

/// Tries `quick` seeds, or as many as there is time for, and expects both outcomes among them.
fn fuzz(quick: u64, attempt: impl Fn(&mut Dice) -> bool) {
    let seconds =
        std::env::var("LUAMINO_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut counts = [0; 2];
    for seed in (0..).take_while(|&seed| seed < quick || Instant::now() < end) {
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attempt(&mut dice(seed))));
        counts[usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed} panicked")))] += 1;
    }
    println!("{} refused, {} accepted", counts[0], counts[1]);
    assert!(counts[0] > 0 && counts[1] > 0, "{counts:?}");
}

fn jumble(dice: &mut Dice, parts: &[&str], most: usize) -> String {
    (0..dice.random_range(0..=most)).map(|_| *parts.choose(dice).unwrap()).collect()
}

/// Whether the game loads and takes random inputs with no error.
fn plays(table: &Table, dice: &mut Dice) -> bool {
    let Ok(mut game) = table.load().and_then(|pack| pack.start(&table.opening)) else {
        return false;
    };
    (0..200).for_each(|_| mash(&mut game, dice));
    game.fault().is_none() && !game.report().to_string().contains('\x1b')
}

#[test]
fn replays() {
    let mut recorder = pack("modern")
        .with_mod("sprint")
        .set("goal", 9)
        .size(8, 9)
        .queue("T I")
        .board("##..####")
        .record();
    recorder.play("+left tick*130 cw hold drop -left drop tick*130").unwrap();
    let file = recorder.replay().encode().unwrap();
    fuzz(150, |dice| {
        let changed = repack(&file, |body| {
            for _ in 0..dice.random_range(0..3) {
                // Nearly all of the body is source text; its structure is at the end.
                let span = *[body.len(), 400, 100].choose(dice).unwrap();
                let place = body.len() - 1 - dice.random_range(0..span);
                match dice.random_range(0..4) {
                    0 => body[place] = dice.random(),
                    1 => body[place] = body[place].wrapping_add(1),
                    2 => drop(body.remove(place)),
                    _ => drop(body.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f])),
                }
            }
        });
        Replay::decode(&changed).and_then(Replay::verify).is_ok()
    });
}

#[test]
fn pictures() {
    const PARTS: [&str; 14] = [
        "#", "#", ".", ".", "@", "x", "\n", "\n", " ", "\t", "é", "\u{301}", "\u{202e}", "\n#..#\n",
    ];
    fuzz(150, |dice| {
        let [shape, other, area, board] = [0; 4].map(|_| jumble(dice, &PARTS, 24));
        let piece = match dice.random() {
            true => format!("shape = [[{shape}]]"),
            false => format!(
                "facings = {{ a = {{ shape = [[{shape}]], cw = {{ to = 'b', no_kick = [[{area}]] }} }},
                              b = {{ shape = [[{other}]], ccw = {{ to = 'a', forbidden = [[{area}]] }} }} }}"
            ),
        };
        let table =
            variant(&format!("pack.pieces = {{ P = {{ color = 'red', {piece} }} }}")).queue("P");
        plays(&table, dice) | plays(&table.size(4, 6).board(&board), dice)
    });
}

#[test]
fn moves() {
    const PARTS: [&str; 16] = [
        " left",
        " drop",
        " tick",
        " cw",
        " hold",
        " +down",
        " -down",
        " +right",
        "*3",
        "*0",
        "*",
        "-",
        "+",
        "*99999999999",
        "é",
        ",",
    ];
    fuzz(150, |dice| pack("modern").start().play(&jumble(dice, &PARTS, 6)).is_ok());
}

#[test]
fn packs_and_mods() {
    const VALUES: [&str; 22] = [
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
        "{}",
        "{ {} }",
        "{ 1, 1 }",
        "true",
        "false",
        "function() end",
    ];
    let sources = |folder: &str| -> Vec<String> {
        let read = |name| {
            std::fs::read_to_string(project().join(format!("scripts/{folder}/{name}.lua"))).unwrap()
        };
        bundled(folder).into_iter().map(read).collect()
    };
    let (packs, mods) = (sources("packs"), sources("mods"));
    fuzz(150, |dice| {
        let mut scripts = [&packs, &mods].map(|sources| sources.choose(dice).unwrap().clone());
        let source = &mut scripts[usize::from(dice.random_ratio(1, 3))];
        let value = VALUES.choose(dice).unwrap();
        let (site, _) = *source
            .match_indices([' ', '('])
            .filter(|&(at, _)| {
                source[..at].ends_with(['=', ',']) || source[..at].ends_with("return")
            })
            .collect::<Vec<_>>()
            .choose(dice)
            .unwrap();
        let end = source[site..].find(['\n', ',', ')']).map_or(site, |length| site + length);
        source.replace_range(site..end, &format!(" {value}"));
        let [changed_pack, changed_mod] = scripts;
        plays(
            &crate::common::script(&changed_pack)
                .file("mods/change.lua", changed_mod)
                .with_mod("change"),
            dice,
        )
    });
}

#[test]
fn fields() {
    const PATHS: [&str; 30] = [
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
    const NUMBERS: [&str; 12] = [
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
    const FORMS: [&str; 12] = [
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
    const CALLS: [&str; 8] = [
        "get(N, N)",
        "set(N, N, 'T', N)",
        "remove_row(N)",
        "add_score(N)",
        "add_lines(N)",
        "random(N, N)",
        "show(N, N)",
        "refresh()",
    ];
    fuzz(300, |dice| {
        let mut line = || match dice.random_ratio(1, 4) {
            true => format!(
                "pack:on('tick', function(game) game:{} end)\n",
                CALLS.choose(dice).unwrap()
            ),
            false => {
                format!("pack.{} = {}\n", PATHS.choose(dice).unwrap(), FORMS.choose(dice).unwrap())
            }
        };
        let template = line() + &line();
        let number = |part: &str| format!("{part}({})", NUMBERS.choose(dice).unwrap());
        let (head, tail) = template.rsplit_once('N').unwrap_or(("", &template));
        let changes =
            if head.is_empty() { String::new() } else { head.split('N').map(number).collect() }
                + tail;
        plays(&variant(&changes), dice)
    });
}
