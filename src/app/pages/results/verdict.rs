//! How a game ended, what it came to, and how that stands beside the best.

use super::pace::color_of;
use crate::app::play::{Attempt, Lead, figure, is_won, label, phrase};
use crate::app::ui::Ui;
use crate::draw::{Color, Face, Rect, capitalized};
use crate::game::{Shown, State};
use crate::store::{Measure, Score};

pub(super) struct Verdict {
    heading: (String, Color),
    /// What the game is ranked by, and what that is called.
    result: (String, String),
    ranked: bool,
    /// What the best game before this one came to, and the lead over that.
    best: Option<(String, Option<Lead>)>,
}

impl Verdict {
    pub fn of(
        state: &State,
        score: &Score,
        Attempt { contest, ranked, rival, .. }: &Attempt,
    ) -> Self {
        let heading = match state.outcome.as_deref() {
            Some("won") => ("You win".to_owned(), Color::GOOD),
            Some(outcome) if is_won(state) => (capitalized(outcome), Color::TEXT),
            _ => ("Game over".to_owned(), Color::TEXT),
        };
        let headline = contest.headline();
        let is_unfinished =
            headline == Measure::Time && contest.rank_by.is_empty() && !is_won(state);
        let measure = if is_unfinished { Measure::Lines } else { headline };
        let best = rival.as_ref().map(|rival| {
            let lead = match (headline, headline.of(score), headline.of(&rival.score)) {
                (Measure::Time, ..) => (score.is_won() && rival.score.is_won())
                    .then(|| Lead::in_time(score.milliseconds, rival.score.milliseconds)),
                (_, Some(Shown::Whole(own)), Some(Shown::Whole(best)))
                    if headline == contest.yardstick() =>
                {
                    Some(Lead::Figure(own.saturating_sub(best)))
                }
                _ => None,
            };
            (phrase(&rival.score, headline), lead)
        });
        Self { heading, result: (figure(score, measure), label(measure)), ranked: *ranked, best }
    }

    /// In units.
    pub fn height(&self) -> i32 {
        if self.best.is_some() { 146 } else { 124 }
    }

    /// `place` is the game's in the high scores.
    pub fn draw<A: Clone + PartialEq>(
        &self,
        ui: &mut Ui<'_, A>,
        mut rows: Rect,
        place: Option<usize>,
    ) {
        let Self { heading: (heading, color), result: (result, unit), ranked, best } = self;
        let mut line = |text: &str, face, size, height, color| {
            let style = ui.style(face, size, color).centered().shrinking();
            ui.canvas.text(text, rows.cut_top(ui.px(height)), style);
        };
        line(heading, Face::Heavy, 24, 34, *color);
        line(result, Face::Figures, 46, 56, Color::ACCENT);
        let (standing, color) = match place {
            Some(0) => (format!("{unit} · the best so far"), Color::GOLD),
            Some(n) => (format!("{unit} · number {} in the high scores", n + 1), Color::GOLD),
            None if *ranked => (unit.clone(), Color::MUTED),
            None => (format!("{unit} · unranked"), Color::MUTED),
        };
        line(&standing, Face::Bold, 14, 24, color);
        if let Some((best, lead)) = best {
            let which = if place == Some(0) { "old best" } else { "best" };
            let text = match lead {
                Some(lead) => format!("{} against your {which}, {best}", lead.text()),
                None => format!("Your {which}: {best}"),
            };
            line(&text, Face::Regular, 14, 22, color_of(*lead));
        }
    }
}
