//! Medals, as pictures and in words.

use super::{Ui, result_figure, result_phrase};
use crate::draw::{Color, Rect, Style, capitalized};
use crate::store::{Measure, Medal, Medals};

pub(crate) fn medal_color(medal: Medal) -> Color {
    match medal {
        Medal::Bronze => Color::hex(0xe08e4f),
        Medal::Silver => Color::hex(0xcfd9e8),
        Medal::Gold => Color::GOLD,
    }
}

/// A medal's target, such as `1:30`, `3 rounds` or `Grade S1`.
pub(crate) fn target_of(medals: &Medals, medal: Medal) -> String {
    let (target, category) = (medals.target(medal), medals.category());
    let figure = result_figure(target, category);
    match category.primary_measure() {
        Measure::Time => figure.trim_end_matches(".00").to_owned(),
        Measure::Record(name) if !category.record_names.0.contains_key(name) => {
            format!("{figure} {}", name.replace('_', " "))
        }
        _ => result_phrase(target, category),
    }
}

/// What to aim for next, such as `Silver at 1:30`, or else that gold is won.
pub(crate) fn next_target(medals: &Medals, earned: Option<Medal>) -> String {
    Medal::after(earned).map_or("Gold medal".to_owned(), |next| {
        format!("{} at {}", capitalized(next.name()), target_of(medals, next))
    })
}

impl<A: Clone + PartialEq> Ui<'_, A> {
    /// Draws a medal on its ribbon, as large as fits. One that is not earned is only a shadow.
    pub fn medal(&mut self, area: Rect, medal: Medal, is_earned: bool) {
        let side = area.width.min(area.height * 4 / 5);
        let mut area = area.centered(side, side * 5 / 4);
        let (top, disc) = (area.y as f32, area.cut_bottom(side));
        let shadow = self.colors.panel.mixed(self.colors.text, 0.1);
        let shade = |color: Color| if is_earned { color } else { shadow.mixed(color, 0.16) };

        let (middle, width) = (disc.x as f32 + side as f32 / 2.0, side as f32 / 4.0);
        for (way, ribbon) in [(-1.0, 0x3f7fe8), (1.0, 0xe8505b)] {
            let from = [middle + way * width * 1.1, top + width / 2.0];
            self.canvas.line(
                from,
                [middle, disc.y as f32 + width],
                width,
                shade(Color::hex(ribbon)),
            );
        }
        let (metal, rim) = (medal_color(medal), (side / 11).max(1));
        let dark = metal.mixed(Color::BLACK, 0.38);
        self.canvas.rounded(disc, side, if is_earned { dark } else { shadow.mixed(metal, 0.55) });
        self.canvas.rounded(disc.inset(rim, rim), side, if is_earned { metal } else { shadow });

        let (block, ink) =
            ((side / 5).max(2), if is_earned { dark } else { shadow.mixed(metal, 0.4) });
        let stamp = Rect {
            width: block - 1,
            height: block - 1,
            ..disc.centered(3 * block - 1, 2 * block - 1)
        };
        for (x, y) in [(1, 0), (0, 1), (1, 1), (2, 1)] {
            self.canvas.fill(stamp.moved(x * block, y * block - block / 4), ink);
        }
    }

    /// How wide a row must be for [`medal_dots`](Self::medal_dots) and then `text`.
    pub fn width_with_dots(&mut self, text: &str, style: Style) -> i32 {
        self.canvas.measure(text, style) + self.px(40)
    }

    /// Cuts three dots off the left of `row`, and fills those of the medals that are earned.
    pub fn medal_dots(&mut self, row: &mut Rect, earned: Option<Medal>) {
        let side = self.px(9);
        for medal in Medal::ALL {
            let dot = row.cut_left(side + self.px(2)).centered(side, side);
            match Some(medal) <= earned {
                true => self.canvas.rounded(dot, side, medal_color(medal)),
                false => self.canvas.outline(dot, side, self.scale.hairline(), self.colors.muted),
            }
        }
        row.cut_left(self.px(4));
    }
}
