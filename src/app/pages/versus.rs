//! Chooses the rules and the seats of a match.

use crate::Result;
use crate::app::context::Context;
use crate::app::input::PageEvent;
use crate::app::page::{Next, Page};
use crate::app::selection::{Change, Selection, short_name};
use crate::app::ui::{SeatEdit, SeatList, Ui, cycled};
use crate::bot::BotLevel;
use crate::draw::{Face, Rect};
use crate::script::Role;
use crate::table::Player;
use crate::text::{count, printable};
use crate::versus::online::{Address, JoinOptions};
use crate::versus::{Lineup, MatchRules};

const ABOUT_RELAYS: &str = "Rooms are on a relay, which anyone can run with the command \
    “luamino serve”. Guests need none of your scripts: the rules go to them.";

pub(crate) struct VersusPage {
    pub selection: Selection,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    Pack,
    FirstTo,
    /// Leaves two seats: the player's, and one for this opponent.
    Against(Opponent),
    Seats(SeatEdit),
    Start,
    Exit(Exit),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Opponent {
    Bot,
    SecondPlayer,
    Online,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Exit {
    Rules,
    Play,
    Controls,
    Handling,
    Host,
    Join,
    SetRelay { then_host: bool },
    Rename,
}

impl Opponent {
    const NAMED: [(&str, Self); 3] = [
        ("Against the bot", Self::Bot),
        ("Two players", Self::SecondPlayer),
        ("Online", Self::Online),
    ];

    fn of(player: Player) -> Self {
        match player {
            Player::Bot(_) => Self::Bot,
            Player::Person { .. } => Self::SecondPlayer,
            Player::Open => Self::Online,
        }
    }
}

impl VersusPage {
    /// The options to open a new room with.
    pub fn room_options(&mut self, context: &mut Context) -> Result<JoinOptions> {
        let address = Address::new_on(context.relay())?;
        let seed = self.selection.next_seed(context);
        let rules = MatchRules::new(&self.selection.load_for_play(seed, &context.scripts)?);
        let mut lineup = context.lineup();
        lineup.fit(&rules.options);
        Ok(JoinOptions { opening: Some((rules, lineup)), ..JoinOptions::guest(address) })
    }

    fn seats<'a>(&'a self, lineup: &'a Lineup) -> SeatList<'a> {
        let loaded = self.selection.playable();
        SeatList {
            lineup,
            options: loaded.map_or(&[], |loaded| &loaded.options),
            has_fixed_teams: loaded.is_some_and(|loaded| loaded.rules.of_match.has_teams),
            member: Player::OPENER,
            is_host: true,
        }
    }

    /// Packs that cannot be played in a match are passed over.
    fn step_pack(&mut self, step: i64, context: &mut Context) {
        let packs = self.selection.list(Role::Pack, &mut context.scripts);
        let index = packs.iter().position(|pack| pack.name == self.selection.spec.choice.pack);
        let first = cycled(index.unwrap_or(0), step, packs.len());
        for further in 0..packs.len() as i64 {
            let pack = &packs[cycled(first, further * step.signum(), packs.len())];
            let mut selection = self.selection.clone();
            selection.apply(Change::Pack(pack.name.clone()), step, context);
            selection.drop_unfit_mods(&context.scripts);
            if selection.is_for_match() {
                self.selection = selection;
                return;
            }
        }
    }

    fn draw_record(&self, ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
        let pack = self.selection.spec_to_store().choice.pack;
        ui.caption(rows, &format!("WON AND LOST ON {}", short_name(&pack).to_uppercase()));
        let (row, count) = (ui.row(rows, 44), BotLevel::all().count());
        for (index, level) in BotLevel::all().enumerate() {
            let mut cell = row.column(index, count, ui.px(4));
            let [won, lost] = context.record_against(&pack, level);
            ui.canvas.rounded(cell, ui.px(8), ui.colors.panel);
            let style = ui.style(Face::Regular, 12, ui.colors.muted).centered().shrinking();
            ui.canvas.text(level.name(), cell.cut_top(ui.px(24)), style);
            let style =
                ui.style(Face::Bold, 15, if won > 0 { ui.colors.gold } else { ui.colors.text });
            let text =
                if [won, lost] == [0, 0] { "–".to_owned() } else { format!("{won}–{lost}") };
            ui.canvas.text(&text, cell.moved(0, -ui.px(3)), style.centered().shrinking());
        }
    }
}

fn draw_online(ui: &mut Ui<'_, Action>, rows: &mut Rect, context: &Context) {
    ui.caption(rows, "ROOMS");
    let relay = match (context.store.settings.versus.relay.as_str(), context.page_address()) {
        ("", Some(_)) => "Relay: this site".to_owned(),
        ("", None) => "Relay: none yet".to_owned(),
        (relay, _) => format!("Relay: {}", printable(relay)),
    };
    let identity = [
        (relay.as_str(), Action::Exit(Exit::SetRelay { then_host: false })),
        (&format!("Name: {}", context.store.settings.name), Action::Exit(Exit::Rename)),
    ];
    ui.buttons(ui.row(rows, 36), &identity);
    ui.note(rows, ABOUT_RELAYS);
}

impl Page for VersusPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        let (mut page, lineup) = (ui.page("Versus", 560), context.lineup());
        let (choice, mut footer) = (&self.selection.spec.choice, ui.footer(&mut page));
        let has = |kind| lineup.seats[1..].iter().any(|seat| Opponent::of(seat.player) == kind);
        ui.scrolled(page, |ui, rows| {
            ui.caption(rows, "RULES");
            ui.stepper(rows, "Pack", &short_name(&choice.pack), Action::Pack);
            let first_to = count(lineup.first_to as usize, "round");
            ui.stepper(rows, "First to win", &first_to, Action::FirstTo);
            let mods = Vec::from_iter(choice.mods.iter().map(|name| short_name(name)));
            let label = format!("Mods and options: {}", mods.join(", "));
            ui.button(ui.row(rows, 38), &label, Action::Exit(Exit::Rules));

            ui.caption(rows, "SEATS");
            let row = ui.row(rows, 36);
            for (index, (label, kind)) in Opponent::NAMED.into_iter().enumerate() {
                let lit = (lineup.seats.len() == 2 && has(kind)).then_some(ui.colors.accent);
                ui.chip(row.column(index, 3, ui.px(6)), label, Action::Against(kind), lit);
            }
            self.seats(&lineup).draw(ui, rows, Action::Seats, |_, _, _| {});
            if has(Opponent::SecondPlayer) {
                ui.caption(rows, "ON ONE KEYBOARD, OR TWO GAMEPADS");
                let two = [
                    ("Controls", Action::Exit(Exit::Controls)),
                    ("Player 2's handling", Action::Exit(Exit::Handling)),
                ];
                ui.buttons(ui.row(rows, 36), &two);
            }
            if has(Opponent::Bot) {
                self.draw_record(ui, rows, context);
            }
            draw_online(ui, rows, context);
        });
        let label = if has(Opponent::Online) { "Open a room" } else { "Play" };
        ui.main_button(footer.cut_left(footer.width * 3 / 5), label, Action::Start);
        footer.cut_left(ui.px(6));
        ui.button(footer, "Join a room", Action::Exit(Exit::Join));
    }

    fn act(&mut self, action: Action, step: i64, context: &mut Context) -> Next<Exit> {
        let (mut lineup, level) = (context.lineup(), context.store.settings.versus.level);
        match action {
            Action::Pack => self.step_pack(step, context),
            Action::FirstTo => lineup.step_length(step),
            Action::Against(kind) => {
                lineup.seats.truncate(2);
                lineup.seats.iter_mut().for_each(|seat| seat.team = None);
                lineup.seats[1].player = match kind {
                    Opponent::Bot => Player::Bot(level),
                    Opponent::SecondPlayer => Player::SECOND,
                    Opponent::Online => Player::Open,
                };
            }
            Action::Seats(edit) => lineup = self.seats(&lineup).edited(edit, step, level),
            Action::Start if lineup.seat_of(Player::Open).is_none() => {
                return Next::Exit(Exit::Play);
            }
            Action::Start if context.relay().is_empty() => {
                return Next::Exit(Exit::SetRelay { then_host: true });
            }
            Action::Start => return Next::Exit(Exit::Host),
            Action::Exit(exit) => return Next::Exit(exit),
        }
        context.set_lineup(lineup);
        Next::Stay
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        if let PageEvent::Shown = event {
            self.selection.keep_fit_for_match(context);
        }
        Next::Stay
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Start)
    }

    fn main_action(&self) -> Option<Action> {
        Some(Action::Start)
    }

    fn save(&mut self, context: &mut Context) {
        self.selection.remember_for_match(context);
    }
}
