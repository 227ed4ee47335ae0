//! How to play a game: the pack's own words, its keys, and the bot showing it.

use std::time::Duration;

use crate::Game;
use crate::app::context::Context;
use crate::app::demo::Demo;
use crate::app::input::Bindings;
use crate::app::page::{Next, Page};
use crate::app::play::gestures;
use crate::app::selection::Selection;
use crate::app::ui::Ui;
use crate::draw::{Face, Legend, Rect};
use crate::game::State;

// In units.
const KEY_WIDTH: i32 = 170;
const KEY_HEIGHT: i32 = 28;

pub(crate) struct RulesPage {
    name: String,
    state: Box<State>,
    /// How a finger steers the game, if it does.
    gestures: Option<String>,
    /// What the demo plays. A game from a replay has no demo.
    selection: Option<Selection>,
    demo: Demo,
    /// Whether the game beneath has yet to start.
    is_before_game: bool,
}

/// The only button, which goes on to the page beneath.
#[derive(Clone, PartialEq)]
pub(crate) struct Done;

/// The player does not want the game after all.
pub(crate) struct Leave;

impl RulesPage {
    pub fn new(
        name: &str,
        game: &Game,
        selection: Option<Selection>,
        is_before_game: bool,
    ) -> Self {
        let (name, state) = (name.to_owned(), game.state().clone().into());
        let (gestures, demo) = (gestures::describe(game), Demo::default());
        Self { name, state, gestures, selection, demo, is_before_game }
    }

    fn draw_words(&self, ui: &mut Ui<'_, Done>, rows: &mut Rect, context: &Context) {
        let (rules, settings) = (&self.state.rules, &context.store.settings);
        ui.caption(rows, "HOW TO PLAY");
        let size = if ui.canvas.area().height < ui.px(560) || ui.is_narrow() { 15 } else { 17 };
        let style = ui.style(Face::Regular, size, ui.colors.text);
        let words = if rules.help.is_empty() { &rules.about } else { &rules.help };
        ui.canvas.paragraph(words.trim(), rows, style);
        rows.cut_top(ui.px(12));
        match (context.shell().device, &self.gestures) {
            (Some(device), _) => {
                let bindings = Bindings::new(settings, Some(rules), false);
                draw_keys(ui, rows, &bindings.legend(settings, &self.state, device));
            }
            (None, Some(words)) => {
                ui.canvas.paragraph(words, rows, style.colored(ui.colors.accent))
            }
            (None, None) => {}
        }
        rows.cut_top(ui.px(6));
    }
}

fn draw_keys(ui: &mut Ui<'_, Done>, rows: &mut Rect, keys: &[Legend]) {
    let across = (rows.width / ui.px(KEY_WIDTH)).max(1) as usize;
    let on_cap = ui.style(Face::Bold, 12, ui.colors.text).centered();
    for keys in keys.chunks(across) {
        let row = rows.cut_top(ui.px(KEY_HEIGHT)).inset(0, ui.px(2));
        for (column, (action, labels)) in keys.iter().enumerate() {
            let mut area = row.column(column, across, ui.px(18));
            for label in labels.iter().rev() {
                let width = ui.canvas.measure(label, on_cap) + ui.px(12);
                let cap = area.cut_right(width.max(row.height));
                ui.canvas.rounded(cap, ui.px(5), ui.colors.raised);
                ui.canvas.text(label, cap, on_cap);
                area.cut_right(ui.px(3));
            }
            ui.canvas.label(action, area, ui.style(Face::Regular, 14, ui.colors.muted));
        }
    }
}

impl Page for RulesPage {
    type Action = Done;
    type Exit = Leave;

    fn draw(&self, ui: &mut Ui<'_, Done>, context: &Context) {
        ui.backdrop(&self.state.tuning.theme, &context.store.settings);
        let mut page = ui.page(&self.name, 860);
        let (footer, pad) = (ui.footer(&mut page), ui.px(16));
        let (is_upright, has_demo) = (page.height > page.width, self.selection.is_some());
        let left =
            if is_upright || !has_demo { 0 } else { (page.width * 2 / 5).min(page.height * 3 / 4) };
        let (mut demo, inset) = (page.cut_left(left), |it: Rect| it.inset(pad, pad / 2));

        let height = ui.height_of(inset(page), |ui, rows| self.draw_words(ui, rows, context)) + pad;
        let mut panel = page.centered(page.width, height.min(page.height));
        if is_upright && has_demo {
            panel = page.cut_bottom(height.min(page.height * 2 / 3));
            demo = page;
        }
        if let Some(selection) = &self.selection {
            self.demo.draw(ui.canvas, demo, ui.scale, selection, context);
        }
        ui.canvas.rounded(panel, ui.px(10), ui.colors.panel);
        ui.scrolled(inset(panel), |ui, rows| self.draw_words(ui, rows, context));
        ui.main_button(footer, if self.is_before_game { "Play" } else { "Go back" }, Done);
    }

    fn act(&mut self, Done: Done, _: i64, _: &mut Context) -> Next<Leave> {
        Next::Back
    }

    fn back(&mut self, _: &mut Context) -> Next<Leave> {
        if self.is_before_game { Next::Exit(Leave) } else { Next::Back }
    }

    fn main_action(&self) -> Option<Done> {
        Some(Done)
    }

    fn advance(&mut self, context: &mut Context) -> Next<Leave> {
        self.selection.iter().for_each(|selection| self.demo.advance(selection, context));
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        self.demo.next_wake(self.selection.as_ref()?, context)
    }
}
