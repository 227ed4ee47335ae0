//! The command line: one file for each subcommand.

mod arguments;
mod backup;
mod bot;
mod check;
mod engine;
mod files;
mod gif;
mod join;
mod list;
mod manual;
mod matches;
mod new;
#[cfg(not(feature = "window"))]
mod no_window;
mod output;
mod overwrite;
mod perft;
mod picture;
mod play;
mod playing;
mod replay;
mod review;
mod run;
mod scores;
mod serve;
mod share;
mod show;
mod sim;
mod solve;
mod test;
mod train;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Result;

/// A falling-block game whose rules are Lua scripts.
#[derive(Parser)]
#[command(name = "luamino", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    window: play::WindowFlags,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open the window on a pack
    Play(play::PlayArgs),
    /// List the packs and mods, with where each was found
    List(list::ListArgs),
    /// Play scripted moves with no window, and print the result
    Run(run::RunArgs),
    /// Write a working pack or mod in a new folder, with a test and editor settings
    New(new::NewArgs),
    /// Report every error and likely mistake in a pack or a mod
    Check(check::CheckArgs),
    /// Run the Lua tests of a pack or a mod
    Test(test::TestArgs),
    /// Draw every facing, kick and forbidden cell, and the score and speed curves
    Show(show::ShowArgs),
    /// Print a link that plays a pack on the site, with its scripts in it
    Share(share::ShareArgs),
    /// Let the bot play many games, and report the balance
    Sim(sim::SimArgs),
    /// Tune the bot's weights for a pack, and write them as a mod
    Train(train::TrainArgs),
    /// Count the ways to place a queue of pieces
    Perft(perft::PerftArgs),
    /// Search for a win or an empty well
    Solve(solve::SolveArgs),
    /// Be a bot of the Tetris Bot Protocol, on standard input and output
    Bot(bot::ServeBot),
    /// Let two bots fight with no window, and count their wins
    Match(matches::MatchArgs),
    /// Run a relay for matches online
    Serve(serve::ServeArgs),
    /// Enter a room on a relay, or open one
    Join(join::JoinArgs),
    /// Play a replay, verify it, or export it
    Replay(replay::ReplayArgs),
    /// Find the costliest moves of a replay, and better ones
    Review(review::ReviewArgs),
    /// Print the high scores
    Scores(scores::ScoresArgs),
    /// Write your scripts, scores, replays and settings to one file, which the site reads too
    Backup(backup::BackupArgs),
    /// Add what a backup holds to your folder; nothing there is replaced
    Restore(backup::RestoreArgs),
    /// Print a script that completes these commands in a shell
    Completions(manual::CompletionsArgs),
    /// Write a page for `man` about each command
    Manual(manual::ManualArgs),
}

impl CliCommand {
    fn run(self) -> Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Sim(command) => command.run(),
            Self::Train(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Bot(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Join(command) => command.run(),
            Self::Scores(command) => command.run(),
            Self::Share(command) => command.run(),
            Self::Backup(command) => command.run(),
            Self::Restore(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Manual(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Review(command) => command.run(),
        }
    }
}

/// Runs the `luamino` command with the process's arguments.
pub fn main() -> ExitCode {
    let CommandLine { command, window } = CommandLine::parse();
    crate::files_read::start_recording();
    match command.unwrap_or_else(|| CliCommand::Play(window.into())).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(&error);
            ExitCode::from(if error.blames_command_line() { 2 } else { 1 })
        }
    }
}
