//! The command line: one file for each subcommand.

mod arguments;
mod files;
mod list;
mod output;
mod perft;
mod play;
mod replay;
mod run;
mod scores;
mod sim;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Result;

/// A falling-block game whose rules are Lua scripts.
#[derive(Parser)]
#[command(name = "luamino", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window on a pack
    Play(play::Play),
    /// List the packs and mods, with where each was found
    List(list::List),
    /// Play scripted moves with no window, and print the result
    Run(run::Run),
    /// Let the bot play many games, and report the balance
    Sim(sim::Sim),
    /// Count the ways to place a queue of pieces
    Perft(perft::Perft),
    /// Play a replay, verify it, or export it
    Replay(replay::Replay),
    /// Print the high scores
    Scores(scores::Scores),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Sim(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Scores(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Replay(command) => command.run(),
        }
    }
}

/// Runs the `luamino` command with the process's arguments.
pub fn main() -> ExitCode {
    match CommandLine::parse().command.unwrap_or_else(|| Command::Play(play::Play::default())).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(&error);
            ExitCode::from(if error.blames_command_line() { 2 } else { 1 })
        }
    }
}
