//! One connection to the relay: checks what it sends, and chooses what to send it next.

use std::task::{Poll, Waker};
use std::time::Duration;

use super::member::Presence;
use super::room::RelayRoom;
use super::{Refusal, Relay};
use crate::versus::online::message::{
    JoinMode, MAX_BYTES_PER_SECOND, MAX_MOVES_BYTES, MAX_OTHER_BYTES, MAX_RULES_BYTES, Profile,
    Secret, ToMember, ToRelay, VERSION, Welcome, decode, encode,
};
use crate::versus::online::{HEARTBEAT, ROOM_GRACE};

/// How long a client may be silent before its connection counts as dropped.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How much a connection may send at once, by [`ToRelay::cost`].
const BURST_BYTES: f64 = 65_536.0;
/// How long a player's own moves wait to be sent back along with another's. It halves the writes.
const ECHO_DELAY: Duration = Duration::from_millis(150);
/// The most bytes of a log in one message.
const MAX_CHUNK_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Connection {
    room: String,
    /// The connection's number, once it has been admitted to the room.
    number: Option<u64>,
    member: u32,
    /// A welcome or a refusal to send next. Every other message comes from the room.
    reply: Option<ToMember>,
    is_done: bool,
    credit: f64,
    last_received: Duration,
    last_sent: Duration,

    /// The revisions of the rules that were last sent: the next match's, and the latest match's.
    rules: Option<u64>,
    match_rules: Option<u64>,
    /// The revision of the roster that was last sent.
    roster: u64,
    /// The round whose log is being sent, and how many bytes of it have been.
    log: (u32, usize),
}

impl Connection {
    pub fn new(room: String, now: Duration) -> Self {
        Self { room, credit: BURST_BYTES, last_received: now, last_sent: now, ..Self::default() }
    }

    /// Returns the room, and the index of this connection's member in it.
    fn find<'a>(&self, relay: &'a mut Relay) -> Option<(&'a mut RelayRoom, usize)> {
        let (room, number) = (relay.rooms.get_mut(&self.room)?, self.number?);
        let index = room.members.iter().position(|member| member.is_on(number))?;
        Some((room, index))
    }

    /// Handles a message from the client. `None` is a ping or a pong.
    pub fn receive(&mut self, relay: &mut Relay, bytes: Option<&[u8]>, now: Duration) {
        let message = match bytes {
            _ if self.is_done => return,
            None => Ok(ToRelay::Heartbeat),
            Some(&[0, version, ..]) if version != VERSION => Err(format!(
                "the relay speaks version {VERSION} of the protocol, and this Luamino version \
                    {version}: the older of them needs an update"
            )),
            Some(bytes) => decode(bytes).ok_or_else(|| "a message makes no sense".to_owned()),
        };
        let length = bytes.map_or(0, <[u8]>::len);
        if let Err(why) = message.and_then(|message| self.handle(relay, message, length, now)) {
            self.refuse(relay, why, now);
        }
    }

    pub fn refuse(&mut self, relay: &mut Relay, why: Refusal, now: Duration) {
        self.leave(relay, now);
        self.reply = Some(ToMember::Refusal(why));
    }

    fn leave(&mut self, relay: &mut Relay, now: Duration) {
        self.is_done = true;
        if let Some((room, index)) = self.find(relay) {
            room.remove(index, now);
            if room.members.is_empty() {
                relay.rooms.remove(&self.room);
            }
        }
    }

    /// Handles the end of the connection. A member who did not send `Leave` is waited for.
    pub fn hang_up(&self, relay: &mut Relay, now: Duration) {
        if let Some((room, index)) = self.find(relay) {
            room.members[index].presence = Presence::DroppedAt(now);
            room.changed(now);
        }
    }

    fn charge(&mut self, bytes: usize, now: Duration) -> Result<(), Refusal> {
        let earned = MAX_BYTES_PER_SECOND
            * (now - std::mem::replace(&mut self.last_received, now)).as_secs_f64();
        self.credit = BURST_BYTES.min(self.credit + earned) - bytes as f64;
        if self.credit < 0.0 {
            return Err(format!(
                "more was sent than the limit of {MAX_BYTES_PER_SECOND} bytes a second"
            ));
        }
        Ok(())
    }

    fn handle(
        &mut self,
        relay: &mut Relay,
        message: ToRelay,
        length: usize,
        now: Duration,
    ) -> Result<(), Refusal> {
        self.charge(message.cost(length), now)?;
        let is_within_limit = match &message {
            ToRelay::Rules(rules) => rules.len() <= MAX_RULES_BYTES,
            ToRelay::Moves { actions, .. } => actions.len() <= MAX_MOVES_BYTES,
            _ => length <= MAX_OTHER_BYTES,
        };
        if !is_within_limit || matches!(message, ToRelay::Hello { .. }) == self.number.is_some() {
            return Err("a message is out of turn, or past its limit".to_owned());
        }
        if let ToRelay::Hello { secret, purpose, profile, .. } = message {
            return self.enter(relay, secret, purpose, profile, now);
        }
        let Some((room, index)) = self.find(relay).filter(|it| it.0.closed.is_none()) else {
            return Ok(());
        };
        let is_host = room.host == self.member;
        match message {
            ToRelay::Moves { round, actions } => room.add_moves(index, round, actions, now),
            ToRelay::Status { round, status, standings } => {
                room.set_status(index, (round, status), standings, now)
            }
            ToRelay::Profile(profile) => room.set_profile(index, profile, now),
            ToRelay::Options(options) => room.set_options(index, options, now),
            ToRelay::Leave => self.leave(relay, now),
            ToRelay::Rules(rules) if is_host => room.set_rules(rules, now),
            ToRelay::Lineup(lineup) if is_host => room.set_lineup(lineup, now),
            ToRelay::StartNow(round) if is_host => room.start_now(round, now),
            ToRelay::Remove(id) if is_host && id != self.member => {
                let index = room.members.iter().position(|member| member.id == id);
                index.into_iter().for_each(|index| room.remove(index, now));
            }
            // A member may have been the host when they sent what only a host may.
            _ => {}
        }
        Ok(())
    }

    fn enter(
        &mut self,
        relay: &mut Relay,
        secret: Secret,
        purpose: JoinMode,
        profile: Profile,
        now: Duration,
    ) -> Result<(), Refusal> {
        if matches!(purpose, JoinMode::Open) && !relay.rooms.contains_key(&self.room) {
            relay.open(&self.room, now)?;
        }
        let room = relay.rooms.get_mut(&self.room);
        let known =
            room.as_ref().and_then(|it| it.members.iter().position(|it| it.secret == secret));
        if let JoinMode::Return { round, read } = purpose {
            self.log = (round, read as usize);
            known.ok_or_else(|| {
                format!(
                    "the room no longer has your place: the relay has been restarted, the host \
                        has removed you, or you were away for more than {} minutes",
                    ROOM_GRACE.as_secs() / 60
                )
            })?;
        }
        let room = room.ok_or_else(|| format!("there is no room `{}` on this relay", self.room))?;
        let plays = !matches!(purpose, JoinMode::Watch);
        let index = known.map_or_else(|| room.admit(secret, plays, now), Ok)?;

        relay.connections += 1;
        (self.number, self.member) = (Some(relay.connections), room.members[index].id);
        room.members[index].wake();
        room.members[index].presence = Presence::On(relay.connections, Waker::noop().clone());
        room.set_profile(index, profile, now);
        self.reply = Some(ToMember::Welcome(Welcome {
            you: self.member,
            is_new: known.is_none(),
            wants_rules: index == 0 && room.rules.is_none(),
            round: room.log.round,
            elapsed: room.log.elapsed(now),
            heard: room.members[index].heard,
        }));
        Ok(())
    }

    /// Returns why the connection has no more business in its room, if it has none.
    fn dismissal(&self, relay: &mut Relay) -> Option<Refusal> {
        if let Some((room, _)) = self.find(relay) {
            return room.closed.clone();
        }
        let why = match relay
            .rooms
            .get(&self.room)?
            .members
            .iter()
            .any(|member| member.id == self.member)
        {
            true => "another tab has taken your place in the room",
            false => "the host has removed you from the room",
        };
        (self.number.is_some() && !self.is_done).then(|| why.to_owned())
    }

    /// Polls for the next message to send, or `None` once the connection should close. Poll again
    /// after [`receive`](Self::receive), when `waker` is woken, and about once a second.
    pub fn next(
        &mut self,
        relay: &mut Relay,
        waker: &Waker,
        now: Duration,
    ) -> Poll<Option<Vec<u8>>> {
        if let Some(why) = self.dismissal(relay) {
            self.refuse(relay, why, now);
        }
        let is_silent = now > self.last_received + TIMEOUT;
        let message = match (self.reply.take(), self.find(relay)) {
            (Some(reply), _) => reply,
            _ if self.is_done || is_silent => return Poll::Ready(None),
            (None, None) if self.number.is_some() => return Poll::Ready(None),
            (None, None) => return Poll::Pending,
            (None, Some((room, index))) => {
                if let Presence::On(_, known) = &mut room.members[index].presence {
                    known.clone_from(waker);
                }
                let heartbeat = (now >= self.last_sent + HEARTBEAT).then_some(ToMember::Heartbeat);
                let Some(message) = self.next_update(room, index, now).or(heartbeat) else {
                    return Poll::Pending;
                };
                message
            }
        };
        self.last_sent = now;
        Poll::Ready(Some(encode(&message)))
    }

    fn next_update(&mut self, room: &RelayRoom, index: usize, now: Duration) -> Option<ToMember> {
        if let Some(rules) = room.rules.as_ref().filter(|it| self.rules != Some(it.revision)) {
            self.rules = Some(rules.revision);
            return Some(ToMember::Rules(rules.bytes.to_vec()));
        }
        let of_match = room.match_rules.as_ref();
        if let Some(rules) = of_match.filter(|it| self.match_rules != Some(it.revision)) {
            self.match_rules = Some(rules.revision);
            let differ = self.match_rules != self.rules;
            return Some(ToMember::MatchRules(differ.then(|| rules.bytes.to_vec())));
        }
        if std::mem::replace(&mut self.roster, room.revision) != room.revision {
            return Some(ToMember::Roster(room.roster()));
        }
        let log = &room.log;
        if self.log.0 != log.round {
            self.log = (log.round, 0);
        }
        let is_echo = log.is_echo(room.members[index].machine, self.log.1);
        let can_wait = is_echo && now < self.last_sent + ECHO_DELAY;
        let unread = log.bytes.get(self.log.1..).filter(|it| !it.is_empty() && !can_wait)?;
        let bytes = unread[..unread.len().min(MAX_CHUNK_BYTES)].to_vec();
        self.log.1 += bytes.len();
        Some(ToMember::Log { round: log.round, bytes })
    }
}
