//! The legend of keys beside a game, which fades once the player knows them.

use std::time::Duration;

use super::Services;
use crate::app::input::Bindings;
use crate::game::State;

/// How many pieces it takes to know the keys that they were played with.
const PIECES_TO_LEARN: u32 = 30;
const FADE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Tutor {
    /// Those played since the legend last had nothing new.
    pieces: u32,
    faded_at: Duration,
}

impl Services {
    fn keys_to_learn(&self, bindings: &Bindings, state: &State) -> Vec<String> {
        let Some(device) = self.situation.device else { return Vec::new() };
        let known = &self.store.settings.known_keys;
        bindings.lesson(state, device).filter(|input| !known.contains(input)).cloned().collect()
    }

    /// The player has placed a piece.
    pub fn count_piece(&mut self, state: &State) {
        let new = self.keys_to_learn(&self.bindings(), state);
        self.tutor.pieces = if new.is_empty() { 0 } else { self.tutor.pieces + 1 };
        if self.tutor.pieces == PIECES_TO_LEARN {
            self.store.settings.known_keys.extend(new);
            self.tutor = Tutor { pieces: 0, faded_at: self.now() + FADE };
        }
    }

    pub fn is_legend_fading(&self) -> bool {
        self.now() < self.tutor.faded_at
    }

    /// From 0 to 1.
    pub fn legend_opacity(&self, bindings: &Bindings, state: &State) -> f32 {
        match self.keys_to_learn(bindings, state).is_empty() {
            true => self.tutor.faded_at.saturating_sub(self.now()).div_duration_f32(FADE),
            false => 1.0,
        }
    }
}
