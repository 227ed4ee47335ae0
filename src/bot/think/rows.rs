//! The search space for packs in which full rows clear: bitboards, and a model of what clears gain.

use super::beam::{PieceToPlace, ScoredMove, SearchSpace, Variation, discounted};
use super::model::{GainModel, SampleLock, Streak, UNIT, tallest};
use super::slots::turn_into;
use super::stack::{StackRows, foreign_kinds};
use super::{LOSS, Value, Weights, fingerprint, goal_count, simulate};
use crate::bot::movegen::{MoveGenerator, can_enter, needs_pose_search};
use crate::bot::route::RouteFinder;
use crate::bot::{Finish, Placement};
use crate::game::Feature::*;
use crate::game::{Game, Goal, Snapshot, State};
use crate::grid::{Cell, PlaneKind, Pose, RowSet, Well};

/// The penalty for each row of a piece that locks above the rim.
const ABOVE_THE_RIM: Value = LOSS / 256;
/// How many nodes it counts as when the model simulates one lock.
const NODES_PER_SAMPLE: u64 = 50;
const WORK_PER_NODE: u64 = 400;

pub(super) struct RowSpace {
    goal: Goal,
    weights: Weights,
    model: GainModel,
    biggest: Option<u8>,
    tallest: Value,
    is_foreign: Vec<bool>,
    movegen: MoveGenerator,
    found: Vec<Pose>,
    stack: StackRows,
    /// The stack before the move that is being scored.
    before: StackRows,
}

pub(super) struct RowPosition {
    well: Well,
    /// A bit for each row that has a foreign block: one that no piece is made of, such as garbage.
    foreign: u128,
    streak: Streak,
}

/// The clears that led to the game as it is.
#[derive(Default)]
pub(super) struct ClearHistory {
    pub latest: LatestClear,
    pub run: u32,
}

#[derive(Default)]
pub(super) enum LatestClear {
    #[default]
    Nothing,
    Seen(Box<SampleLock>),
    /// All that is known is that the next clear would be back-to-back.
    Big,
}

/// What a lock does, according to the model.
struct LockResult {
    filled: u128,
    gain: Value,
    streak: Streak,
}

impl RowSpace {
    /// The shadow's future pieces must be hidden. The caller must restore it afterwards.
    pub fn new(shadow: &mut Game, goal: Goal, weights: Weights) -> Self {
        let (model, rules) = (GainModel::new(shadow, goal), shadow.rules());
        Self {
            goal,
            weights,
            model,
            biggest: None,
            tallest: tallest(rules).into(),
            is_foreign: foreign_kinds(rules),
            movegen: MoveGenerator::default(),
            found: Vec::new(),
            stack: StackRows::new(rules),
            before: StackRows::new(rules),
        }
    }

    /// Begins a search from `root`. The shadow must be there, and the caller must restore it
    /// afterwards.
    pub fn start(
        &mut self,
        shadow: &mut Game,
        root: &State,
        history: &ClearHistory,
    ) -> RowPosition {
        self.movegen.prepare(&root.rules);
        self.model.update_for_level(shadow);
        self.biggest = self.model.biggest(shadow);
        for piece in root.queue.iter().copied().chain(root.hold) {
            self.model.pays_to_spin(shadow, piece);
        }
        let latest = match &history.latest {
            LatestClear::Nothing => None,
            LatestClear::Big => self.biggest,
            LatestClear::Seen(sample) => {
                let SampleLock { well, piece, pose, last_move } = &**sample;
                let geometry = root.geometry(*piece);
                self.stack.load(well.stack());
                let filled = self.stack.add(geometry.mask(pose.facing), geometry.place(*pose));
                let clear = (filled.count_ones(), self.stack.rows().is_empty());
                self.model.kind_of(shadow, well, (*piece, *pose, *last_move), clear)
            }
        };
        let foreign = root.board.blocks().filter(|(_, it)| self.is_foreign[usize::from(it.kind)]);
        RowPosition {
            well: root.board.well().clone(),
            foreign: foreign.fold(0, |rows, (cell, _)| rows | 1 << cell.y),
            streak: Streak { latest, run: 0 }.with_run(history.run),
        }
    }

    /// Plays a line on the shadow while the well matches the prediction, and gives the line's value
    /// as corrected by what happened.
    pub fn confirm(
        &mut self,
        shadow: &mut Game,
        root: &Snapshot,
        history: &ClearHistory,
        line: &Variation,
    ) -> Value {
        let (state, mut raw_gain) = (root.state(), Vec::new());
        shadow.restore(root).expect("the snapshot is the shadow's");
        let mut well = state.board.well().clone();
        for (number, placement) in line.moves.iter().enumerate() {
            let before = goal_count(shadow.state(), self.goal);
            if !simulate(shadow, placement, |_| {}) {
                if number == 0 {
                    // A script has refused the hold.
                    return line.value + LOSS;
                }
                break;
            }
            if shadow.is_over() {
                let end = if shadow.state().is_won() { -LOSS } else { LOSS };
                return line.value + discounted(end, number);
            }
            raw_gain.push(goal_count(shadow.state(), self.goal).saturating_sub(before));
            well = state.geometry(placement.piece).well_after(&well, placement.pose);
            if well != *shadow.state().board.well() {
                break;
            }
        }
        // An attack that only cancels one coming in is not sent, and yet is worth as much.
        if self.goal != Goal::Score {
            return line.value;
        }
        shadow.restore(root).expect("the snapshot is the shadow's");
        let RowPosition { mut well, mut streak, .. } = self.start(shadow, state, history);
        let mut value = line.value;
        for (number, (placement, raw_gain)) in line.moves.iter().zip(raw_gain).enumerate() {
            self.before.load(well.stack());
            let result = self.lock(shadow, state, &well, streak, placement);
            let surprise = self.model.units_of(raw_gain) - result.gain;
            value += discounted(self.weights[Gain] * surprise / UNIT, number);
            (well, streak) =
                (state.geometry(placement.piece).well_after(&well, placement.pose), result.streak);
        }
        value
    }

    fn find(&mut self, choice: &PieceToPlace<'_, RowPosition>) {
        let PieceToPlace { root, position, piece, .. } = *choice;
        if let Some(given) = choice.given {
            return self.found = vec![given.pose];
        }
        let geometry = root.geometry(piece);
        let in_play = root.piece.filter(|_| choice.moves.is_empty() && !choice.hold);
        let has_moved = |pose| pose != root.entry_of(geometry, &position.well);
        match in_play {
            Some(falling) if has_moved(falling.pose) || !can_enter(root, piece, &position.well) => {
                RouteFinder::for_falling(root, &falling).placements(&mut self.found);
            }
            // A piece that cannot enter ends the game before it can be held.
            _ if !choice.moves.is_empty() && !can_enter(root, choice.entered, &position.well) => {
                self.found.clear();
            }
            _ => self.movegen.find(root, piece, &position.well, &mut self.found),
        }
        if needs_pose_search(root) {
            let shape = |pose: &Pose| (geometry.place(*pose), &geometry.mask(pose.facing).rows);
            self.found.sort_by_key(shape);
            self.found.dedup_by_key(|pose| shape(pose));
        }
    }

    /// The placement with a last turn that could reach it, if no straight fall does.
    #[inline(always)]
    fn ending_in_turn(&self, root: &State, placement: Placement) -> Option<Placement> {
        let geometry = root.geometry(placement.piece);
        let (mask, place) = (geometry.mask(placement.pose.facing), geometry.place(placement.pose));
        let moves = |x, y| self.before.fits(mask, place + Cell { x, y });
        if moves(0, 1) {
            return None;
        }
        let turn = |from_the_open| turn_into(geometry, &self.before, mask, place, from_the_open);
        let is_wedged = || !moves(-1, 0) && !moves(1, 0);
        let (pose, kick) = turn(true).or_else(|| is_wedged().then(|| turn(false))?)?;
        Some(Placement { pose, finish: Finish::Turn { kick: Some(kick) }, ..placement })
    }

    /// Leaves `stack` as it is after the move. `before` must hold `well`.
    #[inline(always)]
    fn lock(
        &mut self,
        shadow: &mut Game,
        root: &State,
        well: &Well,
        streak: Streak,
        placement: &Placement,
    ) -> LockResult {
        let geometry = root.geometry(placement.piece);
        self.stack.load(self.before.rows());
        let filled =
            self.stack.add(geometry.mask(placement.pose.facing), geometry.place(placement.pose));
        if filled == 0 && placement.finish == Finish::Any {
            return LockResult { filled, gain: 0, streak: streak.broken() };
        }
        let lock = (placement.piece, placement.pose, placement.last_move());
        let clear = (filled.count_ones(), self.stack.rows().is_empty());
        let kind = self.model.kind_of(shadow, well, lock, clear);
        let gain = kind.map_or(0, |kind| self.model.gain(shadow, streak, kind));
        let streak = match kind {
            Some(_) if filled != 0 => {
                Streak { latest: kind, ..streak }.with_run(u32::from(streak.run) + 1)
            }
            _ => streak.broken(),
        };
        LockResult { filled, gain, streak }
    }

    fn promise(&mut self, shadow: &mut Game, streak: Streak) -> Value {
        let promise = self.biggest.map_or(0, |kind| self.model.promise(shadow, streak, kind));
        self.weights[Promise] * promise / UNIT
    }

    /// A spin slot that is ready is scored as if it had been filled, so that its overhang costs
    /// nothing.
    #[inline(always)]
    fn stack_value(&mut self, max_slots: usize) -> Value {
        let (mut holes, mut value) = (self.stack.find_holes(), 0);
        for _ in 0..max_slots {
            let Some(rows) = holes else { break };
            let mut best = None;
            for spin_piece in &self.model.spin_pieces {
                best = best.or(spin_piece.best_slot(&self.stack, rows));
            }
            let Some(slot) = best else { break };
            value +=
                self.weights[[Slots, SlotSingles, SlotDoubles, SlotTriples][slot.lines.min(3)]];
            if slot.lines < 2 {
                break;
            }
            self.stack.add(slot.mask, slot.place);
            holes = self.stack.find_holes();
        }
        value + self.stack.value(holes, self.tallest, &self.weights)
    }

    #[inline(always)]
    fn score_all(
        &mut self,
        shadow: &mut Game,
        choice: &PieceToPlace<'_, RowPosition>,
        mut emit: impl FnMut(ScoredMove<Streak>),
    ) {
        let PieceToPlace { root, position, hold, piece, .. } = *choice;
        let spins = self.model.pays_to_spin(shadow, piece);
        let holds_spin_piece = choice.kept.is_some_and(|it| self.model.pays_to_spin(shadow, it));
        let (geometry, promise) = (root.geometry(piece), self.promise(shadow, position.streak));
        self.before.load(position.well.stack());
        self.before.find_holes();
        for index in 0..self.found.len() {
            let plain = Placement::new(hold, piece, self.found[index]);
            let spun = || spins.then(|| self.ending_in_turn(root, plain))?;
            let placement = choice.given.or_else(spun).unwrap_or(plain);
            let LockResult { filled, gain, streak } =
                self.lock(shadow, root, &position.well, position.streak, &placement);
            let bottom = geometry.bottom(placement.pose);
            let top = bottom + geometry.mask(placement.pose.facing).height();
            let is_wasted = spins && (placement == plain || filled == 0 || gain <= 0);

            let weights = &self.weights;
            let move_value = weights[Gain] * gain / UNIT
                + weights[Lines] * Value::from(filled.count_ones())
                + weights[Clears] * Value::from(filled != 0)
                + weights[Freed] * Value::from((filled & position.foreign).count_ones())
                + weights[Landing] * Value::from(bottom + top - 1) / 2
                + weights[Waste] * Value::from(is_wasted)
                + ABOVE_THE_RIM * Value::from((top - root.rules.height).max(0));
            let position_value = weights[Kept] * Value::from(holds_spin_piece)
                + if filled == 0 { promise } else { self.promise(shadow, streak) }
                + self.stack_value(1 + usize::from(holds_spin_piece));
            emit(ScoredMove {
                placement,
                move_value,
                position_value,
                ends_search: false,
                data: streak,
            });
        }
    }

    /// The nodes that the model has spent on learning. They count towards a slice but not towards
    /// the effort, so that a choice does not depend on what happens to be cached.
    pub fn nodes_learning(&self) -> u64 {
        NODES_PER_SAMPLE * self.model.simulated
    }
}

impl SearchSpace for RowSpace {
    type Position = RowPosition;
    type MoveData = Streak;

    fn expand(
        &mut self,
        shadow: &mut Game,
        choice: &PieceToPlace<'_, RowPosition>,
        emit: impl FnMut(ScoredMove<Streak>),
    ) -> u64 {
        self.find(choice);
        PlaneKind::quickest().accelerated(
            #[inline(always)]
            || self.score_all(shadow, choice, emit),
        );
        let each = 1 + self.before.rows().len() / 24 + usize::from(needs_pose_search(choice.root));
        let nodes = (each * self.found.len()) as u64;
        crate::work::add(WORK_PER_NODE * nodes);
        nodes
    }

    fn after(
        &self,
        root: &State,
        position: &RowPosition,
        scored: &ScoredMove<Streak>,
    ) -> (RowPosition, u64) {
        let Placement { piece, pose, .. } = scored.placement;
        let mut well = position.well.clone();
        well.place(root.geometry(piece).mask(pose.facing), pose.at);
        let foreign = without(position.foreign, well.full_rows());
        well.clear_full_rows();
        let streak = scored.data;
        let of_streak = [streak.latest.map_or(0, |kind| kind + 1), streak.run].map(u64::from);
        let fingerprint = fingerprint(well.stack().iter().copied().chain(of_streak));
        (RowPosition { well, foreign, streak }, fingerprint)
    }
}

/// Removes the rows in `gone` from a set of rows, and shifts the higher ones down.
fn without(rows: u128, gone: RowSet) -> u128 {
    (0..).zip(gone.iter()).fold(rows, |rows, (earlier, y)| {
        let below = (1 << (y - earlier)) - 1;
        rows & below | rows >> 1 & !below
    })
}
