//! What scripts draw on the well.

use super::Scene;
use crate::draw::{Canvas, Layout, Palette, Rect};
use crate::game::MarkStyle;
use crate::grid::Cell;

/// The mark that the player can turn off.
const GOAL: &str = "goal";

pub(super) fn draw_marks(canvas: &mut Canvas, layout: &Layout, palette: &Palette, scene: &Scene) {
    let state = scene.state;
    let stroke = (layout.cell / 10).max(layout.scale.hairline());
    for (_, mark) in state.notes.marks.iter().filter(|(id, _)| scene.shows_goal || *id != GOAL) {
        let mut marked = state.rules.empty_well();
        for &cell in mark.cells.iter().filter(|&&cell| state.board.well().contains(cell)) {
            marked.set(cell, true);
        }
        let color = palette.in_well(mark.color.into());
        let color = if mark.style == MarkStyle::Fill { color.faded(0.4) } else { color };
        // An edge lies astride the border between two cells, so that those which meet leave no notch.
        let edge = |x, y, width, height| {
            Rect::new(x - stroke / 2, y - stroke / 2, width + stroke, height + stroke)
        };
        let top = |run: Rect| edge(run.x, run.y, run.width, 0);
        let mut fill = |area| canvas.fill(area, color);

        let row = |y: i32| marked.rows().get(y as usize).copied().unwrap_or(0);
        for y in 0..marked.stack_height() {
            let runs = |cells| runs(cells, layout, y);
            match mark.style {
                MarkStyle::Fill => runs(row(y)).for_each(&mut fill),
                MarkStyle::Line => runs(row(y)).map(top).for_each(&mut fill),
                MarkStyle::Outline => {
                    let bottom = |run: Rect| top(run).moved(0, run.height);
                    let sides =
                        |run: Rect| [run.x, run.right()].map(|x| edge(x, run.y, 0, run.height));
                    runs(row(y) & !row(y + 1)).map(top).for_each(&mut fill);
                    runs(row(y) & !row(y - 1)).map(bottom).for_each(&mut fill);
                    runs(row(y)).flat_map(sides).for_each(&mut fill);
                }
            }
        }
    }
}

/// The area of each unbroken run of these cells of row `y`.
fn runs(mut cells: u64, layout: &Layout, y: i32) -> impl Iterator<Item = Rect> {
    std::iter::from_fn(move || {
        let x = cells.trailing_zeros();
        let length = cells.checked_shr(x)?.trailing_ones();
        cells &= u64::MAX.checked_shl(x + length).unwrap_or(0);
        let first = layout.cell_area(Cell { x: x as i32, y });
        Some(Rect { width: length as i32 * layout.cell, ..first })
    })
}
