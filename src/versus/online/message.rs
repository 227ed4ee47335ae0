//! The messages between clients and the relay, encoded with postcard. The order of every variant
//! and field is part of the protocol's version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bounded::at_most;
use crate::replay::{MatchInfo, checksum};
use crate::{Game, Handling};

pub(super) const VERSION: u8 = 3;

pub(super) const MAX_RULES_BYTES: usize = 256 << 10;
pub(crate) const MAX_MESSAGE_BYTES: usize = MAX_RULES_BYTES + 16;
pub(super) const MAX_MOVES_BYTES: usize = 1024;
pub(super) const MAX_MEMBERS: usize = 32;

/// Proves the identity of a member who reconnects.
pub(super) type Secret = [u8; 16];

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToRelay {
    /// In every version, this is the first variant and the version its first field.
    Hello {
        version: u8,
        secret: Secret,
        name: String,
        purpose: JoinMode,
    },
    Rules(Vec<u8>),
    /// `round` is the latest round that the member knows of, or 0.
    Readiness {
        round: u32,
        readiness: Readiness,
    },
    /// An encoded list of [`SeatAction`]s, which the relay does not read.
    Moves {
        round: u32,
        actions: Vec<u8>,
    },
    Heartbeat,
    Leave,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum JoinMode {
    /// Enter the room, and open it if it does not exist.
    Open,
    Join,
    /// Reconnect, having already read this many bytes of the round's log.
    Return {
        round: u32,
        read: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Readiness {
    Watch,
    Wait,
    Play {
        #[serde(with = "WireHandling")]
        handling: Handling,
        /// The rounds that the player has won, to continue a match; `None` for a new match.
        wins: Option<u8>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToMember {
    /// Why the connection is about to close. In every version, this is the first variant.
    Refusal(String),
    /// `heard` is how many of this member's `Moves` are in the round's log.
    Welcome {
        you: u32,
        wants_rules: bool,
        round: u32,
        heard: u32,
    },
    Rules(Vec<u8>),
    Roster(#[serde(deserialize_with = "at_most::<MAX_MEMBERS, _, _>")] Vec<Member>),
    /// More of a round's log, which is a [`RoundStart`] and then [`LogEntry`]s. It may end in the
    /// middle of one.
    Log {
        round: u32,
        bytes: Vec<u8>,
    },
    Heartbeat,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: u32,
    pub name: String,
    pub status: MemberStatus,
    /// Whether the member has a seat in the latest round.
    pub is_seated: bool,
    pub is_away: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MemberStatus {
    Watching,
    Waiting,
    Ready,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RoundStart {
    #[serde(deserialize_with = "at_most::<{ MatchInfo::MAX_SEATS }, _, _>")]
    pub seats: Vec<SeatInfo>,
    /// Whether this round begins a match.
    pub is_first: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SeatInfo {
    pub member: u32,
    pub name: String,
    #[serde(with = "WireHandling")]
    pub handling: Handling,
    pub wins: u8,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct LogEntry {
    /// Milliseconds since the previous entry, by the relay's clock.
    pub gap: u32,
    pub seat: u8,
    /// The seat's encoded actions; `None` when its player leaves.
    pub actions: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SeatAction {
    Ticks(u16),
    /// An input, by its code in a replay.
    Input(u32),
    Claim(Claim),
    /// The sender's copy of this seat differs from what the seat's owner claims.
    Dispute(u8),
}

/// A player's report of their game's state. One follows each step that attacks or ends the game.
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
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Handling")]
struct WireHandling {
    delay_ticks: u32,
    period_ticks: u32,
    soft_drop_factor: u32,
    delay_ms: Option<u32>,
    period_ms: Option<u32>,
    cut_ms: u32,
    drop_guard_ms: u32,
    initial_turn: bool,
    initial_hold: bool,
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every list knows its length")
}

/// Returns `None` unless the bytes are exactly one such message.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}
