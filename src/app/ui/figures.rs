//! A score's figures, as text.

use crate::draw::capitalized;
use crate::game::Shown;
use crate::store::{Measure, Score, ScoreCategory};
use crate::text::{grouped, printable};

/// The figure that a score is ranked by.
pub(crate) fn result_of(score: &Score, category: &ScoreCategory) -> String {
    phrase(score, category, category.primary_measure())
}

/// A figure that can stand alone, such as `1,200`, `40 lines` or `Grade 9`.
pub(crate) fn phrase(score: &Score, category: &ScoreCategory, measure: Measure<'_>) -> String {
    let figure = figure(score, category, measure);
    match measure {
        Measure::Won | Measure::Score | Measure::Time => figure,
        Measure::Lines if score.lines == 1 => "1 line".to_owned(),
        Measure::Lines => format!("{figure} lines"),
        Measure::Pieces if score.pieces == Some(1) => "1 piece".to_owned(),
        Measure::Pieces => format!("{figure} pieces"),
        Measure::Level | Measure::Record(_) => format!("{} {figure}", label(measure)),
    }
}

pub(crate) fn figure(score: &Score, category: &ScoreCategory, measure: Measure<'_>) -> String {
    match (measure, category.shown(score, measure)) {
        (Measure::Won, _) => if score.is_won() { "Won" } else { "Not won" }.to_owned(),
        (Measure::Time, _) => score.time(),
        (_, Some(Shown::Whole(number))) => grouped(number),
        (_, Some(Shown::Fraction(number))) if number.abs() >= 1e15 => format!("{number:.2e}"),
        (_, Some(other)) => printable(&other.to_string()),
        (_, None) => "–".to_owned(),
    }
}

pub(crate) fn label(measure: Measure<'_>) -> String {
    capitalized(match measure {
        Measure::Won => "outcome",
        Measure::Score => "score",
        Measure::Lines => "lines",
        Measure::Level => "level",
        Measure::Time => "time",
        Measure::Pieces => "pieces",
        Measure::Record(name) => name,
    })
}
