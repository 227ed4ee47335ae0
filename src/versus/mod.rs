//! What a match adds to a [table](crate::table): a series of rounds, and play over a network.
//! Nothing here knows a window or a socket.

mod lineup;
pub(crate) mod online;
mod rules;
mod series;
mod words;

pub(crate) use self::lineup::Lineup;
pub(crate) use self::rules::MatchRules;
pub(crate) use self::series::{PlayerStats, Series};
pub(crate) use self::words::{round_words, winners_heading};
use crate::Choice;

/// The mod that makes a pack's clears attack.
const VERSUS_MOD: &str = "versus";

/// Returns whether a name or a path is that of the `versus` mod.
pub(crate) fn is_versus_mod(name: &str) -> bool {
    let stem = std::path::Path::new(name).file_stem();
    stem.is_some_and(|stem| stem.eq_ignore_ascii_case(VERSUS_MOD))
}

/// Adds the `versus` mod, unless the choice has it.
pub(crate) fn with_versus_mod(mut choice: Choice) -> Choice {
    if !choice.mods.iter().any(|name| is_versus_mod(name)) {
        choice.mods.push(VERSUS_MOD.to_owned());
    }
    choice
}
