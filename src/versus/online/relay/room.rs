//! A room: its members, the rules and the seats of its next match, and when a round starts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::Refusal;
use super::log::RoundLog;
use super::member::{Presence, RoomMember};
use crate::game::MAX_SEATS;
use crate::store::VersusSettings;
use crate::table::{Player, SeatPlan};
use crate::text::{free_name, player_name};
use crate::versus::Lineup;
use crate::versus::online::message::MemberStatus::{self, *};
use crate::versus::online::message::{MAX_MEMBERS, Profile, Roster, RoundStart, Secret};
use crate::versus::online::{GRACE, MAX_LOG_BYTES, MAX_ROUND_TIME, ROOM_GRACE};

/// The size of rules and log that every room is guaranteed: enough for ten minutes of two players.
const GUARANTEED_BYTES: usize = 320 << 10;
/// A host who is away for longer is stood in for, until they are back.
const HOST_GRACE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct RelayRoom {
    /// In the order that they came.
    pub members: Vec<RoomMember>,
    pub host: u32,
    /// The rules of the next match, and those of the latest.
    pub rules: Option<RoomRules>,
    pub match_rules: Option<RoomRules>,
    lineup: Lineup,
    match_lineup: Lineup,
    /// The latest standings that a player has given.
    standings: Vec<u8>,
    /// Goes up whenever the roster changes.
    pub revision: u64,
    pub log: RoundLog,
    /// Why the room has closed, for the members who have yet to be told.
    pub closed: Option<Refusal>,
    arrivals: u32,
}

#[derive(Clone)]
pub(super) struct RoomRules {
    /// The room's revision when they were set, which tells them from any others.
    pub revision: u64,
    pub bytes: Arc<[u8]>,
}

fn first_person(member: u32) -> Player {
    Player::Person { member, is_second: false }
}

impl RelayRoom {
    pub fn new(now: Duration) -> Self {
        Self { log: RoundLog::before_any_round(now), ..Self::default() }
    }

    /// Adds a member, who counts as dropped until a connection is attached, and returns their index.
    /// One who comes in the middle of a match only watches, so as not to hold up the rematch.
    pub fn admit(&mut self, secret: Secret, plays: bool, now: Duration) -> Result<usize, Refusal> {
        let is_spare = |it: &RoomMember| !it.plays() && it.has_been_dropped_for(GRACE, now);
        if self.members.len() == MAX_MEMBERS {
            let spare = self.members.iter().position(is_spare);
            self.members
                .remove(spare.ok_or(format!("the room is full, with {MAX_MEMBERS} people"))?);
        }
        self.arrivals = self.arrivals.wrapping_add(1);
        self.members.push(RoomMember {
            id: self.arrivals,
            secret,
            profile: Profile::default(),
            status: if plays && !self.is_in_match() { Waiting } else { Watching },
            machine: None,
            heard: 0,
            presence: Presence::DroppedAt(now),
            away_since: None,
        });
        Ok(self.members.len() - 1)
    }

    fn is_in_match(&self) -> bool {
        self.members.iter().any(|member| member.status.is_in_match())
    }

    pub fn roster(&self) -> Roster {
        let members = self.members.iter().map(RoomMember::describe).collect();
        Roster { members, host: self.host, lineup: self.lineup.clone(), round: self.log.round }
    }

    /// Starts a round if one is due, and has the roster sent to everyone.
    pub fn changed(&mut self, now: Duration) {
        self.members.iter_mut().for_each(|member| member.note_absence(now));
        self.host = self.rightful_host(now);
        self.seat_players();
        self.start_if_ready(now);
        self.revision += 1;
        self.members.iter().for_each(RoomMember::wake);
    }

    fn rightful_host(&self, now: Duration) -> u32 {
        let is_near = |it: &&RoomMember| it.away_since.is_none_or(|since| now < since + HOST_GRACE);
        self.members.iter().find(is_near).or(self.members.first()).map_or(0, |member| member.id)
    }

    /// Makes the next match's seats agree with the members: one for each who plays, if there is room.
    fn seat_players(&mut self) {
        let Self { members, lineup, .. } = self;
        let mut seen = Vec::new();
        lineup.seats.retain(|seat| {
            let Player::Person { member, .. } = seat.player else { return true };
            let is_new = !seen.contains(&seat.player);
            seen.push(seat.player);
            is_new && members.iter().any(|it| it.id == member && it.plays())
        });
        for member in members.iter_mut().filter(|member| member.plays()) {
            let player = first_person(member.id);
            let seat = lineup.seat_of(player).or(lineup.seat_of(Player::Open));
            let seat = seat.unwrap_or(lineup.seats.len());
            if seat == MAX_SEATS {
                member.status = if member.status.is_in_match() { member.status } else { Watching };
                continue;
            }
            lineup.seats.resize(lineup.seats.len().max(seat + 1), SeatPlan::default());
            (lineup.seats[seat].player, lineup.seats[seat].handling) =
                (player, member.profile.handling);
        }
        lineup.seats.resize(lineup.seats.len().max(2), SeatPlan::of(Player::Open));
        let name_of = |id| members.iter().find(|it| it.id == id).map_or("", |it| &it.profile.name);
        lineup.name_seats(name_of);
    }

    /// A name that is taken gets a number.
    pub fn set_profile(&mut self, index: usize, profile: Profile, now: Duration) {
        let name = Some(profile.name.as_str()).filter(|name| !name.trim().is_empty());
        let others = || self.members.iter().filter(|it| it.id != self.members[index].id);
        let is_taken = |name: &str| others().any(|member| member.profile.name == name);
        let name = free_name(&player_name(name.unwrap_or("Player")), is_taken);
        self.members[index].profile = Profile { name, ..profile };
        self.changed(now);
    }

    pub fn set_options(&mut self, index: usize, options: BTreeMap<String, String>, now: Duration) {
        if let Some(seat) = self.lineup.seat_of(first_person(self.members[index].id)) {
            self.lineup.seats[seat].options = options;
            self.changed(now);
        }
    }

    /// Whoever was ready was so for other rules, and is asked again.
    pub fn set_rules(&mut self, bytes: Vec<u8>, now: Duration) {
        self.rules = Some(RoomRules { revision: self.revision, bytes: bytes.into() });
        self.change_all(Ready, Waiting);
        self.changed(now);
    }

    fn change_all(&mut self, from: MemberStatus, to: MemberStatus) {
        self.members.iter_mut().filter(|it| it.status == from).for_each(|it| it.status = to);
    }

    /// Each guest's seat keeps the options that the guest has set. All are asked again if they are ready.
    pub fn set_lineup(&mut self, mut lineup: Lineup, now: Duration) {
        for guest in self.members.iter().filter(|member| member.id != self.host) {
            let player = first_person(guest.id);
            if let Some((new, old)) = lineup.seat_of(player).zip(self.lineup.seat_of(player)) {
                lineup.seats[new].options = std::mem::take(&mut self.lineup.seats[old].options);
            }
        }
        let lengths = VersusSettings::LENGTHS;
        lineup.first_to = lineup.first_to.clamp(*lengths.start(), *lengths.end());
        self.lineup = lineup;
        self.change_all(Ready, Waiting);
        self.changed(now);
    }

    pub fn set_status(
        &mut self,
        index: usize,
        (round, status): (u32, MemberStatus),
        standings: Option<Vec<u8>>,
        now: Duration,
    ) {
        let own = self.members[index].status;
        // A member who is in a round that they do not know of yet is not asking for the next.
        let is_stale = round != self.log.round && own.is_in_match();
        if is_stale || status == own || status == Playing || status == Continuing && own != Playing
        {
            return;
        }
        if let Some(standings) = standings.filter(|_| own.is_in_match()) {
            self.standings = standings;
        }
        if status == Watching {
            self.unseat(index, now);
        }
        self.members[index].status = status;
        self.changed(now);
    }

    /// Leaves out whoever holds up the round after `round`, and any open seats.
    pub fn start_now(&mut self, round: u32, now: Duration) {
        let is_in_match = self.is_in_match();
        let is_between_rounds = self.members.iter().any(|member| member.status == Continuing);
        if round != self.log.round || is_in_match && !is_between_rounds {
            return;
        }
        let host = self.members.iter_mut().find(|member| member.id == self.host);
        host.filter(|it| it.status == Waiting && !is_in_match)
            .into_iter()
            .for_each(|it| it.status = Ready);
        let holds_up = |&index: &usize| match &self.members[index] {
            member if is_in_match => member.status.is_in_match() && !member.is_here_and(Continuing),
            member => !member.is_here_and(Ready),
        };
        for index in Vec::from_iter((0..self.members.len()).filter(holds_up)) {
            self.members[index].status = Watching;
            self.unseat(index, now);
        }
        self.lineup.seats.retain(|seat| seat.player != Player::Open);
        self.changed(now);
    }

    /// A match continues once its own players are ready. A new one waits for every seat.
    fn start_if_ready(&mut self, now: Duration) {
        let is_first = !self.is_in_match();
        let (mut lineup, wanted) = match is_first {
            true => (self.lineup.clone(), Ready),
            false => (self.match_lineup.clone(), Continuing),
        };
        let is_among =
            |it: &RoomMember| if is_first { it.plays() } else { it.status.is_in_match() };
        let players = Vec::from_iter(self.members.iter().filter(|member| is_among(member)));
        let machines = Vec::from_iter(players.iter().map(|member| member.id));
        lineup.seats.retain(|seat| match seat.player {
            Player::Person { member, .. } => machines.contains(&member),
            Player::Bot(_) | Player::Open => true,
        });
        let are_ready = !players.is_empty() && players.iter().all(|it| it.is_here_and(wanted));
        let are_seated = lineup.seats.len() >= 2 && lineup.seat_of(Player::Open).is_none();
        if !are_ready || !are_seated || self.rules.is_none() || self.closed.is_some() {
            return;
        }

        for member in &mut self.members {
            member.machine = machines.iter().position(|&id| id == member.id).map(|it| it as u8);
            (member.status, member.heard) = (member.machine.map_or(member.status, |_| Playing), 0);
        }
        if is_first {
            self.match_rules.clone_from(&self.rules);
        }
        self.match_lineup = lineup.clone();
        let start = RoundStart { lineup, machines, is_first, standings: self.standings.clone() };
        self.log = self.log.next_round(&start, now);
    }

    pub fn add_moves(&mut self, index: usize, round: u32, actions: Vec<u8>, now: Duration) {
        let machine = self.members[index].machine.filter(|_| round == self.log.round);
        let Some(machine) = machine else { return };
        self.members[index].heard += 1;
        self.write(machine, Some(actions), now);
        self.members.iter().filter(|it| it.machine != Some(machine)).for_each(RoomMember::wake);
    }

    fn write(&mut self, machine: u8, actions: Option<Vec<u8>>, now: Duration) {
        if !self.log.write(machine, actions, now) {
            self.close(&format!("the round is past the limit of {} MiB", MAX_LOG_BYTES >> 20));
        }
    }

    /// Takes a member out of the round. The others say again whether the match can go on.
    fn unseat(&mut self, index: usize, now: Duration) {
        if let Some(machine) = self.members[index].machine.take() {
            self.write(machine, None, now);
            self.change_all(Continuing, Playing);
        }
    }

    pub fn remove(&mut self, index: usize, now: Duration) {
        if index == 0 && self.rules.is_none() {
            self.close("the host left before the room had its rules");
        }
        self.unseat(index, now);
        self.members.remove(index).wake();
        self.changed(now);
    }

    pub fn close(&mut self, why: &str) {
        self.closed.get_or_insert_with(|| why.to_owned());
        (self.rules, self.match_rules, self.log.bytes) = Default::default();
        self.members.iter().for_each(RoomMember::wake);
    }

    /// Applies the timeouts, and returns whether the room is still of use to anyone.
    pub fn sweep(&mut self, now: Duration) -> bool {
        for index in (0..self.members.len()).rev() {
            let member = &mut self.members[index];
            let has_rules = self.rules.is_some();
            if member.has_been_dropped_for(if has_rules { ROOM_GRACE } else { GRACE }, now) {
                self.remove(index, now);
            } else if member.status.is_in_match() && member.has_been_dropped_for(GRACE, now) {
                member.status = Waiting;
                self.unseat(index, now);
                self.changed(now);
            }
        }
        if self.host != self.rightful_host(now) {
            self.changed(now);
        }
        if now > self.log.began + MAX_ROUND_TIME {
            self.close("the room has closed, since no round has started in it for an hour");
        }
        !self.members.is_empty()
    }

    /// Returns whether everyone has been dropped for longer than a match would wait.
    pub fn is_deserted(&self, now: Duration) -> bool {
        self.members.iter().all(|member| member.has_been_dropped_for(GRACE, now))
    }

    /// Returns the bytes that the room uses beyond [`GUARANTEED_BYTES`].
    pub fn excess(&self) -> usize {
        let mut rules = Vec::from_iter(self.rules.iter().chain(&self.match_rules));
        rules.dedup_by_key(|rules| rules.revision);
        let rules: usize = rules.iter().map(|rules| rules.bytes.len()).sum();
        (self.log.bytes.len() + rules).saturating_sub(GUARANTEED_BYTES)
    }
}
