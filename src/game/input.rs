//! Keys, inputs, and the player's handling settings.

use super::repeat::SubTicks;
use super::{PointerAction, PointerInput};
use crate::grid::Spin;

/// A logical key of the game, whichever physical key it is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Key {
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Soft-drops.
    Down,
    /// Drops.
    Drop,
    /// Turns clockwise.
    Cw,
    /// Turns counter-clockwise.
    Ccw,
    /// Turns by half.
    Flip,
    /// Swaps with the hold slot.
    Hold,
    /// One of the pack's own `keys`, counted from 0.
    Custom(u8),
}

impl Key {
    pub(crate) const STANDARD: [(Self, &str); 8] = [
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Down, "down"),
        (Self::Drop, "drop"),
        (Self::Cw, "cw"),
        (Self::Ccw, "ccw"),
        (Self::Flip, "flip"),
        (Self::Hold, "hold"),
    ];

    pub(crate) fn turning(spin: Spin) -> Self {
        match spin {
            Spin::Cw => Self::Cw,
            Spin::Ccw => Self::Ccw,
            Spin::Flip => Self::Flip,
        }
    }

    pub(crate) fn spin(self) -> Option<Spin> {
        Spin::ALL.into_iter().find(|&spin| Self::turning(spin) == self)
    }

    /// Returns the key's index in `Rules::all_keys`.
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Left => 0,
            Self::Right => 1,
            Self::Down => 2,
            Self::Drop => 3,
            Self::Cw => 4,
            Self::Ccw => 5,
            Self::Flip => 6,
            Self::Hold => 7,
            Self::Custom(n) => Self::STANDARD.len() + usize::from(n),
        }
    }
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key goes down.
    Press(Key),
    /// A key comes up.
    Release(Key),
    /// The key's action happens once, with no key held and no `key` event.
    Act(Key),
    /// An opponent's attack arrives, of at most 1,000.
    Receive(u16),
    /// The key was already down when the game started or resumed. Left and right are fully charged,
    /// drop does nothing, and a turn or hold acts only as a piece enters, if the pack's `initial`
    /// allows it. Neither this input nor the key's release fires a `key` event.
    AlreadyDown(Key),
    /// The match that the game is part of has been decided, which ends it as `"won"` or `"lost"`.
    End {
        /// Whether this game is the winner.
        won: bool,
    },
    /// The open question is answered with this card, counted from 0. A card that is disabled or
    /// absent is ignored.
    Choose(u8),
    /// The pointer moves, or its button goes down or comes up.
    Pointer(PointerInput),
}

impl From<PointerAction> for Input {
    fn from(action: PointerAction) -> Self {
        Self::Pointer(PointerInput(action))
    }
}

impl Input {
    pub(crate) const MAX_ATTACK: u16 = 1000;
}

/// The player's settings for held keys. A pack may override them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handling {
    /// Ticks from a press to its first repeat.
    pub delay_ticks: u32,
    /// Ticks between repeats; 0 goes to the wall at once.
    pub period_ticks: u32,
    /// How many times faster a soft drop falls; 0 goes to the floor at once.
    pub soft_drop_factor: u32,
    /// The delay in milliseconds, which overrides `delay_ticks`.
    pub delay_ms: Option<u32>,
    /// The period in milliseconds, which overrides `period_ticks`. A period shorter than a tick
    /// gives several shifts per tick.
    pub period_ms: Option<u32>,
    /// For how many milliseconds a held key does not repeat after a turn or a new piece.
    pub cut_ms: u32,
    /// For how many milliseconds the drop key does nothing after a piece has locked by itself.
    pub drop_guard_ms: u32,
    /// Whether a held key turns a piece as it enters, where the pack allows that.
    pub initial_turn: bool,
    /// Whether a held hold key swaps a piece as it enters, where the pack allows that.
    pub initial_hold: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            delay_ticks: 10,
            period_ticks: 2,
            soft_drop_factor: 20,
            delay_ms: None,
            period_ms: None,
            cut_ms: 0,
            drop_guard_ms: 0,
            initial_turn: true,
            initial_hold: true,
        }
    }
}

/// The keys that are down.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeldKeys {
    down: u64,
    /// The keys that are down but fired no `key` event, because they were already down.
    unreported: u64,
    /// Whether right was pressed more recently than left.
    right_is_newer: bool,
    /// The time until the next repeat of left and of right.
    pub repeat_in: [SubTicks; 2],
    /// Each key with `repeats` that was down at the latest tick or has been pressed since, with the
    /// time until it fires again.
    pub repeating: Vec<(Key, SubTicks)>,
    /// The first tick on which the drop key works again.
    pub(super) guarded_until: u64,
    /// Whether the soft-drop key is down and still counts for this piece.
    pub soft_drop: bool,
}

impl HeldKeys {
    pub fn is_down(&self, key: Key) -> bool {
        self.down >> key.index() & 1 == 1
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: Key, down: bool) {
        self.down = self.down & !(1 << key.index()) | u64::from(down) << key.index();
        match key {
            Key::Left | Key::Right if down => self.right_is_newer = key == Key::Right,
            Key::Down => self.soft_drop = down,
            _ => {}
        }
    }

    /// Sets whether the key's press is unreported to scripts, and returns the previous value.
    #[inline(always)]
    pub(super) fn set_unreported(&mut self, key: Key, unreported: bool) -> bool {
        let was = self.unreported >> key.index() & 1 == 1;
        self.unreported =
            self.unreported & !(1 << key.index()) | u64::from(unreported) << key.index();
        was
    }

    /// Returns the sideways key that repeats. If both are down, the newer one wins.
    pub fn sideways(&self) -> Option<Key> {
        let by_age =
            if self.right_is_newer { [Key::Right, Key::Left] } else { [Key::Left, Key::Right] };
        by_age.into_iter().find(|&key| self.is_down(key))
    }
}
