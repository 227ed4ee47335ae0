//! The flags of the subcommands in which the bot plays.

use std::num::NonZero;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::game::Goal;

pub(super) fn goal() -> impl TypedValueParser<Value = Goal> {
    PossibleValuesParser::new(Goal::NAMED.map(|(name, _)| name)).map(|name| {
        Goal::NAMED.into_iter().find(|&(known, _)| known == name).map(|it| it.1).unwrap_or_default()
    })
}

pub(super) fn nodes() -> impl TypedValueParser<Value = u64> {
    value_parser!(u64).range(1..=10_000_000)
}

/// One for each core, unless a number is given.
pub(super) fn threads(given: Option<u16>) -> usize {
    given.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
}
