//! The errors and likely mistakes in scripts that are being edited, as they show over a game.

use std::time::Duration;

use super::Selection;
use crate::Game;
use crate::app::context::Context;
use crate::app::ui::Ui;
use crate::draw::Face;
use crate::error::Problem;
use crate::text::count;

const MAX_WARNINGS: usize = 50;
/// How long a new warning is shown in full.
const SHOWN_FOR: Duration = Duration::from_secs(12);

#[derive(Clone, Default)]
pub(super) struct Warnings {
    /// The load's warnings, and then those that its games have raised.
    list: Vec<Problem>,
    /// How many of them the player has been told of.
    announced: usize,
    /// The index of the one that is shown in full, and until when.
    highlighted: Option<(usize, Duration)>,
    has_seen_game: bool,
}

impl Warnings {
    pub fn add(&mut self, warnings: Vec<Problem>) {
        for warning in warnings {
            if self.list.len() < MAX_WARNINGS && !self.list.contains(&warning) {
                self.list.push(warning);
            }
        }
    }
}

impl Selection {
    pub fn warnings(&self) -> &[Problem] {
        self.warnings.as_ref().map_or(&[], |warnings| &warnings.list)
    }

    /// The warnings, if the scripts are files. The studio shows those of its own scripts.
    pub fn file_warnings(&self) -> &[Problem] {
        if self.watch.is_empty() { &[] } else { self.warnings() }
    }

    /// Adds the warnings that a game of this selection has raised, and highlights a new one.
    pub fn update_warnings(&mut self, game: Option<&Game>, now: Duration) {
        let Some(warnings) = &mut self.warnings else { return };
        if let Some(game) = game {
            warnings.add(game.trace().warnings);
            // A warning that came and went on the title is shown again.
            if !std::mem::replace(&mut warnings.has_seen_game, true) {
                warnings.announced = 0;
            }
        }
        if warnings.announced < warnings.list.len() {
            warnings.highlighted = Some((warnings.announced, now + SHOWN_FOR));
            warnings.announced = warnings.list.len();
        }
    }

    /// Draws, over a game, why its saved files no longer load; or else their warnings.
    pub fn draw_problems<A: Clone + PartialEq>(&self, ui: &mut Ui<'_, A>, context: &Context) {
        let Some(error) = &self.error else { return self.draw_warnings(ui, context) };
        let caption = match error.problems().len() {
            1 => "THE SAVE DOES NOT LOAD, SO THE OLD RULES PLAY ON".to_owned(),
            count => format!("THE SAVE HAS {count} ERRORS, SO THE OLD RULES PLAY ON"),
        };
        ui.problem_panel(ui.canvas.area(), &caption, &error.problems()[0]);
    }

    /// Draws a new warning for a while, and after that only how many there are.
    pub fn draw_warnings<A: Clone + PartialEq>(&self, ui: &mut Ui<'_, A>, context: &Context) {
        let list @ [_, ..] = self.file_warnings() else { return };
        let total = count(list.len(), "warning");
        let highlighted = self.warnings.as_ref().and_then(|warnings| warnings.highlighted);
        if let Some((index, _)) = highlighted.filter(|&(_, until)| context.now() < until) {
            let caption = format!("{} · THE PAUSE MENU HAS THE LIST", total.to_uppercase());
            return ui.problem_panel(ui.canvas.area(), &caption, &list[index]);
        }
        let style = ui.style(Face::Bold, 11, ui.colors.gold).right();
        let corner = ui.canvas.area().inset(ui.px(10), ui.px(2)).cut_bottom(ui.px(16));
        ui.canvas.text(&total, corner, style);
    }
}
