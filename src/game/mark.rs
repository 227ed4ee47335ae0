//! What scripts draw on the well and on the areas beside it. No rule depends on it.

use super::{AreaId, Emblem, Kind, Rgb};
use crate::grid::Cell;
use crate::text::named_enum;

/// A drawing from `game:mark`. `docs/reference/stage.md` defines each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub area: AreaId,
    /// They may lie outside the area.
    pub cells: Vec<Cell>,
    /// The block on each of the first cells, if the mark is a piece or has a `block`.
    pub kinds: Vec<Kind>,
    /// The bottom-left corner of the piece's picture, or else of the box round the cells.
    pub corner: Cell,
    pub color: Option<Rgb>,
    /// `None` draws only the blocks, the emblem and the text.
    pub style: Option<MarkStyle>,
    pub emblem: Option<Emblem>,
    pub text: String,
    pub rides: bool,
}

named_enum! {
    enum MarkStyle {
        /// An outline of the area that the cells cover.
        Outline = "outline",
        Fill = "fill",
        /// A line along the top of each cell.
        Line = "line",
        /// Hollow blocks, as where a piece would land.
        Ghost = "ghost",
    }
}

/// Returns the bottom-left and the top-right corner of the box round `cells`, if there are any.
pub(crate) fn bounds(cells: impl IntoIterator<Item = Cell>) -> Option<(Cell, Cell)> {
    let boxes = cells.into_iter().map(|cell| (cell, cell));
    boxes.reduce(|(low, high), (cell, _)| {
        let low = Cell { x: low.x.min(cell.x), y: low.y.min(cell.y) };
        (low, Cell { x: high.x.max(cell.x), y: high.y.max(cell.y) })
    })
}
