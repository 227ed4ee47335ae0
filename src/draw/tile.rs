//! The look of one block, at any size.

use std::collections::HashMap;

use super::Color;
use crate::game::{Kind, Rules};

const MOST_PIXELS_KEPT: usize = 1 << 19;
const MOTIFS: Kind = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    pub color: Color,
    /// Which of the colour-blind patterns it bears.
    pub pattern: Option<Kind>,
    /// Only its outline, as for the ghost.
    pub hollow: bool,
}

impl Tile {
    pub fn plain(color: Color) -> Self {
        Self { color, pattern: None, hollow: false }
    }

    pub fn of(rules: &Rules, kind: Kind, patterned: bool) -> Self {
        let pattern = (patterned && kind != rules.garbage).then_some(kind);
        Self { pattern, ..Self::plain(rules.kind(kind).color.into()) }
    }

    pub fn hollow(self) -> Self {
        Self { hollow: true, pattern: None, ..self }
    }

    /// The colour of the pixel whose middle is `x` and `y` from the middle of the tile.
    fn shade(self, size: f32, x: f32, y: f32) -> Color {
        if size < 6.0 {
            return self.color.faded(if self.hollow { 0.4 } else { 1.0 });
        }
        // The gap is at the right and the bottom, where the well's grid lines are.
        let gap = (size / 28.0).round().max(1.0);
        let (x, y, half) = (x + gap / 2.0, y + gap / 2.0, (size - gap) / 2.0);
        let depth = -rounded_box(x, y, half, half, size * 0.13);
        let rim = (size / 11.0).round().max(1.0);
        let on_rim = coverage(depth - rim);
        let color = if self.hollow {
            self.color.faded(0.13 + 0.55 * coverage(depth - (rim * 0.6).round()))
        } else {
            let lit = |amount: f32| match amount > 0.0 {
                true => self.color.mixed(Color::WHITE, amount),
                false => self.color.mixed(Color::BLACK, -amount),
            };
            let face = self.patterned(lit(-0.02 - 0.1 * y / half), x / half, y / half, half);
            // The light comes from above and a little to the left.
            let slope = ((y.abs() - x.abs()) / rim + 0.5).clamp(0.0, 1.0);
            let side = lit(if x < 0.0 { 0.16 } else { -0.18 });
            face.mixed(side.mixed(lit(if y < 0.0 { 0.42 } else { -0.34 }), slope), on_rim)
        };
        color.faded(coverage(-depth))
    }

    /// `x` and `y` run from -1 to 1 across the tile, which is `2 * half` pixels wide.
    fn patterned(self, face: Color, x: f32, y: f32, half: f32) -> Color {
        let Some(pattern) = self.pattern else { return face };
        let shape = motif(pattern % MOTIFS, x, y);
        let outlined = pattern / MOTIFS % 2 == 1;
        let distance = if outlined { (-shape).max(x.abs().max(y.abs()) - 0.72) } else { shape };
        let ink = if self.color.brightness() < 0.3 { Color::WHITE } else { Color::BLACK };
        face.mixed(ink, 0.62 * coverage(distance * half))
    }
}

/// How far a point is outside one of the patterns.
fn motif(motif: Kind, x: f32, y: f32) -> f32 {
    let bar = |along: f32, across: f32| (along.abs() - 0.56).max(across.abs() - 0.15);
    let (rising, falling) = ((x - y) * 0.707, (x + y) * 0.707);
    match motif {
        0 => bar(x, y),
        1 => x.hypot(y) - 0.3,
        2 => bar(rising, falling),
        3 => (x.abs().max(y.abs()) - 0.38).abs() - 0.11,
        4 => bar(x, y).min(bar(y, x)),
        5 => (y - 0.4).max(0.87 * x.abs() - 0.5 * y - 0.25),
        6 => bar(rising, falling).min(bar(falling, rising)),
        7 => bar(y, x),
        8 => (x.hypot(y) - 0.42).abs() - 0.11,
        9 => (x.abs() - 0.32).hypot(y.abs() - 0.32) - 0.18,
        10 => (x.abs() + y.abs() - 0.58) * 0.707,
        11 => bar(x, y.abs() - 0.3),
        _ => bar(falling, rising),
    }
}

/// How far a point is outside a box with round corners, whose middle is at the origin.
pub(super) fn rounded_box(x: f32, y: f32, half_width: f32, half_height: f32, radius: f32) -> f32 {
    let (x, y) = (x.abs() - half_width + radius, y.abs() - half_height + radius);
    let (out_x, out_y) = (x.max(0.0), y.max(0.0));
    (out_x * out_x + out_y * out_y).sqrt() + x.max(y).min(0.0) - radius
}

/// How much of a pixel a shape covers, if its middle is `distance` outside the shape.
pub(super) fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// The tiles that have been shaded.
#[derive(Default)]
pub(super) struct Tiles {
    sprites: HashMap<(Tile, i32), Vec<Color>>,
    pixels: usize,
}

impl Tiles {
    pub fn sprite(&mut self, tile: Tile, size: i32) -> &[Color] {
        if self.pixels > MOST_PIXELS_KEPT {
            *self = Self::default();
        }
        self.sprites.entry((tile, size)).or_insert_with(|| {
            self.pixels += (size * size) as usize;
            let offset = |n: i32| n as f32 + 0.5 - size as f32 / 2.0;
            (0..size * size)
                .map(|n| tile.shade(size as f32, offset(n % size), offset(n / size)))
                .collect()
        })
    }
}
