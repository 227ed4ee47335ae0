//! The wait before a game starts or resumes, and the keys that go down in it.

use std::time::Duration;

use crate::game::Sound;
use crate::{Input, Key};

const BEAT: Duration = Duration::from_millis(400);
const BEATS: u32 = 3;

pub(crate) struct Countdown {
    pub ends: Duration,
    /// The keys that are down, each with when it went down.
    pub held: Vec<(Key, Duration)>,
    /// The number that it is at, or 0 before it has begun.
    pub count: u32,
}

impl Countdown {
    pub fn new(now: Duration) -> Self {
        Self::until(now + BEAT * BEATS)
    }

    pub fn until(ends: Duration) -> Self {
        Self { ends, held: Vec::new(), count: 0 }
    }

    /// Gives the sound of a new number, if it has come to one.
    pub fn advance(&mut self, now: Duration) -> Option<Sound> {
        let count = self.ends.saturating_sub(now).as_micros().div_ceil(BEAT.as_micros()) as u32;
        let is_new = std::mem::replace(&mut self.count, count) != count;
        is_new.then_some(if count == 0 { Sound::Hold } else { Sound::Turn })
    }

    pub fn next_beat(&self) -> Duration {
        self.ends - BEAT * self.count.saturating_sub(1)
    }

    pub fn hear(&mut self, input: Input, now: Duration) {
        match input {
            Input::Press(key) => self.held.push((key, now)),
            Input::Release(key) => self.held.retain(|&(held, _)| held != key),
            _ => {}
        }
    }
}
