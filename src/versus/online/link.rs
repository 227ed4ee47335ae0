//! A client's connection to a relay, which reconnects when it breaks.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::time::Duration;

use super::message::{MAX_BYTES_PER_SECOND, ToRelay, encode};
use super::{Address, GRACE, HEARTBEAT, ROOM_GRACE};
use crate::{Error, Result};

/// How long the relay may be silent before the connection counts as broken.
const TIMEOUT: Duration = Duration::from_secs(5);
/// How long a new connection may take, unless a match is waiting for it.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const RETRY: Duration = Duration::from_secs(1);
/// How many times a relay is tried that has never answered.
const FIRST_ATTEMPTS: u32 = 3;
/// How much of the relay's allowance the queued messages may use at once.
const QUEUE_BURST: Duration = Duration::from_secs(4);

/// What the app asks of its one WebSocket, whose messages are binary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketRequest {
    /// Connect to this URL, and report no more events from an earlier socket.
    Open(String),
    /// Send this message as soon as the socket is open.
    Send(Vec<u8>),
    /// Close the socket after any unsent messages, and report no more events from it.
    Close,
}

/// What has happened to the app's WebSocket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// A message has arrived.
    Received(Vec<u8>),
    /// The socket has closed, or could not be opened, for this reason.
    Closed(String),
}

pub(super) struct RelayLink {
    pub address: Address,
    pub requests: Vec<SocketRequest>,
    state: LinkState,
    /// When the connection broke, until it is restored.
    pub broken_since: Option<Duration>,
    pub was_open: bool,
    pub has_heard: bool,
    /// Whether a match is waiting, so that the connection is given up on sooner.
    pub is_in_match: bool,
    failures: u32,
    /// The messages that wait for the connection, or for the relay's limit on their rate.
    queue: VecDeque<ToRelay>,
    /// When those sent so far have been paid for.
    paid_until: Duration,
    last_received: Duration,
    last_sent: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum LinkState {
    Waiting { until: Duration },
    Greeting,
    Open,
}

impl RelayLink {
    pub fn new(address: Address, now: Duration) -> Self {
        Self {
            address,
            requests: Vec::new(),
            state: LinkState::Waiting { until: now },
            broken_since: None,
            was_open: false,
            has_heard: false,
            is_in_match: false,
            failures: 0,
            queue: VecDeque::new(),
            paid_until: now,
            last_received: now,
            last_sent: now,
        }
    }

    pub fn is_open(&self) -> bool {
        self.state == LinkState::Open
    }

    /// Connects, times out or sends a heartbeat, as due. `hello` is called for each new connection.
    pub fn advance(&mut self, now: Duration, hello: impl FnOnce() -> ToRelay) -> Result<()> {
        match self.state {
            LinkState::Waiting { until } if until <= now => {
                self.requests.push(SocketRequest::Open(self.address.socket_url()));
                self.requests.push(SocketRequest::Send(encode(&hello())));
                (self.state, self.last_received) = (LinkState::Greeting, now);
            }
            LinkState::Waiting { .. } => {}
            _ if now > self.deadline() => self.disconnect("it does not answer", now)?,
            LinkState::Open if now >= self.last_sent + HEARTBEAT => {
                self.send(&ToRelay::Heartbeat, now)
            }
            LinkState::Open | LinkState::Greeting => {}
        }
        while self.next_in_queue().is_some_and(|due| due <= now)
            && let Some(message) = self.queue.pop_front()
        {
            // Half of the allowance is left for moves.
            let seconds = 2.0 * message.cost(encode(&message).len()) as f64 / MAX_BYTES_PER_SECOND;
            self.paid_until = self.paid_until.max(now) + Duration::from_secs_f64(seconds);
            self.send(&message, now);
        }
        Ok(())
    }

    fn deadline(&self) -> Duration {
        let is_patient = self.state == LinkState::Greeting && !self.is_in_match;
        self.last_received + if is_patient { CONNECT_TIMEOUT } else { TIMEOUT }
    }

    fn next_in_queue(&self) -> Option<Duration> {
        let is_due = self.is_open() && !self.queue.is_empty();
        is_due.then(|| self.paid_until.saturating_sub(QUEUE_BURST))
    }

    /// Sends a message as soon as it can be sent, in place of any of its kind that still waits.
    pub fn enqueue(&mut self, message: ToRelay) {
        let is_additive = matches!(message, ToRelay::Remove(_));
        self.queue.retain(|waiting| is_additive || discriminant(waiting) != discriminant(&message));
        self.queue.push_back(message);
    }

    pub fn queue(&self) -> impl Iterator<Item = &ToRelay> {
        self.queue.iter()
    }

    pub fn next_wake(&self) -> Duration {
        match self.state {
            LinkState::Waiting { until } => until,
            LinkState::Greeting => self.deadline() + RETRY,
            LinkState::Open => {
                (self.last_sent + HEARTBEAT).min(self.next_in_queue().unwrap_or(Duration::MAX))
            }
        }
    }

    pub fn mark_received(&mut self, now: Duration) {
        (self.last_received, self.has_heard) = (now, true);
    }

    pub fn welcome(&mut self) {
        (self.state, self.broken_since, self.was_open) = (LinkState::Open, None, true);
    }

    /// Sends a message, or drops it if the connection is not open.
    pub fn send(&mut self, message: &ToRelay, now: Duration) {
        if self.is_open() {
            self.requests.push(SocketRequest::Send(encode(message)));
            self.last_sent = now;
        }
    }

    /// Schedules a reconnection, or fails if the relay is not worth trying again.
    pub fn disconnect(&mut self, cause: &str, now: Duration) -> Result<()> {
        let relay = self.address.relay();
        self.failures += 1;
        if !self.was_open && self.failures >= FIRST_ATTEMPTS {
            return Err(Error::new(format!("cannot reach the relay at {relay}: {cause}")));
        }
        let patience = if self.is_in_match { GRACE } else { ROOM_GRACE };
        if now > *self.broken_since.get_or_insert(now) + patience {
            return Err(Error::new(format!("the relay at {relay} is gone: {cause}")));
        }
        self.requests.push(SocketRequest::Close);
        self.state = LinkState::Waiting { until: if self.is_open() { now } else { now + RETRY } };
        Ok(())
    }

    pub fn leave(&mut self, now: Duration) {
        self.send(&ToRelay::Leave, now);
        self.requests.push(SocketRequest::Close);
        (self.state, self.broken_since) = (LinkState::Waiting { until: Duration::MAX }, None);
    }
}
