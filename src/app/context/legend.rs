//! The legend of keys beside a game, which fades once the player knows them.

use std::time::Duration;

use super::Context;
use crate::Key;
use crate::app::input::{Bindings, has_use};
use crate::app::play::gestures;
use crate::game::{Game, State};

/// How many pieces it takes to learn the keys that they were played with.
const PIECES_TO_LEARN: u32 = 30;
/// Stands for all the gestures among the keys that the player knows.
const GESTURES: &str = "Gestures";
/// How long the legend comes back for, after a key that the pack lacks.
const REMINDER: Duration = Duration::from_secs(6);
const FADE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct LegendProgress {
    /// The pieces that have been played while the legend had keys to teach.
    pieces: u32,
    fade_ends: Duration,
}

impl Context {
    fn keys_to_learn(&self, state: &State) -> Vec<String> {
        let settings = &self.store.settings;
        let Some(device) = self.shell.device else {
            let is_new =
                state.rules.falling && !settings.known_keys.iter().any(|it| it == GESTURES);
            return Vec::from_iter(is_new.then(|| GESTURES.to_owned()));
        };
        let bindings = Bindings::new(settings, Some(&state.rules), false);
        let keys = bindings.main_inputs(state, device);
        keys.filter(|input| !settings.known_keys.contains(input)).cloned().collect()
    }

    /// Tells a player at a touch screen how to steer, until they have learned it.
    pub fn teach_gestures(&mut self, game: &Game) {
        let has_no_pad = self.shell.device.is_none() && !self.store.settings.touch_buttons;
        let is_due = has_no_pad && !self.keys_to_learn(game.state()).is_empty();
        if let Some(words) = gestures::describe(game).filter(|_| is_due) {
            self.announce(words);
        }
    }

    /// Call this when the player has placed a piece.
    pub fn count_piece(&mut self, state: &State) {
        let new = self.keys_to_learn(state);
        self.legend.pieces = if new.is_empty() { 0 } else { self.legend.pieces + 1 };
        if self.legend.pieces == PIECES_TO_LEARN {
            self.store.settings.known_keys.extend(new);
            self.legend = LegendProgress { pieces: 0, fade_ends: self.now() + FADE };
        }
    }

    /// Call this when the player presses one of the game's keys.
    pub fn notice_key(&mut self, key: Key, state: &State) {
        if !has_use(state, key) {
            self.legend.fade_ends = self.now() + REMINDER;
        } else if self.is_untried(key, state) {
            self.store.settings.known_keys.push(name_of_own_key(key, state));
            self.legend.fade_ends = self.now() + FADE;
        }
    }

    /// Whether this is a pack's own key that the player has never pressed.
    fn is_untried(&self, key: Key, state: &State) -> bool {
        matches!(key, Key::Custom(_))
            && !self.store.settings.known_keys.contains(&name_of_own_key(key, state))
    }

    pub fn is_legend_fading(&self) -> bool {
        self.now() < self.legend.fade_ends
    }

    /// From 0 to 1.
    pub fn legend_opacity(&self, state: &State) -> f32 {
        let has_untried = state.rules.all_keys().any(|(key, _)| self.is_untried(key, state));
        if has_untried || !self.keys_to_learn(state).is_empty() {
            return 1.0;
        }
        self.legend.fade_ends.saturating_sub(self.now()).div_duration_f32(FADE).min(1.0)
    }
}

/// The same key of the keyboard means something else in each pack, so it is known by what it does.
fn name_of_own_key(key: Key, state: &State) -> String {
    format!("{}: {}", state.rules.name, state.rules.key_name(key))
}
