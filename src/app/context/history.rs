//! Runs the store's work on the history between frames.

use std::time::Duration;

use super::Context;
use crate::app::FRAME;

/// Spaces out the steps of a long job, so that a burst of events does not bring a burst of steps.
#[derive(Default)]
pub(crate) struct StepTimer {
    pub due: Duration,
}

impl StepTimer {
    /// Returns whether a step is due, and if so puts off the next.
    pub fn take_step(&mut self, now: Duration) -> bool {
        let is_due = now >= self.due;
        if is_due {
            self.due = now + FRAME / 2;
        }
        is_due
    }
}

impl Context {
    /// When [`advance_history`](Self::advance_history) next has work to do.
    pub(in crate::app) fn next_history_step(&self) -> Option<Duration> {
        (self.shell.has_drawn && self.store.is_history_busy()).then_some(self.history_timer.due)
    }

    pub(in crate::app) fn advance_history(&mut self) {
        if self.next_history_step().is_some() && self.history_timer.take_step(self.shell.now) {
            let advanced = self.store.advance_history();
            self.check(advanced);
        }
        self.show_store_notices();
    }
}
