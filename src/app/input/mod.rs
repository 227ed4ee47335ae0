//! Turns a shell's events into what they mean to the page on top.

mod bindings;
mod check;
mod keyboard;
mod mapper;
mod pad;
mod pointer;

use std::time::Duration;

pub(crate) use bindings::has_use;
pub(super) use bindings::{Binding, Bindings, Capture, Control, Device};
pub(super) use check::binding_mistakes;
pub(super) use keyboard::learn_label;
pub(super) use mapper::{GRACE, InputMapper};
pub(super) use pointer::TAP_SLOP;

use super::event::PointerPhase;
use crate::store::PlayerSlot;
use crate::{Error, Input, Key};

/// What a page is told: what the player asks for, whatever the device, and what befalls the page.
pub(crate) enum PageEvent {
    /// The page has come to the top.
    Shown,
    /// The player is no longer at the controls.
    Interrupted,
    /// Scripts may have been added or removed.
    ScriptsChanged,
    /// The chosen scripts have been loaded again, with this error or none.
    Reloaded(Option<Error>),

    /// A key of the game goes down or comes up.
    GameInput(PlayerSlot, Input),
    /// A key of the game has been down since this time, from before the page came to the top.
    KeyHeld(PlayerSlot, Key, Duration),
    /// What the pointer does over a game, as the shell reported it.
    Pointer {
        phase: PointerPhase,
        x: i32,
        y: i32,
    },
    /// Any control that is not a key of the game.
    Control(Control),
    /// The debug overlay asks for one tick.
    StepTick,

    Nav {
        nav: Nav,
        /// How often it has repeated while its key was held.
        repeats: u32,
    },
    MainAction,
    Hover(i32, i32),
    Click(i32, i32),
    /// The pointer has moved while it is down.
    Drag {
        from: (i32, i32),
        to: (i32, i32),
    },
    /// By so many pixels, down the page.
    Scroll(i32),
    Text(String),
    Erase,
    /// The whole text, as typed in the shell's own field.
    FieldText(String),
    /// The key or button that a page in [`InputMode::Capture`] waited for; `None` calls that off.
    Captured(Option<(Device, String)>),

    // The app handles these three itself, on any page.
    ToggleDebugOverlay,
    ToggleFullscreen,
    Screenshot,
}

impl PageEvent {
    /// Whether what the event does depends on where the widgets are.
    pub fn needs_layout(&self) -> bool {
        match self {
            Self::Nav { nav, .. } => *nav != Nav::Back,
            Self::Pointer { phase, .. } => {
                matches!(phase, PointerPhase::Press | PointerPhase::Touch)
            }
            other => matches!(
                other,
                Self::Click(..) | Self::Drag { .. } | Self::Scroll(_) | Self::Text(_)
            ),
        }
    }

    pub fn restarts_or_jumps(&self) -> bool {
        matches!(self, Self::Control(Control::Restart | Control::Undo | Control::Redo))
    }
}

/// A step through a menu, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    /// A long step back, as by Page Up.
    Previous,
    Next,
    Confirm,
    Back,
}

impl Nav {
    /// Whether it repeats while its key or button is held.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Confirm | Self::Back)
    }
}

/// What a page takes keys for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InputMode {
    Menu,
    Game,
    /// A menu that has shown since this time, at the end of a game.
    AfterGame(Duration),
    /// The cards of a game's question, which broke into play at this time, or at zero if it came first.
    Question(Duration),
    /// A menu whose focus is on a number, which a digit would begin to replace.
    Number,
    Text,
    /// Any one key or button, to bind it.
    Capture,
}

/// The page on top, as far as input needs to know it.
#[derive(Clone, Copy)]
pub(crate) struct InputTarget {
    /// Changes whenever a page comes to the top.
    pub generation: u64,
    pub mode: InputMode,
    pub has_main_action: bool,
}
