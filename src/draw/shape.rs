//! The shapes that a frame is made of, and how each is rasterized.
//!
//! A pixel never depends on the clip, so a partial repaint gives the same image as a full one.

use super::color::blend;
use super::font::Fonts;
use super::light::{BlurredRect, Lighting, Pane};
use super::tile::{Tiles, coverage, rounded_box};
use super::{Color, Face, Image, Rect, Tile, backdrop};
use crate::game::Backdrop;

/// A line's ends and width are stored in this many steps a pixel.
pub(super) const LINE_STEPS: f32 = 16.0;

#[derive(Clone, Debug, Hash)]
pub(super) enum Shape {
    Fill(Color),
    Gradient {
        area: Rect,
        top: Color,
        bottom: Color,
    },
    /// A rounded rectangle, which is filled unless it has a `stroke`.
    Round {
        area: Rect,
        radius: i32,
        stroke: Option<i32>,
        color: Color,
    },
    Line {
        from: [i32; 2],
        to: [i32; 2],
        width: i32,
        color: Color,
    },
    Text {
        text: String,
        x: i32,
        baseline: i32,
        face: Face,
        size: i32,
        color: Color,
    },
    Tile {
        area: Rect,
        tile: Tile,
        opacity: u8,
    },
    Backdrop {
        backdrop: Backdrop,
        pitch: i32,
        color: Color,
    },
    Lighting(Lighting),
    BlurredRect(BlurredRect),
    Pane(Pane),
}

impl Shape {
    /// Returns a part of `bounds` that the shape covers completely. It may be empty.
    pub fn opaque_part(&self, bounds: Rect) -> Rect {
        let is_opaque = |color: Color| color.alpha() == 255;
        match *self {
            Self::Lighting(_) => bounds,
            Self::Fill(color) if is_opaque(color) => bounds,
            Self::Gradient { top, bottom, .. } if is_opaque(top) && is_opaque(bottom) => bounds,
            Self::Round { area, radius, stroke: None, color } if is_opaque(color) => {
                area.inset(0, radius).intersect(bounds)
            }
            _ => Rect::default(),
        }
    }
}

#[derive(Default)]
pub(super) struct Painter {
    pub image: Image,
    pub fonts: Fonts,
    tiles: Tiles,
}

impl Painter {
    /// `clip` must lie inside the image.
    pub fn paint(&mut self, shape: &Shape, clip: Rect) {
        let image = &mut self.image;
        match *shape {
            Shape::Fill(color) => image.fill(clip, color),
            Shape::Gradient { area, top, bottom } => {
                for y in clip.y..clip.bottom() {
                    let color = top.mixed(bottom, (y - area.y) as f32 / area.height as f32);
                    image.fill(Rect { y, height: 1, ..clip }, color);
                }
            }
            Shape::Round { area, radius, stroke, color } => {
                image.round(clip, area, radius, stroke, color);
            }
            Shape::Line { from, to, width, color } => {
                let [from, to] = [from, to].map(|end| end.map(|n| n as f32 / LINE_STEPS));
                let reach = width as f32 / LINE_STEPS / 2.0;
                image.cover(clip, color, |x, y| coverage(from_segment([x, y], from, to) - reach));
            }
            Shape::Text { ref text, x, baseline, face, size, color } => {
                let mut pen = 0.0_f32;
                for c in text.chars() {
                    let glyph = self.fonts.glyph(face, size, c, pen.fract());
                    let area = glyph.area.moved(x + pen as i32, baseline);
                    image.stamp(clip, area, &glyph.coverage, |share| {
                        (color, u32::from(share) * color.alpha() / 255)
                    });
                    pen += self.fonts.advance(face, size, c);
                }
            }
            Shape::Backdrop { backdrop, pitch, color } => {
                image.cover(clip, color, |x, y| backdrop::share(backdrop, pitch as f32, x, y));
            }
            Shape::Lighting(lighting) => lighting.paint(image, clip),
            Shape::BlurredRect(blurred) => blurred.paint(image, clip),
            Shape::Pane(pane) => pane.paint(image, clip),
            Shape::Tile { area, ref tile, opacity } => {
                image.stamp(
                    clip,
                    area,
                    self.tiles.shaded(tile, area.width, area.height),
                    |color| (color, color.alpha() * u32::from(opacity) / 255),
                );
            }
        }
    }
}

impl Image {
    pub(super) fn row(&mut self, area: Rect, y: i32) -> &mut [u32] {
        let start = y as usize * self.width as usize + area.x as usize;
        &mut self.pixels[start..start + area.width as usize]
    }

    fn fill(&mut self, area: Rect, color: Color) {
        if area.is_empty() {
            return;
        }
        for y in area.y..area.bottom() {
            let row = self.row(area, y);
            match color.alpha() {
                255 => row.fill(color.0 & 0xff_ffff),
                alpha => {
                    for pixel in row {
                        *pixel = blend(*pixel, color.0, alpha);
                    }
                }
            }
        }
    }

    /// Blends in `color`, with the coverage that `share` gives for each pixel's centre.
    pub(super) fn cover(&mut self, area: Rect, color: Color, share: impl Fn(f32, f32) -> f32) {
        if area.is_empty() {
            return;
        }
        for y in area.y..area.bottom() {
            for (x, pixel) in (area.x..).zip(self.row(area, y)) {
                let alpha = share(x as f32 + 0.5, y as f32 + 0.5) * color.alpha() as f32;
                *pixel = blend(*pixel, color.0, (alpha + 0.5) as u32);
            }
        }
    }

    /// Blends in a picture that fills `area`. `ink` gives each element's colour and opacity.
    fn stamp<T: Copy>(
        &mut self,
        clip: Rect,
        area: Rect,
        picture: &[T],
        ink: impl Fn(T) -> (Color, u32),
    ) {
        let seen = area.intersect(clip);
        if seen.is_empty() {
            return;
        }
        for y in seen.y..seen.bottom() {
            let source = &picture[((y - area.y) * area.width + seen.x - area.x) as usize..];
            for (pixel, &element) in self.row(seen, y).iter_mut().zip(source) {
                let (color, alpha) = ink(element);
                *pixel = blend(*pixel, color.0, alpha);
            }
        }
    }

    /// Paints a rounded rectangle. Only its corners are computed pixel by pixel.
    fn round(&mut self, clip: Rect, area: Rect, radius: i32, stroke: Option<i32>, color: Color) {
        let most = area.width.min(area.height) / 2;
        let (radius, stroke) = (radius.min(most), stroke.map(|stroke| stroke.min(most)));
        let (half_width, half_height) = (area.width as f32 / 2.0, area.height as f32 / 2.0);
        let share = |x: f32, y: f32| {
            let (x, y) = (x - area.x as f32 - half_width, y - area.y as f32 - half_height);
            let distance = rounded_box(x, y, half_width, half_height, radius as f32);
            coverage(distance) - stroke.map_or(0.0, |stroke| coverage(distance + stroke as f32))
        };

        let corner = radius.max(stroke.unwrap_or(0));
        let mut middle = area;
        let [mut top, mut bottom] = [middle.cut_top(corner), middle.cut_bottom(corner)];
        for band in [&mut top, &mut bottom] {
            for corner in [band.cut_left(corner), band.cut_right(corner)] {
                self.cover(corner.intersect(clip), color, share);
            }
        }
        let straight = match stroke {
            None => [top, bottom, middle, Rect::default()],
            Some(stroke) => [
                top.cut_top(stroke),
                bottom.cut_bottom(stroke),
                middle.cut_left(stroke),
                middle.cut_right(stroke),
            ],
        };
        for part in straight {
            self.fill(part.intersect(clip), color);
        }
    }
}

fn from_segment(point: [f32; 2], from: [f32; 2], to: [f32; 2]) -> f32 {
    let [x, y] = [point[0] - from[0], point[1] - from[1]];
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}
