//! Lua: finding scripts, running them safely, and turning what they return into a game.
//!
//! No other module uses mlua.

mod advice;
mod compile;
mod game_object;
mod library;
mod lints;
mod loader;
mod lock_table;
mod match_script;
mod message;
mod next;
mod options;
mod referee;
mod sandbox;
mod sources;
mod spec;
mod testing;
mod tokens;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

#[cfg(feature = "app")]
pub(crate) use self::compile::color::parse_color;
pub(crate) use self::match_script::{MatchScript, MatchView, WellView};
pub(crate) use self::next::{NextGames, Origin};
pub(crate) use self::options::{Domain, OptionValue, PackOption, option_of_seat};
pub(crate) use self::sandbox::Echo;
#[cfg(target_family = "wasm")]
pub(crate) use self::sandbox::PRINTED;
pub use self::sources::Catalog;
#[cfg(target_family = "wasm")]
pub(crate) use self::sources::Imported;
use self::sources::Sources;
#[cfg(feature = "cli")]
pub(crate) use self::sources::without_lua_ending;
pub(crate) use self::sources::{
    Bundle, FileWatch, Found, Listing, Role, Script, ScriptId, bundled_files,
};
pub use self::spec::GameSpec;
pub(crate) use self::testing::{TestResult, TestTable, run_tests};
use crate::error::{Place, Problem};
use crate::game::{Edition, Game, GameEvent, Opening, Rules};
use crate::text::has_word;
use crate::{Error, Result};

/// The pack that is played when none is named.
pub(crate) const DEFAULT_PACK: &str = "classic";

pub(crate) const WIDTHS: RangeInclusive<i32> = 4..=64;
pub(crate) const HEIGHTS: RangeInclusive<i32> = 4..=100;
pub(crate) const LEVELS: RangeInclusive<i64> = 0..=1_000_000_000;

pub(crate) fn is_well_size((width, height): (u32, u32)) -> bool {
    let within = |range: RangeInclusive<i32>, side| {
        i32::try_from(side).is_ok_and(|side| range.contains(&side))
    };
    within(WIDTHS, width) && within(HEIGHTS, height)
}

/// What to play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The pack's name or path.
    pub pack: String,
    /// The mods' names or paths, in the order that they apply.
    pub mods: Vec<String>,
    /// What the scripts are loaded with.
    pub setup: Setup,
}

/// All that a pack's load depends on, besides its sources.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The options that the player set, as text such as `40` or `false`. A name such as
    /// `2:handicap` sets an option for one seat.
    pub options: BTreeMap<String, String>,
    /// The well's width and height, in place of the pack's.
    pub size: Option<(u32, u32)>,
    /// The start level, in place of the pack's.
    pub level: Option<i64>,
    /// The seed of all the game's randomness.
    pub seed: u64,
    pub(crate) edition: Edition,
    /// Whether an option that no script declares is dropped, instead of being an error.
    pub(crate) drops_unknown_options: bool,
    /// The seat whose own options apply, from 0.
    pub(crate) seat: u8,
    /// Whether the scripts are loaded for `pack.match`, and so for no seat.
    pub(crate) is_for_match: bool,
}

impl Choice {
    /// Chooses a pack with no mods and no options, on seed 0.
    pub fn new(pack: impl Into<String>) -> Self {
        Self { pack: pack.into(), mods: Vec::new(), setup: Setup::default() }
    }

    /// Iterates over the names of the pack and then the mods.
    pub(crate) fn scripts_mut(&mut self) -> impl Iterator<Item = (Role, &mut String)> {
        let mods = self.mods.iter_mut().map(|name| (Role::Mod, name));
        std::iter::once((Role::Pack, &mut self.pack)).chain(mods)
    }

    pub(crate) fn rename(&mut self, new_names: &BTreeMap<String, String>) {
        for (_, name) in self.scripts_mut() {
            *name = new_names.get(name).unwrap_or(name).clone();
        }
    }
}

impl Default for Choice {
    fn default() -> Self {
        Self::new(DEFAULT_PACK)
    }
}

/// A pack with its mods, loaded in a fresh Lua state and ready for one game.
pub struct Pack {
    pub(crate) rules: Rc<Rules>,
    pub(crate) options: Vec<PackOption>,
    /// The scripts' identity in high-score tables. With a `revision`, it survives edits.
    pub(crate) identity: String,
    pub(crate) bundle: Arc<Bundle>,
    pub(crate) setup: Setup,
    pub(crate) origin: Origin,
    decisions: compile::Decisions,
    sandbox: Rc<sandbox::Sandbox>,
}

impl Pack {
    /// Starts the game. A script that fails from here on gives a game with a [`Game::fault`].
    ///
    /// # Errors
    /// The opening's board or queue does not suit the pack.
    pub fn start(self, opening: &Opening) -> Result<Game> {
        let referee =
            referee::LuaReferee::new(self.sandbox, self.decisions, Rc::clone(&self.rules))?;
        Game::start(self.rules, Box::new(referee), opening)
    }

    /// Returns the user's line for the piece or the field `name`, or else the user's file.
    pub(crate) fn place_of(&self, name: &str) -> Place {
        let sources = self.sandbox.sources.borrow();
        let line = sources.only_line_with(name).or_else(|| sources.line_setting(&["pieces", name]));
        line.or_else(|| sources.line_setting(&[name])).unwrap_or_else(|| sources.fallback_place())
    }

    pub(crate) fn users_code_has(&self, word: &str) -> bool {
        self.sandbox.sources.borrow().user_code().any(|line| has_word(line.code, word))
    }

    /// Returns whether the scripts listen for messages, or have garbage or an attack of their own.
    pub(crate) fn has_part_in_a_match(&self) -> bool {
        let compile::Decisions { listeners, has_attack, has_garbage, .. } = &self.decisions;
        let listens = !listeners[GameEvent::Receive { amount: 0 }.index()].is_empty();
        listens || *has_attack || *has_garbage
    }

    /// Returns whether the scripts decide what an attack's message holds.
    pub(crate) fn has_own_attack(&self) -> bool {
        self.decisions.has_attack
    }

    pub(crate) fn echo(&self) -> Echo {
        self.sandbox.console.borrow().echo
    }

    /// Returns the warnings raised while loading, and those found by reading the scripts.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        [self.sandbox.warnings(), lints::scan(self)].concat()
    }

    /// Returns whether the scripts have silenced `warning` with `luamino.allow`.
    pub(crate) fn silences(&self, warning: &Problem) -> bool {
        self.sandbox.allowed().borrow().silences(warning)
    }

    /// Replaces the short file names in an error with the paths that this pack read them from.
    pub(crate) fn with_paths(&self, error: Error) -> Error {
        self.sandbox.sources.borrow().with_paths(error)
    }

    /// Returns the files that are not bundled, with paths relative to the pack's parent folder.
    pub(crate) fn own_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.sandbox.sources.borrow().own_files()
    }
}

impl Catalog {
    /// Finds, runs and checks a pack and its mods. What they print goes to standard error.
    ///
    /// # Errors
    /// A script is missing, fails, passes a limit or has a bad field; or the set-up is out of range.
    pub fn load(&self, choice: &Choice) -> Result<Pack> {
        self.load_watching(choice, Echo::Stderr).0
    }

    /// Returns whether a name or a path is a pack or a mod. Anything else counts as a pack, so that
    /// loading it reports the problem.
    pub(crate) fn role_of(&self, name: &str) -> Role {
        let mut sources = Sources::default();
        let is_mod = match sources.open(self, &Choice::new(name)) {
            Ok(()) => loader::returns_function(sources).unwrap_or(false),
            Err(_) => self.has(Role::Mod, name),
        };
        if is_mod { Role::Mod } else { Role::Pack }
    }

    /// Runs a script to find whether it is a pack or a mod. Returns `None` if it fails.
    #[cfg(target_family = "wasm")]
    pub(crate) fn role_by_running(&self, script: &Script) -> Option<Role> {
        let (mut trial, mut sources) = (self.clone(), Sources::default());
        trial.add_script(&Script { role: Role::Pack, ..script.clone() });
        sources.open(&trial, &Choice::new(&script.name)).ok()?;
        Some(if loader::returns_function(sources).ok()? { Role::Mod } else { Role::Pack })
    }

    /// If `choice` names a mod in the pack's place, moves it to the mods and picks a pack: the
    /// default, or else the first bundled one that the mod fits. Also returns the role of the named
    /// script.
    pub(crate) fn with_a_pack_for_a_mod(&self, mut choice: Choice) -> (Choice, Role) {
        let role = self.role_of(&choice.pack);
        if role == Role::Mod {
            choice.mods.insert(0, std::mem::replace(&mut choice.pack, DEFAULT_PACK.to_owned()));
            let others = Self::default().list(Role::Pack).into_iter().map(|it| it.name);
            let on = |pack| Choice { pack, ..choice.clone() };
            let mut choices = std::iter::once(choice.clone()).chain(others.map(on));
            if let Some(fitting) = choices.find(|choice| self.fits(choice)) {
                return (fitting, role);
            }
        }
        (choice, role)
    }

    /// Drops the options that the scripts no longer offer, and returns whether there were any.
    pub(crate) fn forget_stale_options(&self, choice: &mut Choice) -> bool {
        let count = choice.setup.options.len();
        if count == 0 {
            return false;
        }
        let plain = Choice { setup: Setup::default(), ..choice.clone() };
        if let (Ok(pack), _) = self.load_watching(&plain, Echo::Quiet) {
            choice.setup.options.retain(|name, text| {
                pack.options.iter().any(|it| it.is_set_by(name) && it.domain.parse(text).is_some())
            });
        }
        choice.setup.options.len() < count
    }

    /// Returns false if a mod refuses the pack. A choice that fits may still fail to load.
    pub(crate) fn fits(&self, choice: &Choice) -> bool {
        self.misfit(choice).is_none()
    }

    /// Returns the error of a mod that refuses the pack, if one does.
    pub(crate) fn misfit(&self, choice: &Choice) -> Option<Error> {
        self.load_watching(choice, Echo::Quiet).0.err().filter(Error::is_unfit)
    }

    /// Loads a choice, and also returns the files that the load depended on, even if it failed.
    pub(crate) fn load_watching(&self, choice: &Choice, echo: Echo) -> (Result<Pack>, FileWatch) {
        let sandbox = match loader::sandbox(Sources::default(), &choice.setup, echo) {
            Ok(sandbox) => sandbox,
            Err(error) => return (Err(error), FileWatch::default()),
        };
        let opened = sandbox.sources.borrow_mut().open(self, choice);
        let pack = opened.and_then(|()| loader::load(&sandbox, &choice.setup));
        let origin = || Origin::Catalog(self.clone(), choice.clone());
        let pack = pack.map(|pack| Pack { origin: origin(), ..pack });
        (pack, std::mem::take(&mut sandbox.sources.borrow_mut().watch))
    }
}

impl Bundle {
    /// Loads the bundle's scripts again, without reading the disk.
    pub(crate) fn load(self: &Arc<Self>, setup: &Setup, echo: Echo) -> Result<Pack> {
        loader::load(&loader::sandbox(Sources::sealed(Arc::clone(self))?, setup, echo)?, setup)
    }
}

#[cfg(test)]
mod reference_tests;
