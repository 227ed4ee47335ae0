//! What a shell knows at the start, and the app cannot find out.

use web_time::SystemTime;

use crate::bot::BotConfig;
use crate::script::GameSpec;
use crate::versus::online::JoinOptions;
use crate::{Error, Replay};

/// How the app begins.
#[derive(Clone, Debug)]
pub struct Launch {
    pub start: Start,
    pub platform: Platform,
    /// The source of the games' seeds.
    pub entropy: u64,
    /// The time of the launch, in seconds since 1970. Scores and files are dated by it.
    pub unix_time: u64,
    /// A secret by which a room knows the player. A browser's tab keeps it through a reload.
    pub identity: String,
    pub(crate) bot: BotConfig,
    /// A room to enter at once.
    pub(crate) room: Option<JoinOptions>,
}

impl Launch {
    /// A launch on the desktop, at this moment.
    pub fn new(start: Start) -> Self {
        let identity = format!("{:x}{:x}", entropy(), entropy());
        let (entropy, unix_time) = (entropy(), unix_time());
        let (bot, room) = Default::default();
        Self { start, platform: Platform::Desktop, entropy, unix_time, identity, bot, room }
    }
}

/// What the app opens on.
#[derive(Clone, Debug)]
pub enum Start {
    /// The title, with what was played last, or else the default pack.
    Remembered,
    /// The title, with this ready to play. A fixed seed lasts until a mode is taken from the shelf.
    Game(Box<GameSpec>),
    Replay(Box<Replay>),
    Error(Error),
}

#[derive(Clone, Debug)]
pub enum Platform {
    Desktop,
    Browser {
        /// The page's address, with no query and no fragment.
        page: String,
        /// Whether the player seems to have a touch screen and no keyboard.
        by_touch: bool,
    },
}

pub(crate) fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

pub(crate) fn entropy() -> u64 {
    getrandom::u64().unwrap_or_else(|_| unix_time())
}
