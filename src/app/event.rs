//! What a shell tells the app, and what the app asks of the shell.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::game::{Key, Sound};
use crate::sound::TunePlayer;
use crate::versus::online::{SocketEvent, SocketRequest};
use crate::{Catalog, Choice, Error};

/// Something that the player or the platform did. Events are the only way to change the app.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key goes down. Pass on the system's repeats too: menus use them, and games ignore them.
    KeyDown {
        /// The physical key, by its W3C `KeyboardEvent.code` name, such as `KeyA` or `ArrowLeft`.
        code: String,
        /// The character that the player's layout prints on the key, if there is one.
        label: Option<String>,
    },
    KeyUp {
        code: String,
    },
    /// Text that was typed or pasted. It follows the key that typed it.
    Text(String),
    /// A mouse, a pen or the first finger, at a pixel of the frame.
    Pointer {
        phase: PointerPhase,
        x: i32,
        y: i32,
    },
    /// The wheel turns by this many notches; a positive number goes down the page.
    Wheel(f32),
    /// A gamepad's button goes down or comes up.
    Button {
        button: Button,
        down: bool,
    },
    /// A gamepad's left stick moves. Each axis goes from -1 to 1, rightward and upward.
    Stick {
        x: f32,
        y: f32,
    },
    /// A `Button` or a `Stick` of a second gamepad, which is the second player's when two play.
    SecondPad(Box<Event>),
    /// A gamepad is unplugged, which pauses and releases all keys.
    GamepadLost,
    /// A touch control for one of the game's keys. Outside a game the keys steer the menus.
    Touch {
        key: Key,
        down: bool,
    },

    /// The touch controls' own buttons for these.
    Undo,
    Hint,
    /// The whole text of the page's own field, which stands in for a [`TextField`].
    FieldText(String),

    /// The window loses the keyboard or is hidden, which pauses and releases all keys.
    FocusLost,
    FocusGained,
    /// The tab goes to the background or the window is covered, or the reverse. While it is out of
    /// sight, nothing is drawn and only a room asks for time.
    OutOfSight(bool),
    /// The shell could not run the app when it was due, which pauses a game.
    Stalled,
    /// The frame has a new size in physical pixels, which may be 0×0.
    Resized {
        width: u32,
        height: u32,
        /// Physical pixels to a logical one.
        scale: f32,
    },
    /// The browser has entered or left fullscreen, or has refused to.
    FullscreenChanged {
        is_on: bool,
        /// Whether the player left it with Esc. That key does not reach the game, so this pauses.
        by_escape: bool,
    },
    /// The full fonts have arrived, so all text must be drawn again.
    FontsLoaded,

    /// A pack, a mod or a backup on the disk is dropped on the window.
    DroppedPath(PathBuf),
    /// A replay is dropped on the window, or a script where there is no disk.
    DroppedFile {
        name: String,
        bytes: Vec<u8>,
    },
    /// Another tab has changed the player's files.
    FilesChanged,
    /// A backup has been added to the player's files.
    BackupRestored,
    /// The studio's scripts have changed. A game in play goes on.
    ScriptsChanged {
        catalog: Catalog,
        /// The new name of each script that was renamed.
        new_names: BTreeMap<String, String>,
    },
    /// Go to the title with this ready to play, now and at the next launch.
    Choose(Choice),
    /// Restart with a script that is being edited, on the same seed. If the choice does not load,
    /// the old game goes on, and the answer is [`Request::Failed`].
    TryScript {
        choice: Choice,
        name: String,
        /// Whether the bot plays; `None` for whoever was playing.
        by_bot: Option<bool>,
    },
    /// Asks for a [`Request::Link`].
    ShareLink,
    /// Asks for a [`Request::Download`] of the game on the screen, or else of the latest one.
    ExportReplay,

    /// Something happened on the socket that [`Request::Socket`] opened.
    Socket(SocketEvent),
    /// The text of a [`Request::Copy`] is on the clipboard.
    Copied,
    /// This text of a [`Request::Copy`] could not be put on the clipboard.
    CopyFailed(String),

    /// The app may be closed with no further warning. The game in play is paused and saved, with
    /// its score, before this event returns. If it goes on after all, it is still saved only once.
    Close,
    /// The app is about to end, so it leaves any match. The shell then takes its last requests.
    Disconnect,
}

impl Event {
    /// Wraps a gamepad's event if `index`, its place among the connected pads, is the second.
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pub(crate) fn of_pad(self, index: Option<usize>) -> Self {
        if index == Some(1) { Self::SecondPad(self.into()) } else { self }
    }
}

/// What the player is asked to type, where the shell is to bring up a keyboard for it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct TextField {
    pub heading: String,
    pub text: String,
    pub placeholder: String,
    /// Which keyboard suits it, as HTML's `inputmode` names them.
    pub keyboard: &'static str,
}

/// Which of a touch screen's controls are of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct TouchControls {
    /// The buttons that move, turn and drop a piece.
    pub has_pad: bool,
    /// Undo and Hint.
    pub has_aids: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerPhase {
    /// The main button of a mouse goes down.
    Press,
    /// A finger comes down. Unlike a mouse, it clicks only once it lifts, since it may swipe.
    Touch,
    /// The pointer moves, down or not.
    Move,
    Release,
    /// The system has taken the gesture for itself.
    Cancel,
}

/// A gamepad's button, by its position. `South` is the lowest of the four face buttons, and `Up`
/// to `Right` are the d-pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

/// Something that only the shell can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Sound(SoundEffect),
    /// Play a sound of the pack's own, to its end.
    Notes(TunePlayer),
    /// Stop any music, and play this in its place.
    Music(Option<TunePlayer>),
    Fullscreen(bool),
    /// Close the window. Everything has been saved.
    Quit,
    /// Show this folder in the system's file manager, creating it if need be.
    OpenFolder(PathBuf),
    /// Let the player choose a file, and send it as [`Event::DroppedFile`].
    PickFile,
    /// Work the WebSocket to a relay, and report on it with [`Event::Socket`].
    Socket(SocketRequest),
    /// Put this text on the clipboard, and send [`Event::Copied`] or [`Event::CopyFailed`].
    Copy(String),
    /// Keep these files, by their paths, as the player's scripts. There is no folder for them.
    KeepScripts(BTreeMap<String, Vec<u8>>),
    /// The parameters of a link to what is on the screen, with no scripts in them yet.
    Link(String),
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// What the latest event asked for could not be done.
    Failed(Error),
}

/// One of the host's own sounds, at the player's volume.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundEffect {
    pub(crate) sound: Sound,
    /// What to multiply the samples by: above 0, and at most 1.
    pub volume: f32,
}

impl SoundEffect {
    /// The name that scripts know the sound by.
    pub fn name(&self) -> &'static str {
        self.sound.name()
    }
}
