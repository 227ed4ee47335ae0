//! A game's figures as text, in the order that its pack gives them.

use super::capitalized;
use crate::game::{Rank, Shown, State};
use crate::text::{clock, grouped, stopwatch};

pub(crate) struct Figure {
    pub label: String,
    pub value: String,
    pub source: FigureSource,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FigureSource {
    /// The score, the lines or another count of the host's.
    Count,
    Time,
    /// `game:show` or `game:record`.
    Script,
    /// A gauge, with how full it is from 0 to 1.
    Gauge(f64),
}

/// Returns the figures that the pack lists, and then the other labels of `game:show`. A script's
/// label replaces the host's figure of that name.
pub(crate) fn figures(state: &State) -> Vec<Figure> {
    let mut figures: Vec<Figure> = Vec::new();
    for (place, name) in state.rules.figures.iter().enumerate() {
        if !state.rules.figures[..place].iter().any(|earlier| is_same_name(earlier, name)) {
            figures.extend(scripts_figure(state, name).or_else(|| hosts_figure(state, name)));
        }
    }
    let unlisted = state.shown.iter().filter(|(label, _)| !is_listed(state, label));
    figures.extend(unlisted.map(|(label, value)| figure(label, value, FigureSource::Script)));
    figures
}

/// Returns whether the pack's `figures` name this label.
pub(crate) fn is_listed(state: &State, label: &str) -> bool {
    state.rules.figures.iter().any(|name| is_same_name(name, label))
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn scripts_figure(state: &State, name: &str) -> Option<Figure> {
    let shown = state.shown.iter().find(|(label, _)| is_same_name(label, name));
    let shown = shown.map(|(label, value)| figure(label, value, FigureSource::Script));
    let gauge = || {
        let gauge = state.notes.gauges.iter().find(|gauge| is_same_name(&gauge.label, name))?;
        Some(figure(&gauge.label, &Shown::number(gauge.value), FigureSource::Gauge(gauge.share())))
    };
    let record = || {
        let (name, value) = state.notes.records.iter().find(|it| is_same_name(it.0, name))?;
        let value = state.rules.record_names.show(name, value);
        Some(figure(&capitalized(name), &value, FigureSource::Script))
    };
    shown.or_else(gauge).or_else(record)
}

fn hosts_figure(state: &State, name: &str) -> Option<Figure> {
    let (label, count) = match name.to_ascii_lowercase().as_str() {
        "score" => ("Score", state.score),
        "lines" => ("Lines", state.lines),
        "level" => ("Level", state.level),
        "pieces" => ("Pieces", state.locks as i64),
        "chain" => ("Longest chain", state.longest_chain.into()),
        "time" => {
            let format = if state.rules.rank == Rank::Time { stopwatch } else { clock };
            let time = Shown::Text(format(state.seconds()));
            return Some(figure("Time", &time, FigureSource::Time));
        }
        _ => return None,
    };
    Some(figure(label, &Shown::Whole(count), FigureSource::Count))
}

fn figure(label: &str, value: &Shown, source: FigureSource) -> Figure {
    Figure { label: label.to_owned(), value: figure_text(value), source }
}

pub(super) fn figure_text(value: &Shown) -> String {
    match value {
        Shown::Whole(number) => grouped(*number),
        other => other.to_string(),
    }
}
