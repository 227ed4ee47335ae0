//! One member's view of a room: the roster, the rules, and the match that is being played.

use std::time::Duration;

use super::address::random;
use super::link::{RelayLink, SocketEvent, SocketRequest};
use super::local_player::LocalPlayer;
use super::message::{JoinMode, Readiness, RoundStart, Secret, ToMember, ToRelay, VERSION, decode};
use super::round::{OnlineRound, invalid_message};
use super::{Address, MAX_LOG_BYTES, MatchRules, Member, MemberStatus};
use crate::game::Outcome;
use crate::table::{Driver, Observer, Seat, Table};
use crate::text::{player_name, printable, shortened};
use crate::versus::{PlayerStats, Series};
use crate::work::Budget;
use crate::{Error, Handling, Input, Opening, Recorder, Replay, Report, Result};

/// The work that the log, and then the local player's game, may each take between two frames.
const FRAME_WORK: u64 = 8_000_000;
/// The time from one round's end to asking for the next.
const BREAK: Duration = Duration::from_millis(2500);

/// Who enters which room.
#[derive(Clone, Debug)]
pub(crate) struct JoinOptions {
    pub address: Address,
    /// `None` for the name in the player's settings.
    pub name: Option<String>,
    /// The rules to open the room with. They are sent only if the room does not exist yet.
    pub rules: Option<MatchRules>,
    pub only_watches: bool,
}

impl JoinOptions {
    /// For a guest who means to play.
    pub fn guest(address: Address) -> Self {
        Self { address, name: None, rules: None, only_watches: false }
    }
}

/// Makes the local player's driver from their new game and their seat's number.
pub(crate) type DriverFactory = Box<dyn Fn(Recorder, usize) -> Result<Driver>>;

pub(crate) struct Client<O = ()> {
    link: RelayLink,
    make_driver: DriverFactory,
    secret: Secret,
    name: String,
    /// The encoded rules to open the room with, until the room has rules.
    offered_rules: Option<Vec<u8>>,
    readiness: Readiness,
    handling: Handling,

    member_id: Option<u32>,
    rules: Option<MatchRules>,
    roster: Vec<Member>,
    log: RoundLog,
    current: Option<OnlineMatch<O>>,
    previous_replay: Option<Replay>,
    notices: Vec<String>,
    failure: Option<Error>,
}

#[derive(Default)]
struct RoundLog {
    round: u32,
    bytes: Vec<u8>,
    played: usize,
    /// Whether there is more to play than there was time for.
    is_behind: bool,
}

/// A match in a room, with its latest round.
pub(crate) struct OnlineMatch<O> {
    pub round: OnlineRound<O>,
    pub series: Series,
    /// When the round was decided.
    pub round_ended: Option<Duration>,
    /// Whether no round is to follow this one.
    pub is_over: bool,
    /// The seat that won the match. A match that is abandoned after a draw may have none.
    pub winner: Option<usize>,
    /// How many of the round's disqualifications are in the notices.
    reported: usize,
}

impl<O: Observer> OnlineMatch<O> {
    /// A seat's last game, with the outcome of the whole match.
    pub fn report(&self, seat: usize) -> Report {
        let (outcome, reason) = match self.winner == Some(seat) {
            true => (Outcome::Won, "This well took the match."),
            false => (Outcome::Lost, "This well did not take the match."),
        };
        let report = self.round.table.seats[seat].game().report();
        Report { outcome: Some(outcome.into()), reason: Some(reason.to_owned()), ..report }
    }
}

impl<O: Observer> Client<O> {
    pub fn new(
        options: JoinOptions,
        handling: Handling,
        make_driver: DriverFactory,
        now: Duration,
    ) -> Result<Self> {
        Ok(Self {
            link: RelayLink::new(options.address, now),
            make_driver,
            secret: random()?,
            name: player_name(&options.name.unwrap_or_default()),
            offered_rules: options.rules.as_ref().map(MatchRules::encode).transpose()?,
            readiness: if options.only_watches { Readiness::Watch } else { Readiness::Wait },
            handling,
            member_id: None,
            rules: None,
            roster: Vec::new(),
            log: RoundLog::default(),
            current: None,
            previous_replay: None,
            notices: Vec::new(),
            failure: None,
        })
    }

    pub fn address(&self) -> &Address {
        &self.link.address
    }

    pub fn rules(&self) -> Option<&MatchRules> {
        self.rules.as_ref()
    }

    pub fn roster(&self) -> &[Member] {
        &self.roster
    }

    /// The local player, as the relay last described them.
    pub fn local_member(&self) -> Option<&Member> {
        self.roster.iter().find(|member| Some(member.id) == self.member_id)
    }

    /// Whether the local player opened the room.
    pub fn is_host(&self) -> bool {
        self.member_id == Some(1)
    }

    /// Whether the player in a seat has lost their connection, and may yet come back.
    pub fn is_away(&self, seat: usize) -> bool {
        let id = self.current.as_ref().map(|current| current.round.members[seat]);
        self.roster.iter().any(|member| Some(member.id) == id && member.is_away)
    }

    pub fn is_reconnecting(&self) -> bool {
        self.link.broken_since.is_some()
    }

    /// The match that is being played, or else the last one.
    pub fn current(&self) -> Option<&OnlineMatch<O>> {
        self.current.as_ref()
    }

    pub fn table(&self) -> Option<&Table<O>> {
        Some(&self.current.as_ref()?.round.table)
    }

    pub fn table_mut(&mut self) -> Option<&mut Table<O>> {
        Some(&mut self.current.as_mut()?.round.table)
    }

    /// Why the local player is no longer in the room.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The latest round so far, if the local player has a seat in it.
    pub fn replay(&self) -> Option<Replay> {
        self.current.as_ref()?.round.replay()
    }

    /// The replay of a round that a new one has replaced. It is given only once.
    pub fn take_previous_replay(&mut self) -> Option<Replay> {
        self.previous_replay.take()
    }

    /// Sentences for the player, which are safe to print.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn take_requests(&mut self) -> Vec<SocketRequest> {
        std::mem::take(&mut self.link.requests)
    }

    pub fn set_status(&mut self, status: MemberStatus, now: Duration) {
        let readiness = match status {
            MemberStatus::Watching => Readiness::Watch,
            MemberStatus::Waiting => Readiness::Wait,
            MemberStatus::Ready => Readiness::Play { handling: self.handling, wins: None },
        };
        if readiness != self.readiness {
            self.send_readiness(readiness, now);
        }
    }

    fn send_readiness(&mut self, readiness: Readiness, now: Duration) {
        self.readiness = readiness;
        self.link.send(&ToRelay::Readiness { round: self.log.round, readiness }, now);
    }

    /// Plays an input in the local player's game at once.
    pub fn input(&mut self, input: Input, now: Duration) {
        if let Some(current) = self.current.as_mut().filter(|_| self.failure.is_none()) {
            current.round.input(input, now);
        }
    }

    pub fn leave(&mut self, now: Duration) {
        self.leave_on_error(now, |_| Err(Error::new("you have left the room")));
    }

    /// Any log that the event brings is played by the next [`advance`](Self::advance).
    pub fn handle_event(&mut self, event: SocketEvent, now: Duration) {
        self.leave_on_error(now, |client| match event {
            SocketEvent::Closed(cause) => client.link.disconnect(&cause, now),
            SocketEvent::Received(bytes) => {
                client.handle_message(decode(&bytes).ok_or_else(invalid_message)?, now)
            }
        });
    }

    pub fn advance(&mut self, now: Duration) {
        self.leave_on_error(now, |client| {
            let Self { link, secret, name, offered_rules, member_id, log, .. } = client;
            link.advance(now, || {
                let purpose = match (member_id, offered_rules) {
                    (Some(_), _) => {
                        JoinMode::Return { round: log.round, read: log.bytes.len() as u32 }
                    }
                    (None, Some(_)) => JoinMode::Open,
                    (None, None) => JoinMode::Join,
                };
                ToRelay::Hello { version: VERSION, secret: *secret, name: name.clone(), purpose }
            })?;
            client.start_round(now)?;
            client.play_round(now)?;
            client.finish_round(now);
            Ok(())
        });
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        let current = self.current.as_ref();
        let wakes = [
            Some(self.link.next_wake()),
            self.log.is_behind.then_some(now),
            current.and_then(|current| current.round.next_wake()),
            current.and_then(|current| Some(current.round_ended? + BREAK)).filter(|&end| end > now),
        ];
        wakes.into_iter().flatten().min().filter(|_| self.failure.is_none())
    }

    /// Runs `action` unless the player has left the room, and leaves it if that fails.
    fn leave_on_error(&mut self, now: Duration, action: impl FnOnce(&mut Self) -> Result<()>) {
        if self.failure.is_none()
            && let Err(error) = action(self)
        {
            self.link.leave(now);
            self.failure = Some(error);
        }
    }

    fn handle_message(&mut self, message: ToMember, now: Duration) -> Result<()> {
        self.link.mark_received(now);
        match message {
            ToMember::Refusal(why) => return Err(Error::new(printable(&shortened(&why, 300)))),
            ToMember::Welcome { you, wants_rules, round, heard } => {
                self.link.welcome();
                self.member_id = Some(you);
                if let Some(rules) = self.offered_rules.clone().filter(|_| wants_rules) {
                    self.link.send(&ToRelay::Rules(rules), now);
                }
                let current = self.current.as_mut().filter(|it| it.round.number == round);
                if let Some(local) = current.and_then(|current| current.round.local.as_mut()) {
                    local.packets_sent = heard as usize;
                }
                self.send_readiness(self.readiness, now);
            }
            ToMember::Rules(packed) if self.rules.is_none() => {
                let rules = MatchRules::decode(&packed)?;
                rules.load(1)?;
                (self.rules, self.offered_rules) = (Some(rules), None);
            }
            ToMember::Roster(roster) => {
                let sanitize =
                    |member: Member| Member { name: player_name(&member.name), ..member };
                self.roster = roster.into_iter().map(sanitize).collect();
            }
            ToMember::Log { round, bytes } => {
                if round > self.log.round {
                    self.log = RoundLog { round, ..RoundLog::default() };
                }
                if round < self.log.round || self.log.bytes.len() + bytes.len() > MAX_LOG_BYTES {
                    return Err(invalid_message());
                }
                self.log.bytes.extend(bytes);
            }
            ToMember::Rules(_) | ToMember::Heartbeat => {}
        }
        Ok(())
    }

    /// Sets up the table, once a new round's log has come as far as its list of seats.
    fn start_round(&mut self, now: Duration) -> Result<()> {
        if self.log.played > 0 {
            return Ok(());
        }
        let (start, rest) = match postcard::take_from_bytes::<RoundStart>(&self.log.bytes) {
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(()),
            taken => taken.ok().filter(|it| it.0.seats.len() >= 2).ok_or_else(invalid_message)?,
        };
        self.log.played = self.log.bytes.len() - rest.len();
        let (rules, number) = (self.rules.as_ref().ok_or_else(invalid_message)?, self.log.round);
        let members = Vec::from_iter(start.seats.iter().map(|seat| seat.member));
        let own_seat = members.iter().position(|&member| Some(member) == self.member_id);

        let new_game = |seat: usize| {
            let opening = Opening { handling: start.seats[seat].handling, ..Opening::default() };
            Recorder::start(rules.load(number)?, &opening.at_table_of(start.seats.len()))
        };
        let from_log = |seat| Ok(Driver::Network(new_game(seat)?.into()));
        let mut drivers = (0..members.len()).map(from_log).collect::<Result<Vec<_>>>()?;
        let mut local = None;
        if let Some(seat) = own_seat {
            let own = (self.make_driver)(new_game(seat)?, seat)?;
            let logged = Seat::new(std::mem::replace(&mut drivers[seat], own));
            local = Some(LocalPlayer::new(seat, logged, now));
            self.readiness = Readiness::Wait;
        }

        let series = Series { players: self.players_at(&start), first_to: rules.first_to };
        let table = Table::new(drivers, series.names(), own_seat);
        self.previous_replay = self.replay();
        self.current = Some(OnlineMatch {
            round: OnlineRound::new(number, table, members, local),
            series,
            round_ended: None,
            is_over: false,
            winner: None,
            reported: 0,
        });
        Ok(())
    }

    /// The players' totals at a round's start. The wins that a player claims are believed only by
    /// a member who did not see the previous round.
    fn players_at(&self, start: &RoundStart) -> Vec<PlayerStats> {
        let previous = self.current.as_ref().filter(|it| {
            !start.is_first && it.round_ended.is_some() && it.round.number + 1 == self.log.round
        });
        let known = |member| {
            let OnlineMatch { round, series, .. } = previous?;
            Some(series.players[round.members.iter().position(|&it| it == member)?].clone())
        };
        let claimed = |name, wins| PlayerStats::new(player_name(name), wins);
        let seats = start.seats.iter();
        seats.map(|it| known(it.member).unwrap_or_else(|| claimed(&it.name, it.wins))).collect()
    }

    fn play_round(&mut self, now: Duration) -> Result<()> {
        let Some(OnlineMatch { round, reported, .. }) = &mut self.current else { return Ok(()) };
        if round.number == self.log.round {
            let mut unread = &self.log.bytes[self.log.played..];
            self.log.is_behind = round.play_log(&mut unread, Budget::of(FRAME_WORK))?;
            self.log.played = self.log.bytes.len() - unread.len();
        }
        round.advance_local(now, Budget::of(FRAME_WORK));
        while self.link.is_open()
            && let Some(actions) = round.local.as_mut().and_then(LocalPlayer::next_packet)
        {
            self.link.send(&ToRelay::Moves { round: round.number, actions }, now);
        }
        let new = &round.disqualified[std::mem::replace(reported, round.disqualified.len())..];
        self.notices.extend(new.iter().map(|&(seat, why)| why.describe(seat, &round.table.names)));
        Ok(())
    }

    /// Counts a round that has been decided, and asks for the next if there is to be one.
    fn finish_round(&mut self, now: Duration) {
        let Some(current) = self.current.as_mut().filter(|current| !current.is_over) else {
            return;
        };
        let OnlineMatch { round, series, .. } = current;
        let Some(winners) = round.table.winners() else { return };
        let ended = *current.round_ended.get_or_insert_with(|| {
            series.add_round(round.table.seats.iter().map(Seat::game), winners);
            now
        });
        let is_seated = |id: &u32| self.roster.iter().any(|it| it.id == *id && it.is_seated);
        let is_deserted = round.members.iter().filter(|id| is_seated(id)).count() < 2;
        let is_disputed = round.disqualified.iter().any(|(_, why)| why.ends_match());
        let last_there = round.members.iter().position(is_seated).filter(|_| is_deserted);
        let round_winner = winners.first().copied();
        current.is_over = series.winner().is_some() || is_disputed || is_deserted;
        if current.is_over {
            let by_default =
                if is_disputed { round_winner.or(last_there) } else { last_there.or(round_winner) };
            current.winner = series.winner().or(by_default);
        }

        let wins = round.table.own_seat.map(|seat| series.players[seat].wins);
        match self.readiness {
            Readiness::Play { wins: Some(_), .. } if current.is_over => {
                self.send_readiness(Readiness::Wait, now);
            }
            Readiness::Wait if wins.is_some() && !current.is_over && now >= ended + BREAK => {
                self.send_readiness(Readiness::Play { handling: self.handling, wins }, now);
            }
            _ => {}
        }
    }
}
