//! The bot, and the commands that search and simulate.

mod perft;
mod play;
mod protocol;
mod sim;
mod solve;
