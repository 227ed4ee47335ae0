//! Plays a replay through once, to list the player's moves and see how their hands work.

use super::finesse::{Fault, Finesse, FinesseTip};
use crate::bot::{Advice, Finish, ListedMove, Placement, goal_count};
use crate::compact::CompactSort;
use crate::game::{Cue, Goal, LastMove, Outcome, Phase, State, Step};
use crate::grid::Well;
use crate::{Input, Playback, Replay, Result};

/// Nobody is taken to be slower than this between two presses, however much time they had.
const MAX_SECONDS_PER_PRESS: f64 = 0.2;

pub(super) struct Survey {
    /// A move is left out if the player had no say in it.
    pub moves: Vec<PlayedMove>,
    /// The ticks between two presses when the player is quick.
    pub input_ticks: u32,
    pub finesse: Option<FinesseTip>,
    /// How many moves the game had in all, and how it ended.
    pub locks: u64,
    pub outcome: Option<Outcome>,
}

pub(super) struct PlayedMove {
    /// When the move was to be chosen.
    pub start: MoveStart,
    pub played: Advice,
}

#[derive(Clone, Copy)]
pub(super) struct MoveStart {
    pub steps: u64,
    pub tick: u64,
    pub locks: u64,
    pub progress: i64,
}

/// The count that shows how well a game is going.
pub(super) fn progress(state: &State) -> i64 {
    match state.rules.own_goal() {
        Goal::Survive | Goal::Win => state.lines,
        goal => goal_count(state, goal),
    }
}

impl Survey {
    pub fn of(replay: Replay) -> Result<Self> {
        let mut playback = Playback::new(replay)?;
        let (mut moves, mut open) = (Vec::new(), None);
        let mut hands = Hands::new(playback.game().state());
        loop {
            let step = playback.next_step();
            if OpenMove::begins(open.as_ref(), playback.game().state(), &step) {
                open = Some(OpenMove::new(playback.game().state(), playback.steps_played()));
            }
            hands.count_input(&step, &mut playback);
            if !playback.step()? {
                break;
            }
            let state = playback.game().state();
            hands.count_step(state);
            open.iter_mut()
                .filter(|_| !state.rules.falling)
                .for_each(|it| it.steps.push(step.clone()));
            let ended = open.take_if(|open| open.start.locks < state.locks);
            moves.extend(ended.and_then(|ended| ended.played(state)));
        }
        let state = playback.game().state();
        Ok(Self {
            moves,
            input_ticks: hands.input_ticks(state),
            finesse: FinesseTip::of(&hands.faults, &state.rules),
            locks: state.locks,
            outcome: state.outcome.clone(),
        })
    }
}

/// The move that the player is making.
struct OpenMove {
    start: MoveStart,
    well: Well,
    /// The piece in play, and the one that a hold was seen to bring.
    pieces: [Option<usize>; 2],
    /// The steps since the start, where nothing falls.
    steps: Vec<Step>,
}

impl OpenMove {
    fn new(state: &State, steps: u64) -> Self {
        let (tick, locks, progress) = (state.ticks, state.locks, progress(state));
        let by_hold = state.hold.or(state.queue.front().copied()).filter(|_| state.may_hold());
        Self {
            start: MoveStart { steps, tick, locks, progress },
            well: state.board.well().clone(),
            pieces: [state.piece.map(|falling| falling.piece), by_hold],
            steps: Vec::new(),
        }
    }

    /// Whether the move is to be judged from here. It begins again when the player learns something
    /// new: the well changes, or a piece comes that they could not see.
    fn begins(open: Option<&Self>, state: &State, next: &Step) -> bool {
        if state.questions.is_pending() {
            return false;
        }
        match state.steerable() {
            Some(falling) => open.is_none_or(|open| {
                open.well != *state.board.well() || !open.pieces.contains(&Some(falling.piece))
            }),
            None => {
                state.phase == Phase::Idle
                    && !state.pointer.is_down
                    && matches!(next, Step::Input(_))
            }
        }
    }

    fn played(self, state: &State) -> Option<PlayedMove> {
        let Self { start, pieces, steps, .. } = self;
        if !state.rules.falling {
            let played = Advice::Play(ListedMove { steps, cells: Vec::new() });
            return Some(PlayedMove { start, played });
        }
        let (piece, pose) = state.cues.iter().find_map(|cue| match *cue {
            Cue::Locked { piece, pose, .. } => Some((piece, pose)),
            _ => None,
        })?;
        let hold = pieces.iter().position(|&offered| offered == Some(piece))? == 1;
        let finish = match state.lock.last_move {
            LastMove::Turn { kick } => Finish::Turn { kick: Some(kick) },
            LastMove::Fall | LastMove::Shift => Finish::Any,
        };
        Some(PlayedMove { start, played: Advice::Place(Placement { hold, piece, pose, finish }) })
    }
}

/// How the player steers.
struct Hands {
    /// `None` for a pack that does not count rows.
    finesse: Option<Finesse>,
    faults: Vec<Fault>,
    /// The latest press, and its tick.
    pressed: Option<(Input, u64)>,
    /// The tick at which the piece in play last moved, and the gaps between all such moves.
    moved: Option<u64>,
    gaps: Vec<u64>,
}

impl Hands {
    fn new(state: &State) -> Self {
        let finesse = state.rules.counts_rows().then(|| Finesse::new(state));
        Self { finesse, faults: Vec::new(), pressed: None, moved: None, gaps: Vec::new() }
    }

    fn count_input(&mut self, step: &Step, playback: &mut Playback) {
        let (&Step::Input(input), Some(finesse)) = (step, &mut self.finesse) else { return };
        let tick = playback.game().state().ticks;
        match input {
            Input::Press(key) | Input::Act(key) => {
                finesse.count_press(key, playback.game_mut());
                self.pressed = Some((input, tick));
            }
            // A key that is down for no time is a finger's drag, which has no shorter way.
            Input::Release(key) if self.pressed == Some((Input::Press(key), tick)) => {
                finesse.excuse(key);
            }
            _ => {}
        }
    }

    fn count_step(&mut self, state: &State) {
        self.faults.extend(self.finesse.as_mut().and_then(|finesse| finesse.count_step(state)));
        if state.cues.iter().any(|cue| matches!(cue, Cue::Shifted | Cue::Turned { .. })) {
            self.gaps.extend(self.moved.replace(state.ticks).map(|earlier| state.ticks - earlier));
        }
        if state.cues.contains(&Cue::Spawned) {
            self.moved = None;
        }
    }

    /// The median gap. The wait before a piece's first press is for thought, and is left out.
    fn input_ticks(&mut self, state: &State) -> u32 {
        let slowest = (MAX_SECONDS_PER_PRESS * state.rules.tick_rate) as u64;
        self.gaps.compact_sort_by(Ord::cmp);
        self.gaps.get(self.gaps.len() / 2).map_or(slowest, |&gap| gap.min(slowest)) as u32
    }
}
