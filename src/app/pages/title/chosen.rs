//! The panel of the game that is ready to play: its name, the player's results, and its demo.

use super::cards::{best_score, draw_emblem_and_medal, draw_target, medals_of};
use super::emblem::color_of;
use super::{Action, CONTINUE, PLAY, TitlePage};
use crate::app::context::Context;
use crate::app::input::Device;
use crate::app::selection::Loaded;
use crate::app::ui::{Ui, result_of};
use crate::draw::{Face, Rect};

// In units.
const HEIGHT: i32 = 196;
const SMALL_HEIGHT: i32 = 168;
const RESULT: i32 = 26;

impl TitlePage {
    pub(super) fn draw_chosen(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
        let is_small = ui.is_narrow() || ui.canvas.area().height < ui.px(560);
        let panel = rows.cut_top(ui.px(if is_small { SMALL_HEIGHT } else { HEIGHT }));
        let card = self.selection.card_on(context.shelf()).map(|it| &context.shelf().cards[it]);
        let color = card.map_or(ui.colors.accent, color_of);
        ui.spot(panel, if self.is_unfinished(context) { CONTINUE } else { PLAY });
        ui.canvas.rounded(panel, ui.px(10), ui.colors.panel.faded(0.92));
        ui.canvas.outline(panel, ui.px(10), ui.px(2).max(1), color.faded(0.6));

        let pad = ui.px(if is_small { 12 } else { 18 });
        let mut inside = panel.inset(pad, pad);
        let side = inside.cut_right(if ui.is_narrow() { ui.px(76) } else { inside.height * 4 / 5 });
        inside.cut_right(pad);
        ui.canvas.clip_to(ui.seen(panel));
        self.demo.draw(
            ui.canvas,
            side.inset(-ui.px(10), -ui.px(10)),
            ui.scale,
            &self.selection,
            context,
        );
        ui.canvas.clip_to(ui.seen(ui.canvas.area()));

        let loaded = self.selection.playable();
        if let Some(loaded) = loaded.filter(|_| !ui.is_narrow()) {
            let mut rows = inside.cut_right(inside.width * 9 / 20);
            if let Some(medals) = card.and_then(medals_of) {
                let style = ui.style(Face::Bold, 14, ui.colors.text);
                draw_target(ui, rows.cut_bottom(ui.px(RESULT - 2)), medals, style, context);
            }
            self.draw_results(ui, rows, loaded, context);
            inside.cut_right(2 * pad);
        }
        self.draw_buttons(ui, inside.cut_bottom(ui.px(if is_small { 42 } else { 48 })), context);
        let mut top = inside.cut_top(ui.px(if is_small { 48 } else { 60 }));
        let Some(loaded) = loaded else {
            let text = format!("{} does not load", self.selection.spec.choice.pack);
            return ui.canvas.label(&text, top, ui.style(Face::Heavy, 26, ui.colors.danger));
        };
        if let Some(card) = card {
            draw_emblem_and_medal(ui, top.cut_left(top.height), card, context);
            top.cut_left(ui.px(12));
        }
        let best = || best_score(&loaded.category, context).filter(|_| ui.is_narrow());
        if let Some(standing) = self.progress.clone().or_else(best) {
            let style = ui.style(Face::Bold, 14, ui.colors.gold);
            ui.canvas.label(&standing, top.cut_bottom(ui.px(18)), style);
        }
        let style = ui.style(Face::Heavy, if is_small { 26 } else { 36 }, ui.colors.text);
        let name = card.map_or(&loaded.category.title, |card| &card.mode.name);
        ui.canvas.label(name, top, style);
        let about = card.map(|card| &card.mode.about).filter(|about| !about.is_empty());
        let style = ui.style(Face::Regular, 15, ui.colors.muted);
        ui.canvas.label(about.unwrap_or(&loaded.rules.about), inside, style);
    }

    /// The player's best games, with a line for each that is still to be played.
    fn draw_results(
        &self,
        ui: &mut Ui<'_, Action>,
        mut rows: Rect,
        Loaded { category, .. }: &Loaded,
        context: &Context,
    ) {
        ui.caption(&mut rows.moved(0, -ui.px(10)), "YOUR BEST");
        rows.cut_top(ui.px(22));
        let (scores, colors) = (context.store.scores(category), ui.colors);
        for place in 0..(rows.height / ui.px(RESULT)) as usize {
            let mut row = rows.cut_top(ui.px(RESULT)).inset(0, ui.px(1));
            ui.canvas.rounded(row, ui.px(4), colors.text.faded(0.05));
            row = row.inset(ui.px(8), 0);
            let small = ui.style(Face::Regular, 13, colors.muted);
            ui.canvas.text(&(place + 1).to_string(), row.cut_left(ui.px(20)), small);
            match scores.get(place) {
                Some(score) => {
                    ui.canvas.text(&score.date(), row.cut_right(ui.px(84)), small.right());
                    let color = if place == 0 { colors.gold } else { colors.text };
                    let style = ui.style(Face::Figures, 15, color).shrinking();
                    ui.canvas.text(&result_of(score, category), row, style);
                }
                None if place == 0 => ui.canvas.text("Set your first result", row, small),
                None => {}
            }
        }
    }

    fn draw_buttons(&self, ui: &mut Ui<'_, Action>, row: Rect, context: &Context) {
        if context.store.settings.unfinished.is_none() {
            ui.main_button(row, "Play", PLAY);
            let key = context.shell().device.map(|device| match device {
                Device::Keyboard => "Enter".to_owned(),
                Device::Gamepad => "Start".to_owned(),
            });
            return ui.key_cap(row, key);
        }
        let [first, second] = match self.is_unfinished(context) {
            true => [("Continue", CONTINUE), ("New game", PLAY)],
            false => [("Play", PLAY), ("Continue last", CONTINUE)],
        };
        ui.main_button(row.column(0, 2, ui.px(6)), first.0, first.1);
        ui.button(row.column(1, 2, ui.px(6)), second.0, second.1);
    }
}
