//! The menu over a solo game that stands still.

use crate::app::context::Context;
use crate::app::input::{Control, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::ShownSeat;
use crate::app::ui::Ui;
use crate::draw::Face;
use crate::store::GameRecord;
use crate::text::count;

pub(crate) struct PausedPage {
    can_undo: bool,
    can_redo: bool,
    record: GameRecord,
    /// How many warnings the game's scripts have.
    warnings: usize,
    /// The words for going back to the mode's own start, if this game has followed that.
    own_start: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Resume,
    /// Restart, undo or redo.
    Game(Control),
    SameSeed,
    OwnStart,
    Help,
    Settings,
    Controls,
    Warnings,
    Leave,
}

pub(crate) enum Exit {
    SameSeed,
    OwnStart,
    Help,
    /// With the game whose score takes any new name.
    Settings(GameRecord),
    Controls,
    Warnings,
    Leave,
}

impl PausedPage {
    pub fn new(
        seat: &ShownSeat,
        record: GameRecord,
        warnings: usize,
        own_start: Option<String>,
    ) -> Self {
        let (can_undo, can_redo) = (seat.can_undo(), seat.can_redo());
        Self { can_undo, can_redo, record, warnings, own_start }
    }

    fn draw_card(&self, ui: &mut Ui<'_, Action>) {
        ui.dim(0.5);
        let jumps =
            [(self.can_undo, "Undo", Control::Undo), (self.can_redo, "Redo", Control::Redo)];
        let jumps = jumps.into_iter().filter(|&(can, ..)| can);
        let jumps = Vec::from_iter(jumps.map(|(_, label, jump)| (label, Action::Game(jump))));
        let own_start = self.own_start.as_deref().map(|label| (label, Action::OwnStart));
        let of_pack = Vec::from_iter([("How to play", Action::Help)].into_iter().chain(own_start));
        let further = [self.warnings > 0, !jumps.is_empty()];
        let further_rows: i32 = further.into_iter().map(i32::from).sum();
        let mut rows = ui.card(260, 288 + 46 * further_rows);
        let style = ui.style(Face::Heavy, 26, ui.colors.text).centered();
        ui.canvas.text("Paused", ui.row(&mut rows, 40), style);
        rows.cut_top(ui.px(6));
        ui.main_button(ui.row(&mut rows, 48), "Resume", Action::Resume);
        let again =
            [("Restart", Action::Game(Control::Restart)), ("Same pieces", Action::SameSeed)];
        ui.buttons(ui.row(&mut rows, 40), &again);
        if !jumps.is_empty() {
            ui.buttons(ui.row(&mut rows, 40), &jumps);
        }
        let settings = [("Settings", Action::Settings), ("Controls", Action::Controls)];
        ui.buttons(ui.row(&mut rows, 40), &settings);
        ui.buttons(ui.row(&mut rows, 40), &of_pack);
        if self.warnings > 0 {
            let label = count(self.warnings, "warning");
            ui.chip(ui.row(&mut rows, 40), &label, Action::Warnings, Some(ui.colors.gold));
        }
        ui.button(ui.row(&mut rows, 40), "Leave the game", Action::Leave);
    }
}

impl Page for PausedPage {
    type Action = Action;
    type Exit = Exit;

    const IS_OVERLAY: bool = true;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        if !context.shell().shows_debug_overlay {
            return self.draw_card(ui);
        }
        let mut frame = ui.canvas.area().inset(ui.px(10), ui.px(10));
        let corner = frame.cut_bottom(ui.px(36)).cut_left(ui.px(220));
        ui.button(corner, "Paused: F4 steps a tick", Action::Resume);
    }

    fn act(&mut self, action: Action, _: i64, _: &mut Context) -> Next<Exit> {
        Next::Exit(match action {
            Action::Resume => return Next::Back,
            Action::Game(control) => return Next::Pass(PageEvent::Control(control)),
            Action::SameSeed => Exit::SameSeed,
            Action::OwnStart => Exit::OwnStart,
            Action::Help => Exit::Help,
            Action::Settings => Exit::Settings(self.record.clone()),
            Action::Controls => Exit::Controls,
            Action::Warnings => Exit::Warnings,
            Action::Leave => Exit::Leave,
        })
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Control(Control::Pause) => Next::Back,
            PageEvent::StepTick if context.shell().shows_debug_overlay => Next::Pass(event),
            PageEvent::Reloaded(Some(_)) => {
                self.warnings = 0;
                Next::Stay
            }
            event => Next::pass_to_game(event),
        }
    }
}
