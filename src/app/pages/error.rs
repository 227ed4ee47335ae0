//! What went wrong.

use std::time::Duration;

use super::menu::Menu;
use super::view::{News, Next, View};
use super::warnings::draw_warnings;
use crate::Error;
use crate::app::input::Listening;
use crate::app::services::Services;
use crate::app::ui::Ui;
use crate::draw::{Color, Face};

pub(crate) struct Failure {
    error: Error,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// A script ended the game beneath.
    Game {
        ended: Duration,
    },
    /// What is chosen does not load.
    Choice,
    /// The player is out of a match or a room, under this heading.
    Match {
        heading: &'static str,
        ended: Duration,
    },
    Other,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Back,
    Menu,
    Play,
}

impl Failure {
    pub fn new(error: Error, services: &Services) -> Self {
        let of_choice = services.selection.error.as_ref() == Some(&error);
        Self { error, cause: if of_choice { Cause::Choice } else { Cause::Other } }
    }

    pub fn of_game(fault: Error, services: &Services) -> Self {
        Self { error: fault, cause: Cause::Game { ended: services.now() } }
    }

    /// One that leads back to the page beneath, even if it is about what is chosen.
    pub fn apart(error: Error) -> Self {
        Self { error, cause: Cause::Other }
    }

    pub fn of_match(fault: Error, ended: Duration) -> Self {
        Self { error: fault, cause: Cause::Match { heading: "A script failed", ended } }
    }

    pub fn of_room(error: Error, ended: Duration) -> Self {
        Self { error, cause: Cause::Match { heading: "You are not in the room", ended } }
    }

    pub fn error(&self) -> &Error {
        &self.error
    }
}

impl View for Failure {
    type Action = Action;

    fn draw(&self, ui: &mut Ui<'_, Action>, services: &Services) {
        let of_choice = matches!(self.cause, Cause::Game { .. } | Cause::Choice);
        let heading = match self.cause {
            Cause::Game { .. } => "A script failed",
            Cause::Match { heading, .. } => heading,
            _ if self.error.is_unfit() => "These do not go together",
            Cause::Choice | Cause::Other => "This does not open",
        };
        let mut page = ui.page(heading, 760);
        let footer = ui.footer(&mut page);
        let is_unfit = self.error.is_unfit();
        if of_choice && !is_unfit && !services.selection.watch.is_empty() {
            let style = ui.style(Face::Regular, 13, Color::MUTED).centered().shrinking();
            ui.canvas.text(
                "Mend the file and save it: it reloads by itself.",
                page.cut_bottom(ui.px(30)),
                style,
            );
        }
        ui.canvas.rounded(page, ui.px(12), Color::PANEL);
        ui.scrolled(page.inset(ui.px(18), ui.px(16)), |ui, rows| ui.error(rows, &self.error));

        let buttons: &[_] = match of_choice {
            true if is_unfit => &[("Choose a game", Action::Menu)],
            true => &[("Choose a game", Action::Menu), ("Try again", Action::Play)],
            false => &[("Go back", Action::Back), ("Choose a game", Action::Menu)],
        };
        ui.buttons(footer, buttons);
    }

    fn act(&mut self, action: Action, _: i64, services: &mut Services) -> Next {
        match action {
            Action::Back => self.back(services),
            Action::Menu => Next::LeaveFor(Menu::new(services).into()),
            Action::Play => Next::Play,
        }
    }

    fn back(&mut self, _: &mut Services) -> Next {
        if let Cause::Game { .. } = self.cause { Next::Home } else { Next::Back }
    }

    fn hear(&mut self, news: News, services: &mut Services) -> Next {
        match (news, self.cause, &services.selection.error) {
            (News::Reloaded, Cause::Choice, None) => Next::Back,
            (News::Reloaded, Cause::Choice, Some(error)) => {
                self.error = error.clone();
                Next::Stay
            }
            (news, ..) => Next::over_game(news),
        }
    }

    fn listening(&self) -> Listening {
        match self.cause {
            Cause::Game { ended } | Cause::Match { ended, .. } => Listening::AfterGame(ended),
            Cause::Choice | Cause::Other => Listening::Menu,
        }
    }
}

/// Over a game whose files no longer load, until they are mended; or else their warnings.
pub(super) fn draw_broken_save<A: Clone + PartialEq>(ui: &mut Ui<'_, A>, services: &Services) {
    let Some(error) = &services.selection.error else { return draw_warnings(ui, services) };
    let caption = match error.problems().len() {
        1 => "THE SAVE DOES NOT LOAD, SO THE OLD RULES PLAY ON".to_owned(),
        count => format!("THE SAVE HAS {count} ERRORS, SO THE OLD RULES PLAY ON"),
    };
    ui.problem_panel(ui.canvas.area(), &caption, &error.problems()[0]);
}
