//! The results of a solo game.

mod graph;
mod summary;

use std::collections::BTreeMap;
use std::time::Duration;

use self::graph::{PaceGraph, SPLIT_HEIGHT};
use self::summary::ResultSummary;
use crate::app::context::Context;
use crate::app::input::{Control, InputMode, Nav, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{Attempt, ShownSeat};
use crate::app::ui::{Ui, WidgetValue, figure, label};
use crate::compact::CompactCollect;
use crate::draw::{Color, ENDING, Figure, FigureSource, Rect, figures, is_listed};
use crate::store::{GameRecord, Measure, Score, ScoreCategory, Settings};
use crate::text::{grouped, stopwatch};

/// Clears of this many lines and more are counted together.
const MAX_CLEAR_SIZE: i64 = 5;

// In units.
const COLUMN: i32 = 340;
const GUTTER: i32 = 28;
const FACT: i32 = 22;
const GRAPH: i32 = 150;
const BUTTON: i32 = 40;

pub(crate) struct ResultsPage {
    summary: ResultSummary,
    /// Labels and their values.
    facts: Vec<(String, String)>,
    /// The labels and values that the scripts recorded.
    records: Vec<(String, String)>,
    pace: Option<PaceGraph>,
    category: ScoreCategory,
    record: GameRecord,
    can_undo: bool,
    /// The words for the game that follows, and for going back to the mode's own start.
    next: Option<String>,
    own_start: Option<String>,
    /// When the well's ending gives way to the card.
    shown_from: Duration,
    is_shown: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    SkipEnding,
    Name,
    Play,
    Next,
    OwnStart,
    SameSeed,
    Replay,
    Scores,
    Undo,
    Leave,
}

pub(crate) enum Exit {
    PlayAgain,
    Next,
    OwnStart,
    SameSeed,
    Replay,
    Scores(Box<ScoreCategory>, GameRecord),
    /// With the game whose score takes the name, and what has been typed of that.
    Rename(GameRecord, String),
    Leave,
}

impl ResultsPage {
    pub fn new(
        seat: &ShownSeat,
        attempt: &Attempt,
        own_start: Option<String>,
        now: Duration,
    ) -> Self {
        let Attempt { category, record, best, .. } = attempt;
        let score = Score::of(seat.game(), "", 0);
        let unlisted = score.records.keys().filter(|name| !is_listed(seat.state(), name));
        let recorded = unlisted.map(|name| Measure::Record(name));
        let next = seat.state().notes.next.as_ref();
        Self {
            summary: ResultSummary::of(seat.state(), &score, attempt),
            facts: facts(seat),
            records: recorded
                .map(|record| (label(record), figure(&score, category, record)))
                .collect(),
            pace: PaceGraph::new(&attempt.progress(seat), &score, category, best.as_ref()),
            category: category.clone(),
            record: record.clone(),
            can_undo: seat.can_undo(),
            next: next.map(|next| next.label.clone().unwrap_or_else(|| "Next".to_owned())),
            own_start,
            shown_from: now + ENDING,
            is_shown: false,
        }
    }

    fn fact_rows(&self) -> i32 {
        self.facts.len().div_ceil(2) as i32
    }

    fn draw_figures(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, place: Option<usize>) {
        self.summary.draw(ui, rows, place);
        for (label, value) in &self.records {
            ui.fact(rows.cut_top(ui.px(FACT)), label, value);
        }
        let (pitch, fact_rows) = (ui.px(FACT), self.fact_rows());
        let table = rows.cut_top(pitch * fact_rows);
        for (n, (label, value)) in (0..).zip(&self.facts) {
            let row = Rect { height: pitch, ..table }.moved(0, pitch * (n % fact_rows));
            ui.fact(row.column((n / fact_rows) as usize, 2, ui.px(24)), label, value);
        }
    }

    /// The buttons that start a game, besides the first.
    fn other_games(&self) -> Vec<(&str, Action)> {
        let again = self.next.as_ref().map(|_| ("Play again", Action::Play));
        again
            .into_iter()
            .chain(self.own_start.as_deref().map(|it| (it, Action::OwnStart)))
            .collect()
    }

    /// `name` is the name on the game's high score, if it set one.
    fn draw_buttons(
        &self,
        ui: &mut Ui<'_, Action>,
        mut rows: Rect,
        name: Option<String>,
        context: &Context,
    ) {
        let mut first = ui.row(&mut rows, 46);
        let beside = name.map(|name| (name, first.cut_right(first.width * 2 / 5)));
        if let Some((name, area)) = beside {
            first.cut_right(ui.px(6));
            match name == Settings::default().name {
                true => ui.field(area, "Add your name", Action::Name, Color::GOLD),
                false => ui.field(area, &format!("Name: {name}"), Action::Name, Color::ACCENT),
            }
        }
        match &self.next {
            Some(label) => ui.main_button(first, label, Action::Next),
            None => {
                ui.main_button(first, "Play again", Action::Play);
                ui.key_cap(first, context.key_label(Control::Restart, false));
            }
        }
        if let ways @ [_, ..] = &self.other_games()[..] {
            ui.buttons(ui.row(&mut rows, BUTTON), ways);
        }
        ui.button(rows.cut_left(rows.width * 3 / 10), "Same pieces", Action::SameSeed);
        rows.cut_left(ui.px(6));
        let mut others = vec![("Replay", Action::Replay)];
        others.extend(self.can_undo.then_some(("Undo", Action::Undo)));
        others.extend([("Scores", Action::Scores), ("Modes", Action::Leave)]);
        ui.buttons(rows, &others);
    }
}

impl Page for ResultsPage {
    type Action = Action;
    type Exit = Exit;

    const IS_OVERLAY: bool = true;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        if !self.is_shown {
            return;
        }
        ui.dim(0.55);
        let score = self.record.score();
        let place = score.as_ref().and_then(|score| context.store.place(&self.category, score));
        let summary = self.summary.height(ui, COLUMN);
        let figures = summary + FACT * (self.records.len() as i32 + self.fact_rows());
        let pace = self.pace.as_ref().map_or(0, |it| GRAPH + SPLIT_HEIGHT * it.splits.len() as i32);
        let is_wide = self.pace.is_some() && ui.canvas.area().width >= ui.px(720);
        let further = if self.other_games().is_empty() { 0 } else { BUTTON + 6 };
        let mut card = match is_wide {
            true => ui.card(2 * COLUMN + GUTTER, figures.max(pace) + 112 + further),
            false => ui.card(COLUMN + 20, figures + pace + 120 + further),
        };

        let buttons = card.cut_bottom(ui.px(92 + further));
        card.cut_bottom(ui.px(10));
        ui.scrolled(card, |ui, rows| {
            let right = Rect { height: card.height, ..rows.column(1, 2, ui.px(GUTTER)) };
            if is_wide {
                rows.width -= right.width + ui.px(GUTTER);
            }
            self.draw_figures(ui, rows, place);
            match &self.pace {
                Some(it) if is_wide => it.draw(ui, right),
                Some(it) => it.draw(ui, rows.cut_top(ui.px(pace + 10)).inset(0, ui.px(5))),
                None => {}
            }
        });
        self.draw_buttons(ui, buttons, place.and(score).map(|score| score.name), context);
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Self::Exit> {
        Next::Exit(match action {
            Action::SkipEnding => {
                (self.is_shown, self.shown_from) = (true, context.now());
                return Next::Stay;
            }
            Action::Undo => return Next::Pass(PageEvent::Control(Control::Undo)),
            Action::Name => Exit::Rename(self.record.clone(), String::new()),
            Action::Play => Exit::PlayAgain,
            Action::Next => Exit::Next,
            Action::OwnStart => Exit::OwnStart,
            Action::SameSeed => Exit::SameSeed,
            Action::Replay => Exit::Replay,
            Action::Scores => Exit::Scores(self.category.clone().into(), self.record.clone()),
            Action::Leave => Exit::Leave,
        })
    }

    fn set_value(&mut self, _: Action, value: WidgetValue, _: &mut Context) -> Next<Exit> {
        let WidgetValue::Text(text) = value else { return Next::Stay };
        Next::Exit(Exit::Rename(self.record.clone(), text))
    }

    fn back(&mut self, _: &mut Context) -> Next<Exit> {
        Next::Exit(Exit::Leave)
    }

    fn handle_event(&mut self, event: PageEvent, _: &mut Context) -> Next<Self::Exit> {
        Next::pass_to_game(event)
    }

    fn input_mode(&self) -> InputMode {
        InputMode::AfterGame(self.shown_from)
    }

    fn shortcut(&self, nav: Nav) -> Option<Action> {
        (!self.is_shown && nav == Nav::Confirm).then_some(Action::SkipEnding)
    }

    fn first_focus(&self) -> Option<Action> {
        self.main_action()
    }

    fn main_action(&self) -> Option<Action> {
        Some(if self.next.is_some() { Action::Next } else { Action::Play })
    }

    fn advance(&mut self, context: &mut Context) -> Next<Self::Exit> {
        self.is_shown = context.now() >= self.shown_from;
        Next::Stay
    }

    fn next_wake(&self, _: &Context) -> Option<Duration> {
        (!self.is_shown).then_some(self.shown_from)
    }
}

/// The pack's figures and then, if it counts lines, the statistics of rows.
fn facts(seat: &ShownSeat) -> Vec<(String, String)> {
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
