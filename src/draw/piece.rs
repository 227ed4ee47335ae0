//! Pieces outside the well.

use super::{Canvas, Color, Rect, Tile};
use crate::game::{Kind, Rules};
use crate::grid::{Cell, Pose};

impl Canvas {
    /// A tile of one kind. A declared block whose mark is a symbol bears that, in place of a pattern.
    pub(super) fn block(
        &mut self,
        area: Rect,
        rules: &Rules,
        kind: Kind,
        patterns: bool,
        opacity: f32,
    ) {
        let mark = rules.kind(kind).mark;
        let declared = usize::from(kind) >= rules.pieces.len() && kind != rules.garbage;
        let marked = declared && !mark.is_alphanumeric() && mark != '#' && area.width >= 8;
        let tile = Tile::of(rules, kind, patterns && !marked);
        self.faded_tile(area, tile, opacity);
        if marked {
            let ink = if tile.color.brightness() < 0.5 { Color::WHITE } else { Color::WELL };
            self.emblem(mark, area.inset(area.width / 4, area.width / 4), ink.faded(opacity));
        }
    }
}

/// Draws a pack's pieces, each as it enters the well.
#[derive(Clone, Copy)]
pub(crate) struct Portraits<'a> {
    rules: &'a Rules,
    patterns: bool,
    /// The most columns that any piece has.
    pub columns: i32,
    /// The most rows that any piece has.
    pub rows: i32,
}

impl<'a> Portraits<'a> {
    pub fn new(rules: &'a Rules, patterns: bool) -> Self {
        let masks =
            rules.pieces.iter().map(|piece| piece.geometry.mask(piece.geometry.spawn.facing));
        let (columns, rows) = masks.fold((1, 1), |(columns, rows), mask| {
            (mask.width.max(columns), mask.height().max(rows))
        });
        Self { rules, patterns, columns, rows }
    }

    /// The largest cell at which every piece fits in `area`.
    pub fn cell_fitting(&self, area: Rect) -> i32 {
        (area.width / self.columns).min(area.height / self.rows).max(1)
    }

    /// In the middle of `area`, with cells of at most `cell` pixels.
    pub fn draw(&self, canvas: &mut Canvas, piece: usize, area: Rect, cell: i32, opacity: f32) {
        let piece = &self.rules.pieces[piece];
        let facing = piece.geometry.spawn.facing;
        let mask = piece.geometry.mask(facing);
        let cell = cell.min(area.width / mask.width).min(area.height / mask.height()).max(1);
        let area = area.centered(mask.width * cell, mask.height() * cell);
        let at = Cell { x: -mask.corner.x, y: -mask.corner.y };
        for (Cell { x, y }, kind) in piece.blocks(Pose { at, facing }) {
            let square = Rect::new(area.x + x * cell, area.bottom() - (y + 1) * cell, cell, cell);
            canvas.block(square, self.rules, kind, self.patterns, opacity);
        }
    }

    /// As many of the pieces as can be made out in `area`, in rows. It tells how many that is.
    pub fn draw_all(&self, canvas: &mut Canvas, area: Rect, largest_cell: i32) -> usize {
        let count = self.rules.pieces.len() as i32;
        let grid = |cell: i32| {
            let [across, down] = [(area.width, self.columns), (area.height, self.rows)]
                .map(|(room, cells)| ((room + cell) / ((cells + 1) * cell)).max(1));
            (across, down)
        };
        let smallest = (largest_cell / 5).max(1);
        let holds_all = |&cell: &i32| grid(cell).0 * grid(cell).1 >= count;
        let largest = largest_cell.min(self.cell_fitting(area));
        let cell =
            (smallest..=largest).rev().find(holds_all).unwrap_or(smallest.min(largest).max(1));

        let (across, down) = grid(cell);
        let shown = count.min(across * down);
        let down = (shown + across - 1) / across;
        let across = (shown + down - 1) / down;
        let (width, height) = ((self.columns + 1) * cell, (self.rows + 1) * cell);
        let sheet = area.centered(across * width, down * height);
        for n in 0..shown {
            let slot =
                Rect { width, height, ..sheet }.moved(n % across * width, n / across * height);
            self.draw(canvas, n as usize, slot, cell, 1.0);
        }
        shown as usize
    }
}
