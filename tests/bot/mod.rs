//! The bot, and the commands that search and simulate.

mod goals;
mod perft;
mod play;
mod protocol;
mod sim;
mod solve;
