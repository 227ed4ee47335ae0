//! A match between machines, as state machines that take messages and time. `docs/protocol.md` has
//! the messages.
//!
//! The [`relay`] puts what the players do in one order, the round's log. Every [`Client`] plays that
//! log into a table of its own, and so comes to the same messages and the same winners. The games
//! of its own machine run ahead of the log, and wait for nothing.

mod address;
mod client;
mod current;
mod link;
mod local;
mod message;
pub(crate) mod relay;
mod round;
pub(crate) mod simulation;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use self::address::{Address, is_room_name};
pub(crate) use self::client::{Client, JoinOptions, RoomRules};
pub(crate) use self::current::OnlineMatch;
pub use self::link::{SocketEvent, SocketRequest};
pub(crate) use self::message::{MAX_MESSAGE_BYTES, Member, MemberStatus};
pub(super) use self::message::{MAX_RULES_BYTES, decode, encode};

/// Each end says something at least this often, so that silence means a broken connection.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long a match waits for a player who has dropped.
const GRACE: Duration = Duration::from_secs(30);
/// How long a room keeps the place of a member who has dropped.
const ROOM_GRACE: Duration = Duration::from_secs(15 * 60);
/// A room closes when no round has started in it for this long.
const MAX_ROUND_TIME: Duration = Duration::from_secs(3600);
const MAX_LOG_BYTES: usize = 16 << 20;
