//! The game: immutable [`Rules`], mutable [`State`], and the state machine that advances the state.
//!
//! Every decision that depends on a script is a call to the [`Referee`].

mod board;
mod edits;
pub(crate) mod fumen;
mod goal;
mod gravity;
mod input;
mod key_codes;
mod lock;
mod look;
mod mark;
mod message;
mod motion;
mod moves;
mod notes;
mod opening;
mod pointer;
mod probe;
mod question;
mod referee;
mod repeat;
mod report;
mod rules;
mod simulate;
mod snapshot;
mod sound;
mod spawn;
mod state;
mod steer;
mod taps;

use std::rc::Rc;
use std::sync::Arc;

pub(crate) use board::{Block, Board};
pub(crate) use goal::{BotHints, DescribedClears, Feature, Goal, Pattern};
pub use input::{Handling, Input, Key};
pub(crate) use key_codes::key_code;
pub(crate) use lock::{Clear, LastMove, Lock};
pub(crate) use look::{Backdrop, BlockStyle, Cheer, Shades, Sprite, Theme, Tier};
pub(crate) use mark::{Mark, MarkStyle, bounds};
pub(crate) use message::{MAX_SEATS, Message, MessageValue};
pub(crate) use moves::Moves;
pub(crate) use notes::{Gauge, Notes, RecordNames, Saved};
pub use notes::{NextGame, Shown};
pub use opening::Opening;
pub use pointer::PointerInput;
pub(crate) use pointer::{Area, AreaCell, AreaId, Pointer, PointerAction, WELL};
pub(crate) use probe::Probe;
pub(crate) use question::{Card, Emblem, Question, Questions};
pub(crate) use referee::{GameEvent, Interests, MemoryUse, Referee, Trace, Wait};
pub use report::{PieceReport, QuestionReport, Report};
pub(crate) use rules::{
    BlockKind, Criterion, Edition, Hold, Initial, KeyOptions, Kind, MatchFields, PackBot, Piece,
    Rank, Repeat, Rgb, Rules, SoftDrop, SoftRate, TopOut, Tuning,
};
pub use snapshot::Snapshot;
pub(crate) use sound::{Instrument, Sound, Sounds, Tone, Tune, TuneSource};
pub(crate) use state::{Cue, Falling, Outcome, Pace, Phase, State};

use self::lock::AfterChain;
use self::state::Deferred;
use crate::{Error, Result};

const WORK_PER_STEP: u64 = 30;
/// The limit on locks, clears and landings that scripts may trigger from one another within a step.
const MAX_DEFERRED: u32 = 1000;

/// A game in play. It is a pure function of its scripts, its set-up and the calls made on it.
pub struct Game {
    rules: Rc<Rules>,
    state: State,
    referee: Box<dyn Referee>,
    interests: Interests,
    fault: Option<Error>,
}

/// The interface for playing a game: inputs and ticks. It has nothing to do with key bindings.
///
/// [`Game`] implements it, and so does [`Recorder`](crate::Recorder), which wraps a game. Code that
/// plays, such as a [`Bot`](crate::Bot), takes either.
pub trait Controls {
    /// Acts on an input at once. It takes no time, and does nothing once the game is over.
    fn input(&mut self, input: Input);

    /// Lets one tick pass, unless the game is over or waits for the answer to a question.
    fn tick(&mut self);

    /// Returns the game being played.
    fn game(&self) -> &Game;

    /// Plays move words, such as `"left*3 cw drop"`.
    ///
    /// # Errors
    /// A word is unknown or does not answer the open question, a `drop` never lands, or a script
    /// fails.
    fn play(&mut self, moves: &str) -> Result<()>
    where
        Self: Sized,
    {
        Moves::parse(moves, self.game().rules())?.play(self)
    }
}

/// One input, one message's arrival, or one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Input(Input),
    Message(Arc<Message>),
    Tick,
}

/// Why a tick or an input ended early.
enum Halt {
    Finished,
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

type Flow<T = ()> = Result<T, Halt>;

impl Game {
    /// Sets up the opening and brings in the first piece. An opening that does not suit the rules
    /// is an error, while a script that fails gives a game with a [`fault`](Self::fault).
    pub(crate) fn start(
        rules: Rc<Rules>,
        referee: Box<dyn Referee>,
        opening: &Opening,
    ) -> Result<Self> {
        let state = opening.initial_state(Rc::clone(&rules))?;
        let mut game = Self { interests: referee.interests(), rules, state, referee, fault: None };
        game.step(Self::begin);
        Ok(game)
    }

    /// Returns whether the game has ended, with an outcome or a fault.
    pub fn is_over(&self) -> bool {
        matches!(self.state.phase, Phase::Over)
    }

    /// Returns the script error that ended the game, if any.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Returns a summary of the game's current state.
    pub fn report(&self) -> Report {
        Report::new(&self.state)
    }

    /// Returns the game's fault, if any, as an `Err`.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn rules(&self) -> &Rc<Rules> {
        &self.rules
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// Returns the inputs that release every key that is down, and the pointer.
    pub(crate) fn releases(&self) -> Vec<Input> {
        let keys = self.rules.all_keys().map(|(key, _)| key);
        let keys = keys.filter(|&key| self.state.held.is_down(key)).map(Input::Release);
        keys.chain(self.state.pointer.is_down.then_some(PointerAction::Cancel.into())).collect()
    }

    /// Returns the game that is to start in this one's place, now that this one has ended.
    pub(crate) fn next_now(&self) -> Option<&NextGame> {
        let has_ended = self.is_over() && self.fault.is_none();
        self.state.notes.next.as_deref().filter(|next| next.is_now && has_ended)
    }

    /// Returns whether a script listens to `tick`, and so may change the game at any time.
    pub(crate) fn listens_to_ticks(&self) -> bool {
        self.interests.has(GameEvent::Tick)
    }

    pub(crate) fn listens_to_steering(&self) -> bool {
        let is_steering = |name| ["key", "move", "turn", "land", "blocked"].contains(&name);
        let mut events = GameEvent::NAMES.into_iter().zip(self.interests.events);
        events.any(|(name, has_listener)| has_listener && is_steering(name))
    }

    /// Sets the place of an error that the scripts caused.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.referee.blame(error)
    }

    pub(crate) fn trace(&self) -> Trace {
        self.referee.trace()
    }

    #[inline]
    pub(crate) fn play_step(&mut self, step: &Step) {
        match step {
            &Step::Input(input) => self.input(input),
            Step::Tick => self.tick(),
            Step::Message(message) => {
                self.update_tap_table();
                self.step(|game| game.receive(message));
            }
        }
    }

    /// Runs one step, on a fresh budget.
    fn step(&mut self, work: impl FnOnce(&mut Self) -> Flow) {
        self.state.cues.clear();
        self.state.mail.begin_step();
        if self.is_over() {
            return;
        }
        crate::work::add(WORK_PER_STEP);
        self.referee.begin_step();
        if let Err(halt) = work(self).and_then(|()| self.end_step()) {
            match halt {
                Halt::Finished => self.count_last_clear(),
                Halt::Fault(_) => _ = self.state.reason.insert("A script failed.".to_owned()),
            }
            self.state.phase = Phase::Over;
            self.state.questions.withdraw_all();
            self.state.final_piece = self.state.piece.take();
            self.state.cues.push(Cue::Over);
            self.fault = match halt {
                Halt::Finished => self.referee.notify(&mut self.state, GameEvent::Over).err(),
                Halt::Fault(error) => Some(error),
            };
        }
    }

    #[inline]
    fn end_step(&mut self) -> Flow {
        self.run_deferred()?;
        if self.state.questions.is_due_to_open() { self.open_question() } else { Ok(()) }
    }

    /// Calls the referee, and halts the step if the referee finished the game.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut dyn Referee, &mut State) -> Result<T>,
    ) -> Flow<T> {
        let answer = question(&mut *self.referee, &mut self.state)?;
        if self.state.deferred.next {
            self.state.deferred.next = false;
            self.state.finish(Outcome::next(), None);
        }
        if self.state.outcome.is_some() { Err(Halt::Finished) } else { Ok(answer) }
    }

    /// Most events have no listener, and for those this must come to a few inlined tests.
    #[inline(always)]
    fn fire(&mut self, event: GameEvent) -> Flow {
        let (is_heard, deferred) = (self.interests.has(event), &self.state.deferred);
        if is_heard | deferred.refresh | deferred.deal { self.fire_in_full(event) } else { Ok(()) }
    }

    #[inline(never)]
    fn fire_in_full(&mut self, event: GameEvent) -> Flow {
        if self.interests.has(event) {
            self.ask(|referee, state| referee.notify(state, event))?;
        }
        self.after_event()
    }

    /// Runs any deferred refresh or deal at once, since those fire no further event.
    #[inline]
    fn after_event(&mut self) -> Flow {
        if self.state.deferred.refresh {
            self.refresh()?;
        }
        if self.state.is_deal_due() { self.fill_queue(0) } else { Ok(()) }
    }

    /// Runs everything that scripts have deferred, and fires `land` if it is due. Nothing that this
    /// calls comes back here, so scripts that keep triggering each other loop rather than recurse.
    #[inline]
    fn run_deferred(&mut self) -> Flow {
        let Deferred { lock, clear, deal, put, .. } = &self.state.deferred;
        let may_be_due =
            *lock || *clear || *deal || put.is_some() || self.interests.has(GameEvent::Land);
        if may_be_due { self.run_deferred_loop() } else { Ok(()) }
    }

    fn run_deferred_loop(&mut self) -> Flow {
        for _ in 0..MAX_DEFERRED {
            let (deferred, phase) = (self.state.deferred, self.state.phase);
            if self.state.is_deal_due() {
                self.fill_queue(0)?;
            } else if let Some((piece, pose)) = self.state.deferred.put.take() {
                self.state.piece = Some(Falling { piece, pose, ..Falling::default() });
                self.lock()?;
            } else if deferred.clear {
                self.clear_if_wanted(AfterChain::Resume(phase))?;
            } else if deferred.lock && phase.moves_a_piece() {
                self.lock()?;
            } else if !self.fire_landing()? {
                return Ok(());
            }
        }
        let error = Error::new(format!(
            "the script has brought about more than the limit of {MAX_DEFERRED} locks, clears and \
                landings with no time between"
        ));
        let help =
            "look for a listener that calls `lock`, `put`, `clear` or `place` every time it runs";
        Err(self.referee.blame(error.help(help)).into())
    }

    fn lose(&mut self, reason: &str) -> Halt {
        self.state.lose(reason);
        Halt::Finished
    }
}

impl Controls for Game {
    fn input(&mut self, input: Input) {
        self.update_tap_table();
        self.step(|game| {
            game.state.has_had_input = true;
            game.handle_input(input)
        });
    }

    fn tick(&mut self) {
        self.update_tap_table();
        self.step(Self::pass_tick);
    }

    fn game(&self) -> &Game {
        self
    }
}
