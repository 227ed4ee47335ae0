//! Lists the likely mistakes in the scripts that are being edited.

use std::convert::Infallible;

use crate::app::context::Context;
use crate::app::page::{Next, Page};
use crate::app::ui::Ui;
use crate::error::Problem;

pub(crate) struct WarningsPage(pub Vec<Problem>);

impl Page for WarningsPage {
    /// The only widget goes back.
    type Action = ();
    type Exit = Infallible;

    fn draw(&self, ui: &mut Ui<'_, ()>, context: &Context) {
        let catalog = context.scripts.catalog();
        let named = Vec::from_iter(self.0.iter().map(|it| catalog.name_as_in_studio(it.clone())));
        let mut page = ui.page("Warnings", 760);
        let footer = ui.footer(&mut page);
        ui.canvas.rounded(page, ui.px(12), ui.colors.panel);
        ui.scrolled(page.inset(ui.px(18), ui.px(16)), |ui, rows| ui.problems(rows, &named));
        ui.button(footer, "Go back", ());
    }

    fn act(&mut self, (): (), _: i64, _: &mut Context) -> Next<Infallible> {
        Next::Back
    }
}
