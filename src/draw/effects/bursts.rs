//! The effects that have no text: flashes, trails and sparks.

use std::time::Duration;

use super::WellView;
use crate::draw::backdrop::scatter;
use crate::draw::contour::Joins;
use crate::draw::{Canvas, Color, Layout, Rect};
use crate::game::{Kind, Rgb, Tier};
use crate::grid::{Cell, RowSet};

const CONFETTI: u32 = 70;
/// The share of its life that a spark of a great clear takes to leave the well.
const DASH: f32 = 0.2;

pub(super) enum Burst {
    /// A piece lights up as it locks. This is drawn with the stack, since its blocks may move.
    Flash {
        serial: u32,
    },
    /// A hard drop's trail, which reaches `rows` above each of these cells.
    Trail {
        tops: Vec<(Cell, Color)>,
        rows: i32,
    },
    /// Marks cleared cells in a pack that has no clear delay.
    Wipe {
        rows: RowSet,
        blocks: Vec<(Cell, Kind)>,
        tier: Tier,
    },
    /// Light that spills from these rows through the walls.
    Beam(RowSet),
    Sparks(Vec<(Cell, Color)>, Tier),
    /// While the game goes on, it is thrown away from the well.
    Confetti {
        is_over_well: bool,
    },
    /// The forbidden cells that stopped a turn.
    Obstacles(Vec<Cell>),
    /// The walls light up in a cheer's colour.
    Flare(Tier, Option<Rgb>),
    Jolt,
}

impl Burst {
    pub fn length(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Flash { .. } => 130,
            Self::Trail { .. } | Self::Jolt => 170,
            Self::Wipe { .. } => 260,
            Self::Beam(_) | Self::Sparks(_, Tier::Quiet) => 350,
            Self::Sparks(_, Tier::Good) | Self::Obstacles(_) => 450,
            Self::Sparks(..) | Self::Flare(..) => 700,
            Self::Confetti { .. } => 1000,
        })
    }

    pub fn is_essential(&self) -> bool {
        matches!(self, Self::Obstacles(_))
    }

    pub fn flashes(&self) -> bool {
        matches!(self, Self::Flash { .. } | Self::Wipe { .. } | Self::Beam(_) | Self::Flare(..))
    }

    /// Returns whether this burst replaces `old`, because the two together would glare.
    pub fn replaces(&self, old: &Self) -> bool {
        matches!(
            (self, old),
            (Self::Beam(_), Self::Beam(_)) | (Self::Confetti { .. }, Self::Confetti { .. })
        )
    }

    /// Returns whether the burst is drawn behind the stack.
    pub fn is_behind(&self) -> bool {
        matches!(self, Self::Trail { .. } | Self::Beam(_))
    }

    /// `t` is the burst's progress, from 0 to 1.
    pub fn draw(&self, canvas: &mut Canvas, view: &WellView<'_>, t: f32) {
        let WellView { layout, palette, .. } = *view;
        let white = palette.tint(Color::WHITE);
        match self {
            Self::Trail { tops, rows } => {
                for &(cell, color) in tops {
                    let (top, height) = (layout.cell_area(cell), rows * layout.cell);
                    let trail = Rect { y: top.y - height, height, ..top }.intersect(layout.well);
                    let color = palette.tint(color);
                    canvas.gradient(trail, color.faded(0.0), color.faded(0.34 * (1.0 - t)));
                }
            }
            Self::Wipe { rows, blocks, tier } => draw_wipe(canvas, view, *rows, blocks, *tier, t),
            Self::Beam(rows) => {
                let all = rows.iter().map(|y| layout.row_area(y)).reduce(Rect::union);
                if let Some(all) = all.filter(|_| palette.glows()) {
                    let spread = ((0.5 + 3.0 * t) * layout.cell as f32) as i32;
                    let beam = all.inset(-spread, (t * all.height as f32 / 2.0) as i32);
                    let color = view.color_of(Tier::Great, None).mixed(white, 0.4);
                    canvas.blurred(beam, layout.cell, color.faded(0.6 * (1.0 - t)));
                }
            }
            Self::Sparks(sparks, tier) => draw_sparks(canvas, view, sparks, *tier, t),
            Self::Confetti { is_over_well } => draw_confetti(canvas, view, *is_over_well, t),
            Self::Obstacles(cells) => {
                for &cell in cells {
                    draw_obstacle(canvas, layout, cell, (2.0 - 2.0 * t).min(1.0));
                }
            }
            Self::Flash { .. } | Self::Flare(..) | Self::Jolt => {}
        }
    }
}

/// Draws cleared blocks as they shrink away. A row of square ones goes as one bar.
fn draw_wipe(
    canvas: &mut Canvas,
    view: &WellView<'_>,
    rows: RowSet,
    blocks: &[(Cell, Kind)],
    tier: Tier,
    t: f32,
) {
    let (layout, white) = (view.layout, view.palette.tint(Color::WHITE));
    let strength = (1.0 - t) * if tier == Tier::Quiet { 0.65 } else { 0.9 };
    let inset = (t * layout.cell as f32 / 2.0) as i32;
    let tile = |kind| view.skin.tile(kind, Joins::default());
    let shaped = blocks.iter().filter(|&&(_, kind)| !tile(kind).is_square());
    let shaped: RowSet = shaped.map(|(cell, _)| cell.y).collect();
    let bars: RowSet = rows.iter().filter(|&y| !shaped.contains(y)).collect();
    for y in bars.iter() {
        canvas.fill(layout.row_area(y).inset(0, inset), white.faded(strength));
    }
    for &(cell, kind) in blocks.iter().filter(|(cell, _)| !bars.contains(cell.y)) {
        let area = layout.cell_area(cell).inset(inset / 2, inset / 2);
        canvas.faded_tile(area, tile(kind).silhouette(white), strength);
    }
}

fn draw_sparks(
    canvas: &mut Canvas,
    view: &WellView<'_>,
    from: &[(Cell, Color)],
    tier: Tier,
    t: f32,
) {
    let (each, force) = match tier {
        Tier::Quiet => (1, 0.4),
        Tier::Good => (1, 1.0),
        Tier::Great | Tier::Grand => (2, 2.0),
    };
    let (well, cell_size) = (view.layout.well, view.layout.cell as f32);
    let eased = |t: f32| 1.0 - (1.0 - t.min(1.0)).powi(2);
    for (&(cell, color), n) in from.iter().flat_map(|block| (0..each).map(move |n| (block, n))) {
        let [across, up, bulk, _] = scatter(((cell.x * 512 + cell.y) * 2 + n + 1) as u32);
        let size = (cell_size * (0.16 + 0.24 * bulk) * (1.0 - t)).ceil() as i32;
        let spark = view.layout.cell_area(cell).centered(size, size);
        let dx = if tier >= Tier::Great {
            // So many sparks would hide the stack, so they leave it by the nearer wall.
            let (left, right) = (spark.right() - well.x, well.right() - spark.x);
            let (way, side) = if left < right { (left, -1.0) } else { (right, 1.0) };
            side * (way as f32 * eased(t / DASH) + (0.5 + 4.0 * across) * cell_size * eased(t))
        } else {
            (across - 0.5) * 3.5 * eased(t) * force * cell_size
        };
        let dy = (3.5 * t - 1.0 - 3.5 * up) * t * force * cell_size;
        let color = view.palette.tint(color.mixed(Color::WHITE, 0.35)).faded(1.5 - 1.5 * t);
        let radius = if view.skin.theme.blocks.is_round() { size } else { 0 };
        canvas.rounded(spark.moved(dx as i32, dy as i32), radius, color);
    }
}

/// Draws confetti that is thrown up from the floor's corners, and flutters down.
fn draw_confetti(canvas: &mut Canvas, view: &WellView<'_>, is_over_well: bool, t: f32) {
    const COLORS: [Color; 5] =
        [Color::GOLD, Color::ACCENT, Color::GOLD, Color::GOOD, Color::DANGER];
    let well = view.layout.well;
    let (width, height) = (well.width as f32, well.height as f32);
    let (side, thrown) = (width.min(height) / 32.0, 1.0 - (1.0 - t).powi(3));
    // Outside the well it stays low, under the first previews.
    let (reach, rise) = if is_over_well { (width, 1.0) } else { (-0.5 * width.min(height), 0.7) };
    for n in 0..CONFETTI {
        let [across, up, phase, _] = scatter(n + 1);
        let inwards = (across * reach * thrown - side) as i32;
        let x = if n % 2 == 0 { well.x + inwards } else { well.right() - inwards };
        let y = well.bottom() - (height * ((0.3 + 0.75 * up) * rise * thrown - 0.2 * t * t)) as i32;
        let turned = ((phase + 3.0 * t).fract() - 0.5).abs() * 2.0;
        let scrap =
            Rect::new(x, y, 0, 0).centered(side.ceil() as i32, (side * turned).ceil() as i32);
        canvas
            .fill(scrap, view.palette.tint(COLORS[n as usize % COLORS.len()]).faded(3.0 - 3.0 * t));
    }
}

/// Draws a crossed cell, which may be in a wall or the floor.
fn draw_obstacle(canvas: &mut Canvas, layout: &Layout, cell: Cell, strength: f32) {
    let area = layout.cell_area(cell);
    canvas.rounded(area, layout.cell / 7, Color::DANGER.faded(0.9 * strength));
    let cross = area.inset(layout.cell * 3 / 10, layout.cell * 3 / 10);
    canvas.cross(cross, layout.cell as f32 / 9.0, Color::WHITE.faded(strength));
}
