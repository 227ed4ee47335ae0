//! Tells a machine that has stalled from an app that was at work. The app cannot time itself, so it
//! goes by what it has done since its clock last moved.

use std::time::Duration;

use super::play::{STALL, Session};
use super::services::Services;
use super::stack::Stack;

/// The time between two readings of the clock.
pub(super) enum Gap {
    Usual,
    /// Long, but the app's own work may explain it.
    Excused,
    Stall,
}

#[derive(Default)]
pub(super) struct StallWatch(Chores);

/// How often each kind of slow work has been done. Whatever does the work keeps its count.
#[derive(Default, PartialEq)]
struct Chores {
    loads: u64,
    saves: u64,
    page_turns: u64,
    searches: u64,
}

impl StallWatch {
    pub fn judge(&mut self, gap: Duration, pages: &Stack, services: &Services) -> Gap {
        if gap.is_zero() {
            return Gap::Usual;
        }
        let sessions = pages.top().sessions();
        let chores = Chores {
            loads: services.selection.loads(),
            saves: services.store.saves(),
            page_turns: pages.turns(),
            searches: sessions.iter().copied().map(Session::searches).sum(),
        };
        let was_busy = chores != self.0;
        self.0 = chores;
        match gap > STALL + sessions.into_iter().map(Session::time_for_scripts).sum() {
            false => Gap::Usual,
            true if was_busy => Gap::Excused,
            true => Gap::Stall,
        }
    }
}
