//! A custom game: any pack, with any mods and options.

mod preview;

use std::path::Path;
use std::time::Duration;

use self::preview::draw_preview;
use super::name::Name;
use super::scores::Scores;
use super::view::{News, Next, View};
use crate::app::event::Request;
use crate::app::services::{Change, Number, Offer, Selection, Services};
use crate::app::ui::{Entry, Ui};
use crate::draw::{Color, Rect, capitalized, grouped};
use crate::script::{Domain, OptionValue, Role};
use crate::{Catalog, Setup};

/// The work of trying mods that a new pack waits for, and that each frame after it does.
const WORK_AT_ONCE: u64 = 60_000_000;
const WORK_A_FRAME: u64 = 4_000_000;

pub(crate) struct Menu {
    packs: Vec<Offer>,
    mods: Vec<Offer>,
    /// The mods that did not fit as the pack was chosen. One that stops fitting later leaves a gap,
    /// so that the others stay where the pointer is.
    left_out: Vec<String>,
    /// The player's own packs that are yet to be tried.
    untried: Vec<String>,
    /// The one that was chosen as the menu opened.
    first_pack: String,
    /// Whether it chooses the rules of a match, for the page beneath.
    is_for_versus: bool,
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
    /// The card at this place.
    Unshelve(usize),
}

impl View for Menu {
    type Action = Action;

    fn draw(&self, ui: &mut Ui<'_, Action>, services: &Services) {
        let mut page = ui.page(if self.is_for_versus { "Rules" } else { "Custom game" }, 900);
        let mut footer = ui.footer(&mut page);
        let narrow = ui.is_narrow();
        if !narrow {
            let panel = page.cut_right(page.width * 38 / 100);
            page.cut_right(ui.px(20));
            ui.canvas.rounded(panel, ui.px(12), Color::PANEL);
            ui.canvas.clip_to(panel);
            draw_preview(ui, &mut panel.inset(ui.px(18), ui.px(14)), services);
            ui.canvas.unclip();
        }
        ui.scrolled(page, |ui, rows| {
            ui.caption(rows, "PACK");
            self.draw_scripts(ui, rows, Role::Pack, services);
            let ways = [("Add a pack", Action::AddPack), ("Open a file", Action::OpenFile)];
            let count = 1 + usize::from(services.store.folder(Role::Pack.folder()).is_some());
            ui.buttons(ui.row(rows, if narrow { 36 } else { 30 }), &ways[..count]);
            if narrow {
                draw_preview(ui, rows, services);
            }
            ui.caption(rows, "MODS");
            self.draw_scripts(ui, rows, Role::Mod, services);
            self.draw_summary(ui, rows);
            draw_options(ui, rows, &services.selection);
            if !self.is_for_versus {
                draw_shelving(ui, rows, services);
            }
        });

        if self.is_for_versus {
            return ui.main_button(footer, "Done", Action::Play);
        }
        ui.main_button(footer.cut_left(footer.width / 3), "Play", Action::Play);
        footer.cut_left(ui.px(6));
        let others = [("Watch the bot", Action::WatchBot), ("High scores", Action::Scores)];
        ui.buttons(footer, &others);
    }

    fn act(&mut self, action: Action, step: i64, services: &mut Services) -> Next {
        match action {
            Action::Choose(Change::Pack(pack)) if pack == services.selection.choice.pack => {
                return self.act(Action::Play, step, services);
            }
            Action::Choose(change @ Change::Pack(_)) => {
                services.change_choice(change, step);
                self.fit_mods(services);
            }
            Action::Choose(change) => services.change_choice(change, step),
            Action::Play => return if self.is_for_versus { Next::Back } else { Next::Play },
            Action::WatchBot => return Next::WatchBot,
            Action::Scores => return Next::open(Scores::of_choice()),
            Action::AddPack => add_pack(services),
            Action::OpenFile => services.request(Request::PickFile),
            Action::Shelve => return Next::open(Name::of_mode()),
            Action::Unshelve(place) => services.unshelve(place),
        }
        Next::Stay
    }

    fn set(&mut self, action: Action, entry: Entry, services: &mut Services) -> Next {
        if let Action::Choose(change) = action {
            services.type_into_choice(change, entry);
        }
        Next::Stay
    }

    fn hear(&mut self, news: News, services: &mut Services) -> Next {
        // The player may have been putting files in the folder.
        if let News::Returned = news {
            *self = Self { is_for_versus: self.is_for_versus, ..Self::new(services) };
        }
        Next::Stay
    }

    fn save(&mut self, services: &mut Services) {
        if !self.is_for_versus {
            services.remember_choice();
        }
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Choose(Change::Pack(self.first_pack.clone())))
    }

    fn main_action(&self) -> Option<Action> {
        Some(Action::Play)
    }

    fn advance(&mut self, services: &mut Services) -> Next {
        services.fitting.try_mods(self.mod_names(), &services.selection, WORK_A_FRAME);
        if let Some(pack) = self.untried.pop() {
            services.fitting.try_pack(pack, &services.selection);
        }
        services.fitting.follow(&services.selection);
        Next::Stay
    }

    fn next_wake(&self, services: &Services) -> Option<Duration> {
        let is_due = |name: &String| services.fitting.is_due(name, &services.selection);
        (self.mod_names().any(is_due) || !self.untried.is_empty()).then(|| services.now())
    }
}

impl Menu {
    pub fn new(services: &mut Services) -> Self {
        let selection = &mut services.selection;
        let (packs, mods) = (selection.list(Role::Pack), selection.list(Role::Mod));
        let first_pack = selection.choice.pack.clone();
        let untried = packs.iter().filter(|it| !it.is_bundled).map(|it| it.name.clone()).collect();
        let mut menu =
            Self { packs, mods, left_out: Vec::new(), untried, first_pack, is_for_versus: false };
        menu.fit_mods(services);
        menu
    }

    pub fn for_versus(services: &mut Services) -> Self {
        Self { is_for_versus: true, ..Self::new(services) }
    }

    fn mod_names(&self) -> impl Iterator<Item = &String> {
        self.mods.iter().map(|offer| &offer.name)
    }

    /// Takes off the chosen mods that do not fit the pack, and starts to look for others.
    fn fit_mods(&mut self, services: &mut Services) {
        let dropped = services.selection.drop_unfit_mods();
        if !dropped.is_empty() {
            let names = Vec::from_iter(dropped.iter().map(|name| short_name(name))).join(", ");
            let pack = short_name(&services.selection.choice.pack);
            services.tell(format!("Taken off, since it does not fit {pack}: {names}"));
        }
        services.fitting.try_mods(self.mod_names(), &services.selection, WORK_AT_ONCE);
        let unfit = self.mod_names().filter(|name| services.fitting.is_unfit(name));
        self.left_out = unfit.cloned().collect();
    }

    fn draw_scripts(
        &self,
        ui: &mut Ui<'_, Action>,
        rows: &mut Rect,
        role: Role,
        Services { selection, fitting, .. }: &Services,
    ) {
        let choice = &selection.choice;
        let is_offered = |name: &String| choice.mods.contains(name) || !fitting.is_unfit(name);
        let has_a_place =
            |Offer { name, .. }: &&Offer| is_offered(name) || !self.left_out.contains(name);
        let offers: Vec<&Offer> = match role {
            Role::Pack => self.packs.iter().collect(),
            Role::Mod => self.mods.iter().filter(has_a_place).collect(),
        };
        let across = (rows.width / ui.px(92)).max(1) as usize;
        let height = if ui.is_narrow() { 36 } else { 30 };
        let lit = if selection.error.is_some() { Color::DANGER } else { Color::ACCENT };
        for offers in offers.chunks(across) {
            let row = ui.row(rows, height);
            for (n, Offer { name, .. }) in offers.iter().enumerate() {
                if role == Role::Mod && !is_offered(name) {
                    continue;
                }
                let place = choice.mods.iter().position(|chosen| chosen == name);
                let (change, chosen) = match role {
                    Role::Pack => (Change::Pack(name.clone()), choice.pack == *name),
                    Role::Mod => (Change::Mod(name.clone()), place.is_some()),
                };
                // Mods apply in the order that they were chosen.
                let order = place.filter(|_| role == Role::Mod && choice.mods.len() > 1);
                let order = order.map(|place| format!("{} ", place + 1)).unwrap_or_default();
                let (mark, lit) = match role == Role::Pack && fitting.fault_of(name).is_some() {
                    true => ("! ".to_owned(), Some(Color::DANGER)),
                    false => (order, chosen.then_some(lit)),
                };
                let area = row.column(n, across, ui.px(6));
                ui.chip(area, &(mark + &short_name(name)), Action::Choose(change), lit);
            }
        }
    }

    /// What the mod with the focus does.
    fn draw_summary(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect) {
        let summary = match ui.focus() {
            Some(Action::Choose(Change::Mod(name))) => {
                let offer = self.mods.iter().find(|offer| offer.name == *name);
                offer.map_or(name, |offer| &offer.summary).clone()
            }
            _ => "Mods change the pack, and stack in the order that you choose them.".to_owned(),
        };
        ui.note(&mut rows.cut_top(ui.px(40)).inset(ui.px(2), 0), &summary);
    }
}

fn draw_options(ui: &mut Ui<'_, Action>, rows: &mut Rect, selection: &Selection) {
    ui.caption(rows, "OPTIONS");
    for option in selection.loaded.iter().flat_map(|loaded| &loaded.options) {
        let action = Action::Choose(Change::Option(option.name.clone()));
        let (label, value) = (&option.label, selection.value(option));
        match (&option.domain, &value) {
            (Domain::Flag, &OptionValue::Flag(on)) => ui.switch(rows, label, on, action),
            (Domain::Choices(_), _) => ui.stepper(rows, label, &value.to_string(), action),
            _ => ui.number(rows, label, &value.to_string(), None, action),
        }
    }
    for number in [Number::Level, Number::Width, Number::Height] {
        if let Some(value) = selection.number(number) {
            let action = Action::Choose(Change::Number(number));
            ui.number(rows, number.label(), &grouped(value), None, action);
        }
    }
    let setup = Setup { seed: 0, ..selection.choice.setup.clone() };
    if setup != Setup::default() || !selection.choice.mods.is_empty() {
        ui.button(ui.row(rows, 36), "Back to the plain pack", Action::Choose(Change::Defaults));
    }
}

fn draw_shelving(ui: &mut Ui<'_, Action>, rows: &mut Rect, services: &Services) {
    let Services { shelf, selection, .. } = services;
    match shelf.place_of(selection) {
        Some(place) if shelf.is_the_players(place) => {
            ui.button(ui.row(rows, 36), "Take off the shelf", Action::Unshelve(place));
        }
        None if selection.error.is_none() => {
            ui.button(ui.row(rows, 36), "Keep on the shelf", Action::Shelve);
        }
        _ => {}
    }
}

fn add_pack(services: &mut Services) {
    match services.store.folder(Role::Pack.folder()) {
        Some(folder) => {
            services.tell(format!("Put it in {}", folder.display()));
            services.request(Request::OpenFolder(folder));
        }
        None => services.request(Request::PickFile),
    }
}

/// What to call a pack or a mod that has this name or path.
pub(super) fn short_name(name: &str) -> String {
    let path = Path::new(name);
    let path = path.parent().filter(|_| path.ends_with("init.lua")).unwrap_or(path);
    let stem = path.file_stem().filter(|_| Catalog::is_path(name));
    capitalized(stem.and_then(|stem| stem.to_str()).unwrap_or(name))
}
