//! Buttons, steppers, switches and captions.

use super::form::WidgetKind;
use super::{Colors, Ui};
use crate::draw::{Color, Face, Palette, Rect, caption_style};
use crate::store::{Setting, Settings};

/// The height of a row of a form.
const ROW: i32 = 38;
const RADIUS: i32 = 7;

impl<A: Clone + PartialEq> Ui<'_, A> {
    fn plate(&mut self, area: Rect, fill: Color, focused: bool) {
        self.canvas.rounded(area, self.px(RADIUS), fill);
        self.canvas.outline(
            area,
            self.px(RADIUS),
            self.scale.hairline(),
            self.colors.text.faded(0.08),
        );
        self.focus_ring(area, focused);
    }

    /// A plate with a lip under it, like a block. Returns its face.
    fn block(&mut self, area: Rect, fill: Color, focused: bool) -> Rect {
        let (radius, face) = (self.px(RADIUS), Rect { height: area.height - self.px(3), ..area });
        self.canvas.rounded(area, radius, fill.mixed(Color::BLACK, 0.32));
        self.canvas.rounded(
            face,
            radius,
            fill.mixed(Color::WHITE, if focused { 0.1 } else { 0.0 }),
        );
        self.focus_ring(area, focused);
        face
    }

    /// The ring has two tones, so that it shows on any colour.
    fn focus_ring(&mut self, area: Rect, focused: bool) {
        if focused {
            let (stroke, color) = (self.px(2).max(2), self.colors.text);
            self.canvas.outline(area, self.px(RADIUS), stroke * 3 / 2, color.opposite().faded(0.7));
            self.canvas.outline(area, self.px(RADIUS), stroke, color);
        }
    }

    fn labelled(&mut self, area: Rect, label: &str, units: i32, color: Color) {
        let style = self.style(Face::Bold, units, color).centered();
        self.canvas.label(label, area.inset(self.px(4), 0), style);
    }

    pub fn button(&mut self, area: Rect, label: &str, action: A) {
        self.chip(area, label, action, None);
    }

    /// The button that a screen is for.
    pub fn main_button(&mut self, area: Rect, label: &str, action: A) {
        let focused = self.add(area, WidgetKind::Button(action));
        let face = self.block(area, self.colors.accent, focused);
        self.labelled(face, label, 17, self.colors.accent.opposite());
    }

    /// Names, at the right of a main button, the key that does the same.
    pub fn key_cap(&mut self, button: Rect, key: Option<String>) {
        let Some(key) = &key else { return };
        let style = self.style(Face::Bold, 11, self.colors.accent.opposite()).centered();
        let width = self.canvas.measure(key, style) + self.px(14);
        let cap = button.inset(self.px(12), 0).cut_right(width).centered(width, self.px(22));
        if width < button.width / 5 {
            self.canvas.outline(cap, self.px(5), self.scale.hairline(), style.color);
            self.canvas.text(key, cap, style);
        }
    }

    /// A button that is lit in a colour while it is chosen.
    pub fn chip(&mut self, area: Rect, label: &str, action: A, lit: Option<Color>) {
        self.chip_as(area, label, WidgetKind::Button(action), lit);
    }

    /// A chip that also takes what is typed while it has the focus.
    pub fn field(&mut self, area: Rect, label: &str, action: A, lit: Color) {
        self.chip_as(area, label, WidgetKind::Field(action), Some(lit));
    }

    fn chip_as(&mut self, area: Rect, label: &str, kind: WidgetKind<A>, lit: Option<Color>) {
        let focused = self.add(area, kind);
        let Colors { raised, text, .. } = self.colors;
        let fill = lit.map_or(raised, |lit| raised.mixed(lit, 0.3));
        let face = self.block(area, fill, focused);
        let ink = lit.map_or(text, |lit| Palette::legible(lit.mixed(text, 0.45), fill));
        self.labelled(face, label, 14, ink);
    }

    /// A button for the pointer alone, where keys and gamepads have a way of their own.
    pub fn pointer_button(&mut self, area: Rect, label: &str, action: A) {
        self.unfocused_button(area, label, WidgetKind::Spot(action, 1));
    }

    /// A button that does what Esc does, for the pointer.
    pub fn back_button(&mut self, area: Rect) {
        self.unfocused_button(area, "‹ Back", WidgetKind::Back);
    }

    fn unfocused_button(&mut self, area: Rect, label: &str, kind: WidgetKind<A>) {
        self.add(area, kind);
        let face = self.block(area, self.colors.raised, false);
        self.labelled(face, label, 14, self.colors.text);
    }

    /// Buttons side by side.
    pub fn buttons(&mut self, area: Rect, buttons: &[(&str, A)]) {
        for (index, (label, action)) in buttons.iter().enumerate() {
            self.button(area.column(index, buttons.len(), self.px(6)), label, action.clone());
        }
    }

    /// A row that is a button. Returns its inside.
    pub fn entry(&mut self, area: Rect, action: A) -> Rect {
        let focused = self.add(area, WidgetKind::Button(action));
        self.plate(area, self.colors.panel, focused);
        area.inset(self.px(14), 0)
    }

    /// A button for the caller to draw on. Returns its face.
    pub fn blank_button(&mut self, area: Rect, fill: Color, action: A) -> Rect {
        let focused = self.add(area, WidgetKind::Button(action));
        self.block(area, fill, focused)
    }

    /// A button for something that cannot be chosen now. It takes the focus, to say why.
    pub fn dimmed_button(&mut self, area: Rect, label: &str, action: A) {
        let focused = self.add(area, WidgetKind::Button(action));
        self.plate(area, self.colors.panel.faded(0.35), focused);
        self.labelled(area, label, 14, self.colors.muted.faded(0.6));
    }

    pub fn stepper(&mut self, rows: &mut Rect, label: &str, value: &str, action: A) {
        let row = self.row(rows, ROW);
        let focused = self.add(row, WidgetKind::Stepper(action.clone()));
        self.plate(row, self.colors.panel, focused);
        self.steps(row, label, value, action, focused);
    }

    /// A stepper that speeds up and can be typed in. With a `fraction`, from 0 to 1, it also has a
    /// track to drag along.
    pub fn number(
        &mut self,
        rows: &mut Rect,
        label: &str,
        value: &str,
        fraction: Option<f64>,
        action: A,
    ) {
        let mut row = self.row(rows, if fraction.is_some() { ROW + 16 } else { ROW });
        let focused = self.add(row, WidgetKind::Number(action.clone(), label.to_owned()));
        self.plate(row, self.colors.panel, focused);
        if let Some(fraction) = fraction {
            row.cut_top(self.px(3));
            let track = row.cut_bottom(self.px(20)).inset(self.px(18), 0);
            self.track(track, action.clone());
            self.bar(track.moved(0, -self.px(2)), fraction);
        }
        let draft = self.form.draft.as_ref().filter(|_| focused).map(|draft| format!("{draft}_"));
        self.steps(row, label, draft.as_deref().unwrap_or(value), action, focused);
    }

    /// A track that is filled up to its knob.
    pub fn bar(&mut self, area: Rect, fraction: f64) {
        let track = area.centered(area.width, self.px(5));
        let filled =
            Rect { width: (fraction.clamp(0.0, 1.0) * f64::from(track.width)) as i32, ..track };
        self.canvas.rounded(track, track.height, self.colors.edge);
        self.canvas.rounded(filled, track.height, self.colors.accent);
        let knob = Rect { x: filled.right(), width: 0, ..track }.centered(self.px(13), self.px(13));
        self.canvas.rounded(knob, knob.height, self.colors.text);
    }

    fn steps(&mut self, mut row: Rect, label: &str, value: &str, action: A, focused: bool) {
        let wanted = self.canvas.measure(value, self.style(Face::Figures, 14, self.colors.text));
        let width = (row.width * 9 / 20).min(self.px(190)).max(wanted + self.px(76));
        let mut control = row.cut_right(width.min(row.width * 2 / 3));
        let arrow = self.style(
            Face::Bold,
            20,
            if focused { self.colors.accent } else { self.colors.muted },
        );
        let ends =
            [("‹", -1, control.cut_left(self.px(36))), ("›", 1, control.cut_right(self.px(36)))];
        for (sign, step, end) in ends {
            self.add(end, WidgetKind::Spot(action.clone(), step));
            self.canvas.text(sign, end.moved(0, -self.px(1)), arrow.centered());
        }
        self.canvas.text(
            value,
            control,
            self.style(Face::Figures, 14, self.colors.text).centered().shrinking(),
        );
        row.cut_left(self.px(14));
        self.canvas.label(label, row, self.style(Face::Regular, 14, self.colors.text));
    }

    pub fn switch(&mut self, rows: &mut Rect, label: &str, on: bool, action: A) {
        let row = self.row(rows, ROW);
        let focused = self.add(row, WidgetKind::Stepper(action.clone()));
        self.spot(row, action);
        self.plate(row, self.colors.panel, focused);
        let mut row = row.inset(self.px(14), 0);
        let track = row.cut_right(self.px(38)).centered(self.px(38), self.px(20));
        self.canvas.rounded(
            track,
            track.height,
            if on { self.colors.accent } else { self.colors.edge },
        );
        let mut inside = track.inset(self.px(3), self.px(3));
        let knob =
            if on { inside.cut_right(inside.height) } else { inside.cut_left(inside.height) };
        self.canvas.rounded(
            knob,
            knob.height,
            if on { self.colors.well } else { self.colors.muted },
        );
        row.cut_right(self.px(8));
        self.canvas.label(label, row, self.style(Face::Regular, 14, self.colors.text));
    }

    /// The slider or the switch for a setting.
    pub fn setting(&mut self, rows: &mut Rect, setting: Setting, settings: &Settings, action: A) {
        let label = setting.row().label;
        match settings.slider(setting) {
            Some((text, fraction)) => self.number(rows, label, &text, Some(fraction), action),
            None => self.switch(rows, label, settings.is_on(setting), action),
        }
    }

    /// The heading of a group of rows.
    pub fn caption(&mut self, rows: &mut Rect, text: &str) {
        let area = rows.cut_top(self.px(30)).inset(self.px(2), 0).moved(0, self.px(2));
        self.canvas.text(text, area, caption_style(self.scale).colored(self.colors.muted));
    }

    /// Small print.
    pub fn note(&mut self, rows: &mut Rect, text: &str) {
        self.canvas.paragraph(text, rows, self.style(Face::Regular, 13, self.colors.muted));
    }

    /// A label, and its value at the right.
    pub fn fact(&mut self, mut row: Rect, label: &str, value: &str) {
        let style = self.style(Face::Figures, 14, self.colors.text).right().shrinking();
        let width = self.canvas.measure(value, style).min(row.width * 2 / 3);
        self.canvas.text(value, row.cut_right(width), style);
        row.cut_right(self.px(8));
        self.canvas.text(label, row, self.style(Face::Regular, 14, self.colors.muted).shrinking());
    }
}
