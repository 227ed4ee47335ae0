//! Searches for a win or an empty well.
//!
//! Two searches take turns. Each is a beam that widens every round, so a round that prunes no line
//! has tried them all. [`BitSearch`] looks for an empty well where full rows clear. [`GameSearch`]
//! plays every placement on the game, so it finds whatever the scripts call a win, but it is a
//! thousand times slower. Every solution has been played on the game.

mod abilities;
mod bit_search;
mod game_search;
mod piece_order;
mod region;
mod sequence;
#[cfg(test)]
mod tests;

pub(crate) use self::abilities::ScriptAbilities;
use self::bit_search::BitSearch;
use self::game_search::GameSearch;
use self::sequence::Sequence;
use super::Placement;
use crate::Result;
use crate::game::Game;
use crate::work::{Budget, WorkMark};

/// No solution is longer than this.
pub(crate) const MAX_PIECES: usize = 64;
/// [`BitSearch`] does this much work before [`GameSearch`] gets a turn.
const HEAD_START: u64 = 200_000_000;
/// The least work for each half of a [`sample`].
const SAMPLE_WORK: u64 = 200_000_000;

pub(crate) struct SolveTask {
    /// How many pieces may be played, from the one in play on, besides one that is already held.
    /// With `None` it plays those that the pack deals.
    pub pieces: Option<usize>,
    pub abilities: ScriptAbilities,
    pub max_work: u64,
}

pub(crate) enum SolveResult {
    Solved(Solution),
    Impossible,
    /// The search ran out of work, or the scripts allow moves that it does not know.
    Undecided,
}

pub(crate) struct Solution {
    /// Never empty, unless the game was won before any piece was placed.
    pub placements: Vec<Placement>,
    /// The solution in move words.
    pub moves: String,
}

/// How a round of a search ended.
enum BeamResult {
    Solved(Solution),
    /// The beam pruned some lines, so a wider one may do better.
    Pruned,
    /// The search has no more to try. That is a proof if it knew every move.
    Exhausted {
        is_proof: bool,
    },
}

/// Searches for a solution, and leaves the game as it was.
///
/// # Errors
/// A script fails in a line that is tried.
pub(crate) fn solve(game: &mut Game, task: &SolveTask) -> Result<SolveResult> {
    let before = game.snapshot();
    let was_muted = game.mute(true);
    let result = search(game, task);
    game.mute(was_muted);
    game.restore(&before)?;
    result
}

/// The first move of a way to a win or an empty well, with the pieces that a player can see.
/// It leaves the game as it was. A unit of work is about a nanosecond.
pub(crate) fn hint(game: &mut Game, max_work: u64) -> Option<Placement> {
    let state = game.state();
    state.steerable()?;
    let task = SolveTask {
        pieces: Some(1 + state.queue.len()),
        abilities: ScriptAbilities::ANY,
        max_work,
    };
    match solve(game, &task) {
        Ok(SolveResult::Solved(solution)) => solution.placements.first().copied(),
        _ => None,
    }
}

fn search(game: &mut Game, task: &SolveTask) -> Result<SolveResult> {
    let budget = Budget::of(task.max_work);
    let mut sequence = Sequence::new(game, task, budget)?;
    if let Some(solution) = sequence.solution() {
        return Ok(SolveResult::Solved(solution));
    }
    let mut bit_search = BitSearch::new(&mut sequence, task)?;
    let mut game_search = Some(GameSearch::new(task.abilities));
    let (mut bit_work, mut game_work) = (0, 0);
    let head_start = HEAD_START.min(task.max_work / 2);

    while !budget.is_spent() {
        let began = WorkMark::now();
        let is_game_turn = task.abilities.alters_rules && bit_work > game_work + head_start;
        let (round, is_bit_search) = match (&mut bit_search, &mut game_search) {
            (Some(bit_search), None) => (bit_search.round(&mut sequence)?, true),
            (Some(bit_search), Some(_)) if !is_game_turn => {
                (bit_search.round(&mut sequence)?, true)
            }
            (_, Some(game_search)) => (game_search.round(&mut sequence)?, false),
            (None, None) => break,
        };
        *(if is_bit_search { &mut bit_work } else { &mut game_work }) += began.work_since();
        match round {
            BeamResult::Solved(solution) => return Ok(SolveResult::Solved(solution)),
            BeamResult::Pruned => {}
            BeamResult::Exhausted { is_proof: true } => {
                let rests_on_text = is_bit_search || !task.abilities.reads_route;
                if rests_on_text && let Some(solution) = sample(&mut sequence, task)? {
                    return Ok(SolveResult::Solved(solution));
                }
                if is_bit_search && sequence.has_seen_an_edit {
                    bit_search = None;
                } else if !budget.is_spent() {
                    return Ok(SolveResult::Impossible);
                }
            }
            BeamResult::Exhausted { .. } if is_bit_search => bit_search = None,
            BeamResult::Exhausted { .. } => game_search = None,
        }
    }
    Ok(SolveResult::Undecided)
}

/// Checks a "no" that rests on the scripts' text: plays some lines on the game, assuming nothing of
/// the scripts, and gives any that wins. Half of the work tries one route to each placement, and
/// half tries each last move too.
fn sample(sequence: &mut Sequence<'_>, task: &SolveTask) -> Result<Option<Solution>> {
    let (whole, mut solution) = (sequence.budget, None);
    for reads_route in [false, true] {
        sequence.budget = whole.remaining().up_to(SAMPLE_WORK.max(task.max_work / 50));
        let mut game_search =
            GameSearch::new(ScriptAbilities { reads_route, ..ScriptAbilities::ANY });
        while solution.is_none() && !sequence.budget.is_spent() {
            match game_search.round(sequence)? {
                BeamResult::Solved(found) => solution = Some(found),
                BeamResult::Pruned => {}
                BeamResult::Exhausted { .. } => break,
            }
        }
    }
    sequence.budget = whole;
    sequence.rewind()?;
    Ok(solution)
}
