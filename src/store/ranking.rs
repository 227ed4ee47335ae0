//! How a category ranks its scores, and whether its rules have since been revised.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{Score, ScoreCategory};
use crate::Choice;
use crate::game::{Rank, Shown};

/// A figure of a game that scores can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure<'a> {
    Won,
    Score,
    Lines,
    Level,
    Time,
    Pieces,
    Record(&'a str),
}

impl<'a> Measure<'a> {
    fn named(name: &'a str) -> Self {
        match name {
            "won" => Self::Won,
            "score" => Self::Score,
            "lines" => Self::Lines,
            "level" => Self::Level,
            "ticks" => Self::Time,
            "pieces" => Self::Pieces,
            record => Self::Record(record),
        }
    }

    /// Returns the figure's name for a player.
    pub fn name(self) -> &'a str {
        match self {
            Self::Won => "outcome",
            Self::Score => "score",
            Self::Lines => "lines",
            Self::Level => "level",
            Self::Time => "time",
            Self::Pieces => "pieces",
            Self::Record(name) => name,
        }
    }

    /// Returns a score that has only this figure, so that an average or a target can be shown.
    pub fn score_with(self, figure: f64) -> Score {
        let (mut score, whole) = (Score::default(), figure.round());
        match self {
            Self::Won => {}
            Self::Score => score.score = whole as i64,
            Self::Lines => score.lines = whole as i64,
            Self::Level => score.level = whole as i64,
            Self::Time => score.milliseconds = whole as u64,
            Self::Pieces => score.pieces = Some(whole as u64),
            Self::Record(name) => _ = score.records.insert(name.to_owned(), Shown::number(figure)),
        }
        score
    }

    /// Returns this figure of a score, if the score has it.
    pub fn of(self, score: &Score) -> Option<Shown> {
        let count = |count: u64| Shown::Whole(count.try_into().unwrap_or(i64::MAX));
        match self {
            Self::Won => Some(Shown::Whole(score.is_won().into())),
            Self::Score => Some(Shown::Whole(score.score)),
            Self::Lines => Some(Shown::Whole(score.lines)),
            Self::Level => Some(Shown::Whole(score.level)),
            Self::Time => Some(count(score.milliseconds)),
            Self::Pieces => score.pieces.map(count),
            Self::Record(name) => score.records.get(name).cloned(),
        }
    }
}

impl ScoreCategory {
    /// Returns the sort keys in order, each with whether the least comes first.
    fn criteria(&self) -> impl Iterator<Item = (Measure<'_>, bool)> {
        let plain: &[&str] = match self.rank {
            _ if !self.rank_by.is_empty() => &[],
            Rank::Score => &["score"],
            Rank::Lines => &["lines", "score"],
            Rank::Time => &["-ticks"],
        };
        plain.iter().copied().chain(self.rank_by.iter().map(String::as_str)).map(|written| {
            let least_first = written.strip_prefix('-');
            (Measure::named(least_first.unwrap_or(written)), least_first.is_some())
        })
    }

    pub fn measures(&self) -> impl Iterator<Item = Measure<'_>> {
        self.criteria().map(|(measure, _)| measure)
    }

    /// Returns a score's figure for display, which for a record may be a name.
    pub fn shown(&self, score: &Score, measure: Measure<'_>) -> Option<Shown> {
        let value = measure.of(score)?;
        let Measure::Record(record) = measure else { return Some(value) };
        Some(self.record_names.show(record, &value))
    }

    /// Returns the one figure that stands for a score.
    pub fn primary_measure(&self) -> Measure<'_> {
        self.measures().find(|&measure| measure != Measure::Won).unwrap_or(Measure::Score)
    }

    fn is_least_best(&self) -> bool {
        self.criteria().find(|&(measure, _)| measure != Measure::Won).is_some_and(|it| it.1)
    }

    /// Compares two values of the [primary measure](Self::primary_measure).
    pub fn is_better(&self, result: f64, other: f64) -> bool {
        if self.is_least_best() { result < other } else { result > other }
    }

    /// Returns a game's [primary measure](Self::primary_measure). A game that was not won has none,
    /// where stopping short would flatter it.
    pub fn result(&self, score: &Score) -> Option<f64> {
        let needs_win = || self.is_race() || self.measures().any(|it| it == Measure::Won);
        match self.primary_measure().of(score)? {
            _ if !score.is_won() && self.is_least_best() && needs_win() => None,
            Shown::Whole(whole) => Some(whole as f64),
            Shown::Fraction(fraction) => Some(fraction),
            Shown::Flag(_) | Shown::Text(_) => None,
        }
    }

    /// Returns the name of the mode that has this table, or else that had it under earlier rules.
    pub fn mode_among<'a>(
        &self,
        mut modes: impl Iterator<Item = (&'a str, &'a Self)> + Clone,
    ) -> Option<&'a str> {
        let same = modes.clone().find(|(_, category)| category.shares_table_with(self));
        same.or_else(|| modes.find(|(_, later)| self.is_earlier_form_of(later))).map(|it| it.0)
    }

    /// Returns whether a choice names this table's scripts, whatever their revisions.
    pub fn has_scripts_of(&self, choice: &Choice) -> bool {
        self.scripts().map(|(name, _)| name).eq(std::iter::once(&choice.pack).chain(&choice.mods))
    }

    pub(super) fn qualifies(&self, score: &Score) -> bool {
        self.rank != Rank::Time || !self.rank_by.is_empty() || score.is_won()
    }

    /// Orders scores best first. A tie goes to the earlier game.
    pub(super) fn compare(&self, a: &Score, b: &Score) -> Ordering {
        let by = |(measure, least_first): (Measure<'_>, bool)| match (measure.of(a), measure.of(b))
        {
            (Some(a), Some(b)) if least_first => compare_numbers(&a, &b),
            (Some(a), Some(b)) => compare_numbers(&b, &a),
            (a, b) => a.is_none().cmp(&b.is_none()),
        };
        let merit = self.criteria().map(by).find(|order| order.is_ne());
        merit.unwrap_or(a.unix_time.cmp(&b.unix_time))
    }

    fn scripts(&self) -> impl Iterator<Item = (&str, Option<i64>)> {
        let choice = &self.spec.choice;
        std::iter::once(&choice.pack).chain(&choice.mods).map(|script| name_and_revision(script))
    }

    pub fn has_script(&self, name: &str) -> bool {
        self.scripts().any(|(script, _)| script == name)
    }

    /// Returns whether this differs from `later` only by lower revisions, by options that just one
    /// of them has, and by [switches](Self::switched_on_in).
    pub fn is_earlier_form_of(&self, later: &Self) -> bool {
        let agrees = |(name, value): (&String, &String)| {
            later.options().get(name).is_none_or(|other| other == value)
                || self.switched_on_in(later).contains(&name.as_str())
        };
        let (own, other) = (Vec::from_iter(self.scripts()), Vec::from_iter(later.scripts()));
        self.well_and_level() == later.well_and_level()
            && (own != other && own.len() == other.len())
            && own.iter().zip(other).all(|(old, new)| old.0 == new.0 && old.1 <= new.1)
            && self.options().iter().all(agrees)
    }

    /// Returns the switches that are off here and on in `later`, if that also has on a switch which
    /// these rules lack. No old game was set up as such a one is, so the plainer games stand in.
    pub fn switched_on_in<'a>(&self, later: &'a Self) -> Vec<&'a str> {
        let on = || later.options().iter().filter(|(_, value)| *value == "true").map(|it| it.0);
        let has_new = on().any(|name| !self.options().contains_key(name));
        let was_off = |name: &&String| self.options().get(*name).is_some_and(|it| it == "false");
        on().filter(|name| has_new && was_off(name)).map(String::as_str).collect()
    }

    /// Describes each script whose revision differs in `later`, as `arcade, revision 1`.
    pub fn revised_in(&self, later: &Self) -> Vec<String> {
        let pairs = self.scripts().zip(later.scripts());
        let describe = |((name, revision), _): ((&str, Option<i64>), _)| {
            Some(format!("{}, revision {}", name.trim_start_matches("user:"), revision?))
        };
        pairs.filter(|(old, new)| old != new).filter_map(describe).collect()
    }
}

fn compare_numbers(a: &Shown, b: &Shown) -> Ordering {
    // A float alone would not tell large whole numbers apart.
    let split = |number: &Shown| match *number {
        Shown::Whole(whole) => (whole as f64, whole),
        Shown::Fraction(fraction) => (fraction, fraction as i64),
        Shown::Flag(_) | Shown::Text(_) => (0.0, 0),
    };
    split(a).partial_cmp(&split(b)).unwrap_or(Ordering::Equal)
}

/// The latest known revision of each script.
#[derive(Default)]
pub(crate) struct Revisions(BTreeMap<String, i64>);

/// Splits a script's part of a `Pack::identity` into its name, and its revision if it has one.
fn name_and_revision(script: &str) -> (&str, Option<i64>) {
    let revised = script.rsplit_once('@').and_then(|(name, n)| Some((name, n.parse().ok()?)));
    revised.map_or((script, None), |(name, revision)| (name, Some(revision)))
}

impl Revisions {
    /// Notes the revisions in a `Pack::identity`.
    pub fn learn(&mut self, identity: &str) {
        for (name, revision) in
            identity.split('+').map(name_and_revision).filter_map(|(name, n)| Some((name, n?)))
        {
            let latest = self.0.entry(name.to_owned()).or_insert(revision);
            *latest = revision.max(*latest);
        }
    }

    /// Returns whether any of a category's scripts has a later revision.
    pub fn is_outdated(&self, category: &ScoreCategory) -> bool {
        category.scripts().any(|(name, revision)| {
            revision.zip(self.0.get(name)).is_some_and(|(revision, &latest)| revision < latest)
        })
    }
}
