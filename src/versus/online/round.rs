//! One round in a room: the relay's log, played into a table and checked on the way.

use std::collections::VecDeque;
use std::time::Duration;

use super::MAX_ROUND_TIME;
use super::local::LocalMachine;
use super::message::{Claim, LogEntry, SeatAction, decode};
use crate::game::{Game, Input, Step};
use crate::round::Games;
use crate::table::{Observer, Seat, Table};
use crate::work::{self, Budget};
use crate::{Error, Replay, Result};

/// How far a well may fall behind the relay's clock. This covers the time to notice a dropped
/// connection, and the wait for it to come back.
const MAX_LAG: Duration = Duration::from_secs(45);
/// A well may run ahead of the relay's clock by this many seconds, and this share of the time.
const MAX_LEAD: (f64, f64) = (2.0, 0.01);
/// How long a message may wait for a machine that is being heard from.
const MAX_WAIT: Duration = Duration::from_secs(5);
/// Any more time than this between a machine's entries is a fault of its line, and does not count
/// towards [`MAX_WAIT`]. In one round, messages wait no longer than [`MAX_LAG`] for such faults.
const SILENCE: Duration = Duration::from_secs(1);
const WORK_PER_ACTION: u64 = 100;

pub(crate) struct OnlineRound<O> {
    pub number: u32,
    /// The log drives every seat but this machine's.
    pub table: Table<O>,
    pub(super) machines: Vec<Machine>,
    /// `None` for a watcher.
    pub(super) local: Option<LocalMachine>,
    /// The relay's clock, as of the latest entry.
    time: Duration,
    entry: Option<OpenEntry>,
    /// The machines that have been put out.
    pub(super) disqualified: Vec<(usize, DisqualifyReason)>,
}

/// A member who plays, with the seats that their machine plays.
#[derive(Default)]
pub(super) struct Machine {
    pub member: u32,
    /// There is at least one.
    pub seats: Vec<usize>,
    last_heard: Duration,
    /// How long messages have waited for faults of its line.
    excused: Duration,
}

impl Machine {
    pub fn new(member: u32, seats: Vec<usize>) -> Self {
        Self { member, seats, ..Self::default() }
    }
}

/// The entry of the log that is being played.
struct OpenEntry {
    machine: usize,
    /// The seat whose actions come next.
    seat: usize,
    actions: VecDeque<SeatAction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DisqualifyReason {
    Left,
    TooSlow,
    TooFast,
    PutsOffMessages,
    InvalidAction,
    /// A claim does not match its game on this machine.
    Desync,
    /// The machine reported a desync of this other one, whose claims do match here.
    FalseDispute(usize),
}

impl DisqualifyReason {
    /// Whether the machines disagree, so that there is no sense in another round.
    pub fn ends_match(self) -> bool {
        !matches!(self, Self::Left | Self::TooSlow | Self::PutsOffMessages)
    }
}

/// Each seat's game, as far as the log has played it.
struct Logged<'a, O>(&'a [Seat<O>], &'a Option<LocalMachine>);

impl<O: Observer> Games for Logged<'_, O> {
    fn of(&self, seat: usize) -> &Game {
        logged(self.0, self.1, seat)
    }
}

fn logged<'a>(
    seats: &'a [Seat<impl Observer>],
    local: &'a Option<LocalMachine>,
    seat: usize,
) -> &'a Game {
    local.as_ref().and_then(|local| local.logged(seat)).map_or(seats[seat].game(), Seat::game)
}

impl<O: Observer> OnlineRound<O> {
    pub(super) fn new(
        number: u32,
        table: Table<O>,
        machines: Vec<Machine>,
        local: Option<LocalMachine>,
    ) -> Self {
        let (time, entry, disqualified) = Default::default();
        Self { number, table, machines, local, time, entry, disqualified }
    }

    /// When this machine's countdown ends; `None` for a watcher.
    pub fn starts(&self) -> Option<Duration> {
        self.local.as_ref().map(LocalMachine::starts)
    }

    /// The member whose machine plays a seat.
    pub fn member_at(&self, seat: usize) -> Option<u32> {
        Some(self.machines.iter().find(|machine| machine.seats.contains(&seat))?.member)
    }

    /// Whether a seat is in play, though the log has had nothing of it for a while.
    pub(super) fn is_silent(&self, seat: usize) -> bool {
        let machine = self.machines.iter().find(|machine| machine.seats.contains(&seat));
        let is_playing = self.table.round.is_playing(seat) && !self.table.is_over();
        is_playing && machine.is_some_and(|it| self.time > it.last_heard + 2 * SILENCE)
    }

    pub(super) fn logged(&self, seat: usize) -> &Game {
        logged(&self.table.seats, &self.local, seat)
    }

    pub(super) fn describe(&self, machine: usize, why: DisqualifyReason) -> String {
        let name = |machine: usize| &self.table.names[self.machines[machine].seats[0]];
        let why = match why {
            DisqualifyReason::Left => return format!("{} is out of the match.", name(machine)),
            DisqualifyReason::TooSlow => {
                format!("their well is {} seconds behind", MAX_LAG.as_secs())
            }
            DisqualifyReason::TooFast => "their well runs faster than the clock".to_owned(),
            DisqualifyReason::PutsOffMessages => {
                "their well is too slow to take attacks".to_owned()
            }
            DisqualifyReason::InvalidAction => "their machine sent moves that make no sense".into(),
            DisqualifyReason::Desync => "their well does not go as their machine claims".to_owned(),
            DisqualifyReason::FalseDispute(other) => {
                format!("their machine sees {}'s well otherwise than this one", name(other))
            }
        };
        format!("{} is out: {why}.", name(machine))
    }

    /// The replay of this machine's first seat, with the other wells inside it; `None` for a watcher.
    /// Once the round is decided, its wells end where the log had them, as on every other machine.
    pub fn replay(&self) -> Option<Replay> {
        let local = self.local.as_ref()?;
        let well = |(index, seat): (usize, &Seat<O>)| {
            let logged = local.logged(index).filter(|_| self.table.is_over());
            logged.map_or_else(|| seat.replay(), Seat::replay)
        };
        self.table
            .join_replays(self.table.seats.iter().enumerate().map(well).collect::<Option<_>>()?)
    }

    /// Plays an input in one of this machine's games at once, if the countdown is over.
    pub(super) fn input(&mut self, seat: usize, input: Input, now: Duration) {
        if let Some(local) = self.local.as_mut().filter(|local| local.starts() <= now) {
            local.play(&mut self.table, seat, &Step::Input(input));
        }
    }

    pub(super) fn advance_local(&mut self, now: Duration, budget: Budget) {
        if let Some(local) = &mut self.local {
            local.advance(&mut self.table, now, budget);
        }
    }

    /// When this machine's next tick is due or, if it can send, its next packet.
    pub(super) fn next_wake(&self, can_send: bool, now: Duration) -> Option<Duration> {
        let local = self.local.as_ref().filter(|it| it.has_caught_up() && !self.table.is_over())?;
        let flush = (can_send && !local.is_unheard(now)).then(|| local.next_flush());
        local.next_tick(&self.table).map(|(due, _)| due).into_iter().chain(flush).min()
    }

    /// Plays on through the log, and moves `unread` past what was played. Returns whether the
    /// budget ran out first.
    pub(super) fn play_log(&mut self, unread: &mut &[u8], budget: Budget) -> Result<bool> {
        while !self.table.is_over() {
            work::add(WORK_PER_ACTION);
            if let Some(verdict) = self.table.round.verdict().cloned() {
                (0..self.table.seats.len())
                    .for_each(|it| self.end(it, verdict.winners.contains(&it)));
                self.table.end_round();
            } else if budget.is_spent() {
                return Ok(true);
            } else if let Some(mut entry) = self.entry.take() {
                let Some(action) = entry.actions.pop_front() else {
                    self.finish_entry(entry.machine);
                    continue;
                };
                self.play_action(action, &mut entry)
                    .unwrap_or_else(|why| self.disqualify(entry.machine, why));
                self.entry = Some(entry);
            } else {
                match postcard::take_from_bytes(unread) {
                    Ok((entry, rest)) => *unread = self.start_entry(entry).map(|()| rest)?,
                    Err(postcard::Error::DeserializeUnexpectedEnd) => break,
                    Err(_) => return Err(invalid_message()),
                }
            }
        }
        Ok(false)
    }

    fn start_entry(&mut self, LogEntry { gap, machine, actions }: LogEntry) -> Result<()> {
        let machine = usize::from(machine);
        self.time += Duration::from_millis(gap.into());
        if machine >= self.machines.len() || self.time > MAX_ROUND_TIME + MAX_LAG {
            return Err(invalid_message());
        }
        self.age_messages(machine);
        match actions.map(|bytes| decode::<Vec<SeatAction>>(&bytes)) {
            None => self.disqualify(machine, DisqualifyReason::Left),
            Some(None) => self.disqualify(machine, DisqualifyReason::InvalidAction),
            Some(Some(actions)) => {
                let seat = self.machines[machine].seats[0];
                self.entry = Some(OpenEntry { machine, seat, actions: actions.into() });
            }
        }
        for machine in 0..self.machines.len() {
            let is_behind = |&seat: &usize| {
                let lag = self.time.as_secs_f64() - self.seconds_played(seat, 0);
                self.table.round.is_playing(seat) && lag > MAX_LAG.as_secs_f64()
            };
            if self.machines[machine].seats.iter().any(is_behind) {
                self.disqualify(machine, DisqualifyReason::TooSlow);
            }
        }
        Ok(())
    }

    /// Adds the time since a machine was last heard to the age of the messages that wait for it.
    fn age_messages(&mut self, machine: usize) {
        let (Machine { seats, last_heard, excused, .. }, round) =
            (&mut self.machines[machine], &mut self.table.round);
        let mut time = self.time - std::mem::replace(last_heard, self.time);
        if time > SILENCE && seats.iter().any(|&seat| round.mailbox(seat).next().is_some()) {
            let excuse = (time - SILENCE).min(MAX_LAG - *excused);
            (time, *excused) = (time - excuse, *excused + excuse);
        }
        seats.iter().for_each(|&seat| round.mailbox_mut(seat).clock += time);
    }

    fn finish_entry(&mut self, machine: usize) {
        if let Some(local) = self.local.as_mut().filter(|local| local.number == machine) {
            local.take_echo(&mut self.table);
        }
        let is_late = |&seat: &usize| self.table.round.mailbox(seat).age() > Some(MAX_WAIT);
        if self.machines[machine].seats.iter().any(is_late) {
            self.disqualify(machine, DisqualifyReason::PutsOffMessages);
        }
    }

    fn seconds_played(&self, seat: usize, further_ticks: u16) -> f64 {
        let state = self.logged(seat).state();
        (state.ticks + u64::from(further_ticks)) as f64 / state.rules.tick_rate
    }

    fn play_action(
        &mut self,
        action: SeatAction,
        entry: &mut OpenEntry,
    ) -> Result<(), DisqualifyReason> {
        use DisqualifyReason::{Desync, FalseDispute, InvalidAction, TooFast};
        let (seat, time) = (entry.seat, self.time.as_secs_f64());
        let latest = time + MAX_LEAD.0 + MAX_LEAD.1 * time;
        let step = match action {
            SeatAction::Seat(seat) => {
                let own =
                    self.machines[entry.machine].seats.iter().find(|&&it| it == usize::from(seat));
                return own.map(|&seat| entry.seat = seat).ok_or(InvalidAction);
            }
            SeatAction::Dispute(other) => {
                return match usize::from(other) {
                    other if other >= self.machines.len() => Err(InvalidAction),
                    other if self.disqualified.contains(&(other, Desync)) => Ok(()),
                    other => Err(FalseDispute(other)),
                };
            }
            _ if !self.table.round.is_playing(seat) => return Ok(()),
            SeatAction::Claim(claim) if claim == Claim::of(self.logged(seat)) => return Ok(()),
            SeatAction::Claim(_) => return Err(Desync),
            SeatAction::Ticks(0) => return Err(InvalidAction),
            SeatAction::Ticks(it) if self.seconds_played(seat, it) > latest => return Err(TooFast),
            SeatAction::Ticks(ticks) => {
                if ticks > 1 {
                    entry.actions.push_front(SeatAction::Ticks(ticks - 1));
                }
                Step::Tick
            }
            SeatAction::Input(code) => match Input::from_code(code) {
                None | Some(Input::End { .. } | Input::Receive(_)) => return Err(InvalidAction),
                Some(input) => Step::Input(input),
            },
            SeatAction::Receive => {
                Step::Message(self.table.round.mailbox(seat).next().cloned().ok_or(Desync)?)
            }
        };

        // What a step sends, or its ending, counts only if a matching claim follows it.
        self.play_logged(seat, &step);
        let game = self.logged(seat);
        if Claim::is_needed(game)
            && entry.actions.pop_front() != Some(SeatAction::Claim(Claim::of(game)))
        {
            return Err(Desync);
        }
        self.table.round.follow(seat, &step, &Logged(&self.table.seats, &self.local));
        Ok(())
    }

    fn play_logged(&mut self, seat: usize, step: &Step) {
        if !self.local.as_mut().is_some_and(|it| it.play_logged(&mut self.table, seat, step)) {
            self.table.seats[seat].play(step);
        }
    }

    /// Ends a seat's game and, if that runs ahead, its copy in the log.
    fn end(&mut self, seat: usize, won: bool) {
        let end = Step::Input(Input::End { won });
        self.play_logged(seat, &end);
        self.table.seats[seat].play(&end);
    }

    fn disqualify(&mut self, machine: usize, why: DisqualifyReason) {
        let mut seats = self.machines[machine].seats.clone();
        seats.retain(|&seat| self.table.round.is_playing(seat));
        if seats.is_empty() || self.table.round.verdict().is_some() {
            return;
        }
        self.disqualified.push((machine, why));
        for seat in seats {
            self.table.round.forfeit(seat, &Logged(&self.table.seats, &self.local));
            self.end(seat, false);
        }
        let accuses = why == DisqualifyReason::Desync;
        if let Some(local) = self.local.as_mut().filter(|local| accuses && local.number != machine)
        {
            local.dispute(machine);
        }
    }
}

pub(super) fn invalid_message() -> Error {
    Error::new("the relay has sent something that makes no sense")
}
