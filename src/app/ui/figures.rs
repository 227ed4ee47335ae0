//! A score's figures, as text.

use crate::draw::capitalized;
use crate::game::Shown;
use crate::store::{Measure, Score, ScoreCategory};
use crate::text::{grouped, printable};

/// The figure that a score is ranked by.
pub(crate) fn result_of(score: &Score, category: &ScoreCategory) -> String {
    phrase(score, category, category.primary_measure())
}

/// Like [`result_of`], for a number that is no game's, such as an average or a target.
pub(crate) fn result_phrase(result: f64, category: &ScoreCategory) -> String {
    result_of(&score_with(result, category), category)
}

/// Like [`result_phrase`], with no unit.
pub(crate) fn result_figure(result: f64, category: &ScoreCategory) -> String {
    figure(&score_with(result, category), category, category.primary_measure())
}

fn score_with(result: f64, category: &ScoreCategory) -> Score {
    let measure = category.primary_measure();
    // There is no name for what lies between two grades.
    let has_names = category.record_names.0.contains_key(measure.name());
    measure.score_with(if has_names { result.round() } else { result })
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
    capitalized(measure.name())
}
