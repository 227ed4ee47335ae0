//! The shelf of modes.

use super::Action;
use crate::app::context::{Context, ModeCard};
use crate::app::input::Device;
use crate::app::ui::{Ui, result_of};
use crate::draw::{Color, Face, Layout, Rect, Scene};
use crate::store::ScoreCategory;

const MIN_WIDTH: i32 = 196;
const MAX_COLUMNS: i32 = 4;
const HEIGHT: i32 = 98;
/// This many cards, from the first, can be played by their number.
pub(super) const NUMBERED: usize = 9;

pub(super) fn draw_cards(ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
    let across = (rows.width / ui.px(MIN_WIDTH)).clamp(1, MAX_COLUMNS) as usize;
    let mut row = Rect::default();
    for (index, card) in context.shelf().cards.iter().enumerate() {
        if index % across == 0 {
            row = ui.row(rows, HEIGHT);
        }
        draw_card(ui, row.column(index % across, across, ui.px(6)), index, card, context);
    }
}

fn draw_card(
    ui: &mut Ui<'_, Action>,
    area: Rect,
    index: usize,
    card: &ModeCard,
    context: &Context,
) {
    let looks = (&context.store.settings).into();
    let scene = card.sample().map(|sample| Scene { looks, ..Scene::new(&sample.state) });
    ui.tinted_entry(area, tint(scene.as_ref()), Action::Mode(index));
    if ui.seen(area).is_empty() {
        return;
    }

    let mut inside = area.inset(ui.px(10), ui.px(9));
    let miniature = inside.cut_left(ui.px(42));
    if let Some(scene) = scene {
        ui.canvas.clip_to(ui.seen(area.inset(0, ui.px(4))));
        scene.draw_well(ui.canvas, &Layout::bare(miniature, ui.scale, scene.state));
        ui.canvas.clip_to(ui.seen(ui.canvas.area()));
    }
    inside.cut_left(ui.px(12));

    let mut heading = inside.cut_top(ui.px(22));
    if index < NUMBERED && context.shell().device == Some(Device::Keyboard) {
        let style = ui.style(Face::Figures, 11, Color::MUTED).right();
        ui.canvas.text(&(index + 1).to_string(), heading.cut_right(ui.px(12)), style);
    }
    ui.canvas.text(&card.mode.name, heading, ui.style(Face::Heavy, 16, Color::TEXT).shrinking());
    let (last_line, color) = match &card.sample {
        Some(Ok(sample)) => {
            (sample.progress.clone().or_else(|| best_score(&sample.category, context)), Color::GOLD)
        }
        Some(Err(_)) => (Some("Does not load".to_owned()), Color::DANGER),
        None => (None, Color::MUTED),
    };
    let style = ui.style(Face::Bold, 13, color).shrinking();
    ui.canvas.text(&last_line.unwrap_or_default(), inside.cut_bottom(ui.px(20)), style);
    let about = match card.sample() {
        Some(sample) if card.mode.about.is_empty() => &sample.category.title,
        _ => &card.mode.about,
    };
    inside.cut_top(ui.px(2));
    ui.canvas.paragraph(
        about,
        &mut inside,
        ui.style(Face::Regular, 12, Color::MUTED.mixed(Color::TEXT, 0.3)),
    );
}

/// A panel with a hint of the pack's colour, dark enough for the app's own text.
fn tint(scene: Option<&Scene<'_>>) -> Color {
    scene.map_or(Color::PANEL, |scene| Color::PANEL.mixed(scene.palette().edge, 0.16))
}

pub(super) fn best_score(category: &ScoreCategory, context: &Context) -> Option<String> {
    let best = context.store.scores(category).first()?;
    Some(format!("Best {}", result_of(best, category)))
}
