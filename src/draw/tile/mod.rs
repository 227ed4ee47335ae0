//! The look of one block, at any size.

mod sprite;

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::contour::{Contour, Joins};
use super::shape::Shape;
use super::{Canvas, Color, Rect};
use crate::game::{BlockStyle, Kind, Rules, Shades, Sprite};

const MAX_PIXELS_KEPT: usize = 1 << 20;
const MOTIFS: Kind = 13;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    pub color: Color,
    /// The colour-blind pattern, if any.
    pub pattern: Option<Kind>,
    pub finish: Finish,
    pub style: BlockStyle,
    pub joins: Joins,
    pub shades: Option<Shades>,
    /// A sprite, which replaces the style.
    pub sprite: Option<Rc<Sprite>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Finish {
    #[default]
    Shaded,
    /// Only the outline, as for the ghost.
    Hollow,
    /// The block's shape in one flat colour, as for a flash.
    Silhouette,
}

impl Tile {
    pub fn plain(color: Color) -> Self {
        let (finish, style, joins) = Default::default();
        Self { color, pattern: None, finish, style, joins, shades: None, sprite: None }
    }

    pub fn of(rules: &Rules, kind: Kind, patterned: bool) -> Self {
        let pattern = (patterned && kind != rules.garbage).then_some(kind);
        Self { pattern, ..Self::plain(rules.kind(kind).color.into()) }
    }

    pub fn hollow(self) -> Self {
        Self { finish: Finish::Hollow, pattern: None, shades: None, sprite: None, ..self }
    }

    pub(super) fn silhouette(self, color: Color) -> Self {
        Self { finish: Finish::Silhouette, color, pattern: None, ..self }
    }

    /// Returns whether a row of these looks like one bar.
    pub(super) fn is_square(&self) -> bool {
        match &self.sprite {
            Some(sprite) => sprite.is_square(),
            None => matches!(self.style, BlockStyle::Bevel | BlockStyle::Flat | BlockStyle::Joined),
        }
    }

    /// Returns the theme's shade that is nearest in brightness, or `color` if it has no shades.
    pub(super) fn nearest_shade(&self, color: Color) -> Color {
        if self.shades.is_none() || self.finish == Finish::Silhouette {
            return color;
        }
        let distance = |shade: &Color| (shade.brightness() - color.brightness()).abs();
        let shades = self.shades.into_iter().flatten().map(Color::from);
        shades.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(color)
    }

    fn lit(&self, amount: f32) -> Color {
        lit(self.color, amount)
    }

    /// Returns the colour of the pixel whose centre is at `x`, `y` from the tile's centre.
    fn shade(&self, size: f32, x: f32, y: f32) -> Color {
        if size < 6.0 {
            let is_hollow = self.finish == Finish::Hollow;
            return self.nearest_shade(self.color).faded(if is_hollow { 0.4 } else { 1.0 });
        }
        if let Some(sprite) = &self.sprite {
            return self.shade_sprite(sprite, size, x, y);
        }
        // The gap is at the right and the bottom, where the well's grid lines are.
        let gap = (size / 28.0).round().max(1.0);
        let (x, y, half) = (x + gap / 2.0, y + gap / 2.0, (size - gap) / 2.0);
        let contour = Contour { style: self.style, joins: self.joins, size, half };
        let depth = -contour.distance(x, y);
        let rim = (size / 11.0).round().max(1.0);
        let on_rim = coverage(depth - rim);
        if self.finish == Finish::Silhouette {
            return self.color.faded(coverage(-depth));
        }
        if self.finish == Finish::Hollow {
            let color = self.color.faded(0.17 + 0.68 * coverage(depth - (rim * 0.7).round()));
            return color.faded(coverage(-depth));
        }

        let (face, edge, on_edge) = match self.style {
            BlockStyle::Bevel => {
                // The light comes from above and a little to the left.
                let slope = ((y.abs() - x.abs()) / rim + 0.5).clamp(0.0, 1.0);
                let side = self.lit(if x < 0.0 { 0.16 } else { -0.18 });
                let edge = side.mixed(self.lit(if y < 0.0 { 0.42 } else { -0.34 }), slope);
                (self.lit(-0.02 - 0.1 * y / half), edge, on_rim)
            }
            BlockStyle::Flat => (self.color, self.lit(-0.55), on_rim),
            BlockStyle::Joined => {
                // A soft facet on each cell lets the cells of a piece be counted.
                let facet = coverage(rounded_box(x, y, 0.6 * half, 0.6 * half, 0.2 * half));
                let face = self.lit(-0.08).mixed(self.lit(0.11 - 0.2 * y / half), facet);
                (face, self.lit(0.46 * contour.facing_light(x, y) + 0.04), on_rim)
            }
            BlockStyle::Gem => {
                let table = self.lit(0.1 - 0.22 * (x + y) / half);
                let edge = self.lit(0.5 * contour.facing_light(x, y) - 0.06);
                (table, edge, coverage(depth - 0.42 * half))
            }
            BlockStyle::Round | BlockStyle::Pill | BlockStyle::Blob => {
                let gleam = coverage((x + 0.3 * half).hypot(y + 0.38 * half) - 0.14 * half);
                let edge = self.lit(0.42 * contour.facing_light(x, y) - 0.1);
                (self.lit(0.65 * gleam), edge, (1.0 - depth / (0.45 * half)).clamp(0.0, 1.0))
            }
        };
        let face = self.patterned(self.nearest_shade(face), x / half, y / half, half);
        let color = face.mixed(self.nearest_shade(edge), on_edge);
        let is_pattern = self.pattern.is_some() && on_edge == 0.0;
        if is_pattern { color } else { self.nearest_shade(color) }.faded(coverage(-depth))
    }

    fn shade_sprite(&self, sprite: &Sprite, size: f32, x: f32, y: f32) -> Color {
        let (half, at) = (size / 2.0, [x, y].map(|n| n / size + 0.5));
        let is_pixel_art = self.shades.is_some() || self.style == BlockStyle::Flat;
        let shares =
            if is_pixel_art { sprite::crisp(sprite, at) } else { sprite::smooth(sprite, at, size) };
        let (mut face, mut covered) = (self.color, 0.0);
        for (dot, share) in (0..).zip(shares).filter(|&(_, share)| share > 0.0) {
            covered += share;
            face = face.mixed(self.color_of_dot(dot), share / covered);
        }
        if self.style.is_round() && self.finish == Finish::Shaded && !is_pixel_art {
            // The light that falls on the round blocks beside it.
            let slope = -(0.4 * x + y) / half;
            face = lit(face, 0.4 * slope * x.hypot(y) / half);
        }
        // A pattern needs a calm background with no holes in it.
        let least = if self.pattern.is_some() { 0.45 } else { 0.0 };
        self.patterned(face.faded(covered.max(least)), x / half, y / half, half)
    }

    fn color_of_dot(&self, dot: u8) -> Color {
        let steps = if dot > Sprite::OWN { Sprite::WHITE - Sprite::OWN } else { Sprite::OWN };
        let amount = (f32::from(dot) - f32::from(Sprite::OWN)) / f32::from(steps);
        match (self.finish, self.pattern) {
            (Finish::Silhouette, _) => self.color,
            (_, None) => self.nearest_shade(self.lit(amount)),
            (_, Some(_)) => self.lit(0.3 * amount),
        }
    }

    /// `x` and `y` run from -1 to 1 across the tile, which is `2 * half` pixels wide.
    fn patterned(&self, face: Color, x: f32, y: f32, half: f32) -> Color {
        let Some(pattern) = self.pattern else { return face };
        let shape = motif(pattern % MOTIFS, x, y);
        let outlined = pattern / MOTIFS % 2 == 1;
        let distance = if outlined { (-shape).max(x.abs().max(y.abs()) - 0.72) } else { shape };
        let ink = if self.color.brightness() < 0.3 { Color::WHITE } else { Color::BLACK };
        face.mixed(ink, 0.62 * coverage(distance * half))
    }
}

/// Returns a colour darkened or lightened by `amount`, from -1 for black to 1 for white.
fn lit(color: Color, amount: f32) -> Color {
    color.mixed(if amount > 0.0 { Color::WHITE } else { Color::BLACK }, amount.abs())
}

/// Returns the signed distance from a pattern's edge to a point.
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

/// Returns the signed distance to a point from a rounded box that is centred on the origin.
#[inline(always)]
pub(super) fn rounded_box(x: f32, y: f32, half_width: f32, half_height: f32, radius: f32) -> f32 {
    let (x, y) = (x.abs() - half_width + radius, y.abs() - half_height + radius);
    let (out_x, out_y) = (x.max(0.0), y.max(0.0));
    (out_x * out_x + out_y * out_y).sqrt() + x.max(y).min(0.0) - radius
}

/// Returns how much of a pixel a shape covers, if the pixel's centre is `distance` outside it.
pub(super) fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// A cache of rasterized tiles.
#[derive(Default)]
pub(super) struct Tiles {
    shaded: HashMap<(Tile, i32, i32), Vec<Color>, FixedState>,
    pixels: usize,
}

impl Tiles {
    pub fn shaded(&mut self, tile: &Tile, width: i32, height: i32) -> &[Color] {
        if self.pixels > MAX_PIXELS_KEPT {
            *self = Self::default();
        }
        self.shaded.entry((tile.clone(), width, height)).or_insert_with(|| {
            self.pixels += (width * height) as usize;
            let size = width.min(height) as f32;
            let offset = |n: i32, of: i32| (n as f32 + 0.5 - of as f32 / 2.0) * (size / of as f32);
            (0..width * height)
                .map(|n| tile.shade(size, offset(n % width, width), offset(n / width, height)))
                .collect()
        })
    }
}

impl Canvas {
    /// Draws a block that fills `area`, which need not be square.
    pub(super) fn stretched_tile(&mut self, area: Rect, tile: Tile, opacity: f32) {
        self.add(area, Shape::Tile { area, tile, opacity: (opacity * 255.0) as u8 });
    }
}
