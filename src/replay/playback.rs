//! Plays a replay back, checking it against the recorded checksums.

use super::timeline::Timeline;
use super::{CHECKSUM_TICKS, Ending, Moment, Replay};
use crate::game::{Game, State, Step};
use crate::{Error, Result};

/// A replay being played back. It takes snapshots as it goes, in bounded memory, so seeking within
/// the part already played is fast.
pub struct Playback {
    pub(super) replay: Replay,
    pub(super) timeline: Timeline,
}

impl Playback {
    /// Loads the replay's sealed sources, and starts at the beginning.
    ///
    /// # Errors
    /// The sources do not load.
    pub fn new(replay: Replay) -> Result<Self> {
        let game = replay.bundle.start(&replay.spec).map_err(Error::blame_file)?;
        Ok(Self { replay, timeline: Timeline::new(game) })
    }

    /// Returns the game at the current position. If a script error ended the recording, the game
    /// ends with that fault.
    pub fn game(&self) -> &Game {
        &self.timeline.game
    }

    /// Returns the replay being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Gives access for `Game::tap_table`. The game must be left as it is.
    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.timeline.game
    }

    pub(crate) fn steps_played(&self) -> u64 {
        self.timeline.steps_played()
    }

    /// Returns the step that comes next, unless the recording has ended.
    pub(crate) fn next_step(&self) -> Step {
        match self.replay.inputs.get(self.timeline.inputs_played()) {
            Some((tick, step)) if u64::from(*tick) == self.ticks() => step.clone(),
            _ => Step::Tick,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.timeline.inputs_played() == self.replay.inputs.len()
            && self.ticks() == self.replay.result.ticks
    }

    fn ticks(&self) -> u64 {
        self.game().state().ticks
    }

    /// Plays the next input or tick. Returns `false` at the end of the replay.
    ///
    /// # Errors
    /// The game differs from the recording.
    pub fn step(&mut self) -> Result<bool> {
        if self.is_finished() {
            return self.check_ending().map(|()| false);
        }
        if self.game().is_over() {
            self.game().check()?;
            return Err(self.differs("the game is over, but the recording goes on"));
        }
        match self.next_step() {
            Step::Tick if self.game().state().stands_still() => {
                return Err(self.differs("a question is open, but the recording goes on"));
            }
            Step::Tick => {
                self.timeline.play_step(&Step::Tick);
                self.check_checksum()?;
            }
            step => self.timeline.play_step(&step),
        }
        Ok(true)
    }

    /// Seeks to just after the tick with this number, or to the end if there is no such tick.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.go_to(Moment::Tick(tick))
    }

    /// Seeks to `moment`, or to the end if the game never reaches it.
    pub(crate) fn go_to(&mut self, moment: Moment) -> Result<()> {
        self.approach(moment);
        while !moment.is_reached(self.game().state()) && self.step()? {}
        Ok(())
    }

    /// Jumps to the latest checkpoint before `moment`, without playing any step.
    pub(crate) fn approach(&mut self, moment: Moment) {
        self.timeline.approach(moment);
    }

    /// Returns whether this is the step in which a script failed. That step is not compared, since
    /// a limit on work or memory stops a script at a different instruction on each machine.
    fn is_at_recorded_fault(&self) -> bool {
        self.is_finished() && self.replay.result.fault.is_some()
    }

    fn check_checksum(&self) -> Result<()> {
        let ticks = self.ticks();
        if !ticks.is_multiple_of(CHECKSUM_TICKS) || self.is_at_recorded_fault() {
            return Ok(());
        }
        self.game().check()?;
        match self.replay.checksums.get((ticks / CHECKSUM_TICKS - 1) as usize)
            == Some(&checksum(self.game().state()))
        {
            true => Ok(()),
            false => Err(self.differs("its checksum differs")),
        }
    }

    fn check_ending(&self) -> Result<()> {
        if self.is_at_recorded_fault() {
            return Ok(());
        }
        self.game().check()?;
        if Ending::of(self.game()) == self.replay.result {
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

/// 64-bit FNV-1a, taken a word at a time.
struct Fnv(u64);

impl Fnv {
    fn add(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(29);
    }
}

/// A short fingerprint of a game's state. Replays store these, so it must never change.
pub(crate) fn checksum(state: &State) -> u32 {
    let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
    for (cell, block) in state.board.blocks() {
        hash.add((cell.y as u64) << 32 | (cell.x as u64) << 16 | u64::from(block.kind));
    }
    if let Some(falling) = &state.piece {
        let pose = falling.pose;
        [falling.piece as i64, pose.facing as i64, pose.at.x.into(), pose.at.y.into()]
            .iter()
            .for_each(|&word| hash.add(word as u64));
    }
    state.queue.iter().for_each(|&piece| hash.add(piece as u64));
    hash.add(state.hold.map_or(u64::MAX, |piece| piece as u64));
    [state.score, state.lines, state.level].iter().for_each(|&word| hash.add(word as u64));
    hash.add(state.ticks);
    (hash.0 >> 32) as u32 ^ hash.0 as u32
}
