//! The log of a room's latest round.

use std::time::Duration;

use crate::versus::online::MAX_LOG_BYTES;
use crate::versus::online::message::{LogEntry, RoundStart, encode};

#[derive(Default)]
pub(super) struct RoundLog {
    /// How many rounds have started.
    pub round: u32,
    pub bytes: Vec<u8>,
    /// When the round started, or else the room opened.
    pub began: Duration,
    /// The milliseconds from `began` to the latest entry.
    logged: u32,
    /// The machine that moved last, and the offset at which its run of entries starts.
    last_mover: Option<(u8, usize)>,
}

impl RoundLog {
    pub fn before_any_round(now: Duration) -> Self {
        Self { began: now, ..Self::default() }
    }

    pub fn next_round(&self, start: &RoundStart, now: Duration) -> Self {
        Self { round: self.round + 1, bytes: encode(start), ..Self::before_any_round(now) }
    }

    /// In milliseconds.
    pub fn elapsed(&self, now: Duration) -> u32 {
        (now - self.began).as_millis() as u32
    }

    /// Returns whether there are only this machine's own moves from byte `from` on.
    pub fn is_echo(&self, machine: Option<u8>, from: usize) -> bool {
        self.last_mover.is_some_and(|(mover, run)| machine == Some(mover) && run <= from)
    }

    /// Returns `false` if the log is full.
    #[must_use]
    pub fn write(&mut self, machine: u8, actions: Option<Vec<u8>>, now: Duration) -> bool {
        let time = self.elapsed(now);
        let gap = time - std::mem::replace(&mut self.logged, time);
        let entry = encode(&LogEntry { gap, machine, actions });
        if self.bytes.len() + entry.len() > MAX_LOG_BYTES {
            return false;
        }
        self.last_mover.take_if(|(mover, _)| *mover != machine);
        self.last_mover.get_or_insert((machine, self.bytes.len()));
        self.bytes.extend(entry);
        true
    }
}
