//! Draws pieces outside the well.

use super::skin::Skin;
use super::{Canvas, Color, LookOptions, Palette, Rect};
use crate::compact::CompactSort;
use crate::game::{Emblem, Kind, Rules, State};
use crate::grid::{Cell, Pose};

const SAMPLES: usize = 7;
/// With this much room from the start, the previews of most games never change their size.
const MIN_SLOT: PieceSize = PieceSize { columns: 4, rows: 2 };

/// The box that some pieces fit in as they enter.
#[derive(Clone, Copy, Default)]
pub(crate) struct PieceSize {
    columns: i32,
    rows: i32,
}

impl PieceSize {
    /// Grows to take the pieces that are in the previews and in the hold slot.
    pub fn including(self, state: &State) -> Self {
        state.queue.iter().chain(&state.hold).fold(self, |size, &piece| {
            let geometry = state.geometry(piece);
            let mask = geometry.mask(geometry.spawn.facing);
            size.max(Self { columns: mask.width, rows: mask.height() })
        })
    }

    fn max(self, other: Self) -> Self {
        Self { columns: self.columns.max(other.columns), rows: self.rows.max(other.rows) }
    }
}

/// Draws a pack's pieces, each in the facing that it enters in.
#[derive(Clone, Copy)]
pub(crate) struct PiecePreviews<'a> {
    skin: Skin<'a>,
    /// The size in cells to leave for each piece.
    pub columns: i32,
    pub rows: i32,
}

impl<'a> PiecePreviews<'a> {
    pub fn new(rules: &'a Rules, looks: LookOptions) -> Self {
        Self::in_skin(Skin::new(rules, rules.tuning.theme, looks))
    }

    pub(super) fn in_skin(skin: Skin<'a>) -> Self {
        let pieces = skin.rules.pieces.iter();
        let masks = pieces.map(|piece| piece.geometry.mask(piece.geometry.spawn.facing));
        let (widths, heights) = masks.map(|mask| (mask.width, mask.height())).unzip();
        Self { skin, columns: largest_usual(widths), rows: largest_usual(heights) }
    }

    pub fn palette(&self) -> Palette {
        Palette::new(&self.skin.theme)
    }

    /// Leaves no room for pieces that are larger than any that has been `dealt`.
    pub(super) fn sized_for(self, dealt: PieceSize) -> Self {
        let PieceSize { columns, rows } = dealt.max(MIN_SLOT);
        Self { columns: self.columns.min(columns), rows: self.rows.min(rows), ..self }
    }

    /// Returns the largest cell size at which all but the outsize pieces fit in `area`.
    pub fn cell_fitting(&self, area: Rect) -> i32 {
        (area.width / self.columns).min(area.height / self.rows).max(1)
    }

    /// Draws a piece in the middle of `area`, with cells of at most `cell` pixels.
    pub fn draw(&self, canvas: &mut Canvas, piece: usize, area: Rect, cell: i32, opacity: f32) {
        let piece = &self.skin.rules.pieces[piece];
        let facing = piece.geometry.spawn.facing;
        let mask = piece.geometry.mask(facing);
        let cell = cell.min(area.width / mask.width).min(area.height / mask.height()).max(1);
        let area = area.centered(mask.width * cell, mask.height() * cell);
        let at = Cell { x: -mask.corner.x, y: -mask.corner.y };
        for (Cell { x, y }, kind, joins) in self.skin.blocks_of(piece, Pose { at, facing }) {
            let square = Rect::new(area.x + x * cell, area.bottom() - (y + 1) * cell, cell, cell);
            self.skin.draw(canvas, square, kind, joins, opacity);
        }
    }

    /// Draws as many pieces as are legible in `area`, in rows, and returns how many that is.
    pub fn draw_all(&self, canvas: &mut Canvas, area: Rect, largest_cell: i32) -> usize {
        let samples = self.samples();
        let count = samples.len() as i32;
        if count == 0 {
            self.draw_blocks(canvas, area, 2 * largest_cell);
            return 0;
        }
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
            self.draw(canvas, samples[n as usize], slot, cell, 1.0);
        }
        shown as usize
    }

    /// Draws `count` of the pieces in a row, or twice as many narrow ones, as large as fits.
    pub fn draw_few(&self, canvas: &mut Canvas, area: Rect, count: usize) {
        let samples = self.samples();
        if samples.is_empty() {
            return self.draw_blocks(canvas, area, area.height);
        }
        let count = (if self.columns < 3 { 2 * count } else { count }).min(samples.len());
        for n in 0..count {
            let slot = area.column(n, count, area.width / 24);
            let piece = samples[(2 * n + 1) * samples.len() / (2 * count)];
            self.draw(
                canvas,
                piece,
                slot,
                (slot.width / self.columns.min(3)).min(slot.height / 2),
                1.0,
            );
        }
    }

    /// Draws a few of the kinds of block in a row, for a pack that has no pieces.
    fn draw_blocks(&self, canvas: &mut Canvas, area: Rect, largest_cell: i32) {
        let rules = self.skin.rules;
        let kinds = (0..rules.kinds.len() as Kind).filter(|&kind| kind != rules.garbage);
        let blocks = Vec::from_iter((0..SAMPLES as i32).map(|x| Cell { x, y: 0 }).zip(kinds));
        let count = blocks.len() as i32;
        let row = area.centered(area.width.min(count * largest_cell), area.height);
        self.skin.draw_emblem(canvas, &Emblem::Blocks((count, 1), blocks), row, Color::TEXT);
    }

    /// Returns every piece, or an even sample if they are all one shape in many colours.
    fn samples(&self) -> Vec<usize> {
        let pieces = &self.skin.rules.pieces;
        let shape = |n: usize| &pieces[n].geometry.mask(pieces[n].geometry.spawn.facing).rows;
        let count = pieces.len();
        if count <= 2 * SAMPLES || (1..count).any(|n| shape(n) != shape(0)) {
            return (0..count).collect();
        }
        (0..SAMPLES).map(|n| (2 * n + 1) * count / (2 * SAMPLES)).collect()
    }
}

/// Returns the largest size, ignoring outliers over 1.5 times the upper quartile. Those pieces are
/// drawn smaller, so that the others need not be.
fn largest_usual(mut sizes: Vec<i32>) -> i32 {
    sizes.compact_sort_by(Ord::cmp);
    let most = sizes.iter().rev().nth((sizes.len() + 1) / 4).copied().unwrap_or(1);
    sizes.into_iter().rfind(|&size| 2 * size <= 3 * most).unwrap_or(most)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Catalog, Choice};

    #[test]
    fn one_shape_in_many_colours_is_only_sampled() {
        let shown = ["gems", "pento"].map(|name| {
            let pack = Catalog::default().load(&Choice::new(name)).unwrap();
            let mut canvas = Canvas::new(600, 600);
            let area = canvas.area();
            PiecePreviews::new(&pack.rules, LookOptions::default()).draw_all(&mut canvas, area, 20)
        });
        assert_eq!(shown, [SAMPLES, 18]);
    }
}
