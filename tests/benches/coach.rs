//! How many planted blunders the coach finds, and how long it takes beside the bot's own moves.

use luamino::internal::{bot_game, review};
use luamino::{Catalog, Choice, Controls, Opening, Pack, Recorder};

use crate::{quickest, time};

const BLUNDERS: usize = 25;
const MOVES: u64 = 60;

/// Rules that no weights were trained on: a narrow well, odd pieces, and a curve of its own.
const ODDMENTS: &str = r####"
    local pack = require("luamino").extend "classic"
    pack.name, pack.well.width, pack.previews, pack.bot = "Oddments", 8, 2, nil
    pack.pieces.S, pack.pieces.Z = nil, nil
    pack.pieces.V = { shape = "#.\n##", color = "green" }
    pack.pieces.P = { shape = "##.\n###", color = "red" }
    function pack.score(lock) return ({ 10, 60, 90, 120 })[lock.lines] or 0 end
    return pack"####;

pub fn run() {
    let mut totals = [0; 4];
    for name in ["modern", "classic", "blobs", "oddments"] {
        let mut counts = [0; 4];
        for seed in 0.. {
            let (replay, mut planted) =
                bot_game(load(Choice::new(name), seed), MOVES, true).unwrap();
            let (judged, flagged) = review(replay).unwrap();
            let (sound, blamed) = (
                (if judged == 0 { MOVES } else { judged }) as usize - planted.len(),
                flagged.iter().filter(|number| !planted.contains(number)).count(),
            );
            planted.truncate(BLUNDERS - counts[1]);
            let found = planted.iter().filter(|number| flagged.contains(number)).count();
            add(&mut counts, [found, planted.len(), blamed, sound]);
            if counts[1] == BLUNDERS {
                break;
            }
        }
        print_counts(name, counts);
        add(&mut totals, counts);
    }
    print_counts("all", totals);
    time_a_sprint();
}

fn add(totals: &mut [usize; 4], more: [usize; 4]) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}

fn print_counts(name: &str, [found, planted, blamed, sound]: [usize; 4]) {
    let share = 100.0 * blamed as f64 / sound as f64;
    println!(
        "  {name:9}found {found} of {planted}; flagged {blamed} of {sound} sound moves, {share:.1}%"
    );
}

fn load(mut choice: Choice, seed: u64) -> Pack {
    let mut catalog = Catalog::default();
    catalog.add_file("packs/oddments.lua", ODDMENTS);
    choice.setup.seed = seed;
    catalog.load(&choice).unwrap()
}

fn time_a_sprint() {
    let sprint = || {
        let mut choice = Choice::new("modern");
        choice.mods.push("sprint".into());
        load(choice, 0)
    };
    let own = quickest(|| time(|| bot_game(sprint(), 100, false).unwrap()));
    let (careless, _) = bot_game(sprint(), 1000, true).unwrap();
    let mut by_hand = Recorder::start(sprint(), &Opening::default()).unwrap();
    let mut bot = luamino::Bot::new(luamino::Tempo::Every(6));
    while !by_hand.game().is_over() {
        bot.tick(&mut by_hand);
    }
    for (player, replay) in
        [("with a blunder in ten", careless), ("by the plain bot", by_hand.replay())]
    {
        let moves = review(replay.clone()).unwrap().0;
        let taken = quickest(|| time(|| review(replay.clone())));
        let ratio = taken.as_secs_f64() / own.as_secs_f64();
        println!(
            "  a sprint {player}, {moves} moves: {taken:.0?}, {ratio:.2}× the bot's 100 moves"
        );
    }
}
