//! The colours of menus and dialogs.

use crate::app::play::ShownTable;
use crate::draw::{Color, Palette};
use crate::store::Settings;

#[derive(Clone, Copy)]
pub(crate) struct Colors {
    pub panel: Color,
    /// What stands out from a panel, such as a button.
    pub raised: Color,
    /// What is sunk into a panel, such as a graph.
    pub well: Color,
    pub edge: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub gold: Color,
    pub good: Color,
    pub danger: Color,
}

impl Colors {
    /// The game's own, for a page that has no pack's theme.
    pub const USUAL: Self = Self {
        panel: Color::PANEL,
        raised: Color::RAISED,
        well: Color::WELL,
        edge: Color::EDGE,
        text: Color::TEXT,
        muted: Color::MUTED,
        accent: Color::ACCENT,
        gold: Color::GOLD,
        good: Color::GOOD,
        danger: Color::DANGER,
    };

    /// The colours of the table's main game, as it stands.
    pub fn of_table(table: &ShownTable, settings: &Settings) -> Self {
        Self::of(&table.main().scene(settings).palette())
    }

    /// Every colour of text can be read on a panel and on a button.
    pub fn of(palette: &Palette) -> Self {
        let &Palette { panel, raised, well, edge, .. } = palette;
        let legible = |color| Palette::legible(Palette::legible(color, panel), raised);
        Self {
            panel,
            raised,
            well,
            edge,
            text: legible(palette.text_on(panel)),
            muted: legible(palette.muted_on(panel)),
            accent: legible(palette.accent_on(panel)),
            gold: legible(Color::GOLD),
            good: legible(Color::GOOD),
            danger: legible(Color::DANGER),
        }
    }
}
