//! A game's pace beside the best one's, as a graph and as splits.

use crate::app::play::{Lead, PersonalBest};
use crate::app::ui::{Chart, Colors, Ui, label};
use crate::draw::{Color, Face, Rect};
use crate::store::{Score, ScoreCategory, ScoreProgress};
use crate::text::{clock, count, grouped, stopwatch};

const SPLITS: i64 = 4;
/// In units.
pub(super) const SPLIT_HEIGHT: i32 = 22;

pub(super) struct PaceGraph {
    /// What the graph's height stands for.
    unit: String,
    /// The best game's curve, if there is one, and then this game's. Each ends where its game did.
    curves: Vec<ScoreProgress>,
    pub splits: Vec<Split>,
}

pub(super) struct Split {
    place: String,
    result: String,
    lead: Option<Lead>,
}

impl PaceGraph {
    /// Returns `None` if the game made no progress.
    pub fn new(
        own: &ScoreProgress,
        score: &Score,
        category: &ScoreCategory,
        best: Option<&PersonalBest>,
    ) -> Option<Self> {
        let &(_, last) = own.0.last().filter(|&&(_, last)| last > 0 && score.milliseconds > 0)?;
        let lead = |time, figure| best.and_then(|best| best.lead(category, time, figure));
        let split = |n: i64| {
            if category.is_race() {
                let lines = (i128::from(last) * i128::from(n) / i128::from(SPLITS)) as i64;
                let time = own.time_to(lines).filter(|_| lines > 0)?;
                let (place, result) = (count(lines as usize, "line"), stopwatch(seconds(time)));
                Some(Split { place, result, lead: lead(time, lines) })
            } else {
                let time = score.milliseconds * n as u64 / SPLITS as u64;
                let figure = own.figure_at(time);
                Some(Split {
                    place: clock(seconds(time)),
                    result: grouped(figure),
                    lead: lead(time, figure),
                })
            }
        };
        // In a short game several splits may have the same label, and the last of those is kept.
        let mut splits = Vec::from_iter((1..=SPLITS).rev().filter_map(split));
        splits.dedup_by(|a, b| a.place == b.place);
        splits.reverse();

        let curve = |progress: &ScoreProgress, score: &Score| {
            let mut curve = progress.thinned();
            curve.0.push((score.milliseconds, progress.figure_at(u64::MAX)));
            curve
        };
        let bests = best.map(|best| curve(&best.progress, &best.score));
        let curves = bests.into_iter().chain([curve(own, score)]).collect();
        Some(Self { unit: label(category.progress_measure()).to_uppercase(), curves, splits })
    }

    pub fn draw<A: Clone + PartialEq>(&self, ui: &mut Ui<'_, A>, mut area: Rect) {
        let mut table = area.cut_bottom(ui.px(SPLIT_HEIGHT) * self.splits.len() as i32);
        area.cut_bottom(ui.px(8));
        self.draw_graph(ui, area);
        for Split { place, result, lead } in &self.splits {
            let mut row = table.cut_top(ui.px(SPLIT_HEIGHT));
            if self.curves.len() > 1 {
                let (text, style) = (
                    lead.map_or("–".into(), Lead::text),
                    ui.style(Face::Figures, 13, color_of(*lead, &ui.colors)),
                );
                ui.canvas.text(&text, row.cut_right(row.width * 3 / 10), style.right().shrinking());
            }
            ui.fact(row, place, result);
        }
    }

    fn draw_graph<A: Clone + PartialEq>(&self, ui: &mut Ui<'_, A>, area: Rect) {
        let inks = [("THIS GAME", ui.colors.accent), ("BEST", ui.colors.gold)];
        let inks = inks.map(|(name, color)| (name, ui.chart_ink(color)));
        let Chart { heading, plot, footing, style } = ui.chart(area, &inks[..self.curves.len()]);
        let points = || self.curves.iter().flat_map(|curve| &curve.0);
        let longest = points().map(|&(time, _)| time).max().unwrap_or(0).max(1);
        let highest = points().map(|&(_, figure)| figure).max().unwrap_or(0).max(1);
        ui.canvas.text(&format!("{} {}", self.unit, grouped(highest)), heading, style.shrinking());
        ui.canvas.text(&clock(seconds(longest)), footing, style.right());
        ui.grid(plot, SPLITS as i32);

        let place = |&(time, figure): &(u64, i64)| {
            let (x, y) = (time as f32 / longest as f32, figure.max(0) as f32 / highest as f32);
            [plot.x as f32 + x * plot.width as f32, plot.bottom() as f32 - y * plot.height as f32]
        };
        for (curve, (_, color)) in self.curves.iter().rev().zip(inks).rev() {
            ui.curve(&Vec::from_iter([(0, 0)].iter().chain(&curve.0).map(place)), color);
        }
    }
}

pub(super) fn color_of(lead: Option<Lead>, colors: &Colors) -> Color {
    match lead.and_then(Lead::is_good) {
        Some(true) => colors.good,
        Some(false) => colors.danger,
        None => colors.muted,
    }
}

fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}
