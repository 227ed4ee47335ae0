//! What a room shows over its wells and its lobby: trouble on the line, and the question of leaving.

use super::Action;
use crate::app::ui::Ui;
use crate::draw::{Color, Face, Rect};

/// Draws a heading and a sentence, large, in the upper part of the screen. Returns the room under
/// them for a button, if `has_button`.
pub(super) fn draw_banner(
    ui: &mut Ui<'_, Action>,
    heading: &str,
    text: &str,
    color: Color,
    has_button: bool,
) -> Rect {
    let (frame, pad) = (ui.canvas.area(), ui.px(14));
    let small = ui.style(Face::Regular, 15, ui.colors.text).centered();
    let width = ui.px(440).min(frame.width - 4 * pad);
    let lines = ui.canvas.wrap(text, width, small).len().min(3) as i32;
    let height = ui.px(if has_button { 86 } else { 38 }) + lines * small.line_height();
    let mut inside = Rect { y: frame.y + ui.px(64), ..frame.centered(width, height) };
    ui.canvas.rounded(inside.inset(-pad, -pad), pad, ui.colors.panel.faded(0.94));
    ui.canvas.outline(inside.inset(-pad, -pad), pad, ui.px(2).max(1), color);
    let style = ui.style(Face::Heavy, 28, color).centered().shrinking();
    ui.canvas.text(heading, inside.cut_top(ui.px(38)), style);
    let button = inside.cut_bottom(ui.px(if has_button { 40 } else { 0 }));
    ui.canvas.paragraph(text, &mut inside, small);
    button
}

/// `more` is a further button, between staying and leaving.
pub(super) fn draw_leave_question(
    ui: &mut Ui<'_, Action>,
    heading: &str,
    more: Option<(&str, Action)>,
) {
    ui.dim(0.3);
    let mut rows = ui.card(280, if more.is_some() { 174 } else { 128 });
    let style = ui.style(Face::Heavy, 22, ui.colors.text).centered().shrinking();
    ui.canvas.text(heading, ui.row(&mut rows, 30), style);
    ui.main_button(ui.row(&mut rows, 46), "Stay", Action::Stay);
    if let Some((label, action)) = more {
        ui.button(ui.row(&mut rows, 40), label, action);
    }
    ui.button(ui.row(&mut rows, 40), "Leave the room", Action::Leave);
}
