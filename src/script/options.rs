//! The options that scripts offer to the player.

use std::collections::BTreeMap;
use std::fmt;

use mlua::{IntoLua, Lua, Value};

use super::compile::Field;
use crate::compact::CompactCollect;
use crate::game::MAX_SEATS;
use crate::text::suggest;
use crate::{Error, Result};

pub(super) const OPTION_FIELDS: [&str; 6] =
    ["label", "default", "min", "max", "choices", "each_seat"];
pub(super) const MAX_OPTIONS: usize = 64;
const MAX_CHOICES: usize = 1000;

/// What a script declared with `luamino.option`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PackOption {
    pub name: String,
    pub label: String,
    pub domain: Domain,
    pub default: OptionValue,
    /// The player's choice, or else the default.
    pub value: OptionValue,
    /// The index of the script that declared the option first: 0 for the pack, and then the mods.
    pub script: usize,
    /// Whether each seat may have a value of its own.
    pub each_seat: bool,
}

/// Returns the name that sets an option for one seat, such as `2:handicap`.
pub(crate) fn option_of_seat(seat: usize, name: &str) -> String {
    format!("{}:{name}", seat + 1)
}

/// Reads a table of options' values, as text.
pub(super) fn read_values(table: &Field<'_>) -> Result<BTreeMap<String, String>> {
    let read =
        |(name, value): (String, Field<'_>)| Ok((name, OptionValue::read(&value)?.to_string()));
    let values = table.entries(MAX_OPTIONS)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    Ok(values.into_iter().compact_collect())
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Domain {
    Flag,
    Whole { min: i64, max: i64 },
    Number { min: f64, max: f64 },
    Choices(Vec<OptionValue>),
}

/// An option's value. It displays as the text that selects it in
/// [`Setup::options`](super::Setup::options).
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OptionValue {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
}

impl PackOption {
    /// Reads a declaration; `given` is what the player set.
    pub(super) fn declare(
        name: String,
        spec: &Field<'_>,
        given: Option<&str>,
        script: usize,
    ) -> Result<Self> {
        spec.record(&OPTION_FIELDS)?;
        let written = spec.get("default");
        let default = written.optional(OptionValue::read)?;
        let domain = Domain::read(spec, default.as_ref())?;
        let default = match (default, &domain) {
            (Some(default), _) => {
                domain.parse(&default.to_string()).ok_or_else(|| written.expected(&domain))?
            }
            (None, Domain::Choices(choices)) => choices[0].clone(),
            (None, _) => return Err(written.expected(&domain)),
        };
        let value = match given {
            None => default.clone(),
            Some(text) => domain.parse(text).ok_or_else(|| {
                let error = Error::new(format!("option `{name}` must be {domain}, not `{text}`"))
                    .blame_command_line();
                match &domain {
                    Domain::Choices(choices) => {
                        error.help(suggest(text, choices.iter().map(OptionValue::to_string)))
                    }
                    _ => error,
                }
            })?,
        };
        let label =
            spec.get("label").optional(|label| label.text(64))?.unwrap_or_else(|| name.clone());
        let each_seat = spec.get("each_seat").flag()?;
        Ok(Self { name, label, domain, default, value, script, each_seat })
    }

    /// Returns whether `key` is this option's name, alone or for one seat.
    pub fn is_set_by(&self, key: &str) -> bool {
        key == self.name || self.each_seat && self.seat_in(key).is_some()
    }

    /// Returns the seat that `key` would set this option for.
    pub fn seat_in(&self, key: &str) -> Option<usize> {
        (0..MAX_SEATS).find(|&seat| key == option_of_seat(seat, &self.name))
    }
}

impl Domain {
    fn read(spec: &Field<'_>, default: Option<&OptionValue>) -> Result<Self> {
        let (choices, min, max) = (spec.get("choices"), spec.get("min"), spec.get("max"));
        if let Some(list) =
            choices.optional(|choices| choices.list(MAX_CHOICES, OptionValue::read))?
        {
            return if list.is_empty() {
                Err(choices.error("the list is empty"))
            } else {
                Ok(Self::Choices(list))
            };
        }
        let bound = |field: &Field<'_>| field.number(f64::MIN..=f64::MAX, "a finite number");
        match (default, min.value(), max.value()) {
            (Some(OptionValue::Flag(_)), ..) => Ok(Self::Flag),
            (_, Value::Nil, Value::Nil) => {
                Err(spec
                    .error("an option needs `min` and `max`, or `choices`, or a boolean `default`"))
            }
            _ if bound(&min)? > bound(&max)? => Err(spec.error("`min` is above `max`")),
            (Some(OptionValue::Whole(_)), ..) if min.as_whole().and(max.as_whole()).is_some() => {
                Ok(Self::Whole { min: min.floored()?, max: max.floored()? })
            }
            _ => Ok(Self::Number { min: bound(&min)?, max: bound(&max)? }),
        }
    }

    pub fn parse(&self, text: &str) -> Option<OptionValue> {
        let text = text.trim();
        match self {
            Self::Flag => match text.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(OptionValue::Flag(true)),
                "false" | "off" | "no" | "0" => Some(OptionValue::Flag(false)),
                _ => None,
            },
            Self::Whole { min, max } => {
                text.parse().ok().filter(|n| (min..=max).contains(&n)).map(OptionValue::Whole)
            }
            Self::Number { min, max } => {
                text.parse().ok().filter(|n| (min..=max).contains(&n)).map(OptionValue::Number)
            }
            Self::Choices(choices) => {
                let matching = |same: fn(&str, &str) -> bool| {
                    choices.iter().find(|choice| same(&choice.to_string(), text))
                };
                matching(|a, b| a == b)
                    .or_else(|| matching(|a, b| a.to_lowercase() == b.to_lowercase()))
                    .cloned()
            }
        }
    }
}

impl OptionValue {
    pub(super) fn read(field: &Field<'_>) -> Result<Self> {
        match *field.value() {
            Value::Boolean(flag) => Ok(Self::Flag(flag)),
            Value::Integer(number) => Ok(Self::Whole(number)),
            Value::Number(number) if number.is_finite() => Ok(Self::Number(number)),
            Value::String(_) => field.name().map(Self::Text),
            _ => Err(field.expected("a boolean, a finite number or a string")),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::Whole { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Self::Choices(choices) => {
                write!(
                    f,
                    "one of {}",
                    choices.iter().map(OptionValue::to_string).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

impl OptionValue {
    /// Returns the value as the screens show it.
    #[cfg(feature = "app")]
    pub fn in_words(&self) -> String {
        match self {
            Self::Flag(on) => if *on { "on" } else { "off" }.to_owned(),
            other => other.to_string(),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl IntoLua for OptionValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Self::Flag(flag) => flag.into_lua(lua),
            Self::Whole(number) => number.into_lua(lua),
            Self::Number(number) => number.into_lua(lua),
            Self::Text(text) => text.into_lua(lua),
        }
    }
}
