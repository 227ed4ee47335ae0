//! The match that a room is playing, or has last played.

use std::cmp::Reverse;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::local::{LocalMachine, LocalSeat};
use super::message::{MAX_MEMBERS, Member, Roster, RoundStart, decode, encode};
use super::round::{DisqualifyReason, Machine, OnlineRound, invalid_message};
use crate::bounded::at_most;
use crate::compact::CompactSort;
use crate::game::{MAX_SEATS, Outcome};
use crate::replay::Aid;
use crate::table::{Driver, Observer, Player, Seat, SeatPlan, Table};
use crate::text::{player_name, printable};
use crate::versus::{MatchRules, PlayerStats, Series};
use crate::{Opening, Pack, Recorder, Report, Result};

/// Makes the driver of one of this machine's seats, from its new game.
pub(crate) type DriverFactory = Box<dyn Fn(Recorder, &SeatPlan) -> Result<Driver>>;

pub(crate) struct OnlineMatch<O> {
    pub round: OnlineRound<O>,
    /// By seat.
    pub plans: Vec<SeatPlan>,
    pub series: Series,
    /// How many of the room's matches each player has won, the latest winner first.
    tally: Vec<TallyEntry>,
    /// When the round was decided.
    pub round_ended: Option<Duration>,
    /// How many of the round's disqualifications have been told of.
    reported: usize,
}

/// What the players pass on from round to round, for those who come late.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Standings {
    #[serde(deserialize_with = "at_most::<MAX_SEATS, _, _>")]
    players: Vec<PlayerStats>,
    #[serde(deserialize_with = "at_most::<MAX_MEMBERS, _, _>")]
    tally: Vec<TallyEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct TallyEntry {
    player: Player,
    name: String,
    wins: u32,
}

impl TallyEntry {
    /// A person may change their name, and bots of one level differ only by theirs.
    fn is_of(&self, plan: &SeatPlan) -> bool {
        self.player == plan.player && (plan.player.level().is_none() || self.name == plan.name)
    }
}

/// This machine's part in a round that starts.
pub(super) struct OwnPart<'a> {
    pub member: Option<u32>,
    pub make_driver: &'a DriverFactory,
    /// How long ago the round began, and how many of this member's packets its log has.
    pub so_far: (Duration, u32),
    pub now: Duration,
}

impl<O: Observer> OnlineMatch<O> {
    /// The standings in `start` are believed only by a member who has no `known` ones.
    pub(super) fn start(
        number: u32,
        mut start: RoundStart,
        rules: &MatchRules,
        known: Option<Standings>,
        own: OwnPart<'_>,
    ) -> Result<Self> {
        start.lineup.fit(&rules.options);
        let mut plans = start.lineup.seats;
        for plan in &mut plans {
            plan.name = player_name(&plan.name);
            plan.team = plan.team.filter(|&team| usize::from(team) < MAX_SEATS);
        }
        let machines = machines_of(&plans, &start.machines).ok_or_else(invalid_message)?;
        let own_machine = machines.iter().position(|it| Some(it.member) == own.member);

        let mut own_seats = Vec::new();
        let driver = |seat: usize, pack: Pack, opening: &Opening| {
            let is_own = own_machine.is_some_and(|own| machines[own].seats.contains(&seat));
            let copy = is_own.then(|| pack.bundle.load(&pack.setup, pack.echo())).transpose()?;
            let mut logged = Driver::Network(Recorder::start(pack, opening)?.into());
            let ahead =
                copy.map(|it| (own.make_driver)(Recorder::start(it, opening)?, &plans[seat]));
            let ahead = ahead.transpose()?;
            if matches!(plans[seat].player, Player::Bot(_))
                || matches!(ahead, Some(Driver::Bot(..)))
            {
                logged.note(Aid::Bot);
            }
            let Some(ahead) = ahead else { return Ok(logged) };
            own_seats.push(LocalSeat::new(seat, Seat::new(logged)));
            Ok(ahead)
        };
        let mut table = Table::start(rules.load(number)?, &Opening::default(), &plans, driver)?;
        table.own_seat = own_machine.map(|own| machines[own].seats[0]);
        // A list of actions begins with the machine's first seat.
        let first = own_seats.iter().position(|own| Some(own.seat) == table.own_seat);
        own_seats.rotate_left(first.unwrap_or(0));
        let local =
            own_machine.map(|number| LocalMachine::new(number, own_seats, own.so_far, own.now));

        let Standings { players, tally } =
            known.or_else(|| decode(&start.standings)).unwrap_or_default();
        let mut series = Series::new(table.names.clone(), start.lineup.first_to);
        for player in series.players.iter_mut().filter(|_| !start.is_first) {
            *player = players.iter().find(|it| it.name == player.name).unwrap_or(player).clone();
        }
        let round = OnlineRound::new(number, table, machines, local);
        Ok(Self { round, plans, series, tally, round_ended: None, reported: 0 })
    }

    pub fn is_over(&self) -> bool {
        self.series.winners.is_some()
    }

    /// Who has won how many of the room's matches, the most first.
    pub fn tally(&self) -> Vec<(String, u32)> {
        let mut tally =
            Vec::from_iter(self.tally.iter().map(|it| (player_name(&it.name), it.wins)));
        tally.compact_sort_by_key(|&(_, wins)| Reverse(wins));
        tally
    }

    pub(super) fn standings(&self) -> Standings {
        Standings { players: self.series.players.clone(), tally: self.tally.clone() }
    }

    pub(super) fn encoded_standings(&self) -> Vec<u8> {
        encode(&self.standings())
    }

    /// A seat's last game, with the outcome of the whole match.
    pub fn report(&self, seat: usize) -> Report {
        let (outcome, reason) = match self.series.winners.iter().flatten().any(|&it| it == seat) {
            true => (Outcome::Won, "This well took the match."),
            false => (Outcome::Lost, "This well did not take the match."),
        };
        let report = self.round.table.seats[seat].game().report();
        Report { outcome: Some(outcome.into()), reason: Some(reason.to_owned()), ..report }
    }

    /// Counts a round that has been decided, and sees whether the match can go on. Returns what the
    /// player should be told.
    pub(super) fn update(&mut self, roster: &Roster, now: Duration) -> Vec<String> {
        let round = &self.round;
        let new =
            &round.disqualified[std::mem::replace(&mut self.reported, round.disqualified.len())..];
        // The roster tells of those who have left the room.
        let is_news = |&&(machine, why): &&(usize, DisqualifyReason)| {
            why != DisqualifyReason::Left || roster.member(round.machines[machine].member).is_some()
        };
        let mut notices =
            Vec::from_iter(new.iter().filter(is_news).map(|&(it, why)| round.describe(it, why)));
        if self.is_over() || !round.table.is_over() {
            return notices;
        }

        if self.round_ended.is_none() {
            self.round_ended = Some(now);
            let seats = 0..round.table.seats.len();
            self.series.add_round(&round.table, seats.map(|seat| round.logged(seat)));
            notices.extend(round.table.fault().map(|fault| {
                printable(&format!("A script failed: {}", fault.problems()[0].message))
            }));
        }
        if roster.round == round.number && !self.is_over() {
            self.series.winners = self.winners_by_default(roster);
        }
        for &seat in self.series.winners.iter().flatten() {
            let plan = &self.plans[seat];
            let earlier = self.tally.iter().position(|entry| entry.is_of(plan));
            let wins = earlier.map_or(0, |index| self.tally.remove(index).wins).saturating_add(1);
            self.tally.insert(0, TallyEntry { player: plan.player, name: plan.name.clone(), wins });
            self.tally.truncate(MAX_MEMBERS);
        }
        notices
    }

    /// Returns the winners of a match that cannot go on: its machines disagree, or one side is gone.
    fn winners_by_default(&self, roster: &Roster) -> Option<Vec<usize>> {
        let (round, table) = (&self.round, &self.round.table);
        let sides = |is_there: fn(&Member) -> bool| {
            let has = |id| roster.member(id).is_some_and(is_there);
            // The bots stay as long as anyone does.
            let has_anyone = round.machines.iter().any(|machine| has(machine.member));
            let is_there = |&seat: &usize| match matches!(self.plans[seat].player, Player::Bot(_)) {
                true => has_anyone,
                false => round.member_at(seat).is_some_and(has),
            };
            table.teams_among((0..table.seats.len()).filter(is_there))
        };
        let going_on = sides(|member| member.status.is_in_match());
        let is_deserted =
            going_on.len() < table.teams().len().min(2) || going_on.concat().len() < 2;
        let is_disputed = round.disqualified.iter().any(|(_, why)| why.ends_match());
        let of_round = table.winners().unwrap_or_default().to_vec();
        match (sides(|member| member.is_seated).as_slice(), is_disputed) {
            (_, false) if !is_deserted => None,
            ([last], _) if table.teams().len() > 1 && (!is_disputed || of_round.is_empty()) => {
                Some(last.clone())
            }
            _ => Some(of_round),
        }
    }
}

/// Returns `None` unless there are two seats or more, each has a machine, and each machine a person.
fn machines_of(plans: &[SeatPlan], members: &[u32]) -> Option<Vec<Machine>> {
    let seats_of = |wanted: &dyn Fn(Player) -> bool| {
        Vec::from_iter((0..plans.len()).filter(|&seat| wanted(plans[seat].player)))
    };
    let mut machines = Vec::new();
    for &member in members {
        let person = |is_second| seats_of(&|player| player == Player::Person { member, is_second });
        let bots = seats_of(&|player| machines.is_empty() && matches!(player, Player::Bot(_)));
        let first = Some(person(false)).filter(|seats| !seats.is_empty())?;
        machines.push(Machine::new(member, [first, person(true), bots].concat()));
    }
    let is_played_once = |seat| machines.iter().filter(|it| it.seats.contains(&seat)).count() == 1;
    (plans.len() >= 2 && (0..plans.len()).all(is_played_once)).then_some(machines)
}
