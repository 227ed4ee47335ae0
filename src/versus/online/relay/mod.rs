//! The relay: its rooms and their connections. It runs no script.
//!
//! Nothing is queued for a connection. A [`Connection`] only counts what it has been sent, and
//! takes its next message from the room when it is ready, so a slow reader costs nothing.

mod connection;
mod log;
mod member;
mod room;

use std::collections::HashMap;
use std::time::Duration;

pub(crate) use self::connection::Connection;
use self::room::RelayRoom;

/// Why a connection is refused, as a message for its player.
type Refusal = String;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RelayLimits {
    pub rooms: usize,
    /// The memory that all rooms share for rules and logs, beyond each one's guaranteed bytes.
    pub spare_bytes: usize,
}

impl Default for RelayLimits {
    fn default() -> Self {
        Self { rooms: 2000, spare_bytes: 256 << 20 }
    }
}

#[derive(Default)]
pub(crate) struct Relay {
    limits: RelayLimits,
    rooms: HashMap<String, RelayRoom>,
    /// How many connections have been admitted, which numbers them.
    connections: u64,
}

impl Relay {
    pub fn new(limits: RelayLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Opens a room. If the relay is full, one that everybody has deserted gives way.
    fn open(&mut self, name: &str, now: Duration) -> Result<(), Refusal> {
        if self.rooms.len() >= self.limits.rooms {
            let deserted = self.rooms.iter().filter(|(_, room)| room.is_deserted(now));
            let oldest = deserted.min_by_key(|(_, room)| room.log.began).map(|it| it.0.clone());
            let full = || format!("the relay is full, with {} rooms", self.limits.rooms);
            self.rooms.remove(&oldest.ok_or_else(full)?);
        }
        self.rooms.insert(name.to_owned(), RelayRoom::new(now));
        Ok(())
    }

    /// Removes members who have not come back, and empty rooms. Call it about once a second.
    pub fn sweep(&mut self, now: Duration) {
        self.rooms.retain(|_, room| room.sweep(now));
        let mut excess: usize = self.rooms.values().map(RelayRoom::excess).sum();
        // The largest rooms close first, so that a flood elsewhere cannot end an ordinary match.
        while excess > self.limits.spare_bytes
            && let Some(largest) = self.rooms.values_mut().max_by_key(|room| room.excess())
        {
            excess -= largest.excess();
            largest.close("the relay has no more memory for so long a round");
        }
    }
}
