//! Counts the presses that a piece could have done without.

use crate::Key;
use crate::game::{Cue, State};
use crate::grid::{Pose, Presses, Well};

#[derive(Default)]
pub(super) struct Finesse {
    /// As the piece in play found it.
    well: Option<Well>,
    presses: u32,
}

impl Finesse {
    pub fn begin(&mut self, state: &State) {
        *self = Self { well: Some(state.board.well().clone()), presses: 0 };
    }

    /// A piece that rests is steered for nothing, since spins and high speeds call for that.
    pub fn count(&mut self, key: Key, state: &State) {
        let steers = matches!(key, Key::Left | Key::Right) || key.spin().is_some();
        let is_in_the_air = state.piece.is_some_and(|falling| {
            state.geometry(falling.piece).fits(state.board.well(), falling.pose.moved(0, -1))
        });
        self.presses += u32::from(steers && is_in_the_air);
    }

    /// Call it after each tick and input. It gives the presses wasted on a piece that has locked.
    /// A place that takes a soft drop is not judged.
    pub fn follow(&mut self, state: &State) -> u32 {
        let mut wasted = 0;
        for cue in &state.cues {
            match (cue, &self.well) {
                (Cue::Spawned, _) => self.begin(state),
                (&Cue::Locked { piece, pose, .. }, Some(well)) if self.presses > 0 => {
                    let fewest = fewest_presses(state, piece, well, pose);
                    wasted += fewest.map_or(0, |fewest| self.presses.saturating_sub(fewest));
                }
                _ => {}
            }
        }
        wasted
    }
}

/// From a piece's entry to where it covers the same cells as at `place`.
fn fewest_presses(state: &State, piece: usize, well: &Well, place: Pose) -> Option<u32> {
    let geometry = state.geometry(piece);
    let search = Presses::sideways(geometry, well, geometry.spawn, state.tuning.shift_cells);
    let is_there = |pose| geometry.cells(pose).eq(geometry.cells(place));
    let &(_, visit) = search.places.iter().find(|&&(pose, _)| is_there(pose))?;
    Some(search.way_to(visit).len() as u32)
}
