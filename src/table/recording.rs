//! A replay in a seat, played or sought through a slice at a time.

use super::Observer;
use crate::game::{State, Step};
use crate::replay::{Moment, Playback, Replay};
use crate::work::{self, Budget};
use crate::{Error, Result};

/// The most work in one slice, so that the screen stays alive through a long seek.
const SLICE_WORK: u64 = 80_000_000;
/// The work of a step, besides its scripts'.
const STEP_WORK: u64 = 400;

pub(crate) struct Recording {
    playback: Playback,
    /// Where a seek is on its way to.
    target: Option<Moment>,
    /// How many steps the observer has counted, which is the furthest that playback has been.
    counted_steps: u64,
    has_ended: bool,
    mismatch: Option<Error>,
}

impl Recording {
    pub(super) fn new(replay: Replay) -> Result<Self> {
        let playback = Playback::new(replay)?;
        Ok(Self { playback, target: None, counted_steps: 0, has_ended: false, mismatch: None })
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn into_playback(self) -> Playback {
        self.playback
    }

    fn state(&self) -> &State {
        self.playback.game().state()
    }

    /// In ticks.
    pub fn length(&self) -> u64 {
        self.playback.replay().result.ticks
    }

    pub(super) fn position(&self) -> u64 {
        match self.target {
            Some(Moment::Tick(tick)) => tick.min(self.length()),
            _ => self.state().ticks,
        }
    }

    pub(super) fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended || self.playback.is_finished()
    }

    pub(super) fn mismatch(&self) -> Option<&Error> {
        self.mismatch.as_ref()
    }

    pub(super) fn tick(&mut self, observer: &mut impl Observer) {
        if !self.has_ended {
            self.play_toward(self.end_of_tick(self.state().ticks + 1), observer);
        }
    }

    pub(super) fn start_seek(&mut self, moment: Moment) {
        let target = if let Moment::Tick(tick) = moment { self.end_of_tick(tick) } else { moment };
        self.playback.approach(target);
        (self.target, self.has_ended) = (Some(target), false);
    }

    /// Does one slice of the seek, if one is under way.
    pub(super) fn continue_seek(&mut self, observer: &mut impl Observer) {
        let Some(target) = self.target else { return };
        self.play_toward(target, observer);
        if self.has_ended || target.is_reached(self.state()) {
            self.target = None;
        }
    }

    /// Inputs may follow the last tick, so that tick stands for the very end.
    fn end_of_tick(&self, tick: u64) -> Moment {
        Moment::Tick(if tick > 0 && tick >= self.length() { u64::MAX } else { tick })
    }

    fn play_toward(&mut self, target: Moment, observer: &mut impl Observer) {
        let budget = Budget::of(SLICE_WORK);
        while !target.is_reached(self.state()) && !budget.is_spent() {
            work::add(STEP_WORK);
            let step = self.playback.next_step();
            let is_new = self.playback.steps_played() == self.counted_steps;
            if let (&Step::Input(input), true) = (&step, is_new) {
                observer.count_input(input, self.playback.game_mut());
            }
            let played = self.playback.step();
            if played != Ok(true) {
                (self.has_ended, self.mismatch) = (true, played.err());
                return;
            }
            if is_new {
                self.counted_steps += 1;
                observer.count_step(&step, self.playback.game());
            }
            if !self.is_seeking() {
                observer.show_step(self.playback.game());
            }
        }
    }
}
