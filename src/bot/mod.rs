//! A player for any pack, and the statistics of its games.

mod judge;
mod planner;
mod route;
#[cfg(not(target_family = "wasm"))]
mod sim;
pub(crate) mod solve;
mod statistics;
mod trial;

use self::planner::Planner;
use self::route::{Course, Step};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::sim::Simulation;
pub(crate) use self::statistics::{Histogram, Spread, Summary};
pub(crate) use self::trial::{Tally, Trial};
use crate::game::{Controls, Falling, Game, Input, Key, Phase, State};
use crate::grid::{Pose, Well};

/// After this many inputs for one piece a script is working against the bot, which lets it fall.
const MOST_INPUTS: u32 = 400;

/// Plays for survival under full-row rules, through the inputs that a person has.
///
/// It goes only by what it sees, so it can take over any game at any time.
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
    planner: Planner,
    plan: Option<Plan>,
    turn: Turn,
}

/// How fast the bot's hands are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tempo {
    /// It steers in no time, and drops each piece half a second after it came.
    Instant,
    /// Slow enough to follow, but as fast as gravity calls for.
    Watchable,
    /// One input in so many ticks, whatever comes of that.
    Every(u32),
}

/// Where the bot would put a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    /// Whether it would hold first. Then `piece` is the one that comes instead.
    pub hold: bool,
    pub piece: usize,
    pub pose: Pose,
}

/// The time from one lock to the next.
#[derive(Default)]
struct Turn {
    /// `State::locks` during it.
    locks: Option<u64>,
    began: u64,
    last_input: u64,
    inputs: u32,
    /// Whether the drop key has been tried. It may not lock, and a script may refuse it.
    has_dropped: bool,
}

struct Plan {
    /// What it was made for.
    piece: usize,
    well: Well,
    choice: Hint,
    steps: Vec<Step>,
}

impl Bot {
    /// A bot that is ready for any game.
    pub fn new(tempo: Tempo) -> Self {
        Self { tempo, planner: Planner::default(), plan: None, turn: Turn::default() }
    }

    /// Makes the inputs that are due, and lets one tick pass.
    pub fn tick(&mut self, controls: &mut impl Controls) {
        while let Some(input) = self.next_input(controls.game()) {
            controls.input(input);
        }
        controls.tick();
    }

    /// The input to make now, or `None` to wait a tick.
    pub fn next_input(&mut self, game: &Game) -> Option<Input> {
        let state = game.state();
        if self.turn.locks != Some(state.locks) && !game.is_over() {
            if state.held.is_down(Key::Down) {
                return Some(Input::Release(Key::Down));
            }
            state.piece?;
            let now = state.ticks;
            self.turn =
                Turn { locks: Some(state.locks), began: now, last_input: now, ..Turn::default() };
            self.plan = None;
        }
        let falling = state.piece.as_ref().filter(|_| state.phase == Phase::Falling)?;
        if state.ticks < self.turn.last_input + self.tempo.ticks_an_input(state) {
            return None;
        }
        let input =
            self.steer(state, falling).map(Input::Act).or_else(|| self.land(state, falling))?;
        self.turn.has_dropped |= input == Input::Act(Key::Drop);
        self.turn.last_input = state.ticks;
        self.turn.inputs = self.turn.inputs.saturating_add(1);
        Some(input)
    }

    /// What the bot would do with the piece in play, from where it is now.
    pub(crate) fn hint(&mut self, game: &Game) -> Option<Hint> {
        let state = game.state();
        let falling = state.piece.as_ref().filter(|_| state.phase == Phase::Falling)?;
        Some(self.make_plan(state, falling).choice)
    }

    /// The next key on the way to the chosen placement; `None` once the piece is over it.
    fn steer(&mut self, state: &State, falling: &Falling) -> Option<Key> {
        if self.turn.inputs >= MOST_INPUTS {
            return None;
        }
        // With no preview nothing tells what a first hold brings, but a full slot is worth having.
        let blind = state.tuning.hold.has_slot() && state.hold.is_none() && state.queue.is_empty();
        if blind && self.turn.inputs == 0 {
            return Some(Key::Hold);
        }
        let still_holds = match &mut self.plan {
            Some(plan) => plan.follow(state, falling),
            None => false,
        };
        if !still_holds {
            self.plan = Some(self.make_plan(state, falling));
        }
        match self.plan.take_if(|plan| plan.choice.hold) {
            Some(_) => Some(Key::Hold),
            None => self.plan.as_mut()?.steps.pop().map(|(_, key)| key),
        }
    }

    fn make_plan(&mut self, state: &State, falling: &Falling) -> Plan {
        let (piece, well) = (falling.piece, state.board.well());
        let mut attempt = |exact| {
            let choice = self.planner.choose(state, falling, exact)?;
            if choice.hold {
                return Some((choice, Vec::new()));
            }
            let (steps, pose) = Course::of(state, falling).route(choice.pose)?;
            Some((Hint { pose, ..choice }, steps))
        };
        let (choice, steps) = attempt(false).or_else(|| attempt(true)).unwrap_or_else(|| {
            let pose = state.geometry(piece).landing(well, falling.pose);
            (Hint { hold: false, piece, pose }, Vec::new())
        });
        Plan { piece, well: well.clone(), choice, steps }
    }

    /// Gets the piece locked where it would fall.
    fn land(&self, state: &State, falling: &Falling) -> Option<Input> {
        if state.ticks < self.turn.began + self.tempo.ticks_a_piece(state) {
            None
        } else if state.tuning.drop_speed.is_some() && !self.turn.has_dropped {
            Some(Input::Act(Key::Drop))
        } else if state.tuning.drop_speed.is_some() && state.held.is_down(Key::Down) {
            // A script may have given the piece back, or may yet allow the drop.
            (state.ticks > self.turn.last_input).then_some(Input::Act(Key::Drop))
        } else if !state.held.is_down(Key::Down) {
            Some(Input::Press(Key::Down))
        } else {
            // A soft drop that multiplies a speed of nearly nothing gets nowhere.
            let floats =
                state.geometry(falling.piece).fits(state.board.well(), falling.pose.moved(0, -1));
            let is_due = floats && state.pace.speed < 0.5 && state.ticks > self.turn.last_input;
            is_due.then_some(Input::Act(Key::Down))
        }
    }
}

impl Plan {
    /// Whether the plan still holds. If only the piece has moved, it gets a new route.
    fn follow(&mut self, state: &State, falling: &Falling) -> bool {
        if self.piece != falling.piece || self.well.rows() != state.board.well().rows() {
            return false;
        }
        let on_course = match self.steps.last() {
            Some(&(from, _)) => from == falling.pose,
            None => {
                self.choice.pose.moved(0, falling.pose.at.y - self.choice.pose.at.y) == falling.pose
            }
        };
        if !on_course {
            let Some(route) = Course::of(state, falling).route(self.choice.pose) else {
                return false;
            };
            (self.steps, self.choice.pose) = route;
        }
        true
    }
}

impl Tempo {
    fn ticks_an_input(self, state: &State) -> u64 {
        match self {
            Self::Instant => 0,
            Self::Watchable => {
                let seconds = (0.5 / state.pace.speed).min(0.08);
                let lock_ticks = state.pace.lock_ticks.map_or(u64::MAX, u64::from);
                ((seconds * state.rules.tick_rate) as u64).min(lock_ticks / 6)
            }
            Self::Every(ticks) => ticks.into(),
        }
    }

    fn ticks_a_piece(self, state: &State) -> u64 {
        let seconds = match self {
            Self::Instant => 0.5,
            Self::Watchable => 0.3,
            Self::Every(_) => 0.0,
        };
        ((seconds * state.rules.tick_rate) as u64).max(1)
    }
}
