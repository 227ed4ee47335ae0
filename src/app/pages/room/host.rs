//! How the host's own scripts become a room's rules.

use super::RoomPage;
use crate::Choice;
use crate::app::context::Context;
use crate::versus::MatchRules;

impl RoomPage {
    /// Whether the selection has the scripts that the room plays, by their names.
    fn has_rooms_scripts(&self) -> bool {
        let (own, room) = (self.selection.playable(), self.client.rules().map(|it| &it.sealed));
        own.zip(room).is_some_and(|(own, room)| own.names == room.bundle.script_names())
    }

    /// Has the menu of rules open on the room's own, if the host has those scripts.
    pub(super) fn prepare_to_edit_rules(&mut self, context: &Context) {
        if let Some(rules) = self.client.rules() {
            let mut choice = rules.sealed.choice();
            if self.has_rooms_scripts() {
                choice = Choice { setup: choice.setup, ..self.selection.spec.choice.clone() };
            }
            let of_room = self.selection.with_choice(choice, &context.scripts);
            self.selection =
                Some(of_room).filter(|it| it.error.is_none()).unwrap_or(self.selection.clone());
        }
        (self.offered, self.is_editing_rules) = (self.selection.spec_to_store().choice, true);
    }

    /// Sends the selection as the next match's rules, if the host has just changed it or has edited
    /// the scripts that the room plays.
    pub(super) fn offer_rules(&mut self, context: &mut Context) {
        self.selection.keep_fit_for_match(context);
        let choice = self.selection.spec_to_store().choice;
        let is_changed = std::mem::replace(&mut self.offered, choice) != self.offered;
        if !self.client.is_host() || !is_changed && !self.has_rooms_scripts() {
            return;
        }
        let seed = self.selection.next_seed(context);
        let loaded = self.selection.load_for_play(seed, &context.scripts);
        let Some(rules) = context.check(loaded).map(|pack| MatchRules::new(&pack)) else { return };
        if !self.client.rules().is_some_and(|room| room.sealed.is_like(&rules)) {
            let sent = self.client.set_rules(&rules);
            context.check(sent);
            self.selection.remember_for_match(context);
        }
    }
}
