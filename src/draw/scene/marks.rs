//! The marks that scripts draw on the well and its areas.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Scene;
use crate::compact::CompactCollect;
use crate::draw::layout::Grid;
use crate::draw::skin::Skin;
use crate::draw::{Canvas, Color, Face, Layout, Palette, Rect, Scale, Style, Tile};
use crate::game::{Block, Kind, Mark, MarkStyle, bounds};
use crate::grid::Cell;

/// The id of the mark that the player can turn off.
const GOAL: &str = "goal";
/// The colour of a mark that gives none.
const WHITE: Color = Color::hex(0xe8ecf4);
/// The limit on the blocks and emblems that marks draw in one frame: twice the largest well.
const MAX_TILES: usize = 16_384;
/// The sizes that a mark's text stays between, in units.
const TEXT_SIZES: (i32, i32) = (12, 44);

impl Scene<'_> {
    pub(super) fn draw_marks(&self, canvas: &mut Canvas, layout: &Layout, palette: &Palette) {
        let riding = self.riding_grid(layout).map(|(mark, ..)| Rc::as_ptr(mark));
        let mut painter = self.mark_painter(layout, palette);
        for (id, mark) in &self.state.notes.marks {
            let is_shown = (self.shows_goal || id != GOAL) && riding != Some(Rc::as_ptr(mark));
            let Some(grid) = layout.grid(mark.area).filter(|_| is_shown) else { continue };
            let (width, height) = self.state.rules.area_size(mark.area);
            let has_risen = grid.lift > 0;
            let is_inside = |&(Cell { x, y }, _): &(Cell, _)| {
                (0..width).contains(&x) && (-i32::from(has_risen)..height).contains(&y)
            };
            // Row 0 shows only in the gap under a stack that has risen.
            let floor = if has_risen { grid.rect.bottom() } else { canvas.area().bottom() };
            canvas.clipped(Rect { height: floor, ..canvas.area() }, |canvas| {
                painter.draw(canvas, grid, mark, blocks(mark).filter(is_inside), id == GOAL);
            });
        }
    }

    pub(super) fn draw_riding_mark(&self, canvas: &mut Canvas, layout: &Layout, palette: &Palette) {
        let Some((mark, grid, low)) = self.riding_grid(layout) else { return };
        let blocks = blocks(mark).map(|(cell, kind)| (cell - low, kind));
        let blocks = blocks.filter(|(cell, _)| cell.x < u64::BITS as i32);
        self.mark_painter(layout, palette).draw(canvas, grid, mark, blocks, false);
    }

    /// Returns the riding mark, a grid that is placed for it, and its cell at that grid's origin.
    /// With no pixel known, as in a replay, it goes by the pointer's cell.
    fn riding_grid(&self, layout: &Layout) -> Option<(&Rc<Mark>, Grid, Cell)> {
        let mark = self.state.notes.riding_mark()?;
        let (low, _) = bounds(mark.cells.iter().copied())?;
        let by_cell = || {
            let at = self.state.pointer.at?;
            let grid = layout.grid(at.area).filter(|grid| grid.cell == layout.cell)?;
            Some(grid.cell_area(at.cell() - mark.corner + low))
        };
        let rect = self.pointer.and_then(|pointer| layout.ride(mark, pointer)).or_else(by_cell)?;
        Some((mark, Grid { rect, cell: layout.cell, lift: 0 }, low))
    }

    fn mark_painter<'a>(&'a self, layout: &Layout, palette: &'a Palette) -> MarkPainter<'a> {
        MarkPainter { skin: self.skin(), palette, scale: layout.scale, tiles_left: MAX_TILES }
    }
}

/// Iterates over a mark's cells, each with the kind of block that is drawn there, if any.
fn blocks(mark: &Mark) -> impl Iterator<Item = (Cell, Option<Kind>)> {
    mark.cells.iter().enumerate().map(|(index, &cell)| (cell, mark.kinds.get(index).copied()))
}

struct MarkPainter<'a> {
    skin: Skin<'a>,
    palette: &'a Palette,
    scale: Scale,
    tiles_left: usize,
}

impl MarkPainter<'_> {
    fn draw(
        &mut self,
        canvas: &mut Canvas,
        grid: Grid,
        mark: &Mark,
        blocks: impl Iterator<Item = (Cell, Option<Kind>)>,
        is_goal: bool,
    ) {
        let blocks: BTreeMap<Cell, Option<Kind>> = blocks.compact_collect();
        let own_color = mark.kinds.first().map(|&kind| self.skin.rules.kind(kind).color);
        let color = self.palette.in_well(mark.color.or(own_color).map_or(WHITE, Color::from));
        match mark.style {
            None | Some(MarkStyle::Ghost) => {}
            Some(style) => self.draw_lines(canvas, grid, &blocks, (style, is_goal), color),
        }

        let has_tiles =
            matches!(mark.style, None | Some(MarkStyle::Ghost)) || mark.emblem.is_some();
        let count = if has_tiles { blocks.len().min(self.tiles_left) } else { 0 };
        self.tiles_left -= count;
        let block_at = |cell| Some(Block { kind: (*blocks.get(&cell)?)?, tick: 0, serial: 1 });
        for &cell in blocks.keys().take(count) {
            let area = grid.cell_area(cell);
            let block = block_at(cell).map(|it| (it.kind, self.skin.joins(cell, it, block_at)));
            let tile =
                block.map_or(Tile::plain(color), |(kind, joins)| self.skin.tile(kind, joins));
            match (mark.style, block, mark.color) {
                (Some(MarkStyle::Ghost), ..) => {
                    let color = mark.color.map_or(tile.nearest_shade(tile.color), Color::from);
                    canvas.tile(area, Tile { color: self.palette.in_well(color), ..tile.hollow() });
                }
                (None, Some((kind, joins)), None) => self.skin.draw(canvas, area, kind, joins, 1.0),
                (None, Some(_), Some(tint)) => {
                    canvas.tile(area, Tile { color: tint.into(), ..tile })
                }
                _ => {}
            }
            if let Some(emblem) = &mark.emblem {
                self.skin.draw_emblem(
                    canvas,
                    emblem,
                    area.inset(area.width / 8, area.width / 8),
                    self.ink(mark, color),
                );
            }
        }

        if let Some((low, high)) = bounds(blocks.keys().copied()).filter(|_| !mark.text.is_empty())
        {
            let area = grid.cell_area(low).union(grid.cell_area(high)).inset(grid.cell / 10, 0);
            let [min, max] = [TEXT_SIZES.0, TEXT_SIZES.1].map(|units| self.scale.px(units));
            let style =
                Style::new(Face::Bold, (area.height * 3 / 5).min(max), self.ink(mark, color));
            canvas.fitted(&mark.text, area, style.centered(), min);
        }
    }

    /// Returns a colour for text and emblems that is legible on what the mark draws under them.
    fn ink(&self, mark: &Mark, color: Color) -> Color {
        match mark.style {
            None if !mark.kinds.is_empty() => color.opposite(),
            Some(MarkStyle::Fill) => self.palette.text_on(self.palette.well.mixed(color, 0.4)),
            _ if mark.color.is_some() => Palette::legible(color, self.palette.well),
            _ => self.palette.text_on(self.palette.well),
        }
    }

    fn draw_lines(
        &self,
        canvas: &mut Canvas,
        grid: Grid,
        blocks: &BTreeMap<Cell, Option<Kind>>,
        (style, is_goal): (MarkStyle, bool),
        color: Color,
    ) {
        let mut rows = BTreeMap::<i32, u64>::new();
        for cell in blocks.keys() {
            *rows.entry(cell.y).or_default() |= 1 << cell.x;
        }
        let stroke = (grid.cell / 10).max(self.scale.hairline());
        let color = if style == MarkStyle::Fill { color.faded(0.4) } else { color };
        // An edge straddles the border between two cells, so that edges meet without a notch.
        let edge = |x, y, width, height| {
            Rect::new(x - stroke / 2, y - stroke / 2, width + stroke, height + stroke)
        };
        let top = |run: Rect| edge(run.x, run.y, run.width, 0);
        let mut fill = |area| canvas.fill(area, color);

        let row = |y: i32| rows.get(&y).copied().unwrap_or(0);
        for &y in rows.keys() {
            let runs = |cells| runs(cells, grid, y);
            match style {
                MarkStyle::Fill => runs(row(y)).for_each(&mut fill),
                MarkStyle::Line if is_goal => {
                    runs(row(y)).flat_map(|run| chequers(run, grid)).for_each(&mut fill);
                }
                MarkStyle::Line => runs(row(y)).map(top).for_each(&mut fill),
                MarkStyle::Outline | MarkStyle::Ghost => {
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

/// Returns the squares of a finish line along the top of `run`.
fn chequers(run: Rect, grid: Grid) -> impl Iterator<Item = Rect> {
    let side = (grid.cell / 6).max(1);
    (0..(run.width + side - 1) / side).map(move |n| {
        let square = Rect::new(run.x + n * side, run.y - n % 2 * side, side, side);
        square.intersect(run.inset(0, -side))
    })
}

/// Returns the area of each unbroken run of `cells` in row `y`.
fn runs(mut cells: u64, grid: Grid, y: i32) -> impl Iterator<Item = Rect> {
    std::iter::from_fn(move || {
        let x = cells.trailing_zeros();
        let length = cells.checked_shr(x)?.trailing_ones();
        cells &= u64::MAX.checked_shl(x + length).unwrap_or(0);
        let first = grid.cell_area(Cell { x: x as i32, y });
        Some(Rect { width: length as i32 * grid.cell, ..first })
    })
}
