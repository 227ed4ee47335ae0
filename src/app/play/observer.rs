//! What the app keeps for each seat that it shows: effects, sounds, statistics and hints.

use std::time::Duration;

use super::feedback::Feedback;
use super::hint::Hints;
use super::seat_input::SeatInput;
use super::stats::PlayStats;
use crate::app::input::PageEvent;
use crate::bot::BotConfig;
use crate::draw::{Canvas, Layout, Scene, draw_overlay};
use crate::game::{Phase, State, Step};
use crate::replay::Aid;
use crate::store::{PlayerSlot, Settings};
use crate::table::{Driver, Observer, Seat, Table};
use crate::{Controls, Error, Game, Input, Recorder, Replay, Result};

pub(crate) type ShownTable = Table<SeatObserver>;
pub(crate) type ShownSeat = Seat<SeatObserver>;

#[derive(Default)]
pub(crate) struct SeatObserver {
    pub feedback: Feedback,
    pub stats: PlayStats,
    pub input: SeatInput,
    /// `None` until the player asks for a hint.
    hints: Option<Hints>,
    /// Goes up whenever the game's record changes.
    pub changes: u64,
    has_shown_start: bool,
}

/// Joins the names of mods for a heading, as in `+ sprint + big`.
pub(crate) fn mod_names(mods: &[String]) -> String {
    Vec::from_iter(mods.iter().map(|name| format!("+ {name}"))).join(" ")
}

impl Observer for SeatObserver {
    fn new(game: &Game) -> Self {
        Self { stats: PlayStats::new(game.state()), ..Self::default() }
    }

    fn count_input(&mut self, input: Input, game: &mut Game) {
        self.stats.count_input(input, game);
    }

    fn count_step(&mut self, step: &Step, game: &Game) {
        self.changes += 1;
        self.stats.count_step(game.state());
        if let Some(hints) = &mut self.hints {
            hints.follow(step, game);
        }
    }

    fn show_step(&mut self, game: &Game) {
        self.has_shown_start = true;
        self.feedback.follow(game.state());
    }
}

impl ShownTable {
    /// Moves the effects on, and not the games.
    pub fn animate(&mut self, now: Duration, settings: &Settings) {
        for Seat { driver, observer } in &mut self.seats {
            observer.feedback.effects.calm = settings.reduced_motion;
            observer.feedback.effects.advance(now);
            // The cues of the game's start are shown here, since an effect needs the time.
            if !observer.has_shown_start {
                observer.show_step(driver.game());
            }
        }
        self.notice_questions(now);
    }

    /// Plays a solo game's record again at once, so that its statistics and its messages are as they
    /// were. The game must have just started, on the same rules.
    pub fn play_again(&mut self, replay: &Replay) -> Result<()> {
        let tick_to = |table: &mut Self, tick: u64| {
            let is_behind = |state: &State| state.ticks < tick && !state.stands_still();
            while is_behind(table.main().state()) && !table.is_over() {
                table.tick();
                table.main_mut().observer.feedback = Feedback::default();
            }
        };
        for (tick, step) in &replay.inputs {
            tick_to(self, (*tick).into());
            if let Step::Input(input) = *step {
                self.input(input);
            }
        }
        tick_to(self, replay.result.ticks);
        let Seat { driver, observer } = self.main_mut();
        driver.recorder_mut().into_iter().for_each(|recorder| recorder.keep_aids_of(replay));
        (observer.feedback, observer.has_shown_start) = (Feedback::default(), true);
        observer.feedback.effects.jump_to(driver.game().state());
        match self.replay().is_some_and(|played| played.result == replay.result) {
            true => Ok(()),
            false => Err(Error::new("the game does not go as it was recorded")),
        }
    }

    /// Hands a lone recording to the player, to play on from where it stands.
    pub fn into_player_table(mut self) -> Option<Self> {
        let Driver::Recording(recording) = self.seats.pop()?.driver else { return None };
        let recorder = Recorder::take_over(recording.into_playback());
        let mut table = Self::solo(Driver::Keys(recorder.into()));
        let Seat { driver, observer } = table.main_mut();
        observer.has_shown_start = true;
        observer.feedback.effects.jump_to(driver.game().state());
        Some(table)
    }

    /// Collects what bots and hints have ready. Call this after playing ticks.
    pub fn think(&mut self, now: Duration) {
        self.seats.iter_mut().for_each(Seat::think);
        self.notice_questions(now);
    }

    /// The seat of the person that an event is from. The pointer is the first person's.
    pub fn seat_for(&self, event: &PageEvent) -> Option<usize> {
        let slot = match *event {
            PageEvent::GameInput(slot, _) | PageEvent::KeyHeld(slot, ..) => slot,
            _ => PlayerSlot::First,
        };
        self.people().get(slot as usize).copied()
    }

    /// Call this after playing steps, since one may have opened or closed a question.
    pub(super) fn notice_questions(&mut self, now: Duration) {
        for Seat { driver, observer } in &mut self.seats {
            observer.input.follow(driver.game().state(), now);
        }
    }

    /// When the effects next change. A time that has passed means that they are moving.
    pub fn next_effect(&self) -> Option<Duration> {
        self.seats.iter().filter_map(|seat| seat.observer.feedback.effects.next_change()).min()
    }

    /// Whether a bot's move or a hint is being worked out.
    pub fn is_thinking(&self) -> bool {
        self.seats.iter().any(|seat| {
            matches!(&seat.driver, Driver::Bot(_, bot) if bot.is_thinking())
                || seat.observer.hints.as_ref().is_some_and(Hints::is_thinking)
        })
    }
}

impl ShownSeat {
    /// The game with its effects and its hint, for a page to add its captions to.
    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let SeatObserver { hints, input, .. } = &self.observer;
        Scene {
            effects: Some(&self.observer.feedback.effects),
            looks: settings.into(),
            dealt: self.observer.feedback.dealt,
            hint: hints.as_ref().map_or(&[], Hints::cells),
            pointer: input.pointer,
            card: input.card().filter(|_| self.has_keys()),
            shows_time: settings.shows_time,
            shows_goal: settings.shows_goal,
            ..Scene::new(self.state())
        }
    }

    pub fn draw_debug_overlay(&self, canvas: &mut Canvas, layout: &Layout) {
        let kick = self.observer.feedback.last_kick;
        draw_overlay(canvas, layout, self.state(), &self.game().trace(), kick);
    }

    pub fn enable_finesse(&mut self) {
        self.observer.stats.enable_finesse(self.driver.game().state());
    }

    /// Collects the bot's move or the hint, if it is ready.
    fn think(&mut self) {
        if let Driver::Bot(game, bot) = &mut self.driver {
            bot.work(game.get());
        }
        if let Some(hints) = &mut self.observer.hints {
            hints.poll(self.driver.game().state());
        }
    }

    /// Why the bot or the hints have failed. It is given only once.
    pub fn take_bot_error(&mut self) -> Option<Error> {
        match &mut self.driver {
            Driver::Bot(_, bot) => bot.take_error(),
            _ => self.observer.hints.as_mut()?.take_error(),
        }
    }

    /// Asks for a hint, which shows once it is ready. Returns false if no person has a move to make.
    pub fn ask_hint(&mut self, config: &BotConfig) -> bool {
        let can_move = match self.state().phase {
            Phase::Idle => self.game().lists_moves(),
            phase => phase == Phase::Falling,
        };
        let is_wanted = can_move && self.has_keys() && !self.state().questions.is_pending();
        let Some(recorder) = self.driver.recorder().filter(|_| is_wanted) else { return false };
        let hints = &mut self.observer.hints;
        hints.get_or_insert_with(|| Hints::new(recorder, config)).ask(self.driver.game().state());
        self.driver.note(Aid::Hint);
        true
    }

    /// The part of the hint that no cell shows, such as a key to press first.
    pub fn hint_words(&self) -> Option<String> {
        self.observer.hints.as_ref()?.words(&self.state().rules)
    }

    pub fn can_undo(&self) -> bool {
        self.has_keys() && self.state().locks > 0 && self.state().opponents == 0
    }

    pub fn can_redo(&self) -> bool {
        self.has_keys() && self.driver.recorder().is_some_and(Recorder::can_redo)
    }

    /// Runs `Recorder::undo` or `Recorder::redo`.
    pub fn jump(&mut self, jump: fn(&mut Recorder) -> Result<()>) -> Result<()> {
        self.driver.recorder_mut().map_or(Ok(()), jump)?;
        self.observer.changes += 1;
        (self.observer.hints, self.observer.input) = Default::default();
        self.observer.stats.jump_to(self.driver.game().state());
        self.observer.feedback.effects.jump_to(self.driver.game().state());
        Ok(())
    }
}
