//! Colours, and the ones that every screen shares.

use crate::game::Rgb;

/// `0xAARRGGBB`, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Color(pub(super) u32);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000);

    pub const BACKGROUND: Self = Self::hex(0x12141f);
    pub const WELL: Self = Self::hex(0x090a11);
    pub const PANEL: Self = Self::hex(0x1c2030);
    pub const RAISED: Self = Self::hex(0x2a3048);
    pub const EDGE: Self = Self::hex(0x3a4262);
    pub const TEXT: Self = Self::hex(0xeef1fa);
    pub const MUTED: Self = Self::hex(0x939cba);
    pub const ACCENT: Self = Self::hex(0x5cc8ff);
    pub const GOLD: Self = Self::hex(0xffd166);
    pub const GOOD: Self = Self::hex(0x62dd96);
    pub const DANGER: Self = Self::hex(0xff6672);

    pub const fn hex(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// Multiplies the opacity by `share`, from 0 to 1.
    pub fn faded(self, share: f32) -> Self {
        let alpha = (self.alpha() as f32 * share.clamp(0.0, 1.0)).round() as u32;
        Self(alpha << 24 | self.0 & 0xff_ffff)
    }

    /// Interpolates towards `other` by `share`, from 0 to 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let (share, mut mixed) = (share.clamp(0.0, 1.0), 0);
        for shift in [0, 8, 16, 24] {
            let (from, to) =
                (f32::from((self.0 >> shift) as u8), f32::from((other.0 >> shift) as u8));
            mixed |= u32::from((from + (to - from) * share + 0.5) as u8) << shift;
        }
        Self(mixed)
    }

    /// Returns the same hue at full brightness, and a little more saturated.
    pub(super) fn vivid(self) -> Self {
        let rgb = self.channels();
        let least = rgb.into_iter().fold(255.0, f32::min);
        let most = rgb.into_iter().fold(0.0, f32::max);
        let grey = 0.6 * least;
        Self::from(rgb.map(|n| (255.0 * (n - grey + 1.0) / (most - grey + 1.0)) as u8))
    }

    /// Returns the two neighbouring hues on the colour wheel.
    pub(super) fn neighbours(self) -> [Self; 2] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [[blue, red, green], [green, blue, red]]
            .map(|turned| self.mixed(turned.into(), 0.4).vivid())
    }

    /// Returns red, green and blue, from 0 to 255.
    pub(super) fn channels(self) -> [f32; 3] {
        let [_, rgb @ ..] = self.0.to_be_bytes().map(f32::from);
        rgb
    }

    pub fn is_light(self) -> bool {
        self.opposite() == Self::BLACK
    }

    pub(super) fn alpha(self) -> u32 {
        self.0 >> 24
    }

    /// Returns the brightness, from 0 for black to 1 for white.
    pub(super) fn brightness(self) -> f32 {
        let [red, green, blue] = self.channels();
        (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
    }

    /// Returns the WCAG contrast ratio, from 1 for equal luminance to 21 for black and white.
    pub(super) fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f32 {
        let [_, red, green, blue] =
            self.0.to_be_bytes().map(|byte| match f32::from(byte) / 255.0 {
                dark @ ..0.04045 => dark / 12.92,
                level => ((level + 0.055) / 1.055).powf(2.4),
            });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Returns black or white, whichever contrasts more.
    pub fn opposite(self) -> Self {
        let is_light = self.contrast(Self::BLACK) > self.contrast(Self::WHITE);
        if is_light { Self::BLACK } else { Self::WHITE }
    }

    /// Lightens or darkens the colour just enough to have this contrast with `ground`.
    pub(super) fn with_contrast(self, ground: Self, contrast: f32) -> Self {
        let opposite = ground.opposite();
        let mut steps = (0..16).map(|step| self.mixed(opposite, step as f32 / 16.0));
        steps.find(|color| color.contrast(ground) >= contrast).unwrap_or(opposite)
    }
}

impl From<Rgb> for Color {
    fn from([red, green, blue]: Rgb) -> Self {
        Self(u32::from_be_bytes([0xff, red, green, blue]))
    }
}

/// Blends `over` onto the pixel `under`, with an opacity from 0 to 255.
#[inline(always)]
pub(super) fn blend(under: u32, over: u32, alpha: u32) -> u32 {
    let weight = alpha + (alpha >> 7);
    let red_and_blue = (over & 0xff_00ff) * weight + (under & 0xff_00ff) * (256 - weight);
    let green = (over & 0x00_ff00) * weight + (under & 0x00_ff00) * (256 - weight);
    (red_and_blue >> 8) & 0xff_00ff | (green >> 8) & 0x00_ff00
}
