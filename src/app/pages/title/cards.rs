//! The shelf of modes.

use super::Action;
use super::emblem::{color_of, draw_emblem};
use crate::app::context::{Context, ModeCard};
use crate::app::input::Device;
use crate::app::ui::{Ui, next_target, result_of};
use crate::draw::{Face, Palette, Rect, Style};
use crate::store::{Medals, ScoreCategory};

// In units.
const MIN_WIDTH: i32 = 170;
const EMBLEM: i32 = 48;
const PAD: i32 = 8;
const TARGET: i32 = 22;
const MAX_LINES: usize = 3;
/// This many cards, from the first, can be played by their number.
pub(super) const NUMBERED: usize = 9;

pub(super) fn draw_cards(ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
    let across = if rows.width >= ui.px(4 * MIN_WIDTH) { 4 } else { 2 };
    let cards = Vec::from_iter(context.shelf().cards.iter().enumerate());
    let (style, gap) = (about_style(ui), ui.px(6));
    for group in cards.chunk_by(|a, b| a.1.mode.group == b.1.mode.group) {
        let heading = Some(group[0].1.mode.group.as_str()).filter(|it| !it.is_empty());
        ui.caption(rows, &heading.unwrap_or("Your modes").to_uppercase());
        // The cards of a small group are wider, to fill its row.
        let across = group.len().clamp(2, across);
        let width = rows.column(0, across, gap).width - 2 * ui.px(PAD);
        for cards in group.chunks(across) {
            let lines = cards.iter().map(|it| ui.canvas.wrap(about(it.1), width, style).len());
            let text = lines.max().unwrap_or(0).clamp(1, MAX_LINES) as i32 * style.line_height();
            let target = if cards.iter().any(|it| it.1.mode.medals.is_some()) { TARGET } else { 0 };
            let row = rows.cut_top(ui.px(EMBLEM + 2 * PAD + 6 + target) + text);
            rows.cut_top(gap);
            for (column, &(index, card)) in cards.iter().enumerate() {
                draw_card(ui, row.column(column, across, gap), index, card, context);
            }
        }
    }
}

fn draw_card(
    ui: &mut Ui<'_, Action>,
    area: Rect,
    index: usize,
    card: &ModeCard,
    context: &Context,
) {
    let (colors, fill) = (ui.colors, ui.colors.panel.mixed(color_of(card), 0.24));
    let face = ui.blank_button(area, fill, Action::Mode(index));
    if ui.seen(area).is_empty() {
        return;
    }
    let ink = |color| Palette::legible(color, fill);
    let mut inside = face.inset(ui.px(PAD), 0).moved(0, ui.px(PAD));
    let mut top = inside.cut_top(ui.px(EMBLEM));
    draw_emblem_and_medal(ui, top.cut_left(top.height), card, context);
    top.cut_left(ui.px(9));

    let standing = match &card.sample {
        Some(Ok(sample)) => {
            let best = || best_score(&sample.category, context);
            sample.progress.clone().or_else(best).map(|text| (text, colors.gold))
        }
        Some(Err(_)) => Some(("Does not load".to_owned(), colors.danger)),
        None => None,
    };
    if let Some((text, color)) = standing {
        ui.canvas.label(&text, top.cut_bottom(ui.px(22)), ui.style(Face::Bold, 13, ink(color)));
    }
    if index < NUMBERED && context.shell().device == Some(Device::Keyboard) {
        let style = ui.style(Face::Figures, 11, ink(colors.muted)).right();
        let corner = top.cut_right(ui.px(11)).cut_top(ui.px(14));
        ui.canvas.text(&(index + 1).to_string(), corner, style);
    }
    ui.canvas.label(&card.mode.name, top, ui.style(Face::Heavy, 18, ink(colors.text)));
    inside.cut_top(ui.px(5));
    inside.cut_bottom(ui.px(PAD));
    let style = about_style(ui).colored(ink(colors.muted.mixed(colors.text, 0.4)));
    if let Some(medals) = medals_of(card) {
        let row = inside.cut_bottom(ui.px(TARGET)).moved(0, -ui.px(3));
        draw_target(ui, row, medals, ui.style(Face::Bold, 12, ink(colors.text)), context);
    }
    ui.canvas.paragraph(about(card), &mut inside, style);
}

pub(super) fn medals_of(card: &ModeCard) -> Option<&Medals> {
    card.sample()?.medals.as_ref()
}

/// Draws a mode's emblem, with the medal that the player has earned hung on its corner.
pub(super) fn draw_emblem_and_medal(
    ui: &mut Ui<'_, Action>,
    square: Rect,
    card: &ModeCard,
    context: &Context,
) {
    draw_emblem(ui.canvas, square, card);
    if let Some(medal) = medals_of(card).and_then(|medals| context.medal_earned(medals)) {
        let mut corner = square.moved(ui.px(5), ui.px(4)).cut_right(square.width / 2);
        ui.medal(corner.cut_bottom(square.height * 5 / 8), medal, true);
    }
}

pub(super) fn draw_target(
    ui: &mut Ui<'_, Action>,
    mut row: Rect,
    medals: &Medals,
    style: Style,
    context: &Context,
) {
    let earned = context.medal_earned(medals);
    let text = next_target(medals, earned);
    if ui.width_with_dots(&text, style) <= row.width {
        ui.medal_dots(&mut row, earned);
    }
    ui.canvas.label(&text, row, style);
}

fn about(card: &ModeCard) -> &str {
    match card.sample() {
        Some(sample) if card.mode.about.is_empty() => &sample.category.title,
        _ => &card.mode.about,
    }
}

fn about_style(ui: &Ui<'_, Action>) -> Style {
    ui.style(Face::Regular, 12, ui.colors.muted)
}

pub(super) fn best_score(category: &ScoreCategory, context: &Context) -> Option<String> {
    let best = context.store.scores(category).first()?;
    Some(format!("Best {}", result_of(best, category)))
}
