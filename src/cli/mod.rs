//! The command line: one file for each subcommand.

mod arguments;
mod files;
mod list;
mod output;
mod replay;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Result;

/// A falling-block game whose rules are Lua scripts.
#[derive(Parser)]
#[command(name = "luamino", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the packs and mods, with where each was found
    List(list::List),
    /// Play scripted moves with no window, and print the result
    Run(run::Run),
    /// Play a replay, verify it, or export it
    Replay(replay::Replay),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::List(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Replay(command) => command.run(),
        }
    }
}

/// Runs the `luamino` command with the process's arguments.
pub fn main() -> ExitCode {
    match CommandLine::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(&error);
            ExitCode::from(if error.blames_command_line() { 2 } else { 1 })
        }
    }
}
