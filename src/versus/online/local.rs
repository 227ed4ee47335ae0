//! This machine's seats in an online round. Their games run ahead of the log, and every step of
//! them is sent to the relay.

use std::collections::VecDeque;
use std::time::Duration;

use super::message::{Claim, SeatAction, encode};
use crate::game::{Game, Message, Step};
use crate::round::Forecast;
use crate::table::{Observer, Seat, Table};
use crate::work::Budget;

/// The time from a round's start to its first tick, in seconds.
const COUNTDOWN: f64 = 1.2;
/// How long actions are held back, to be sent together.
const SEND_INTERVAL: Duration = Duration::from_millis(100);
/// How long actions are held back when a claim or a dispute is among them.
const URGENT_SEND_INTERVAL: Duration = Duration::from_millis(15);
/// Nothing more is sent while a packet has taken this long to come back in the log. A machine that
/// cannot hear its messages is then silent, and is not taken for one that ignores them.
const MAX_ECHO_TIME: Duration = Duration::from_millis(1500);
/// This many actions always fit in one message.
const MAX_ACTIONS_PER_PACKET: usize = 50;
/// The time between two claims, when no message or ending calls for one.
const CLAIM_SECONDS: f64 = 2.0;

pub(super) struct LocalMachine {
    /// Its number in the log.
    pub number: usize,
    /// There is at least one.
    seats: Vec<LocalSeat>,
    /// When the countdown ends, in seconds. After a reload that is before this clock began.
    starts: f64,
    /// The actions that are in no packet yet, and which of `seats` made the last of them.
    actions: Vec<SeatAction>,
    actor: usize,
    last_flush: Duration,
    /// The packets that have not come back in the log, each with the time that it was sent.
    packets: VecDeque<(Vec<u8>, Option<Duration>)>,
    echoed: u32,
    /// How many of the log's packets were sent before a reload, and so have yet to be played here.
    inherited: u32,
}

pub(super) struct LocalSeat {
    pub seat: usize,
    /// The seat's game as far as the log has it. Every machine judges the round by that.
    pub logged: Seat,
    forecast: Forecast,
    last_claim_tick: u64,
}

impl LocalSeat {
    pub fn new(seat: usize, logged: Seat) -> Self {
        let mut forecast = Forecast::default();
        forecast.follow(None, logged.game());
        Self { seat, logged, forecast, last_claim_tick: 0 }
    }
}

impl LocalMachine {
    /// The round began `elapsed` ago, and its log has `heard` packets of this machine.
    pub fn new(
        number: usize,
        seats: Vec<LocalSeat>,
        (elapsed, heard): (Duration, u32),
        now: Duration,
    ) -> Self {
        Self {
            number,
            seats,
            starts: now.as_secs_f64() - elapsed.as_secs_f64() + COUNTDOWN,
            actions: Vec::new(),
            actor: 0,
            last_flush: now,
            packets: VecDeque::new(),
            echoed: 0,
            inherited: heard,
        }
    }

    pub fn starts(&self) -> Duration {
        Duration::from_secs_f64(self.starts.max(0.0))
    }

    pub fn logged(&self, seat: usize) -> Option<&Seat> {
        self.seats.iter().find(|own| own.seat == seat).map(|own| &own.logged)
    }

    /// Whether the games have caught up with what the log has of them from before a reload.
    pub fn has_caught_up(&self) -> bool {
        self.echoed >= self.inherited
    }

    /// Plays a step from the log, and returns whether the seat is one of this machine's.
    pub fn play_logged(
        &mut self,
        table: &mut Table<impl Observer>,
        seat: usize,
        step: &Step,
    ) -> bool {
        let is_inherited = !self.has_caught_up();
        let Some(own) = self.seats.iter_mut().find(|own| own.seat == seat) else { return false };
        own.logged.play(step);
        if is_inherited && table.seats[seat].play(step) {
            own.forecast.follow(Some(step), table.seats[seat].game());
        }
        true
    }

    /// Notes that the log has played one of this machine's packets.
    pub fn take_echo(&mut self, table: &mut Table<impl Observer>) {
        self.echoed = self.echoed.saturating_add(1);
        if self.echoed > self.inherited {
            self.packets.pop_front();
        } else if self.has_caught_up() {
            // No key is down after a reload.
            for seat in Vec::from_iter(self.seats.iter().map(|own| own.seat)) {
                let releases = table.seats[seat].game().releases();
                releases.into_iter().for_each(|it| self.play(table, seat, &Step::Input(it)));
            }
        }
    }

    /// Has the packets sent again that a broken connection lost. The log has `heard` of them.
    pub fn resend_after(&mut self, heard: u32) {
        let kept = heard.saturating_sub(self.echoed.max(self.inherited));
        self.packets.iter_mut().skip(kept as usize).for_each(|(_, sent)| *sent = None);
    }

    /// The next tick that is due: its time and its seat. Late ticks are always made up, since no one
    /// else waits.
    pub fn next_tick(&self, table: &Table<impl Observer>) -> Option<(Duration, usize)> {
        let due = |game: &Game| {
            let seconds = self.starts + (game.state().ticks + 1) as f64 / game.rules().tick_rate;
            (!game.is_over()).then(|| Duration::from_secs_f64(seconds.max(0.0)))
        };
        let seats = self.seats.iter().filter(|_| self.has_caught_up());
        seats.filter_map(|own| Some((due(table.seats[own.seat].game())?, own.seat))).min()
    }

    /// Plays the ticks that are due. Before each, the messages that have come arrive.
    pub fn advance(&mut self, table: &mut Table<impl Observer>, now: Duration, budget: Budget) {
        while let Some((_, seat)) = self.next_tick(table).filter(|&(due, _)| due <= now)
            && !budget.is_spent()
        {
            while let Some(step) = self.next_arrival(table, seat) {
                self.play(table, seat, &step);
            }
            while let step @ Step::Input(_) = table.seats[seat].next_step() {
                self.play(table, seat, &step);
            }
            self.play(table, seat, &Step::Tick);
        }
    }

    /// Messages that a bad line has heaped up are spread over several ticks, so that they are no flood.
    fn next_arrival(&self, table: &Table<impl Observer>, seat: usize) -> Option<Step> {
        let (own, game) =
            (self.seats.iter().find(|own| own.seat == seat)?, table.seats[seat].game());
        let has_room = !game.is_over() && game.state().arrivals_since_tick() < Message::FLOOD / 2;
        own.forecast.next(table.round.mailbox(seat)).filter(|_| has_room).map(Step::Message)
    }

    /// Plays a step in one of this machine's games, and notes it for the relay.
    pub fn play(&mut self, table: &mut Table<impl Observer>, seat: usize, step: &Step) {
        let Some(index) = self.seats.iter().position(|own| own.seat == seat) else { return };
        if !self.has_caught_up() || !table.seats[seat].play(step) {
            return;
        }
        if std::mem::replace(&mut self.actor, index) != index {
            self.actions.push(SeatAction::Seat(seat as u8));
        }
        match (step, self.actions.last_mut()) {
            (Step::Tick, Some(SeatAction::Ticks(ticks))) if *ticks < u16::MAX => *ticks += 1,
            (Step::Tick, _) => self.actions.push(SeatAction::Ticks(1)),
            (Step::Input(input), _) => self.actions.push(SeatAction::Input(input.code())),
            (Step::Message(_), _) => self.actions.push(SeatAction::Receive),
        }
        let (own, game) = (&mut self.seats[index], table.seats[seat].game());
        own.forecast.follow(Some(step), game);
        let (ticks, tick_rate) = (game.state().ticks, game.rules().tick_rate);
        if Claim::is_needed(game)
            || (ticks - own.last_claim_tick) as f64 >= CLAIM_SECONDS * tick_rate
        {
            self.actions.push(SeatAction::Claim(Claim::of(game)));
            own.last_claim_tick = ticks;
        }
        if self.actions.len() >= MAX_ACTIONS_PER_PACKET {
            self.flush();
        }
    }

    /// Tells the room that another machine's claim did not match its game on this one.
    pub fn dispute(&mut self, machine: usize) {
        self.actions.push(SeatAction::Dispute(machine as u8));
        self.flush();
    }

    /// When the next packet is due. An empty one is sent too, since each moves the round's clock.
    pub fn next_flush(&self) -> Duration {
        let is_urgent =
            |action: &_| matches!(action, SeatAction::Claim(_) | SeatAction::Dispute(_));
        let is_urgent = self.actions.iter().any(is_urgent);
        self.last_flush + if is_urgent { URGENT_SEND_INTERVAL } else { SEND_INTERVAL }
    }

    fn flush(&mut self) {
        self.packets.push_back((encode(&self.actions), None));
        (self.actions, self.actor) = Default::default();
    }

    /// Whether the log is late with this machine's own moves.
    pub fn is_unheard(&self, now: Duration) -> bool {
        self.packets.front().and_then(|(_, sent)| *sent).is_some_and(|it| now > it + MAX_ECHO_TIME)
    }

    /// Returns a packet to send now. With `is_playing`, a new one is made when it is due.
    pub fn next_packet(&mut self, is_playing: bool, now: Duration) -> Option<Vec<u8>> {
        if is_playing && self.is_unheard(now) {
            return None;
        }
        let is_all_sent = self.packets.back().is_none_or(|(_, sent)| sent.is_some());
        if is_playing && is_all_sent && self.has_caught_up() && self.next_flush() <= now {
            self.last_flush = now;
            self.flush();
        }
        let (packet, sent) = self.packets.iter_mut().find(|(_, sent)| sent.is_none())?;
        *sent = Some(now);
        Some(packet.clone())
    }
}
