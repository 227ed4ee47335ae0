//! Which mods cannot be added to the selection, and what each pack looks like. Only loading
//! one tells, so that is done a little at a time.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::app::context::{KnownScripts, SLOW_LOAD_WORK};
use crate::app::selection::Selection;
use crate::game::Rules;
use crate::work::Budget;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct LoadTrials {
    /// Each with its reason. A mod that is waiting to be tried again counts as it did before.
    pub unfit_mods: BTreeMap<String, Error>,
    pub packs: BTreeMap<String, Result<Rc<Rules>>>,
    /// The scripts that are waiting, with the next one last.
    pub untried_mods: Vec<String>,
    pub untried_packs: Vec<String>,
}

impl LoadTrials {
    pub fn is_done(&self) -> bool {
        self.untried_mods.is_empty() && self.untried_packs.is_empty()
    }

    /// Tries the mods that are waiting, until the budget is spent.
    pub fn try_mods(&mut self, selection: &Selection, scripts: &mut KnownScripts, budget: Budget) {
        let choice = &selection.spec.choice;
        while let Some(name) = self.untried_mods.pop_if(|_| !budget.is_spent()) {
            if choice.mods.contains(&name) || selection.load_work > SLOW_LOAD_WORK {
                self.unfit_mods.remove(&name);
            } else if selection.error.is_some() {
                // Nothing can be learnt by adding to a choice that does not load.
            } else if let Some(reason) = scripts.misfit(&name, choice) {
                self.unfit_mods.insert(name, reason);
            } else {
                self.unfit_mods.remove(&name);
            }
        }
    }

    pub fn try_next_pack(&mut self, selection: &Selection, scripts: &mut KnownScripts) {
        if let Some(pack) = self.untried_packs.pop() {
            let tried = scripts.try_pack(&pack);
            self.packs.insert(pack, tried);
        }
        let chosen = &selection.spec.choice.pack;
        if let Some(loaded) = selection.playable().filter(|_| self.error_of(chosen).is_some()) {
            self.packs.insert(chosen.clone(), Ok(Rc::clone(&loaded.rules)));
            scripts.note_mended(chosen, &loaded.rules);
        }
    }

    pub fn error_of(&self, pack: &str) -> Option<&Error> {
        self.packs.get(pack)?.as_ref().err()
    }
}
