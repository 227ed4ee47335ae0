//! Auto-repeat of a held key, timed in fractions of a tick.

use super::{Edition, Flow, Game, GameEvent, Key, Phase};

/// A duration in thousandths of a tick: an integer, so that it adds up the same everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SubTicks(u64);

impl SubTicks {
    pub const ZERO: Self = Self(0);
    const TICK: Self = Self(1000);

    fn of_ticks(ticks: u32) -> Self {
        Self(u64::from(ticks) * Self::TICK.0)
    }

    pub(super) fn of_milliseconds(milliseconds: u32, tick_rate: f64) -> Self {
        Self((f64::from(milliseconds) * tick_rate).round() as u64)
    }

    /// Returns the duration in whole ticks, rounded up.
    pub fn ticks(self) -> u64 {
        self.0.div_ceil(Self::TICK.0)
    }

    pub(super) fn in_ticks(self) -> f64 {
        self.0 as f64 / Self::TICK.0 as f64
    }

    fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Game {
    /// Picks a duration: the pack's ticks, or else the player's milliseconds or ticks.
    fn span(&self, packs: Option<u32>, milliseconds: Option<u32>, ticks: u32) -> SubTicks {
        match (packs, milliseconds) {
            (None, Some(milliseconds)) => {
                SubTicks::of_milliseconds(milliseconds, self.rules.tick_rate)
            }
            _ => SubTicks::of_ticks(packs.unwrap_or(ticks)),
        }
    }

    /// Returns the time from a press to its first repeat.
    pub(crate) fn repeat_delay(&self) -> SubTicks {
        let handling = &self.state.handling;
        self.span(self.state.tuning.repeat.delay, handling.delay_ms, handling.delay_ticks)
    }

    fn repeat_period(&self) -> SubTicks {
        let handling = &self.state.handling;
        self.span(self.state.tuning.repeat.period, handling.period_ms, handling.period_ticks)
    }

    /// Delays the next repeat by the player's `cut_ms`, after a turn or a new piece.
    pub(super) fn cut_repeat(&mut self) {
        let cut = self.state.handling.cut_ms;
        if cut > 0 && self.state.tuning.repeat.delay.is_none() {
            let cut = SubTicks::of_milliseconds(cut, self.rules.tick_rate);
            self.state.held.repeat_in = self.state.held.repeat_in.map(|wait| wait.max(cut));
        }
    }

    /// Shifts the piece for a held key, and schedules that key's next repeat.
    pub(super) fn shift_held(&mut self, key: Key, next_in: SubTicks) -> Flow<bool> {
        let steering = self.state.phase == Phase::Falling;
        let moved = self.act(key)?;
        let charged = steering && !moved && self.state.tuning.repeat.wall_charge;
        self.state.held.repeat_in[key.index()] = if charged { SubTicks::ZERO } else { next_in };
        Ok(moved)
    }

    #[cold]
    pub(super) fn start_key_events(&mut self, key: Key, delay: SubTicks) {
        self.state.held.repeating.retain(|&(other, _)| other != key);
        self.state.held.repeating.push((key, delay));
    }

    /// Fires `key` again for each held key that `repeats`, at most once a tick.
    #[cold]
    pub(super) fn repeat_key_events(&mut self) -> Flow {
        for (key, wait) in std::mem::take(&mut self.state.held.repeating) {
            if !self.state.held.is_down(key) {
                continue;
            }
            let is_due = wait <= SubTicks::TICK;
            let wait = if is_due { SubTicks(wait.0 + self.repeat_period().0) } else { wait };
            self.state.held.repeating.push((key, wait.less(SubTicks::TICK)));
            if is_due {
                self.fire(GameEvent::Key { key, down: true, is_repeat: true })?;
                self.run_deferred()?;
            }
        }
        Ok(())
    }

    pub(super) fn auto_repeat(&mut self) -> Flow {
        let Some(key) = self.state.held.sideways() else { return Ok(()) };
        let steering = self.state.phase == Phase::Falling;
        let wait = self.state.held.repeat_in[key.index()];
        if steering || self.state.tuning.repeat.entry_charge {
            self.state.held.repeat_in[key.index()] = wait.less(SubTicks::TICK);
        }
        if !steering || wait > SubTicks::TICK {
            return Ok(());
        }

        let period = self.repeat_period();
        // How long before this tick the shift was due. A key that was already charged is not late.
        let mut overdue = if wait == SubTicks::ZERO { wait } else { SubTicks::TICK.less(wait) };
        // Bound the loop, since a pack may map the key to an action that no wall stops.
        for shifts in 0..self.rules.width {
            if !self.shift_held(key, period.less(overdue))? || period > overdue {
                break;
            }
            if self.rules.edition >= Edition::Third && !self.soft_drop_between(shifts, period)? {
                break;
            }
            overdue = overdue.less(period);
        }
        Ok(())
    }
}
