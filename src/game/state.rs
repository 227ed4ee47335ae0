//! The mutable state of a game.

use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::input::HeldKeys;
use super::message::Mail;
use super::taps::PieceTaps;
use super::{
    Block, Board, Cheer, Handling, Hold, Kind, LastMove, Lock, Notes, Pointer, Questions, Rules,
    Saved, Shown, Sound, Tuning,
};
use crate::grid::{Cell, Geometry, Pose, RowSet, Spin};

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub rules: Rc<Rules>,
    pub tuning: Tuning,
    pub handling: Handling,
    /// How many other wells are at the table.
    pub opponents: u8,
    /// Counted from 0.
    pub team: u8,
    pub mail: Mail,
    pub board: Board,
    pub phase: Phase,
    /// The piece in play: `Some` while the phase is `Falling` or `Dropping`, and during a clear
    /// that interrupts those.
    pub piece: Option<Falling>,
    /// The piece that was in play when the game ended.
    pub final_piece: Option<Falling>,
    /// The previews.
    pub queue: VecDeque<usize>,
    /// The pieces already known to come after the previews.
    pub(super) upcoming: VecDeque<usize>,
    /// Where the opening put the first piece.
    pub(super) given_pose: Option<Pose>,
    /// A piece that was about to enter as a question was asked, and whether it is from the hold slot.
    pub(super) held_back: Option<(usize, Pose, bool)>,
    pub hold: Option<usize>,
    /// Whether the hold slot has been used since the last lock.
    pub hold_used: bool,
    pub held: HeldKeys,
    pub pointer: Pointer,
    pub questions: Questions,
    /// The latest lock.
    pub lock: Lock,
    pub pace: Pace,
    /// `pace.speed` as a fixed-point fall per tick, cached so that no tick has to divide.
    pub(super) gravity: u64,
    pub score: i64,
    pub lines: i64,
    pub level: i64,
    pub ticks: u64,
    /// How many pieces have locked, and moves have been ended by `game:end_move`.
    pub locks: u64,
    pub longest_chain: u32,
    /// The side panel, in the order that its labels first appeared.
    pub shown: Vec<(String, Shown)>,
    pub notes: Notes,
    /// The saved values as they were when the game began.
    pub inherited: Saved,
    pub outcome: Option<Outcome>,
    /// A sentence on why the game ended, if there is one.
    pub reason: Option<String>,
    /// Whether the game was ended by its round, and not by its own rules.
    pub is_ended_by_round: bool,
    /// Whether a script has changed the well, the pieces or where they can go.
    pub is_edited: bool,
    pub has_had_input: bool,
    /// How many pieces have come into play, including from the hold slot.
    pub(super) entries: u64,
    /// The tap table of the piece in play, kept only for a pack with `exact_placements`.
    pub(super) taps: Option<Rc<PieceTaps>>,
    pub(super) stage: ChainStage,
    pub(super) deferred: Deferred,
    /// What the latest tick or input did.
    pub cues: Vec<Cue>,
}

/// Where the game is in a chain of clears, which decides which methods a script may call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ChainStage {
    #[default]
    NoChain,
    FindingClear,
    /// The `lock` event is firing, and a clear has been found.
    Locking,
    Clearing,
}

/// The actions that scripts have deferred until the current event, or `find_clear`, returns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deferred {
    pub refresh: bool,
    /// The previews may need refilling.
    pub deal: bool,
    pub clear: bool,
    pub lock: bool,
    /// A piece to lock, from `game:put`.
    pub put: Option<(usize, Pose)>,
    /// The game is to give way to the one that follows it.
    pub next: bool,
    pub wait: Option<u32>,
    pub reentry: bool,
}

/// The fields that depend on the level, evaluated at the current one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// Rows a second; infinity is instant.
    pub speed: f64,
    /// The lock delay. With `None`, a piece locks at the first fall that is blocked.
    pub lock_ticks: Option<u32>,
    pub ghost: bool,
}

/// The piece in play.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Falling {
    /// An index into `Rules::pieces`.
    pub piece: usize,
    pub pose: Pose,
    pub last_move: LastMove,
    pub soft_rows: u32,
    pub hard_rows: u32,
    /// Gravity's progress towards the next row, in 2⁻³² rows.
    pub fall: u64,
    /// A soft or hard drop's progress towards the next row, in 2⁻³² rows.
    pub(super) push: u64,
    /// The rows that this tick's soft drop has already moved the piece, between shifts.
    pub(super) early_rows: i32,
    /// The lowest row that any block of the piece has reached.
    pub(super) lowest: i32,
    /// Whether the piece has rested on anything since it reached `lowest`.
    pub(super) touched: bool,
    /// Whether `land` has fired since the piece was last in the air.
    pub(super) has_landed: bool,
    pub rest_ticks: u32,
    pub resets_used: u32,
}

/// Something for the app to animate or play a sound for. No rule depends on cues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Spawned,
    Shifted,
    Turned {
        kick: usize,
    },
    /// A turn was refused. `Geometry::obstacles` tells whether only forbidden cells blocked it.
    TurnFailed {
        piece: usize,
        pose: Pose,
        spin: Spin,
    },
    Held,
    /// A piece locked at `pose`, after a hard drop of `dropped` rows.
    Locked {
        piece: usize,
        pose: Pose,
        dropped: u32,
    },
    /// These blocks clear now, or when the clear's wait ends. Then `rows` collapse.
    Clearing {
        blocks: Vec<(Cell, Kind)>,
        rows: RowSet,
        lines: i64,
        chain: u32,
    },
    /// A script's cheer, which replaces the effects of this step's clears up to link `chain`.
    Cheer {
        cheer: Cheer,
        chain: u32,
    },
    /// The contents of two cells were exchanged.
    Swapped(Cell, Cell),
    /// A script ended one of the player's moves.
    MoveEnded,
    /// The card with this title was chosen.
    Answered(String),
    /// A message has arrived from this seat, or with `None` from the match or an old replay.
    Received {
        from: Option<u8>,
        amount: u16,
    },
    LevelUp,
    Say(String),
    Sound(Sound),
    Over,
}

impl State {
    pub(super) fn new(rules: Rc<Rules>, handling: Handling) -> Self {
        Self {
            tuning: rules.tuning.clone(),
            handling,
            opponents: 0,
            team: 0,
            mail: Mail::default(),
            board: Board::new(rules.empty_well()),
            phase: if rules.falling { Phase::Entering { ticks_left: 0 } } else { Phase::Idle },
            piece: None,
            final_piece: None,
            queue: VecDeque::with_capacity(rules.tuning.previews + 1),
            upcoming: VecDeque::new(),
            given_pose: None,
            held_back: None,
            hold: None,
            hold_used: false,
            held: HeldKeys::default(),
            pointer: Pointer::default(),
            questions: Questions::default(),
            lock: Lock::default(),
            pace: Pace::default(),
            score: 0,
            lines: 0,
            level: rules.start_level,
            ticks: 0,
            locks: 0,
            longest_chain: 0,
            shown: Vec::new(),
            outcome: None,
            reason: None,
            notes: Notes::default(),
            inherited: Saved::default(),
            is_ended_by_round: false,
            is_edited: false,
            has_had_input: false,
            entries: 0,
            taps: None,
            stage: ChainStage::NoChain,
            deferred: Deferred::default(),
            gravity: 0,
            cues: Vec::with_capacity(80),
            rules,
        }
    }

    pub fn geometry(&self, piece: usize) -> &Geometry {
        &self.rules.pieces[piece].geometry
    }

    /// The piece in play, while inputs can move it.
    pub fn steerable(&self) -> Option<&Falling> {
        self.piece.as_ref().filter(|_| self.phase == Phase::Falling)
    }

    /// Returns whether the game waits for the player's next move: a piece is in play or, where
    /// nothing falls, no clear is under way.
    pub fn awaits_move(&self) -> bool {
        self.piece.is_some() || self.phase == Phase::Idle
    }

    #[inline]
    pub(super) fn is_deal_due(&self) -> bool {
        self.deferred.deal && self.rules.falling && !self.questions.is_pending()
    }

    /// Returns whether a question or a `game:put` must be dealt with before a piece enters.
    pub(super) fn is_entry_held_back(&self) -> bool {
        self.questions.is_pending() || self.deferred.put.is_some()
    }

    pub fn may_hold(&self) -> bool {
        match self.tuning.hold {
            Hold::Never => false,
            Hold::OnceAPiece => !self.hold_used,
            Hold::Unlimited => true,
        }
    }

    /// Estimates the memory that a copy keeps alive, as if it shared none with other copies.
    pub fn bytes(&self) -> usize {
        let cells = (self.board.well().width() * self.board.well().height()) as usize;
        size_of::<Self>() + cells * size_of::<Block>() + self.notes.bytes() + self.questions.bytes()
    }

    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / self.rules.tick_rate
    }

    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }

    /// Ends the game, unless it already has an outcome.
    pub fn finish(&mut self, outcome: Outcome, reason: Option<String>) {
        if self.outcome.is_none() {
            (self.outcome, self.reason) = (Some(outcome), reason);
        }
    }

    pub(super) fn lose(&mut self, reason: &str) {
        self.finish(Outcome::Lost, Some(reason.to_owned()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The player steers a piece.
    Falling,
    /// The drop key was pressed, and the piece is falling at the pack's `drop_speed`.
    Dropping,
    /// A scored clear is still in the well, waiting to be removed.
    Clearing {
        ticks_left: u32,
        ticks: u32,
    },
    /// Waiting to call `find_clear` again.
    Searching {
        ticks_left: u32,
    },
    Entering {
        ticks_left: u32,
    },
    /// No clear is under way, in a game in which nothing falls.
    Idle,
    Over,
}

impl Phase {
    /// Returns whether a piece is moving, as opposed to waiting for a clear or an entry.
    pub fn moves_a_piece(self) -> bool {
        matches!(self, Self::Falling | Self::Dropping)
    }
}

/// How a game ended. Scripts, replays and scores store it by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum Outcome {
    Won,
    Lost,
    /// A script's own outcome, such as "time up". It never counts as a win.
    Other(String),
}

impl Outcome {
    /// Returns the outcome of a game that gives way to the next at once.
    pub fn next() -> Self {
        Self::Other("next".to_owned())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Other(name) => name,
        }
    }
}

impl From<String> for Outcome {
    fn from(name: String) -> Self {
        match name.as_str() {
            "won" => Self::Won,
            "lost" => Self::Lost,
            _ => Self::Other(name),
        }
    }
}

impl From<Outcome> for String {
    fn from(outcome: Outcome) -> Self {
        outcome.name().to_owned()
    }
}
