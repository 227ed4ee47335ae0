//! The replay viewer.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::input::{Control, Device, Nav, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{COACH_POLL, Session, ShownTable, live_stats, mod_names};
use crate::app::ui::{KeyDisplay, Ui, Wells, WidgetValue};
use crate::coach::{BackgroundCoach, Mistake, Review};
use crate::draw::{Face, Layout, Legend, Rect, Scene, capitalized};
use crate::replay::Moment;
use crate::script::Echo;
use crate::store::ScoreCategory;
use crate::table::Recording;
use crate::text::clock;
use crate::{Error, Replay, Result};

const MIN_SPEED: f64 = 0.25;
const MAX_SPEED: f64 = 16.0;
const SKIP_SECONDS: f64 = 5.0;

/// Each control, with its keys and its gamepad buttons.
const KEYS: [(&str, &str, &str); 5] = [
    ("Play or pause", "Space", "A"),
    ("Seek", "← →", "← →"),
    ("Speed", "↑ ↓", "↑ ↓"),
    ("Step a piece", ", .", "LB RB"),
    ("Leave", "Esc", "B"),
];

pub(crate) struct ReplayPage {
    session: Session,
    /// The name of the game's mode, if it is on the shelf.
    mode: Option<String>,
    mods: String,
    keys: KeyDisplay,
    coach: BackgroundCoach,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    PlayOrPause,
    Seek,
    PlayOn,
    SkipBack,
    SkipOn,
    PreviousPiece,
    NextPiece,
    Slower,
    Faster,
}

pub(crate) enum Exit {
    /// The player takes over from where the replay stands.
    PlayOn,
    /// The game does not go as it was recorded.
    Mismatch(Error),
}

impl ReplayPage {
    /// The coach marks the mistakes of a person's solo game while it is watched.
    pub fn new(replay: Replay, context: &Context) -> Result<Self> {
        let coach = match replay.is_by_bot() || replay.match_info.is_some() {
            true => BackgroundCoach::stopped(None),
            false => BackgroundCoach::start(replay.clone(), &context.shell().bot),
        };
        Self::with_coach(replay, coach, context)
    }

    /// For a game that has been reviewed. It waits at `moment`, or else plays from the start.
    pub fn of_review(
        replay: Replay,
        review: Option<Review>,
        moment: Option<Moment>,
        context: &Context,
    ) -> Result<Self> {
        let mut page = Self::with_coach(replay, BackgroundCoach::stopped(review), context)?;
        if let Some(moment) = moment {
            page.session.pause();
            page.session.seek(moment, context.now());
        }
        Ok(page)
    }

    fn with_coach(replay: Replay, coach: BackgroundCoach, context: &Context) -> Result<Self> {
        let mods = mod_names(&replay.spec.choice.mods);
        let pack = replay.bundle.load(&replay.spec.choice.setup, Echo::Quiet)?;
        let mode = context.shelf().name_of(&ScoreCategory::of_sealed(&pack)).map(String::from);
        let keys = KeyDisplay::new(&replay, &pack.rules, &context.store.settings);
        let mut table = ShownTable::of_replay(replay)?;
        if context.store.settings.shows_finesse && !table.is_match() {
            table.main_mut().enable_finesse();
        }
        let mut session = Session::new(table, context.now(), &context.store.settings);
        session.run(context.now());
        Ok(Self { session, mode, mods, keys, coach })
    }

    pub fn into_player_table(self) -> Option<ShownTable> {
        self.session.table.into_player_table()
    }

    fn mistakes(&self) -> &[Mistake] {
        self.coach.review().map_or(&[], |review| &review.mistakes)
    }

    /// The mistake that the player is about to make.
    fn mistake_ahead(&self) -> Option<&Mistake> {
        let state = self.session.table.main().state();
        let is_ahead =
            |it: &&Mistake| it.number == state.locks + 1 && it.moment().is_reached(state);
        self.mistakes().iter().find(is_ahead)
    }

    /// In ticks.
    fn length(&self) -> u64 {
        self.session.table.main().recording().map_or(0, Recording::length)
    }

    fn update(&mut self, context: &mut Context) -> Next<Exit> {
        context.forward_table_output(&mut self.session.table);
        self.session
            .table
            .mismatch()
            .map_or(Next::Stay, |it| Next::Exit(Exit::Mismatch(it.clone())))
    }

    fn draw_game(&self, ui: &mut Ui<'_, Action>, area: Rect, context: &Context) {
        let (table, settings) = (&self.session.table, &context.store.settings);
        if table.is_match() {
            return Wells::new(table, None).draw(ui.canvas, area, ui.scale, settings);
        }
        let (seat, shows_overlay) = (table.main(), context.shell().shows_debug_overlay);
        let keys = if shows_overlay { Vec::new() } else { legend(context) };
        let outcome = seat.state().outcome.as_ref();
        let outcome = outcome.map(|outcome| format!("Replay: {}", capitalized(outcome.name())));
        let scene = Scene {
            title: self.mode.as_ref().unwrap_or(&seat.state().rules.name),
            subtitle: if self.mode.is_some() { "" } else { &self.mods },
            badge: Some(outcome.as_deref().unwrap_or("Replay")),
            stats: &live_stats(seat, None, settings),
            keys: &keys,
            ..seat.scene(settings)
        };
        let layout = Layout::new(area, ui.scale, seat.state());
        scene.draw(ui.canvas, &layout);
        if let Some(mistake) = self.mistake_ahead() {
            layout.outline_cells(ui.canvas, &mistake.played.cells, ui.colors.danger);
            layout.outline_cells(ui.canvas, &mistake.better.cells, ui.colors.good);
        }
        if shows_overlay {
            seat.draw_debug_overlay(ui.canvas, &layout);
        }
    }

    fn draw_timeline(&self, ui: &mut Ui<'_, Action>, mut row: Rect) {
        let (seat, length) = (self.session.table.main(), self.length());
        let time = |ticks: u64| clock(ticks as f64 / seat.state().rules.tick_rate);
        let style = ui.style(Face::Figures, 12, ui.colors.muted).shrinking();
        ui.canvas.text(&time(seat.position()), row.cut_left(ui.px(48)), style);
        ui.canvas.text(&time(length), row.cut_right(ui.px(48)), style.right());
        ui.track(row, Action::Seek);
        let fraction = |tick: u64| tick as f64 / length.max(1) as f64;
        for mistake in self.mistakes() {
            let x = row.x + (fraction(mistake.tick) * f64::from(row.width)) as i32;
            let mark = Rect { x, width: 0, ..row }.centered(ui.px(3), ui.px(17));
            ui.canvas.rounded(mark, ui.px(1), ui.colors.danger);
        }
        ui.bar(row, fraction(seat.position()));
    }

    fn draw_keys(&self, ui: &mut Ui<'_, Action>, row: Rect) {
        let seat = self.session.table.main();
        if let Some(recording) = seat.recording() {
            self.keys.draw(ui, row, recording.playback().replay(), seat.state());
        }
    }

    fn draw_coach(&self, ui: &mut Ui<'_, Action>, row: Rect) {
        let (words, color) = match self.mistake_ahead() {
            Some(it) => (format!("This move {}. Green is better.", it.why), ui.colors.text),
            None if self.coach.is_working() => ("The coach is looking".to_owned(), ui.colors.muted),
            None if self.mistakes().is_empty() => return,
            None => ("Red marks are mistakes".to_owned(), ui.colors.muted),
        };
        ui.canvas.text(&words, row, ui.style(Face::Regular, 13, color).centered().shrinking());
    }

    fn draw_buttons(&self, ui: &mut Ui<'_, Action>, row: Rect) {
        let can_play_on = !self.session.table.is_match();
        let cell = |n| row.column(n, 6 + usize::from(can_play_on), ui.px(4));
        let [back, previous, play, next, mut slower, mut faster, on] = std::array::from_fn(cell);
        let (slower, faster) =
            (slower.cut_left(slower.width * 3 / 5), faster.cut_right(faster.width * 3 / 5));
        ui.back_button(back);
        for (area, label, action) in [
            (previous, "‹ Piece", Action::PreviousPiece),
            (play, if self.session.is_paused() { "Play" } else { "Pause" }, Action::PlayOrPause),
            (next, "Piece ›", Action::NextPiece),
            (slower, "−", Action::Slower),
            (faster, "+", Action::Faster),
        ] {
            ui.pointer_button(area, label, action);
        }
        if can_play_on {
            ui.pointer_button(on, "Play on", Action::PlayOn);
        }
        let between = Rect::new(slower.right(), row.y, faster.x - slower.right(), row.height);
        let style = ui.style(Face::Figures, 14, ui.colors.text).centered().shrinking();
        ui.canvas.text(&format!("{}×", self.session.speed()), between, style);
    }
}

impl Page for ReplayPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let mut area = ui.canvas.area();
        let bar = area.cut_bottom(ui.px(76)).inset(ui.px(14), 0);
        let is_solo = !self.session.table.is_match();
        let mut row = |is_wanted: bool| area.cut_bottom(ui.px(if is_wanted { 20 } else { 0 }));
        let (keys, coach) = (row(is_solo && !self.keys.is_empty()), row(is_solo));
        self.draw_game(ui, area, context);
        if is_solo {
            self.draw_keys(ui, keys.inset(ui.px(8), 0));
            self.draw_coach(ui, coach.inset(ui.px(8), 0));
        }
        if let Some(fault) = self.session.table.main().game().fault() {
            ui.problem_panel(area, "THE GAME ENDED IN A SCRIPT ERROR", &fault.problems()[0]);
        }
        let mut bar = bar.centered(bar.width.min(ui.px(640)), bar.height);
        self.draw_timeline(ui, bar.cut_top(ui.px(26)));
        self.draw_buttons(ui, bar.cut_top(ui.px(38)).moved(0, ui.px(2)));
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Exit> {
        let (session, now) = (&mut self.session, context.now());
        if matches!(action, Action::PreviousPiece | Action::NextPiece) {
            session.pause();
        }
        let seat = session.table.main();
        let (locks, position) = (seat.state().locks, seat.position());
        let skip = (SKIP_SECONDS * seat.state().rules.tick_rate) as u64;
        match action {
            Action::PlayOrPause if !session.is_paused() => session.pause(),
            Action::PlayOrPause => {
                if session.table.is_over() {
                    session.seek(Moment::Tick(0), now);
                }
                session.run(now);
            }
            Action::PlayOn if session.table.is_match() || session.table.is_seeking() => {}
            Action::PlayOn if seat.game().is_over() => {
                context.notify("The game is over here. Go back a little to play on.");
            }
            Action::PlayOn => return Next::Exit(Exit::PlayOn),
            Action::Seek => {}
            Action::SkipBack => session.seek(Moment::Tick(position.saturating_sub(skip)), now),
            Action::SkipOn => session.seek(Moment::Tick(position.saturating_add(skip)), now),
            Action::PreviousPiece => session.seek(Moment::Piece(locks.saturating_sub(1)), now),
            Action::NextPiece => session.seek(Moment::Piece(locks + 1), now),
            Action::Slower => session.set_speed(MIN_SPEED.max(session.speed() / 2.0), now),
            Action::Faster => session.set_speed(MAX_SPEED.min(session.speed() * 2.0), now),
        }
        self.update(context)
    }

    fn set_value(&mut self, _: Action, value: WidgetValue, context: &mut Context) -> Next<Exit> {
        if let WidgetValue::Fraction(fraction) = value {
            let tick = (fraction * self.length() as f64).round() as u64;
            self.session.seek(Moment::Tick(tick), context.now());
        }
        self.update(context)
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Control(Control::Pause) => return self.act(Action::PlayOrPause, 1, context),
            PageEvent::Control(Control::Undo) => return self.act(Action::PlayOn, 1, context),
            PageEvent::Interrupted => self.session.pause(),
            _ => {}
        }
        Next::Stay
    }

    fn shortcut(&self, nav: Nav) -> Option<Action> {
        Some(match nav {
            Nav::Confirm => Action::PlayOrPause,
            Nav::Left => Action::SkipBack,
            Nav::Right => Action::SkipOn,
            Nav::Previous => Action::PreviousPiece,
            Nav::Next => Action::NextPiece,
            Nav::Down => Action::Slower,
            Nav::Up => Action::Faster,
            Nav::Back => return None,
        })
    }

    fn advance(&mut self, context: &mut Context) -> Next<Exit> {
        // A replay that the coach cannot play fails in the viewer too, which says why.
        _ = self.coach.poll();
        self.session.advance(context.now(), &context.store.settings);
        self.update(context)
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        let poll = || self.coach.is_working().then(|| context.now() + COACH_POLL);
        self.session.next_wake(context.now(), true).or_else(poll)
    }

    fn is_thinking(&self) -> bool {
        self.coach.is_working()
    }

    fn advance_beneath(&mut self, context: &mut Context) {
        self.session.table.animate(context.now(), &context.store.settings);
    }

    fn table(&self) -> Option<&ShownTable> {
        Some(&self.session.table)
    }

    fn running_speed(&self) -> Option<f64> {
        self.session.running_speed()
    }
}

fn legend(context: &Context) -> Vec<Legend> {
    let Some(device) = context.shell().device else { return Vec::new() };
    let fixed = KEYS.map(|(title, key, button)| {
        let labels = if device == Device::Gamepad { button } else { key };
        (title.to_owned(), labels.split(' ').map(String::from).collect())
    });
    let play_on =
        context.key_label(Control::Undo, false).map(|key| ("Play on".to_owned(), vec![key]));
    fixed.into_iter().chain(play_on).collect()
}
