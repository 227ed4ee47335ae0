//! A room on a relay: its lobby, and its matches.

mod host;
mod lobby;
mod overlays;

use std::time::Duration;

use self::lobby::{awaited, draw_lobby, invitation_link, seat_list, waiting_for};
use self::overlays::{draw_banner, draw_leave_question};
use crate::app::context::Context;
use crate::app::event::Request;
use crate::app::input::{Control, InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{Countdown, SeatObserver, ShownTable, driver_for};
use crate::app::selection::Selection;
use crate::app::ui::{Colors, STANDINGS_DELAY, SeatEdit, Ui, Wells};
use crate::draw::Color;
use crate::store::{GameRecord, PlayerSlot};
use crate::table::{Player, SeatPlan};
use crate::versus::online::{Address, Client, JoinOptions, MemberStatus, OnlineMatch, SocketEvent};
use crate::{Choice, Error, Input, Replay, Result};

/// The time after a round's end from which the players are told who holds up the next.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct RoomPage {
    /// The rules that the player would give the room as its host.
    pub selection: Selection,
    /// The selection's choice, as it was when the room last had the chance to take it.
    offered: Choice,
    is_editing_rules: bool,
    client: Client<SeatObserver>,
    /// A name that was given for this room, in place of the one in the settings.
    own_name: Option<String>,
    may_ask_for_name: bool,
    /// The number of the round that the next three fields are about.
    round: u32,
    countdown: Option<Countdown>,
    record: GameRecord,
    is_round_stored: bool,
    stage: RoomStage,
    /// Whether the player is being asked if they really want to leave. A match goes on meanwhile.
    is_leaving: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum RoomStage {
    /// With the time at which the last match gave way to it, if there was one.
    Lobby(Option<Duration>),
    Wells,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    /// Says that the player is ready, or no longer is.
    Continue,
    Watch,
    CopyLink,
    Install,
    Seats(SeatEdit),
    FirstTo,
    Remove(u32),
    StartNow,
    AskToLeave,
    Stay,
    Leave,
    Exit(Exit),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Exit {
    Rules,
    Rename,
    /// The player is no longer in the room, or never got in.
    Failed(Error, Reached),
}

/// How far the player got before a failure.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reached {
    Nothing,
    Relay,
    Room,
}

impl RoomPage {
    pub fn new(mut options: JoinOptions, selection: Selection, context: &Context) -> Result<Self> {
        let (settings, bot) = (&context.store.settings, context.shell().bot.clone());
        let own_name = options.name.clone();
        let is_guest = options.opening.is_none() && !options.only_watches;
        options.name.get_or_insert_with(|| settings.name.clone());
        options.identity = Some(context.shell().identity.clone());
        let make_driver = Box::new(move |game, plan: &SeatPlan| Ok(driver_for(game, plan, &bot)));
        Ok(Self {
            offered: selection.spec_to_store().choice,
            selection,
            is_editing_rules: false,
            client: Client::new(options, settings.handling, make_driver, context.now())?,
            may_ask_for_name: is_guest && own_name.is_none() && context.has_usual_name(),
            own_name,
            round: 0,
            countdown: None,
            record: GameRecord::default(),
            is_round_stored: false,
            stage: RoomStage::Lobby(None),
            is_leaving: false,
        })
    }

    pub fn address(&self) -> &Address {
        self.client.address()
    }

    pub fn handle_socket(&mut self, event: SocketEvent, context: &Context) {
        self.client.handle_event(event, context.now());
    }

    /// When the connection or the round next needs time, whether or not the page is in sight.
    pub fn next_need(&self, now: Duration) -> Option<Duration> {
        self.client.next_wake(now)
    }

    /// A few words that call back a player who has the room out of sight, if anyone waits for them.
    pub fn call(&self) -> Option<String> {
        let (own, members) = (self.client.local_member()?, &self.client.roster().members);
        let others = || members.iter().rev().filter(|it| it.id != own.id && !it.is_away);
        match (own.status, others().find(|member| member.status == MemberStatus::Ready)) {
            (MemberStatus::Watching, _) => None,
            (status, _) if status.is_in_match() => Some("Your match is on".to_owned()),
            (_, Some(ready)) => Some(format!("{} is ready", ready.name)),
            (_, None) => Some(format!("{} is here", others().next()?.name)),
        }
    }

    fn status(&self) -> Option<MemberStatus> {
        self.client.local_member().map(|member| member.status)
    }

    /// Advances the client, forwards its requests, notices and sounds, and stores finished rounds.
    fn update(&mut self, context: &mut Context) {
        let (now, settings) = (context.now(), &context.store.settings);
        let name = self.own_name.as_ref().unwrap_or(&settings.name);
        self.client.set_profile(name, settings.handling, context.shell().is_out_of_sight);
        self.client.table_mut().into_iter().for_each(|table| table.animate(now, settings));
        self.client.advance(now);
        self.client.table_mut().into_iter().for_each(|table| table.think(now));
        self.send_requests(context);
        let notices = self.client.take_notices();
        if !notices.is_empty() {
            context.announce(notices.join(" "));
        }
        if let Some(replay) = self.client.take_previous_replay().filter(|_| !self.is_round_stored) {
            context.store_round(&mut self.record, &replay);
        }
        let Some(OnlineMatch { round, round_ended, .. }) = self.client.current() else { return };
        if std::mem::replace(&mut self.round, round.number) != round.number {
            // A round that had ended before a reload was stored then.
            self.is_round_stored = self.status() != Some(MemberStatus::Playing);
            self.record = GameRecord::default();
            self.countdown = round.starts().map(Countdown::until);
        }
        if round_ended.is_some() || self.client.failure().is_some() {
            self.save(context);
            self.is_round_stored = true;
        }
        self.client.table_mut().into_iter().for_each(|table| context.forward_table_output(table));
    }

    fn send_requests(&mut self, context: &mut Context) {
        for request in self.client.take_requests() {
            context.request(Request::Socket(request));
        }
    }

    fn next_stage(&self, now: Duration) -> RoomStage {
        let Some(current) = self.client.current() else { return self.stage };
        let is_played = self.client.roster().members.iter().any(|it| it.status.is_in_match());
        let is_done = current.round_ended.is_some_and(|end| now >= end + STANDINGS_DELAY);
        match self.stage {
            RoomStage::Lobby(_) if is_played && !current.is_over() => RoomStage::Wells,
            RoomStage::Wells if current.is_over() && is_done => RoomStage::Lobby(Some(now)),
            stage => stage,
        }
    }

    fn release_keys(&mut self, now: Duration) {
        let Some(table) = self.client.table() else { return };
        let releases = table.people().into_iter().map(|it| (it, table.seats[it].game().releases()));
        for (seat, releases) in Vec::from_iter(releases) {
            releases.into_iter().for_each(|release| self.client.input(seat, release, now));
        }
    }

    fn edit_seats(&mut self, edit: SeatEdit, step: i64, context: &Context) {
        let (Some(seats), settings) = (seat_list(&self.client), &context.store.settings) else {
            return;
        };
        let (mut lineup, member) = (seats.edited(edit, step, settings.versus.level), seats.member);
        let seat_of = |is_second| lineup.seat_of(Player::Person { member, is_second });
        match (seats.is_host, seat_of(false), seat_of(true)) {
            (false, Some(own), _) => self.client.set_options(lineup.seats.remove(own).options),
            (false, None, _) => {}
            (true, _, second) => {
                if let Some(second) = second {
                    lineup.seats[second].handling = settings.handling_of(PlayerSlot::Second);
                }
                self.client.set_lineup(lineup);
            }
        }
    }

    /// Who holds up the next round of the match, once that has taken a while.
    fn holdup(&self, now: Duration) -> Option<String> {
        let current = self.client.current().filter(|current| !current.is_over())?;
        let awaited = awaited(&self.client, MemberStatus::Continuing);
        (now >= current.round_ended? + PATIENCE && !awaited.is_empty())
            .then(|| waiting_for(&awaited))
    }

    fn draw_wells(
        &self,
        ui: &mut Ui<'_, Action>,
        current: &OnlineMatch<SeatObserver>,
        context: &Context,
    ) {
        let (table, settings) = (&current.round.table, &context.store.settings);
        let badge =
            |seat| (self.client.is_away(seat) && !table.seats[seat].has_keys()).then_some("Away");
        let wells = Wells {
            count: self.countdown.as_ref().map(|countdown| countdown.count.max(1)),
            badges: (0..table.seats.len()).map(badge).collect(),
            shows_verdict: !self.is_leaving,
            ..Wells::new(table, Some(&current.series)).with_legends(context)
        };
        let mut area = ui.canvas.area();
        let strip = table.own_seat.is_none().then(|| area.cut_bottom(ui.px(48)));
        if strip.is_some() {
            ui.canvas.fill(ui.canvas.area(), Color::BACKGROUND);
        }
        wells.draw(ui.canvas, area, ui.scale, settings);
        ui.colors = Colors::of_table(table, settings);
        if self.is_leaving {
            return;
        }
        if let Some((strip, (label, action))) = strip.zip(self.watchers_button()) {
            ui.pointer_button(strip.centered(ui.px(290), ui.px(36)), label, action);
        }
        ui.corner_pause_button(table.main(), settings, Action::AskToLeave);
        if let Some(holdup) = self.holdup(context.now()) {
            let (text, is_host) =
                ("The next round starts when they are back.", self.client.is_host());
            let button = draw_banner(ui, &holdup, text, ui.colors.gold, is_host);
            if is_host {
                ui.pointer_button(button, "Go on without them", Action::StartNow);
            }
        }
    }

    /// Lets one who has no seat in this match ask for one in the next.
    fn watchers_button(&self) -> Option<(&'static str, Action)> {
        match self.status()? {
            MemberStatus::Watching => Some(("You are watching. Play next time?", Action::Watch)),
            MemberStatus::Waiting | MemberStatus::Ready => {
                Some(("You play in the next match", Action::Watch))
            }
            MemberStatus::Playing | MemberStatus::Continuing => None,
        }
    }

    fn draw_trouble(&self, ui: &mut Ui<'_, Action>, now: Duration) {
        let text = match self.stage {
            RoomStage::Wells => "Your well plays on, and catches up once the line is back.",
            RoomStage::Lobby(_) => "The room keeps your place for a quarter of an hour.",
        };
        if self.client.is_reconnecting() && self.client.was_admitted() {
            draw_banner(ui, "Reconnecting…", text, ui.colors.danger, false);
        } else if self.client.is_line_slow(now) {
            draw_banner(ui, "The line is slow", text, ui.colors.gold, false);
        }
    }
}

impl Page for RoomPage {
    type Action = Action;
    type Exit = Exit;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        match (self.stage, self.client.current(), self.is_leaving) {
            (RoomStage::Wells, Some(current), is_leaving) => {
                self.draw_wells(ui, current, context);
                let holdup = self.holdup(context.now()).filter(|_| self.client.is_host());
                let go_on = holdup.map(|_| ("Go on without them", Action::StartNow));
                if is_leaving {
                    draw_leave_question(
                        ui,
                        "The match does not pause",
                        go_on.or(self.watchers_button()),
                    );
                }
            }
            (_, _, true) => draw_leave_question(ui, "Leave the room?", None),
            (_, _, false) => draw_lobby(ui, &self.client, context),
        }
        self.draw_trouble(ui, context.now());
    }

    fn act(&mut self, action: Action, step: i64, context: &mut Context) -> Next<Exit> {
        let (status, was_leaving) = (self.status(), std::mem::take(&mut self.is_leaving));
        let toggled = |wanted| if status == Some(wanted) { MemberStatus::Waiting } else { wanted };
        match action {
            Action::Continue => self.client.set_status(toggled(MemberStatus::Ready)),
            Action::Watch => self.client.set_status(toggled(MemberStatus::Watching)),
            Action::CopyLink => {
                context.request(Request::Copy(invitation_link(self.address(), context)))
            }
            Action::Install => {
                let installed = self.client.rules().map(|it| context.install_scripts(&it.sealed));
                installed.and_then(|installed| context.check(installed));
            }
            Action::Seats(edit) => self.edit_seats(edit, step, context),
            Action::FirstTo => {
                let mut lineup = self.client.roster().lineup.clone();
                lineup.step_length(step);
                self.client.set_lineup(lineup);
            }
            Action::Remove(member) => self.client.remove(member),
            Action::StartNow => self.client.start_now(),
            Action::AskToLeave => {
                self.release_keys(context.now());
                self.is_leaving = true;
            }
            Action::Stay => {}
            Action::Leave => return Next::Back,
            Action::Exit(exit) => {
                // No round may start under another page.
                if status == Some(MemberStatus::Ready) {
                    self.client.set_status(MemberStatus::Waiting);
                }
                if exit == Exit::Rules {
                    self.prepare_to_edit_rules(context);
                }
                self.own_name.take_if(|_| exit == Exit::Rename);
                return Next::Exit(exit);
            }
        }
        self.update(context);
        if was_leaving { Next::Resume } else { Next::Stay }
    }

    fn back(&mut self, context: &mut Context) -> Next<Exit> {
        let action = match self.is_leaving {
            true => Action::Stay,
            false if self.client.was_admitted() => Action::AskToLeave,
            false => Action::Leave,
        };
        self.act(action, 1, context)
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Exit> {
        let (now, is_in_lobby) = (context.now(), self.stage != RoomStage::Wells);
        let seat = self.client.table().and_then(|table| table.seat_for(&event));
        match (event, seat) {
            (PageEvent::Shown, _) if std::mem::take(&mut self.is_editing_rules) => {
                self.offer_rules(context)
            }
            (PageEvent::Reloaded(None), _) => self.offer_rules(context),
            (PageEvent::Interrupted, _) => self.release_keys(now),
            (PageEvent::Control(Control::Pause), _) if !is_in_lobby => return self.back(context),
            (PageEvent::Control(Control::Restart), _) if is_in_lobby && !self.is_leaving => {
                return self.act(Action::Continue, 1, context);
            }
            (PageEvent::KeyHeld(_, key, _), Some(seat)) => {
                self.client.input(seat, Input::AlreadyDown(key), now);
            }
            (event, Some(seat)) if self.countdown.is_none() => {
                let inputs =
                    self.client.table_mut().map(|it| it.seats[seat].inputs_for(&event, now));
                inputs.into_iter().flatten().for_each(|input| self.client.input(seat, input, now));
            }
            _ => {}
        }
        self.update(context);
        Next::Stay
    }

    fn input_mode(&self) -> InputMode {
        match (self.stage, self.client.table()) {
            _ if self.is_leaving => InputMode::Menu,
            (RoomStage::Lobby(since), _) => since.map_or(InputMode::Menu, InputMode::AfterGame),
            (RoomStage::Wells, Some(table)) if !self.is_for_two() => table.main().input_mode(),
            (RoomStage::Wells, _) => InputMode::Game,
        }
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Continue)
    }

    fn take_focus(&mut self) -> Option<Action> {
        (self.stage == RoomStage::Wells && !self.is_leaving).then_some(Action::Continue)
    }

    fn main_action(&self) -> Option<Action> {
        match self.is_leaving {
            true => Some(Action::Stay),
            false => (self.stage != RoomStage::Wells).then_some(Action::Continue),
        }
    }

    fn advance(&mut self, context: &mut Context) -> Next<Exit> {
        self.update(context);
        let now = context.now();
        if let Some(mut error) = self.client.failure().cloned() {
            if self.record.file().is_some() && self.stage == RoomStage::Wells {
                error = error.help("the round so far is in the library");
            }
            let reached = match (self.client.was_admitted(), self.client.has_heard_relay()) {
                (true, _) => Reached::Room,
                (false, true) => Reached::Relay,
                (false, false) => Reached::Nothing,
            };
            return Next::Exit(Exit::Failed(error, reached));
        }
        if self.client.rules().is_some()
            && std::mem::take(&mut self.may_ask_for_name)
            && self.client.is_new()
        {
            return Next::Exit(Exit::Rename);
        }
        let stage = self.next_stage(now);
        self.is_leaving &= std::mem::replace(&mut self.stage, stage) == stage;
        if let Some(sound) = self.countdown.as_mut().and_then(|countdown| countdown.advance(now)) {
            context.play_sound(sound);
        }
        // A page that is shown afresh is told of the keys that are already down.
        self.countdown
            .take_if(|countdown| countdown.count == 0)
            .map_or(Next::Stay, |_| Next::Resume)
    }

    fn next_wake(&self, context: &Context) -> Option<Duration> {
        let (now, ended) = (context.now(), self.client.current().and_then(|it| it.round_ended));
        let after_round = [STANDINGS_DELAY, PATIENCE].map(|wait| ended.map(|end| end + wait));
        let after_round = after_round.into_iter().flatten().filter(|&time| time > now);
        after_round.chain(self.countdown.as_ref().map(Countdown::next_change)).min()
    }

    fn advance_beneath(&mut self, context: &mut Context) {
        self.update(context);
    }

    fn table(&self) -> Option<&ShownTable> {
        self.client.table()
    }

    fn running_speed(&self) -> Option<f64> {
        (self.countdown.is_none() && self.stage == RoomStage::Wells).then_some(1.0)
    }

    fn replay(&self) -> Option<Replay> {
        self.client.replay()
    }

    fn is_for_two(&self) -> bool {
        self.client
            .table()
            .is_some_and(|table| table.people().len() == 2 && self.stage == RoomStage::Wells)
    }

    fn save(&mut self, context: &mut Context) {
        if !self.is_round_stored
            && let Some(replay) = self.client.replay()
        {
            context.store_round(&mut self.record, &replay);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.client.leave(context.now());
        self.send_requests(context);
    }
}
