//! Records a game as it is played, with undo and redo.

use std::sync::Arc;

use super::format::{MAX_INPUTS, MAX_TICKS};
use super::timeline::{Moment, Timeline};
use super::{Aid, Aids, CHECKSUM_TICKS, Ending, Playback, Replay, checksum};
use crate::Result;
use crate::game::{Controls, Game, Input, Opening, Step};
use crate::script::Pack;

/// A game, and the record of every input and tick.
///
/// Past a replay's limit on ticks or inputs, the game continues but the recording stops, and
/// [`Replay::encode`] returns an error.
pub struct Recorder {
    /// Always positioned at the end of its replay, whose `result` is not kept up to date.
    playback: Playback,
    undone: Option<Undone>,
}

/// The game as it was before an undo, kept for redo.
struct Undone {
    replay: Replay,
    /// How many pieces locked in `replay`.
    locks: u64,
    /// The number of locks and of steps at the point where the current game diverges from `replay`.
    divergence: (u64, u64),
}

impl Recorder {
    /// Starts a game, as [`Pack::start`] does.
    ///
    /// # Errors
    /// The opening's board or queue does not suit the pack.
    pub fn start(pack: Pack, opening: &Opening) -> Result<Self> {
        let replay = Replay {
            bundle: Arc::clone(&pack.bundle),
            spec: pack.spec(Opening { board_file: None, ..opening.clone() }),
            inputs: Vec::new(),
            checksums: Vec::new(),
            result: Ending::default(),
            aids: Some(Aids::default()),
            match_info: None,
        };
        let timeline = Timeline::new(pack.start(opening)?);
        Ok(Self { playback: Playback { replay, timeline }, undone: None })
    }

    /// Continues from a playback's position with no key held, dropping the rest of its replay.
    pub(crate) fn take_over(playback: Playback) -> Self {
        let mut recorder = Self { playback, undone: None };
        recorder.playback.replay.match_info = None;
        recorder.drop_future();
        recorder.note(Aid::PlayOn);
        recorder.release_all();
        recorder
    }

    /// Records that the player had this aid.
    pub(crate) fn note(&mut self, aid: Aid) {
        let aids = &mut self.playback.replay.aids;
        *aids = Some(aids.unwrap_or_default().with(aid));
    }

    /// Takes on the aids of the earlier replay that this game continues.
    #[cfg(feature = "app")]
    pub(crate) fn keep_aids_of(&mut self, earlier: &Replay) {
        self.playback.replay.aids = earlier.aids;
    }

    /// Returns the replay of the game so far.
    pub fn replay(&self) -> Replay {
        Replay { result: Ending::of(self.game()), ..self.playback.replay.clone() }
    }

    /// Gives access for `Game::tap_table`. The game must be left as it is, since nothing is recorded.
    pub(crate) fn game_mut(&mut self) -> &mut Game {
        self.playback.game_mut()
    }

    /// Returns whether the recording has stopped, just past a replay's limits.
    pub(crate) fn is_full(&self) -> bool {
        self.playback.replay.inputs.len() > MAX_INPUTS || self.game().state().ticks > MAX_TICKS
    }

    /// Returns an error that names the limit which the recording has passed, if any.
    pub(crate) fn check(&self) -> Result<()> {
        self.playback.replay.check_counts(self.game().state().ticks)
    }

    /// Goes back to when the last locked piece had just come into play, with no key held. A move
    /// that a script has ended counts as a piece. Everything after that is removed from the record.
    ///
    /// # Errors
    /// The game is past a replay's limits.
    pub fn undo(&mut self) -> Result<()> {
        let locks = self.locks();
        // One step may end several moves, and so may the releases that follow an undo.
        let further = |&back: &u64| (back < locks).then(|| back + back.div_ceil(4));
        let earlier =
            std::iter::successors(Some(1), further).map(|back| locks.saturating_sub(back));
        self.go_to_first(earlier, |now| now < locks)
    }

    /// Returns whether a piece has been undone, and none has locked since.
    pub fn can_redo(&self) -> bool {
        self.undone.as_ref().is_some_and(|undone| undone.divergence.0 == self.locks())
    }

    /// Plays the piece that was last undone as it was played before, if it [can](Self::can_redo).
    ///
    /// # Errors
    /// As for [`undo`](Self::undo).
    pub fn redo(&mut self) -> Result<()> {
        if self.can_redo() { self.go_to_first([self.locks() + 1], |_| true) } else { Ok(()) }
    }

    fn locks(&self) -> u64 {
        self.game().state().locks
    }

    /// Goes to each of these counts of pieces in turn, until `will_do` accepts the count reached.
    fn go_to_first(
        &mut self,
        wanted: impl IntoIterator<Item = u64>,
        will_do: impl Fn(u64) -> bool,
    ) -> Result<()> {
        self.check()?;
        let can_redo = self.can_redo();
        let (whole, locks) = match self.undone.take() {
            Some(Undone { replay, locks, divergence: (_, steps) }) if can_redo => {
                self.playback.timeline.rewind_to(steps);
                (replay, locks)
            }
            _ => (self.replay(), self.locks()),
        };

        let (mut arrived, mut divergence) = (Ok(()), (locks, 0));
        for wanted in wanted {
            arrived = self.go_to_piece(&whole, wanted);
            divergence = (self.locks(), self.playback.timeline.steps_played());
            self.release_all();
            if arrived.is_err() || will_do(self.locks()) {
                break;
            }
        }
        self.undone = (divergence.0 < locks).then_some(Undone { replay: whole, locks, divergence });
        arrived
    }

    fn go_to_piece(&mut self, whole: &Replay, wanted: u64) -> Result<()> {
        let aids = self.playback.replay.aids;
        self.playback.replay.clone_from(whole);
        self.playback.replay.aids = aids;
        self.note(Aid::Undo);
        self.playback.timeline.game.mute(true);
        let arrived = self.playback.go_to(Moment::Piece(wanted));
        self.playback.timeline.game.mute(false);
        self.drop_future();
        arrived
    }

    fn drop_future(&mut self) {
        let Playback { replay, timeline } = &mut self.playback;
        timeline.drop_future();
        replay.inputs.truncate(timeline.inputs_played());
        replay.checksums.truncate((timeline.game.state().ticks / CHECKSUM_TICKS) as usize);
    }

    #[inline]
    pub(crate) fn play_step(&mut self, step: &Step) {
        let is_tick = *step == Step::Tick;
        let passes = !(self.game().is_over() || is_tick && self.game().state().stands_still());
        let is_recorded = passes && !self.is_full();
        let Playback { replay, timeline } = &mut self.playback;
        if !is_recorded {
            return timeline.game.play_step(step);
        }
        if !is_tick {
            replay.inputs.push((timeline.game.state().ticks as u32, step.clone()));
        }
        timeline.play_step(step);
        if is_tick && timeline.game.state().ticks.is_multiple_of(CHECKSUM_TICKS) {
            replay.checksums.push(checksum(timeline.game.state()));
        }
    }

    fn release_all(&mut self) {
        for input in self.game().releases() {
            self.input(input);
        }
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
        self.play_step(&Step::Input(input));
    }

    fn tick(&mut self) {
        self.play_step(&Step::Tick);
    }

    fn game(&self) -> &Game {
        self.playback.game()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Catalog, Choice, Key};

    fn recorder() -> Recorder {
        let pack = Catalog::default().load(&Choice::default()).unwrap();
        Recorder::start(pack, &Opening::default()).unwrap()
    }

    #[test]
    fn the_record_stops_growing_at_the_limit() {
        let mut recorder = recorder();
        recorder.playback.replay.inputs = vec![(0, Step::Input(Input::Act(Key::Left))); MAX_INPUTS];
        assert!(recorder.check().is_ok());
        recorder.play("left*9 tick*240 drop").unwrap();
        assert_eq!((recorder.playback.replay.inputs.len(), recorder.locks()), (MAX_INPUTS + 1, 1));
        assert!(recorder.playback.replay.checksums.is_empty());
        for error in [recorder.replay().encode().unwrap_err(), recorder.undo().unwrap_err()] {
            assert!(error.to_string().contains("limit of 10000000 inputs"), "{error}");
        }
    }

    #[test]
    fn what_could_not_be_read_is_not_written() {
        type Fill = fn(&mut Replay, usize);
        let limits: [(usize, &str, Fill); 3] = [
            (1000, "1000 options", |replay, count| {
                replay.spec.choice.setup.options =
                    (0..count).map(|n| (n.to_string(), String::new())).collect();
            }),
            (1_000_000, "1000000 pieces", |replay, count| {
                replay.spec.opening.queue = vec![String::new(); count];
            }),
            (0, "64 MiB", |replay, count| replay.spec.opening.board = ".".repeat(count << 26)),
        ];
        for (max, words, fill) in limits {
            let mut replay = recorder().replay();
            fill(&mut replay, max);
            assert!(Replay::decode(&replay.encode().unwrap()).unwrap() == replay, "{words}");
            fill(&mut replay, max + 1);
            assert!(replay.encode().unwrap_err().to_string().contains(words), "{words}");
        }
    }
}
