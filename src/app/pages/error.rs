//! Shows what went wrong.

use std::time::Duration;

use crate::Error;
use crate::app::context::Context;
use crate::app::input::{InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::ui::Ui;
use crate::draw::Face;

pub(crate) struct ErrorPage {
    pub error: Error,
    kind: ErrorKind,
}

/// `is_watched` is whether the scripts are files that reload when they are saved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ErrorKind {
    /// A script ended the solo game beneath.
    Game {
        ended: Duration,
        is_watched: bool,
    },
    /// What is chosen does not load.
    Selection {
        is_watched: bool,
    },
    /// A script ended a local match.
    Match {
        ended: Duration,
    },
    /// The player is out of a room.
    Room {
        ended: Duration,
    },
    Other,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Back,
    Menu,
    TryAgain,
}

pub(crate) enum Exit {
    Leave,
    Menu,
    TryAgain,
    /// Try the room again.
    Rejoin,
}

impl ErrorPage {
    pub fn new(error: Error, kind: ErrorKind) -> Self {
        Self { error, kind }
    }
}

impl Page for ErrorPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let catalog = context.scripts.catalog();
        let error = self.error.clone().map_problems(|it| catalog.name_as_in_studio(it));
        let is_unfit = self.error.is_unfit();
        let heading = match self.kind {
            ErrorKind::Game { .. } | ErrorKind::Match { .. } => "A script failed",
            ErrorKind::Room { .. } => "You are not in the room",
            _ if is_unfit => "These do not go together",
            ErrorKind::Selection { .. } | ErrorKind::Other => "This does not open",
        };
        let (is_of_selection, is_watched) = match self.kind {
            ErrorKind::Game { is_watched, .. } | ErrorKind::Selection { is_watched } => {
                (true, is_watched)
            }
            _ => (false, false),
        };
        let mut page = ui.page(heading, 760);
        let footer = ui.footer(&mut page);
        if is_watched && !is_unfit {
            let style = ui.style(Face::Regular, 13, ui.colors.muted).centered().shrinking();
            let advice = "Mend the file and save it: it reloads by itself.";
            ui.canvas.text(advice, page.cut_bottom(ui.px(30)), style);
        }
        ui.canvas.rounded(page, ui.px(12), ui.colors.panel);
        ui.scrolled(page.inset(ui.px(18), ui.px(16)), |ui, rows| ui.error(rows, &error));

        let buttons: &[_] = match is_of_selection {
            _ if matches!(self.kind, ErrorKind::Room { .. }) => {
                &[("Try again", Action::TryAgain), ("Go back", Action::Back)]
            }
            true if is_unfit => &[("Choose a game", Action::Menu)],
            true => &[("Choose a game", Action::Menu), ("Try again", Action::TryAgain)],
            false => &[("Go back", Action::Back), ("Choose a game", Action::Menu)],
        };
        ui.buttons(footer, buttons);
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Exit> {
        match action {
            Action::Back => self.back(context),
            Action::Menu => Next::Exit(Exit::Menu),
            Action::TryAgain if matches!(self.kind, ErrorKind::Room { .. }) => {
                Next::Exit(Exit::Rejoin)
            }
            Action::TryAgain => Next::Exit(Exit::TryAgain),
        }
    }

    fn back(&mut self, _: &mut Context) -> Next<Exit> {
        if let ErrorKind::Game { .. } = self.kind { Next::Exit(Exit::Leave) } else { Next::Back }
    }

    fn handle_event(&mut self, event: PageEvent, _: &mut Context) -> Next<Exit> {
        match (event, self.kind) {
            (PageEvent::Reloaded(None), ErrorKind::Selection { .. }) => Next::Back,
            (PageEvent::Reloaded(Some(error)), ErrorKind::Selection { .. }) => {
                self.error = error;
                Next::Stay
            }
            (event, _) => Next::pass_to_game(event),
        }
    }

    fn input_mode(&self) -> InputMode {
        match self.kind {
            ErrorKind::Game { ended, .. }
            | ErrorKind::Match { ended }
            | ErrorKind::Room { ended } => InputMode::AfterGame(ended),
            ErrorKind::Selection { .. } | ErrorKind::Other => InputMode::Menu,
        }
    }
}
