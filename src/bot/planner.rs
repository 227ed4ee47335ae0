//! The survival planner: a narrow beam search through the previews and the hold slot, for packs in
//! which full rows clear.

use std::cmp::Reverse;
use std::task::Poll;

use super::evaluation::{ABOVE_THE_RIM, Evaluator, Value};
use super::movegen::{MoveGenerator, Supply, can_enter, needs_pose_search};
use super::route::RouteFinder;
use super::{Advice, Adviser, Answer, Placement};
use crate::game::{Falling, Game, State};
use crate::grid::{PlaneKind, Pose, Well};

/// Lookahead stops once a choice has evaluated this many rows, which happens only in a huge well.
const MAX_ROWS_EVALUATED: usize = 60_000;
const WORK_PER_ROW: u64 = 10;

/// How many lines of play are followed, and through how many previews.
#[derive(Clone, Copy)]
struct BeamSize {
    width: usize,
    previews: usize,
}

const CALM_BEAM: BeamSize = BeamSize { width: 2, previews: 1 };
const DANGER_BEAM: BeamSize = BeamSize { width: 6, previews: 3 };

/// With no preview and a high stack, this many of the best placements are tried with every piece.
const MAX_AVERAGED: usize = 3;

#[derive(Default)]
pub(super) struct Planner {
    movegen: MoveGenerator,
    found: Vec<Pose>,
    rows_evaluated: usize,
    /// `State::locks` when the bot last asked.
    asked_at: Option<(u64, bool)>,
}

/// A line of play. Its last placement is yet to be made, in well number `parent` of the ply before.
#[derive(Clone, Copy)]
struct Candidate {
    first: Placement,
    parent: usize,
    piece: usize,
    pose: Pose,
    supply: Supply,
    path_value: Value,
    value: Value,
}

impl Adviser for Planner {
    /// The first answer for a piece is not checked for a route: the bot seeks one anyway, and asks
    /// again if there is none.
    fn advise(&mut self, game: &Game) -> Answer {
        let state = game.state();
        let piece = (state.locks, state.hold_used);
        let is_first = self.asked_at.replace(piece) != Some(piece);
        let falling = state.steerable().filter(|_| is_first);
        let unchecked = falling.and_then(|falling| self.choose(state, falling, false));
        Poll::Ready(Ok(unchecked.or_else(|| self.plan(state)).map(Advice::Place)))
    }

    /// A hold may show a further piece, and choosing is cheap.
    fn chooses_again_after_hold(&self) -> bool {
        true
    }
}

impl Planner {
    /// The best placement that the piece in play can reach from where it is now.
    pub fn plan(&mut self, state: &State) -> Option<Placement> {
        let falling = state.steerable()?;
        let mut attempt = |exact| {
            let choice = self.choose(state, falling, exact)?;
            if choice.hold {
                return Some(choice);
            }
            let (_, pose) = RouteFinder::for_falling(state, falling).route(choice.pose)?;
            Some(Placement { pose, ..choice })
        };
        attempt(false).or_else(|| attempt(true)).or_else(|| {
            let landing = state.geometry(falling.piece).landing(state.board.well(), falling.pose);
            Some(Placement::new(false, falling.piece, landing))
        })
    }

    /// Unless `exact`, the piece in play is taken to be still at its entry, which is far quicker
    /// but may give a placement that it can no longer reach.
    fn choose(&mut self, state: &State, falling: &Falling, exact: bool) -> Option<Placement> {
        self.movegen.prepare(&state.rules);
        self.rows_evaluated = 0;
        let well = state.board.well();
        let in_danger = 5 * well.stack_height() >= 2 * state.rules.height;
        let beam = if in_danger { DANGER_BEAM } else { CALM_BEAM };
        let previews = beam.previews.min(Supply::moves_ahead(state));

        let mut lines = self.first_ply(state, falling, exact);
        let mut wells = vec![well.clone()];
        if previews == 0 && 2 * well.stack_height() > state.rules.height {
            keep_best(&mut lines, MAX_AVERAGED);
            let least = lines.first().map(Candidate::rows_above_the_rim);
            lines.retain(|line| Some(line.rows_above_the_rim()) == least);
            self.average_over_pieces(state, &mut lines, &wells);
        }
        for _ in 0..previews {
            keep_best(&mut lines, beam.width);
            wells = lines.iter().map(|line| line.well_after(state, &wells)).collect();
            let longer = self.next_ply(state, &lines, &wells);
            if longer.is_empty() {
                break;
            }
            lines = longer;
        }
        lines.iter().min_by_key(|line| Reverse(line.value)).map(|line| line.first)
    }

    fn first_ply(&mut self, state: &State, falling: &Falling, exact: bool) -> Vec<Candidate> {
        let (well, mut lines) = (state.board.well(), Vec::with_capacity(80));
        let supply = Supply { hold: state.hold, taken: 0 };
        for (hold, piece, supply) in supply.options(state, falling.piece, !state.hold_used) {
            if !hold && (exact || needs_pose_search(state)) {
                RouteFinder::for_falling(state, falling).placements(&mut self.found);
            } else {
                self.movegen.find(state, piece, well, &mut self.found);
            }
            self.evaluate(state, piece, well, |pose, path_value, value| {
                let first = Placement::new(hold, piece, pose);
                lines.push(Candidate { first, parent: 0, piece, pose, supply, path_value, value });
            });
        }
        lines
    }

    fn next_ply(&mut self, state: &State, lines: &[Candidate], wells: &[Well]) -> Vec<Candidate> {
        let mut longer = Vec::with_capacity(80 * lines.len());
        for (parent, (line, well)) in lines.iter().zip(wells).enumerate() {
            let Some(&next) = state.queue.get(line.supply.taken - 1) else { continue };
            // A piece that cannot enter ends the game before it can be held.
            if self.rows_evaluated > MAX_ROWS_EVALUATED || !can_enter(state, next, well) {
                continue;
            }
            for (_, piece, supply) in line.supply.options(state, next, true) {
                self.movegen.find(state, piece, well, &mut self.found);
                self.evaluate(state, piece, well, |pose, move_value, value| {
                    let (path_value, value) =
                        (line.carried_value() + move_value, line.carried_value() + value);
                    longer.push(Candidate {
                        first: line.first,
                        parent,
                        piece,
                        pose,
                        supply,
                        path_value,
                        value,
                    });
                });
            }
        }
        longer
    }

    /// Values each line by the mean, over all pieces, of the best that it can then come to.
    fn average_over_pieces(&mut self, state: &State, lines: &mut [Candidate], wells: &[Well]) {
        let mut means = Vec::with_capacity(lines.len());
        for line in lines.iter() {
            let (well, pieces) = (line.well_after(state, wells), state.rules.pieces.len());
            let mut sum = 0;
            for piece in 0..pieces {
                if self.rows_evaluated > MAX_ROWS_EVALUATED {
                    return;
                }
                let mut best = ABOVE_THE_RIM * Value::from(well.height());
                self.movegen.find(state, piece, &well, &mut self.found);
                self.evaluate(state, piece, &well, |_, _, value| best = best.max(value));
                sum += best;
            }
            means.push(line.carried_value() + sum / pieces as Value);
        }
        lines.iter_mut().zip(means).for_each(|(line, mean)| line.value = mean);
    }

    /// Emits each pose in `found`, with the value of the move alone and of the move with its stack.
    fn evaluate(
        &mut self,
        state: &State,
        piece: usize,
        well: &Well,
        mut emit: impl FnMut(Pose, Value, Value),
    ) {
        let mut evaluator = Evaluator::new(well, state.rules.height);
        PlaneKind::quickest().accelerated(
            #[inline(always)]
            || {
                for &pose in &self.found {
                    let evaluation =
                        evaluator.evaluate(state.geometry(piece).mask(pose.facing), pose.at);
                    emit(
                        pose,
                        evaluation.move_value,
                        evaluation.move_value + evaluation.stack_value,
                    );
                }
            },
        );
        let rows = self.found.len() * (well.stack().len() + 1);
        self.rows_evaluated += rows;
        crate::work::add(WORK_PER_ROW * rows as u64);
    }
}

impl Candidate {
    /// What this line's moves add to the value of a longer line. Locking above the rim now is worse
    /// than perhaps having to later, so it counts twice.
    fn carried_value(&self) -> Value {
        self.path_value + self.rows_above_the_rim() * ABOVE_THE_RIM
    }

    fn rows_above_the_rim(&self) -> Value {
        (self.path_value + ABOVE_THE_RIM / 2) / ABOVE_THE_RIM
    }

    fn well_after(&self, state: &State, wells: &[Well]) -> Well {
        state.geometry(self.piece).well_after(&wells[self.parent], self.pose)
    }
}

/// Keeps the best `max` lines, in order. Lines of equal value are taken to be duplicates.
fn keep_best(lines: &mut Vec<Candidate>, max: usize) {
    let mut best: Vec<Candidate> = Vec::with_capacity(max + 1);
    for line in lines.iter() {
        let rank = best.partition_point(|better| better.value > line.value);
        if rank < max && best.get(rank).is_none_or(|same| same.value != line.value) {
            best.insert(rank, *line);
            best.truncate(max);
        }
    }
    *lines = best;
}
