//! `luamino play`

use clap::Args;

use crate::{Error, Result};

#[derive(Args, Default)]
pub(super) struct Play {}

impl Play {
    pub fn run(self) -> Result<()> {
        Err(Error::new("this command is not built yet"))
    }
}
