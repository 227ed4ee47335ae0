//! One of the moves that a pack lists with `find_moves`, as the steps that make it.

use serde::{Deserialize, Serialize};

use crate::game::{AreaCell, Controls, Cue, Game, Input, Step, WELL};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ListedMove {
    pub steps: Vec<Step>,
    /// Where the move happens, for a hint: the cells that the pointer is held on or, if it locks a
    /// piece, the first of those and the piece's.
    pub cells: Vec<AreaCell>,
}

/// Notes a move as it is played on a game, and passes each step's cues to `watch`.
pub(super) struct MoveRecorder<'a> {
    pub game: &'a mut Game,
    pub played: ListedMove,
    pub watch: &'a mut dyn FnMut(&Cue),
}

impl MoveRecorder<'_> {
    pub fn play_all(&mut self, steps: &[Step]) {
        steps.iter().for_each(|step| self.play(step.clone()));
    }

    fn play(&mut self, step: Step) {
        self.game.play_step(&step);
        let (state, ListedMove { steps, cells }) = (self.game.state(), &mut self.played);
        steps.push(step);
        cells.extend(
            state.pointer.at.filter(|at| state.pointer.is_down && cells.last() != Some(at)),
        );
        for cue in &state.cues {
            (self.watch)(cue);
            if let &Cue::Locked { piece, pose, .. } = cue {
                cells.truncate(1);
                let locked = state.geometry(piece).cells(pose);
                cells.extend(locked.filter_map(|cell| AreaCell::new(WELL, cell)));
            }
        }
    }
}

impl Controls for MoveRecorder<'_> {
    fn input(&mut self, input: Input) {
        self.play(Step::Input(input));
    }

    fn tick(&mut self) {
        self.play(Step::Tick);
    }

    fn game(&self) -> &Game {
        self.game
    }
}
