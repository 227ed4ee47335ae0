//! The first screen: what is ready to play, over the shelf of modes.

mod cards;
mod demo;
mod logo;

use std::time::Duration;

use self::cards::{NUMBERED, best_score, draw_cards};
use self::demo::Demo;
use self::logo::draw_logo;
use crate::app::context::Context;
use crate::app::event::Request;
use crate::app::input::{Device, PageEvent};
use crate::app::launch::Platform;
use crate::app::page::{Next, Page};
use crate::app::play::mod_names;
use crate::app::selection::Selection;
use crate::app::ui::Ui;
use crate::draw::{Color, Face, Rect};

pub(crate) struct TitlePage {
    pub selection: Selection,
    /// The saved value `progress` of the chosen scripts.
    progress: Option<String>,
    demo: Demo,
    /// The widget to give the focus to, so that Enter plays what is chosen.
    focus: Option<Action>,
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
            ui.canvas.backdrop(&loaded.rules.tuning.theme, (&context.store.settings).into());
        }
        let page = frame.inset(ui.px(if ui.is_narrow() { 12 } else { 24 }), ui.px(14));
        let mut page = page.centered(page.width.min(ui.px(1040)), page.height);
        draw_header(ui, &mut page, context);
        // A click in the middle of the screen plays what is chosen.
        let height = (frame.middle().1 + ui.px(20) - page.y).max(ui.px(170));
        ui.scrolled(page, |ui, rows| {
            self.draw_chosen(ui, rows.cut_top(height), context);
            rows.cut_top(ui.px(10));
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
                let chosen = self.selection.card_on(context.shelf()).map_or(PLAY, Action::Mode);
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
        Self { selection, progress: None, demo: Demo::default(), focus: None }
    }

    /// Whether the game that can be continued is of the chosen mode.
    fn is_unfinished(&self, context: &Context) -> bool {
        let unfinished = context.store.settings.unfinished.as_ref();
        unfinished.is_some_and(|game| game.spec == self.selection.spec_to_store())
    }

    fn draw_buttons(&self, ui: &mut Ui<'_, Action>, mut row: Rect, context: &Context) {
        if context.store.settings.unfinished.is_none() {
            return ui.main_button(row.cut_left(ui.px(260)), "Play", PLAY);
        }
        let [first, second] = match self.is_unfinished(context) {
            true => [("Continue", CONTINUE), ("New game", PLAY)],
            false => [("Play", PLAY), ("Continue last", CONTINUE)],
        };
        row = row.cut_left(ui.px(380));
        ui.main_button(row.column(0, 2, ui.px(6)), first.0, first.1);
        ui.button(row.column(1, 2, ui.px(6)), second.0, second.1);
    }

    fn draw_chosen(&self, ui: &mut Ui<'_, Action>, panel: Rect, context: &Context) {
        ui.spot(panel, if self.is_unfinished(context) { CONTINUE } else { PLAY });
        ui.canvas.rounded(panel, ui.px(14), Color::PANEL.faded(0.9));
        let is_small = ui.is_narrow() || panel.height < ui.px(240);
        let mut inside = panel
            .inset(ui.px(if is_small { 16 } else { 30 }), ui.px(if is_small { 12 } else { 22 }));
        let side = inside.cut_right(inside.width * if ui.is_narrow() { 28 } else { 36 } / 100);
        inside.cut_right(ui.px(16));
        ui.canvas.clip_to(ui.seen(panel));
        self.demo.draw(ui.canvas, side, ui.scale, &self.selection, context);
        ui.canvas.clip_to(ui.seen(ui.canvas.area()));

        let hint = match context.shell().device {
            Some(Device::Keyboard) => "Click or press Enter to play",
            Some(Device::Gamepad) => "Press Start to play",
            None => "",
        };
        if !is_small {
            let style = ui.style(Face::Regular, 13, Color::MUTED);
            ui.canvas.text(hint, inside.cut_bottom(ui.px(30)).moved(0, ui.px(8)), style);
        }
        self.draw_buttons(ui, inside.cut_bottom(ui.px(if is_small { 42 } else { 50 })), context);
        inside.cut_bottom(ui.px(6));
        draw_description(ui, inside, if is_small { 26 } else { 40 }, self, context);
    }
}

/// `size` is the size of the name, in units.
fn draw_description(
    ui: &mut Ui<'_, Action>,
    mut rows: Rect,
    size: i32,
    TitlePage { selection, progress, .. }: &TitlePage,
    context: &Context,
) {
    let heading = rows.cut_top(ui.px(size * 4 / 3));
    let style = ui.style(Face::Heavy, size, Color::TEXT).shrinking();
    let Some(loaded) = selection.playable() else {
        let text = format!("{} does not load", selection.spec.choice.pack);
        return ui.canvas.text(&text, heading, style.colored(Color::DANGER));
    };
    let mode = selection.mode_on(context.shelf());
    let own_name = format!("{} {}", loaded.rules.name, mod_names(&loaded.names[1..]));
    ui.canvas.text(mode.map_or(own_name.trim_end(), |mode| &mode.name), heading, style);
    if let Some(best) = progress.clone().or_else(|| best_score(&loaded.category, context)) {
        ui.canvas.text(&best, rows.cut_top(ui.px(26)), ui.style(Face::Bold, 16, Color::GOLD));
    }
    let about = mode.map(|mode| &mode.about).filter(|about| !about.is_empty());
    let style = ui.style(Face::Regular, size / 4 + 7, Color::MUTED);
    ui.canvas.paragraph(about.unwrap_or(&loaded.rules.about), &mut rows, style);
    rows.cut_top(ui.px(8));
    let style = ui.style(Face::Regular, 14, Color::MUTED);
    let lines = ui.canvas.wrap(&loaded.rules.help, rows.width, style).len() as i32;
    if lines * style.line_height() <= rows.height {
        ui.canvas.paragraph(&loaded.rules.help, &mut rows, style);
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
        let beside = row.cut_right(ui.px(104 * buttons.len() as i32));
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
