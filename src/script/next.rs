//! Loads the game that a script has named to follow its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Bundle, Catalog, Choice, Echo, Pack, Setup};
use crate::game::{Game, Opening};
use crate::{Error, Result};

/// The limit on games in a row that give way to the next with no input.
const MAX_WITHOUT_INPUT: u32 = 16;

/// Where a pack's scripts came from. With other options they may read files that its bundle lacks.
#[derive(Clone)]
pub(crate) enum Origin {
    Catalog(Catalog, Choice),
    Sealed(Arc<Bundle>),
}

impl Origin {
    /// Loads the scripts with another set-up. What they print goes nowhere.
    pub fn load(&self, setup: &Setup) -> Result<Pack> {
        match self {
            Self::Catalog(catalog, choice) => {
                let choice = Choice { setup: setup.clone(), ..choice.clone() };
                catalog.load_watching(&choice, Echo::Quiet).0
            }
            Self::Sealed(bundle) => bundle.load(setup, Echo::Quiet),
        }
    }
}

impl Setup {
    /// Returns this set-up with the options that `game:next` has changed.
    pub(crate) fn with_next_options(&self, changed: &BTreeMap<String, String>) -> Self {
        let mut options = self.options.clone();
        options.extend(changed.clone());
        Self { options, drops_unknown_options: !changed.is_empty(), ..self.clone() }
    }
}

/// Follows games that give way to the next at once, and stops those that would do so for ever.
#[derive(Clone, Copy, Default)]
pub(crate) struct NextGames {
    without_input: u32,
}

impl NextGames {
    /// Counts a game that has given way to the next.
    pub fn count(&mut self, game: &Game) -> Result<()> {
        self.without_input = if game.state().has_had_input { 0 } else { self.without_input + 1 };
        if self.without_input < MAX_WITHOUT_INPUT {
            return Ok(());
        }
        let error = Error::new(format!(
            "{MAX_WITHOUT_INPUT} games in a row gave way to the next, with no input between"
        ));
        let help = "call `game:next` with `now` only once the player has done something, or \
            with options under which it is not called again";
        Err(game.blame(error.help(help)))
    }

    /// Loads the game that starts at once in place of `game`, if one does. Its opening has the
    /// values that `game` saved.
    pub fn follow(
        &mut self,
        game: &Game,
        origin: &Origin,
        setup: &Setup,
    ) -> Result<Option<(Pack, Opening)>> {
        let Some(next) = game.next_now() else { return Ok(None) };
        self.count(game)?;
        let pack =
            origin.load(&setup.with_next_options(&next.options)).map_err(Error::blame_file)?;
        Ok(Some((pack, Opening { saved: game.state().notes.saved.clone(), ..Opening::default() })))
    }
}
