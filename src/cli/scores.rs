//! `luamino scores`

use clap::Args;

use crate::{Error, Result};

#[derive(Args, Default)]
pub(super) struct Scores {}

impl Scores {
    pub fn run(self) -> Result<()> {
        Err(Error::new("this command is not built yet"))
    }
}
