//! Players for any pack.
//!
//! A [`Bot`] steers each piece to the [`Placement`] that its [`Adviser`] chooses, or plays the
//! [`ListedMove`] that it takes from a pack's `find_moves`. The advisers are:
//!
//! - `planner`, which survives where full rows clear, by what it sees alone;
//! - [`Thinker`], which plays for a goal. It learns the rules from a shadow: a second game, which is
//!   fed every step of the real one;
//! - `protocol`'s engine, which is an outside program;
//! - `background`, which runs either of the last two off the frame's path.

#[cfg(feature = "app")]
pub(crate) mod background;
mod evaluation;
mod levels;
mod listed_move;
mod movegen;
mod placement;
mod planner;
#[cfg(feature = "cli")]
pub(crate) mod protocol;
mod route;
pub(crate) mod solve;
mod steering;
#[cfg(test)]
mod tests;
mod think;

#[cfg(feature = "app")]
pub(crate) use self::background::{BackgroundAdviser, BotConfig};
pub(crate) use self::evaluation::Value;
pub(crate) use self::levels::BotLevel;
pub(crate) use self::listed_move::ListedMove;
pub(crate) use self::placement::{Finish, Placement};
pub(crate) use self::steering::{Advice, Adviser, Answer};
pub use self::steering::{Bot, Tempo};
pub(crate) use self::think::{
    Clearing, Contradiction, Effort, GivenPosition, LOSS, MoveNoise, Thinker, ThinkerConfig,
    Weights, check_described_clears, goal_count, simulate, simulate_listed,
};

/// As much as a main thread has, so that a script can nest as deeply on a bot's thread as there.
pub(crate) const STACK_BYTES: usize = 8 << 20;
