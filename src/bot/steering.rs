//! The bot: it asks an [`Adviser`] where each piece goes, and makes the inputs that put it there.

use std::collections::VecDeque;
use std::task::Poll;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::planner::Planner;
use super::route::RouteStep;
use super::{Finish, ListedMove, Placement};
use crate::game::{Controls, Falling, Game, Input, Key, Phase, Question, State, Step};
use crate::grid::{Pose, Well};
use crate::{Error, Result};

/// After this many inputs for one piece a script is working against the bot, which lets it fall.
const MAX_INPUTS: u32 = 400;
/// After this many placements for one piece have become unreachable, the bot lets it fall.
const MAX_ANSWERS: u32 = 8;
/// After this many questions with no tick between, the bot takes it that they never end.
const MAX_QUESTIONS: u32 = 1000;

/// Plays for survival under full-row rules, through the inputs that a person has.
///
/// It goes only by what it sees, so it can take over any game at any time. It answers a question
/// with any card, and makes no move in a game in which nothing falls.
///
/// ```
/// use luamino::{Bot, Catalog, Choice, Opening, Tempo};
///
/// let mut game = Catalog::default().load(&Choice::default())?.start(&Opening::default())?;
/// let mut bot = Bot::new(Tempo::Watchable);
/// (0..3600).for_each(|_| bot.tick(&mut game));
/// assert!(game.report().lines > 10);
/// # Ok::<(), luamino::Error>(())
/// ```
pub struct Bot {
    tempo: Tempo,
    /// `None` once it has failed. Each piece is then dropped where it is.
    adviser: Option<Box<dyn Adviser>>,
    error: Option<Error>,
    progress: PieceProgress,
    /// The steps that are left of a listed move.
    steps: VecDeque<Step>,
    /// The tick of the latest question, and how many have been answered at that tick.
    questions: (u64, u32),
}

/// How fast the bot makes its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tempo {
    /// It steers in no time, and drops each piece half a second after it came.
    Instant,
    /// Slow enough to follow, but as fast as gravity calls for.
    Watchable,
    /// One input in so many ticks, whatever comes of that.
    Every(u32),
    /// So many presses a second, as a person makes them: a soft drop's key is held, not tapped.
    Presses(u32),
}

/// The move that an adviser has chosen.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Advice {
    Place(Placement),
    Play(ListedMove),
}

/// An adviser's answer: `None` lets the piece fall, and `Pending` means "not yet".
pub(crate) type Answer = Poll<Result<Option<Advice>>>;

/// Chooses the moves of one game.
pub(crate) trait Adviser {
    /// Asks for the next move. A pending answer comes later, from `poll`.
    fn advise(&mut self, game: &Game) -> Answer;

    /// Tells the adviser of a step that the game has just played.
    fn follow(&mut self, _: &Step, _: &Game) {}

    /// Works on a pending answer, or checks whether it has come.
    fn poll(&mut self) -> Answer {
        Poll::Pending
    }

    /// Whether to ask again after a hold, instead of going on to the placement that came with it.
    fn chooses_again_after_hold(&self) -> bool {
        false
    }

    /// Whether an answer is pending.
    fn is_thinking(&self) -> bool {
        false
    }
}

/// What the bot has done since the last piece locked.
#[derive(Default)]
struct PieceProgress {
    /// `State::locks` when the piece came.
    locks: Option<u64>,
    first_tick: u64,
    last_input_tick: u64,
    inputs: u32,
    answers: u32,
    /// Whether the drop key has been tried. It may not lock, and a script may refuse it.
    has_dropped: bool,
    plan: Option<Plan>,
    /// Where nothing falls, the well as it was when a move was asked for.
    asked_about: Option<Well>,
}

/// A placement, and the keys that lead to it.
struct Plan {
    placement: Placement,
    /// The well that the placement was chosen for.
    well: Well,
    /// `None` until a route has been sought.
    route: Option<Vec<RouteStep>>,
    /// The last pose known to be over the placement. It saves a search for the landing each tick.
    checked: Option<Pose>,
}

impl Bot {
    /// A bot that is ready for any game.
    pub fn new(tempo: Tempo) -> Self {
        Self::with_adviser(tempo, Box::new(Planner::default()))
    }

    /// The adviser must be told of every step of its game, through [`follow`](Self::follow).
    pub(crate) fn with_adviser(tempo: Tempo, adviser: Box<dyn Adviser>) -> Self {
        let (progress, steps, questions) = Default::default();
        Self { tempo, adviser: Some(adviser), error: None, progress, steps, questions }
    }

    /// Makes the inputs that are due, and lets one tick pass.
    pub fn tick(&mut self, controls: &mut impl Controls) {
        while self.play_step(controls) != Step::Tick {}
    }

    /// Plays the input that is due, or else a tick.
    pub(crate) fn play_step(&mut self, controls: &mut impl Controls) -> Step {
        let input = self.next_input(controls.game());
        match input {
            Some(input) => controls.input(input),
            None => controls.tick(),
        }
        let step = input.map_or(Step::Tick, Step::Input);
        self.follow(&step, controls.game());
        step
    }

    /// The input to make now, or `None` to wait a tick.
    pub fn next_input(&mut self, game: &Game) -> Option<Input> {
        let state = game.state();
        if let Some(question) = state.questions.open() {
            return self.choose_card(question, game);
        }
        if !state.rules.falling && self.steps.is_empty() {
            self.ask_for_listed_move(game);
        }
        if !state.rules.falling || !self.steps.is_empty() {
            return self.next_listed_input(state);
        }
        if self.progress.locks != Some(state.locks) && !game.is_over() {
            if state.held.is_down(Key::Down) {
                return Some(Input::Release(Key::Down));
            }
            self.progress = PieceProgress::starting(state);
        }
        let falling = state.steerable()?;
        let (tempo, last_input_tick) = (self.tempo, self.progress.last_input_tick);
        let is_due = |is_soft_drop| {
            state.ticks >= last_input_tick + tempo.ticks_between_inputs(state, is_soft_drop)
        };
        // The adviser is asked at once, to think during the wait, but a route is sought only when
        // it can be used: each row that the piece falls would spoil it.
        if self.progress.plan.is_some() && !is_due(true) && !is_due(false) {
            return None;
        }
        let Poll::Ready(key) = self.next_key(game, falling) else { return None };
        if !is_due(key == Some(Key::Down)) {
            return None;
        }
        let input = key.map(Input::Act).or_else(|| self.locking_input(state, falling))?;
        let progress = &mut self.progress;
        if let Some(plan) = progress.plan.as_mut().filter(|_| key.is_some()) {
            plan.advance();
        }
        if key == Some(Key::Hold)
            && self.adviser.as_ref().is_some_and(|it| it.chooses_again_after_hold())
        {
            progress.plan = None;
        }
        progress.has_dropped |= input == Input::Act(Key::Drop);
        progress.last_input_tick = state.ticks;
        progress.inputs = progress.inputs.saturating_add(1);
        Some(input)
    }

    /// Tells the adviser of a step that the game has just played, whoever made it.
    pub(crate) fn follow(&mut self, step: &Step, game: &Game) {
        if let Some(adviser) = &mut self.adviser {
            adviser.follow(step, game);
        }
        // A bot that is saving a chain may have to fire it now, before the attack buries it.
        let is_attacked = matches!(step, Step::Message(message) if message.amount > 0);
        let may_ask = self.progress.answers < MAX_ANSWERS / 2;
        if is_attacked && may_ask && game.rules().bot.clears.is_some() {
            self.progress.plan = None;
        }
    }

    /// Gives a background adviser its slice of work, and takes its answer. Call it once a frame.
    pub(crate) fn work(&mut self, game: &Game) {
        if let Some(Poll::Ready(answer)) = self.adviser.as_mut().map(|adviser| adviser.poll()) {
            self.accept(answer, game.state());
        }
    }

    /// Whether the bot is waiting for its adviser's answer.
    pub(crate) fn is_thinking(&self) -> bool {
        self.adviser.as_ref().is_some_and(|adviser| adviser.is_thinking())
    }

    /// Why the adviser has failed. It is given only once.
    pub(crate) fn take_error(&mut self) -> Option<Error> {
        self.error.take()
    }

    fn choose_card(&mut self, question: &Question, game: &Game) -> Option<Input> {
        let (state, (tick, count)) = (game.state(), self.questions);
        self.questions =
            (state.ticks, if tick == state.ticks { count.saturating_add(1) } else { 1 });
        self.steps.clear();
        if self.questions.1 == MAX_QUESTIONS {
            let error =
                format!("the game has asked {MAX_QUESTIONS} questions with no tick between");
            self.error =
                Some(game.blame(Error::new(error).help("one card should lead on to play")));
        }
        let seed = state.rules.seed ^ state.questions.answered.rotate_right(24);
        let place = Xoshiro256PlusPlus::seed_from_u64(seed)
            .random_range(0..question.enabled().count() as u32);
        let card = question.enabled().nth(place as usize);
        card.filter(|_| self.questions.1 < MAX_QUESTIONS).map(Input::Choose)
    }

    /// Where nothing falls, asks for a move once the pause after the last one is over.
    fn ask_for_listed_move(&mut self, game: &Game) {
        let (state, progress) = (game.state(), &mut self.progress);
        let is_due =
            state.ticks >= progress.last_input_tick + self.tempo.min_ticks_per_piece(state);
        if let Some(adviser) =
            self.adviser.as_mut().filter(|_| is_due && state.phase == Phase::Idle)
        {
            progress.asked_about.get_or_insert_with(|| state.board.well().clone());
            if let Poll::Ready(answer) = adviser.advise(game) {
                self.accept(answer, state);
            }
        }
    }

    fn next_listed_input(&mut self, state: &State) -> Option<Input> {
        let wait = self.tempo.ticks_between_inputs(state, false);
        let is_due = state.ticks >= self.progress.last_input_tick + wait;
        let step = self.steps.pop_front_if(|step| is_due || *step == Step::Tick)?;
        self.progress.last_input_tick = state.ticks;
        if let Step::Input(input) = step { Some(input) } else { None }
    }

    /// The next key on the way to the placement; `None` once the piece is to be locked.
    fn next_key(&mut self, game: &Game, falling: &Falling) -> Poll<Option<Key>> {
        let state = game.state();
        // With no preview nothing tells what a first hold brings, but a full slot is worth having.
        let is_slot_empty = state.tuning.hold.has_slot() && state.hold.is_none();
        if is_slot_empty && state.queue.is_empty() && self.progress.inputs == 0 {
            return Poll::Ready(Some(Key::Hold));
        }
        while self.progress.inputs < MAX_INPUTS {
            self.progress.plan.take_if(|plan| !plan.update(state, falling));
            if let Some(plan) = &self.progress.plan {
                return Poll::Ready(plan.next_key());
            }
            let may_ask = self.progress.answers < MAX_ANSWERS;
            let Some(adviser) = self.adviser.as_mut().filter(|_| may_ask) else { break };
            let answer = std::task::ready!(adviser.advise(game));
            self.accept(answer, state);
            if self.adviser.is_none() || !self.steps.is_empty() {
                // The caller may want to stop at an error, before the piece is dropped.
                return Poll::Pending;
            }
        }
        Poll::Ready(None)
    }

    fn accept(&mut self, answer: Result<Option<Advice>>, state: &State) {
        let advice = answer.unwrap_or_else(|error| {
            (self.adviser, self.error) = (None, Some(error));
            None
        });
        let (progress, well) = (&mut self.progress, state.board.well());
        let is_stale = progress.asked_about.take().is_some_and(|asked| asked != *well);
        progress.answers =
            if advice.is_some() { progress.answers.saturating_add(1) } else { MAX_ANSWERS };
        let mut placement = None;
        match advice {
            Some(Advice::Place(chosen)) => placement = Some(chosen),
            Some(Advice::Play(listed)) if !is_stale => self.steps.extend(listed.steps),
            // With no move to make, it asks again after its usual pause.
            None if !state.rules.falling => progress.last_input_tick = state.ticks,
            _ => {}
        }
        progress.plan = placement.map(|placement| Plan {
            placement,
            well: well.clone(),
            route: None,
            checked: None,
        });
    }

    /// The input that gets the piece locked where it would fall, if one is due.
    fn locking_input(&self, state: &State, falling: &Falling) -> Option<Input> {
        let PieceProgress { first_tick, last_input_tick, has_dropped, .. } = self.progress;
        let can_drop = state.tuning.drop_speed.is_some();
        if state.ticks < first_tick + self.tempo.min_ticks_per_piece(state) {
            None
        } else if can_drop && !has_dropped {
            Some(Input::Act(Key::Drop))
        } else if !state.held.is_down(Key::Down) {
            Some(Input::Press(Key::Down))
        } else if can_drop {
            // A script may have given the piece back, or may yet allow the drop.
            (state.ticks > last_input_tick).then_some(Input::Act(Key::Drop))
        } else {
            // A soft drop that multiplies a speed of nearly nothing gets nowhere.
            let floats =
                state.geometry(falling.piece).fits(state.board.well(), falling.pose.moved(0, -1));
            let is_due = floats && state.pace.speed < 0.5 && state.ticks > last_input_tick;
            is_due.then_some(Input::Act(Key::Down))
        }
    }
}

impl Tempo {
    /// A soft drop's rows come faster than other inputs, since nobody needs to see each one.
    fn ticks_between_inputs(self, state: &State, is_soft_drop: bool) -> u64 {
        match self {
            Self::Instant => 0,
            Self::Watchable => {
                let seconds = (0.5 / state.pace.speed).min(if is_soft_drop { 0.02 } else { 0.08 });
                let lock_ticks = state.pace.lock_ticks.map_or(u64::MAX, u64::from);
                ((seconds * state.rules.tick_rate) as u64).min(lock_ticks / 6)
            }
            Self::Every(ticks) => ticks.into(),
            Self::Presses(_) if is_soft_drop => (0.04 * state.rules.tick_rate) as u64,
            Self::Presses(rate) => (state.rules.tick_rate / f64::from(rate)) as u64,
        }
    }

    fn min_ticks_per_piece(self, state: &State) -> u64 {
        let seconds = match self {
            Self::Instant => 0.5,
            Self::Watchable => 0.3,
            Self::Every(_) | Self::Presses(_) => 0.0,
        };
        ((seconds * state.rules.tick_rate) as u64).max(1)
    }
}

impl PieceProgress {
    /// The clock starts only once the next piece has come.
    fn starting(state: &State) -> Self {
        let (locks, now) = (state.piece.map(|_| state.locks), state.ticks);
        Self { locks, first_tick: now, last_input_tick: now, ..Self::default() }
    }
}

impl Plan {
    /// Whether the placement can still be reached. A piece that is off its route gets a new one.
    fn update(&mut self, state: &State, falling: &Falling) -> bool {
        if self.well.rows() != state.board.well().rows() {
            return false;
        }
        if self.placement.hold {
            return state.may_hold();
        }
        if falling.piece != self.placement.piece || !self.is_on_route(state, falling) {
            let Some((route, pose)) = self.placement.route(state, falling) else { return false };
            (self.route, self.placement.pose, self.checked) = (Some(route), pose, None);
        }
        true
    }

    fn is_on_route(&mut self, state: &State, falling: &Falling) -> bool {
        let (pose, target) = (falling.pose, self.placement.pose);
        match self.route.as_deref() {
            None => false,
            Some([.., (from, _)]) => *from == pose,
            Some([]) if self.placement.finish == Finish::Any => {
                let has_only_fallen = |from: Pose| {
                    (from.facing, from.at.x) == (pose.facing, pose.at.x)
                        && (target.at.y..=from.at.y).contains(&pose.at.y)
                };
                self.checked.replace(pose).is_some_and(has_only_fallen)
                    || state.geometry(falling.piece).landing(&self.well, pose) == target
            }
            Some([]) => pose == target,
        }
    }

    fn next_key(&self) -> Option<Key> {
        if self.placement.hold { Some(Key::Hold) } else { Some(self.route.as_ref()?.last()?.1) }
    }

    fn advance(&mut self) {
        self.placement.hold = false;
        self.route.as_mut().map(Vec::pop);
    }
}
