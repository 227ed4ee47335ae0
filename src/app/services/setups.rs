//! What each pack and mod was last set to, which comes back when it is chosen again.

use super::Services;
use super::changes::Change;
use crate::Setup;
use crate::app::ui::Entry;

impl Services {
    /// `step` is how far to move a value, and which way.
    pub fn change_choice(&mut self, change: Change, step: i64) {
        let is_of_scripts = matches!(change, Change::Pack(_) | Change::Mod(_));
        if is_of_scripts {
            // What came from a link or the command line is not known yet.
            self.note_setups(|setup| *setup != Setup::default());
        }
        self.selection.change(change, step, &self.store.settings.setups);
        if !is_of_scripts {
            self.note_setups(|_| true);
        }
    }

    pub fn type_into_choice(&mut self, change: Change, entry: Entry) {
        let Entry::Typed(text) = entry else { return };
        let typed = self.selection.set(change, &text);
        self.check(typed);
        self.note_setups(|_| true);
    }

    fn note_setups(&mut self, is_wanted: impl Fn(&Setup) -> bool) {
        let setups = &mut self.store.settings.setups;
        for (script, setup) in self.selection.setups().filter(|(_, setup)| is_wanted(setup)) {
            match setup == Setup::default() {
                true => setups.remove(script),
                false => setups.insert(script.clone(), setup),
            };
        }
    }
}
