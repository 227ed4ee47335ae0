//! The messages between clients and the relay, encoded with postcard. The order of every variant
//! and field is part of the protocol's version.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bounded::at_most;
use crate::game::MAX_SEATS;
use crate::replay::checksum;
use crate::table::HandlingFields;
use crate::versus::Lineup;
use crate::{Game, Handling};

pub(super) const VERSION: u8 = 4;

pub(crate) const MAX_RULES_BYTES: usize = 256 << 10;
pub(crate) const MAX_MESSAGE_BYTES: usize = MAX_RULES_BYTES + 16;
pub(super) const MAX_MOVES_BYTES: usize = 1024;
/// The limit on any message to the relay but `Rules` and `Moves`.
pub(super) const MAX_OTHER_BYTES: usize = 4096;
pub(super) const MAX_MEMBERS: usize = 32;
/// The rate at which a connection may send, by [`ToRelay::cost`].
pub(super) const MAX_BYTES_PER_SECOND: f64 = 8192.0;

/// Proves the identity of a member who comes back.
pub(super) type Secret = [u8; 16];

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToRelay {
    /// In every version, this is the first variant and the version its first field.
    Hello {
        version: u8,
        secret: Secret,
        purpose: JoinMode,
        profile: Profile,
    },
    /// The host's rules for the next match.
    Rules(Vec<u8>),
    /// `round` is the latest round that the member knows of, or 0. A player who has seen that round
    /// end gives the standings after it, which the relay does not read.
    Status {
        round: u32,
        status: MemberStatus,
        standings: Option<Vec<u8>>,
    },
    /// An encoded list of [`SeatAction`]s, which the relay does not read.
    Moves {
        round: u32,
        actions: Vec<u8>,
    },
    Heartbeat,
    Leave,
    Profile(Profile),
    /// The options of the member's own seat.
    Options(#[serde(deserialize_with = "at_most::<64, _, _>")] BTreeMap<String, String>),
    /// The host's seats for the next match.
    Lineup(Lineup),
    /// The host puts this member out of the room.
    Remove(u32),
    /// The host starts the round after this one without those who are not ready for it.
    StartNow(u32),
}

impl ToRelay {
    /// Returns what a message of this `length` counts as. Most make the relay write to everyone.
    pub fn cost(&self, length: usize) -> usize {
        match self {
            Self::Moves { .. } | Self::Heartbeat | Self::Leave => length.max(48),
            Self::Rules(_) => (length / 8).max(1024),
            _ => length.max(1024),
        }
    }
}

/// A member whose secret the room knows takes their old place, whichever of these they give.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum JoinMode {
    /// Enter the room, and open it if it does not exist.
    Open,
    Join,
    Watch,
    /// Reconnect, having already read this many bytes of the round's log.
    Return {
        round: u32,
        read: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Profile {
    pub name: String,
    #[serde(with = "HandlingFields")]
    pub handling: Handling,
    /// Whether the member's tab or window is out of sight.
    pub is_hidden: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToMember {
    /// Why the connection is about to close. In every version, this is the first variant.
    Refusal(String),
    Welcome(Welcome),
    /// The rules of the next match.
    Rules(Vec<u8>),
    Roster(Roster),
    /// More of a round's log, which is a [`RoundStart`] and then [`LogEntry`]s. It may end in the
    /// middle of one.
    Log {
        round: u32,
        bytes: Vec<u8>,
    },
    Heartbeat,
    /// The rules of the rounds that follow; `None` if they are those of the latest `Rules`.
    MatchRules(Option<Vec<u8>>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Welcome {
    pub you: u32,
    /// Whether the member has not been in the room before.
    pub is_new: bool,
    pub wants_rules: bool,
    pub round: u32,
    /// How long ago that round began, in milliseconds.
    pub elapsed: u32,
    /// How many of this member's `Moves` are in its log.
    pub heard: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    #[serde(deserialize_with = "at_most::<MAX_MEMBERS, _, _>")]
    pub members: Vec<Member>,
    pub host: u32,
    /// The next match's.
    pub lineup: Lineup,
    /// The latest round.
    pub round: u32,
}

impl Roster {
    pub fn member(&self, id: u32) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: u32,
    pub name: String,
    pub status: MemberStatus,
    /// Whether the member has a seat in the latest round, and has not given it up.
    pub is_seated: bool,
    /// Whether they have dropped, or have the game out of sight.
    pub is_away: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MemberStatus {
    Watching,
    /// They have a seat in the next match, but are not ready for it.
    Waiting,
    Ready,
    /// They are in a round. Only the relay gives this status.
    Playing,
    /// They are ready for the next round of their match.
    Continuing,
}

impl MemberStatus {
    pub fn is_in_match(self) -> bool {
        matches!(self, Self::Playing | Self::Continuing)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RoundStart {
    pub lineup: Lineup,
    /// The members who play, of whom the first also plays the bots.
    #[serde(deserialize_with = "at_most::<MAX_SEATS, _, _>")]
    pub machines: Vec<u32>,
    /// Whether this round begins a match.
    pub is_first: bool,
    /// What a player gave after the round before.
    pub standings: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct LogEntry {
    /// Milliseconds since the previous entry, by the relay's clock.
    pub gap: u32,
    /// An index into [`RoundStart::machines`].
    pub machine: u8,
    /// The machine's encoded actions; `None` when it leaves the round.
    pub actions: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SeatAction {
    Ticks(u16),
    /// An input, by its code in a replay.
    Input(u32),
    Claim(Claim),
    /// The sender's copy of a well of this machine differs from what the machine claims.
    Dispute(u8),
    /// The next message on its way to the seat arrives.
    Receive,
    /// The actions that follow are this seat's. A list begins with the machine's first seat.
    Seat(u8),
}

/// A machine's report of a game's state. One follows each step that sends or ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Claim {
    pub checksum: [u8; 4],
    pub sent: u64,
    pub is_over: bool,
}

impl Claim {
    pub fn of(game: &Game) -> Self {
        let state = game.state();
        let checksum = checksum(state).to_le_bytes();
        Self { checksum, sent: state.notes.sent, is_over: game.is_over() }
    }

    /// Returns whether the game's latest step must be followed by a claim.
    pub fn is_needed(game: &Game) -> bool {
        game.is_over() || !game.state().mail.outbox.is_empty()
    }
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every list knows its length")
}

/// Returns `None` unless the bytes are exactly one such message.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}
