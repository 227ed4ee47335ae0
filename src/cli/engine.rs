//! The flags that put an outside bot in our bot's place.

use std::path::Path;
use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};

use crate::bot::protocol::Launch;
use crate::{Error, Result};

#[derive(Args, Default)]
pub(super) struct EngineFlags {
    /// Let an outside bot of the Tetris Bot Protocol play: its program, and any arguments
    #[arg(long, value_name = "COMMAND", conflicts_with = "goal", group = "engines")]
    engine: Option<String>,
    #[command(flatten)]
    patience: Patience,
}

/// The flags that name an engine belong to the group `engines`.
#[derive(Args, Default)]
#[command(group(ArgGroup::new("engines").multiple(true)))]
pub(super) struct Patience {
    /// How long the engine may think before it is asked for each move
    #[arg(long, value_name = "MS", default_value_t = 40, requires = "engines", value_parser = value_parser!(u64).range(..=60_000))]
    engine_think: u64,
    /// How long it may then take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "engines", value_parser = value_parser!(u64).range(1..=3600))]
    engine_timeout: u64,
}

impl EngineFlags {
    pub fn launch(&self) -> Result<Option<Launch>> {
        self.engine.as_deref().map(|command| self.patience.launch(command)).transpose()
    }
}

impl Patience {
    /// The command is split as a shell would split it, but no shell runs.
    pub fn launch(&self, command: &str) -> Result<Launch> {
        let refusal = |why| Error::new(format!("the engine's command {why}")).blame_command_line();
        let words = match Path::new(command).is_file() {
            true => vec![command.to_owned()],
            false => {
                shlex::split(command).ok_or_else(|| refusal("has a quote that is not closed"))?
            }
        };
        let (program, arguments) = words.split_first().ok_or_else(|| refusal("is empty"))?;
        Ok(Launch {
            program: program.clone(),
            arguments: arguments.to_vec(),
            thinking: Duration::from_millis(self.engine_think),
            patience: Duration::from_secs(self.engine_timeout),
        })
    }
}
