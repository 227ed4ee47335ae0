//! A member of a room, as the relay knows them.

use std::task::Waker;
use std::time::Duration;

use crate::versus::online::message::{Member, MemberStatus, Profile, Secret};

pub(super) struct RoomMember {
    pub id: u32,
    pub secret: Secret,
    pub profile: Profile,
    pub status: MemberStatus,
    /// The member's number in the latest round's log, while they have a seat in it.
    pub machine: Option<u8>,
    /// How many of the member's `Moves` are in that log.
    pub heard: u32,
    pub presence: Presence,
    /// Since when the member has been dropped or hidden.
    pub away_since: Option<Duration>,
}

pub(super) enum Presence {
    /// On the connection with this number, whose waker is called when there is more to send.
    On(u64, Waker),
    DroppedAt(Duration),
}

impl RoomMember {
    pub fn is_on(&self, connection: u64) -> bool {
        matches!(self.presence, Presence::On(own, _) if own == connection)
    }

    pub fn wake(&self) {
        if let Presence::On(_, waker) = &self.presence {
            waker.wake_by_ref();
        }
    }

    /// Call this after a change to the presence or the profile.
    pub fn note_absence(&mut self, now: Duration) {
        let is_away = self.profile.is_hidden || matches!(self.presence, Presence::DroppedAt(_));
        self.away_since = is_away.then_some(self.away_since.unwrap_or(now));
    }

    pub fn has_been_dropped_for(&self, time: Duration, now: Duration) -> bool {
        matches!(self.presence, Presence::DroppedAt(since) if now > since + time)
    }

    /// Returns whether the member is at their screen, with this status.
    pub fn is_here_and(&self, status: MemberStatus) -> bool {
        self.status == status && self.away_since.is_none()
    }

    pub fn plays(&self) -> bool {
        self.status != MemberStatus::Watching
    }

    pub fn describe(&self) -> Member {
        Member {
            id: self.id,
            name: self.profile.name.clone(),
            status: self.status,
            is_seated: self.machine.is_some(),
            is_away: self.away_since.is_some(),
        }
    }
}
