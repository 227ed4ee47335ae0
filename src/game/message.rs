//! The messages by which the wells of a match know each other.

use serde::{Deserialize, Serialize};

use super::{Cue, Flow, Game, Input, State};
use crate::Error;
use crate::bounded::at_most;

/// The limit on the seats at one table, and on its teams.
pub(crate) const MAX_SEATS: usize = 8;

/// What a script gives to `game:send` or `match:send`. Seats count from 0.
// Replays store this as it is: a change here is a new replay format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub amount: u16,
    /// `None` leaves the choice to the match.
    pub to: Option<u8>,
    /// `None` if the match sent it.
    pub from: Option<u8>,
    /// The further fields, sorted by name.
    #[serde(deserialize_with = "at_most::<{ Message::MAX_FIELDS }, _, _>")]
    pub fields: Vec<(String, MessageValue)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MessageValue {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(#[serde(deserialize_with = "at_most::<{ Message::MAX_TEXT_BYTES }, _, _>")] Vec<u8>),
}

/// Equality is total, since no script can send a NaN.
impl Eq for Message {}

impl Message {
    pub const MAX_FIELDS: usize = 16;
    pub const MAX_TEXT_BYTES: usize = 100;
    /// This many with no tick between are an error.
    pub const FLOOD: usize = 1000;

    /// Returns the amount that cancels, and can be cancelled, on the way.
    pub fn cancellable(&self) -> u16 {
        if self.to.is_none() && self.from.is_some() { self.amount } else { 0 }
    }

    /// Returns whether a script could have sent this.
    pub fn is_valid(&self) -> bool {
        let is_finite = |value: &_| !matches!(value, MessageValue::Number(it) if !it.is_finite());
        self.amount <= Input::MAX_ATTACK && self.fields.iter().all(|(_, value)| is_finite(value))
    }

    pub fn flood_error() -> Error {
        Error::new(format!("there are {} messages with no tick between", Self::FLOOD))
            .help("look for a loop that sends, or a `receive` listener that always answers")
    }
}

/// A game's mail.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mail {
    /// What the latest step sent, in order.
    pub outbox: Vec<Message>,
    /// Whether any message so far has named its seat, and so could come back to a solo game.
    pub has_named_a_seat: bool,
    /// Which of `outbox` is the sum of the step's plain numbers.
    plain: Option<usize>,
    /// The tick of the latest arrival, and how many there have been at that tick.
    arrivals: (u64, usize),
}

impl Mail {
    #[inline]
    pub(super) fn begin_step(&mut self) {
        if !self.outbox.is_empty() {
            (self.outbox, self.plain) = Default::default();
        }
    }
}

impl State {
    pub fn arrivals_since_tick(&self) -> usize {
        let (tick, count) = self.mail.arrivals;
        if tick == self.ticks { count } else { 0 }
    }

    pub fn send(&mut self, message: Message) {
        self.notes.sent += u64::from(message.amount);
        self.mail.has_named_a_seat |= message.to.is_some();
        self.mail.outbox.push(Message { from: Some(self.rules.seat), ..message });
    }

    /// Adds to the one message that a step's plain numbers make.
    pub fn send_amount(&mut self, amount: u16) {
        match self.mail.plain.map(|index| &mut self.mail.outbox[index]) {
            _ if amount == 0 => {}
            Some(sum) => {
                sum.amount = Input::MAX_ATTACK.min(sum.amount + amount);
                self.notes.sent += u64::from(amount);
            }
            None => {
                self.mail.plain = Some(self.mail.outbox.len());
                self.send(Message { amount, ..Message::default() });
            }
        }
    }
}

impl Game {
    pub(super) fn receive(&mut self, message: &Message) -> Flow {
        let state = &mut self.state;
        state.mail.arrivals = (state.ticks, state.arrivals_since_tick() + 1);
        if state.mail.arrivals.1 >= Message::FLOOD {
            return Err(self.referee.blame(Message::flood_error()).into());
        }
        state.cues.push(Cue::Received { from: message.from, amount: message.amount });
        self.ask(|referee, state| referee.receive(state, message))?;
        self.after_event()
    }
}
