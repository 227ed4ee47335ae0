//! One member's view of a room: the roster, the rules, and the match that is being played.

use std::collections::BTreeMap;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::address::random;
use super::current::{DriverFactory, OnlineMatch, OwnPart};
use super::link::{RelayLink, SocketEvent, SocketRequest};
use super::message::{
    JoinMode, Profile, Roster, RoundStart, Secret, ToMember, ToRelay, VERSION, Welcome, decode,
};
use super::round::invalid_message;
use super::{Address, MAX_LOG_BYTES, Member, MemberStatus};
use crate::table::{Observer, Player, Table};
use crate::text::{player_name, printable, shortened};
use crate::versus::{Lineup, MatchRules};
use crate::work::Budget;
use crate::{Error, Game, Handling, Input, Opening, Replay, Result};

/// The work that the log, and then this machine's games, may each take between two frames.
const FRAME_WORK: u64 = 8_000_000;
/// The time from one round's end to asking for the next.
const BREAK: Duration = Duration::from_millis(3000);

/// Who enters which room.
#[derive(Clone, Debug)]
pub(crate) struct JoinOptions {
    pub address: Address,
    /// `None` for the name in the player's settings.
    pub name: Option<String>,
    /// What to open the room with. It is sent only if the room does not exist yet.
    pub opening: Option<(MatchRules, Lineup)>,
    pub only_watches: bool,
    /// A secret that outlasts the client. A later one that has it takes this one's place.
    pub identity: Option<String>,
}

impl JoinOptions {
    /// For a guest who means to play.
    pub fn guest(address: Address) -> Self {
        Self { address, name: None, opening: None, only_watches: false, identity: None }
    }
}

pub(crate) struct Client<O = ()> {
    link: RelayLink,
    make_driver: DriverFactory,
    secret: Secret,
    profile: Profile,
    purpose: JoinMode,
    /// The encoded rules and the seats to open the room with, until the room has rules.
    offer: Option<(Vec<u8>, Lineup)>,

    /// The latest welcome, and when it came.
    welcome: Option<(Welcome, Duration)>,
    rules: Option<RoomRules>,
    match_rules: Option<MatchRules>,
    roster: Roster,
    /// Whether a status has been sent since the latest roster came.
    has_answered_roster: bool,
    log: RoundLog,
    current: Option<OnlineMatch<O>>,
    previous_replay: Option<Replay>,
    notices: Vec<String>,
    failure: Option<Error>,
}

/// The rules of the next match.
pub(crate) struct RoomRules {
    pub sealed: MatchRules,
    /// A game of these rules that has just started, to describe them by.
    pub sample: Game,
    packed: Vec<u8>,
}

#[derive(Default)]
struct RoundLog {
    round: u32,
    bytes: Vec<u8>,
    played: usize,
    /// Whether there is more to play than there was time for.
    is_behind: bool,
}

impl<O: Observer> Client<O> {
    pub fn new(
        options: JoinOptions,
        handling: Handling,
        make_driver: DriverFactory,
        now: Duration,
    ) -> Result<Self> {
        // Each room gets a secret of its own, so that no relay learns one that works elsewhere.
        let identity =
            options.identity.map_or_else(|| random::<16>().map(Vec::from), |it| Ok(it.into()))?;
        let digest = Sha256::new_with_prefix(identity).chain_update(options.address.socket_url());
        let name = player_name(&options.name.unwrap_or_default());
        let offer = options.opening.map(|(rules, lineup)| rules.encode().map(|it| (it, lineup)));
        Ok(Self {
            link: RelayLink::new(options.address, now),
            make_driver,
            secret: *digest.finalize().first_chunk().expect("a digest has 32 bytes"),
            profile: Profile { name, handling, is_hidden: false },
            purpose: match offer {
                Some(_) => JoinMode::Open,
                None if options.only_watches => JoinMode::Watch,
                None => JoinMode::Join,
            },
            offer: offer.transpose()?,
            welcome: None,
            rules: None,
            match_rules: None,
            roster: Roster::default(),
            has_answered_roster: false,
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

    pub fn rules(&self) -> Option<&RoomRules> {
        self.rules.as_ref()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    fn member_id(&self) -> Option<u32> {
        self.welcome.map(|(welcome, _)| welcome.you)
    }

    /// The local player, as the relay last described them.
    pub fn local_member(&self) -> Option<&Member> {
        self.roster.member(self.member_id()?)
    }

    /// Whether the player has come to this room for the first time.
    pub fn is_new(&self) -> bool {
        self.welcome.is_some_and(|(welcome, _)| welcome.is_new)
    }

    pub fn is_host(&self) -> bool {
        self.member_id() == Some(self.roster.host)
    }

    /// Whether the player in a seat of the round is away, and may yet come back.
    pub fn is_away(&self, seat: usize) -> bool {
        let Some(OnlineMatch { round, .. }) = &self.current else { return false };
        let member = round.member_at(seat).and_then(|id| self.roster.member(id));
        member.is_some_and(|member| member.is_away) || round.is_silent(seat)
    }

    /// Whether the relay has ever let the player into the room.
    pub fn was_admitted(&self) -> bool {
        self.link.was_open
    }

    /// Whether the relay has ever said anything, be that a refusal.
    pub fn has_heard_relay(&self) -> bool {
        self.link.has_heard
    }

    pub fn is_reconnecting(&self) -> bool {
        self.link.broken_since.is_some()
    }

    /// Whether the connection is open, but the log is late with this machine's own moves.
    pub fn is_line_slow(&self, now: Duration) -> bool {
        let round = self.current.as_ref().map(|it| &it.round).filter(|it| !it.table.is_over());
        let local = round.and_then(|round| round.local.as_ref());
        self.link.is_in_match && local.is_some_and(|local| local.is_unheard(now))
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

    /// Plays an input in one of this machine's games at once.
    pub fn input(&mut self, seat: usize, input: Input, now: Duration) {
        if let Some(current) = self.current.as_mut().filter(|_| self.failure.is_none()) {
            current.round.input(seat, input, now);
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
            client.play_round(now)?;
            client.report_round(now);
            let Self { link, secret, profile, purpose, log, .. } = client;
            let back = JoinMode::Return { round: log.round, read: log.bytes.len() as u32 };
            let purpose = if link.was_open { back } else { *purpose };
            link.advance(now, || ToRelay::Hello {
                version: VERSION,
                secret: *secret,
                purpose,
                profile: profile.clone(),
            })?;
            client.send_moves(now);
            Ok(())
        });
    }

    pub fn next_wake(&self, now: Duration) -> Option<Duration> {
        let current = self.current.as_ref();
        let wakes = [
            Some(self.link.next_wake()),
            self.log.is_behind.then_some(now),
            current.and_then(|current| current.round.next_wake(self.link.is_open(), now)),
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
            ToMember::Welcome(welcome) => self.take_welcome(welcome, now),
            ToMember::Rules(packed) if self.rules.as_ref().is_none_or(|it| it.packed != packed) => {
                let pack = MatchRules::decode(&packed)?;
                let sealed = MatchRules::new(&pack);
                let rules = RoomRules { sealed, sample: pack.start(&Opening::default())?, packed };
                if self.rules.replace(rules).is_some() {
                    self.notices.push("The rules have changed for the next match.".to_owned());
                }
                self.offer = None;
            }
            ToMember::MatchRules(Some(packed)) => {
                self.match_rules = Some(MatchRules::new(&MatchRules::decode(&packed)?));
            }
            ToMember::MatchRules(None) => {
                self.match_rules = self.rules.as_ref().map(|rules| rules.sealed.clone());
            }
            ToMember::Roster(roster) => self.take_roster(roster),
            ToMember::Log { round, bytes } => {
                if round > self.log.round {
                    self.log = RoundLog { round, ..RoundLog::default() };
                }
                if round < self.log.round || self.log.bytes.len() + bytes.len() > MAX_LOG_BYTES {
                    return Err(invalid_message());
                }
                self.log.bytes.extend(bytes);
                self.start_round(now)?;
            }
            ToMember::Rules(_) | ToMember::Heartbeat => {}
        }
        Ok(())
    }

    fn take_welcome(&mut self, welcome: Welcome, now: Duration) {
        self.link.welcome();
        self.welcome = Some((Welcome { is_new: welcome.is_new || self.is_new(), ..welcome }, now));
        if let Some((rules, lineup)) = self.offer.clone().filter(|_| welcome.wants_rules) {
            self.link.enqueue(ToRelay::Lineup(lineup));
            self.link.enqueue(ToRelay::Rules(rules));
        }
        let current = self.current.as_mut().filter(|it| it.round.number == welcome.round);
        if let Some(local) = current.and_then(|current| current.round.local.as_mut()) {
            local.resend_after(welcome.heard);
        }
    }

    fn take_roster(&mut self, mut roster: Roster) {
        roster.members.iter_mut().for_each(|member| member.name = player_name(&member.name));
        roster.lineup.seats.iter_mut().for_each(|seat| seat.name = player_name(&seat.name));
        // A change that waits to be sent is newer than the relay's.
        if self.link.queue().any(|it| matches!(it, ToRelay::Lineup(_) | ToRelay::Options(_))) {
            roster.lineup = self.roster.lineup.clone();
        }
        let before = std::mem::replace(&mut self.roster, roster);
        if !before.members.is_empty() {
            self.notices.extend(self.roster.news_since(&before, self.member_id()));
        }
        self.has_answered_roster = false;
        self.link.is_in_match = self.local_member().is_some_and(|it| it.status.is_in_match());
    }

    /// Sets up the table, once a new round's log has come as far as its list of seats.
    fn start_round(&mut self, now: Duration) -> Result<()> {
        if self.log.played > 0 {
            return Ok(());
        }
        let (start, rest) = match postcard::take_from_bytes::<RoundStart>(&self.log.bytes) {
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(()),
            taken => taken.map_err(|_| invalid_message())?,
        };
        self.log.played = self.log.bytes.len() - rest.len();
        let (rules, number) =
            (self.match_rules.as_ref().ok_or_else(invalid_message)?, self.log.round);
        let has_seen_the_last = |it: &&OnlineMatch<O>| {
            it.round.number + 1 == number
                && it.round_ended.is_some()
                && it.is_over() == start.is_first
        };
        let known = self.current.as_ref().filter(has_seen_the_last).map(OnlineMatch::standings);
        let so_far = match self.welcome.filter(|(welcome, _)| welcome.round == number) {
            Some((it, when)) => (Duration::from_millis(it.elapsed.into()) + (now - when), it.heard),
            None => Default::default(),
        };
        let own = OwnPart { member: self.member_id(), make_driver: &self.make_driver, so_far, now };
        let next = OnlineMatch::start(number, start, rules, known, own)?;
        self.previous_replay = self.replay();
        self.current = Some(next);
        Ok(())
    }

    fn play_round(&mut self, now: Duration) -> Result<()> {
        let Some(current) = &mut self.current else { return Ok(()) };
        if current.round.number == self.log.round {
            let mut unread = &self.log.bytes[self.log.played..];
            self.log.is_behind = current.round.play_log(&mut unread, Budget::of(FRAME_WORK))?;
            self.log.played = self.log.bytes.len() - unread.len();
        }
        current.round.advance_local(now, Budget::of(FRAME_WORK));
        self.notices.extend(current.update(&self.roster, now));
        Ok(())
    }

    fn send_moves(&mut self, now: Duration) {
        let Some(OnlineMatch { round, .. }) = &mut self.current else { return };
        let is_playing = !round.table.is_over();
        while self.link.is_open()
            && let Some(actions) =
                round.local.as_mut().and_then(|it| it.next_packet(is_playing, now))
        {
            self.link.send(&ToRelay::Moves { round: round.number, actions }, now);
        }
    }

    /// Tells the relay that the match is over or, after a break, asks for its next round.
    fn report_round(&mut self, now: Duration) {
        let current = self.current.as_ref().filter(|it| it.round.number == self.roster.round);
        let Some((current, own)) = current.zip(self.local_member()) else { return };
        let has_rested = current.round_ended.is_some_and(|ended| now >= ended + BREAK);
        let status = match own.status {
            _ if self.has_answered_roster => return,
            status if status.is_in_match() && current.is_over() => MemberStatus::Waiting,
            MemberStatus::Playing if has_rested => MemberStatus::Continuing,
            _ => return,
        };
        self.set_status(status);
    }
}

/// What a member asks of the relay. Each is sent as soon as it can be.
impl<O: Observer> Client<O> {
    pub fn set_status(&mut self, status: MemberStatus) {
        let ended = self.current.as_ref().filter(|current| current.round_ended.is_some());
        let standings = ended.map(OnlineMatch::encoded_standings);
        self.link.enqueue(ToRelay::Status { round: self.log.round, status, standings });
        self.has_answered_roster = true;
    }

    /// Says that the player is ready, unless they are so or the relay has yet to answer.
    pub fn stay_ready(&mut self) {
        let is_idle =
            |it: &Member| matches!(it.status, MemberStatus::Watching | MemberStatus::Waiting);
        if !self.has_answered_roster
            && self.rules.is_some()
            && self.local_member().is_some_and(is_idle)
        {
            self.set_status(MemberStatus::Ready);
        }
    }

    pub fn set_profile(&mut self, name: &str, handling: Handling, is_hidden: bool) {
        let profile = Profile { name: player_name(name), handling, is_hidden };
        if std::mem::replace(&mut self.profile, profile) != self.profile {
            self.link.enqueue(ToRelay::Profile(self.profile.clone()));
        }
    }

    /// Sets the options of the player's own seat in the next match.
    pub fn set_options(&mut self, options: BTreeMap<String, String>) {
        let own = self.member_id().map(|member| Player::Person { member, is_second: false });
        if let Some(seat) = own.and_then(|own| self.roster.lineup.seat_of(own)) {
            self.roster.lineup.seats[seat].options.clone_from(&options);
            self.link.enqueue(ToRelay::Options(options));
        }
    }

    pub fn set_rules(&mut self, rules: &MatchRules) -> Result<()> {
        self.link.enqueue(ToRelay::Rules(rules.encode()?));
        Ok(())
    }

    pub fn set_lineup(&mut self, mut lineup: Lineup) {
        lineup.name_seats(|id| self.roster.member(id).map_or("", |member| &member.name));
        self.roster.lineup = lineup.clone();
        self.link.enqueue(ToRelay::Lineup(lineup));
    }

    pub fn remove(&mut self, member: u32) {
        self.link.enqueue(ToRelay::Remove(member));
    }

    pub fn start_now(&mut self) {
        self.link.enqueue(ToRelay::StartNow(self.roster.round));
    }
}

impl Roster {
    /// Returns a sentence for each who has come or gone, and for a new host.
    fn news_since(&self, before: &Self, own: Option<u32>) -> Vec<String> {
        let missing = |from: &Self, of: &Self, what: &str| {
            let members = of.members.iter().filter(|member| from.member(member.id).is_none());
            Vec::from_iter(members.map(|member| format!("{} has {what}.", member.name)))
        };
        let host =
            self.member(self.host).filter(|_| self.host != before.host).map(|host| {
                match Some(host.id) == own {
                    true => "You are the host now.".to_owned(),
                    false => format!("{} is the host now.", host.name),
                }
            });
        [missing(before, self, "joined"), missing(self, before, "left"), Vec::from_iter(host)]
            .concat()
    }
}
