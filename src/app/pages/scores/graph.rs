//! The graph of all of a mode's games, oldest at the left. Better is always higher.

use std::ops::Range;

use super::Action;
use crate::app::ui::{Chart, Ui, label, medal_color, result_figure};
use crate::draw::{Color, Rect, Tile};
use crate::store::history::ModeHistory;
use crate::store::{Medal, Medals, ScoreCategory, local_date};

// In units.
/// With less room than this for each game, games share a column.
const MIN_COLUMN: i32 = 4;
const MAX_BLOCK: i32 = 12;
const MEDAL: i32 = 18;

pub(super) struct HistoryGraph<'a> {
    category: &'a ScoreCategory,
    /// One for each revision of the rules, the latest last. None is empty.
    series: Vec<&'a ModeHistory>,
    /// The targets that are in the graph's range, each with whether it is earned.
    targets: Vec<(Medal, f64, bool)>,
    /// The results at the bottom and at the top.
    ends: [f64; 2],
}

/// Turns a game's number and its result into pixels.
#[derive(Clone, Copy)]
struct Axes {
    plot: Rect,
    games: usize,
    ends: [f64; 2],
}

impl<'a> HistoryGraph<'a> {
    /// `medals` come with the best that is earned. Returns `None` if no game has a result.
    pub fn new(
        category: &'a ScoreCategory,
        modes: &[&'a ModeHistory],
        medals: Option<(&Medals, Option<Medal>)>,
    ) -> Option<Self> {
        let is_comparable = |mode: &&ModeHistory| {
            mode.best.is_some() && mode.category.primary_measure() == category.primary_measure()
        };
        let series = Vec::from_iter(modes.iter().copied().filter(is_comparable));
        let next = medals.and_then(|(medals, earned)| Some(medals.target(Medal::after(earned)?)));
        let first = series.first()?.best?;
        let (mut least, mut most) = (first, first);
        for mode in &series {
            (least, most) = extremes(&mode.results, (least, most));
        }
        // The next target is in sight, unless it is so far off that the games would look level.
        let aimed = extremes(next.as_slice(), (least, most));
        if least == most || aimed.1 - aimed.0 <= 3.0 * (most - least) {
            (least, most) = aimed;
        }
        let targets = medals.into_iter().flat_map(|(medals, earned)| {
            Medal::ALL.map(|medal| (medal, medals.target(medal), Some(medal) <= earned))
        });
        let targets = targets.filter(|(_, target, _)| (least..=most).contains(target)).collect();
        let ends = if category.is_better(most, least) { [least, most] } else { [most, least] };
        Some(Self { category, series, targets, ends })
    }

    pub fn draw(&self, ui: &mut Ui<'_, Action>, area: Rect) {
        let (accent, gold) = (ui.chart_ink(ui.colors.accent), ui.chart_ink(ui.colors.gold));
        let has_average = self.series.iter().any(|it| it.results.len() > ModeHistory::AVERAGE_OF);
        let legend = [("BEST SO FAR", gold), ("AVERAGE OF 5", accent)];
        let chart = ui.chart(area, &legend[..1 + usize::from(has_average)]);
        let axes = self.draw_axes(ui, &chart);
        self.draw_targets(ui, axes);

        let mut first = 0;
        for mode in &self.series {
            let is_earlier = !mode.category.shares_table_with(self.category);
            let grey = chart.style.color;
            let inks = if is_earlier { [grey.faded(0.7), grey] } else { [accent, gold] };
            draw_series(ui, axes, first, mode, inks);
            first += mode.results.len();
            if is_earlier && first < axes.games {
                let x = axes.x(first as f32 - 0.5) as i32;
                ui.canvas.fill(Rect { x, width: ui.scale.hairline(), ..chart.plot }, grey);
            }
        }
    }

    fn draw_axes(&self, ui: &mut Ui<'_, Action>, chart: &Chart) -> Axes {
        let &Chart { heading, plot, mut footing, style } = chart;
        let name = label(self.category.primary_measure()).to_uppercase();
        ui.canvas.label(&name, heading, style);
        let since = self.series.iter().map(|mode| mode.since).min().unwrap_or_default();
        let half = footing.cut_left(footing.width / 2);
        ui.canvas.text(&format!("SINCE {}", local_date(since)), half, style);
        if self.series.iter().any(|mode| !mode.category.shares_table_with(self.category)) {
            ui.canvas.label("GREY: EARLIER RULES", footing, style.right());
        }

        let mut plot = plot.inset(0, ui.px(MAX_BLOCK));
        let figures = self.ends.map(|end| result_figure(end, self.category));
        let width = figures.iter().map(|it| ui.canvas.measure(it, style)).max().unwrap_or(0);
        let margin = plot.cut_left(width.min(plot.width / 3));
        plot.cut_left(ui.px(8));
        plot.cut_right(ui.px(if self.targets.is_empty() { 0 } else { MEDAL + 4 }));
        let games = self.series.iter().map(|mode| mode.results.len()).sum();
        let axes = Axes { plot, games, ends: self.ends };
        ui.grid(plot, 4);
        let shown = if self.ends[0] == self.ends[1] { 1 } else { 2 };
        for (figure, end) in figures.iter().zip(self.ends).take(shown) {
            let place = Rect { y: axes.y(end) as i32, height: 0, ..margin };
            ui.canvas.label(figure, place.inset(0, -ui.px(8)), style.right());
        }
        axes
    }

    fn draw_targets(&self, ui: &mut Ui<'_, Action>, axes: Axes) {
        let (plot, dash) = (axes.plot, ui.px(6).max(2));
        for &(medal, target, is_earned) in &self.targets {
            let (y, color) = (axes.y(target) as i32, ui.chart_ink(medal_color(medal)).faded(0.55));
            for x in (plot.x..plot.right()).step_by(2 * dash as usize) {
                ui.canvas.fill(Rect::new(x, y, dash, ui.scale.hairline()), color);
            }
            let place = Rect::new(plot.right() + ui.px(6), y, ui.px(MEDAL), 0);
            ui.medal(place.inset(0, -ui.px(MEDAL)).moved(0, -ui.px(2)), medal, is_earned);
        }
    }
}

impl Axes {
    fn x(self, game: f32) -> f32 {
        self.plot.x as f32 + (game + 0.5) / self.games as f32 * self.plot.width as f32
    }

    fn y(self, result: f64) -> f32 {
        let [bottom, top] = self.ends;
        let share = if bottom == top { 0.5 } else { (result - bottom) / (top - bottom) };
        self.plot.bottom() as f32 - share as f32 * self.plot.height as f32
    }
}

/// Draws each game as a block or, where they are too many, each column's range as a bar. `first` is
/// the number of the series' first game on the graph.
fn draw_series(
    ui: &mut Ui<'_, Action>,
    axes: Axes,
    first: usize,
    mode: &ModeHistory,
    [ink, best_ink]: [Color; 2],
) {
    let (count, width) = (mode.results.len(), axes.plot.width as usize);
    let room = (width as u64 * count as u64 / axes.games as u64) as usize;
    let columns = (room / ui.px(MIN_COLUMN).max(1) as usize).clamp(1, count);
    let side = (room / columns) as i32 - 1;
    let side = side.clamp(2, ui.px(MAX_BLOCK).max(2));
    let edge = |column: usize| (column as u64 * count as u64 / columns as u64) as usize;

    let (mut bests, mut averages, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let mut best = None;
    for games in (0..columns).map(|column| edge(column)..edge(column + 1)) {
        let results = &mode.results[games.clone()];
        let (least, most) = extremes(results, (results[0], results[0]));
        let own = if mode.category.is_better(least, most) { least } else { most };
        let x = axes.x(first as f32 + (games.start + games.end - 1) as f32 / 2.0);
        let is_best = best.is_none_or(|best| mode.category.is_better(own, best));
        if is_best {
            bests.extend(best.replace(own).into_iter().chain([own]).map(|it| [x, axes.y(it)]));
        }
        averages.extend(mean_average(mode, games).map(|average| [x, axes.y(average)]));

        let block =
            |result| Rect::new(x as i32 - side / 2, axes.y(result) as i32 - side / 2, side, side);
        if columns == count {
            blocks.push((block(own), if is_best { best_ink } else { ink }));
        } else {
            ui.canvas.fill(block(least).union(block(most)), ink.faded(0.3));
        }
    }
    let end = axes.x((first + count) as f32 - 0.5);
    bests.extend(best.map(|best| [end, axes.y(best)]));
    ui.curve(&bests, best_ink);
    for (block, color) in blocks {
        match side >= ui.px(7) {
            true => ui.canvas.tile(block, Tile::plain(color)),
            false => ui.canvas.fill(block, color.faded(0.6)),
        }
    }
    ui.curve(&averages, ink);
}

/// Returns the mean of the running average over these games.
fn mean_average(mode: &ModeHistory, games: Range<usize>) -> Option<f64> {
    let averages = games.filter_map(|game| mode.average_at(game));
    let (sum, count) = averages.fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// Widens a range, given as its least and its most, to hold these results.
fn extremes(results: &[f64], range: (f64, f64)) -> (f64, f64) {
    results.iter().fold(range, |(least, most), &it| (least.min(it), most.max(it)))
}
