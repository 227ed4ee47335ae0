//! What verifying a replay prints.

use std::fmt;

use serde::Serialize;

use super::Playback;
use crate::Result;
use crate::game::Report;

#[derive(Serialize)]
pub(crate) struct Verified {
    #[serde(flatten)]
    report: Report,
    rules_hash: String,
}

impl Verified {
    /// A game that ended in a script error gives that error.
    pub fn of(finished: &Playback) -> Result<Self> {
        finished.game().check()?;
        Ok(Self { report: finished.game().report(), rules_hash: finished.replay().rules_hash() })
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nrules   {}", self.report, self.rules_hash)
    }
}
