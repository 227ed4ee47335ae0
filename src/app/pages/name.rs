//! Asks for a name or an address, with keys on the screen for a gamepad.

use crate::app::context::Context;
use crate::app::event::TextField;
use crate::app::input::{InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::selection::Selection;
use crate::app::ui::Ui;
use crate::draw::{Face, Rect};
use crate::store::GameRecord;
use crate::text::{MAX_NAME_CHARS, is_unprintable};
use crate::versus::online::Address;

const NAME_KEYS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-_.!", "0123456789"];
const ADDRESS_KEYS: [&str; 4] = ["abcdefghij", "klmnopqrst", "uvwxyz-.:/", "0123456789"];
const MAX_ADDRESS_CHARS: usize = 400;
const MAX_SHOWN_CHARS: usize = 40;

pub(crate) struct NamePage {
    prompt: Prompt,
    text: String,
    has_typed: bool,
}

/// What is being asked for.
pub(crate) enum Prompt {
    /// The player's name. If a game is given, its high score is renamed too.
    Player(Option<GameRecord>),
    /// A name under which to keep this game on the shelf.
    Mode(Box<Selection>),
    Relay(AfterRelay),
    /// The code or the link of a room to join.
    Room,
}

/// What the player was about to do when a relay was needed.
pub(crate) enum AfterRelay {
    Nothing,
    Host,
    /// Join the room with this code.
    Join(String),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Type(char),
    Erase,
    Done,
}

pub(crate) enum Exit {
    Host,
    /// With what was typed for it.
    Join(Address, String),
}

impl NamePage {
    /// `typed` is how the text begins.
    pub fn new(prompt: Prompt, typed: &str, context: &Context) -> Self {
        let is_relay = matches!(prompt, Prompt::Relay(_));
        let text =
            if is_relay { context.store.settings.versus.relay.clone() } else { String::new() };
        let mut page = Self { prompt, text, has_typed: false };
        typed.chars().for_each(|letter| page.type_letter(letter));
        page
    }

    fn heading(&self) -> &'static str {
        match self.prompt {
            Prompt::Player(_) => "Your name",
            Prompt::Mode(_) => "Name this mode",
            Prompt::Relay(_) => "The relay's address",
            Prompt::Room => "The room's code or link",
        }
    }

    /// At a touch screen the shell shows the field, so that the device's own keyboard types in it.
    pub fn shells_field(&self, context: &Context) -> Option<TextField> {
        context.types_in_shell().then(|| TextField {
            heading: self.heading().to_owned(),
            text: self.text.clone(),
            placeholder: self.placeholder(context).to_owned(),
            keyboard: if self.is_address() { "url" } else { "text" },
        })
    }

    fn is_address(&self) -> bool {
        matches!(self.prompt, Prompt::Relay(_) | Prompt::Room)
    }

    /// What shows while nothing is typed. For a mode, that is also its name.
    fn placeholder<'a>(&'a self, context: &'a Context) -> &'a str {
        match &self.prompt {
            Prompt::Mode(selection) => selection.category().map_or("", |category| &category.title),
            Prompt::Relay(_) => "wss://example.org",
            Prompt::Room if context.shell().device.is_none() => "Type it, or paste it",
            Prompt::Room => "Type it, or paste it with Ctrl+V",
            Prompt::Player(_) => &context.store.settings.name,
        }
    }

    fn type_letter(&mut self, letter: char) {
        let max_chars = if self.is_address() { MAX_ADDRESS_CHARS } else { MAX_NAME_CHARS };
        let fits = self.text.chars().count() < max_chars;
        if fits && !is_unprintable(letter) && !(self.text.is_empty() && letter.is_whitespace()) {
            self.text.push(letter);
        }
    }

    /// An address that is not valid gets a warning, and stays to be mended.
    fn submit(&self, context: &mut Context) -> Next<Exit> {
        let typed = self.text.trim();
        let mut next = Next::Done;
        match &self.prompt {
            Prompt::Room if typed.is_empty() => return Next::Back,
            Prompt::Room => return join(typed, context),
            Prompt::Relay(after) => {
                if !typed.is_empty() && context.check(Address::new_on(typed)).is_none() {
                    return Next::Stay;
                }
                typed.clone_into(&mut context.store.settings.versus.relay);
                next = match after {
                    _ if typed.is_empty() => next,
                    AfterRelay::Nothing => next,
                    AfterRelay::Host => Next::Exit(Exit::Host),
                    AfterRelay::Join(code) => join(code, context),
                };
            }
            Prompt::Mode(selection) => {
                let name = if typed.is_empty() { self.placeholder(context) } else { typed };
                context.add_mode(&String::from(name), selection.spec_to_store());
            }
            Prompt::Player(_) if typed.is_empty() => {}
            Prompt::Player(record) => {
                if let Some(record) = record {
                    context.store.rename(record, typed);
                }
                typed.clone_into(&mut context.store.settings.name);
            }
        }
        context.save();
        next
    }

    fn draw_field(&self, ui: &mut Ui<'_, Action>, field: Rect, context: &Context) {
        ui.canvas.rounded(field, ui.px(9), ui.colors.well);
        let style = ui.style(Face::Bold, 22, ui.colors.text).centered().shrinking();
        let field = field.inset(ui.px(14), 0);
        if self.text.is_empty() {
            return ui.canvas.text(self.placeholder(context), field, style.colored(ui.colors.edge));
        }
        // The end of a long address is the part that is being typed.
        let hidden = self.text.chars().count().saturating_sub(MAX_SHOWN_CHARS);
        let shown = String::from_iter(self.text.chars().skip(hidden));
        ui.canvas.text(&shown, field, style);
        let text = field.centered(ui.canvas.measure(&shown, style).min(field.width), ui.px(26));
        let cursor = Rect { x: text.right() + ui.px(2), width: ui.px(2), ..text };
        ui.canvas.fill(cursor, ui.colors.accent);
    }
}

fn join(typed: &str, context: &mut Context) -> Next<Exit> {
    let address = context.check(Address::parse(typed, context.relay()));
    address.map_or(Next::Stay, |address| Next::Exit(Exit::Join(address, typed.to_owned())))
}

impl Page for NamePage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        if self.shells_field(context).is_some() {
            return ui.button(Rect::default(), "Done", Action::Done);
        }
        let mut rows = ui.card(400, 344);
        let style = ui.style(Face::Heavy, 26, ui.colors.text).centered();
        ui.canvas.text(self.heading(), ui.row(&mut rows, 40), style);
        self.draw_field(ui, ui.row(&mut rows, 54), context);

        rows.cut_top(ui.px(8));
        for letters in if self.is_address() { ADDRESS_KEYS } else { NAME_KEYS } {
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

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Exit> {
        match action {
            Action::Type(letter) => self.type_letter(letter),
            Action::Erase => _ = self.text.pop(),
            Action::Done => return self.submit(context),
        }
        Next::Stay
    }

    fn handle_event(&mut self, event: PageEvent, _: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Text(text) => {
                self.has_typed = true;
                text.chars().for_each(|letter| self.type_letter(letter));
            }
            PageEvent::FieldText(text) => {
                self.text.clear();
                text.chars().for_each(|letter| self.type_letter(letter));
            }
            PageEvent::Erase => _ = self.text.pop(),
            _ => {}
        }
        Next::Stay
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Text
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Done)
    }

    /// Typing moves the focus to Done, so that Enter submits.
    fn take_focus(&mut self) -> Option<Action> {
        std::mem::take(&mut self.has_typed).then_some(Action::Done)
    }

    fn main_action(&self) -> Option<Action> {
        Some(Action::Done)
    }
}
