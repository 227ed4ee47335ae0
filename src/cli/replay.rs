//! `luamino replay`

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{files, output};
use crate::game::Report;
use crate::{Result, replay};

#[derive(Args)]
pub(super) struct Replay {
    /// The replay's file
    file: PathBuf,
    /// Play it with no window, and print the result with a hash of the rules
    #[arg(long)]
    verify: bool,
    /// Print the result as one JSON object
    #[arg(long, requires = "verify")]
    json: bool,
}

#[derive(Serialize)]
struct Verified {
    #[serde(flatten)]
    report: Report,
    rules_hash: String,
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nrules   {}", self.report, self.rules_hash)
    }
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let bytes = files::read(&self.file, replay::Replay::LONGEST_FILE)?;
        let replay =
            replay::Replay::decode(&bytes).map_err(|error| error.in_file(self.file.display()))?;
        self.verify(replay)
    }

    fn verify(&self, replay: replay::Replay) -> Result<()> {
        let playback = replay.verify().map_err(|error| error.in_file(self.file.display()))?;
        playback.game().check()?;
        if let Some(fault) = &playback.replay().result.fault {
            let fault = crate::text::printable(fault);
            output::note(format_args!(
                "note: the recording ends in an error that did not happen on this machine: {fault}"
            ));
        }
        output::print_result(
            &Verified {
                report: playback.game().report(),
                rules_hash: playback.replay().rules_hash(),
            },
            self.json,
        )
    }
}
