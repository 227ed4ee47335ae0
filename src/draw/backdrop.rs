//! The backdrop behind a game. It is faint and still, so that text can be read on it.

use super::light::{Lighting, Pane};
use super::shape::Shape;
use super::tile::coverage;
use super::{Canvas, Color, LookOptions, Palette, Rect, Scale};
use crate::game::{Backdrop, Theme};

const PANES: u32 = 30;

impl Canvas {
    /// Covers the whole frame with a theme's backdrop, and returns the theme's colours.
    pub fn backdrop(&mut self, theme: &Theme, looks: LookOptions) -> Palette {
        let (area, theme) = (self.area(), looks.filter(*theme));
        let palette = Palette::new(&theme);
        self.backdrop_in(area, Scale::fitting(area, 1.0), theme.backdrop, &palette);
        palette
    }

    pub(super) fn backdrop_in(
        &mut self,
        area: Rect,
        scale: Scale,
        backdrop: Backdrop,
        palette: &Palette,
    ) {
        let (ground, ink) = (palette.background, palette.background.opposite());
        let (top, bottom) = match backdrop {
            Backdrop::Gradient => (ground.mixed(ink, 0.08), ground.mixed(ink.opposite(), 0.35)),
            _ => (ground, ground),
        };
        match palette.light {
            Some(light) => self.add(area, Shape::Lighting(Lighting { area, top, bottom, light })),
            None => self.gradient(area, top, bottom),
        }
        let color = match backdrop {
            Backdrop::Plain | Backdrop::Gradient => return,
            Backdrop::Panes => {
                return self.panes(area, palette.light.unwrap_or(ink).mixed(ink, 0.3));
            }
            Backdrop::Stripes | Backdrop::Checks => ink.faded(0.035),
            Backdrop::Dots => ink.faded(0.05),
            Backdrop::Bricks => ink.faded(0.07),
            Backdrop::Stars => ink.faded(0.55),
        };
        self.add(area, Shape::Backdrop { backdrop, pitch: scale.px(32).max(4), color });
    }

    /// Draws squares at many depths. The nearer ones are larger and more blurred.
    fn panes(&mut self, area: Rect, color: Color) {
        let unit = (area.width as f32 * area.height as f32).sqrt();
        for n in 0..PANES {
            let [nearness, turn, ..] = scatter(n + 1);
            // These two steps make a low-discrepancy sequence, which spreads points evenly.
            let [across, down] =
                [0.754_877_7, 0.569_840_3].map(|step| (0.2 + n as f32 * step).fract());
            let nearness = nearness.powi(3);
            let pane = Pane {
                x: area.x + (across * area.width as f32) as i32,
                y: area.y + (down * area.height as f32) as i32,
                half: (unit * (0.011 + 0.06 * nearness)) as i32,
                blur: 1 + (unit * 0.012 * nearness) as i32,
                degrees: (turn * 90.0) as i32,
                color: color.faded(0.17 - 0.08 * nearness),
            };
            self.add(pane.bounds().intersect(area), Shape::Pane(pane));
        }
    }
}

/// Returns four pseudo-random numbers from 0 to 1 that depend only on `seed`.
pub(super) fn scatter(seed: u32) -> [f32; 4] {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    stir(stir(stir(seed))).to_be_bytes().map(|n| f32::from(n) / 255.0)
}

/// Returns the coverage at a point of a pattern that repeats every `pitch` pixels.
pub(super) fn share(backdrop: Backdrop, pitch: f32, x: f32, y: f32) -> f32 {
    let (column, row) = ((x / pitch) as u32, (y / pitch) as u32);
    let from_middle = |n: f32| (n % pitch - pitch / 2.0).abs();
    match backdrop {
        Backdrop::Plain | Backdrop::Gradient | Backdrop::Panes => 0.0,
        Backdrop::Dots => coverage(from_middle(x).hypot(from_middle(y)) - pitch / 9.0),
        Backdrop::Stripes => coverage(from_middle((x + y) / 2.0) * 1.414 - pitch * 0.354),
        Backdrop::Checks => ((column + row) % 2) as f32,
        Backdrop::Bricks => {
            let (along, mortar) = (x + (row % 2) as f32 * pitch, (pitch / 12.0).ceil());
            f32::from(y % pitch < mortar || along % (2.0 * pitch) < mortar)
        }
        Backdrop::Stars => {
            let [luck, size, across, down] = scatter(column << 16 | row);
            let from_star = |n: f32, share: f32| n % pitch - pitch * (0.1 + 0.8 * share);
            let distance = from_star(x, across).hypot(from_star(y, down));
            if luck < 0.7 { 0.0 } else { luck * coverage(distance - pitch * (0.01 + size / 28.0)) }
        }
    }
}
