//! The top of the results: how the game ended, its result, and how that compares with the best.

use super::graph::color_of;
use crate::app::play::{Attempt, Lead};
use crate::app::ui::{Ui, figure, label, medal_color, next_target, phrase};
use crate::draw::{Face, Palette, Rect, Style, capitalized, ending_title};
use crate::game::{Shown, State};
use crate::store::{Measure, Medal, Medals, Score};

/// In units.
const NEW_MEDAL: i32 = 52;
const NEXT_MEDAL: i32 = 22;

pub(super) struct ResultSummary {
    heading: String,
    is_won: bool,
    /// Whether the game has beaten an earlier best.
    pub is_new_best: bool,
    /// Why the game ended; empty if its scripts gave no reason.
    reason: String,
    /// The figure that the game is ranked by, and its label.
    result: (String, String),
    is_ranked: bool,
    /// The result of the best earlier game, and the lead over it.
    best: Option<(String, Option<Lead>)>,
    pub new_medal: Option<Medal>,
    /// The best medal so far, and the words for the next, unless there is none to aim for.
    next_medal: Option<(Option<Medal>, String)>,
}

impl ResultSummary {
    pub fn of(
        state: &State,
        score: &Score,
        Attempt { category, is_ranked, best, .. }: &Attempt,
        place: Option<usize>,
    ) -> Self {
        let headline = category.primary_measure();
        let is_unfinished =
            headline == Measure::Time && category.rank_by.is_empty() && !state.is_won();
        let measure = if is_unfinished { Measure::Lines } else { headline };
        let best = best.as_ref().map(|best| {
            let lead = match (headline, headline.of(score), headline.of(&best.score)) {
                (Measure::Time, ..) => (score.is_won() && best.score.is_won())
                    .then(|| Lead::in_time(score.milliseconds, best.score.milliseconds)),
                (_, Some(Shown::Whole(own)), Some(Shown::Whole(best)))
                    if headline == category.progress_measure() =>
                {
                    Some(Lead::Figure(own.saturating_sub(best)))
                }
                _ => None,
            };
            (phrase(&best.score, category, headline), lead)
        });
        let reason = state.reason.clone().unwrap_or_default();
        Self {
            heading: ending_title(state),
            is_won: state.is_won(),
            is_new_best: place == Some(0) && best.is_some(),
            reason,
            result: (figure(score, category, measure), label(measure)),
            is_ranked: *is_ranked,
            best,
            new_medal: None,
            next_medal: None,
        }
    }

    /// Compares a ranked game's medal with those of the other high scores.
    pub fn award(&mut self, medals: &Medals, score: &Score, high_scores: &[Score]) {
        let before = medals.earned_by(high_scores.iter().filter(|&other| other != score));
        let earned = medals.earned_by([score]).max(before);
        self.new_medal = earned.filter(|_| earned > before);
        self.next_medal = Medal::after(earned).map(|_| (earned, next_target(medals, earned)));
    }

    /// The height in pixels, in a column of this width.
    pub fn height<A: Clone + PartialEq>(&self, ui: &mut Ui<'_, A>, width: i32) -> i32 {
        let rest = 126 + if self.best.is_some() { comparison_height(ui, width) } else { 0 };
        let rest = rest + self.medal_height();
        let style = reason_style(ui);
        ui.canvas.wrap(&self.reason, width, style).len() as i32 * style.line_height() + ui.px(rest)
    }

    /// `place` is the game's place in the high scores, from 0.
    pub fn draw<A: Clone + PartialEq>(
        &self,
        ui: &mut Ui<'_, A>,
        rows: &mut Rect,
        place: Option<usize>,
    ) {
        let (colors, (result, unit)) = (ui.colors, &self.result);
        let line = |ui: &mut Ui<'_, A>, rows: &mut Rect, text: &str, face, size, height, color| {
            let style = ui.style(face, size, color).centered();
            ui.canvas.label(text, rows.cut_top(ui.px(height)), style);
        };
        let color = if self.is_won { colors.good } else { colors.text };
        line(ui, rows, &self.heading, Face::Heavy, 24, 34, color);
        ui.canvas.paragraph(&self.reason, rows, reason_style(ui).centered());
        let color = if self.is_new_best { colors.gold } else { colors.accent };
        let style = ui.style(Face::Figures, 46, color).centered().shrinking();
        ui.canvas.text(result, rows.cut_top(ui.px(56)), style);
        let (standing, color) = match place {
            _ if self.is_new_best => (format!("★ {unit} · a new best ★"), colors.gold),
            Some(0) => (format!("{unit} · the best so far"), colors.gold),
            Some(n) => (format!("{unit} · number {} in the high scores", n + 1), colors.gold),
            None if self.is_ranked => (unit.clone(), colors.muted),
            None => (format!("{unit} · unranked"), colors.muted),
        };
        line(ui, rows, &standing, Face::Bold, 14, 28, color);
        if let Some((best, lead)) = &self.best {
            let which = if self.is_new_best { "old best" } else { "best" };
            let text = match lead {
                Some(lead) => format!("{} against your {which}, {best}", lead.text()),
                None => format!("Your {which}: {best}"),
            };
            let height = comparison_height(ui, rows.width);
            line(ui, rows, &text, Face::Regular, 14, height, color_of(*lead, &colors));
        }
        self.draw_medal(ui, rows.cut_top(ui.px(self.medal_height())));
        rows.cut_top(ui.px(8));
    }

    /// In units.
    fn medal_height(&self) -> i32 {
        match (self.new_medal, &self.next_medal) {
            (Some(_), _) => NEW_MEDAL,
            (None, Some(_)) => NEXT_MEDAL,
            (None, None) => 0,
        }
    }

    fn draw_medal<A: Clone + PartialEq>(&self, ui: &mut Ui<'_, A>, row: Rect) {
        let Some(medal) = self.new_medal else {
            let Some((earned, next)) = &self.next_medal else { return };
            let style = ui.style(Face::Regular, 13, ui.colors.muted);
            let width = ui.width_with_dots(next, style).min(row.width);
            let mut row = row.centered(width, row.height);
            ui.medal_dots(&mut row, *earned);
            return ui.canvas.label(next, row, style);
        };
        let (color, plate) =
            (medal_color(medal), row.centered(row.width.min(ui.px(220)), row.height - ui.px(6)));
        let fill = ui.colors.panel.mixed(color, 0.22);
        ui.canvas.rounded(plate, ui.px(9), fill);
        let mut inside = plate.inset(ui.px(10), ui.px(4));
        ui.medal(inside.cut_left(ui.px(32)), medal, true);
        if let Some((_, next)) = &self.next_medal {
            let style = ui.style(Face::Regular, 12, Palette::legible(ui.colors.text, fill));
            ui.canvas.label(next, inside.cut_bottom(ui.px(16)), style.centered());
        }
        let style = ui.style(Face::Heavy, 17, Palette::legible(color, fill)).centered();
        ui.canvas.label(&format!("{} medal won!", capitalized(medal.name())), inside, style);
    }
}

/// In units. In a narrow column the comparison takes two lines.
fn comparison_height<A: Clone + PartialEq>(ui: &Ui<'_, A>, width: i32) -> i32 {
    if width < ui.px(280) { 36 } else { 22 }
}

fn reason_style<A: Clone + PartialEq>(ui: &Ui<'_, A>) -> Style {
    ui.style(Face::Regular, 14, ui.colors.muted)
}
