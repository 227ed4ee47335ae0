//! The flags of the subcommands in which the bot plays.

use std::num::NonZero;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::bot::protocol::EngineCommand;
use crate::bot::{Adviser, Bot, Effort, MoveNoise, Tempo, Thinker, ThinkerConfig};
use crate::game::Goal;
use crate::table::Driver;
use crate::{Recorder, Result};

pub(super) fn goal() -> impl TypedValueParser<Value = Goal> {
    PossibleValuesParser::new(Goal::NAMED.map(|(name, _)| name)).map(|name| {
        Goal::NAMED.into_iter().find(|&(known, _)| known == name).map(|it| it.1).unwrap_or_default()
    })
}

pub(super) fn nodes() -> impl TypedValueParser<Value = u64> {
    value_parser!(u64).range(1..=10_000_000)
}

pub(super) fn input_ticks() -> impl TypedValueParser<Value = u32> {
    value_parser!(u32).range(1..=600)
}

/// One seat's bot in a match.
pub(super) struct MatchBot {
    /// `None` for the pack's own goal.
    pub goal: Option<Goal>,
    pub effort: Effort,
    pub engine: Option<EngineCommand>,
    pub tempo: Tempo,
}

impl MatchBot {
    /// The bot breaks near-ties by its `number`, so that two of them do not mirror each other.
    pub fn driver(&self, game: Recorder, number: usize) -> Result<Driver> {
        let config = ThinkerConfig::for_replay(&game.replay(), self.goal, self.effort);
        let adviser: Box<dyn Adviser> = match &self.engine {
            Some(engine) => engine.start(&config)?,
            None => Box::new(Thinker::new(&config)?.with_noise(MoveNoise::slight(number as u64))),
        };
        Ok(Driver::bot(game, Bot::with_adviser(self.tempo, adviser)))
    }
}

/// The number of threads: one for each core, unless a number is given.
pub(super) fn threads(given: Option<u16>) -> usize {
    given.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
}
