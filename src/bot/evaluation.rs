//! The planner's evaluation: a weighted sum of features of a move and of the stack that it leaves.

use crate::grid::{Cell, Mask, Well, ones};

/// More is better. Whole numbers, so that the bot plays alike on every machine.
pub(crate) type Value = i64;

/// The weights that Scherrer et al. published as DT-10 (JMLR 16, 2015), in hundredths.
mod weight {
    use super::Value;

    /// The weight of each half row of height.
    pub const LANDING_HEIGHT: Value = -109;
    pub const ERODED_CELLS: Value = 242;
    pub const ROW_TRANSITIONS: Value = -217;
    pub const COLUMN_TRANSITIONS: Value = -331;
    pub const HOLES: Value = 95;
    pub const WELLS: Value = -222;
    pub const HOLE_DEPTH: Value = -81;
    pub const ROWS_WITH_HOLES: Value = -965;
    pub const DIVERSITY: Value = 127;
}

/// The penalty for each row of a piece that locks above the rim. It outweighs any stack.
pub(super) const ABOVE_THE_RIM: Value = -(1 << 32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Evaluation {
    pub move_value: Value,
    pub stack_value: Value,
}

/// Evaluates placements in one well. It is all inlined, so that `PlaneKind::accelerated` compiles
/// it with the processor's bit-counting instruction.
pub(super) struct Evaluator<'a> {
    stack: &'a [u64],
    full_row: u64,
    rim: i32,
    /// The stack after the placement being evaluated.
    after: Vec<u64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(well: &'a Well, rim: i32) -> Self {
        let after = Vec::with_capacity(well.height() as usize);
        Self { stack: well.stack(), full_row: well.full_row(), rim, after }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, mask: &Mask, at: Cell) -> Evaluation {
        let Cell { x, y } = mask.corner + at;
        let top = y + mask.height();
        self.after.clear();
        self.after.extend_from_slice(self.stack);
        self.after.resize(self.stack.len().max(top as usize), 0);

        let (mut lines, mut own_cells) = (0, 0);
        for (row, blocks) in self.after[y as usize..].iter_mut().zip(&mask.rows) {
            *row |= blocks << x;
            if *row == self.full_row {
                lines += 1;
                own_cells += popcount(*blocks);
            }
        }
        if lines > 0 {
            self.after.retain(|&row| row != self.full_row);
        }
        Evaluation {
            move_value: weight::LANDING_HEIGHT * Value::from(y + top - 1)
                + weight::ERODED_CELLS * lines * own_cells
                + ABOVE_THE_RIM * Value::from((top - self.rim).max(0)),
            stack_value: self.roughness() + self.holes() + self.wells() + self.diversity(),
        }
    }

    /// Row and column transitions: the changes between taken and free cells.
    #[inline(always)]
    fn roughness(&self) -> Value {
        let (mut along, mut up, mut below) = (0, 0, self.full_row);
        for &row in &self.after {
            // Between solid walls, each gap makes two changes. An empty row has one gap too.
            let free = self.full_row & !row;
            along += 2 * (popcount(free & !(free << 1)) - 1);
            up += popcount(row ^ below);
            below = row;
        }
        weight::ROW_TRANSITIONS * along + weight::COLUMN_TRANSITIONS * (up + popcount(below))
    }

    /// Free cells under a block, the rows that have one, and the blocks over them.
    #[inline(always)]
    fn holes(&self) -> Value {
        let (mut value, mut covered, mut hollow) = (0, 0, 0);
        for (&downwards, &upwards) in self.after.iter().rev().zip(&self.after) {
            let holes = covered & !downwards;
            value += weight::HOLES * popcount(holes)
                + weight::ROWS_WITH_HOLES * Value::from(holes != 0)
                + weight::HOLE_DEPTH * popcount(upwards & hollow);
            covered |= downwards;
            hollow |= !upwards;
        }
        value
    }

    /// Wells: shafts that start between two blocks, each counting 1 + 2 + … to its depth.
    #[inline(always)]
    fn wells(&self) -> Value {
        let (mut total, mut shafts) = (0, 0);
        for (y, &row) in self.after.iter().enumerate().rev() {
            let free = self.full_row & !row;
            let mouths = free & !(free << 1 | free >> 1) & !shafts;
            shafts = shafts & free | mouths;
            for x in ones(mouths) {
                let rows = self.after[..=y].iter().rev();
                let depth = rows.take_while(|&row| row >> x & 1 == 0).count() as Value;
                total += depth * (depth + 1) / 2;
            }
        }
        weight::WELLS * total
    }

    /// Pattern diversity: how many of the height differences from -2 to 2 occur between
    /// neighbouring columns.
    #[inline(always)]
    fn diversity(&self) -> Value {
        let (mut steps, mut covered) = ([0; 5], 0);
        // The columns whose tops are one row higher, and two.
        let (mut one_up, mut two_up) = (0, 0);
        for row in self.after.iter().rev().chain([&self.full_row]) {
            let tops = row & !covered;
            let neighbours = [two_up << 1, one_up << 1, tops << 1, one_up >> 1, two_up >> 1];
            steps.iter_mut().zip(neighbours).for_each(|(step, other)| *step |= tops & other);
            (covered, one_up, two_up) = (covered | row, tops, one_up);
        }
        weight::DIVERSITY * steps.iter().filter(|&&step| step != 0).count() as Value
    }
}

#[inline(always)]
pub(super) fn popcount(bits: u64) -> Value {
    bits.count_ones().into()
}
