//! The bot, and the commands that search and simulate.

#[cfg(feature = "cli")]
mod chains;
#[cfg(feature = "cli")]
mod goals;
#[cfg(feature = "cli")]
mod perft;
mod play;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod sim;
#[cfg(feature = "cli")]
mod solve;
