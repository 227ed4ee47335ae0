//! The boards of a search, kept on the smallest bitboard that holds the well.

use super::bits::{Bits, Narrow, Wide, mix};
use super::board::{Board, Heights};
use super::physics::{Chain, Layout, Physics, Shape};
use super::{Value, Weights, evaluation};
use crate::grid::PlaneKind;

const SEEN_BITS: u32 = 14;

/// A facing of the piece, and the column of its left edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Drop {
    pub facing: u16,
    pub left: u8,
}

/// What a drop leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outcome {
    pub drop: Drop,
    pub chain: Chain,
    /// How many blocks it leaves in the well.
    pub blocks: u32,
    pub value: Value,
}

/// A list of boards, which the search knows by their numbers.
pub(super) trait Positions {
    /// How many nodes one drop counts as.
    fn cost(&self) -> u64;

    /// Adds a board, and gives its number and its value.
    fn add(&mut self, board: &Board<Wide>, scoring: &Scoring) -> (usize, Value);

    /// Adds the board that a drop leads to, and gives its number.
    fn add_after(&mut self, parent: usize, piece: usize, drop: Drop) -> usize;

    /// Keeps the first `count` boards.
    fn truncate(&mut self, count: usize);

    /// Lets `expand` give the boards that it has already given.
    fn forget(&mut self);

    /// Replaces `found` with the drops that do not lose and that lead to a new board.
    fn expand(&mut self, parent: usize, piece: usize, scoring: &Scoring, found: &mut Vec<Outcome>);
}

/// How boards are valued.
pub(super) struct Scoring {
    pub weights: Weights,
    /// The length of chain that pays best for its blocks.
    pub longest: u32,
}

pub(super) fn for_layout(layout: &Layout) -> Box<dyn Positions> {
    if layout.width <= Narrow::COLUMNS && layout.rows <= Narrow::ROWS {
        Box::new(Boards::<Narrow>::new(layout))
    } else {
        Box::new(Boards::<Wide>::new(layout))
    }
}

pub(super) struct Boards<B> {
    physics: Physics<B>,
    boards: Vec<Board<B>>,
    /// The latest hash to have fallen in each slot.
    seen: Vec<u64>,
}

impl<B: Bits> Boards<B> {
    pub fn new(layout: &Layout) -> Self {
        Self { physics: Physics::new(layout), boards: Vec::new(), seen: vec![0; 1 << SEEN_BITS] }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn play(&self, board: &mut Board<B>, heights: Heights, shape: &Shape, left: usize) -> Chain {
        self.physics.drop(board, heights, shape, left);
        self.physics.fire(board, |_| {})
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn value(&self, board: &Board<B>, scoring: &Scoring) -> Value {
        evaluation::value(&self.physics, board, &scoring.weights, scoring.longest)
    }
}

impl<B: Bits> Positions for Boards<B> {
    fn cost(&self) -> u64 {
        (B::COLUMNS * B::ROWS / 128) as u64
    }

    fn add(&mut self, board: &Board<Wide>, scoring: &Scoring) -> (usize, Value) {
        let board = Board::from_wide(board);
        self.boards.push(board);
        (self.boards.len() - 1, self.value(&board, scoring))
    }

    fn add_after(&mut self, parent: usize, piece: usize, drop: Drop) -> usize {
        let (layout, mut board) = (&self.physics.layout, self.boards[parent]);
        let (shape, heights) =
            (&layout.pieces[piece][usize::from(drop.facing)], board.heights(layout.width));
        self.play(&mut board, heights, shape, drop.left.into());
        self.boards.push(board);
        self.boards.len() - 1
    }

    fn truncate(&mut self, count: usize) {
        self.boards.truncate(count);
    }

    fn forget(&mut self) {
        self.seen.fill(0);
    }

    fn expand(&mut self, parent: usize, piece: usize, scoring: &Scoring, found: &mut Vec<Outcome>) {
        found.clear();
        PlaneKind::quickest().accelerated(
            #[inline(always)]
            || {
                let (physics, parent) = (&self.physics, self.boards[parent]);
                let heights = parent.heights(physics.layout.width);
                let open = physics.open_columns(&heights);
                for (facing, shape) in (0..).zip(&physics.layout.pieces[piece]) {
                    for left in open.start..(open.end + 1).saturating_sub(shape.width) {
                        let mut board = parent;
                        let chain = self.play(&mut board, heights, shape, left);
                        let hash = mix(board.hash() ^ u64::from(chain.links + 1));
                        let slot = &mut self.seen[(hash >> (64 - SEEN_BITS)) as usize];
                        let is_new = std::mem::replace(slot, hash) != hash;
                        if is_new && (board.taken() & physics.entry).is_empty() {
                            let drop = Drop { facing, left: left as u8 };
                            let (blocks, value) =
                                (board.taken().count(), self.value(&board, scoring));
                            found.push(Outcome { drop, chain, blocks, value });
                        }
                    }
                }
            },
        );
    }
}
