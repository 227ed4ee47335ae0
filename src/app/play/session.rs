//! A table that is played in real time on this machine: a solo game, a local match or a replay.

use std::time::Duration;

use super::ShownTable;
use super::clock::{Clock, Countdown};
use crate::app::input::PageEvent;
use crate::bot::{BackgroundAdviser, Bot, BotConfig, Tempo};
use crate::draw::is_fading;
use crate::game::{Phase, Step};
use crate::replay::Moment;
use crate::store::Settings;
use crate::table::{Driver, Seat, SeatPlan};
use crate::{Controls, Game, Input, Key, Recorder, Replay};

/// The longest sleep during play. It is well under a stall, so that the shell can tell them apart.
const MAX_SLEEP: Duration = Duration::from_millis(100);
const MAX_TICKS_ASLEEP: u64 = 1000;
/// How much faster bots finish a round that every person is out of.
const SPEED_WITHOUT_PEOPLE: f64 = 4.0;

pub(crate) struct Session {
    pub table: ShownTable,
    clock: Clock,
    is_paused: bool,
    countdown: Option<Countdown>,
    /// Whether a countdown is to start once the open question has been answered.
    owes_countdown: bool,
    /// The keys that are down in the countdown, each with its seat and the time it went down.
    early_keys: Vec<(usize, Key, Duration)>,
}

/// Returns a driver whose bot thinks off the frame's path.
pub(crate) fn background_bot(game: Recorder, config: &BotConfig) -> Driver {
    let adviser = Box::new(BackgroundAdviser::new(&game.replay(), config));
    Driver::bot(game, Bot::with_adviser(config.tempo.unwrap_or(Tempo::Watchable), adviser))
}

/// Returns the driver of a seat that a person or a bot of some level takes at this machine.
pub(crate) fn driver_for(game: Recorder, plan: &SeatPlan, usual: &BotConfig) -> Driver {
    let rules = game.game().rules();
    match plan
        .player
        .level()
        .map(|it| usual.at_level(it, rules.seed.wrapping_add(rules.seat.into())))
    {
        Some(config) => background_bot(game, &config),
        None => Driver::Keys(game.into()),
    }
}

impl Session {
    /// The session starts paused.
    pub fn new(mut table: ShownTable, now: Duration, settings: &Settings) -> Self {
        table.animate(now, settings);
        let clock = Clock::new(now, table.main().state().rules.tick_rate);
        let (countdown, owes_countdown, early_keys) = Default::default();
        Self { table, clock, is_paused: true, countdown, owes_countdown, early_keys }
    }

    /// The games so far, or the whole of the replay that is being watched.
    pub fn replay(&self) -> Replay {
        self.table.replay().expect("the app records every game that it keeps")
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Stops the clock, calls off any countdown, and releases every key.
    pub fn pause(&mut self) {
        (self.is_paused, self.countdown) = (true, None);
        self.early_keys.clear();
        for seat in 0..self.table.seats.len() {
            let releases = self.table.seats[seat].game().releases();
            releases
                .into_iter()
                .for_each(|release| self.table.play_at(seat, &Step::Input(release)));
        }
    }

    /// Runs the clock from `now`, with no countdown.
    pub fn run(&mut self, now: Duration) {
        (self.is_paused, self.countdown) = (false, None);
        self.early_keys.clear();
        self.clock.restart(now);
    }

    /// Ends a pause, with a countdown if a person plays against time and their settings ask for one.
    pub fn resume(&mut self, now: Duration, settings: &Settings) {
        let is_played = self.table.seats.iter().any(Seat::has_keys) && !self.table.is_over();
        let game = self.table.main().game();
        let is_timed = game.rules().falling || game.listens_to_ticks();
        self.owes_countdown = self.is_paused && is_played && is_timed && settings.countdown;
        self.run(now);
        self.start_owed_countdown(now);
    }

    fn start_owed_countdown(&mut self, now: Duration) {
        if !self.table.main().state().stands_still() && std::mem::take(&mut self.owes_countdown) {
            self.countdown = Some(Countdown::starting(now));
            self.advance_countdown(now);
        }
    }

    /// The number that the countdown is at, if one is running.
    pub fn count(&self) -> Option<u32> {
        self.countdown.as_ref().map(|countdown| countdown.count)
    }

    /// The chosen speed, as a multiple of the game's own.
    pub fn speed(&self) -> f64 {
        self.clock.speed()
    }

    pub fn set_speed(&mut self, speed: f64, now: Duration) {
        self.clock.set_speed(speed, now);
    }

    /// The speed at which ticks are passing; `None` while the games stand still.
    pub fn running_speed(&self) -> Option<f64> {
        let is_still = self.is_paused || self.countdown.is_some() || self.table.is_seeking();
        (!is_still && !self.awaits_answer()).then_some(self.speed())
    }

    /// Whether no tick can pass until a person has chosen a card.
    fn awaits_answer(&self) -> bool {
        self.table.main().has_keys() && self.table.main().state().stands_still()
    }

    /// Returns true, once, when the player should be told that the game runs slow.
    pub fn take_slow_warning(&mut self) -> bool {
        self.clock.take_slow_warning()
    }

    /// Moves the effects on, and plays the ticks that are due. A replay pauses at its end.
    pub fn advance(&mut self, now: Duration, settings: &Settings) {
        self.table.animate(now, settings);
        self.advance_countdown(now);
        if self.table.is_seeking() {
            self.table.continue_seek();
            self.show_seek(now);
        } else if self.running_speed().is_some() {
            self.clock.run(&mut self.table, now);
            self.table.think(now);
            let (seats, people) = (&self.table.seats, self.table.people());
            let are_out = !people.is_empty() && people.iter().all(|&seat| seats[seat].is_over());
            if are_out && self.table.is_match() && self.speed() == 1.0 {
                self.set_speed(SPEED_WITHOUT_PEOPLE, now);
            }
        }
        self.is_paused |= self.table.is_replay() && self.table.is_over();
    }

    fn advance_countdown(&mut self, now: Duration) {
        let Some(countdown) = &mut self.countdown else { return };
        self.table.main_mut().observer.feedback.sounds.extend(countdown.advance(now));
        if let Some(Countdown { ends, .. }) = self.countdown.take_if(|it| it.count == 0) {
            self.clock.restart(ends);
            for (seat, key, since) in std::mem::take(&mut self.early_keys) {
                self.press_held_key(seat, key, since, ends);
            }
        }
    }

    /// When the picture may next change. Unless `every_tick` is set, a piece that only falls sleeps
    /// from row to row, and the ticks between are played together.
    pub fn next_wake(&self, now: Duration, every_tick: bool) -> Option<Duration> {
        if let Some(countdown) = &self.countdown {
            return Some(countdown.next_change().min(now + MAX_SLEEP));
        }
        let may_sleep = !every_tick && !self.clock.is_overworked();
        let ahead = match self.table.seats.as_slice() {
            _ if self.table.is_seeking() => return Some(now),
            _ if self.is_paused || self.awaits_answer() => return None,
            _ if self.table.is_thinking() => return Some(now),
            [seat] if seat.has_keys() && may_sleep => ticks_to_next_fall(seat.game()),
            _ => 1,
        };
        Some(self.clock.due(ahead).min(now + MAX_SLEEP))
    }

    /// Passes a player's key, or the pointer, to their seat. Any other event is ignored.
    pub fn handle_event(&mut self, event: &PageEvent, now: Duration) {
        let Some(seat) = self.table.seat_for(event) else { return };
        if let PageEvent::KeyHeld(_, key, since) = *event {
            return self.press_held_key(seat, key, since, now);
        }
        let was_waiting = self.awaits_answer();
        for input in self.table.seats[seat].inputs_for(event, now) {
            self.input(seat, input, now);
        }
        if was_waiting {
            self.clock.restart(now);
            self.start_owed_countdown(now);
        }
        self.table.notice_questions(now);
    }

    fn input(&mut self, seat: usize, input: Input, now: Duration) {
        match (&self.countdown, input) {
            (Some(_), Input::Press(key)) => self.early_keys.push((seat, key, now)),
            (Some(_), Input::Release(key)) => {
                self.early_keys.retain(|it| (it.0, it.1) != (seat, key))
            }
            (Some(_), _) => {}
            (None, _) => self.table.play_at(seat, &Step::Input(input)),
        }
    }

    /// Tells a seat of a key that went down at `since`, while its game was not listening.
    fn press_held_key(&mut self, seat: usize, key: Key, since: Duration, now: Duration) {
        if self.countdown.is_some() {
            return self.input(seat, Input::Press(key), since);
        }
        let game = self.table.seats[seat].game();
        let held_ticks = now.saturating_sub(since).as_secs_f64() * game.rules().tick_rate;
        let is_charging = matches!(key, Key::Left | Key::Right)
            && held_ticks < game.repeat_delay().ticks() as f64;
        self.input(
            seat,
            if is_charging { Input::Press(key) } else { Input::AlreadyDown(key) },
            now,
        );
    }

    /// Moves a replay to a moment. What is too far to reach at once, [`advance`](Self::advance)
    /// reaches.
    pub fn seek(&mut self, moment: Moment, now: Duration) {
        self.table.seek(moment);
        self.show_seek(now);
    }

    fn show_seek(&mut self, now: Duration) {
        for Seat { driver, observer } in &mut self.table.seats {
            observer.feedback.effects.jump_to(driver.game().state());
        }
        self.is_paused |= self.table.is_over();
        self.clock.restart(now);
    }
}

/// How many ticks may pass before one changes the picture, if no key is touched.
fn ticks_to_next_fall(game: &Game) -> u64 {
    let state = game.state();
    if !state.held.repeating.is_empty() || game.listens_to_ticks() || is_fading(state) {
        return 1;
    }
    if state.phase == Phase::Idle {
        return MAX_TICKS_ASLEEP;
    }
    let Some(falling) = state.piece.filter(|_| state.phase == Phase::Falling) else { return 1 };
    let geometry = state.geometry(falling.piece);
    let locking = state.pace.lock_ticks.is_some()
        && !geometry.fits(state.board.well(), falling.pose.moved(0, -1));
    let steered = state.held.soft_drop || state.held.sideways().is_some();
    if locking || steered {
        return 1;
    }
    let rows_left = 1.0 - falling.fall as f64 / (1_u64 << 32) as f64;
    ((rows_left * state.rules.tick_rate / state.pace.speed) as u64).clamp(1, MAX_TICKS_ASLEEP)
}
