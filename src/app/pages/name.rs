//! The name of the player or of a mode, with keys on the screen for those who have no keyboard.

use super::view::{News, Next, View};
use crate::app::input::Listening;
use crate::app::services::Services;
use crate::app::ui::Ui;
use crate::draw::{Color, Face, Rect};
use crate::store::{Record, Settings};
use crate::text::is_steering;

const KEYS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-_.!", "0123456789"];

pub(crate) struct Name {
    draft: String,
    subject: Subject,
    has_typed: bool,
}

enum Subject {
    /// With the game whose score takes the name too.
    Player(Option<Record>),
    /// What is chosen, to be kept on the shelf.
    Mode,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Type(char),
    Erase,
    Done,
}

impl Name {
    /// `typed` is how the name begins.
    pub fn of_player(record: Option<Record>, typed: &str) -> Self {
        let mut name = Self { subject: Subject::Player(record), ..Self::of_mode() };
        typed.chars().for_each(|letter| name.type_letter(letter));
        name
    }

    pub fn of_mode() -> Self {
        Self { draft: String::new(), subject: Subject::Mode, has_typed: false }
    }

    /// What an empty name stands for.
    fn usual(&self, services: &Services) -> String {
        match (&self.subject, services.selection.playable()) {
            (Subject::Mode, Some(loaded)) => loaded.contest.title.clone(),
            _ => services.store.settings.name.clone(),
        }
    }

    fn type_letter(&mut self, letter: char) {
        let fits = self.draft.chars().count() < Settings::LONGEST_NAME;
        if fits && !is_steering(letter) && !(self.draft.is_empty() && letter.is_whitespace()) {
            self.draft.push(letter);
        }
    }

    fn keep(&self, services: &mut Services) {
        let typed = self.draft.trim();
        let name = if typed.is_empty() { self.usual(services) } else { typed.to_owned() };
        match &self.subject {
            Subject::Mode => services.shelve(&name),
            Subject::Player(_) if typed.is_empty() => {}
            Subject::Player(record) => {
                if let Some(record) = record {
                    services.store.rename(record, &name);
                }
                services.store.settings.name = name;
            }
        }
        services.save();
    }
}

impl View for Name {
    type Action = Action;

    fn draw(&self, ui: &mut Ui<'_, Action>, services: &Services) {
        let mut rows = ui.card(400, 344);
        ui.canvas.text(
            if let Subject::Mode = self.subject { "Name this mode" } else { "Your name" },
            ui.row(&mut rows, 40),
            ui.style(Face::Heavy, 26, Color::TEXT).centered(),
        );
        let field = ui.row(&mut rows, 54);
        ui.canvas.rounded(field, ui.px(9), Color::WELL);
        let style = ui.style(Face::Bold, 22, Color::TEXT).centered().shrinking();
        let field = field.inset(ui.px(14), 0);
        match self.draft.as_str() {
            "" => ui.canvas.text(&self.usual(services), field, style.colored(Color::EDGE)),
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
        ui.main_button(done, "Done", Action::Done);
    }

    fn act(&mut self, action: Action, _: i64, services: &mut Services) -> Next {
        match action {
            Action::Type(letter) => self.type_letter(letter),
            Action::Erase => _ = self.draft.pop(),
            Action::Done => {
                self.keep(services);
                return Next::Done;
            }
        }
        Next::Stay
    }

    fn hear(&mut self, news: News, _: &mut Services) -> Next {
        match news {
            News::Typed(text) => {
                self.has_typed = true;
                for letter in text.chars() {
                    self.type_letter(letter);
                }
            }
            News::Erased => _ = self.draft.pop(),
            _ => {}
        }
        Next::Stay
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Done)
    }

    /// So that Enter ends the typing.
    fn take_focus(&mut self) -> Option<Action> {
        std::mem::take(&mut self.has_typed).then_some(Action::Done)
    }

    fn main_action(&self) -> Option<Action> {
        Some(Action::Done)
    }
}
