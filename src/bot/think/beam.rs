//! A beam search through the previews and the hold slot, a little at a time.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Value, fingerprint};
use crate::bot::Placement;
use crate::bot::movegen::Supply;
use crate::game::{Game, State};

const MAX_MOVES: usize = 8;
/// The search goes no deeper than lets it afford this many lines of play.
const MIN_WIDTH: u64 = 3;
const MAX_WIDTH: usize = 10_000;
/// Each move before a gain discounts it by one part in this many, so that no gain is put off for
/// ever.
const DISCOUNT_DIVISOR: Value = 32;

/// Generates the moves of a position, and scores them.
pub(super) trait SearchSpace {
    type Position;
    /// What `after` needs to know of a move that `expand` has looked at.
    type MoveData: Copy;

    /// Emits the moves of one piece, and gives how many nodes that took. It may play on the shadow.
    fn expand(
        &mut self,
        shadow: &mut Game,
        choice: &PieceToPlace<'_, Self::Position>,
        emit: impl FnMut(ScoredMove<Self::MoveData>),
    ) -> u64;

    /// The position that a move leads to, and its hash.
    fn after(
        &self,
        root: &State,
        position: &Self::Position,
        scored: &ScoredMove<Self::MoveData>,
    ) -> (Self::Position, u64);
}

pub(super) struct PieceToPlace<'a, P> {
    pub root: &'a State,
    /// The moves that lead from `root` to `position`.
    pub moves: &'a [Placement],
    pub position: &'a P,
    /// The piece that has entered, which is `piece` unless it is held.
    pub entered: usize,
    pub hold: bool,
    pub piece: usize,
    /// What is left in the hold slot.
    pub kept: Option<usize>,
    /// The only move to emit, if the search is held to one.
    pub given: Option<Placement>,
}

#[derive(Clone, Copy)]
pub(super) struct ScoredMove<N> {
    pub placement: Placement,
    pub move_value: Value,
    pub position_value: Value,
    /// Whether the move wins, or ends a stage of the game, so that there is no need to look
    /// further.
    pub ends_search: bool,
    pub data: N,
}

/// A line of play.
#[derive(Clone)]
pub(super) struct Variation {
    pub moves: Vec<Placement>,
    pub value: Value,
}

struct BeamNode<P> {
    moves: Vec<Placement>,
    position: P,
    supply: Supply,
    path_value: Value,
}

#[derive(Clone, Copy)]
struct Child<N> {
    parent: usize,
    scored: ScoredMove<N>,
    supply: Supply,
    path_value: Value,
    value: Value,
}

pub(super) struct Beam<G: SearchSpace> {
    root: State,
    noise: MoveNoise,
    /// The move with which every line must start, if there is one.
    first: Option<Placement>,
    /// The positions of this ply, best first. The first `expanded` of them have their children.
    parents: Vec<BeamNode<G::Position>>,
    expanded: usize,
    children: Vec<Child<G::MoveData>>,
    /// How many children are kept. None with a value up to `cutoff` can be among them.
    max_children: usize,
    cutoff: Value,
    moves_left: u64,
    nodes_left: u64,
    nodes_this_ply: u64,
    ranking: Vec<Variation>,
}

impl<G: SearchSpace> Beam<G> {
    /// `root` must have a piece in play.
    pub fn new(root: State, position: G::Position, nodes: u64, noise: MoveNoise) -> Self {
        let supply = Supply { hold: root.hold, taken: 0 };
        Self {
            parents: vec![BeamNode { moves: Vec::new(), position, supply, path_value: 0 }],
            expanded: 0,
            children: Vec::new(),
            max_children: MAX_WIDTH,
            cutoff: Value::MIN,
            moves_left: (1 + Supply::moves_ahead(&root)).min(MAX_MOVES) as u64,
            nodes_left: nodes,
            nodes_this_ply: 0,
            ranking: Vec::new(),
            root,
            noise,
            first: None,
        }
    }

    pub fn starting_with(self, first: Option<Placement>) -> Self {
        Self { first, ..self }
    }

    pub fn is_done(&self) -> bool {
        self.parents.is_empty()
    }

    /// The best line for each first move. Longer lines come first, and those of one length by
    /// value.
    pub fn ranking(&self) -> &[Variation] {
        &self.ranking
    }

    /// Expands one position, and gives how many nodes that took.
    pub fn advance(&mut self, space: &mut G, shadow: &mut Game) -> u64 {
        let nodes = self.expand(space, shadow).max(1);
        self.expanded += 1;
        self.nodes_this_ply += nodes;
        if self.expanded == self.parents.len()
            || self.nodes_this_ply >= self.nodes_left / self.moves_left
        {
            self.end_ply(space);
        }
        nodes
    }

    fn expand(&mut self, space: &mut G, shadow: &mut Game) -> u64 {
        let (root, parent) = (&self.root, self.expanded);
        let BeamNode { moves, position, supply, path_value } = &self.parents[parent];
        let entered = match supply.taken.checked_sub(1) {
            None => root.piece.map(|falling| falling.piece),
            Some(preview) => root.queue.get(preview).copied(),
        };
        let Some(entered) = entered else { return 0 };
        let (may_hold, mut nodes) = (!moves.is_empty() || !root.hold_used, 0);
        let given = self.first.filter(|_| moves.is_empty());
        for (hold, piece, supply) in supply.options(root, entered, may_hold) {
            if given.is_some_and(|given| (given.hold, given.piece) != (hold, piece)) {
                continue;
            }
            let kept = supply.hold;
            let choice = PieceToPlace { root, moves, position, entered, hold, piece, kept, given };
            nodes += space.expand(shadow, &choice, |scored| {
                let before = match moves.is_empty() {
                    true => self.noise.bonus(root.locks, &scored.placement),
                    false => *path_value,
                };
                let path_value = before + discounted(scored.move_value, moves.len());
                let value = path_value + discounted(scored.position_value, moves.len());
                if value > self.cutoff || scored.ends_search {
                    self.children.push(Child { parent, scored, supply, path_value, value });
                }
            });
        }
        if self.children.len() > 2 * self.max_children {
            self.sort_children();
            self.cutoff = self.children.last().map_or(self.cutoff, |worst| worst.value);
        }
        nodes
    }

    /// The sort is stable, so that ties fall alike on every machine.
    fn sort_children(&mut self) {
        self.children.sort_by_cached_key(|it| Reverse((it.scored.ends_search, it.value)));
        self.children.truncate(self.max_children);
    }

    fn end_ply(&mut self, space: &G) {
        self.sort_children();
        self.rank();
        let cost = self.nodes_this_ply.div_ceil(self.expanded as u64);
        self.nodes_left = self.nodes_left.saturating_sub(self.nodes_this_ply);
        let affordable = (self.nodes_left / (MIN_WIDTH * cost)).max(u64::from(self.nodes_left > 0));
        self.moves_left = (self.moves_left - 1).min(affordable);
        let has_ended = self.children.first().is_some_and(|best| best.scored.ends_search);
        // Some positions have fewer moves than these had, so more are kept than seem affordable.
        let width = match self.nodes_left.checked_div(self.moves_left * cost) {
            Some(width) if !has_ended => (2 * width + 3).min(MAX_WIDTH as u64) as usize,
            _ => 0,
        };

        let (mut seen, mut parents) = (BTreeSet::new(), Vec::new());
        for child in &self.children {
            if parents.len() == width {
                break;
            }
            let (parent, Child { supply, path_value, .. }) = (&self.parents[child.parent], *child);
            let (position, fingerprint) = space.after(&self.root, &parent.position, &child.scored);
            if seen.insert((fingerprint, supply.hold, supply.taken)) {
                parents.push(BeamNode {
                    moves: self.moves_of(child),
                    position,
                    supply,
                    path_value,
                });
            }
        }
        self.parents = parents;
        self.children.clear();
        (self.expanded, self.nodes_this_ply) = (0, 0);
        (self.max_children, self.cutoff) = (2 * width + 8, Value::MIN);
    }

    fn rank(&mut self) {
        let mut ranking: Vec<Variation> = Vec::new();
        let is_new =
            |ranking: &[Variation], first| ranking.iter().all(|line| line.moves[0] != first);
        for child in &self.children {
            let first = self.parents[child.parent].moves.first().unwrap_or(&child.scored.placement);
            if is_new(&ranking, *first) {
                ranking.push(Variation { moves: self.moves_of(child), value: child.value });
            }
        }
        let followed = ranking.len();
        for line in std::mem::take(&mut self.ranking) {
            if is_new(&ranking[..followed], line.moves[0]) {
                ranking.push(line);
            }
        }
        self.ranking = ranking;
    }

    fn moves_of(&self, child: &Child<G::MoveData>) -> Vec<Placement> {
        [&self.parents[child.parent].moves[..], &[child.scored.placement]].concat()
    }
}

#[inline(always)]
pub(super) fn discounted(value: Value, moves_before: usize) -> Value {
    value * (DISCOUNT_DIVISOR - moves_before as Value) / DISCOUNT_DIVISOR
}

/// Random bonuses for first moves, which vary a bot's play or make it careless. The default adds
/// nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct MoveNoise {
    pub seed: u64,
    /// The largest bonus. For comparison, a hole costs about 250.
    pub strength: u32,
}

impl MoveNoise {
    /// Just enough noise to break near-ties.
    pub fn slight(seed: u64) -> Self {
        Self { seed, strength: 12 }
    }

    /// The bonus for a placement that is made after `locks` pieces have locked.
    pub(super) fn bonus(self, locks: u64, Placement { piece, pose, .. }: &Placement) -> Value {
        self.bonus_of(
            locks,
            &[*piece as u64, pose.facing as u64, pose.at.x as u64, pose.at.y as u64],
        )
    }

    /// The bonus for any move, given the numbers that tell it from the others.
    pub(super) fn bonus_of(self, locks: u64, numbers: &[u64]) -> Value {
        let share = fingerprint([self.seed, locks].iter().chain(numbers).copied()) >> 32;
        ((share * u64::from(self.strength)) >> 32) as Value
    }
}
