//! Chooses among the moves that a pack lists with `find_moves`, by playing each on the shadow.

use super::colours::ColourMap;
use super::model::{UNIT, in_units};
use super::stack::StackRows;
use super::{Effort, LOSS, MoveNoise, Value, Weights, goal_count};
use crate::Result;
use crate::bot::ListedMove;
use crate::bot::listed_move::MoveRecorder;
use crate::error::Problem;
use crate::game::Feature::*;
use crate::game::{Controls, Cue, Game, Goal, Phase, Rules, State, Step};
use crate::work::Budget;

/// How many nodes one move counts as. If the effort does not cover them all, an even sample of the
/// moves is tried.
const NODES_PER_MOVE: u64 = 100;
const MIN_TRIED: u64 = 4;
/// The limit on the time that a move's clears are given to run out.
const MAX_SECONDS: f64 = 20.0;

pub(super) struct ListedSearch {
    goal: Goal,
    pub weights: Weights,
    colour_map: ColourMap,
    stack: StackRows,
    /// The fewest points that a line has scored. It is the unit of gain.
    min_points_per_line: Option<i64>,
}

/// A move that has been played on the shadow.
struct Tried {
    played: ListedMove,
    gain: i64,
    /// The value of all but the gain, whose unit is known only once every move has been tried.
    value: Value,
}

impl ListedSearch {
    pub fn new(rules: &Rules, goal: Goal, weights: Weights) -> Self {
        let (colour_map, stack) = (ColourMap::new(rules), StackRows::new(rules));
        Self { goal, weights, colour_map, stack, min_points_per_line: None }
    }

    /// Returns the best move. With a piece in play, it must be better than making none. The caller
    /// restores the shadow.
    pub fn choose(
        &mut self,
        shadow: &mut Game,
        effort: Effort,
        noise: MoveNoise,
    ) -> Result<Option<ListedMove>> {
        let (moves, start) = (shadow.find_moves()?, shadow.snapshot());
        let (before, budget) = (start.state(), Budget::of_billions(1));
        let count = moves.len().min((effort.0 / NODES_PER_MOVE).max(MIN_TRIED) as usize);
        let mut tried = Vec::new();
        for n in (0..count).take_while(|_| !budget.is_spent()) {
            shadow.restore(&start)?;
            let (words, moves) = &moves[n * moves.len() / count];
            // A question that opens on the way refuses the later words, and so ends the move.
            let make = |recorder: &mut MoveRecorder<'_>| _ = moves.play_within(recorder, budget);
            tried.push(self.try_move(shadow, before, make, budget).map_err(|error| {
                let detail = vec![format!("this happened as the bot tried the move `{words}`")];
                error.map_problems(|problem| Problem { detail: detail.clone(), ..problem })
            })?);
        }

        let standing = before.piece.map(|_| self.value_of_well(before));
        let valued = (0..).zip(tried).map(|(number, tried)| {
            let value = self.value_of(&tried);
            (value, value + noise.bonus_of(before.locks, &[number]), tried.played)
        });
        let worthwhile =
            valued.filter(|(value, _, it)| Some(*value) > standing && !it.steps.is_empty());
        // Of equal moves, the first listed is taken.
        Ok(worthwhile.min_by_key(|&(_, value, _)| -value).map(|(.., played)| played))
    }

    /// The value of the move that these steps make. The caller restores the shadow.
    pub fn rate(&mut self, shadow: &mut Game, steps: &[Step]) -> Result<Value> {
        let (before, budget) = (shadow.state().clone(), Budget::of_billions(1));
        let tried = self.try_move(shadow, &before, |it| it.play_all(steps), budget)?;
        Ok(self.value_of(&tried))
    }

    fn value_of(&self, tried: &Tried) -> Value {
        let gain = in_units(tried.gain, self.min_points_per_line.unwrap_or(1));
        tried.value + self.weights[Gain] * gain / UNIT
    }

    fn try_move(
        &mut self,
        shadow: &mut Game,
        before: &State,
        make: impl FnOnce(&mut MoveRecorder<'_>),
        budget: Budget,
    ) -> Result<Tried> {
        let mut freed = 0;
        let played = play_out(shadow, make, budget, &mut |cue| {
            if let Cue::Clearing { blocks, .. } = cue {
                freed += blocks.iter().filter(|it| self.colour_map.is_foreign(it.1)).count();
            }
        });
        shadow.check()?;

        let state = shadow.state();
        let lines = state.lines.saturating_sub(before.lines).clamp(0, 1000);
        let gain = goal_count(state, self.goal).saturating_sub(goal_count(before, self.goal));
        if self.goal == Goal::Score && lines > 0 && gain >= lines {
            let least = self.min_points_per_line.get_or_insert(i64::MAX);
            *least = (gain / lines).min(*least);
        }
        let ending = match shadow.is_over() {
            true if state.is_won() => -LOSS,
            true => LOSS,
            false => 0,
        };
        let value = self.weights[Lines] * lines
            + self.weights[Clears] * Value::from(lines > 0)
            + self.weights[Freed] * freed as Value;
        Ok(Tried { played, gain, value: value + ending + self.value_of_well(state) })
    }

    fn value_of_well(&mut self, state: &State) -> Value {
        let colour_board = self.colour_map.colour_board(&state.board);
        self.stack.load(colour_board.well.stack());
        let holes = self.stack.find_holes();
        self.stack.value(holes, 0, &self.weights) + colour_board.value(&self.weights)
    }
}

/// Makes the move that these steps make on the shadow, and lets its clears run out.
pub(crate) fn simulate_listed(
    shadow: &mut Game,
    steps: &[Step],
    mut watch: impl FnMut(&Cue),
) -> ListedMove {
    play_out(shadow, |it| it.play_all(steps), Budget::of_billions(1), &mut watch)
}

fn play_out(
    shadow: &mut Game,
    make: impl FnOnce(&mut MoveRecorder<'_>),
    budget: Budget,
    watch: &mut dyn FnMut(&Cue),
) -> ListedMove {
    let mut recorder = MoveRecorder { game: shadow, played: ListedMove::default(), watch };
    make(&mut recorder);
    let played = recorder.played;
    let_clears_run_out(shadow, budget, watch);
    played
}

/// Lets ticks pass until the game waits for a move. Where nothing falls, a `tick` listener may run
/// clears of its own, so there a second must also pass in which nothing is seen to happen.
fn let_clears_run_out(shadow: &mut Game, budget: Budget, mut watch: impl FnMut(&Cue)) {
    let tick_rate = shadow.rules().tick_rate;
    let may_act = !shadow.rules().falling && shadow.listens_to_ticks();
    let (calm_ticks, mut calm) = (if may_act { tick_rate as u32 } else { 0 }, 0);
    for _ in 0..(MAX_SECONDS * tick_rate) as u32 {
        shadow.answer_questions();
        let is_waiting = matches!(shadow.state().phase, Phase::Idle | Phase::Falling);
        if shadow.is_over() || is_waiting && calm >= calm_ticks || budget.is_spent() {
            return;
        }
        shadow.tick();
        calm = if shadow.state().cues.is_empty() { calm + 1 } else { 0 };
        shadow.state().cues.iter().for_each(&mut watch);
    }
}
