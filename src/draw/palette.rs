//! The colours of a game's screen: the theme's where it has them, and the rest derived to match.

use super::Color;
use crate::game::{Rgb, Theme};

/// Minimum contrast ratios, as the Web Content Accessibility Guidelines measure them.
const TEXT_CONTRAST: f32 = 4.5;
const SHAPE_CONTRAST: f32 = 2.0;
/// A text colour with less contrast than this is replaced rather than adjusted, since barely
/// legible text is tiring.
const MIN_KEPT_CONTRAST: f32 = 3.0;
/// The default light, dark enough that `Color::MUTED` is legible on its brightest spot.
const USUAL_LIGHT: Color = Color::hex(0x4850e8);

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    pub background: Color,
    /// The backdrop's colour where text is hardest to read on it.
    pub ground: Color,
    /// The colour that lights the backdrop and the walls, if any.
    pub(super) light: Option<Color>,
    pub well: Color,
    pub panel: Color,
    /// The colour of things that stand out from a panel.
    pub raised: Color,
    pub edge: Color,
    pub grid: Option<Color>,
    text: Color,
    /// The colour of secondary text; `None` for a fainter `text`.
    muted: Option<Color>,
    accent: Color,
    /// Whether the theme has only a few shades, which effects then keep to.
    is_shaded: bool,
}

impl Palette {
    pub fn new(theme: &Theme) -> Self {
        let or = |given: Option<Rgb>, usual: Color| given.map_or(usual, Color::from);
        let background = or(theme.background, Color::BACKGROUND);
        let text = or(theme.text, Color::TEXT);
        let follow = |usual: Color, towards: Color, share: f32| match theme.background {
            Some(_) => background.mixed(towards, share),
            None => usual,
        };
        let ink = background.opposite();
        let well = or(theme.well, follow(Color::WELL, ink.opposite(), 0.5));
        let usual_light = match theme.background {
            None => USUAL_LIGHT,
            Some(_) if background.is_light() => Color::WHITE,
            Some(_) => background.vivid(),
        };
        let light = (!theme.is_unlit).then(|| or(theme.light, usual_light));
        // On a lit backdrop, a panel stands out as a silhouette.
        let (towards, share) = if theme.is_unlit { (ink, 0.07) } else { (ink.opposite(), 0.35) };
        let panel = or(theme.panel, follow(Color::PANEL, towards, share));
        let lit = light.map_or(background, |light| background.mixed(light, 0.27));
        let edge = or(theme.edge, follow(Color::EDGE, ink, 0.28));
        let is_usual = theme.background.or(theme.panel).is_none();
        Self {
            raised: if is_usual { Color::RAISED } else { panel.mixed(edge, 0.25) },
            grid: (!theme.hides_grid).then(|| {
                or(theme.grid, edge.faded(if theme.edge.is_some() { 0.13 } else { 0.26 }))
            }),
            muted: (is_usual && theme.text.is_none()).then_some(Color::MUTED),
            accent: or(theme.accent.or(theme.text), Color::ACCENT),
            ground: if lit.contrast(ink) < background.contrast(ink) { lit } else { background },
            is_shaded: theme.shades.is_some(),
            light,
            background,
            well,
            panel,
            edge,
            text,
        }
    }

    /// Returns the nearest colour to `color` that is legible on `ground`.
    pub fn legible(color: Color, ground: Color) -> Color {
        color.with_contrast(ground, TEXT_CONTRAST)
    }

    pub fn text_on(&self, ground: Color) -> Color {
        let is_kept = self.text.contrast(ground) >= MIN_KEPT_CONTRAST;
        let color = if is_kept { self.text } else { ground.opposite().mixed(ground, 0.1) };
        Self::legible(color, ground)
    }

    pub fn muted_on(&self, ground: Color) -> Color {
        let color = self.muted.unwrap_or_else(|| self.text_on(ground).mixed(ground, 0.35));
        Self::legible(color, ground)
    }

    pub fn accent_on(&self, ground: Color) -> Color {
        Self::legible(self.accent, ground)
    }

    /// Returns the colour to draw an effect in, which in a theme of few shades is the text's.
    pub(super) fn tint(&self, color: Color) -> Color {
        if self.is_shaded { self.text_on(self.well) } else { color }
    }

    /// Returns whether glows and shadows are drawn.
    pub(super) fn glows(&self) -> bool {
        self.light.is_some() && !self.is_shaded
    }

    /// Adjusts the colour of a thin shape so that it shows against the theme's well.
    pub fn in_well(&self, color: Color) -> Color {
        if self.well == Color::WELL {
            color
        } else {
            color.with_contrast(self.well, SHAPE_CONTRAST)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::any;

    use super::*;

    #[test]
    fn no_theme_gives_the_usual_colours() {
        let it = Palette::new(&Theme::default());
        for ground in [it.background, it.panel] {
            let inks = [it.text_on(ground), it.muted_on(ground), it.accent_on(ground)];
            assert_eq!(inks, [Color::TEXT, Color::MUTED, Color::ACCENT]);
        }
    }

    proptest::proptest! {
        #[test]
        fn text_can_be_read_on_any_colours([background, panel, text, accent] in any::<[Option<Rgb>; 4]>()) {
            let it = Palette::new(&Theme { background, panel, text, accent, ..Theme::default() });
            for ground in [it.ground, it.panel, it.raised] {
                for ink in [it.text_on(ground), it.muted_on(ground), it.accent_on(ground)] {
                    assert!(ink.contrast(ground) >= TEXT_CONTRAST, "{ink:?} on {ground:?}");
                }
            }
        }
    }
}
