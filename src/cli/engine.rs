//! The flags that put an outside bot in our bot's place.

use std::path::Path;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::bot::protocol::Launch;
use crate::{Error, Result};

#[derive(Args, Default)]
pub(super) struct EngineFlags {
    /// Let an outside bot of the Tetris Bot Protocol play: its program, and any arguments
    #[arg(long, value_name = "COMMAND", conflicts_with = "goal")]
    engine: Option<String>,
    /// How long the engine may think before it is asked for each move
    #[arg(long, value_name = "MS", default_value_t = 40, requires = "engine", value_parser = value_parser!(u64).range(..=60_000))]
    engine_think: u64,
    /// How long it may then take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "engine", value_parser = value_parser!(u64).range(1..=3600))]
    engine_timeout: u64,
}

impl EngineFlags {
    /// The command is split as a shell would split it, but no shell runs.
    pub fn launch(&self) -> Result<Option<Launch>> {
        let Some(command) = &self.engine else { return Ok(None) };
        let refusal = |why| Error::new(format!("the engine's command {why}")).blame_command_line();
        let words = match Path::new(command).is_file() {
            true => vec![command.clone()],
            false => {
                shlex::split(command).ok_or_else(|| refusal("has a quote that is not closed"))?
            }
        };
        let (program, arguments) = words.split_first().ok_or_else(|| refusal("is empty"))?;
        Ok(Some(Launch {
            program: program.clone(),
            arguments: arguments.to_vec(),
            thinking: Duration::from_millis(self.engine_think),
            patience: Duration::from_secs(self.engine_timeout),
        }))
    }
}
