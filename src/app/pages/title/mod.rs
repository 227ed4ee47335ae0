//! The first screen: what is ready to play, over the shelf of modes.

mod cards;
mod chosen;
mod emblem;

use std::time::Duration;

use self::cards::{NUMBERED, draw_cards};
use self::emblem::draw_logo;
use crate::app::context::Context;
use crate::app::demo::Demo;
use crate::app::event::Request;
use crate::app::input::PageEvent;
use crate::app::launch::Platform;
use crate::app::page::{Next, Page};
use crate::app::selection::Selection;
use crate::app::ui::Ui;
use crate::draw::Rect;

pub(crate) struct TitlePage {
    pub selection: Selection,
    /// The saved value `progress` of the chosen scripts.
    progress: Option<String>,
    demo: Demo,
    /// The widget to give the focus to, so that Enter plays what is chosen.
    focus: Option<Action>,
    /// The index of the card that was last pressed.
    played: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    /// The card at this index on the shelf.
    Mode(usize),
    Quit,
    Exit(Exit),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Exit {
    Play,
    Continue,
    Scores,
    Menu,
    Versus,
    Library,
    Settings,
}

const PLAY: Action = Action::Exit(Exit::Play);
const CONTINUE: Action = Action::Exit(Exit::Continue);

impl Page for TitlePage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let frame = ui.canvas.area();
        if let Some(loaded) = self.selection.playable() {
            ui.backdrop(&loaded.rules.tuning.theme, &context.store.settings);
        }
        let page = frame.inset(ui.px(if ui.is_narrow() { 12 } else { 24 }), ui.px(14));
        let mut page = page.centered(page.width.min(ui.px(1040)), page.height);
        draw_header(ui, &mut page, context);
        ui.scrolled(page, |ui, rows| {
            self.draw_chosen(ui, rows, context);
            draw_cards(ui, rows, context);
        });
        self.selection.draw_warnings(ui, context);
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Exit> {
        match action {
            Action::Mode(index) => {
                // Another window may have taken the card off the shelf.
                let Some(card) = context.shelf().cards.get(index) else { return Next::Stay };
                if self.selection.card_on(context.shelf()) != Some(index) {
                    self.selection = Selection::stored(card.mode.spec.clone(), context);
                }
                self.played = Some(index);
                Next::Exit(Exit::Play)
            }
            Action::Quit => {
                context.save();
                context.request(Request::Quit);
                Next::Stay
            }
            Action::Exit(exit) => Next::Exit(exit),
        }
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::Shown | PageEvent::Reloaded(_) => {
                self.selection.update_warnings(None, context.now());
                let owner = self.selection.playable().and_then(|loaded| loaded.owner.as_ref());
                self.progress = owner.and_then(|owner| context.refresh_progress(owner));
                let is_at_own_start = self.selection.next_options.is_empty();
                if let Some(index) =
                    self.selection.card_on(context.shelf()).filter(|_| is_at_own_start)
                {
                    context.refresh_card(index, self.selection.category());
                }
                // Any other card may be far down the shelf, out of sight.
                let card =
                    self.selection.card_on(context.shelf()).filter(|&it| Some(it) == self.played);
                let chosen = card.map_or(PLAY, Action::Mode);
                let unfinished = context.store.settings.unfinished.as_ref();
                unfinished.inspect(|game| _ = context.store.prefetch_replay(&game.replay));
                self.focus = Some(if self.is_unfinished(context) { CONTINUE } else { chosen });
            }
            PageEvent::Text(text) if let Ok(number @ 1..=NUMBERED) = text.parse() => {
                return self.act(Action::Mode(number - 1), 1, context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn first_focus(&self) -> Option<Action> {
        Some(PLAY)
    }

    fn take_focus(&mut self) -> Option<Action> {
        self.focus.take()
    }

    fn main_action(&self) -> Option<Action> {
        Some(PLAY)
    }

    fn advance(&mut self, context: &mut Context) -> Next<Exit> {
        if context.shell().has_drawn {
            self.demo.advance(&self.selection, context);
            context.load_next_card();
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        let is_due = !context.shelf().is_loaded() && context.shell().has_drawn;
        if is_due { Some(context.now()) } else { self.demo.next_wake(&self.selection, context) }
    }
}

impl TitlePage {
    pub fn new(selection: Selection) -> Self {
        Self { selection, progress: None, demo: Demo::default(), focus: None, played: None }
    }

    /// Whether the game that can be continued is of the chosen mode.
    fn is_unfinished(&self, context: &Context) -> bool {
        let unfinished = context.store.settings.unfinished.as_ref();
        unfinished.is_some_and(|game| game.spec == self.selection.spec_to_store())
    }
}

/// The logo and the buttons share a row, if there is room.
fn draw_header(ui: &mut Ui<'_, Action>, page: &mut Rect, context: &Context) {
    let mut buttons = vec![
        ("Custom", Action::Exit(Exit::Menu)),
        ("Versus", Action::Exit(Exit::Versus)),
        ("High scores", Action::Exit(Exit::Scores)),
        ("Library", Action::Exit(Exit::Library)),
        ("Settings", Action::Exit(Exit::Settings)),
    ];
    if matches!(context.shell().platform, Platform::Desktop) {
        buttons.push(("Quit", Action::Quit));
    }
    let mut row = page.cut_top(ui.px(if ui.is_narrow() { 30 } else { 42 }));
    if ui.is_narrow() {
        draw_logo(ui.canvas, row);
        page.cut_top(ui.px(10));
        row = page.cut_top(ui.px(38));
    } else {
        let beside = row.cut_right(ui.px(104 * buttons.len() as i32).min(row.width * 3 / 4));
        row.cut_right(ui.px(14));
        draw_logo(ui.canvas, std::mem::replace(&mut row, beside.inset(0, ui.px(2))));
    }
    if row.width < ui.px(76 * buttons.len() as i32) {
        ui.buttons(row, &Vec::from_iter(buttons.drain(..3)));
        page.cut_top(ui.px(6));
        row = page.cut_top(ui.px(38));
    }
    ui.buttons(row, &buttons);
    page.cut_top(ui.px(12));
}
