//! The parts of a pack that are fixed when it loads.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{Area, BotHints, Key, RecordNames, Sounds, Sprite, Theme, Tune};
use crate::grid::{Cell, Geometry, Pose, Well};
use crate::text::suggest;
use crate::{Error, Result};

/// An index into [`Rules::kinds`]. Piece `n` is made of kind `n`, unless its pictures say otherwise.
pub(crate) type Kind = u16;

pub(crate) type Rgb = [u8; 3];

/// A pack's compiled data. `docs/reference/pack.md` defines each field.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub name: String,
    pub about: String,
    pub author: String,
    pub help: String,
    /// Whether the bot may play the game for show.
    pub has_demo: bool,
    /// The names of what the panel and the results show, the most important first.
    pub figures: Vec<String>,
    pub width: i32,
    /// The number of rows under the rim.
    pub height: i32,
    pub hidden: i32,
    /// The areas beside the well, sorted by name.
    pub areas: Vec<Area>,
    /// Whether pieces are dealt, and fall.
    pub falling: bool,
    /// The pieces, sorted by name. There is at least one if they fall.
    pub pieces: Vec<Piece>,
    /// One kind for each piece, followed by the declared blocks.
    pub kinds: Vec<BlockKind>,
    pub garbage: Kind,
    pub start_level: i64,
    /// The initial tuning. During play, read `State::tuning` instead.
    pub tuning: Tuning,
    pub start_ticks: u32,
    /// The names of [`Key::Custom`] keys.
    pub keys: Vec<String>,
    /// What the pack says of any key, be that its own or a standard one.
    pub key_options: Vec<KeyOptions>,
    pub exact_placements: bool,
    pub tick_rate: f64,
    /// The simple ranking. If `rank_by` is not empty, this is its closest equivalent.
    pub rank: Rank,
    /// The ranking criteria, if the pack's `rank` is a list.
    pub rank_by: Vec<Criterion>,
    pub record_names: RecordNames,
    pub sounds: Sounds,
    pub bot: BotHints,
    pub edition: Edition,
    /// The names of all the options that the scripts declare, fixed ones included.
    pub option_names: Vec<String>,
    /// The game's seed, by which the bot varies its answers to questions.
    pub seed: u64,
    /// The seat that the scripts were loaded for, from 0.
    pub seat: u8,
    pub of_match: MatchFields,
}

/// What a table needs to know of `pack.match` before it runs any of that.
#[derive(Clone, Debug, Default)]
pub(crate) struct MatchFields {
    /// Whether the scripts choose the teams, and not the players.
    pub has_teams: bool,
    /// Whether there is a `route`, an `out` or a `judge`.
    pub has_functions: bool,
    pub bots: Vec<PackBot>,
}

/// An opponent that a pack brings.
#[derive(Clone, Debug)]
pub(crate) struct PackBot {
    /// From 1 to [`MAX_LEVEL`](Self::MAX_LEVEL).
    pub level: u8,
    pub name: Option<String>,
    pub options: BTreeMap<String, String>,
}

impl PackBot {
    pub const MAX_LEVEL: u8 = 6;
}

#[derive(Clone, Debug)]
pub(crate) struct KeyOptions {
    pub key: Key,
    pub label: Option<String>,
    /// The W3C code of the key's usual binding.
    pub code: Option<String>,
    pub repeats: bool,
}

/// The fields that a script can change during play, with `game:change`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tuning {
    pub repeat: Repeat,
    pub soft_drop: SoftDrop,
    /// The hard drop's speed in rows per second, or `None` if the pack has no hard drop.
    pub drop_speed: Option<f64>,
    pub drop_locks: bool,
    pub shift_cells: i32,
    pub lock_reset: u32,
    pub hold: Hold,
    pub previews: usize,
    pub fade_ticks: Option<u32>,
    pub initial: Initial,
    pub spawn_drop: i32,
    pub top_out: TopOut,
    /// How much of a row higher the stack is drawn, from 0 to 1.
    pub rise: f32,
    /// Whether the pointer is reported in the well, and not only in the areas.
    pub takes_pointer: bool,
    pub theme: Theme,
    pub music: Option<Arc<Tune>>,
    /// The tick at which `music` began.
    pub music_began: u64,
}

/// The revision of the host's rules that a game is played by. A replay keeps the edition that it
/// was recorded with, bugs included. Replays store the variant's index, so never reorder these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Edition {
    /// Replay format 1.
    First,
    /// Replay formats 2 to 4.
    Second,
    #[default]
    Third,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Hold {
    #[default]
    Never,
    OnceAPiece,
    Unlimited,
}

impl Hold {
    pub fn has_slot(self) -> bool {
        self != Self::Never
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: String,
    pub geometry: Geometry,
    pub facing_names: Vec<String>,
    /// For each facing, the kind of each block in reading order.
    pub paint: Vec<Box<[Kind]>>,
}

impl Piece {
    pub fn facing_named(&self, name: &str) -> Result<usize> {
        self.facing_names.iter().position(|known| known == name).ok_or_else(|| {
            Error::new(format!("piece `{}` has no facing `{name}`", self.name))
                .help(suggest(name, &self.facing_names))
        })
    }

    /// Iterates over the cells that the piece covers at `pose`, each with its kind.
    pub fn blocks(&self, pose: Pose) -> impl Iterator<Item = (Cell, Kind)> + '_ {
        self.geometry.cells(pose).zip(self.paint[pose.facing].iter().copied())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BlockKind {
    pub name: String,
    pub mark: char,
    pub color: Rgb,
    pub glyph: Option<char>,
    pub sprite: Option<Rc<Sprite>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SoftDrop {
    /// The speed, or `None` to use the player's setting.
    pub rate: Option<SoftRate>,
    pub locks: bool,
    pub repress: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SoftRate {
    Factor(f64),
    TicksPerRow(f64),
}

/// A pack's auto-repeat timing. For a field that is `None`, the player's setting applies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    pub delay: Option<u32>,
    pub period: Option<u32>,
    pub wall_charge: bool,
    pub entry_charge: bool,
}

impl Default for Repeat {
    fn default() -> Self {
        Self { delay: None, period: None, wall_charge: false, entry_charge: true }
    }
}

/// The held keys that act as a piece enters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Initial {
    pub turn: bool,
    /// Whether the initial turn may kick.
    pub kick: bool,
    pub hold: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TopOut {
    pub spawn: bool,
    pub lock: bool,
    pub above: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rank {
    #[default]
    Score,
    Lines,
    Time,
}

/// One entry of a `rank` that is a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Criterion {
    /// One of [`MEASURES`](Self::MEASURES), or else the name of a recorded value.
    pub name: String,
    pub least_first: bool,
}

impl Criterion {
    pub const MEASURES: [&str; 6] = ["won", "score", "lines", "level", "ticks", "pieces"];
}

impl Rules {
    /// The figures that have a value with no script's help.
    pub const OWN_FIGURES: [&str; 6] = ["score", "lines", "level", "pieces", "time", "chain"];

    pub fn empty_well(&self) -> Well {
        Well::new(self.width, self.height + self.hidden)
    }

    /// Returns the piece and facing that span the most rows, among those that fit in the well.
    pub fn tallest(&self) -> (usize, usize) {
        let facings = self.pieces.iter().enumerate().flat_map(|(number, piece)| {
            (0..piece.facing_names.len()).map(move |facing| (number, facing))
        });
        let mask = |&(piece, facing): &(usize, usize)| self.pieces[piece].geometry.mask(facing);
        let fits =
            |it: &_| mask(it).width <= self.width && mask(it).height() <= self.height + self.hidden;
        facings.filter(fits).max_by_key(|it| mask(it).height()).unwrap_or_default()
    }

    pub fn kind(&self, kind: Kind) -> &BlockKind {
        &self.kinds[usize::from(kind)]
    }

    pub fn piece_named(&self, name: &str) -> Result<usize> {
        self.find_piece(name.as_bytes()).ok_or_else(|| {
            Error::new(format!("there is no piece `{name}`"))
                .help(suggest(name, self.pieces.iter().map(|piece| &piece.name)))
        })
    }

    /// Names are so short that comparing byte by byte beats a call to `memcmp`.
    pub fn find_piece(&self, name: &[u8]) -> Option<usize> {
        self.pieces.binary_search_by(|piece| piece.name.bytes().cmp(name.iter().copied())).ok()
    }

    pub fn block_named(&self, name: &str) -> Result<Kind> {
        let declared =
            || (self.pieces.len()..self.kinds.len()).find(|&kind| self.kinds[kind].name == name);
        let kind = self.find_piece(name.as_bytes()).or_else(declared).ok_or_else(|| {
            Error::new(format!("there is no block `{name}`"))
                .help(suggest(name, self.kinds.iter().map(|kind| &kind.name)))
        })?;
        Ok(kind as Kind)
    }

    /// Refuses a pack in which nothing falls, for a command that needs pieces which do.
    pub fn check_falling(&self, command: &str) -> Result<()> {
        let refusal = || format!("{command} needs falling pieces, and `{}` has none", self.name);
        if self.falling { Ok(()) } else { Err(Error::new(refusal())) }
    }

    /// Returns the kind that a board's mark stands for: a declared block, a piece, or garbage.
    pub fn kind_marked(&self, mark: char) -> Kind {
        let pieces = self.pieces.len();
        let mut kinds = (pieces..self.kinds.len()).chain(0..pieces);
        kinds.find(|&kind| self.kinds[kind].mark == mark).map_or(self.garbage, |kind| kind as Kind)
    }

    pub fn has_mark(&self, mark: char) -> bool {
        self.kinds.iter().any(|kind| kind.mark == mark)
    }

    /// Returns whether `mark` is an empty cell in a board. Other tools write `_` for one.
    pub fn is_empty_mark(&self, mark: char) -> bool {
        mark == '.' || mark == '_' && self.edition >= Edition::Third && !self.has_mark(mark)
    }

    /// Returns whether the pack shows the figure `lines`, and so the statistics of rows.
    pub fn counts_rows(&self) -> bool {
        self.figures.iter().any(|name| name.eq_ignore_ascii_case("lines"))
    }

    pub fn options_of(&self, key: Key) -> Option<&KeyOptions> {
        self.key_options.iter().find(|options| options.key == key)
    }

    pub fn key_name(&self, key: Key) -> &str {
        self.all_keys().nth(key.index()).map_or("", |(_, name)| name)
    }

    /// Iterates over the standard keys and then the pack's own, with their names.
    pub fn all_keys(&self) -> impl Iterator<Item = (Key, &str)> {
        let custom = (0..).map(Key::Custom).zip(self.keys.iter().map(String::as_str));
        Key::STANDARD.into_iter().map(|(key, name)| (key, name as &str)).chain(custom)
    }
}
