//! Tests that need the game's internals: a game that is saved and restored at random must end the
//! same as one played straight through, and the golden replays must keep their instruction counts.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::moves::{Move, make_moves};
use crate::random::for_all_from;
use crate::replay::checksum;
use crate::script::{Echo, Role};
use crate::{Bot, Catalog, Choice, Error, Game, Opening, Replay, Report, Tempo};

#[derive(Clone, Copy, Debug)]
enum TestStep {
    Move(Move),
    /// The bot places a piece, so that games last and clear lines.
    Piece,
    Save,
    Restore(prop::sample::Index),
}

fn steps(max: usize) -> impl Strategy<Value = Vec<TestStep>> {
    let step = prop_oneof![
        4 => any::<u8>().prop_map(|number| TestStep::Move(Move::numbered(number))),
        8 => Just(TestStep::Piece),
        2 => Just(TestStep::Save),
        1 => any::<prop::sample::Index>().prop_map(TestStep::Restore),
    ];
    vec(step, 0..max)
}

fn place_a_piece(game: &mut Game, moves: &mut Vec<Move>) {
    let (mut bot, locks) = (Bot::new(Tempo::Every(0)), game.state().locks);
    for _ in 0..200 {
        let next = bot.next_input(game).map_or(Move::Ticks(1), Move::Input);
        next.make(game);
        moves.push(next);
        if game.is_over() || game.state().locks > locks {
            break;
        }
    }
}

/// Returns the report, the fault, the checksum, the instruction count and the printed lines.
fn all_of(game: &Game) -> (Report, Option<Error>, u32, u64, Vec<String>) {
    let trace = game.trace();
    (game.report(), game.fault().cloned(), checksum(game.state()), trace.total, trace.printed)
}

fn assert_as_straight(catalog: &Catalog, choice: &Choice, steps: &[TestStep]) -> Vec<Error> {
    let start = || {
        let pack = catalog.load_watching(choice, Echo::Quiet).0;
        pack.and_then(|pack| pack.start(&Opening::default())).unwrap()
    };
    let (mut game, mut moves, mut faults) = (start(), Vec::new(), Vec::new());
    let mut saved = vec![(game.snapshot(), Vec::new())];
    for step in steps {
        match step {
            TestStep::Move(next) => {
                next.make(&mut game);
                moves.push(*next);
            }
            TestStep::Piece => place_a_piece(&mut game, &mut moves),
            TestStep::Save => saved.push((game.snapshot(), moves.clone())),
            TestStep::Restore(index) => {
                faults.extend(game.fault().cloned());
                let (snapshot, earlier) = index.get(&saved);
                game.restore(snapshot).unwrap();
                moves.clone_from(earlier);
            }
        }
    }
    let mut straight = start();
    make_moves(&mut straight, &moves);
    assert_eq!(all_of(&game), all_of(&straight), "{choice:?}");
    faults
}

#[test]
fn on_every_bundled_pack_and_mod() {
    let catalog = Catalog::default();
    let names = |role| catalog.list(role).into_iter().map(|listing| listing.name);
    let packs: Vec<String> = names(Role::Pack).collect();
    let alone = packs.iter().map(Choice::new);
    let changed = names(Role::Mod)
        .zip(packs.iter().cycle())
        .flat_map(|(name, pack)| [(name.clone(), pack.as_str()), (name, "modern")])
        .map(|(name, pack)| Choice { mods: vec![name], ..Choice::new(pack) })
        .filter(|choice| catalog.fits(choice));
    for (seed, mut choice) in (0..).zip(alone.chain(changed)) {
        choice.setup.seed = seed;
        for_all_from(seed, 3, steps(120), |steps| {
            _ = assert_as_straight(&catalog, &choice, &steps)
        });
    }
}

#[test]
fn on_a_mod_that_uses_every_method() {
    let mut catalog = Catalog::default();
    catalog.add_file("mods/everything.lua", include_str!("../../tests/format/everything.lua"));
    for (seed, pack) in (0..).zip(["modern", "classic", "arcade", "gems", "tray", "swap"]) {
        let choice = Choice { mods: vec!["everything".into()], ..Choice::new(pack) };
        for_all_from(seed, 6, steps(80), |steps| {
            assert_eq!(assert_as_straight(&catalog, &choice, &steps), []);
        });
    }
}

/// Each entry is the body of a mod, and part of the message of the fault that it causes, if any.
const AWKWARD_MODS: [(&str, Option<&str>); 5] = [
    (
        "local seen, count, text = {}, 0, ''
         pack:on('lock', function(game, lock)
           count, seen[lock], text = count + math.random(9), true, text .. tostring(lock):rep(99)
           for old in pairs(seen) do if game:random(4) == 1 then seen[old] = nil end end
           seen[count % 7] = lock.cells
           print(count, #seen, #text)
           game:add_score(#seen + count)
         end)",
        None,
    ),
    (
        "function pack.find_clear(game)
           local clear = { rows = game:full_rows() }
           for i = 1, game.score % 900 do clear['_' .. i] = {} end
           return clear
         end
         pack:on('lock', function(game)
           game:add_score(97)
           stray = pcall(require, 'luamino.nothing') or pcall(game.set, game, 1, 1, 'nothing')
           game:show('Width', require('luamino.transform').measure(pack.pieces.I, pack).widest)
         end)",
        None,
    ),
    ("pack:on('lock', function() assert(math.random(6) > 1, 'unlucky') end)", Some("unlucky")),
    (
        "pack:on('lock', function() while math.random(6) == 1 do ('').rep('', 1e9) end end)",
        Some("instructions"),
    ),
    (
        "local kept, piece = {}, ('x'):rep(1e3):rep(3e2)
         pack:on('lock', function() for i = 1, 50 do kept[#kept + 1] = { piece .. i } end end)",
        Some("memory"),
    ),
];

#[test]
fn on_scripts_that_remember_fail_and_run_out() {
    for (seed, (body, fault)) in (0..).zip(AWKWARD_MODS) {
        let mut catalog = Catalog::default();
        let library = "require 'luamino.transform'";
        catalog.add_file("mods/awkward.lua", format!("{library} return function(pack) {body} end"));
        let choice = Choice { mods: vec!["awkward".into()], ..Choice::new("modern") };

        let faults = std::cell::RefCell::new(Vec::new());
        for_all_from(seed, if fault.is_some() { 5 } else { 12 }, steps(60), |steps| {
            faults.borrow_mut().extend(assert_as_straight(&catalog, &choice, &steps));
        });
        let faults: Vec<String> = faults.take().iter().map(Error::to_string).collect();
        assert_eq!(faults.is_empty(), fault.is_none(), "{body}\n{faults:?}");
        assert!(faults.iter().all(|text| text.contains(fault.unwrap())), "{faults:?}");
    }
}

/// A game that fits its budget today must keep fitting. A count that changes means that the meter
/// or Lua has changed, which needs a reason.
#[test]
fn the_golden_replays_take_the_instructions_that_they_always_have() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays");
    let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let pinned: BTreeMap<String, u64> = serde_json::from_slice(&read("instructions.json")).unwrap();

    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let counted = files.filter_map(|file| {
        let name = file.to_str()?.strip_suffix(".luamino")?.to_owned();
        let playback = Replay::decode(&read(file.to_str()?)).and_then(Replay::verify).unwrap();
        Some((name, playback.game().trace().total))
    });
    assert_eq!(counted.collect::<BTreeMap<_, _>>(), pinned);
}
