//! The settings, and the keys and buttons.

use super::{App, Screen, Ui};
use crate::app::action::{Action, Capture};
use crate::app::bindings::{Binding, Device};
use crate::app::preferences::Preference;
use crate::draw::{Color, Face, Rect};

impl App {
    pub(super) fn draw_settings(&self, ui: &mut Ui<'_>) {
        let (page, settings) = (ui.page("Settings", 560), &self.store.settings);
        let ticks = |ticks: u32| format!("{ticks} · {} ms", (ticks * 1000 + 30) / 60);
        let or_instant =
            |value: u32, text: String| if value == 0 { "Instant".to_owned() } else { text };
        ui.scrolled(page, |ui, rows| {
            let name = &format!("Name: {}", settings.name);
            let pages =
                [("Controls", Action::Open(Screen::Controls)), (name, Action::Open(Screen::Name))];
            ui.buttons(ui.row(rows, 42), &pages);

            ui.caption(rows, "SOUND");
            ui.stepper(
                rows,
                "Volume",
                &format!("{}%", settings.volume),
                Action::Prefer(Preference::Volume),
            );
            ui.switch(rows, "Mute", settings.muted, Action::Prefer(Preference::Muted));

            ui.caption(rows, "LOOK");
            for (label, on, preference) in [
                ("Fullscreen", settings.fullscreen, Preference::Fullscreen),
                ("Colour-blind patterns", settings.color_blind, Preference::ColorBlind),
                ("Reduced motion", settings.reduced_motion, Preference::ReducedMotion),
            ] {
                ui.switch(rows, label, on, Action::Prefer(preference));
            }

            ui.caption(rows, "HANDLING");
            let (period, factor) =
                (settings.handling.period_ticks, settings.handling.soft_drop_factor);
            for (label, value, preference) in [
                ("Repeat delay", ticks(settings.handling.delay_ticks), Preference::Delay),
                ("Repeat every", or_instant(period, ticks(period)), Preference::Period),
                ("Soft-drop speed", or_instant(factor, format!("{factor}×")), Preference::SoftDrop),
            ] {
                ui.stepper(rows, label, &value, Action::Prefer(preference));
            }
            ui.note(
                rows,
                "Handling is in ticks. It counts from the next game, unless the pack has its own.",
            );
            rows.cut_top(ui.px(6));
        });
    }

    pub(super) fn draw_controls(&self, ui: &mut Ui<'_>) {
        let mut page = ui.page("Controls", 640);
        let hint = match self.hands.capture.as_ref().map(|capture| capture.device) {
            None => "Choose a binding to replace it, or + to add another",
            Some(Device::Keyboard) => "Press the new key, or Esc to leave it as it is",
            Some(Device::Gamepad) => "Press the new button, or any key to leave it as it is",
        };
        let style = ui.style(Face::Regular, 13, Color::MUTED).centered().shrinking();
        ui.canvas.text(hint, page.cut_bottom(ui.px(28)), style);
        let [_, mut keys, mut buttons] = columns(page.cut_top(ui.px(30)));
        ui.caption(&mut keys, "KEYBOARD");
        ui.caption(&mut buttons, "GAMEPAD");

        ui.scrolled(page, |ui, rows| {
            for binding in &self.bindings().0 {
                let [title, keys, buttons] = columns(ui.row(rows, 33));
                ui.canvas.text(
                    &binding.title,
                    title,
                    ui.style(Face::Regular, 14, Color::TEXT).shrinking(),
                );
                self.draw_binding(
                    ui,
                    Rect { width: keys.width - ui.px(12), ..keys },
                    binding,
                    Device::Keyboard,
                );
                self.draw_binding(ui, buttons, binding, Device::Gamepad);
            }
            ui.button(ui.row(rows, 36), "Back to the usual controls", Action::ResetBindings);
        });
    }

    fn draw_binding(&self, ui: &mut Ui<'_>, mut area: Rect, binding: &Binding, device: Device) {
        let add = area.cut_right(ui.px(30));
        area.cut_right(ui.px(4));
        let capture = |adds| Capture { control: binding.control, device, adds };
        let waiting =
            [false, true].into_iter().any(|adds| self.hands.capture == Some(capture(adds)));
        let label = match binding.labels(&self.store.settings, device) {
            _ if waiting => "Press…".to_owned(),
            labels if labels.is_empty() => "–".to_owned(),
            labels => labels.join(" · "),
        };
        ui.chip(area, &label, Action::Bind(capture(false)), waiting.then_some(Color::GOLD));
        ui.button(add, "+", Action::Bind(capture(true)));
    }
}

/// For a control's title, its keys and its buttons.
fn columns(mut row: Rect) -> [Rect; 3] {
    let width = row.width;
    [row.cut_left(width * 24 / 100), row.cut_left(width * 46 / 100), row]
}
