//! The figures that the results list.

use std::collections::BTreeMap;

use crate::app::play::ShownSeat;
use crate::compact::CompactCollect;
use crate::draw::{Figure, FigureSource, figures};
use crate::text::{grouped, stopwatch};

/// Clears of this many lines and more are counted together.
const MAX_CLEAR_SIZE: i64 = 5;

/// The pack's figures and then, if it counts lines, the statistics of rows.
pub(super) fn facts(seat: &ShownSeat) -> Vec<(String, String)> {
    let state = seat.state();
    let fact = |Figure { label, value, source }| match source {
        FigureSource::Time => (label, stopwatch(state.seconds())),
        _ => (label, value),
    };
    let mut facts = Vec::from_iter(figures(state).into_iter().map(fact));
    let mut of_rows = if state.rules.counts_rows() { row_statistics(seat) } else { Vec::new() };
    of_rows.retain(|(label, _)| facts.iter().all(|(known, _)| known != label));
    facts.extend(of_rows);
    facts
}

fn row_statistics(seat: &ShownSeat) -> Vec<(String, String)> {
    let (state, stats) = (seat.state(), &seat.observer.stats);
    let speed = if state.ticks == 0 { 0.0 } else { state.locks as f64 / state.seconds() };
    let totals = [
        ("Pieces", grouped(state.locks as i64)),
        ("Pieces a second", format!("{speed:.2}")),
        ("Keys a piece", format!("{:.2}", stats.keys_per_piece(state))),
        ("Extra keys", grouped(stats.totals(state).faults.into())),
    ];

    let mut sizes: BTreeMap<i64, i64> =
        (1..MAX_CLEAR_SIZE).map(|lines| (lines, 0)).compact_collect();
    for lines in stats.clears(state) {
        *sizes.entry(lines.min(MAX_CLEAR_SIZE)).or_default() += 1;
    }
    let clears = sizes.into_iter().map(|(lines, count)| {
        let more = if lines == MAX_CLEAR_SIZE { "+" } else { "" };
        (format!("Clears of {lines}{more}"), grouped(count))
    });
    totals.into_iter().map(|(label, value)| (label.to_owned(), value)).chain(clears).collect()
}
