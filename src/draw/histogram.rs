//! The lines of a simulation's games, as a bar chart.

use super::{Canvas, Color, Face, Image, Rect, Style};
use crate::sim::{Histogram, Summary};
use crate::text::grouped;

const COLORS: [Color; 2] = [Color::ACCENT, Color::GOLD];
const LINE: i32 = 26;

/// Plots one or two named packs, whose histograms must have the same bins.
pub(crate) fn plot(packs: &[(&str, &Summary)]) -> Image {
    let mut canvas = Canvas::new(960, 560);
    let mut area = canvas.area().inset(32, 22);
    canvas.text("Lines a game", area.cut_top(44), Style::new(Face::Bold, 26, Color::TEXT));
    for (&(name, summary), color) in packs.iter().zip(COLORS) {
        legend(&mut canvas, area.cut_top(LINE), name, summary, color);
    }
    area.cut_top(10);
    canvas.text("games", area.cut_top(LINE + 8).cut_left(56), small().right());
    canvas.text("lines", area.cut_bottom(LINE), small().centered());
    let histograms: Vec<_> = packs.iter().map(|(_, summary)| &summary.histogram).collect();
    chart(&mut canvas, area, &histograms);
    canvas.finish()
}

/// Formats a number with as many digits as are worth reading.
pub(crate) fn figure(number: f64) -> String {
    match number.abs() {
        size if size >= 1e15 => format!("{number:.2e}"),
        size if size >= 100.0 || size.fract() == 0.0 => grouped(number.round() as i64),
        _ => format!("{number:.1}"),
    }
}

fn small() -> Style {
    Style::new(Face::Regular, 14, Color::MUTED)
}

fn legend(canvas: &mut Canvas, mut area: Rect, name: &str, summary: &Summary, color: Color) {
    canvas.rounded(area.cut_left(14).centered(14, 14), 3, color);
    area.cut_left(10);
    let mut text = format!(
        "{name}: mean {} ± {}, median {}; {} of {} stopped at the cap",
        figure(summary.lines.mean),
        figure(summary.lines.standard_error),
        figure(summary.lines.median),
        grouped(summary.capped as i64),
        grouped(summary.games as i64),
    );
    if summary.stalled > 0 {
        text += &format!(", {} stalled", grouped(summary.stalled as i64));
    }
    canvas.text(&text, area, Style::new(Face::Regular, 16, Color::TEXT));
}

fn chart(canvas: &mut Canvas, mut area: Rect, histograms: &[&Histogram]) {
    area.cut_bottom(LINE);
    area.cut_left(66);
    area.cut_right(24);
    let tallest =
        histograms.iter().flat_map(|histogram| &histogram.counts).copied().fold(1, u64::max);
    let top = games_axis(canvas, area, tallest);
    for (series, (histogram, color)) in histograms.iter().zip(COLORS).enumerate() {
        for (bin, &games) in histogram.counts.iter().enumerate() {
            let slot = area.column(bin, histogram.counts.len(), 0).inset(3, 0);
            let height = (games * area.height as u64).div_ceil(top) as i32;
            canvas.fill(slot.column(series, histograms.len(), 2).cut_bottom(height), color);
        }
    }
    if let Some(histogram) = histograms.first() {
        lines_axis(canvas, area, histogram);
    }
}

/// Draws grid lines at round numbers, and returns the number at the chart's top.
fn games_axis(canvas: &mut Canvas, area: Rect, tallest: u64) -> u64 {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.find(|&step| tallest.div_ceil(step) <= 6).unwrap_or(tallest);
    let top = tallest.next_multiple_of(step);
    for games in (0..=top).step_by(step as usize) {
        let y = area.bottom() - (games * area.height as u64 / top) as i32;
        canvas.fill(Rect::new(area.x, y, area.width, 1), Color::EDGE);
        let label = Rect::new(area.x - 90, y - LINE / 2, 80, LINE);
        canvas.text(&grouped(games as i64), label, small().right());
    }
    top
}

/// Labels a bin of one value at its middle, and wider bins at their edges.
fn lines_axis(canvas: &mut Canvas, area: Rect, histogram: &Histogram) {
    let (bins, single) = (histogram.counts.len(), histogram.width == 1);
    let labels: Vec<_> =
        (0..bins + usize::from(!single)).map(|bin| figure(histogram.edge(bin) as f64)).collect();
    let widest = labels.iter().map(|label| canvas.measure(label, small())).fold(0, i32::max) + 12;
    let stride = widest * bins as i32 / area.width + 1;
    for (bin, label) in (0..).zip(&labels).step_by(stride as usize) {
        let x = area.x + area.width * (2 * bin + i32::from(single)) / (2 * bins as i32);
        canvas.fill(Rect::new(x, area.bottom(), 1, 5), Color::MUTED);
        let below = Rect::new(x - widest / 2, area.bottom() + 4, widest, LINE);
        canvas.text(label, below, small().centered());
    }
}
