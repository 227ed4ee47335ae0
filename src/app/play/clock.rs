//! When a table's ticks are due, and the countdown before the first.

use std::time::Duration;

use crate::Controls;
use crate::game::Sound;
use crate::table::{Observer, Table};
use crate::work::WorkMark;

/// Ticks that are later than this are dropped, not made up.
pub(crate) const STALL: Duration = Duration::from_millis(250);
/// How often a page asks the coach how far it has got.
pub(crate) const COACH_POLL: Duration = Duration::from_millis(50);
/// After this much work, the ticks that are still due wait until a frame has been drawn.
const MAX_FRAME_WORK: u64 = 16_000_000;
/// Time that is lost after a frame with this much work is put down to the scripts.
const SLOW_FRAME_WORK: u64 = MAX_FRAME_WORK / 4;
/// The player is warned once the scripts have lost this much time.
const NOTICEABLE_LOSS: Duration = Duration::from_millis(500);

const COUNTDOWN_BEAT: Duration = Duration::from_millis(400);
const COUNTDOWN_BEATS: u32 = 3;

/// Ticks are counted from one starting time, so how often the clock is read changes nothing.
pub(super) struct Clock {
    start: Duration,
    ticks: u64,
    tick_rate: f64,
    /// A multiple of the game's own pace.
    speed: f64,
    /// The time of the latest frame, and the work that its ticks have done.
    frame: (Duration, u64),
    lost: Duration,
    has_warned: bool,
}

impl Clock {
    pub fn new(now: Duration, tick_rate: f64) -> Self {
        let (frame, lost) = ((now, 0), Duration::ZERO);
        Self { start: now, ticks: 0, tick_rate, speed: 1.0, frame, lost, has_warned: false }
    }

    /// Counts ticks from `now`, forgetting any time for which the game stood still.
    pub fn restart(&mut self, now: Duration) {
        (self.start, self.ticks, self.frame.1) = (now, 0, 0);
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64, now: Duration) {
        self.speed = speed;
        self.restart(now);
    }

    /// When the `ahead`th tick from now is due.
    pub fn due(&self, ahead: u64) -> Duration {
        let seconds = (self.ticks + ahead) as f64 / (self.tick_rate * self.speed);
        self.start + Duration::from_secs_f64(seconds)
    }

    /// Plays the ticks that are due. Time that slow scripts have taken is not made up, since that
    /// would take longer still: the game runs slow.
    pub fn run(&mut self, table: &mut Table<impl Observer>, now: Duration) {
        if self.frame.0 < now {
            let lag = now.saturating_sub(self.due(1));
            if lag > STALL || self.is_overworked() && self.due(2) <= now {
                if self.frame.1 >= SLOW_FRAME_WORK {
                    self.lost += lag;
                }
                self.restart(now);
            }
            self.frame = (now, 0);
        }
        while !table.is_over() && !self.is_overworked() && self.due(1) <= now {
            let began = WorkMark::now();
            table.tick();
            self.ticks += 1;
            self.frame.1 += began.work_since();
        }
    }

    /// Whether the latest frame used all the work that it may.
    pub fn is_overworked(&self) -> bool {
        self.frame.1 >= MAX_FRAME_WORK
    }

    /// Returns true, once, when the player should be told that the game runs slow.
    pub fn take_slow_warning(&mut self) -> bool {
        self.lost >= NOTICEABLE_LOSS && !std::mem::replace(&mut self.has_warned, true)
    }
}

/// The 3, 2, 1 before a game starts or resumes.
pub(crate) struct Countdown {
    pub ends: Duration,
    /// The number that is showing. It is 0 before the first `advance`, and at the end.
    pub count: u32,
}

impl Countdown {
    pub fn starting(now: Duration) -> Self {
        Self::until(now + COUNTDOWN_BEAT * COUNTDOWN_BEATS)
    }

    pub fn until(ends: Duration) -> Self {
        Self { ends, count: 0 }
    }

    /// Returns the sound to play, if the number has changed.
    pub fn advance(&mut self, now: Duration) -> Option<Sound> {
        let left = self.ends.saturating_sub(now);
        let count = left.as_micros().div_ceil(COUNTDOWN_BEAT.as_micros()) as u32;
        let is_new = std::mem::replace(&mut self.count, count) != count;
        is_new.then_some(if count == 0 { Sound::Hold } else { Sound::Turn })
    }

    pub fn next_change(&self) -> Duration {
        self.ends - COUNTDOWN_BEAT * self.count.saturating_sub(1)
    }
}
