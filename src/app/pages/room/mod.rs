//! A room on a relay: its lobby, and its matches.

mod lobby;

use std::time::Duration;

use self::lobby::{draw_lobby, invitation_link};
use crate::app::context::Context;
use crate::app::event::Request;
use crate::app::input::{Control, InputMode, PageEvent};
use crate::app::page::{Next, Page};
use crate::app::play::{Countdown, SeatObserver, ShownTable};
use crate::app::ui::{STANDINGS_DELAY, Ui, Wells};
use crate::draw::{Color, Face};
use crate::store::GameRecord;
use crate::table::Driver;
use crate::versus::online::{Address, Client, JoinOptions, MemberStatus, OnlineMatch, SocketEvent};
use crate::{Error, Input, Recorder, Replay, Result};

pub(crate) struct RoomPage {
    client: Client<SeatObserver>,
    /// The number of the round that the next three fields are about.
    round: u32,
    countdown: Option<Countdown>,
    record: GameRecord,
    is_round_stored: bool,
    stage: RoomStage,
}

#[derive(Clone, Copy, PartialEq)]
enum RoomStage {
    /// With the time at which the last match gave way to it, if there was one.
    Lobby(Option<Duration>),
    Wells,
    /// Asks whether the player really wants to leave. The match goes on meanwhile.
    ConfirmLeave,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Action {
    /// Says that the player is ready or no longer is, or goes back to the match.
    Continue,
    Watch,
    CopyLink,
    Install,
    AskToLeave,
    Leave,
}

impl RoomPage {
    pub fn new(mut options: JoinOptions, context: &Context) -> Result<Self> {
        let settings = &context.store.settings;
        options.name.get_or_insert_with(|| settings.name.clone());
        let by_keys = Box::new(|game: Recorder, _| Ok(Driver::Keys(game.into())));
        Ok(Self {
            client: Client::new(options, settings.handling, by_keys, context.now())?,
            round: 0,
            countdown: None,
            record: GameRecord::default(),
            is_round_stored: false,
            stage: RoomStage::Lobby(None),
        })
    }

    pub fn address(&self) -> &Address {
        self.client.address()
    }

    pub fn handle_socket(&mut self, event: SocketEvent, context: &Context) {
        self.client.handle_event(event, context.now());
    }

    /// Advances the client, forwards its requests, notices and sounds, and stores finished rounds.
    fn update(&mut self, context: &mut Context) {
        if let Some(table) = self.client.table_mut() {
            table.animate(context.now(), &context.store.settings);
        }
        self.client.advance(context.now());
        self.send_requests(context);
        let notices = self.client.take_notices();
        if !notices.is_empty() {
            context.warn(notices.join(" "));
        }
        if let Some(replay) = self.client.take_previous_replay().filter(|_| !self.is_round_stored) {
            context.store_round(&mut self.record, &replay);
        }
        let Some(OnlineMatch { round, round_ended, .. }) = self.client.current() else { return };
        if std::mem::replace(&mut self.round, round.number) != round.number {
            (self.record, self.is_round_stored) = (GameRecord::default(), false);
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

    fn is_between_matches(&self, now: Duration) -> bool {
        self.client.current().is_none_or(|current| {
            current.is_over && current.round_ended.is_some_and(|end| now >= end + STANDINGS_DELAY)
        })
    }

    fn release_keys(&mut self, now: Duration) {
        let releases = self.client.table().map(|table| table.main().game().releases());
        releases.into_iter().flatten().for_each(|release| self.client.input(release, now));
    }

    fn draw_wells(
        &self,
        ui: &mut Ui<'_, Action>,
        current: &OnlineMatch<SeatObserver>,
        context: &Context,
    ) {
        let (table, settings) = (&current.round.table, &context.store.settings);
        let is_watching_two = table.own_seat.is_none() && table.seats.len() == 2;
        let badge = |seat| match self.client.is_away(seat) {
            _ if self.client.is_reconnecting() && seat == table.main_index() => {
                Some("Reconnecting…")
            }
            true => Some("Dropped…"),
            false => (is_watching_two && seat == 0).then_some("You are watching"),
        };
        let wells = Wells {
            count: self.countdown.as_ref().map(|countdown| countdown.count.max(1)),
            badges: (0..table.seats.len()).map(badge).collect(),
            ..Wells::new(table, &current.series)
        };
        wells.draw(ui, ui.canvas.area(), settings);
        if self.stage != RoomStage::ConfirmLeave {
            return ui.corner_pause_button(&table.seats[0], settings, Action::AskToLeave);
        }
        ui.dim(0.3);
        let mut rows = ui.card(280, 128);
        let style = ui.style(Face::Heavy, 22, Color::TEXT).centered().shrinking();
        ui.canvas.text("The match does not pause", ui.row(&mut rows, 30), style);
        ui.main_button(ui.row(&mut rows, 46), "Back to it", Action::Continue);
        ui.button(ui.row(&mut rows, 40), "Leave the room", Action::Leave);
    }
}

impl Page for RoomPage {
    type Action = Action;
    /// Why the player is no longer in the room.
    type Exit = Error;

    fn draw(&self, ui: &mut Ui<'_, Action>, context: &Context) {
        match (self.stage, self.client.current()) {
            (RoomStage::Lobby(_), _) | (_, None) => draw_lobby(ui, &self.client, context),
            (_, Some(current)) => self.draw_wells(ui, current, context),
        }
    }

    fn act(&mut self, action: Action, _: i64, context: &mut Context) -> Next<Error> {
        let (status, now) = (self.client.local_member().map(|it| it.status), context.now());
        let toggled = |wanted| if status == Some(wanted) { MemberStatus::Waiting } else { wanted };
        match action {
            Action::Continue if self.stage == RoomStage::ConfirmLeave => {
                self.stage = RoomStage::Wells;
                return Next::Resume;
            }
            Action::Continue => self.client.set_status(toggled(MemberStatus::Ready), now),
            Action::Watch => self.client.set_status(toggled(MemberStatus::Watching), now),
            Action::CopyLink => {
                context.request(Request::Copy(invitation_link(self.address(), context)))
            }
            Action::Install => {
                let installed = self.client.rules().map(|it| context.install_scripts(&it.bundle));
                installed.and_then(|installed| context.check(installed));
            }
            Action::AskToLeave => {
                self.release_keys(now);
                self.stage = RoomStage::ConfirmLeave;
            }
            Action::Leave => return Next::Back,
        }
        self.send_requests(context);
        Next::Stay
    }

    fn back(&mut self, context: &mut Context) -> Next<Error> {
        let action = match self.stage {
            RoomStage::Lobby(_) => Action::Leave,
            RoomStage::Wells => Action::AskToLeave,
            RoomStage::ConfirmLeave => Action::Continue,
        };
        self.act(action, 1, context)
    }

    fn handle_event(&mut self, event: PageEvent, context: &mut Context) -> Next<Error> {
        let (now, is_in_lobby) = (context.now(), matches!(self.stage, RoomStage::Lobby(_)));
        match event {
            PageEvent::KeyHeld(_, key, _) => self.client.input(Input::AlreadyDown(key), now),
            PageEvent::Interrupted => self.release_keys(now),
            PageEvent::Control(Control::Pause) if !is_in_lobby => return self.back(context),
            PageEvent::Control(Control::Restart) if is_in_lobby => {
                return self.act(Action::Continue, 1, context);
            }
            event if self.countdown.is_none() => {
                let seat = self.client.table_mut().map(|table| table.main_mut());
                let inputs =
                    seat.filter(|seat| seat.has_keys()).map(|it| it.inputs_for(&event, now));
                inputs.into_iter().flatten().for_each(|input| self.client.input(input, now));
            }
            _ => {}
        }
        self.update(context);
        Next::Stay
    }

    fn input_mode(&self) -> InputMode {
        match self.stage {
            RoomStage::Lobby(None) | RoomStage::ConfirmLeave => InputMode::Menu,
            RoomStage::Lobby(Some(since)) => InputMode::AfterGame(since),
            RoomStage::Wells => {
                self.client.table().map_or(InputMode::Game, |it| it.main().input_mode())
            }
        }
    }

    fn first_focus(&self) -> Option<Action> {
        Some(Action::Continue)
    }

    fn take_focus(&mut self) -> Option<Action> {
        (self.stage == RoomStage::Wells).then_some(Action::Continue)
    }

    fn main_action(&self) -> Option<Action> {
        (self.stage != RoomStage::Wells).then_some(Action::Continue)
    }

    fn advance(&mut self, context: &mut Context) -> Next<Error> {
        self.update(context);
        let now = context.now();
        if let Some(error) = self.client.failure().cloned() {
            let is_stored = self.record.file().is_some() && self.stage == RoomStage::Wells;
            return Next::Exit(if is_stored {
                error.help("the round so far is in the library")
            } else {
                error
            });
        }
        match (self.stage, self.is_between_matches(now)) {
            (RoomStage::Lobby(_), false) => self.stage = RoomStage::Wells,
            (RoomStage::Wells | RoomStage::ConfirmLeave, true) => {
                self.stage = RoomStage::Lobby(Some(now))
            }
            _ => {}
        }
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
        let wakes = [
            self.client.next_wake(now),
            self.countdown.as_ref().map(Countdown::next_change),
            ended.map(|end| end + STANDINGS_DELAY).filter(|&time| time > now),
        ];
        wakes.into_iter().flatten().min()
    }

    fn advance_beneath(&mut self, context: &mut Context) {
        self.update(context);
    }

    fn table(&self) -> Option<&ShownTable> {
        self.client.table()
    }

    fn running_speed(&self) -> Option<f64> {
        self.countdown.is_none().then_some(1.0)
    }

    fn replay(&self) -> Option<Replay> {
        self.client.replay()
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
