//! Games of the bot's own with blunders planted in them, by which the coach is measured.
//!
//! A blunder is chosen by what it does to the well, and never by the value that the coach judges by.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Coach;
use super::judge::Target;
use super::why::{Aftermath, holes_by_column};
use crate::bot::{Advice, Bot, Clearing, Effort, Placement, Tempo, Thinker, ThinkerConfig};
use crate::game::State;
use crate::{Controls, Opening, Pack, Recorder, Replay, Result};

/// After a blunder the bot makes this many moves of its own, at least.
const SOUND_MOVES: u64 = 9;

/// Plays up to `moves` moves, and returns the replay with the numbers of the moves that are
/// blunders. With `plants` false there are none.
pub fn bot_game(pack: Pack, moves: u64, plants: bool) -> Result<(Replay, Vec<u64>)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(pack.rules.seed);
    let mut thinker = Thinker::new(&ThinkerConfig::for_pack(&pack, None, Effort::default()))?;
    thinker.set_weights(thinker.own_weights());
    let (mut recorder, mut planted) = (Recorder::start(pack, &Opening::default())?, Vec::new());
    let mut bot = Bot::new(Tempo::Instant);
    let mut chosen_for = None;
    while !recorder.game().is_over() && recorder.game().state().locks < moves {
        let state = recorder.game().state();
        if state.steerable().is_some() && chosen_for.replace(state.locks) != Some(state.locks) {
            let Some(best) = thinker.best_placement() else { break };
            let is_due = plants && state.locks >= planted.last().unwrap_or(&0) + SOUND_MOVES;
            let blunders = if is_due { blunders(&mut thinker, best) } else { Vec::new() };
            let blunder = (!blunders.is_empty())
                .then(|| blunders[random.random_range(0..blunders.len() as u32) as usize]);
            planted.extend(blunder.map(|_| state.locks + 1));
            bot = Bot::with_adviser(Tempo::Instant, Box::new(Target(blunder.unwrap_or(best))));
        }
        thinker.feed(bot.play_step(&mut recorder));
    }
    Ok((recorder.replay(), planted))
}

/// The placements that leave a hole more than there was and than `best` leaves. Where rows do not
/// clear, those that take three links off the stack's chain.
fn blunders(thinker: &mut Thinker, best: Placement) -> Vec<Placement> {
    let before = thinker.state().clone();
    let holes = |state: &State| holes_by_column(state.board.well()).iter().sum::<i32>();
    let chain = thinker.longest_chain_in_reach(&before.board);
    let mut placements = thinker.ranked_placements();
    let best = Aftermath::of(thinker, &Advice::Place(best));
    placements.retain(|placement| {
        let after = Aftermath::of(thinker, &Advice::Place(*placement));
        let is_harmful = match thinker.clearing() {
            Clearing::Rows => holes(&after.state) > holes(&before).max(holes(&best.state)),
            _ => after.chain.max(after.chain_in_reach) + 3 <= chain.min(best.chain_in_reach),
        };
        is_harmful && after.state.outcome.is_none() && placement.is_reachable(&before)
    });
    placements
}

/// Returns how many moves the coach judges, and the numbers of those that it calls mistakes.
pub fn review(replay: Replay) -> Result<(u64, Vec<u64>)> {
    let review = Coach::new(replay)?.finish();
    Ok((review.judged, review.mistakes.iter().map(|mistake| mistake.number).collect()))
}
