//! `luamino completions` and `luamino manual`, which describe the command line to other programs.

use std::fs;
use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{CommandLine, output};
use crate::{Error, Result};

#[derive(Args)]
pub(super) struct Completions {
    /// The shell that is to read it
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "luamino", &mut script);
        output::print(String::from_utf8_lossy(&script).trim_end())
    }
}

#[derive(Args)]
pub(super) struct Manual {
    /// Where to write them, such as ~/.local/share/man/man1
    folder: PathBuf,
}

impl Manual {
    pub fn run(self) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(CommandLine::command(), &self.folder))
            .map_err(|cause| {
                Error::new(format!("cannot write the manual: {cause}"))
                    .in_file(self.folder.display())
            })
    }
}
