//! The seats of a match as a form, on the Versus page and in a room's lobby.

use super::{Ui, cycled};
use crate::app::selection::stepped;
use crate::bot::BotLevel;
use crate::draw::{Face, Rect, team_color};
use crate::game::MAX_SEATS;
use crate::script::{OptionValue, PackOption};
use crate::table::{Player, SeatPlan, fill_teams};
use crate::versus::Lineup;

/// How many teams the players can choose from, besides one of their own.
const TEAMS: usize = 4;

#[derive(Clone, PartialEq)]
pub(crate) enum SeatEdit {
    /// Steps through who can take a seat.
    Player(usize),
    Team(usize),
    Option(usize, String),
    Remove(usize),
    Add,
}

/// A line-up, with what one member may change of it.
pub(crate) struct SeatList<'a> {
    pub lineup: &'a Lineup,
    /// All the options of the rules.
    pub options: &'a [PackOption],
    /// Whether the rules choose the teams.
    pub has_fixed_teams: bool,
    pub member: u32,
    pub is_host: bool,
}

impl SeatList<'_> {
    fn own(&self, is_second: bool) -> Player {
        Player::Person { member: self.member, is_second }
    }

    /// Whether the member chooses who takes this seat. No one else's is theirs to give away.
    fn is_free(&self, seat: &SeatPlan) -> bool {
        let is_taken =
            matches!(seat.player, Player::Person { .. }) && seat.player != self.own(true);
        self.is_host && !is_taken
    }

    fn sets_options_of(&self, seat: &SeatPlan) -> bool {
        seat.player == self.own(false) || self.is_free(seat) && seat.player != Player::Open
    }

    fn value_of(seat: &SeatPlan, option: &PackOption) -> OptionValue {
        let own = seat.options.get(&option.name).and_then(|text| option.domain.parse(text));
        own.unwrap_or_else(|| option.value.clone())
    }

    /// Returns the line-up after an edit. A new seat gets a bot of this `level`.
    pub fn edited(&self, edit: SeatEdit, step: i64, level: BotLevel) -> Lineup {
        let mut lineup = self.lineup.clone();
        let seats = &mut lineup.seats;
        match edit {
            SeatEdit::Player(index) if let Some(seat) = seats.get_mut(index) => {
                let has_second = self.lineup.seat_of(self.own(true)).is_some_and(|it| it != index);
                let second = (!has_second).then_some(self.own(true));
                let players = BotLevel::all().map(Player::Bot).chain(second).chain([Player::Open]);
                let players = Vec::from_iter(players);
                let place = players.iter().position(|&player| player == seat.player);
                seat.player = players[cycled(place.unwrap_or(0), step, players.len())];
            }
            SeatEdit::Team(index) if let Some(seat) = seats.get_mut(index) => {
                let place = cycled(seat.team.map_or(TEAMS, usize::from), step, TEAMS + 1);
                seat.team = (place < TEAMS).then_some(place as u8);
            }
            SeatEdit::Option(index, name) if let Some(seat) = seats.get_mut(index) => {
                for option in self.options.iter().filter(|option| option.name == name) {
                    let value = stepped(&option.domain, Self::value_of(seat, option), step);
                    seat.options.insert(name.clone(), value.to_string());
                }
            }
            SeatEdit::Remove(index) if index < seats.len() => _ = seats.remove(index),
            SeatEdit::Add if seats.len() < MAX_SEATS => seats.push(SeatPlan::bot(level)),
            _ => {}
        }
        lineup
    }

    /// `status` draws what a page has to add at the right of a person's row, and cuts that off it.
    pub fn draw<A: Clone + PartialEq>(
        &self,
        ui: &mut Ui<'_, A>,
        rows: &mut Rect,
        action: fn(SeatEdit) -> A,
        status: impl Fn(&mut Ui<'_, A>, &mut Rect, &SeatPlan),
    ) {
        let seats = &self.lineup.seats;
        let teams = fill_teams(seats.iter().map(|seat| seat.team).collect());
        for (index, (seat, &team)) in seats.iter().zip(&teams).enumerate() {
            let mut row = ui.row(rows, 38);
            let color = if self.has_fixed_teams { ui.colors.edge } else { team_color(team) };
            ui.canvas.rounded(row.cut_left(ui.px(6)).inset(0, ui.px(3)), ui.px(3), color);
            row.cut_left(ui.px(6));
            if self.is_free(seat) {
                if seats.len() > 2 {
                    ui.pointer_button(
                        row.cut_right(ui.px(38)),
                        "×",
                        action(SeatEdit::Remove(index)),
                    );
                    row.cut_right(ui.px(6));
                }
                let (label, who) = (format!("Seat {}", index + 1), describe(seat.player));
                ui.stepper(&mut row, &label, &who, action(SeatEdit::Player(index)));
            } else {
                ui.canvas.rounded(row, ui.px(9), ui.colors.panel);
                status(ui, &mut row, seat);
                let name = match seat.player == self.own(false) {
                    true => format!("{} (you)", seat.name),
                    false => seat.name.clone(),
                };
                let style = ui.style(Face::Bold, 15, ui.colors.text).shrinking();
                ui.canvas.text(&name, row.inset(ui.px(14), 0), style);
            }
            self.draw_options(ui, rows, index, action);
        }
        if self.is_host {
            let last =
                seats.iter().rposition(|seat| self.is_free(seat)).filter(|_| seats.len() > 2);
            let add = (seats.len() < MAX_SEATS).then(|| ("Add a seat", action(SeatEdit::Add)));
            let remove = last.map(|last| ("Remove a seat", action(SeatEdit::Remove(last))));
            let buttons = Vec::from_iter(add.into_iter().chain(remove));
            if !buttons.is_empty() {
                ui.buttons(ui.row(rows, 34), &buttons);
            }
        }
        let has_teams = seats.len() > 2 || seats.iter().any(|seat| seat.team.is_some());
        if self.is_host && has_teams && !self.has_fixed_teams {
            self.draw_teams(ui, rows, action);
        }
    }

    fn draw_options<A: Clone + PartialEq>(
        &self,
        ui: &mut Ui<'_, A>,
        rows: &mut Rect,
        index: usize,
        action: fn(SeatEdit) -> A,
    ) {
        let (seat, indent) = (&self.lineup.seats[index], ui.px(30));
        for option in self.options.iter().filter(|option| option.each_seat) {
            let value = Self::value_of(seat, option);
            let may_set = self.sets_options_of(seat);
            if may_set || value != option.value {
                let mut row = ui.row(rows, if may_set { 30 } else { 20 });
                row.cut_left(indent);
                let edit = action(SeatEdit::Option(index, option.name.clone()));
                match may_set {
                    true => ui.stepper(&mut row, &option.label, &value.in_words(), edit),
                    false => ui.fact(row.inset(ui.px(14), 0), &option.label, &value.in_words()),
                }
            }
        }
    }

    fn draw_teams<A: Clone + PartialEq>(
        &self,
        ui: &mut Ui<'_, A>,
        rows: &mut Rect,
        action: fn(SeatEdit) -> A,
    ) {
        ui.caption(rows, "TEAMS");
        let across = if rows.width < ui.px(440) { 2 } else { 3 };
        let mut row = Rect::default();
        for (index, seat) in self.lineup.seats.iter().enumerate() {
            if index % across == 0 {
                row = ui.row(rows, 34);
            }
            let team = seat
                .team
                .map_or("alone".to_owned(), |team| format!("team {}", u32::from(team) + 1));
            let area = row.column(index % across, across, ui.px(6));
            let label = format!("{}: {team}", seat.name);
            ui.chip(area, &label, action(SeatEdit::Team(index)), seat.team.map(team_color));
        }
    }
}

fn describe(player: Player) -> String {
    match player {
        Player::Person { .. } => "Player 2".to_owned(),
        Player::Bot(level) => format!("{} · {} bot", level.number(), level.name()),
        Player::Open => "Someone online".to_owned(),
    }
}
