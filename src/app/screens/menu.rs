//! The choice of what to play.

use std::path::Path;

use super::scores::result_of;
use super::{App, Screen, Ui};
use crate::app::action::{Action, Change};
use crate::app::selection::Loaded;
use crate::draw::{Color, Face, Portraits, Rect, capitalized, grouped};
use crate::script::{Domain, OptionValue, Role};
use crate::{Catalog, Setup};

impl App {
    pub(super) fn draw_menu(&self, ui: &mut Ui<'_>) {
        let mut page = ui.page("Choose a game", 900);
        let mut footer = ui.footer(&mut page);
        let narrow = ui.is_narrow();
        if !narrow {
            let panel = page.cut_right(page.width * 38 / 100);
            page.cut_right(ui.px(20));
            ui.canvas.rounded(panel, ui.px(12), Color::PANEL);
            ui.canvas.clip_to(panel);
            self.draw_preview(ui, &mut panel.inset(ui.px(18), ui.px(14)));
            ui.canvas.unclip();
        }
        ui.scrolled(page, |ui, rows| {
            ui.caption(rows, "PACK");
            self.draw_scripts(ui, rows, Role::Pack);
            if narrow {
                self.draw_preview(ui, rows);
            }
            ui.caption(rows, "MODS");
            self.draw_scripts(ui, rows, Role::Mod);
            self.draw_summary(ui, rows);
            self.draw_options(ui, rows);
        });

        ui.main_button(footer.cut_left(footer.width / 3), "Play", Action::Play);
        footer.cut_left(ui.px(6));
        let others =
            [("Watch the bot", Action::WatchBot), ("High scores", Action::Open(Screen::Scores))];
        ui.buttons(footer, &others);
    }

    fn draw_scripts(&self, ui: &mut Ui<'_>, rows: &mut Rect, role: Role) {
        let choice = &self.selection.choice;
        let across =
            (rows.width / ui.px(if role == Role::Pack { 112 } else { 92 })).max(1) as usize;
        let lit = if self.selection.error.is_some() { Color::DANGER } else { Color::ACCENT };
        for names in self.selection.offered(role).chunks(across) {
            let row = ui.row(rows, 36);
            for (n, &name) in names.iter().enumerate() {
                let place = choice.mods.iter().position(|chosen| chosen == name);
                let (change, chosen) = match role {
                    Role::Pack => (Change::Pack(name.to_owned()), choice.pack == name),
                    Role::Mod => (Change::Mod(name.to_owned()), place.is_some()),
                };
                // Mods apply in the order that they were chosen.
                let order = place.filter(|_| role == Role::Mod && choice.mods.len() > 1);
                let order = order.map(|place| format!("{} ", place + 1)).unwrap_or_default();
                let area = row.column(n, across, ui.px(6));
                ui.chip(
                    area,
                    &(order + &short_name(name)),
                    Action::Choose(change),
                    chosen.then_some(lit),
                );
            }
        }
    }

    /// What the mod with the focus does.
    fn draw_summary(&self, ui: &mut Ui<'_>, rows: &mut Rect) {
        let summary = match ui.focus() {
            Some(Action::Choose(Change::Mod(name))) => {
                let listing = self.selection.mods.iter().find(|listing| listing.name == *name);
                listing.map_or(name, |listing| &listing.summary).clone()
            }
            _ => "Mods change any pack, and stack in the order that you choose them.".to_owned(),
        };
        ui.note(&mut rows.cut_top(ui.px(40)).inset(ui.px(2), 0), &summary);
    }

    fn draw_options(&self, ui: &mut Ui<'_>, rows: &mut Rect) {
        let selection = &self.selection;
        ui.caption(rows, "OPTIONS");
        for option in selection.loaded.iter().flat_map(|loaded| &loaded.options) {
            let action = Action::Choose(Change::Option(option.name.clone()));
            match (&option.domain, selection.value(option)) {
                (Domain::Flag, OptionValue::Flag(on)) => ui.switch(rows, &option.label, on, action),
                (_, value) => ui.stepper(rows, &option.label, &value.to_string(), action),
            }
        }
        if let Some(level) = selection.level() {
            ui.stepper(rows, "Start level", &grouped(level), Action::Choose(Change::Level));
        }
        if let Some((width, height)) = selection.size() {
            ui.stepper(rows, "Well width", &width.to_string(), Action::Choose(Change::Width));
            ui.stepper(rows, "Well height", &height.to_string(), Action::Choose(Change::Height));
        }
        let setup = Setup { seed: 0, ..selection.choice.setup.clone() };
        if setup != Setup::default() || !selection.choice.mods.is_empty() {
            ui.button(ui.row(rows, 36), "Back to the plain pack", Action::Choose(Change::Defaults));
        }
    }

    fn draw_preview(&self, ui: &mut Ui<'_>, rows: &mut Rect) {
        if let Some(error) = &self.selection.error {
            let style = ui.style(Face::Heavy, 20, Color::DANGER).shrinking();
            ui.canvas.text("This does not load", ui.row(rows, 36), style);
            return ui.error(rows, error);
        }
        let Some(loaded @ Loaded { rules, .. }) = &self.selection.loaded else { return };
        ui.canvas.text(
            &rules.name,
            rows.cut_top(ui.px(36)),
            ui.style(Face::Heavy, 22, Color::TEXT).shrinking(),
        );
        if !rules.author.is_empty() {
            let style = ui.style(Face::Regular, 13, Color::ACCENT);
            ui.canvas.text(&format!("by {}", rules.author), rows.cut_top(ui.px(22)), style);
        }
        let style = ui.style(Face::Regular, 14, Color::MUTED);
        let lines = ui.canvas.wrap(&rules.about, rows.width, style).len().min(8) as i32;
        ui.canvas.paragraph(&rules.about, &mut rows.cut_top(lines * style.line_height()), style);
        rows.cut_top(ui.px(12));

        let sheet =
            rows.cut_top(ui.px(if ui.is_narrow() { 110 } else { 220 }).min(rows.height * 3 / 5));
        ui.canvas.rounded(sheet, ui.px(9), Color::WELL);
        let portraits = Portraits::new(rules, self.store.settings.color_blind);
        let shown =
            portraits.draw_all(ui.canvas, sheet.inset(ui.px(12), ui.px(12)), ui.scale.px(18));
        if shown < rules.pieces.len() {
            ui.note(rows, &format!("and {} more pieces", rules.pieces.len() - shown));
        }
        rows.cut_top(ui.px(6));
        self.draw_best(ui, rows, loaded);
    }

    fn draw_best(&self, ui: &mut Ui<'_>, rows: &mut Rect, loaded: &Loaded) {
        let room =
            ((rows.height - ui.px(30)) / ui.px(24)).clamp(0, if ui.is_narrow() { 1 } else { 5 });
        let scores = self.store.scores(&loaded.contest);
        if room == 0 || scores.is_empty() && ui.is_narrow() {
            return;
        }
        ui.caption(rows, "BEST");
        if scores.is_empty() {
            ui.note(&mut rows.inset(ui.px(2), 0), "No scores yet");
        }
        for score in scores.iter().take(room as usize) {
            let row = rows.cut_top(ui.px(24)).inset(ui.px(2), 0);
            ui.fact(row, &score.name, &result_of(score, loaded.contest.rank));
        }
    }
}

/// What to call a pack or a mod that has this name or path.
fn short_name(name: &str) -> String {
    let path = Path::new(name);
    let path = path.parent().filter(|_| path.ends_with("init.lua")).unwrap_or(path);
    let stem = path.file_stem().filter(|_| Catalog::is_path(name));
    capitalized(stem.and_then(|stem| stem.to_str()).unwrap_or(name))
}
