//! The search space for packs in which something other than full rows clears. Each candidate move
//! is played on the shadow.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::beam::{PieceToPlace, ScoredMove, SearchSpace};
use super::colours::{ColourBoard, ColourMap};
use super::model::{UNIT, in_units};
use super::stack::StackRows;
use super::{LOSS, Value, Weights, goal_count, simulate};
use crate::bot::Placement;
use crate::bot::movegen::can_enter;
use crate::bot::route::RouteFinder;
use crate::compact::CompactSort;
use crate::game::Feature::*;
use crate::game::{Cue, Game, Goal, Rules, Snapshot, State};
use crate::work::Budget;

/// How many nodes one move on the shadow counts as.
pub(super) const NODES_PER_PLAY: u64 = 400;
/// How many of a piece's placements are played: those that look best before anything clears. The
/// piece in play gets up to the maximum, within half of the effort.
const MIN_PLAYED: u64 = 8;
const MAX_PLAYED: u64 = 48;

pub(super) struct SimulatedSpace {
    goal: Goal,
    weights: Weights,
    colour_map: ColourMap,
    stack: StackRows,
    root: Option<Snapshot>,
    played_at_root: u64,
    /// The fewest points that a line has scored on this level. It is the unit of gain.
    min_points_per_line: Option<i64>,
    level: i64,
    unit: i64,
}

impl SimulatedSpace {
    pub fn new(rules: &Rules, goal: Goal, weights: Weights) -> Self {
        let (colour_map, stack) = (ColourMap::new(rules), StackRows::new(rules));
        Self {
            goal,
            weights,
            colour_map,
            stack,
            root: None,
            played_at_root: 0,
            min_points_per_line: None,
            level: 0,
            unit: 1,
        }
    }

    /// Begins a search. The shadow's future pieces must be hidden.
    pub fn start(&mut self, shadow: &Game, nodes: u64) {
        self.played_at_root = (nodes / NODES_PER_PLAY / 2).clamp(MIN_PLAYED, MAX_PLAYED);
        self.root = Some(shadow.snapshot());
        self.unit = self.min_points_per_line.unwrap_or(self.unit);
        if std::mem::replace(&mut self.level, shadow.state().level) != self.level {
            self.min_points_per_line = None;
        }
    }

    /// Replays the moves before a choice on the shadow, and tells whether its piece is then in
    /// play.
    fn replay_to(&self, shadow: &mut Game, choice: &PieceToPlace<'_, ()>) -> bool {
        let Some(root) = &self.root else { return false };
        shadow.restore(root).expect("the snapshot is the shadow's");
        choice.moves.iter().all(|placement| simulate(shadow, placement, |_| {}))
            && (!choice.hold || shadow.simulate_hold(choice.piece))
            && shadow.state().steerable().is_some_and(|falling| falling.piece == choice.piece)
    }

    fn candidates(
        &mut self,
        state: &State,
        colour_board: &ColourBoard,
        max: usize,
    ) -> Vec<Placement> {
        let Some(falling) = &state.piece else { return Vec::new() };
        let (piece, mut poses, mut seen) = (falling.piece, Vec::new(), BTreeSet::new());
        let blocks = |pose| state.rules.pieces[piece].blocks(pose);
        RouteFinder::for_falling(state, falling).placements(&mut poses);
        poses.retain(|&pose| seen.insert(Vec::from_iter(blocks(pose))));
        if poses.len() > max {
            poses.compact_sort_by_key(|&pose| {
                let mut colour_board = colour_board.clone();
                self.colour_map.paint(&mut colour_board, blocks(pose));
                Reverse(self.value(&colour_board))
            });
            poses.truncate(max);
        }
        poses.into_iter().map(|pose| Placement::new(false, piece, pose)).collect()
    }

    fn value(&mut self, colour_board: &ColourBoard) -> Value {
        self.stack.load(colour_board.well.stack());
        let holes = self.stack.find_holes();
        self.stack.value(holes, 0, &self.weights) + colour_board.value(&self.weights)
    }

    fn play(
        &mut self,
        shadow: &mut Game,
        before: &State,
        foreign: Value,
        placement: Placement,
    ) -> ScoredMove<u64> {
        let mut freed = 0;
        simulate(shadow, &placement, |cue| {
            if let Cue::Clearing { blocks, .. } = cue {
                freed +=
                    blocks.iter().filter(|(_, kind)| self.colour_map.is_foreign(*kind)).count();
            }
        });
        let state = shadow.state();
        let lines = state.lines.saturating_sub(before.lines).clamp(0, 1000);
        let raw_gain = goal_count(state, self.goal).saturating_sub(goal_count(before, self.goal));
        if self.goal == Goal::Score && lines > 0 && raw_gain >= lines {
            self.min_points_per_line =
                Some(self.min_points_per_line.unwrap_or(i64::MAX).min(raw_gain / lines));
        }
        let move_value = self.weights[Gain]
            * in_units(raw_gain, self.min_points_per_line.unwrap_or(self.unit))
            / UNIT
            + self.weights[Lines] * lines
            + self.weights[Clears] * Value::from(lines > 0)
            + self.weights[Freed] * freed as Value;

        let colour_board = self.colour_map.colour_board(&state.board);
        // The move that ends a stage is not blamed for the blocks that the next stage starts with.
        let is_a_new_stage = state.level > before.level && freed as Value >= foreign.max(1);
        let is_lost = shadow.is_over() && !state.is_won()
            || !can_enter(state, placement.piece, &colour_board.well);
        ScoredMove {
            placement,
            move_value: move_value + if is_lost { LOSS } else { 0 },
            position_value: self.value(&colour_board),
            ends_search: state.is_won() || is_a_new_stage && !is_lost,
            data: colour_board.fingerprint(),
        }
    }
}

impl SearchSpace for SimulatedSpace {
    /// A position is reached by playing its moves again, which takes less memory than a snapshot.
    type Position = ();
    /// The fingerprint of the well.
    type MoveData = u64;

    fn expand(
        &mut self,
        shadow: &mut Game,
        choice: &PieceToPlace<'_, ()>,
        mut emit: impl FnMut(ScoredMove<u64>),
    ) -> u64 {
        let mut plays = choice.moves.len();
        if self.replay_to(shadow, choice) {
            let start = shadow.snapshot();
            let colour_board = self.colour_map.colour_board(&start.state().board);
            let max = if choice.moves.is_empty() { self.played_at_root } else { MIN_PLAYED };
            // Where scripts are very slow, the likeliest few must do.
            let budget = Budget::of_billions(1);
            let candidates = match choice.given {
                Some(given) => vec![Placement { hold: false, ..given }],
                None => self.candidates(start.state(), &colour_board, max as usize),
            };
            for placement in candidates {
                if budget.is_spent() {
                    break;
                }
                shadow.restore(&start).expect("the snapshot is the shadow's");
                let played =
                    self.play(shadow, start.state(), colour_board.foreign_blocks(), placement);
                emit(ScoredMove {
                    placement: Placement { hold: choice.hold, ..placement },
                    ..played
                });
                plays += 1;
            }
        }
        NODES_PER_PLAY * plays as u64
    }

    fn after(&self, _: &State, (): &(), scored: &ScoredMove<u64>) -> ((), u64) {
        ((), scored.data)
    }
}
