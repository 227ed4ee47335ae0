//! Describes the chosen rules, or says why they do not load.

use super::{Action, MenuPage};
use crate::app::context::Context;
use crate::app::selection::{Change, Loaded};
use crate::app::ui::{Ui, result_of};
use crate::draw::{Face, PiecePreviews, Rect};
use crate::text::count;

impl MenuPage {
    pub(super) fn draw_preview(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
        let in_focus = match ui.focus() {
            Some(Action::Choose(Change::Pack(pack)))
                if *pack != self.selection.spec.choice.pack =>
            {
                // On a narrow screen the error would move the rows under the pointer.
                self.trials.error_of(pack).filter(|_| !ui.is_narrow())
            }
            _ => None,
        };
        if let Some(error) = in_focus.or(self.selection.error.as_ref()) {
            let style = ui.style(Face::Heavy, 20, ui.colors.danger).shrinking();
            let heading =
                if error.is_unfit() { "These do not go together" } else { "This does not load" };
            ui.canvas.text(heading, ui.row(rows, 36), style);
            let catalog = context.scripts.catalog();
            return ui.error(rows, &error.clone().map_problems(|it| catalog.name_as_in_studio(it)));
        }
        let Some(loaded @ Loaded { rules, .. }) = self.selection.loaded.as_deref() else { return };
        ui.canvas.text(
            &rules.name,
            rows.cut_top(ui.px(36)),
            ui.style(Face::Heavy, 22, ui.colors.text).shrinking(),
        );
        if !rules.author.is_empty() {
            let style = ui.style(Face::Regular, 13, ui.colors.accent);
            ui.canvas.text(&format!("by {}", rules.author), rows.cut_top(ui.px(22)), style);
        }
        let style = ui.style(Face::Regular, 14, ui.colors.muted);
        let lines = ui.canvas.wrap(&rules.about, rows.width, style).len().min(8) as i32;
        ui.canvas.paragraph(&rules.about, &mut rows.cut_top(lines * style.line_height()), style);
        rows.cut_top(ui.px(12));

        let sheet =
            rows.cut_top(ui.px(if ui.is_narrow() { 110 } else { 220 }).min(rows.height * 3 / 5));
        ui.canvas.rounded(sheet, ui.px(9), ui.colors.well);
        let previews = PiecePreviews::new(rules, (&context.store.settings).into());
        let shown =
            previews.draw_all(ui.canvas, sheet.inset(ui.px(12), ui.px(12)), ui.scale.px(18));
        if shown < rules.pieces.len() {
            ui.note(rows, &format!("and {}", count(rules.pieces.len() - shown, "more piece")));
        }
        rows.cut_top(ui.px(6));
        draw_best(ui, rows, loaded, context);
    }
}

fn draw_best(ui: &mut Ui<'_, Action>, rows: &mut Rect, loaded: &Loaded, context: &Context) {
    let room = ((rows.height - ui.px(30)) / ui.px(24)).clamp(0, if ui.is_narrow() { 1 } else { 5 });
    let scores = context.store.scores(&loaded.category);
    if room == 0 || scores.is_empty() && ui.is_narrow() {
        return;
    }
    ui.caption(rows, "BEST");
    if scores.is_empty() {
        ui.note(&mut rows.inset(ui.px(2), 0), "No scores yet");
    }
    for score in scores.iter().take(room as usize) {
        let row = rows.cut_top(ui.px(24)).inset(ui.px(2), 0);
        ui.fact(row, &score.name, &result_of(score, &loaded.category));
    }
}
