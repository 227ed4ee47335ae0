//! The model of a pack's clears: where a piece lands, what pops, and what falls.

use std::ops::Range;

use super::bits::{Bits, Wide};
use super::board::{Board, Code, Heights};
use crate::game::Pattern;

/// All that the model knows of a pack.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub width: usize,
    pub rim: usize,
    /// The rows in which blocks stay, and those in which they pop.
    pub rows: usize,
    pub popping_rows: usize,
    pub pattern: Pattern,
    /// How many blocks pop together.
    pub size: usize,
    pub colours: usize,
    pub pieces_stay_whole: bool,
    pub has_fixed_blocks: bool,
    /// The cells in which pieces enter.
    pub entry: Wide,
    /// For each piece, the facings that differ.
    pub pieces: Vec<Vec<Shape>>,
}

/// A facing of a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub width: usize,
    /// Each block's row and column from the bottom left corner, lowest first.
    pub blocks: Vec<(u8, u8, Code)>,
}

/// What one piece has set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Chain {
    pub links: u32,
    /// The coloured blocks that popped.
    pub blocks: u32,
    /// The foreign blocks that popped.
    pub freed: u32,
}

pub(super) struct Physics<B> {
    pub layout: Layout,
    /// Whether columns can have gaps, which makes falling slower to work out.
    pub has_gaps: bool,
    pub popping: B,
    pub entry: B,
    pub floor: B,
    /// The column in which pieces enter, and the tallest column that they can pass over.
    pub entry_column: usize,
    passable: u8,
    /// Each cell by itself, column by column. Those in which no block stays are empty.
    cells: Vec<B>,
}

/// The cells of a column in `Physics::cells`. No piece lands higher.
const STRIDE: usize = 64;

impl<B: Bits> Physics<B> {
    pub fn new(layout: &Layout) -> Self {
        let corner = |rows| Wide::corner(layout.width, rows);
        let cell = |n| B::from_wide(Wide::cell(n / STRIDE, n % STRIDE) & corner(layout.rows));
        let entry_column = layout.entry.0.iter().position(|&it| it != 0).unwrap_or(0);
        Self {
            layout: layout.clone(),
            has_gaps: layout.pieces_stay_whole || layout.has_fixed_blocks,
            popping: B::from_wide(corner(layout.popping_rows)),
            entry: B::from_wide(layout.entry),
            floor: B::from_wide(corner(1)),
            entry_column,
            passable: layout.entry.0[entry_column].trailing_zeros() as u8,
            cells: (0..layout.width * STRIDE).map(cell).collect(),
        }
    }

    #[inline(always)]
    pub fn cell(&self, x: usize, y: u8) -> B {
        self.cells[x * STRIDE + usize::from(y) % STRIDE]
    }

    /// The columns that a piece can get to.
    #[inline(always)]
    pub fn open_columns(&self, heights: &Heights) -> Range<usize> {
        let (mut left, mut right) = (self.entry_column, self.entry_column + 1);
        while left > 0 && heights[left - 1] <= self.passable {
            left -= 1;
        }
        while right < self.layout.width && heights[right] <= self.passable {
            right += 1;
        }
        left..right
    }

    /// Drops a shape straight down, with its left edge in column `left`.
    #[inline(always)]
    pub fn drop(&self, board: &mut Board<B>, mut heights: Heights, shape: &Shape, left: usize) {
        if !self.layout.pieces_stay_whole {
            for &(_, dx, code) in &shape.blocks {
                let x = left + usize::from(dx);
                board.add(self.cell(x, heights[x]), code);
                heights[x] += 1;
            }
            return;
        }
        let rest = |&(dy, dx, _): &(u8, u8, _)| heights[left + usize::from(dx)].saturating_sub(dy);
        let (bottom, mut piece) = (shape.blocks.iter().map(rest).fold(0, u8::max), B::empty());
        for &(dy, dx, code) in &shape.blocks {
            let cell = self.cell(left + usize::from(dx), bottom + dy);
            board.add(cell, code);
            piece = piece | cell;
        }
        board.tie(piece);
    }

    /// Pops and drops blocks until the board is still. `watch` is given the cells of each link.
    #[inline(always)]
    pub fn settle(&self, board: &mut Board<B>, mut watch: impl FnMut(B)) -> u32 {
        let mut links = 0;
        loop {
            let live = board.coloured() & self.popping;
            let mut gone = self.pops(board, live);
            if gone.is_empty() {
                return links;
            }
            gone = gone | gone.beside() & board.nuisance();
            watch(gone);
            if self.has_gaps {
                let mut fallen = *board;
                fallen.remove(gone);
                fallen.fall(self.floor);
                *board = fallen;
            } else {
                board.collapse(gone);
            }
            links += 1;
        }
    }

    /// As `settle`, but it also counts the blocks.
    #[inline(always)]
    pub fn fire(&self, board: &mut Board<B>, watch: impl FnMut(B)) -> Chain {
        let before = *board;
        let links = self.settle(board, watch);
        if links == 0 {
            return Chain::default();
        }
        let blocks = before.coloured().count() - board.coloured().count();
        Chain { links, blocks, freed: before.foreign().count() - board.foreign().count() }
    }

    /// The blocks of `live` that are in a group or a line that is large enough.
    #[inline(always)]
    fn pops(&self, board: &Board<B>, live: B) -> B {
        let (right, up) = (board.matches(live, B::left), board.matches(live, B::down));
        match self.layout.pattern {
            Pattern::Groups => self.groups(right, up),
            Pattern::Lines(directions) => {
                let rising = || board.matches(live, |it| it.left().down());
                self.lines(directions, right, up, || {
                    [rising(), board.matches(live, |it| it.left().up())]
                })
            }
        }
    }

    /// Whether any of these blocks, which are of one colour, would pop.
    #[inline(always)]
    pub fn would_pop(&self, own: B) -> bool {
        let (right, up) = (own & own.left(), own & own.down());
        let popped = match self.layout.pattern {
            Pattern::Groups if self.layout.size <= 4 => self.cores(right, up),
            Pattern::Groups => self.groups(right, up),
            Pattern::Lines(directions) => self
                .lines(directions, right, up, || [own & own.left().down(), own & own.left().up()]),
        };
        !popped.is_empty()
    }

    /// At least one block of each group that is large enough, or that has four. `right` and `up`
    /// are the blocks that match their neighbour on that side.
    #[inline(always)]
    fn cores(&self, right: B, up: B) -> B {
        let (left, down) = (right.right(), up.up());
        let (across, upright) = (left | right, up | down);
        let (both_across, both_upright) = (left & right, up & down);
        let two_sides = across & upright | both_across | both_upright;
        match self.layout.size {
            2 => right | up,
            3 => two_sides,
            // Of four, one touches three others, or two that each touch two are side by side.
            _ => {
                both_across & upright
                    | both_upright & across
                    | two_sides & (right & two_sides.left() | up & two_sides.down())
            }
        }
    }

    #[inline(always)]
    fn groups(&self, right: B, up: B) -> B {
        let cores = self.cores(right, up);
        if cores.is_empty() {
            cores
        } else if self.layout.size <= 4 {
            flood(cores, right, up)
        } else {
            self.large_groups(cores, right, up)
        }
    }

    fn large_groups(&self, mut cores: B, right: B, up: B) -> B {
        let mut popped = B::empty();
        for x in 0..self.layout.width {
            while cores.column(x) != 0 {
                let group = flood(self.cell(x, cores.column(x).trailing_zeros() as u8), right, up);
                cores = cores.without(group);
                if group.count() as usize >= self.layout.size {
                    popped = popped | group;
                }
            }
        }
        popped
    }

    #[inline(always)]
    fn lines(&self, directions: [bool; 3], right: B, up: B, aslant: impl Fn() -> [B; 2]) -> B {
        let ([has_across, has_up, has_diagonal], mut popped) = (directions, B::empty());
        if has_across {
            popped = self.runs(right, B::right, B::left);
        }
        if has_up {
            popped = popped | self.runs(up, B::up, B::down);
        }
        if has_diagonal {
            let [rising, falling] = aslant();
            popped = popped
                | self.runs(rising, |it| it.right().up(), |it| it.left().down())
                | self.runs(falling, |it| it.right().down(), |it| it.left().up());
        }
        popped
    }

    /// The lines in one direction, given the blocks that match the next one along it.
    #[inline(always)]
    fn runs(&self, matching: B, forward: impl Fn(B) -> B, back: impl Fn(B) -> B) -> B {
        let mut cells = matching;
        for _ in 2..self.layout.size {
            cells = cells & back(cells);
        }
        if !cells.is_empty() {
            for _ in 1..self.layout.size {
                cells = cells | forward(cells);
            }
        }
        cells
    }
}

#[inline(always)]
fn flood<B: Bits>(mut cells: B, right: B, up: B) -> B {
    let grown =
        |it: B| it | (it & right).right() | it.left() & right | (it & up).up() | it.down() & up;
    // Most groups are whole after two steps, and a test costs more than a step.
    cells = grown(grown(cells));
    loop {
        let more = grown(cells);
        if (more ^ cells).is_empty() {
            return cells;
        }
        cells = more;
    }
}
