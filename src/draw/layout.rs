//! Where the well, its areas and its panels go, in a frame of any shape.

use super::{Canvas, Color, Rect, Scale};
use crate::game::{Area, AreaCell, AreaId, Rules, State};
use crate::grid::Cell;

const MARGIN: i32 = 20;
const GAP: i32 = 20;
const COLUMN: i32 = 164;
const NARROW_MARGIN: i32 = 10;
const NARROW_GAP: i32 = 12;
const NARROW_COLUMN: i32 = 92;
/// The width that the narrow column may grow to, if the well does not need the space.
const ROOMY_COLUMN: i32 = 144;
const SLIM_GAP: i32 = 9;
const SLIM_COLUMN: i32 = 64;
/// The room for a match's meter, at the left of the well.
const METER_LANE: i32 = 20;
const HEADING: i32 = 44;
const STRIP: i32 = 52;
const MIN_COLUMN_HEIGHT: i32 = 480;
const MIN_LONE_COLUMN_HEIGHT: i32 = 620;
const CORNER: i32 = 28;
const MAX_CELL: i32 = 64;
/// Where nothing falls, a small well is a board to be touched, and so is drawn larger.
const MAX_STILL_CELL: i32 = 104;
const AREA_GAP: i32 = 18;
pub(super) const AREA_LABEL: i32 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub scale: Scale,
    /// The whole area that the scene may draw in.
    pub(super) area: Rect,
    /// The well's visible rows.
    pub well: Rect,
    /// Room for one small button.
    pub corner: Rect,
    pub(super) cell: i32,
    /// How many pixels higher the stack is drawn, by the pack's `rise`.
    pub(super) lift: i32,
    /// The pack's areas, in order. Those that are not drawn are empty.
    pub(super) areas: [Grid; Area::MAX],
    pub(super) panels: Panels,
    pub(super) heading: Rect,
    /// A narrow frame has no left column.
    pub(super) left: Option<Rect>,
    /// The right column, or the strip.
    pub(super) right: Rect,
}

/// Where the panels go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Panels {
    TwoColumns,
    OneColumn,
    /// A row over the well, for a game that has no previews to show.
    Strip,
    /// No panels and no heading.
    None,
    /// Slim columns with no heading, and a lane for the meter, for a well of a match.
    Slim {
        has_left: bool,
    },
}

/// The cells of the well or of an area, on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    pub rect: Rect,
    pub cell: i32,
    pub lift: i32,
}

impl Grid {
    pub fn cell_area(&self, Cell { x, y }: Cell) -> Rect {
        let top = self.rect.bottom() - self.lift - (y + 1) * self.cell;
        Rect::new(self.rect.x + x * self.cell, top, self.cell, self.cell)
    }
}

impl Layout {
    pub fn new(area: Rect, scale: Scale, state: &State) -> Self {
        let with = |panels| Self::with_panels(area, scale, state, panels);
        let (wide, narrow) = (with(Panels::TwoColumns), with(Panels::OneColumn));
        let may_narrow = area.width < scale.px(720) || !state.rules.areas.is_empty();
        let cramped = may_narrow && narrow.cell * 10 > wide.cell * 12;
        let columns = if cramped || area.width < scale.px(560) { narrow } else { wide };
        let may_be_strip = !state.rules.falling && area.width < scale.px(720);
        let strip = may_be_strip.then(|| with(Panels::Strip));
        strip.filter(|strip| strip.cell >= columns.cell).unwrap_or(columns)
    }

    /// Lays out the well alone, as large as `area` allows.
    pub fn bare(area: Rect, scale: Scale, state: &State) -> Self {
        let (columns, rows) = (state.rules.width, state.rules.height);
        let cell = (area.width / columns).min(area.height / rows).min(scale.px(MAX_CELL)).max(1);
        let (well, none) = (area.centered(cell * columns, cell * rows), Rect::default());
        Self {
            scale,
            area,
            well,
            corner: none,
            cell,
            lift: (state.tuning.rise * cell as f32) as i32,
            areas: Default::default(),
            panels: Panels::OneColumn,
            heading: none,
            left: None,
            right: none,
        }
    }

    /// Lays out the well alone, so that its lowest `rows` fill `area`. The rest stands out above.
    pub fn lowest_rows(area: Rect, scale: Scale, state: &State, rows: i32) -> Self {
        let (rules, inside) = (&state.rules, area.inset(scale.px(6), scale.px(6)));
        let cell = (inside.width / rules.width).min(inside.height / rows).max(1);
        let height = rules.height * cell.min(scale.px(MAX_CELL));
        Self::bare(Rect { y: inside.bottom() - height, height, ..inside }, scale, state)
    }

    /// Lays out the well, its areas and the rows in use over it, with no panels.
    pub fn without_panels(area: Rect, scale: Scale, state: &State) -> Self {
        Self::with_panels(area, scale, state, Panels::None)
    }

    /// The areas go under the well, unless both are much larger with them beside it.
    pub(super) fn with_panels(whole: Rect, scale: Scale, state: &State, panels: Panels) -> Self {
        let with = |is_beside| {
            Self::arranged(
                whole,
                scale,
                state,
                panels,
                AreaBand::new(&state.rules, scale, is_beside),
            )
        };
        let (below, size) = (with(false), |it: &Self| it.cell * it.areas[0].cell);
        let beside = (!state.rules.areas.is_empty()).then(|| with(true));
        beside.filter(|beside| size(beside) * 10 > size(&below) * 14).unwrap_or(below)
    }

    fn arranged(whole: Rect, scale: Scale, state: &State, panels: Panels, band: AreaBand) -> Self {
        let two = matches!(panels, Panels::TwoColumns | Panels::Slim { has_left: true });
        let is_slim = matches!(panels, Panels::Slim { .. });
        let margin = if whole.height < scale.px(600) { NARROW_MARGIN } else { MARGIN };
        let [margin, gap, column, strip] = match panels {
            Panels::TwoColumns => [margin, GAP, COLUMN, 0],
            Panels::OneColumn => [NARROW_MARGIN, NARROW_GAP, NARROW_COLUMN, 0],
            Panels::Strip => [NARROW_GAP, 0, 0, STRIP + GAP],
            Panels::None => [NARROW_GAP, 0, 0, 0],
            Panels::Slim { .. } => [SLIM_GAP * 2 / 3, SLIM_GAP, SLIM_COLUMN, 0],
        }
        .map(|units| scale.px(units));
        let [heading, lane] = match panels {
            Panels::Slim { .. } => [0, METER_LANE],
            Panels::None => [0, 0],
            _ => [HEADING, 0],
        }
        .map(|units| scale.px(units));
        let (heading, area) = (heading + strip, whole.inset(margin, margin));
        let count = if two { 2 } else { 1 };
        let sides = (column + gap) * count + lane;

        let (columns, rows, above) = (state.rules.width, state.rules.height, headroom(state));
        let over_the_well = |cell: i32| match panels {
            Panels::Strip => heading + cell * above,
            _ => heading.max(cell * above),
        };
        let fits = |&cell: &i32| {
            let (width, height) = band.size_with_well(cell);
            width + sides <= area.width && over_the_well(cell) + height <= area.height
        };
        let largest = if state.rules.falling { MAX_CELL } else { MAX_STILL_CELL };
        let largest = scale.px(largest).min(area.width / columns).min(area.height / rows);
        let cell = (1..=largest).rev().find(fits).unwrap_or(1);
        let ((width, height), top) = (band.size_with_well(cell), over_the_well(cell));
        let roomy = if column == 0 { 0 } else { scale.px(ROOMY_COLUMN) };
        let spare = ((area.width - sides - width) / count).min(roomy - column).max(0);
        let (column, sides) = (column + spare, sides + spare * count);
        let figures = state.shown.len() + 2 * state.notes.gauges.len();
        let shortest = if two || is_slim { MIN_COLUMN_HEIGHT } else { MIN_LONE_COLUMN_HEIGHT };
        let wanted = if state.rules.falling { shortest } else { 0 }.max(16 * figures as i32 + 160);
        let tallest =
            if panels == Panels::None { 0 } else { scale.px(wanted).min(area.height - top) };

        let mut body = area.centered(width + sides, top + height.max(tallest));
        let mut over = body.cut_top(top);
        let left = if two { Some(body.cut_left(column + gap).cut_left(column)) } else { None };
        body.cut_left(lane);
        let mut right = body.cut_right(column + gap).cut_right(column);
        let mut heading = over.cut_bottom(heading);
        if panels == Panels::Strip {
            let mut over = area.centered(area.width.min(width.max(scale.px(340))), 0);
            (over.y, over.height) = (body.y - top, heading.height);
            (heading, right) = (over.cut_top(scale.px(HEADING)), over.cut_top(scale.px(STRIP)));
        }
        heading.cut_bottom(scale.px(10));
        let side = scale.px(CORNER);
        let is_at_left = panels == Panels::OneColumn;
        let corner = if is_at_left { heading.cut_left(side) } else { heading.cut_right(side) };
        if panels == Panels::OneColumn {
            heading = heading.cut_right(column);
        }
        let well = Rect { width: cell * columns, height: cell * rows, ..body };
        Self {
            scale,
            area: whole,
            well,
            corner: { corner }.cut_bottom(side),
            cell,
            lift: (state.tuning.rise * cell as f32) as i32,
            areas: band.place(well, cell),
            panels,
            heading,
            left,
            right,
        }
    }

    /// Returns the part of the screen in which a press is meant for the button in the corner.
    pub fn pause_target(&self) -> Rect {
        self.corner.inset(-self.scale.px(7), -self.scale.px(7))
    }

    /// Returns the well's grid or an area's, if that is drawn.
    pub(super) fn grid(&self, id: AreaId) -> Option<Grid> {
        match usize::from(id).checked_sub(1) {
            None => Some(Grid { rect: self.well, cell: self.cell, lift: self.lift }),
            Some(index) => self.areas.get(index).copied().filter(|grid| !grid.rect.is_empty()),
        }
    }

    /// Draws a line round the outside of some cells.
    pub fn outline_cells(&self, canvas: &mut Canvas, cells: &[AreaCell], color: Color) {
        for (at, grid) in cells.iter().filter_map(|at| Some((at, self.grid(at.area)?))) {
            let (area, stroke) = (grid.cell_area(at.cell()), (grid.cell / 7).max(2));
            let edges = area.inset(-stroke / 2, -stroke / 2);
            for (x, y, edge) in [
                (0, 1, { edges }.cut_top(stroke)),
                (0, -1, { edges }.cut_bottom(stroke)),
                (-1, 0, { edges }.cut_left(stroke)),
                (1, 0, { edges }.cut_right(stroke)),
            ] {
                let neighbour = AreaCell::new(at.area, at.cell() + Cell { x, y });
                if neighbour.is_none_or(|neighbour| !cells.contains(&neighbour)) {
                    canvas.fill(edge, color);
                }
            }
        }
    }

    /// Returns the box round the well and its areas.
    pub(super) fn stage(&self) -> Rect {
        let areas = self.areas.iter().map(|grid| grid.rect).filter(|rect| !rect.is_empty());
        areas.fold(self.well, Rect::union)
    }

    pub(super) fn cell_area(&self, cell: Cell) -> Rect {
        Grid { rect: self.well, cell: self.cell, lift: self.lift }.cell_area(cell)
    }

    pub(super) fn row_area(&self, y: i32) -> Rect {
        Rect { width: self.well.width, ..self.cell_area(Cell { x: 0, y }) }
    }
}

/// A pack's areas in a row under the well, or in a column beside it. The band is no longer than
/// that side of the well, and its cells are no larger than the well's.
#[derive(Clone, Copy)]
struct AreaBand<'a> {
    rules: &'a Rules,
    is_beside: bool,
    gap: i32,
    /// The height that is left over each area for its label.
    label: i32,
}

impl<'a> AreaBand<'a> {
    fn new(rules: &'a Rules, scale: Scale, is_beside: bool) -> Self {
        let has_labels = rules.areas.iter().any(|area| !area.label.is_empty());
        let label = if has_labels { scale.px(AREA_LABEL) } else { 0 };
        Self { rules, is_beside, gap: scale.px(AREA_GAP), label }
    }

    /// Returns the band's length and its depth, in its own cells.
    fn cells(&self) -> (i32, i32) {
        self.rules.areas.iter().fold((0, 0), |(length, depth), &Area { width, height, .. }| {
            let (along, across) = if self.is_beside { (height, width) } else { (width, height) };
            (length + along, depth.max(across))
        })
    }

    /// Returns the size of an area's cell, given that of the well's.
    fn cell(&self, well_cell: i32) -> i32 {
        let (count, (length, depth)) = (self.rules.areas.len() as i32, self.cells());
        let (width, height) = (well_cell * self.rules.width, well_cell * self.rules.height);
        let (max_length, max_depth) = match self.is_beside {
            true => (height - count * self.label, width),
            false => (width, height / 2),
        };
        let by_length = (max_length - (count - 1) * self.gap) / length.max(1);
        well_cell.min(by_length).min(max_depth / depth.max(1)).max(1)
    }

    fn size_with_well(&self, cell: i32) -> (i32, i32) {
        let (width, height) = (cell * self.rules.width, cell * self.rules.height);
        let depth = self.gap + self.cells().1 * self.cell(cell);
        match self.is_beside {
            _ if self.rules.areas.is_empty() => (width, height),
            true => (width + depth, height),
            false => (width, height + depth + self.label),
        }
    }

    fn place(&self, well: Rect, well_cell: i32) -> [Grid; Area::MAX] {
        let (areas, cell) = (&self.rules.areas, self.cell(well_cell));
        let length = self.cells().0 * cell + (areas.len() as i32 - 1) * self.gap;
        let (mut x, mut y) = match self.is_beside {
            true => {
                let length = length + areas.len() as i32 * self.label;
                (well.right() + self.gap, well.y + (well.height - length) / 2)
            }
            false => (well.x + (well.width - length) / 2, well.bottom() + self.gap),
        };
        let mut grids = [Grid::default(); Area::MAX];
        for (grid, area) in grids.iter_mut().zip(areas) {
            let rect = Rect::new(x, y + self.label, area.width * cell, area.height * cell);
            *grid = Grid { rect, cell, lift: 0 };
            match self.is_beside {
                true => y = rect.bottom() + self.gap,
                false => x = rect.right() + self.gap,
            }
        }
        grids
    }
}

/// Returns how many hidden rows to leave room for: any in use, and those that pieces enter and turn
/// in, so that the well seldom shrinks during play.
pub(super) fn headroom(state: &State) -> i32 {
    let rules = &state.rules;
    if !rules.falling {
        return (state.board.well().stack_height() - rules.height).max(0);
    }
    let entry = rules.pieces.iter().flat_map(|piece| {
        let (facings, spawn) = (&piece.geometry.facings, piece.geometry.spawn);
        facings.iter().map(move |facing| spawn.at.y + facing.mask.corner.y + facing.mask.height())
    });
    let in_play = state.piece.or(state.final_piece).map(|falling| {
        let geometry = state.geometry(falling.piece);
        geometry.bottom(falling.pose) + geometry.mask(falling.pose.facing).height()
    });
    let top =
        entry.chain(in_play).chain([state.board.well().stack_height(), rules.height + 2]).max();
    (top.unwrap_or(0) - rules.height).min(rules.hidden)
}
