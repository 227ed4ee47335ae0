//! Matches: several games on the same rules and seed, whose attacks reach one another.
//!
//! A [`Round`] passes the attacks and names the winner. [`Local`] plays one on this machine, and
//! [`online`] on several. A [`Series`] counts rounds. Nothing here knows a window or a socket.

mod local;
pub(crate) mod online;
mod pilot;
mod round;
mod series;
#[cfg(test)]
mod tests;

pub(crate) use self::local::Local;
pub(crate) use self::pilot::Pilot;
use self::round::Round;
pub(crate) use self::series::{Entrant, Series};
use crate::{Choice, Controls, Input, Replay};

/// The mod that makes a pack's clears attack.
const MOD: &str = "versus";

/// One seat's game, and whatever plays or shows it.
pub(crate) trait Side: Controls {
    /// The game so far.
    fn replay(&self) -> Replay;

    /// The next input that a bot wants to make before the coming tick.
    fn wish(&mut self) -> Option<Input>;
}

/// Adds the mod `versus`, unless that is there by its name or its path.
pub(crate) fn armed(mut choice: Choice) -> Choice {
    let is_it = |name: &String| {
        std::path::Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(MOD))
    };
    if !choice.mods.iter().any(is_it) {
        choice.mods.push(MOD.to_owned());
    }
    choice
}
