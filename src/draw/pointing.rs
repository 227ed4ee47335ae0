//! Turns the pointer's pixel into a cell, and places the mark that rides under it.

use super::layout::Grid;
use super::{Layout, Rect};
use crate::game::{AreaCell, Mark, State, bounds};
use crate::grid::Cell;

/// How far over a finger a riding mark is drawn, in units.
const CLEAR_OF_A_FINGER: i32 = 44;

/// Where a mouse, a pen or a finger is in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PointerPixel {
    pub x: i32,
    pub y: i32,
    pub is_finger: bool,
}

impl Layout {
    /// Returns the cell that scripts are told of: the one under the pointer or, while a mark rides,
    /// that of the mark's corner.
    pub fn cell_at(&self, state: &State, pointer: PointerPixel) -> Option<AreaCell> {
        let grids = state.rules.area_ids().filter_map(|id| Some((id, self.grid(id)?)));
        let riding = state.notes.riding_mark().and_then(|mark| self.ride(mark, pointer));
        let Some((mark, picture)) = state.notes.riding_mark().zip(riding) else {
            let (id, grid) = { grids }.find(|(_, it)| it.rect.contains(pointer.x, pointer.y))?;
            let x = (pointer.x - grid.rect.x) / grid.cell;
            let y = (grid.rect.bottom() - grid.lift - 1 - pointer.y).div_euclid(grid.cell);
            return AreaCell::new(id, Cell { x, y });
        };

        let overlap = |(_, grid): &(_, Grid)| {
            let shared = grid.rect.intersect(picture);
            i64::from(shared.width) * i64::from(shared.height)
        };
        let (id, grid) = grids.filter(|it| overlap(it) > 0).max_by_key(overlap)?;
        // The picture keeps its middle, whatever the size of this grid's cells.
        let (low, high) = bounds(mark.cells.iter().copied())?;
        let nearest = |middle: i32, cells: i32| {
            (2 * middle - (cells - 1) * grid.cell).div_euclid(2 * grid.cell)
        };
        let (x, y) = picture.middle();
        let x = nearest(x - grid.rect.x, high.x - low.x + 1);
        let y = nearest(grid.rect.bottom() - grid.lift - y, high.y - low.y + 1);
        AreaCell::new(id, Cell { x, y } - low + mark.corner)
    }

    /// Returns the box of a riding mark's cells, which are the size of the well's.
    pub(super) fn ride(&self, mark: &Mark, pointer: PointerPixel) -> Option<Rect> {
        let (low, high) = bounds(mark.cells.iter().copied())?;
        let (width, height) = ((high.x - low.x + 1) * self.cell, (high.y - low.y + 1) * self.cell);
        let lift =
            if pointer.is_finger { height / 2 + self.scale.px(CLEAR_OF_A_FINGER) } else { 0 };
        Some(Rect::new(pointer.x, pointer.y - lift, 0, 0).centered(width, height))
    }

    /// Returns the longest move of the pointer, in pixels, that cannot pass over a whole cell.
    pub fn pointer_step(&self, state: &State) -> i32 {
        let cells = state.rules.area_ids().filter_map(|id| Some(self.grid(id)?.cell));
        (cells.min().unwrap_or(1) / 2).max(1)
    }
}
