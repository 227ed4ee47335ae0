//! The results of a solo game.

mod facts;
mod graph;
mod summary;

use std::time::Duration;

use self::facts::facts;
use self::graph::{PaceGraph, SPLIT_HEIGHT};
use self::summary::ResultSummary;
use crate::app::FRAME;
use crate::app::context::Context;
use crate::app::input::{Control, GRACE, InputMode, Nav, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{Attempt, ShownSeat};
use crate::app::ui::{Ui, WidgetValue, figure, label};
use crate::draw::{ENDING, Effects, Layout, Rect, Scene, capitalized, is_listed};
use crate::game::{Cheer, Cue, Sound, State, Tier};
use crate::store::{GameRecord, Measure, Score, ScoreCategory, Settings};

/// How long a shortcut's letter waits for a second letter, which would make it the start of a name.
const NEXT_LETTER: Duration = Duration::from_millis(500);

// In units.
const COLUMN: i32 = 330;
const GUTTER: i32 = 28;
const FACT: i32 = 22;
const GRAPH: i32 = 130;
const BUTTON: i32 = 36;

pub(crate) struct ResultsPage {
    /// The game as it ended, and the celebration over it.
    state: Box<State>,
    effects: Effects,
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
    /// Whether the game that follows is another than this one.
    leads_on: bool,
    own_start: Option<String>,
    /// When the well's ending gives way to the card.
    shown_from: Duration,
    is_shown: bool,
    /// Whether the game has a high score that the player has yet to put a name to.
    wants_name: bool,
    /// A shortcut that may be the first letter of that name: what it does, its letter, and when.
    held_back: Option<(Control, String, Duration)>,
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
    Review,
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
    Review,
    Scores(Box<ScoreCategory>, GameRecord),
    /// With the game whose score takes the name, and what has been typed of that.
    Rename(GameRecord, String),
    Back,
    Leave,
}

impl ResultsPage {
    pub fn new(
        seat: &ShownSeat,
        attempt: &Attempt,
        own_start: Option<String>,
        context: &Context,
    ) -> Self {
        let Attempt { category, record, best, .. } = attempt;
        let score = Score::of(seat.game(), "", 0);
        let unlisted = score.records.keys().filter(|name| !is_listed(seat.state(), name));
        let recorded = unlisted.map(|name| Measure::Record(name));
        let next = seat.state().notes.next.as_ref();
        let stored = record.score();
        let place = stored.as_ref().and_then(|score| context.store.place(category, score));
        Self {
            state: seat.state().clone().into(),
            effects: Effects::default(),
            wants_name: place.is_some() && is_unnamed(record),
            held_back: None,
            summary: ResultSummary::of(seat.state(), &score, attempt, place),
            facts: facts(seat),
            records: recorded
                .map(|record| (label(record), figure(&score, category, record)))
                .collect(),
            pace: PaceGraph::new(&attempt.progress(seat), &score, category, best.as_ref()),
            category: category.clone(),
            record: record.clone(),
            can_undo: seat.can_undo(),
            next: next.map(|next| next.label.clone().unwrap_or_else(|| "Next".to_owned())),
            leads_on: next.is_some_and(|next| !next.options.is_empty()),
            own_start,
            shown_from: context.now() + ENDING,
            is_shown: false,
        }
    }

    /// Whether typing begins a name. At first it does not: the player may still be playing.
    pub fn takes_letters(&self, context: &Context) -> bool {
        self.wants_name && context.now() >= self.shown_from + GRACE
    }

    /// A letter that is a shortcut waits to see if another follows it.
    fn type_name(&mut self, text: String, context: &Context) -> Next<Exit> {
        let is_its_key =
            |&control: &Control| context.key_label(control, false) == Some(text.to_uppercase());
        let shortcut = [Control::Restart, Control::Undo].into_iter().find(is_its_key);
        let first = match (self.held_back.take(), shortcut) {
            // A key that is held down repeats its letter.
            (Some(held_back), Some(_)) if held_back.1 == text => {
                self.held_back = Some(held_back);
                return Next::Stay;
            }
            (None, Some(control)) => {
                self.held_back = Some((control, text, context.now() + NEXT_LETTER));
                return Next::Stay;
            }
            (held_back, _) => held_back.map(|(_, first, _)| first).unwrap_or_default(),
        };
        Next::Exit(Exit::Rename(self.record.clone(), first + &text))
    }

    /// Puts the results in place of the well's ending.
    fn show(&mut self, context: &mut Context) {
        self.is_shown = true;
        self.effects.calm = context.store.settings.reduced_motion;
        self.effects.advance(context.now());
        if let Some(score) = self.record.score()
            && let Some(medals) = context.load_medals(&self.category)
        {
            self.summary.award(&medals, &score, context.store.scores(&self.category));
        }
        let medal = self.summary.new_medal.map(|it| format!("{} medal", capitalized(it.name())));
        if let Some(text) = medal.or(self.summary.is_new_best.then(|| "New best".to_owned())) {
            let cheer = Cheer { text, tier: Tier::Grand, ..Cheer::default() };
            self.state.cues = vec![Cue::Cheer { cheer, chain: 0 }];
            self.effects.follow(&self.state);
            context.play_sound(Sound::GrandClear);
        }
    }

    fn fact_rows(&self) -> i32 {
        self.facts.len().div_ceil(2) as i32
    }

    fn draw_figures(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect) {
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

    /// The buttons that lead to play, besides the first.
    fn other_games(&self) -> Vec<(&str, Action)> {
        let games = [
            self.leads_on.then_some(("Play again", Action::Play)),
            Some(("Same pieces", Action::SameSeed)),
            self.can_undo.then_some(("Undo", Action::Undo)),
            self.own_start.as_deref().map(|label| (label, Action::OwnStart)),
        ];
        games.into_iter().flatten().collect()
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
                true => ui.field(area, "Add your name", Action::Name, ui.colors.gold),
                false => ui.field(area, &format!("Name: {name}"), Action::Name, ui.colors.accent),
            }
        }
        match &self.next {
            Some(label) => ui.main_button(first, label, Action::Next),
            None => {
                ui.main_button(first, "Play again", Action::Play);
                ui.key_cap(first, context.key_label(Control::Restart, false));
            }
        }
        ui.buttons(ui.row(&mut rows, BUTTON), &self.other_games());
        let mut others = vec![("Review", Action::Review), ("Replay", Action::Replay)];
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
        let settings = &context.store.settings;
        let scene = Scene {
            effects: Some(&self.effects),
            looks: settings.into(),
            ..Scene::new(&self.state)
        };
        ui.backdrop(&self.state.tuning.theme, settings);
        let score = self.record.score();
        let place = score.as_ref().and_then(|score| context.store.place(&self.category, score));

        let (frame, pad) = (ui.canvas.area().inset(ui.px(10), ui.px(10)), ui.px(14));
        let mut card = frame.centered(frame.width.min(ui.px(1100)), frame.height.min(ui.px(740)));
        let is_upright = card.height > card.width * 6 / 5;
        let well = if is_upright {
            let mut top = card.cut_top(card.height * 2 / 5);
            let well = top.cut_left(top.width * 2 / 5);
            let height = self.summary.height(ui, top.width);
            self.summary.draw(ui, &mut top.centered(top.width, height), place);
            well
        } else {
            card.cut_left((card.width * 2 / 5).min(card.height * 3 / 5))
        };
        scene.draw_well(ui.canvas, &Layout::without_panels(well, ui.scale, &self.state));

        ui.canvas.rounded(card, ui.px(10), ui.colors.panel);
        card = card.inset(pad, pad);
        let buttons = card.cut_bottom(ui.px(52 + 2 * BUTTON + 6));
        card.cut_bottom(ui.px(10));
        let is_wide = self.pace.is_some() && card.width >= ui.px(2 * COLUMN + GUTTER);
        ui.scrolled(card, |ui, rows| {
            let right = Rect { height: card.height, ..rows.column(1, 2, ui.px(GUTTER)) };
            if is_wide {
                rows.width -= right.width + ui.px(GUTTER);
            }
            if !is_upright {
                self.summary.draw(ui, rows, place);
            }
            self.draw_figures(ui, rows);
            match &self.pace {
                Some(pace) if is_wide => pace.draw(ui, right),
                Some(pace) => {
                    rows.cut_top(ui.px(8));
                    let least = ui.px(GRAPH + SPLIT_HEIGHT * pace.splits.len() as i32);
                    let used = rows.y - right.y;
                    pace.draw(ui, rows.cut_top(least.max(card.height - used)));
                }
                None => {}
            }
        });
        self.draw_buttons(ui, buttons, place.and(score).map(|score| score.name), context);
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Self::Exit> {
        Next::Exit(match action {
            Action::SkipEnding => {
                self.shown_from = context.now();
                self.show(context);
                return Next::Stay;
            }
            Action::Undo => return Next::Pass(PageEvent::Control(Control::Undo)),
            Action::Name => Exit::Rename(self.record.clone(), String::new()),
            Action::Play => Exit::PlayAgain,
            Action::Next => Exit::Next,
            Action::OwnStart => Exit::OwnStart,
            Action::SameSeed => Exit::SameSeed,
            Action::Replay => Exit::Replay,
            Action::Review => Exit::Review,
            Action::Scores => Exit::Scores(self.category.clone().into(), self.record.clone()),
            Action::Leave => Exit::Leave,
        })
    }

    fn set_value(&mut self, _: Action, value: WidgetValue, _: &mut Context) -> Next<Exit> {
        let WidgetValue::Text(text) = value else { return Next::Stay };
        Next::Exit(Exit::Rename(self.record.clone(), text))
    }

    fn back(&mut self, _: &mut Context) -> Next<Exit> {
        Next::Exit(Exit::Back)
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Self::Exit> {
        match event {
            PageEvent::Shown => self.wants_name &= is_unnamed(&self.record),
            PageEvent::Text(text)
                if self.takes_letters(context) && text.starts_with(char::is_alphabetic) =>
            {
                return self.type_name(text, context);
            }
            event => return Next::pass_to_game(event),
        }
        Next::Stay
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
        if !self.is_shown && context.now() >= self.shown_from {
            self.show(context);
        }
        self.effects.advance(context.now());
        let due = self.held_back.take_if(|&mut (.., time)| time <= context.now());
        due.map_or(Next::Stay, |(control, ..)| Next::Pass(PageEvent::Control(control)))
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        let effects = self.effects.next_change().map(|time| time.max(context.now() + FRAME));
        let shortcut = self.held_back.as_ref().map(|&(.., time)| time);
        [(!self.is_shown).then_some(self.shown_from), effects, shortcut].into_iter().flatten().min()
    }
}

fn is_unnamed(record: &GameRecord) -> bool {
    record.score().is_some_and(|score| score.name == Settings::default().name)
}
