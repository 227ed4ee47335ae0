//! A custom game: any pack, with any mods and options.

mod preview;
mod scripts;
mod trials;

use std::time::Duration;

use self::trials::LoadTrials;
use crate::Setup;
use crate::app::context::Context;
use crate::app::event::Request;
use crate::app::input::PageEvent;
use crate::app::page::{Next, Page};
use crate::app::selection::{Change, Dimension, Selection, short_name};
use crate::app::ui::{Ui, WidgetValue};
use crate::draw::Rect;
use crate::game::Sound;
use crate::script::{Domain, Found, Listing, OptionValue, Role};
use crate::text::grouped;
use crate::work::Budget;

/// The work of trying mods that choosing a pack waits for, and that each frame after it does.
const WORK_AT_ONCE: u64 = 60_000_000;
const WORK_PER_FRAME: u64 = 4_000_000;

pub(crate) struct MenuPage {
    pub selection: Selection,
    packs: Vec<Listing>,
    mods: Vec<Listing>,
    trials: LoadTrials,
    /// Whether the menu chooses the rules of a match.
    is_for_match: bool,
}

pub(crate) enum Exit {
    Play,
    WatchBot,
    Scores,
    /// The player wants the selection on the shelf, which needs a name.
    NameMode,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Choose(Change),
    Play,
    WatchBot,
    Scores,
    AddPack,
    OpenFile,
    Shelve,
    /// The card at this index.
    Unshelve(usize),
}

impl Page for MenuPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let mut page = ui.page(if self.is_for_match { "Rules" } else { "Custom game" }, 900);
        let mut footer = ui.footer(&mut page);
        let (narrow, summary) =
            (ui.is_narrow(), page.cut_bottom(ui.px(if ui.is_narrow() { 38 } else { 24 })));
        self.draw_summary(ui, summary.moved(0, ui.px(6)));
        if !narrow {
            let panel = page.cut_right(page.width * 38 / 100);
            page.cut_right(ui.px(20));
            ui.canvas.rounded(panel, ui.px(12), ui.colors.panel);
            ui.canvas.clip_to(panel);
            self.draw_preview(ui, &mut panel.inset(ui.px(18), ui.px(14)), context);
            ui.canvas.unclip();
        }
        ui.scrolled(page, |ui, rows| {
            ui.caption(rows, "PACK");
            self.draw_packs(ui, rows, context);
            if narrow {
                self.draw_preview(ui, rows, context);
            }
            self.draw_mods(ui, rows, context);
            draw_options(ui, rows, &self.selection);
            if !self.is_for_match {
                draw_shelving(ui, rows, &self.selection, context);
            }
        });

        if self.is_for_match {
            return ui.main_button(footer, "Done", Action::Play);
        }
        ui.main_button(footer.cut_left(footer.width / 3), "Play", Action::Play);
        footer.cut_left(ui.px(6));
        let others = [("Watch the bot", Action::WatchBot), ("High scores", Action::Scores)];
        ui.buttons(footer, &others);
    }

    fn act(&mut self, action: Action, step: i64, context: &mut Context) -> Next<Exit> {
        match action {
            Action::Choose(Change::Pack(pack)) if pack == self.selection.spec.choice.pack => {
                return self.act(Action::Play, step, context);
            }
            Action::Choose(Change::Mod(name)) if self.misfit(&name).is_some() => {
                context.play_sound(Sound::Blocked);
            }
            Action::Choose(change @ Change::Pack(_)) => {
                self.selection.apply(change, step, context);
                self.fit_mods(context);
            }
            Action::Choose(change) => {
                self.selection.apply(change, step, context);
                self.queue_mods();
            }
            Action::Play if self.is_for_match => return Next::Back,
            Action::Play => return Next::Exit(Exit::Play),
            Action::WatchBot => return Next::Exit(Exit::WatchBot),
            Action::Scores => return Next::Exit(Exit::Scores),
            Action::AddPack => add_pack(context),
            Action::OpenFile => context.request(Request::PickFile),
            Action::Shelve => return Next::Exit(Exit::NameMode),
            Action::Unshelve(index) => context.remove_mode(index),
        }
        Next::Stay
    }

    fn set_value(
        &mut self,
        action: Action,
        value: WidgetValue,
        context: &mut Context,
    ) -> Next<Exit> {
        if let (Action::Choose(change), WidgetValue::Text(text)) = (action, value) {
            self.selection.apply_text(change, &text, context);
            self.queue_mods();
        }
        Next::Stay
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        match event {
            PageEvent::ScriptsChanged => self.list_scripts(context),
            PageEvent::Reloaded(_) => self.queue_mods(),
            _ => {}
        }
        Next::Stay
    }

    fn save(&mut self, context: &mut Context) {
        if !self.is_for_match {
            self.selection.remember(context);
        }
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Choose(Change::Pack(self.selection.spec.choice.pack.clone())))
    }

    fn main_action(&self) -> Option<Action> {
        Some(Action::Play)
    }

    fn advance(&mut self, context: &mut Context) -> Next<Exit> {
        self.trials.try_mods(&self.selection, &mut context.scripts, Budget::of(WORK_PER_FRAME));
        self.trials.try_next_pack(&self.selection, &mut context.scripts);
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        (!self.trials.is_done()).then(|| context.now())
    }
}

impl MenuPage {
    pub fn new(selection: Selection, is_for_match: bool, context: &mut Context) -> Self {
        let (packs, mods, trials) = Default::default();
        let mut page = Self { selection, packs, mods, trials, is_for_match };
        page.list_scripts(context);
        page
    }

    fn list_scripts(&mut self, context: &mut Context) {
        self.packs = self.selection.list(Role::Pack, &mut context.scripts);
        self.mods = self.selection.list(Role::Mod, &mut context.scripts);
        // A bundled pack cannot have changed.
        let is_due =
            |it: &&Listing| it.found != Found::Bundled || !self.trials.packs.contains_key(&it.name);
        let due = self.packs.iter().rev().filter(is_due);
        self.trials.untried_packs = due.map(|pack| pack.name.clone()).collect();
        self.fit_mods(context);
    }

    /// Has every mod tried again, since the selection has changed.
    fn queue_mods(&mut self) {
        self.trials.untried_mods = self.mods.iter().rev().map(|it| it.name.clone()).collect();
    }

    /// Takes off the chosen mods that do not fit the pack, and starts to try the others.
    fn fit_mods(&mut self, context: &mut Context) {
        let dropped = self.selection.drop_unfit_mods(&context.scripts);
        if !dropped.is_empty() {
            let names = Vec::from_iter(dropped.iter().map(|name| short_name(name))).join(", ");
            let pack = short_name(&self.selection.spec.choice.pack);
            context.notify(format!("Taken off, since it does not fit {pack}: {names}"));
        }
        self.queue_mods();
        self.trials.try_mods(&self.selection, &mut context.scripts, Budget::of(WORK_AT_ONCE));
    }
}

fn draw_options(ui: &mut Ui<'_, Action>, rows: &mut Rect, selection: &Selection) {
    ui.caption(rows, "OPTIONS");
    for option in selection.loaded.iter().flat_map(|loaded| &loaded.options) {
        let action = Action::Choose(Change::Option(option.name.clone()));
        let (label, value) = (&option.label, selection.option_value(option));
        match (&option.domain, &value) {
            (Domain::Flag, &OptionValue::Flag(on)) => ui.switch(rows, label, on, action),
            (Domain::Choices(_), _) => ui.stepper(rows, label, &value.to_string(), action),
            _ => ui.number(rows, label, &value.to_string(), None, action),
        }
    }
    for dimension in [Dimension::Level, Dimension::Width, Dimension::Height] {
        if let Some(value) = selection.dimension(dimension) {
            let action = Action::Choose(Change::Dimension(dimension));
            ui.number(rows, dimension.label(), &grouped(value), None, action);
        }
    }
    let setup = Setup { seed: 0, ..selection.spec.choice.setup.clone() };
    if setup != Setup::default() || !selection.spec.choice.mods.is_empty() {
        ui.button(ui.row(rows, 36), "Back to the plain pack", Action::Choose(Change::Defaults));
    }
}

fn draw_shelving(
    ui: &mut Ui<'_, Action>,
    rows: &mut Rect,
    selection: &Selection,
    context: &Context,
) {
    match selection.card_on(context.shelf()) {
        Some(index) if context.shelf().is_own(index) => {
            ui.button(ui.row(rows, 36), "Take off the shelf", Action::Unshelve(index));
        }
        None if selection.error.is_none() => {
            ui.button(ui.row(rows, 36), "Keep on the shelf", Action::Shelve);
        }
        _ => {}
    }
}

fn add_pack(context: &mut Context) {
    match context.store.folder(Role::Pack.folder()) {
        Some(folder) => {
            context.notify(format!("Put it in {}", folder.display()));
            context.request(Request::OpenFolder(folder));
        }
        None => context.request(Request::PickFile),
    }
}
