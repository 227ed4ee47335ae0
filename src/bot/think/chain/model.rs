//! Builds the model that a pack describes, and translates between it and the game.

use super::bits::{Bits, MAX_COLUMNS, Wide};
use super::board::{Board, Code, MAX_COLOURS};
use super::evaluation::find_triggers;
use super::physics::{Chain, Layout, Physics, Shape};
use crate::game::{self, Block, Kind, Piece, Rules};
use crate::grid::{Cell, Pose};

pub(in crate::bot::think) struct ChainModel {
    pub(super) physics: Physics<Wide>,
    /// For each kind of block, its code and whether it is fixed.
    pub(super) kinds: Vec<(Code, bool)>,
}

impl ChainModel {
    /// `None` if the pack describes no clears, or has more cells or colours than the model holds.
    /// `size` stands in for the size of group or line that it describes.
    pub fn new(rules: &Rules, size: Option<usize>) -> Option<Self> {
        let described = rules.bot.clears.as_ref().filter(|_| rules.falling)?;
        let is_among = |names: &[String], kind| names.contains(&rules.kind(kind).name);
        let mut colours = Vec::new();
        for &kind in rules.pieces.iter().flat_map(|piece| piece.paint.iter().flatten()) {
            let colour = rules.kind(kind).color;
            if !colours.contains(&colour) && !is_among(&described.beside, kind) {
                colours.push(colour);
            }
        }
        let (width, rim) = (rules.width as usize, rules.height as usize);
        let rows = rim + rules.hidden.min(described.hidden_rows.unwrap_or(i32::MAX)) as usize;
        let is_too_tall = rules.pieces.iter().flat_map(|it| &it.paint).any(|it| it.len() > 32);
        if width > MAX_COLUMNS
            || rows > Wide::ROWS
            || is_too_tall
            || !(1..=MAX_COLOURS).contains(&colours.len())
        {
            return None;
        }

        let code = |kind| match colours.iter().position(|&it| it == rules.kind(kind).color) {
            _ if is_among(&described.beside, kind) => Code::NUISANCE,
            Some(colour) => Code::of_colour(colour),
            None => Code::STONE,
        };
        let kinds =
            (0..rules.kinds.len() as Kind).map(|it| (code(it), is_among(&described.fixed, it)));
        let kinds = Vec::from_iter(kinds);
        let first = &rules.pieces[0].geometry;
        let layout = Layout {
            width,
            rim,
            rows,
            popping_rows: if described.hidden_pop { rows } else { rim },
            pattern: described.pattern,
            size: size.unwrap_or(described.size),
            colours: colours.len(),
            pieces_stay_whole: described.pieces_stay_whole,
            has_fixed_blocks: kinds.iter().any(|&(_, is_fixed)| is_fixed),
            entry: cells_of(first.cells(first.spawn)),
            pieces: rules.pieces.iter().map(|piece| shapes(piece, &kinds)).collect(),
        };
        Some(Self { physics: Physics::new(&layout), kinds })
    }

    /// The most links that a few blocks of one colour would set off, if dropped in one column.
    pub fn longest_chain_in_reach(&self, board: &game::Board) -> u32 {
        let mut board = self.read(board);
        self.settle(&mut board, &mut |_| {});
        self.links_in_reach(&board)
    }

    pub(super) fn links_in_reach(&self, board: &Board<Wide>) -> u32 {
        let (heights, mut longest) = (board.heights(self.physics.layout.width), 0);
        find_triggers(&self.physics, board, &heights, |it| longest = longest.max(it.links));
        longest
    }

    pub(super) fn read(&self, real: &game::Board) -> Board<Wide> {
        let mut board = Board::empty();
        for (at, block) in real.blocks() {
            let cell = cells_of([at]);
            self.add(&mut board, cell, block.kind);
            let is_loose = |it: &Block| !self.kinds[usize::from(it.kind)].1;
            // Blocks that came from no piece hold on to others of their kind.
            let is_tied = |x, y| {
                self.physics.layout.pieces_stay_whole
                    && is_loose(&block)
                    && real.get(at + Cell { x, y }).filter(is_loose).is_some_and(|it| {
                        it.serial == block.serial && (it.serial != 0 || it.kind == block.kind)
                    })
            };
            if is_tied(1, 0) {
                board.tied_right = board.tied_right | cell;
            }
            if is_tied(0, 1) {
                board.tied_up = board.tied_up | cell;
            }
        }
        board
    }

    pub(super) fn add(&self, board: &mut Board<Wide>, cell: Wide, kind: Kind) {
        let (code, is_fixed) = self.kinds[usize::from(kind)];
        board.add(cell, code);
        if is_fixed {
            board.fixed = board.fixed | cell;
        }
    }

    /// Locks a piece anywhere, and plays out what follows.
    pub(super) fn play(&self, board: &Board<Wide>, piece: &Piece, pose: Pose) -> Prediction {
        let (mut board, mut links) = (*board, Vec::new());
        let cells = cells_of(piece.geometry.cells(pose));
        board.remove(cells);
        piece.blocks(pose).for_each(|(at, kind)| self.add(&mut board, cells_of([at]), kind));
        if self.physics.layout.pieces_stay_whole {
            board.tie(cells);
        }
        let chain = self.settle(&mut board, &mut |gone| links.push(gone));
        Prediction { board, chain, links }
    }

    /// Unlike the search's own boards, these may have blocks that have yet to fall or to vanish.
    fn settle(&self, board: &mut Board<Wide>, watch: &mut dyn FnMut(Wide)) -> Chain {
        self.make_still(board);
        self.physics.fire(board, watch)
    }

    pub(super) fn make_still(&self, board: &mut Board<Wide>) {
        let Layout { width, rows, .. } = self.physics.layout;
        board.fall(self.physics.floor);
        board.remove(board.taken().without(Wide::corner(width, rows)));
    }
}

/// What the model expects of a lock.
pub(super) struct Prediction {
    pub board: Board<Wide>,
    pub chain: Chain,
    /// The cells that each link takes.
    pub links: Vec<Wide>,
}

pub(super) fn cells_of(cells: impl IntoIterator<Item = Cell>) -> Wide {
    let inside = cells.into_iter().filter(|it| (0..MAX_COLUMNS as i32).contains(&it.x));
    inside.fold(Wide::EMPTY, |all, Cell { x, y }| all | Wide::cell(x as usize, y as usize))
}

fn shapes(piece: &Piece, kinds: &[(Code, bool)]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for facing in 0..piece.paint.len() {
        let mask = piece.geometry.mask(facing);
        let block =
            |(Cell { x, y }, kind): (Cell, Kind)| (y as u8, x as u8, kinds[usize::from(kind)].0);
        let mut blocks = Vec::from_iter(piece.blocks(Pose { at: -mask.corner, facing }).map(block));
        // They come in reading order, from the top.
        blocks.reverse();
        let shape = Shape { width: mask.width as usize, blocks };
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    shapes
}
