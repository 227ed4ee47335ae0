//! Plays a replay, and checks it on the way.

use super::checksum::checksum;
use super::{CHECKSUM_TICKS, Ending, Replay};
use crate::game::{Controls, Game};
use crate::script::Echo;
use crate::{Error, Result};

/// A replay part of the way through. A Lua state cannot be copied, so going back plays the inputs
/// again from the start.
pub struct Playback {
    replay: Replay,
    game: Game,
    inputs_played: usize,
}

impl Playback {
    /// Loads the replay's sealed sources, and stands at its start.
    ///
    /// # Errors
    /// The sources do not load.
    pub fn new(replay: Replay) -> Result<Self> {
        Ok(Self { game: Self::start(&replay)?, replay, inputs_played: 0 })
    }

    fn start(replay: &Replay) -> Result<Game> {
        let game = replay
            .bundle
            .load(&replay.setup, Echo::Quiet)
            .and_then(|pack| pack.start(&replay.opening));
        game.map_err(Error::blame_file)
    }

    /// The game as it stands. If a script error ended the recording, it ends with that fault.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The replay being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game, and how many inputs brought it here.
    pub(super) fn into_game(self) -> (Game, usize) {
        (self.game, self.inputs_played)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.inputs_played == self.replay.inputs.len() && self.ticks() == self.replay.result.ticks
    }

    fn ticks(&self) -> u64 {
        self.game.state().ticks
    }

    /// Plays the next input or tick, and tells whether there was one.
    ///
    /// # Errors
    /// The game has gone differently from the recording.
    pub fn step(&mut self) -> Result<bool> {
        if self.is_finished() {
            return self.check_ending().map(|()| false);
        }
        if self.game.is_over() {
            self.game.check()?;
            return Err(self.differs("the game is over, but the recording goes on"));
        }
        match self.replay.inputs.get(self.inputs_played) {
            Some(&(tick, input)) if u64::from(tick) == self.ticks() => {
                self.inputs_played += 1;
                self.game.input(input);
            }
            _ => {
                self.game.tick();
                self.check_checksum()?;
            }
        }
        Ok(true)
    }

    /// Goes to just after the tick with this number, or to the end if there is no such tick.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        let played_since = self
            .inputs_played
            .checked_sub(1)
            .is_some_and(|last| u64::from(self.replay.inputs[last].0) >= tick);
        if tick < self.ticks() || played_since {
            self.restart()?;
        }
        while self.ticks() < tick && self.step()? {}
        Ok(())
    }

    /// Goes to where `locks` pieces have locked and the next has just come into play, or to the end.
    pub(crate) fn seek_piece(&mut self, locks: u64) -> Result<()> {
        if locks <= self.game.state().locks {
            self.restart()?;
        }
        while (self.game.state().locks < locks || self.game.state().piece.is_none())
            && self.step()?
        {}
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.game = Self::start(&self.replay)?;
        self.inputs_played = 0;
        Ok(())
    }

    /// A limit on time or memory strikes at another instruction on another machine, so the step in
    /// which a script failed is not compared.
    fn is_at_recorded_fault(&self) -> bool {
        self.is_finished() && self.replay.result.fault.is_some()
    }

    fn check_checksum(&self) -> Result<()> {
        let ticks = self.ticks();
        if !ticks.is_multiple_of(CHECKSUM_TICKS) || self.is_at_recorded_fault() {
            return Ok(());
        }
        self.game.check()?;
        match self.replay.checksums.get((ticks / CHECKSUM_TICKS - 1) as usize)
            == Some(&checksum(self.game.state()))
        {
            true => Ok(()),
            false => Err(self.differs("its checksum differs")),
        }
    }

    fn check_ending(&self) -> Result<()> {
        if self.is_at_recorded_fault() {
            return Ok(());
        }
        self.game.check()?;
        if Ending::of(&self.game) == self.replay.result {
            Ok(())
        } else {
            Err(self.differs("its result or checksum differs"))
        }
    }

    fn differs(&self, how: &str) -> Error {
        Error::new(format!(
            "the replay does not match its recording at tick {}: {how}",
            self.ticks()
        ))
    }
}
