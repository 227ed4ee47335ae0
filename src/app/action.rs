//! All that a widget can ask for.

use super::Screen;
use super::bindings::{Control, Device};
use super::preferences::Preference;

/// A widget is known by its action, so no two on a screen that take the focus have the same one.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    Open(Screen),
    Back,
    /// Leaves the game, if there is one, for this screen.
    Leave(Screen),
    Quit,
    Play,
    WatchBot,
    Undo,
    /// The game that has just ended.
    WatchLast,
    /// The game at this place in the high scores.
    WatchScore(usize),
    Choose(Change),
    Prefer(Preference),
    Bind(Capture),
    ResetBindings,
    Type(char),
    Erase,
    KeepName,
    Steer(Nav),
    Seek,
    Scroll,
}

/// A change to what is played.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Pack(String),
    Mod(String),
    Option(String),
    Width,
    Height,
    Level,
    Defaults,
}

/// What the next key or button that is pressed will be bound to.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Capture {
    pub control: Control,
    pub device: Device,
    /// Whether it joins those already bound, instead of replacing them.
    pub adds: bool,
}

/// A step through a menu, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Nav {
    Up,
    Down,
    Left,
    Right,
    /// A long step back.
    Previous,
    /// A long step on.
    Next,
    Confirm,
    Back,
}
