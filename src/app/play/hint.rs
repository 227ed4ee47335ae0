//! A hint, for as long as it holds.

use crate::bot::Hint;
use crate::game::{Cue, State};
use crate::grid::Well;

pub(super) struct Advice {
    pub hint: Hint,
    /// The piece in play, and the well, that it was given for.
    piece: Option<usize>,
    well: Well,
}

impl Advice {
    pub fn new(hint: Hint, state: &State) -> Self {
        Self { hint, piece: state.piece.map(|it| it.piece), well: state.board.well().clone() }
    }

    /// Call it after each tick and input. It tells whether the hint still holds.
    pub fn follow(&mut self, state: &State) -> bool {
        if self.hint.hold && state.cues.contains(&Cue::Held) {
            (self.hint.hold, self.piece) = (false, Some(self.hint.piece));
        } else if state.cues.contains(&Cue::Spawned) {
            return false;
        }
        state.piece.map(|it| it.piece) == self.piece && *state.board.well() == self.well
    }
}
