//! The messages on their way to one seat.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::game::{Game, Message, Step};

#[derive(Clone, Default)]
pub(crate) struct Mailbox {
    /// Oldest first, each with the time that it was posted.
    messages: VecDeque<(Arc<Message>, Duration)>,
    /// How many times the seat has taken a message or sent an amount that cancels.
    changes: usize,
    /// The time by which messages age. Only a room moves it on.
    pub clock: Duration,
}

impl Mailbox {
    /// A message is dropped if there are already enough to end the seat's game as a flood.
    pub(super) fn post(&mut self, message: Arc<Message>) {
        if self.messages.len() < Message::FLOOD {
            self.messages.push_back((message, self.clock));
        }
    }

    #[inline]
    pub fn next(&self) -> Option<&Arc<Message>> {
        self.messages.front().map(|(message, _)| message)
    }

    /// Returns how long the oldest message has waited.
    pub fn age(&self) -> Option<Duration> {
        self.messages.front().map(|&(_, posted)| self.clock - posted)
    }

    pub(super) fn remove_next(&mut self) {
        self.changes += 1;
        self.messages.pop_front();
    }

    /// Takes `amount` off the oldest attacks, and returns the part that is left over.
    pub(super) fn cancel(&mut self, mut amount: u16) -> u16 {
        self.changes += 1;
        self.messages.retain_mut(|(message, _)| {
            let cancelled = amount.min(message.cancellable());
            if cancelled > 0 {
                Arc::make_mut(message).amount -= cancelled;
                amount -= cancelled;
            }
            cancelled == 0 || message.amount > 0
        });
        amount
    }
}

/// Foresees the mailbox of a game that runs ahead of its round, as a player's own does online.
/// Whatever is posted meanwhile goes to the back, and so cannot change which message is next.
#[derive(Default)]
pub(crate) struct Forecast {
    /// Each change that the game has made to its mailbox: an amount that cancels, or `None` for a
    /// message taken.
    changes: Vec<Option<u16>>,
}

impl Forecast {
    /// Call this after each of the game's steps, and with `None` after its start.
    pub fn follow(&mut self, step: Option<&Step>, game: &Game) {
        self.changes.extend(matches!(step, Some(Step::Message(_))).then_some(None));
        let amounts = game.state().mail.outbox.iter().map(Message::cancellable);
        self.changes.extend(amounts.filter(|&amount| amount > 0).map(Some));
    }

    pub fn next(&self, mailbox: &Mailbox) -> Option<Arc<Message>> {
        let mut mailbox = mailbox.next().map(|_| mailbox.clone())?;
        for &change in self.changes.get(mailbox.changes..)? {
            match change {
                Some(amount) => _ = mailbox.cancel(amount),
                None => mailbox.remove_next(),
            }
        }
        mailbox.next().cloned()
    }
}
