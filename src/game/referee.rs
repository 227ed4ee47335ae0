//! The interface between the state machine and the scripts: decisions and events.

use std::any::Any;

use super::{AreaCell, Clear, Edition, Key, Message, Moves, Pace, State};
use crate::error::Problem;
use crate::grid::{Cell, Spin};
use crate::{Error, Result};

/// Makes every decision of a game, and may edit the state while doing so.
pub(crate) trait Referee {
    /// Called at the start of every tick and input.
    fn begin_step(&mut self);
    /// Returns the next piece, or `None` when there are no more.
    fn next_piece(&mut self, state: &mut State) -> Result<Option<usize>>;
    /// Returns what clears now, which may be empty.
    fn find_clear(&mut self, state: &mut State) -> Result<Clear>;
    /// Returns the points for `state.lock`. Called once per chain link, before its events.
    fn score(&mut self, state: &mut State) -> Result<i64>;
    fn level(&mut self, state: &mut State) -> Result<i64>;
    fn pace(&mut self, state: &mut State) -> Result<Pace>;
    fn wait(&mut self, state: &mut State, wait: Wait) -> Result<u32>;
    fn notify(&mut self, state: &mut State, event: GameEvent) -> Result<()>;
    /// Fires `receive`.
    fn receive(&mut self, state: &mut State, message: &Message) -> Result<()>;
    /// Returns the action that `key` performs on the piece in play, or `None` for no action.
    fn action(&mut self, state: &mut State, key: Key) -> Result<Option<Key>>;
    /// Returns the kicks for a turn of the piece in play, or `None` to use the piece's own.
    fn find_kicks(&mut self, state: &mut State, spin: Spin) -> Result<Option<Vec<Cell>>>;
    /// Returns the moves that are worth trying now, each with its words.
    fn find_moves(&mut self, state: &mut State) -> Result<Vec<(String, Moves)>>;
    /// Reports that the question with this number was answered with `card`, counted from 0.
    fn answer(&mut self, state: &mut State, number: u64, card: u8) -> Result<()>;
    /// Sets the place of an error that the scripts caused.
    fn blame(&self, error: Error) -> Error;
    fn blame_find_clear(&self, error: Error) -> Error;
    fn interests(&self) -> Interests;
    /// Saves all of the referee's own state. Call this only between steps.
    fn snapshot(&self) -> Box<dyn Any>;
    fn restore(&mut self, snapshot: &dyn Any);
    /// Reseeds the random generator with streams unrelated to the game's own.
    fn reseed(&mut self, seed: u64);
    fn memory_use(&self) -> MemoryUse;
    /// Mutes or unmutes scripts' printing to the terminal. Returns the previous setting.
    fn mute(&mut self, is_muted: bool) -> bool;
    fn trace(&self) -> Trace;
}

/// The events and optional decisions that a referee handles. The game skips calls for the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interests {
    /// Whether each event has a listener, in the order of [`GameEvent::NAMES`].
    pub events: [bool; GameEvent::NAMES.len()],
    pub action: bool,
    pub find_kicks: bool,
    pub find_clear: bool,
    pub find_moves: bool,
}

impl Interests {
    pub fn has(&self, event: GameEvent) -> bool {
        self.events[event.index()]
    }
}

/// A referee's memory use, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryUse {
    pub live: usize,
    /// The total for all live snapshots, counting shared pages once.
    pub snapshots: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Wait {
    Entry,
    Clear,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum GameEvent {
    Start,
    Spawn { from_hold: bool },
    Key { key: Key, down: bool, is_repeat: bool },
    Move { dx: i32, dy: i32 },
    Turn { spin: Spin, kick: usize },
    Hold { piece: usize },
    Tick,
    Lock,
    Clear,
    Settle,
    Over,
    Land,
    Blocked { action: Key },
    Receive { amount: u16 },
    Pointer { phase: &'static str, at: Option<AreaCell> },
}

impl GameEvent {
    pub const NAMES: [&str; 15] = [
        "start", "spawn", "key", "move", "turn", "hold", "tick", "lock", "clear", "settle", "over",
        "land", "blocked", "receive", "pointer",
    ];

    pub fn names_in(edition: Edition) -> &'static [&'static str] {
        match edition {
            Edition::First => &Self::NAMES[..=Self::Over.index()],
            Edition::Second => &Self::NAMES[..=Self::Receive { amount: 0 }.index()],
            Edition::Third => &Self::NAMES,
        }
    }

    /// Returns the event's index in [`NAMES`](Self::NAMES).
    pub fn index(self) -> usize {
        match self {
            Self::Start => 0,
            Self::Spawn { .. } => 1,
            Self::Key { .. } => 2,
            Self::Move { .. } => 3,
            Self::Turn { .. } => 4,
            Self::Hold { .. } => 5,
            Self::Tick => 6,
            Self::Lock => 7,
            Self::Clear => 8,
            Self::Settle => 9,
            Self::Over => 10,
            Self::Land => 11,
            Self::Blocked { .. } => 12,
            Self::Receive { .. } => 13,
            Self::Pointer { .. } => 14,
        }
    }
}

/// The scripts' resource use and output, for the debug overlay.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// The instructions used by the latest step that ran any Lua.
    pub spent: u64,
    /// The most instructions used by one step.
    pub peak: u64,
    /// The instructions used by all steps.
    #[cfg_attr(not(test), expect(dead_code, reason = "tests hold golden replays to their counts"))]
    pub total: u64,
    /// The instructions that each step may use.
    pub budget: u64,
    pub memory_bytes: usize,
    /// The latest printed lines, oldest first.
    pub printed: Vec<String>,
    /// The warnings raised so far.
    pub warnings: Vec<Problem>,
}
