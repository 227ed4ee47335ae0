//! Soft-edged shapes: the light on a backdrop, glows and shadows. Each is computed as it is
//! painted, so none needs a buffer.

use super::color::blend;
use super::shape::Shape;
use super::tile::rounded_box;
use super::{Canvas, Color, Image, Rect};

/// Each lamp's centre and radii, as shares of the backdrop, and its strength. The first is behind
/// the well. The strengths sum to less than 1, and no lamp reaches the headings at the top left.
const LAMPS: [([f32; 2], [f32; 2], f32); 3] = [
    ([0.5, 0.68], [0.62, 0.95], 0.33),
    ([1.02, -0.05], [0.62, 0.85], 0.22),
    ([-0.02, 1.05], [0.55, 0.8], 0.2),
];
/// Ordered dither, in sixteenths of a level. Without it, so gentle a gradient would show bands.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// A gradient from `top` to `bottom`, lit by lamps of `light` and its neighbouring hues.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Lighting {
    pub area: Rect,
    pub top: Color,
    pub bottom: Color,
    pub light: Color,
}

impl Lighting {
    pub fn paint(self, image: &mut Image, clip: Rect) {
        let Self { area, top, bottom, light } = self;
        let [second, third] = light.neighbours();
        let colors = [light, second, third].map(Color::channels);
        // A list for each lamp and for each row of the dither lets the inner loop be vectorized.
        let columns =
            |value: &dyn Fn(i32) -> f32| Vec::from_iter((clip.x..clip.right()).map(value));
        let across = [0, 1, 2].map(|lamp| columns(&|x| shine(lamp, 0, x - area.x, area.width)));
        let dithers = DITHER.map(|row| columns(&|x| (f32::from(row[x as usize % 4]) - 7.5) / 16.0));
        let (top, bottom) = (top.channels(), bottom.channels());

        for y in clip.y..clip.bottom() {
            let share = (y - area.y) as f32 / area.height as f32;
            let down =
                [0, 1, 2].map(|lamp| LAMPS[lamp].2 * shine(lamp, 1, y - area.y, area.height));
            let ground = [0, 1, 2].map(|n| top[n] + (bottom[n] - top[n]) * share);
            let gains =
                [0, 1, 2].map(|n| [0, 1, 2].map(|lamp| (colors[lamp][n] - ground[n]) * down[lamp]));
            let lamps = across[0].iter().zip(&across[1]).zip(&across[2]);
            let pixels = image.row(clip, y).iter_mut().zip(&dithers[y as usize % 4]);
            for ((pixel, dither), ((a, b), c)) in pixels.zip(lamps) {
                let lamps = [*a, *b, *c];
                *pixel = lit(ground[0] + dither, &gains[0], lamps) << 16
                    | lit(ground[1] + dither, &gains[1], lamps) << 8
                    | lit(ground[2] + dither, &gains[2], lamps);
            }
        }
    }
}

/// Returns how much of a lamp's light reaches pixel `n` of `length`, along one axis.
fn shine(lamp: usize, axis: usize, n: i32, length: i32) -> f32 {
    let (middle, reach, _) = LAMPS[lamp];
    let distance = (n as f32 / length as f32 - middle[axis]) / reach[axis];
    (1.0 - distance * distance).max(0.0).powi(3)
}

/// Returns one channel's level, from 0 to 255. Adding 2²³ rounds it into the low bits, where a cast
/// would keep the loop from being vectorized.
#[inline(always)]
fn lit(ground: f32, gains: &[f32; 3], [a, b, c]: [f32; 3]) -> u32 {
    let level = ground + gains[0] * a + gains[1] * b + gains[2] * c;
    // The dither can take an empty channel below zero, which would wrap round to 255.
    (if level > 0.0 { level } else { 0.0 } + 8_388_608.0).to_bits() & 0xff
}

/// A rectangle whose edges are blurred by `blur` pixels each way.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct BlurredRect {
    area: Rect,
    blur: i32,
    color: Color,
}

impl BlurredRect {
    pub fn paint(self, image: &mut Image, clip: Rect) {
        let Self { area, blur, color } = self;
        let past =
            |edge: i32, n: i32| smoothstep(((n - edge) as f32 + 0.5) / (2 * blur) as f32 + 0.5);
        let share = |from: i32, to: i32, n: i32| (256.0 * (past(from, n) - past(to, n))) as u32;
        let columns = (clip.x..clip.right()).map(|x| share(area.x, area.right(), x));
        let columns: Vec<u32> = columns.collect();
        for y in clip.y..clip.bottom() {
            let alpha = share(area.y, area.bottom(), y) * color.alpha();
            for (pixel, across) in image.row(clip, y).iter_mut().zip(&columns) {
                *pixel = blend(*pixel, color.0, (alpha * across) >> 16);
            }
        }
    }
}

impl Canvas {
    /// Draws a glow or a shadow, which fades out `blur` pixels beyond `area`.
    pub fn blurred(&mut self, area: Rect, blur: i32, color: Color) {
        if blur > 0 {
            self.add(
                area.inset(-blur, -blur),
                Shape::BlurredRect(BlurredRect { area, blur, color }),
            );
        }
    }

    /// Like [`blurred`](Self::blurred), but leaves `hole` alone.
    pub(super) fn blurred_around(&mut self, area: Rect, hole: Rect, blur: i32, color: Color) {
        if blur > 0 {
            let shape = Shape::BlurredRect(BlurredRect { area, blur, color });
            self.add_around(area.inset(-blur, -blur), hole, &shape);
        }
    }
}

/// A tilted square of glass, brightest at its edge.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Pane {
    pub x: i32,
    pub y: i32,
    pub half: i32,
    /// At least 1.
    pub blur: i32,
    pub degrees: i32,
    pub color: Color,
}

impl Pane {
    pub fn bounds(self) -> Rect {
        let reach = self.half * 3 / 2 + self.blur;
        Rect::new(self.x - reach, self.y - reach, 2 * reach, 2 * reach)
    }

    pub fn paint(self, image: &mut Image, clip: Rect) {
        let (sin, cos) = (self.degrees as f32).to_radians().sin_cos();
        let (half, blur) = (self.half as f32 + 0.5, self.blur as f32);
        image.cover(clip, self.color, |x, y| {
            let (x, y) = (x - self.x as f32, y - self.y as f32);
            let depth = -rounded_box(x * cos + y * sin, y * cos - x * sin, half, half, half / 4.0);
            smoothstep(depth / blur + 0.5) * (1.0 - 0.6 * smoothstep(2.0 * depth / half))
        });
    }
}

#[inline(always)]
pub(super) fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
