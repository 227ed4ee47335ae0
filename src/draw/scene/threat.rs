//! The attacks of a match: on their way from well to well, and waiting in a well's meter.

use super::Scene;
use crate::draw::feedback::working_height;
use crate::draw::light::smoothstep;
use crate::draw::{Canvas, Color, Face, Layout, Rect, Scale, Style};
use crate::game::{Gauge, Phase, State};

/// The label of the gauge that a match draws as a meter beside the well.
pub(super) const METER: &str = "Incoming";

fn incoming(state: &State) -> Option<&Gauge> {
    state.notes.gauges.iter().find(|gauge| gauge.label == METER)
}

/// Returns where a well's meter goes.
pub(super) fn meter_area(layout: &Layout) -> Rect {
    let width = (layout.cell * 3 / 4).min(layout.scale.px(18)).max(2);
    let gap = layout.scale.px(7).min(layout.cell / 2 + 1).max(3);
    Rect { x: layout.well.x - gap - width, width, ..layout.well }
}

impl Scene<'_> {
    /// Draws the meter, and reddens the well as far up as the stack would then reach.
    pub(super) fn draw_threat(&self, canvas: &mut Canvas, layout: &Layout) {
        let Some(gauge) = incoming(self.state) else { return };
        let (scale, well, mut track) = (layout.scale, layout.well, meter_area(layout));
        let radius = track.width / 3;
        canvas.rounded(track, radius, self.palette().well.faded(0.7));
        let rise = (gauge.share() * f64::from(well.height)).ceil() as i32;
        if rise == 0 || self.state.phase == Phase::Over {
            return;
        }
        let filled = track.cut_bottom(rise);
        canvas.rounded(filled, radius, Color::DANGER);
        if track.width >= scale.px(9) {
            let style = Style::new(Face::Heavy, scale.px(15), Color::WHITE).centered();
            let text = format!("{:.0}", gauge.value);
            let size = (canvas.measure(&text, style) + scale.px(8), scale.px(20));
            let tag =
                Rect { y: filled.y - scale.px(11), height: 0, ..filled }.centered(size.0, size.1);
            canvas.rounded(tag, scale.px(7), Color::DANGER.mixed(Color::BLACK, 0.35));
            canvas.text(&text, tag, style);
        }

        let stack = working_height(self.state) * layout.cell;
        let reach = (stack + rise).min(well.height);
        let band = Rect { y: well.bottom() - reach, height: reach - stack.min(reach), ..well };
        canvas.gradient(band, Color::DANGER.faded(0.26), Color::DANGER.faded(0.05));
        canvas.fill(Rect { height: scale.px(2).max(1), ..band }, Color::DANGER.faded(0.8));
        if reach >= well.height * 4 / 5 {
            let rim = scale.px(5).min(layout.cell / 2).max(2);
            let walls = well.inset(-rim, -rim);
            canvas.blurred_around(walls, well, scale.px(28).min(layout.cell * 2), Color::DANGER);
            canvas.outline(walls, rim * 9 / 5, rim, Color::DANGER);
        }
    }
}

/// Draws an attack that is `t` of the way, from 0 to 1, between two points.
pub(super) fn draw_flight(
    canvas: &mut Canvas,
    scale: Scale,
    [from, to]: [(i32, i32); 2],
    (amount, color): (u16, Color),
    t: f32,
) {
    let side = scale.px(30 + 3 * i32::from(amount.min(10)));
    let at = |t: f32| {
        let along = |a: i32, b: i32| a + ((b - a) as f32 * smoothstep(t)) as i32;
        let lift = (4.0 * t * (1.0 - t) * scale.px(60) as f32) as i32;
        Rect::new(along(from.0, to.0), along(from.1, to.1) - lift, 0, 0)
    };
    for behind in (1..=4).rev() {
        let (t, size) = ((t - 0.04 * behind as f32).max(0.0), side * (6 - behind) / 7);
        canvas.rounded(at(t).centered(size, size), size, color.faded(0.45 - 0.08 * behind as f32));
    }
    let disc = at(t).centered(side, side);
    canvas.rounded(disc, side, Color::DANGER.mixed(Color::BLACK, 0.2));
    canvas.outline(disc, side, scale.px(3).max(1), color);
    let style = Style::new(Face::Heavy, side * 3 / 5, Color::WHITE).centered().shrinking();
    canvas.text(&amount.to_string(), disc, style);
}
