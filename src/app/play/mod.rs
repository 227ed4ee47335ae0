//! A [table](crate::table) on the screen: its clock, its effects and sounds, and its statistics.
//! Nothing here knows a page.

mod attempt;
mod clock;
mod feedback;
pub(super) mod gestures;
mod hint;
mod music;
mod observer;
mod pace;
mod seat_input;
mod session;
mod stats;

pub(super) use attempt::{Attempt, GameKind};
pub(super) use clock::{COACH_POLL, Countdown, STALL};
pub(super) use music::{Music, effects_volume};
pub(crate) use observer::mod_names;
pub(super) use observer::{SeatObserver, ShownSeat, ShownTable};
pub(super) use pace::{Lead, PersonalBest, live_stats};
pub(super) use session::{Session, background_bot, driver_for};
