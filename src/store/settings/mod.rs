//! The player's settings, and the format of `settings.toml`.

mod read;
mod slider;
mod spare;
mod table;
mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml_edit::DocumentMut;

pub(super) use self::read::ReadReport;
pub(crate) use self::read::bundled_modes;
pub(crate) use self::table::{Setting, SettingGroup, Settings};
pub(super) use self::write::template;
use super::guarded::FileFault;
use crate::bot::BotLevel;
use crate::game::Handling;
use crate::script::GameSpec;
use crate::table::{Player, SeatPlan};

const VERSION: u64 = 1;

/// The keys or buttons of each action, such as `left` or one of a pack's own keys.
pub(crate) type BindingNames = BTreeMap<String, Vec<String>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VersusSettings {
    /// The game of the last match.
    pub last_game: Option<GameSpec>,
    pub first_to: u32,
    /// The level of a bot that is given a seat.
    pub level: BotLevel,
    /// The seats of the last match, with no names. With none, it is the player against a bot.
    pub seats: Vec<SeatPlan>,
    /// By pack and then by level, the matches won and lost against one bot.
    pub bot_record: BTreeMap<String, BTreeMap<String, [u32; 2]>>,
    /// The relay on which rooms are opened and joined; empty if none is set.
    pub relay: String,
    /// The bindings for two players at one machine.
    pub keys: BindingNames,
    pub buttons: BindingNames,
    /// The second player's handling.
    pub handling: Handling,
}

/// One of two players at one machine. A solo player is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerSlot {
    First,
    Second,
}

impl PlayerSlot {
    fn handling_table(self) -> &'static str {
        if self == Self::First { "handling" } else { "second_handling" }
    }
}

impl VersusSettings {
    pub const LENGTHS: RangeInclusive<u32> = 1..=9;
}

impl Default for VersusSettings {
    fn default() -> Self {
        Self {
            last_game: None,
            first_to: 2,
            level: BotLevel::default(),
            seats: Vec::new(),
            bot_record: BTreeMap::new(),
            relay: String::new(),
            keys: BindingNames::new(),
            buttons: BindingNames::new(),
            handling: Handling::default(),
        }
    }
}

/// Who can take a seat, as `settings.toml` names them. A bot's level is a key of its own.
const SEAT_PLAYERS: [(&str, Option<Player>); 4] = [
    ("player 1", Some(Player::FIRST)),
    ("player 2", Some(Player::SECOND)),
    ("online", Some(Player::Open)),
    ("bot", None),
];

/// A game that can be continued.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct UnfinishedGame {
    /// What the player chose, which may have led on to other options.
    pub spec: GameSpec,
    /// The file name of its replay so far.
    pub replay: String,
}

/// A game on the shelf.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mode {
    pub name: String,
    /// The description. If it is empty, the pack's own is shown.
    pub about: String,
    /// The heading that its card is under, if it has one of its own.
    pub group: String,
    /// A colour, as a pack would write it; empty for the pack's own.
    pub color: String,
    /// A picture in blocks; empty for the name's first letter.
    pub emblem: String,
    /// The targets for bronze, silver and gold, as they are written.
    pub medals: Option<[String; 3]>,
    pub spec: GameSpec,
}

impl Mode {
    /// The most modes of the player's own that the shelf takes.
    pub const MAX_OWN: usize = 100;
    /// The most rows and columns in an emblem.
    const MAX_EMBLEM_SIDE: usize = 12;
}

/// What `scripts/modes.toml` holds.
#[derive(Default)]
pub(crate) struct BundledModes {
    pub modes: Vec<Mode>,
    /// The headings that mods are listed under, in order, each with its mods.
    pub mod_groups: Vec<(String, Vec<String>)>,
    /// The game in which handling is tried.
    pub trial: GameSpec,
    /// The rules of a match, until the player chooses others.
    pub versus: GameSpec,
}

impl Settings {
    /// Returns the keys and the buttons, for one player or two, each with its TOML table's name.
    pub fn bindings(&self, for_two: bool) -> [(&'static str, &BindingNames); 2] {
        match for_two {
            false => [("keys", &self.keys), ("buttons", &self.buttons)],
            true => {
                [("keys_for_two", &self.versus.keys), ("buttons_for_two", &self.versus.buttons)]
            }
        }
    }

    pub fn bindings_mut(&mut self, for_two: bool) -> [&mut BindingNames; 2] {
        match for_two {
            false => [&mut self.keys, &mut self.buttons],
            true => [&mut self.versus.keys, &mut self.versus.buttons],
        }
    }

    pub fn handling_of(&self, slot: PlayerSlot) -> Handling {
        if slot == PlayerSlot::First { self.handling } else { self.versus.handling }
    }

    pub fn handling_mut(&mut self, slot: PlayerSlot) -> &mut Handling {
        if slot == PlayerSlot::First { &mut self.handling } else { &mut self.versus.handling }
    }
}

fn parse(text: &str) -> Result<DocumentMut, FileFault> {
    let document: DocumentMut = text.parse().map_err(|cause: toml_edit::TomlError| {
        let before = text.bytes().take(cause.span().map_or(0, |span| span.start));
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        FileFault::Damaged(format!("line {line}: {}", cause.message()))
    })?;
    // A file that was started by hand need not say its version.
    match document.get("version").map_or(Some(1), read::whole).map(u64::try_from) {
        Some(Ok(1..=VERSION)) => Ok(document),
        Some(Ok(version @ 1..)) => Err(FileFault::Newer { version }),
        _ => Err(FileFault::Damaged("`version` must be a whole number from 1".into())),
    }
}
