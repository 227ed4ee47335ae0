//! The player's name, with keys on the screen for those who have no keyboard.

use super::{App, Ui};
use crate::app::action::Action;
use crate::draw::{Color, Face, Rect};

const KEYS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-_.!", "0123456789"];

impl App {
    pub(super) fn draw_name(&self, ui: &mut Ui<'_>) {
        let mut rows = ui.card(400, 344);
        ui.canvas.text(
            "Your name",
            ui.row(&mut rows, 40),
            ui.style(Face::Heavy, 26, Color::TEXT).centered(),
        );
        let field = ui.row(&mut rows, 54);
        ui.canvas.rounded(field, ui.px(9), Color::WELL);
        let style = ui.style(Face::Bold, 22, Color::TEXT).centered().shrinking();
        let field = field.inset(ui.px(14), 0);
        match self.draft.as_str() {
            "" => ui.canvas.text(&self.store.settings.name, field, style.colored(Color::EDGE)),
            draft => {
                ui.canvas.text(draft, field, style);
                let text =
                    field.centered(ui.canvas.measure(draft, style).min(field.width), ui.px(26));
                ui.canvas.fill(
                    Rect { x: text.right() + ui.px(2), width: ui.px(2), ..text },
                    Color::ACCENT,
                );
            }
        }

        rows.cut_top(ui.px(8));
        for letters in KEYS {
            let row = ui.row(&mut rows, 38);
            for (n, letter) in letters.chars().enumerate() {
                let key = row.column(n, letters.len(), ui.px(4));
                ui.button(key, &letter.to_string(), Action::Type(letter));
            }
        }
        let row = rows.cut_bottom(ui.px(46));
        let [space, erase, done] = [0, 1, 2].map(|n| row.column(n, 3, ui.px(6)));
        ui.button(space, "Space", Action::Type(' '));
        ui.button(erase, "Erase", Action::Erase);
        ui.main_button(done, "Done", Action::KeepName);
    }
}
