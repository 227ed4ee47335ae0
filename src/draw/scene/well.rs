//! The well and the areas beside it: their walls, the grid and the blocks.

use super::{Scene, caption_style};
use crate::draw::effects::WellView;
use crate::draw::layout::AREA_LABEL;
use crate::draw::{Canvas, Color, Effects, Face, Layout, Palette, Rect, Style, Tile, is_in_danger};
use crate::game::{Block, BlockStyle, Falling, Phase, State};
use crate::grid::Cell;

/// How long a block takes to fade from sight.
const FADING_TICKS: f32 = 20.0;
/// The most blocks in a piece that glows, since the glow is drawn block by block.
const MAX_GLOWING: usize = 8;

/// Returns whether the next tick will fade a block further.
pub(crate) fn is_fading(state: &State) -> bool {
    let fades =
        |(_, block)| opacity(state, block, state.ticks) != opacity(state, block, state.ticks + 1);
    state.tuning.fade_ticks.is_some() && state.board.blocks().any(fades)
}

/// Returns a block's opacity. Faded blocks reappear when the game is over.
fn opacity(state: &State, block: Block, now: u64) -> f32 {
    let Some(life) = state.tuning.fade_ticks.filter(|_| state.phase != Phase::Over) else {
        return 1.0;
    };
    let left = i64::from(life).saturating_sub((now as i64).saturating_sub(block.tick));
    (left as f32 / FADING_TICKS.min(life.max(1) as f32)).clamp(0.0, 1.0)
}

/// Returns how far a clearing block in this column has shrunk, from 0 to 1. The middle goes first.
fn shrinkage(state: &State, x: i32, progress: f32) -> f32 {
    let from_middle = ((x as f32 + 0.5) / state.rules.width as f32 - 0.5).abs();
    ((progress - 0.15 - 0.7 * from_middle) / 0.4).clamp(0.0, 1.0)
}

impl Scene<'_> {
    pub fn draw_well(&self, canvas: &mut Canvas, layout: &Layout) {
        let is_plain = self.looks.is_plain();
        let showy = self.effects.filter(|_| !is_plain);
        let jolt = showy.map_or(0, |effects| effects.jolt(layout));
        let layout = &Layout { well: layout.well.moved(0, jolt), ..*layout };
        let Self { is_in_match, round_result, .. } = *self;
        let (palette, skin) = (&self.palette(), self.skin());
        let view = &WellView { layout, palette, skin, is_plain, is_in_match, round_result };
        self.draw_walls(canvas, view);
        self.draw_areas(canvas, view);
        if !self.is_covered {
            self.draw_play(canvas, view);
        }
        if let Some(count) = self.count {
            draw_count(canvas, view, count);
        }
    }

    fn draw_walls(&self, canvas: &mut Canvas, view: &WellView<'_>) {
        let WellView { layout, palette, .. } = *view;
        let (well, cell, scale) = (layout.well, layout.cell, layout.scale);
        let is_in_danger = is_in_danger(self.state);
        let alarm = palette.tint(Color::DANGER);
        let usual = if is_in_danger { palette.edge.mixed(alarm, 0.85) } else { palette.edge };
        let flare = self.effects.and_then(|effects| effects.flare(view, self.state));
        let (color, strength) = flare.unwrap_or((usual, 0.0));
        let edge = usual.mixed(color, strength);

        let rim = scale.px(5).min(cell / 2).max(2);
        let (walls, radius) = (well.inset(-rim, -rim), rim * 9 / 5);
        if palette.glows() {
            let (reach, color) = (scale.px(34).min(cell * 2), edge.faded(0.42 + 0.58 * strength));
            canvas.blurred_around(walls, well, reach, color);
        }
        canvas.rounded(walls, radius, palette.well);
        if let Some(light) = palette.light.filter(|_| palette.glows()) {
            let mut depths = well.inset(-rim / 2, -rim / 2);
            let depths = depths.cut_bottom(well.height * 2 / 3);
            canvas.gradient(depths, palette.well, palette.well.mixed(light, 0.13));
        }
        canvas.outline(walls, radius, (rim / 2).max(1), edge);

        if let Some(color) = palette.grid.filter(|_| cell >= 6) {
            let (rules, line) = (&self.state.rules, scale.hairline());
            for x in (1..rules.width).map(|x| well.x + x * cell - line) {
                canvas.fill(Rect { x, width: line, ..well }, color);
            }
            let rows = (0..rules.height).map(|y| layout.row_area(y).bottom());
            for y in rows.filter(|&y| well.y < y && y < well.bottom()) {
                canvas.fill(Rect { y: y - line, height: line, ..well }, color);
            }
        }
        if is_in_danger {
            let top = Rect { height: well.height / 3, ..well };
            canvas.gradient(top, alarm.faded(0.22), alarm.faded(0.0));
        }
    }

    fn draw_areas(&self, canvas: &mut Canvas, view: &WellView<'_>) {
        let WellView { layout, palette, .. } = *view;
        let (scale, rim) = (layout.scale, layout.scale.px(5));
        for (id, area) in (1..).zip(&self.state.rules.areas) {
            let Some(grid) = layout.grid(id) else { continue };
            let walls = grid.rect.inset(-rim, -rim);
            canvas.rounded(walls, 2 * rim, palette.well);
            canvas.outline(walls, 2 * rim, scale.hairline(), palette.edge.faded(0.6));
            let label =
                Rect { y: grid.rect.y - scale.px(AREA_LABEL), height: scale.px(12), ..grid.rect };
            let style = caption_style(scale).colored(palette.muted_on(palette.ground));
            canvas.text(&area.label.to_uppercase(), label, style);
        }
    }

    /// Text is drawn under the falling piece and its ghost, so that it never hides them.
    fn draw_play(&self, canvas: &mut Canvas, view: &WellView<'_>) {
        let WellView { layout, palette, .. } = *view;
        if let Some(effects) = self.effects {
            effects.draw_behind(canvas, view);
        }
        self.draw_stack(canvas, view);
        self.draw_marks(canvas, layout, palette);
        if let Some(final_piece) = self.state.final_piece {
            self.draw_falling(canvas, layout, palette, final_piece);
        }
        if let Some(effects) = self.effects {
            effects.draw_over_stack(canvas, view, self.state);
        }
        self.draw_hint(canvas, layout, palette);
        if let Some(falling) = self.state.piece {
            self.draw_falling(canvas, layout, palette, falling);
        }
        if let Some(effects) = self.effects {
            effects.draw_in_front(canvas, view);
        }
        self.draw_riding_mark(canvas, layout, palette);
    }

    fn draw_stack(&self, canvas: &mut Canvas, view: &WellView<'_>) {
        let (state, WellView { layout, skin, .. }) = (self.state, *view);
        let showy = self.effects.filter(|_| !view.is_plain);
        let flashes = showy.is_some_and(Effects::clear_flashes);
        let (white, flash) = (view.palette.tint(Color::WHITE), showy.and_then(Effects::lock_flash));
        let mut going = state.rules.empty_well();
        let mut progress = 0.0;
        if let Phase::Clearing { ticks_left, ticks } = state.phase {
            let clear = &state.lock.clear;
            let row = |y| (0..state.rules.width).map(move |x| Cell { x, y });
            let cells = clear.rows.iter().flat_map(row).chain(clear.cells.iter().copied());
            for cell in cells {
                going.set(cell, true);
            }
            progress = 1.0 - ticks_left as f32 / ticks.max(1) as f32;
        }

        let inset_of = |cell: Cell| match flashes && going.is_solid(cell) {
            true => (shrinkage(state, cell.x, progress) * layout.cell as f32 / 2.0).ceil() as i32,
            false => 0,
        };
        let area_of = |cell, block| match self.effects {
            Some(effects) => effects.block_area(view, cell, block),
            None => layout.cell_area(cell),
        };
        // A join would be left sticking out of a block that shrinks, or of a blob that moves.
        let may_join = |cell, block| {
            let is_blob = skin.theme.blocks == BlockStyle::Blob;
            inset_of(cell) == 0 && (!is_blob || area_of(cell, block) == layout.cell_area(cell))
        };
        for (cell, block) in state.board.blocks() {
            let (is_going, inset) = (going.is_solid(cell), inset_of(cell));
            let joins = skin.joins(cell, block, |other| {
                let neighbour = state.board.get(other)?;
                let is_alike = going.is_solid(other) == is_going
                    && (is_going || opacity(state, neighbour, state.ticks) > 0.0);
                (is_alike && may_join(cell, block) && may_join(other, neighbour))
                    .then_some(neighbour)
            });
            let area = area_of(cell, block).inset(inset, inset);
            let tile = || skin.tile(block.kind, joins);
            let whiteness = if !is_going {
                let opacity = opacity(state, block, state.ticks);
                if opacity > 0.0 {
                    skin.draw(canvas, area, block.kind, joins, opacity);
                }
                flash.filter(|&(serial, _)| serial == block.serial).map_or(0.0, |(_, it)| it)
            } else if flashes {
                // Only a silhouette shrinks, since a shaded tile is slow to make at each size.
                let whiteness = if inset > 0 { 1.0 } else { (0.6 + progress).min(1.0) };
                if whiteness < 1.0 {
                    canvas.stretched_tile(area, tile(), 1.0);
                }
                whiteness
            } else {
                canvas.stretched_tile(area, tile(), 0.7 * (1.0 - progress));
                0.0
            };
            if whiteness > 0.0 {
                canvas.stretched_tile(area, tile().silhouette(white), whiteness);
            }
        }
    }

    fn draw_hint(&self, canvas: &mut Canvas, layout: &Layout, palette: &Palette) {
        let color = palette.well.opposite();
        for (at, grid) in self.hint.iter().filter_map(|at| Some((at, layout.grid(at.area)?))) {
            let (area, dot) = (grid.cell_area(at.cell()), (grid.cell / 3).max(2));
            canvas.tile(area, Tile::plain(color).hollow());
            canvas.rounded(area.centered(dot, dot), dot, color);
        }
    }

    fn draw_falling(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        palette: &Palette,
        falling: Falling,
    ) {
        let skin = self.skin();
        let (state, piece) = (self.state, &self.state.rules.pieces[falling.piece]);
        if state.pace.ghost && state.piece.is_some() {
            let landing = piece.geometry.landing(state.board.well(), falling.pose);
            for (cell, kind, joins) in skin.blocks_of(piece, landing) {
                let tile = skin.tile(kind, joins);
                let color = palette.in_well(tile.nearest_shade(tile.color));
                canvas.tile(layout.cell_area(cell), Tile { color, ..tile.hollow() });
            }
        }
        // A piece dims as its time to lock runs out.
        let lock_ticks = state.pace.lock_ticks.filter(|_| state.piece.is_some());
        let rested =
            lock_ticks.map_or(0.0, |ticks| falling.rest_ticks as f32 / ticks.max(1) as f32);
        let opacity = 1.0 - 0.45 * rested.min(1.0);
        let blocks = skin.blocks_of(piece, falling.pose);
        if palette.glows() && !palette.well.is_light() && blocks.len() <= MAX_GLOWING {
            for &(cell, kind, _) in &blocks {
                let color = Color::from(state.rules.kind(kind).color).faded(0.4);
                canvas.blurred(layout.cell_area(cell), layout.cell * 2 / 5, color);
            }
        }
        for (cell, kind, joins) in blocks {
            skin.draw(canvas, layout.cell_area(cell), kind, joins, opacity);
        }
    }
}

fn draw_count(canvas: &mut Canvas, view: &WellView<'_>, count: u32) {
    let WellView { layout, palette, .. } = *view;
    let side = layout.scale.px(124).min(layout.well.width * 3 / 4).min(layout.well.height / 2);
    let (disc, ring) = (layout.well.centered(side, side), palette.accent_on(palette.well));
    if palette.glows() {
        canvas.blurred(disc.inset(side / 8, side / 8), side * 3 / 8, ring.faded(0.5));
    }
    canvas.rounded(disc, side, palette.well);
    canvas.outline(disc, side, (side / 30).max(1), ring);
    let style = Style::new(Face::Banner, side * 5 / 8, palette.text_on(palette.well));
    canvas.text(&count.to_string(), disc, style.centered().shrinking());
}
