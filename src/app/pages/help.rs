//! A pack's own words on how to play it.

use std::convert::Infallible;
use std::rc::Rc;

use crate::app::context::Context;
use crate::app::page::{Next, Page};
use crate::app::ui::Ui;
use crate::draw::{Color, Face};
use crate::game::Rules;

pub(crate) struct HelpPage {
    pub rules: Rc<Rules>,
    /// How a finger steers the game, if it does.
    pub gestures: Option<String>,
}

impl Page for HelpPage {
    /// The only widget goes back.
    type Action = ();
    type Exit = Infallible;

    fn draw(&self, ui: &mut Ui<'_, ()>, context: &Context) {
        let mut page = ui.page("How to play", 620);
        let footer = ui.footer(&mut page);
        ui.canvas.rounded(page, ui.px(12), Color::PANEL);
        ui.scrolled(page.inset(ui.px(18), ui.px(16)), |ui, rows| {
            let style = ui.style(Face::Heavy, 22, Color::TEXT).shrinking();
            ui.canvas.text(&self.rules.name, ui.row(rows, 34), style);
            let style = ui.style(Face::Regular, 17, Color::TEXT);
            ui.canvas.paragraph(&self.rules.help, rows, style);
            if let Some(words) = self.gestures.as_ref().filter(|_| context.shell().device.is_none())
            {
                rows.cut_top(ui.px(14));
                ui.canvas.paragraph(words, rows, style.colored(Color::ACCENT));
            }
        });
        ui.button(footer, "Go back", ());
    }

    fn act(&mut self, (): (), _: i64, _: &mut Context) -> Next<Infallible> {
        Next::Back
    }
}
