//! Saving and restoring a game in memory.

use std::any::Any;
use std::rc::Rc;

use super::{Game, MemoryUse, State};
use crate::{Error, Result};

/// A saved copy of a game, including its scripts' state. It lives only in memory, and can be
/// restored only to the game that made it.
///
/// ```
/// use luamino::{Catalog, Choice, Controls, Opening};
///
/// let mut game = Catalog::default().load(&Choice::new("modern"))?.start(&Opening::default())?;
/// let (snapshot, before) = (game.snapshot(), game.report());
/// game.play("drop*5")?;
/// game.restore(&snapshot)?;
/// assert_eq!(game.report(), before);
/// # Ok::<(), luamino::Error>(())
/// ```
pub struct Snapshot {
    state: State,
    fault: Option<Error>,
    referee: Box<dyn Any>,
}

impl Snapshot {
    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}

impl Game {
    /// Saves the game, in a time that depends on the scripts' memory and not on its length.
    #[doc(hidden)]
    pub fn snapshot(&self) -> Snapshot {
        let (state, fault) = (self.state.clone(), self.fault.clone());
        Snapshot { state, fault, referee: self.referee.snapshot() }
    }

    /// Restores the game to a snapshot, even if it has since ended. A game's snapshots can be
    /// restored any number of times, in any order.
    ///
    /// # Errors
    /// The snapshot is another game's.
    #[doc(hidden)]
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if !Rc::ptr_eq(&self.rules, &snapshot.state.rules) {
            return Err(Error::new("a snapshot can be restored only to the game that made it"));
        }
        self.referee.restore(&*snapshot.referee);
        self.state.clone_from(&snapshot.state);
        self.fault.clone_from(&snapshot.fault);
        Ok(())
    }

    pub(crate) fn memory_use(&self) -> MemoryUse {
        self.referee.memory_use()
    }

    /// Mutes or unmutes scripts' printing to the terminal, and returns whether it was muted.
    pub(crate) fn mute(&mut self, is_muted: bool) -> bool {
        self.referee.mute(is_muted)
    }
}
