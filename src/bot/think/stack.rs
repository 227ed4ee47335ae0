//! The rows of a well up to its highest block, and the features of their shape.
//!
//! It is all inlined, so that `PlaneKind::accelerated` compiles it for the processor's
//! instructions.

use super::{Value, Weights};
use crate::bot::evaluation::popcount;
use crate::game::Feature::*;
use crate::game::Rules;
use crate::grid::{Cell, Mask};

const MAX_ROWS: usize = 128;

pub(super) struct StackRows {
    /// Only the first `height` rows are valid.
    rows: [u64; MAX_ROWS],
    /// For each row, the cells that are taken or have a block above. `find_holes` fills it in.
    covered: [u64; MAX_ROWS],
    height: usize,
    width: i32,
    full_row: u64,
    rim: usize,
    /// The columns in which pieces enter.
    entry: u64,
}

impl StackRows {
    pub fn new(rules: &Rules) -> Self {
        let columns = |piece: &crate::game::Piece| {
            let cells = piece.geometry.cells(piece.geometry.spawn);
            cells.fold(0, |columns, cell| columns | 1_u64.unbounded_shl(cell.x as u32))
        };
        Self {
            rows: [0; _],
            covered: [0; _],
            height: 0,
            width: rules.width,
            full_row: rules.empty_well().full_row(),
            rim: rules.height as usize,
            entry: rules.pieces.iter().map(columns).fold(0, |all, it| all | it),
        }
    }

    #[inline(always)]
    pub fn load(&mut self, rows: &[u64]) {
        self.height = rows.len();
        self.rows[..rows.len()].copy_from_slice(rows);
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        &self.rows[..self.height]
    }

    /// The free cells of a row that is not under the floor.
    #[inline(always)]
    pub fn free(&self, y: usize) -> u64 {
        self.full_row & !self.rows().get(y).unwrap_or(&0)
    }

    /// Whether `mask` fits, with the bottom-left cell of its box at `place`.
    #[inline(always)]
    pub fn fits(&self, mask: &Mask, place: Cell) -> bool {
        self.avoids(self.rows(), mask, place)
    }

    /// Whether `mask` fits with nothing above it, as of the latest `find_holes`.
    #[inline(always)]
    pub fn is_in_the_open(&self, mask: &Mask, place: Cell) -> bool {
        self.avoids(&self.covered[..self.height], mask, place)
    }

    #[inline(always)]
    fn avoids(&self, rows: &[u64], mask: &Mask, Cell { x, y }: Cell) -> bool {
        let from_y = rows.get(y as usize..).unwrap_or_default();
        x >= 0
            && y >= 0
            && x + mask.width <= self.width
            && mask.rows.iter().zip(from_y).all(|(blocks, row)| blocks << x & row == 0)
    }

    /// How many rows `mask` would fill.
    #[inline(always)]
    pub fn lines_of(&self, mask: &Mask, Cell { x, y }: Cell) -> usize {
        (y as usize..).zip(&mask.rows).filter(|&(y, blocks)| blocks << x == self.free(y)).count()
    }

    /// Adds a piece and takes out the rows that it fills, which it gives as bits.
    #[inline(always)]
    pub fn add(&mut self, mask: &Mask, Cell { x, y }: Cell) -> u128 {
        let (bottom, mut filled) = (y as usize, 0);
        for (y, blocks) in (bottom..MAX_ROWS).zip(&mask.rows) {
            while self.height <= y {
                self.rows[self.height] = 0;
                self.height += 1;
            }
            self.rows[y] |= blocks << x;
            if self.rows[y] == self.full_row {
                filled |= 1 << y;
            }
        }
        if filled != 0 {
            let top = std::mem::replace(&mut self.height, bottom);
            for y in bottom..top {
                self.rows[self.height] = self.rows[y];
                self.height += usize::from(self.rows[y] != self.full_row);
            }
        }
        filled
    }

    /// Updates `covered`, and gives the lowest and the highest row with a hole.
    #[inline(always)]
    pub fn find_holes(&mut self) -> Option<(usize, usize)> {
        let (mut over, mut lowest, mut highest) = (0, usize::MAX, 0);
        for y in (0..self.height.min(MAX_ROWS)).rev() {
            let has_hole = over & !self.rows[y] != 0;
            lowest = if has_hole { y } else { lowest };
            highest = highest.max(if has_hole { y } else { 0 });
            over |= self.rows[y];
            self.covered[y] = over;
        }
        (lowest != usize::MAX).then_some((lowest, highest))
    }

    /// The value of the stack's shape. `holes` is what `find_holes` gave. At most `tallest` rows
    /// count as ready to clear.
    #[inline(always)]
    pub fn value(&self, holes: Option<(usize, usize)>, tallest: Value, weights: &Weights) -> Value {
        let outline = self.heights(weights) + self.surface(tallest, weights);
        let Some((lowest, highest)) = holes else { return outline };
        outline + self.holes(lowest, weights) + self.digging(highest, weights)
    }

    #[inline(always)]
    fn heights(&self, weights: &Weights) -> Value {
        let over = |rows: usize| self.height.saturating_sub(rows) as Value;
        let upper_half = self.covered.get(self.rim / 2..self.height).unwrap_or_default();
        let in_the_way = upper_half.iter().filter(|&row| row & self.entry != 0).count() as Value;
        weights[Height] * over(0)
            + weights[UpperHalf] * over(self.rim / 2)
            + weights[UpperQuarter] * over(self.rim * 3 / 4)
            + weights[Entry] * in_the_way * in_the_way
    }

    /// The deepest column is taken to be kept open on purpose, so it does not count as roughness.
    #[inline(always)]
    fn surface(&self, tallest: Value, weights: &Weights) -> Value {
        let (full, covered) = (self.full_row, &self.covered[..self.height]);
        let deepest = full & !covered.iter().find(|&&row| row != full).unwrap_or(&0);
        let well = if deepest & 1 == 1 { 1 } else { 1 << deepest.ilog2() };
        let (left_of_well, inner) = (well - 1, full >> 2);

        let (mut gaps, mut bumps, mut cliffs, mut shafts, mut ready) = (0, 0, 0, 0, 0);
        let (mut steps_below, mut tall_steps_below, mut shafts_below) = (0, 0, 0);
        for (&row, &covered) in self.rows().iter().zip(covered) {
            let (free, open) = (full & !row, full & !covered);
            gaps += popcount(free & !(free << 1)) - 1;
            ready += Value::from(free == well && open == well);

            let closed_up = covered & left_of_well | covered >> 1 & !left_of_well;
            let steps = (closed_up ^ closed_up >> 1) & inner;
            bumps += popcount(steps);
            cliffs += popcount(steps & tall_steps_below);
            (steps_below, tall_steps_below) = (steps, steps & steps_below);

            let narrow = open & !(open << 1 | open >> 1 | well);
            shafts += popcount(narrow & shafts_below);
            shafts_below = narrow;
        }
        let is_at_an_edge = well & (1 | !(full >> 1)) != 0;
        weights[RowChanges] * 2 * gaps
            + weights[Bumps] * bumps
            + weights[Cliffs] * cliffs
            + weights[Shafts] * shafts
            + (weights[Ready] + weights[EdgeWell] * Value::from(is_at_an_edge)) * ready.min(tallest)
    }

    #[inline(always)]
    fn holes(&self, lowest: usize, weights: &Weights) -> Value {
        let (mut holes, mut rows, mut overhangs, mut cover, mut roofs) = (0, 0, 0, 0, 0);
        let (mut hollow, mut below) = (0, 0);
        for (&row, &covered) in self.rows().iter().zip(&self.covered).skip(lowest) {
            let (here, open) = (covered & !row, self.full_row & !covered);
            holes += popcount(here);
            rows += Value::from(here != 0);
            overhangs += popcount(here & (open << 1 & open << 2 | open >> 1 & open >> 2));
            cover += popcount(row & hollow);
            roofs += popcount(row & below);
            (hollow, below) = (hollow | here, here);
        }
        weights[Holes] * holes
            + weights[HoleRows] * rows
            + weights[Overhangs] * overhangs
            + weights[Cover] * cover
            + weights[ColumnChanges] * 2 * roofs
    }

    /// The cells to be filled before the highest hole is open, and before the next one is.
    #[inline(always)]
    fn digging(&self, highest: usize, weights: &Weights) -> Value {
        let holes_in = |y: usize| self.covered[y] & !self.rows[y];
        let first = holes_in(highest);
        let next = (0..highest).rev().map(|y| holes_in(y) & !first).find(|&holes| holes != 0);
        let (mut over_first, mut over_next) = (0, 0);
        for &row in &self.rows()[highest + 1..] {
            let free = popcount(self.full_row & !row);
            over_first += free * Value::from(row & first != 0);
            over_next += free * Value::from(row & first == 0 && row & next.unwrap_or(0) != 0);
        }
        weights[Digging] * over_first + weights[DiggingNext] * over_next
    }
}

/// For each kind of block, whether no piece is made of it, as with garbage.
pub(super) fn foreign_kinds(rules: &Rules) -> Vec<bool> {
    let mut is_foreign = vec![!rules.pieces.is_empty(); rules.kinds.len()];
    is_foreign[usize::from(rules.garbage)] = true;
    for &kind in rules.pieces.iter().flat_map(|piece| piece.paint.iter().flatten()) {
        is_foreign[usize::from(kind)] = false;
    }
    is_foreign
}
