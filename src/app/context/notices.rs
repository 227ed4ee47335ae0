//! Brief messages, which show over any page.

use std::time::Duration;

use crate::draw::{Canvas, Color, Face, Scale, Style};
use crate::text::{sentence, with_full_stop};

const MAX_NOTICES: usize = 4;

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    urgency: Urgency,
    until: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urgency {
    /// The answer to what the player has just done. It replaces any other such.
    Reply,
    News,
    Warning,
}

impl Notices {
    pub(super) fn add(&mut self, text: String, urgency: Urgency, now: Duration) {
        // Any other notice is written for the screen, and may start with a player's name.
        let text = if urgency == Urgency::Warning { sentence(&text) } else { with_full_stop(text) };
        self.0.retain(|notice| notice.urgency != Urgency::Reply || urgency != Urgency::Reply);
        let reading = Duration::from_millis(50 * text.len().min(200) as u64);
        let until = now
            + reading
            + Duration::from_secs(match urgency {
                Urgency::Reply => 1,
                Urgency::News => 3,
                Urgency::Warning => 5,
            });
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MAX_NOTICES {
            self.0.remove(0);
        }
        self.0.push(Notice { text, urgency, until });
    }

    pub fn advance(&mut self, now: Duration) {
        self.0.retain(|notice| now < notice.until);
    }

    pub fn next_change(&self) -> Option<Duration> {
        self.0.iter().map(|notice| notice.until).min()
    }

    pub fn draw(&self, canvas: &mut Canvas, scale: Scale) {
        let style = canvas.legible(Style::new(Face::Regular, scale.px(13), Color::TEXT));
        let pad = scale.px(10);
        let mut rows = canvas.area().inset(pad, pad);
        let widest = (rows.width - 3 * pad).min(scale.px(560));
        for Notice { text, urgency, .. } in &self.0 {
            let width = (canvas.measure(text, style) + 1).min(widest);
            let lines = canvas.wrap(text, width, style).len().min(5) as i32;
            let row = rows.cut_top(lines * style.line_height() + 2 * pad);
            rows.cut_top(scale.px(6));
            let plate = row.centered(width + 3 * pad, row.height);
            let edge = if *urgency == Urgency::Warning { Color::DANGER } else { Color::EDGE };
            canvas.rounded(plate, scale.px(9), Color::RAISED);
            canvas.outline(plate, scale.px(9), scale.hairline(), edge);
            canvas.paragraph(text, &mut plate.centered(width, plate.height - 2 * pad), style);
        }
    }
}
