//! Fixed ticks from a clock that is read at any moment.

use std::time::Duration;

/// A longer gap between two readings is a stall, and its ticks are not played.
pub(crate) const STALL: Duration = Duration::from_millis(250);

/// Ticks are counted from one starting time, so how often the clock is read changes nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticker {
    start: Duration,
    /// Ticks a second.
    rate: f64,
    taken: u64,
}

impl Ticker {
    pub fn new(start: Duration, rate: f64) -> Self {
        Self { start, rate, taken: 0 }
    }

    /// When the `ahead`th tick from now is due.
    pub fn due(&self, ahead: u64) -> Duration {
        self.start + Duration::from_secs_f64((self.taken + ahead) as f64 / self.rate)
    }

    /// How long the next tick has been due.
    pub fn lag(&self, now: Duration) -> Duration {
        now.saturating_sub(self.due(1))
    }

    /// Takes the next tick, if it is due.
    pub fn take(&mut self, now: Duration) -> bool {
        let due = self.due(1) <= now;
        self.taken += u64::from(due);
        due
    }
}
