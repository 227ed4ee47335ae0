//! One high score in its table.

use super::Action;
use crate::app::ui::{Ui, phrase, result_of};
use crate::draw::{Face, Rect};
use crate::store::{Measure, Score, ScoreCategory};

/// The least width of a row that has figures beside its result, in units.
const MIN_WIDE: i32 = 500;

pub(super) struct ScoreRow<'a> {
    pub category: &'a ScoreCategory,
    pub score: &'a Score,
    pub place: usize,
    /// Whether the score is that of the game that has just ended.
    pub is_latest: bool,
    /// What to count beside the time: lines, unless the pack has no figure for them.
    pub count: Measure<'static>,
}

impl ScoreRow<'_> {
    pub fn draw(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, action: Action) {
        let is_narrow = rows.width < ui.px(MIN_WIDE);
        let (details, style) =
            (self.details(is_narrow, ui.is_narrow()), ui.style(Face::Regular, 13, ui.colors.muted));
        let (indent, margin) = (ui.px(30), ui.px(14));
        let lines = ui.canvas.wrap(&details, rows.width - indent - 2 * margin, style).len() as i32;
        let area = rows.cut_top(ui.px(46) + lines * style.line_height());
        rows.cut_top(ui.px(6));

        let mut inside = ui.entry(area, action);
        self.draw_figures(ui, inside.cut_top(ui.px(46)), is_narrow);
        inside.cut_left(indent);
        ui.canvas.paragraph(&details, &mut inside.moved(0, -ui.px(9)), style);
    }

    /// The two figures that a wide row has beside its result.
    fn beside(&self) -> [Measure<'static>; 2] {
        let headline = self.category.primary_measure();
        [Measure::Time, self.count].map(|it| if it == headline { Measure::Score } else { it })
    }

    /// The further measures that the score is ranked by, its other records and then, unless the
    /// whole screen is narrow, the figures for which the row has no room.
    fn details(&self, is_narrow: bool, is_screen_narrow: bool) -> String {
        let mut shown = vec![self.category.primary_measure()];
        shown.extend(self.beside().into_iter().filter(|_| !is_narrow));
        let ranked = self.category.measures().take(self.category.rank_by.len());
        let recorded = self.score.records.keys().map(|name| Measure::Record(name));
        let mut details = Vec::new();
        for measure in
            ranked.chain(recorded).chain(self.beside().into_iter().filter(|_| !is_screen_narrow))
        {
            if !shown.contains(&measure) {
                let unit = if measure == Measure::Score { " points" } else { "" };
                details.push(phrase(self.score, self.category, measure) + unit);
                shown.push(measure);
            }
        }
        details.join(" · ")
    }

    fn draw_figures(&self, ui: &mut Ui<'_, Action>, mut row: Rect, is_narrow: bool) {
        let Self { category, score, place, is_latest, .. } = *self;
        let medal = if place == 0 { ui.colors.gold } else { ui.colors.muted };
        ui.canvas.text(
            &(place + 1).to_string(),
            row.cut_left(ui.px(30)),
            ui.style(Face::Figures, 15, medal),
        );
        let small = ui.style(Face::Regular, 13, ui.colors.muted).right().shrinking();
        if score.replay.is_some() {
            ui.canvas.text("▶", row.cut_right(ui.px(26)), small);
        } else {
            row.cut_right(ui.px(26));
        }
        ui.canvas.text(&score.date(), row.cut_right(ui.px(88)), small);
        if !is_narrow {
            for (measure, width) in self.beside().into_iter().zip([84, 100]) {
                ui.canvas.text(
                    &phrase(score, category, measure),
                    row.cut_right(ui.px(width)),
                    small,
                );
            }
        }
        let color = if is_latest { ui.colors.accent } else { ui.colors.text };
        let style = ui.style(Face::Figures, 17, color).right().shrinking();
        let result = result_of(score, category);
        let width = ui.canvas.measure(&result, style).min(row.width * 3 / 5);
        ui.canvas.text(&result, row.cut_right(width), style);
        row.cut_right(ui.px(8));
        ui.canvas.text(&score.name, row, ui.style(Face::Bold, 15, color));
    }
}
