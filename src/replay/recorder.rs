//! A game that keeps its own replay.

use std::sync::Arc;

use super::checksum::checksum;
use super::{CHECKSUM_TICKS, Ending, Playback, Replay};
use crate::Result;
use crate::game::{Controls, Game, Input, Opening};
use crate::script::Pack;

/// A game, and the record of all that was done to it.
pub struct Recorder {
    game: Game,
    /// All but the result.
    replay: Replay,
}

impl Recorder {
    /// Starts a game, as [`Pack::start`] does.
    ///
    /// # Errors
    /// The opening's board or queue does not suit the pack.
    pub fn start(pack: Pack, opening: &Opening) -> Result<Self> {
        let replay = Replay {
            bundle: Arc::clone(&pack.bundle),
            setup: pack.setup.clone(),
            opening: Opening { board_file: None, ..opening.clone() },
            inputs: Vec::new(),
            checksums: Vec::new(),
            result: Ending::default(),
        };
        Ok(Self { game: pack.start(opening)?, replay })
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        Replay { result: Ending::of(&self.game), ..self.replay.clone() }
    }

    /// Goes back to when the last piece that locked had just come into play, with no key held.
    /// What came after is forgotten.
    pub(crate) fn undo(&mut self) -> Result<()> {
        let mut playback = Playback::new(self.replay())?;
        playback.seek_piece(self.game.state().locks.saturating_sub(1))?;
        let (game, inputs) = playback.into_game();
        self.replay.inputs.truncate(inputs);
        self.replay.checksums.truncate((game.state().ticks / CHECKSUM_TICKS) as usize);
        self.game = game;
        self.game.releases().into_iter().for_each(|input| self.input(input));
        Ok(())
    }
}

impl Ending {
    pub(super) fn of(game: &Game) -> Self {
        let state = game.state();
        Self {
            ticks: state.ticks,
            score: state.score,
            lines: state.lines,
            level: state.level,
            outcome: state.outcome.clone(),
            fault: game
                .fault()
                .map(|fault| crate::text::shortened(&fault.problems()[0].message, 1000)),
            checksum: checksum(state),
        }
    }
}

impl Controls for Recorder {
    fn input(&mut self, input: Input) {
        if !self.game.is_over() {
            self.replay.inputs.push((self.game.state().ticks as u32, input));
        }
        self.game.input(input);
    }

    fn tick(&mut self) {
        let was_over = self.game.is_over();
        self.game.tick();
        if !was_over && self.game.state().ticks.is_multiple_of(CHECKSUM_TICKS) {
            self.replay.checksums.push(checksum(self.game.state()));
        }
    }

    fn game(&self) -> &Game {
        &self.game
    }
}
