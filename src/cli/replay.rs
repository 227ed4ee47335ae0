//! `luamino replay`

use std::path::PathBuf;

use clap::Args;

use super::play::WindowFlags;
use super::{files, gif, output};
use crate::app::{Launch, Start};
use crate::game::fumen::FumenRecorder;
use crate::replay::{Playback, Replay, Rerun, Verified};
use crate::{Error, Result};

#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The replay's file
    file: PathBuf,
    /// Play it with no window, and print the result with a hash of the rules
    #[arg(long)]
    verify: bool,
    /// Export it as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Export it as a fumen string, with a page for each piece
    #[arg(long, value_name = "FILE")]
    fumen: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long, requires = "verify")]
    json: bool,
    #[command(flatten)]
    window: WindowFlags,
}

impl ReplayArgs {
    pub fn run(self) -> Result<()> {
        let bytes = files::read(&self.file, Replay::MAX_FILE_BYTES)?;
        let in_file = |error: Error| error.in_file(self.file.display());
        let replay = Replay::decode(&bytes).map_err(in_file)?;
        let gif = self.gif.as_deref().map(files::Output::new).transpose()?;
        let fumen = self.fumen.as_deref().map(files::Output::new).transpose()?;
        let is_exported = gif.is_some() || fumen.is_some();
        if let Some(fumen) = fumen {
            let pages = fumen_pages(replay.clone()).map_err(in_file)?;
            fumen.write(format!("{pages}\n").as_bytes())?;
        }
        if let Some(gif) = gif {
            gif.write(&animate(replay.clone()).map_err(in_file)?)?;
        }
        match (self.verify, is_exported) {
            (true, _) => {
                let fault = replay.result.fault.clone();
                print_verified(Rerun::of(replay).map_err(in_file)?, fault.as_deref(), self.json)
            }
            (false, true) => Ok(()),
            (false, false) => self.window.open(Launch::new(Start::Replay(replay.into()))),
        }
    }
}

fn print_verified(rerun: Rerun, recorded_fault: Option<&str>, json: bool) -> Result<()> {
    let verified = Verified::of(rerun)?;
    if let Some(fault) = recorded_fault {
        let fault = crate::text::printable(fault);
        output::note(format_args!(
            "note: the recording ends in an error that did not happen on this machine: {fault}"
        ));
    }
    output::print_result(&verified, json)
}

fn animate(replay: Replay) -> Result<Vec<u8>> {
    let progress = output::progress_bar(replay.result.ticks);
    let bytes = gif::export(replay, &progress);
    progress.finish_and_clear();
    bytes
}

fn fumen_pages(replay: Replay) -> Result<String> {
    let mut playback = Playback::new(replay)?;
    let mut recorder = FumenRecorder::new(playback.game().state())?;
    while playback.step()? {
        recorder.follow(playback.game().state())?;
    }
    recorder.finish()
}
