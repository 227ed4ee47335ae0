//! Chooses moves for a goal, and learns what they gain from a shadow: a second copy of the game.
//!
//! [`beam`] searches one of two spaces: [`rows`] where full rows clear, and [`simulated`] for any
//! other pack. [`chain`] has a search of its own, for a pack that describes its clears. [`listed`]
//! tries the moves that a pack lists. [`stack`], [`slots`] and [`colours`] count the features that
//! [`weights`] weighs.

mod beam;
mod chain;
mod colours;
mod listed;
mod model;
mod rows;
mod simulated;
mod slots;
mod stack;
mod thinker;
mod weights;

pub(crate) use self::beam::MoveNoise;
pub(crate) use self::chain::{Contradiction, check_described_clears};
pub(crate) use self::listed::simulate_listed;
pub(crate) use self::thinker::{Effort, GivenPosition, Thinker, ThinkerConfig};
pub(crate) use self::weights::{Clearing, Weights};
use super::Placement;
use super::evaluation::Value;
use crate::game::{Cue, Game, Goal, Phase, State};

/// The value of losing. It outweighs any stack.
pub(crate) const LOSS: Value = -(1 << 48);

/// The count that the goal is to raise, if it has one.
pub(crate) fn goal_count(state: &State, goal: Goal) -> i64 {
    match goal {
        Goal::Score => state.score,
        Goal::Attack => state.notes.sent.try_into().unwrap_or(i64::MAX),
        Goal::Survive | Goal::Win => 0,
    }
}

/// Makes a placement on the shadow with no steering, and tells whether its piece was available.
pub(crate) fn simulate(shadow: &mut Game, placement: &Placement, watch: impl FnMut(&Cue)) -> bool {
    let is_in_play = |state: &State| state.piece.is_some_and(|it| it.piece == placement.piece);
    let is_ready = shadow.state().phase == Phase::Falling
        && if placement.hold {
            shadow.simulate_hold(placement.piece)
        } else {
            is_in_play(shadow.state())
        };
    if is_ready {
        shadow.simulate_lock(placement.piece, placement.pose, placement.last_move(), watch);
    }
    is_ready
}

fn fingerprint(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(1, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
