//! The connection to a relay, which is made again when it breaks.

use std::time::Duration;

use super::message::{ToRelay, encode};
use super::{Address, GRACE, PULSE};
use crate::{Error, Result};

/// A relay that is silent for this long is out of reach.
const SILENCE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_secs(1);

/// What the app asks of its one WebSocket, whose messages are binary.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SocketRequest {
    /// Connect to this URL. Nothing more is to be heard of an earlier socket.
    Open(String),
    /// Send this, as soon as the socket is open.
    Send(Vec<u8>),
    /// Close the socket, after what is still to be sent. Nothing more is to be heard of it.
    Close,
}

/// What has happened to the app's WebSocket.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SocketEvent {
    /// A message has come.
    Received(Vec<u8>),
    /// It has closed, or could not be opened, for this reason.
    Closed(String),
}

pub(super) struct Link {
    pub address: Address,
    pub requests: Vec<SocketRequest>,
    phase: Phase,
    /// When it broke, until it is mended.
    pub broken_since: Option<Duration>,
    was_open: bool,
    heard: Duration,
    said: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Waiting { until: Duration },
    Greeting,
    Open,
}

impl Link {
    pub fn new(address: Address, now: Duration) -> Self {
        Self {
            address,
            requests: Vec::new(),
            phase: Phase::Waiting { until: now },
            broken_since: None,
            was_open: false,
            heard: now,
            said: now,
        }
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    /// `hello` is asked for whenever a connection is tried.
    pub fn advance(&mut self, now: Duration, hello: impl FnOnce() -> ToRelay) -> Result<()> {
        match self.phase {
            Phase::Waiting { until } if until <= now => {
                self.requests.push(SocketRequest::Open(self.address.socket_url()));
                self.requests.push(SocketRequest::Send(encode(&hello())));
                (self.phase, self.heard) = (Phase::Greeting, now);
            }
            Phase::Waiting { .. } => {}
            _ if now > self.heard + SILENCE => self.break_off("it does not answer", now)?,
            Phase::Open if now >= self.said + PULSE => self.send(&ToRelay::Pulse, now),
            Phase::Open | Phase::Greeting => {}
        }
        Ok(())
    }

    pub fn next_wake(&self) -> Duration {
        match self.phase {
            Phase::Waiting { until } => until,
            Phase::Greeting => self.heard + SILENCE + RETRY,
            Phase::Open => self.said + PULSE,
        }
    }

    pub fn hear(&mut self, now: Duration) {
        self.heard = now;
    }

    pub fn welcome(&mut self) {
        (self.phase, self.broken_since, self.was_open) = (Phase::Open, None, true);
    }

    /// While it is not open, nothing is sent.
    pub fn send(&mut self, message: &ToRelay, now: Duration) {
        if self.is_open() {
            self.requests.push(SocketRequest::Send(encode(message)));
            self.said = now;
        }
    }

    /// The error is for a relay that is not worth trying again.
    pub fn break_off(&mut self, cause: &str, now: Duration) -> Result<()> {
        let relay = self.address.relay();
        if !self.was_open {
            return Err(Error::new(format!("cannot reach the relay at {relay}: {cause}")));
        }
        if now > *self.broken_since.get_or_insert(now) + GRACE {
            return Err(Error::new(format!("the relay at {relay} is gone: {cause}")));
        }
        self.requests.push(SocketRequest::Close);
        self.phase = Phase::Waiting { until: if self.is_open() { now } else { now + RETRY } };
        Ok(())
    }

    pub fn leave(&mut self, now: Duration) {
        self.send(&ToRelay::Leave, now);
        self.requests.push(SocketRequest::Close);
        (self.phase, self.broken_since) = (Phase::Waiting { until: Duration::MAX }, None);
    }
}
