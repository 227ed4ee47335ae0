//! Formats a simulation's report as text.

use std::fmt;

use super::study::{Difference, PackStats, SimReport};
use crate::draw::histogram::figure;
use crate::sim::{Spread, Summary};
use crate::text::printable;
use crate::text::{clock, grouped};

const MAX_BAR_WIDTH: u64 = 40;

impl fmt::Display for SimReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sections = Vec::from_iter(self.packs().iter().map(balance));
        if let Self::Two { packs, difference } = self {
            sections.push(comparison(packs, difference));
        }
        f.write_str(&sections.join("\n\n\n"))
    }
}

fn balance(pack: &PackStats) -> String {
    let summary = &pack.summary;
    let mut sections = vec![heading(pack), spreads(summary), clears(summary)];
    sections.extend((!summary.dealt.is_empty()).then(|| deals(summary)));
    sections.push(histogram(summary));
    sections.join("\n\n")
}

fn comparison(packs: &[PackStats], difference: &Difference) -> String {
    let row = |label: &str, measure: fn(&Summary) -> Spread, difference: Spread| {
        let [first, second] = [0, 1].map(|pack| figure(measure(&packs[pack].summary).mean));
        let sign = if difference.mean > 0.0 { "+" } else { "" };
        let change = format!("{sign}{}", figure(difference.mean));
        [label.to_owned(), first, second, change, figure(difference.standard_error)]
    };
    let rows = [
        row("lines", |summary| summary.lines, difference.lines),
        row("score", |summary| summary.score, difference.score),
        row("seconds", |summary| summary.seconds, difference.seconds),
    ];
    table(["mean", &packs[0].name, &packs[1].name, "difference", "± error"], rows)
}

fn heading(PackStats { name, seed, max_pieces, summary, pieces_per_second }: &PackStats) -> String {
    let ended = summary
        .outcomes
        .iter()
        .map(|(outcome, &games)| format!("{} {}", whole(games), printable(outcome)));
    let capped = format!(
        "{} stopped at the cap of {} pieces",
        whole(summary.capped as u64),
        whole(*max_pieces)
    );
    let stalled = (summary.stalled > 0)
        .then(|| format!("{} stalled with no piece locking", whole(summary.stalled as u64)));
    format!(
        "{name}: {} {} from seed {seed}, at {} pieces a second\n{}",
        whole(summary.games as u64),
        if summary.games == 1 { "game" } else { "games" },
        figure(*pieces_per_second),
        ended.chain(stalled).chain([capped]).collect::<Vec<_>>().join(", "),
    )
}

fn spreads(summary: &Summary) -> String {
    let row = |label: &str, spread: Spread, show: fn(f64) -> String| {
        let Spread { mean, standard_error, median, deviation, min, max } = spread;
        [
            label.to_owned(),
            show(mean),
            show(standard_error),
            show(median),
            show(deviation),
            show(min),
            show(max),
        ]
    };
    let rows = [
        row("lines", summary.lines, figure),
        row("score", summary.score, figure),
        row("time", summary.seconds, clock),
        row("pieces", summary.pieces, figure),
    ];
    let sent = (summary.sent.max > 0.0).then(|| row("sent", summary.sent, figure));
    let chain = (summary.chain.max > 1.0).then(|| row("chain", summary.chain, figure));
    let rows = rows.into_iter().chain(sent).chain(chain);
    table(["", "mean", "± error", "median", "deviation", "least", "most"], rows)
}

fn clears(summary: &Summary) -> String {
    let all: u64 = summary.clears.values().sum();
    if all == 0 {
        return "no clears".to_owned();
    }
    let rows = summary
        .clears
        .iter()
        .map(|(&lines, &count)| [grouped(lines), whole(count), percent(count as f64 / all as f64)]);
    table(["lines at once", "clears", "share"], rows)
}

fn deals(summary: &Summary) -> String {
    let rows = summary.dealt.iter().map(|piece| {
        let droughts = (figure(piece.usual_drought), whole(piece.longest_drought));
        [printable(&piece.name), whole(piece.count), percent(piece.share), droughts.0, droughts.1]
    });
    table(["piece", "dealt", "share", "usual drought", "longest"], rows)
}

fn histogram(summary: &Summary) -> String {
    let bins = &summary.histogram;
    let rows = bins.counts.iter().enumerate().map(|(bin, &games)| {
        let [from, to] = [bins.edge(bin), bins.edge(bin + 1) - 1].map(|lines| figure(lines as f64));
        [if bins.width == 1 { from } else { format!("{from} to {to}") }, whole(games)]
    });
    let tallest = bins.counts.iter().copied().fold(1, u64::max);
    let bars = bins
        .counts
        .iter()
        .map(|games| "█".repeat((games * MAX_BAR_WIDTH).div_ceil(tallest) as usize));
    let table = table(["lines", "games"], rows);
    let lines = table.lines().zip(std::iter::once(String::new()).chain(bars));
    lines
        .map(|(row, bar)| format!("{row} {bar}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Lays out a table with the first column aligned left, and the others right.
fn table<const N: usize>(head: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = std::iter::once(head.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
    });
    let line = |row: &[String; N]| {
        let figures =
            row.iter().zip(widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:<1$}", row[0], widths[0]) + &figures.collect::<String>()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn whole(count: u64) -> String {
    grouped(count.try_into().unwrap_or(i64::MAX))
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
