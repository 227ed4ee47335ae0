//! What scripts record for the screen, the results and later games. No host rule depends on it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Mark;
use crate::compact::CompactCollect;
use crate::text::{printable, shortened};

/// What scripts have recorded. The larger fields are reference-counted, to keep snapshots cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub marks: BTreeMap<String, Rc<Mark>>,
    /// The gauges, in the order that their labels first appeared.
    pub gauges: Vec<Gauge>,
    /// The numbers from `game:record`, by name.
    pub records: BTreeMap<String, Shown>,
    /// The saved values: those that the game began with, updated by `game:save`.
    pub saved: Saved,
    /// The keys that this game has saved or removed, even if their values did not change.
    pub saved_keys: Rc<BTreeSet<String>>,
    /// The latest texts from `game:say`, oldest first, each after its tick.
    pub said: VecDeque<(u64, Rc<str>)>,
    pub sent: u64,
    /// The attack that was spent on cancelling garbage, and so not sent.
    pub cancelled: u64,
    pub next: Option<Rc<NextGame>>,
    /// The seat that is marked as this well's target.
    pub aim: Option<u8>,
}

impl Notes {
    const MAX_SAID: usize = 100;

    /// Estimates the memory of the parts that a script can make large.
    pub(super) fn bytes(&self) -> usize {
        let marks = self.marks.values().map(|it| size_of_val(&*it.cells) + size_of_val(&*it.kinds));
        let saved = self.saved.0.iter().map(|(key, value)| match value {
            Shown::Text(text) => key.len() + text.len(),
            _ => key.len(),
        });
        marks.chain(saved).chain(self.said.iter().map(|(_, text)| text.len())).sum()
    }

    /// Returns the mark that follows the pointer. Of several, it is the first by its id.
    pub fn riding_mark(&self) -> Option<&Rc<Mark>> {
        self.marks.values().find(|mark| mark.rides)
    }

    /// Saves a value, or removes it if `value` is `None`.
    pub fn save(&mut self, key: String, value: Option<Shown>) {
        // Removals do not count towards `MAX_KEYS`, so this set needs a limit of its own.
        if !self.saved_keys.contains(&key) && self.saved_keys.len() < 2 * Saved::MAX_KEYS {
            Rc::make_mut(&mut self.saved_keys).insert(key.clone());
        }
        let saved = Arc::make_mut(&mut self.saved.0);
        match value {
            Some(value) => saved.insert(key, value),
            None => saved.remove(&key),
        };
    }

    pub(super) fn remember_said(&mut self, tick: u64, text: &str) {
        if self.said.len() == Self::MAX_SAID {
            self.said.pop_front();
        }
        self.said.push_back((tick, text.into()));
    }
}

/// The game that follows this one, from `game:next`: the same scripts, with some options changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NextGame {
    /// The words on its button.
    pub label: Option<String>,
    /// The options that change, as text.
    pub options: BTreeMap<String, String>,
    /// Whether it starts at once, with no results between.
    #[serde(skip)]
    pub(crate) is_now: bool,
}

/// A bar on the side panel.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gauge {
    pub label: String,
    /// Always finite, but may be below 0 or above `max`.
    pub value: f64,
    /// Always above 0.
    pub max: f64,
}

impl Gauge {
    /// Returns how full the bar is, from 0 to 1.
    pub fn share(&self) -> f64 {
        (self.value / self.max).clamp(0.0, 1.0)
    }
}

/// The values that scripts keep from game to game. Their text may not be safe to print.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Saved(pub Arc<BTreeMap<String, Shown>>);

/// Equality is total, since no saved value is a NaN.
impl Eq for Saved {}

impl Saved {
    pub const MAX_KEYS: usize = 256;
    pub const MAX_KEY_BYTES: usize = 256;
    pub const MAX_TEXT_BYTES: usize = 10_000;

    /// Returns the value that a mode's card shows in place of its best score.
    pub fn progress(&self) -> Option<String> {
        const MAX_CHARS: usize = 40;
        Some(printable(&shortened(&self.0.get("progress")?.to_string(), MAX_CHARS)))
    }

    /// Returns the values made safe to print. Text keeps its line ends.
    pub fn printable(&self) -> BTreeMap<String, Shown> {
        let sanitize = |value: &Shown| match value {
            Shown::Text(text) => {
                Shown::Text(Vec::from_iter(text.split('\n').map(printable)).join("\n"))
            }
            other => other.clone(),
        };
        self.0.iter().map(|(key, value)| (printable(key), sanitize(value))).compact_collect()
    }

    /// Returns whether the values are within the limits that `game:save` enforces.
    pub fn is_within_limits(&self) -> bool {
        let is_allowed = |(key, value): (&String, &Shown)| {
            key.len() <= Self::MAX_KEY_BYTES
                && match value {
                    Shown::Text(text) => text.len() <= Self::MAX_TEXT_BYTES,
                    Shown::Fraction(number) => number.is_finite(),
                    Shown::Whole(_) | Shown::Flag(_) => true,
                }
        };
        self.0.len() <= Self::MAX_KEYS && self.0.iter().all(is_allowed)
    }
}

/// A value on the side panel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// A whole number.
    Whole(i64),
    /// Any other finite number.
    Fraction(f64),
    /// True or false.
    Flag(bool),
    /// Text, with no control or direction character.
    Text(String),
}

impl Shown {
    /// Wraps a finite number, as `Whole` if it has no fraction.
    pub(crate) fn number(number: f64) -> Self {
        let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
        if is_whole { Self::Whole(number as i64) } else { Self::Fraction(number) }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(f, "{number}"),
            Self::Fraction(number) => write!(f, "{number:.2}"),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A pack's names for recorded values, such as grades. The outer key is the record's name. The
/// inner key is the value, as text because JSON keys must be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RecordNames(pub BTreeMap<String, BTreeMap<String, String>>);

impl RecordNames {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the name of `value` in this record, or `value` itself if it has none.
    pub fn show(&self, record: &str, value: &Shown) -> Shown {
        let name = self.0.get(record).and_then(|names| names.get(&value.to_string()));
        name.cloned().map_or_else(|| value.clone(), Shown::Text)
    }
}
