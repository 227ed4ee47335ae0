//! A mode's targets for bronze, silver and gold.

use super::{Measure, Mode, Score, ScoreCategory};
use crate::text::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Medal {
    Bronze,
    Silver,
    Gold,
}

/// The targets of one mode, in the figure that it is ranked by.
#[derive(Clone, Debug)]
pub(crate) struct Medals {
    category: ScoreCategory,
    targets: [f64; 3],
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// The medal's key in a mode's `medals`.
    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }

    /// Returns the medal to aim for, when `earned` is the best so far.
    pub fn after(earned: Option<Self>) -> Option<Self> {
        Self::ALL.into_iter().find(|&medal| Some(medal) > earned)
    }
}

impl Medals {
    /// Reads a mode's targets, whose meaning depends on how its `category` ranks games.
    pub fn of(mode: &Mode, category: &ScoreCategory) -> Result<Option<Self>, String> {
        let Some(written) = &mode.medals else { return Ok(None) };
        let (measure, mut targets) = (category.primary_measure(), [0.0; 3]);
        for (index, medal) in Medal::ALL.into_iter().enumerate() {
            let fail = |expected: &str| {
                let (key, ranked_by) = (medal.name(), measure.name());
                let reason = format!("since the mode is ranked by {ranked_by}");
                format!("`modes.{}.medals.{key}` must be {expected}, {reason}", mode.name)
            };
            targets[index] = target(written[index].trim(), category).map_err(|it| fail(&it))?;
            if index > 0 && !category.is_better(targets[index], targets[index - 1]) {
                let way = if category.is_better(0.0, 1.0) { "less" } else { "more" };
                return Err(fail(&format!("{way} than {}", Medal::ALL[index - 1].name())));
            }
        }
        Ok(Some(Self { category: category.clone(), targets }))
    }

    pub fn category(&self) -> &ScoreCategory {
        &self.category
    }

    pub fn target(&self, medal: Medal) -> f64 {
        self.targets[medal as usize]
    }

    /// Returns the best medal that any of these games earns.
    pub fn earned_by<'a>(&self, games: impl IntoIterator<Item = &'a Score>) -> Option<Medal> {
        let earned = |result: f64| {
            let is_reached = |&medal: &Medal| !self.category.is_better(self.target(medal), result);
            Medal::ALL.into_iter().rfind(is_reached)
        };
        games
            .into_iter()
            .filter_map(|game| earned(self.as_shown(self.category.result(game)?)))
            .max()
    }

    /// Times are shown in hundredths, and one that is shown as the target has reached it.
    fn as_shown(&self, result: f64) -> f64 {
        if self.category.is_race() { (result / 10.0).round() * 10.0 } else { result }
    }
}

/// The error says what was expected.
fn target(text: &str, category: &ScoreCategory) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    match category.primary_measure() {
        Measure::Time => milliseconds(text).ok_or_else(|| "a time such as \"1:30\"".to_owned()),
        Measure::Record(record) => match category.record_names.0.get(record) {
            // A name comes first, since a grade that is called "9" need not have the value 9.
            Some(names) => {
                let named = names.iter().find(|(_, name)| *name == text);
                named.and_then(|(value, _)| value.parse().ok()).or(number).ok_or_else(|| {
                    format!("a number or a name of one ({})", suggest(text, names.values()))
                })
            }
            None => number.ok_or_else(|| "a number".to_owned()),
        },
        _ => number.filter(|it| it.fract() == 0.0).ok_or_else(|| "a whole number".to_owned()),
    }
}

/// Parses seconds, or a time such as `1:30.5` or `1:00:00`.
fn milliseconds(text: &str) -> Option<f64> {
    let mut seconds = 0.0;
    for (index, part) in text.split(':').enumerate() {
        let is_plain = index < 3 && part.chars().all(|sign| sign.is_ascii_digit() || sign == '.');
        let number =
            part.parse::<f64>().ok().filter(|&it| is_plain && (index == 0 || it < 60.0))?;
        seconds = seconds * 60.0 + number;
    }
    Some((seconds * 100.0).round() * 10.0).filter(|&it| it > 0.0 && it.is_finite())
}
