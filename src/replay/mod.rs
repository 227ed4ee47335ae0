//! Recording a game, storing it, and playing it again.

mod aids;
mod codes;
mod format;
mod frame;
mod match_info;
mod playback;
mod recorder;
mod rerun;
#[cfg(test)]
mod tests;
mod timeline;
mod upgrade;
mod verified;

use std::sync::Arc;

pub(crate) use aids::{Aid, Aids};
pub(crate) use match_info::{MatchInfo, RoundResult};
pub use playback::Playback;
pub(crate) use playback::checksum;
pub use recorder::Recorder;
pub(crate) use rerun::Rerun;
pub(crate) use timeline::Moment;
pub(crate) use verified::Verified;

use crate::Result;
use crate::game::{Input, Outcome, Step};
use crate::script::{Bundle, GameSpec};

/// The extension of a replay's file name.
pub(crate) const EXTENSION: &str = "luamino";

/// The interval between checksums.
const CHECKSUM_TICKS: u64 = 120;

/// A whole game: its sealed sources, its set-up, its inputs and its result.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(crate) bundle: Arc<Bundle>,
    pub(crate) spec: GameSpec,
    /// Each input and message, with the number of ticks that had passed.
    pub(crate) inputs: Vec<(u32, Step)>,
    checksums: Vec<u32>,
    pub(crate) result: Ending,
    /// The help that the player had. `None` for a file older than version 5.
    pub(crate) aids: Option<Aids>,
    pub(crate) match_info: Option<MatchInfo>,
}

/// The game's state when the recording stopped, as the file claims until it is verified.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ending {
    pub ticks: u64,
    pub score: i64,
    pub lines: i64,
    pub level: i64,
    pub outcome: Option<Outcome>,
    /// The message of the script error that ended the game.
    pub fault: Option<String>,
    checksum: u32,
}

impl Replay {
    /// Returns the hexadecimal SHA-256 of every source that the game used, the library included.
    pub fn rules_hash(&self) -> String {
        self.bundle.hash()
    }

    /// Returns whether the bot played the game to its end. An old replay lists no aids, but shows
    /// this by its inputs: a person's all come from keys.
    pub(crate) fn is_by_bot(&self) -> bool {
        match self.aids {
            Some(aids) => aids.has(Aid::Bot) && !aids.has(Aid::PlayOn),
            None => {
                self.inputs.iter().any(|(_, input)| matches!(input, Step::Input(Input::Act(_))))
            }
        }
    }

    /// Every input and tick, in order.
    pub(crate) fn into_steps(self) -> impl Iterator<Item = Step> {
        let (length, mut ticks) = (self.result.ticks, 0);
        let mut inputs = self.inputs.into_iter().peekable();
        std::iter::from_fn(move || match inputs.next_if(|&(tick, _)| u64::from(tick) == ticks) {
            Some((_, step)) => Some(step),
            None => (ticks < length).then(|| {
                ticks += 1;
                Step::Tick
            }),
        })
    }

    /// Plays the whole game again, and returns the playback at its end. If the game was part of a
    /// match, the other wells are verified too, with their messages and the winners.
    ///
    /// # Errors
    /// The sources do not load, or the game does not go as it was recorded.
    pub fn verify(self) -> Result<Playback> {
        Ok(Rerun::of(self)?.into_own_playback())
    }
}
