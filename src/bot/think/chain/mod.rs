//! Builds chains, in a pack that describes its clears in `bot.clears`.
//!
//! [`physics`] pops and drops the blocks of a [`board`], and [`model`] makes that from a pack's
//! description, which [`calibration`] checks. [`search`] looks ahead on the model alone, and
//! [`space`] starts it from the real game.

mod bits;
mod board;
mod calibration;
mod evaluation;
mod model;
mod physics;
mod positions;
mod search;
mod space;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2;
#[cfg(test)]
mod tests;

pub(super) use self::calibration::fit_model;
pub(crate) use self::calibration::{Contradiction, check_described_clears};
pub(super) use self::model::ChainModel;
pub(super) use self::search::Payoffs;
pub(super) use self::space::ChainSpace;
use super::{Value, Weights};
