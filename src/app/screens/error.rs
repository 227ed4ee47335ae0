//! What went wrong.

use super::{App, Screen, Ui};
use crate::app::action::Action;
use crate::draw::{Color, Face, Rect};
use crate::error::Problem;

impl App {
    pub(super) fn draw_error(&self, ui: &mut Ui<'_>) {
        let Some(error) = &self.error else { return };
        let faulted = self.game().is_some_and(|game| game.fault() == Some(error));
        let of_choice = faulted || self.selection.error.as_ref() == Some(error);
        let mut page = ui.page(if faulted { "A script failed" } else { "This does not open" }, 760);
        let footer = ui.footer(&mut page);
        if of_choice && !self.selection.watch.is_empty() {
            let style = ui.style(Face::Regular, 13, Color::MUTED).centered().shrinking();
            ui.canvas.text(
                "Mend the file and save it: it reloads by itself.",
                page.cut_bottom(ui.px(30)),
                style,
            );
        }
        ui.canvas.rounded(page, ui.px(12), Color::PANEL);
        ui.scrolled(page.inset(ui.px(18), ui.px(16)), |ui, rows| ui.error(rows, error));

        let buttons = match of_choice {
            true => [("Choose a game", Action::Leave(Screen::Menu)), ("Try again", Action::Play)],
            false => [("Go back", Action::Back), ("Choose a game", Action::Leave(Screen::Menu))],
        };
        ui.buttons(footer, &buttons);
    }

    /// Over a game whose files no longer load, until they are mended.
    pub(super) fn draw_broken_save(&self, ui: &mut Ui<'_>) {
        let Some(error) = &self.selection.error else { return };
        let caption = match error.problems().len() {
            1 => "THE SAVE DOES NOT LOAD, SO THE OLD RULES PLAY ON".to_owned(),
            count => format!("THE SAVE HAS {count} ERRORS, SO THE OLD RULES PLAY ON"),
        };
        draw_problem(ui, ui.canvas.area(), &caption, &error.problems()[0]);
    }
}

/// In a panel at the bottom of `area`.
pub(super) fn draw_problem(ui: &mut Ui<'_>, area: Rect, caption: &str, problem: &Problem) {
    let (area, pad) = (area.inset(ui.px(10), ui.px(10)), ui.px(14));
    let content = |ui: &mut Ui<'_>, mut rows: Rect| {
        let style = ui.style(Face::Bold, 11, Color::DANGER).shrinking();
        ui.canvas.text(caption, rows.cut_top(ui.px(20)), style);
        ui.problem(&mut rows, problem);
        rows.y
    };

    // It is laid out once unseen, to find its height.
    let most = area.centered(area.width.min(ui.px(640)) - 2 * pad, area.height / 2);
    ui.canvas.clip_to(Rect::default());
    let height = content(ui, most) - most.y;
    ui.canvas.unclip();
    let inside = Rect { y: area.bottom() - pad - height, height, ..most };
    let panel = inside.inset(-pad, -pad);
    ui.canvas.rounded(panel, ui.px(12), Color::PANEL.faded(0.94));
    ui.canvas.outline(panel, ui.px(12), ui.scale.hairline(), Color::DANGER);
    content(ui, inside);
}
