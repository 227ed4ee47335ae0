//! A relay and its members on a made-up network, for the tests and the fuzzer.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::task::{Poll, Waker};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::message::{ToMember, decode};
use super::relay::{Connection, Relay};
use super::{Address, Client, JoinOptions, MemberStatus, SocketEvent, SocketRequest};
use crate::bot::{Bot, Effort, MoveNoise, Tempo, Thinker, ThinkerConfig};
use crate::table::{Driver, Player, SeatPlan};
use crate::text::is_unprintable;
use crate::versus::{Lineup, MatchRules, with_versus_mod};
use crate::{Catalog, Choice, Controls, Handling, Recorder, Replay};

pub(super) const FRAME: Duration = Duration::from_millis(20);

/// Changes a message on its way, given whose it is and whether it is going to the relay.
type Tamperer = Box<dyn FnMut(usize, bool, &mut Vec<u8>)>;

pub(super) struct Network {
    pub now: Duration,
    pub relay: Relay,
    pub machines: Vec<Machine>,
    /// The delay of each message, in milliseconds.
    pub delays: RangeInclusive<u64>,
    pub dice: Xoshiro256PlusPlus,
    pub tamperer: Tamperer,
}

/// One member's machine.
pub(super) struct Machine {
    pub client: Client,
    pub notices: Vec<String>,
    /// The machine does nothing at all until this time.
    pub stalled_until: Duration,
    /// Until this time its messages are lost both ways, and neither end is told.
    pub cut_until: Duration,
    socket: Option<SimulatedSocket>,
    /// The member's name, and whether a bot plays for them.
    #[cfg(test)]
    identity: (String, bool),
}

struct SimulatedSocket {
    line: Connection,
    is_cut: bool,
    is_closed: bool,
    up: VecDeque<(Duration, Vec<u8>)>,
    down: VecDeque<(Duration, SocketEvent)>,
}

/// Rules on which careless bots attack often, and soon lose.
pub(super) fn quick_rules(seed: u64, mods: &[&str]) -> MatchRules {
    let mut choice = with_versus_mod(Choice::new("modern"));
    (choice.setup.seed, choice.setup.size) = (seed, Some((6, 12)));
    choice.mods.extend(mods.iter().map(|&name| name.to_owned()));
    choice.setup.options.insert("attacks".into(), "lines".into());
    MatchRules::new(&Catalog::default().load(&choice).expect("the bundled rules load"))
}

fn careless_bot(game: Recorder) -> crate::Result<Driver> {
    let seat = game.game().rules().seat;
    let thinker = Thinker::new(&ThinkerConfig::for_replay(&game.replay(), None, Effort(1)))?;
    let thinker = thinker.with_noise(MoveNoise { seed: seat.into(), strength: 400 });
    Ok(Driver::bot(game, Bot::with_adviser(Tempo::Every(3), Box::new(thinker))))
}

/// The opener's seat, and open ones to make so many in all.
pub(super) fn open_seats(seats: usize, first_to: u32) -> Lineup {
    Lineup::of(
        (0..seats).map(|seat| if seat == 0 { Player::FIRST } else { Player::Open }),
        first_to,
    )
}

fn new_client(
    name: &str,
    opening: Option<(MatchRules, Lineup)>,
    has_bot: bool,
    now: Duration,
) -> Client {
    let address = Address::parse("ws://relay/room", "").expect("it is an address");
    let (name, identity) = (Some(name.to_owned()), Some(name.to_owned()));
    let options = JoinOptions { name, identity, opening, ..JoinOptions::guest(address) };
    let make_driver = move |game, plan: &SeatPlan| match plan.player {
        Player::Person { .. } if !has_bot => Ok(Driver::Keys(Recorder::into(game))),
        _ => careless_bot(game),
    };
    Client::new(options, Handling::default(), Box::new(make_driver), now)
        .expect("the rules are small")
}

impl Network {
    pub fn new(seed: u64) -> Self {
        Self {
            now: Duration::ZERO,
            relay: Relay::default(),
            machines: Vec::new(),
            delays: 0..=0,
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            tamperer: Box::new(|_, _, _| {}),
        }
    }

    /// With no bot, only the test's own inputs move the member's pieces.
    pub fn enter(&mut self, name: &str, opening: Option<(MatchRules, Lineup)>, has_bot: bool) {
        self.machines.push(Machine {
            client: new_client(name, opening, has_bot, self.now),
            notices: Vec::new(),
            stalled_until: Duration::ZERO,
            cut_until: Duration::ZERO,
            socket: None,
            #[cfg(test)]
            identity: (name.to_owned(), has_bot),
        });
        self.wait(1.5);
    }

    /// Gives a member a new client that remembers nothing but who it is, as a page's reload does.
    #[cfg(test)]
    pub fn reload(&mut self, member: usize) {
        let Machine { client, identity: (name, has_bot), socket, .. } = &mut self.machines[member];
        socket.take().into_iter().for_each(|old| old.line.hang_up(&mut self.relay, self.now));
        *client = new_client(name, None, *has_bot, self.now);
    }

    /// Fills a room with this many players, all ready.
    pub fn gather(&mut self, players: usize, opening: (MatchRules, Lineup), has_bots: bool) {
        let mut opening = Some(opening);
        for name in ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"].iter().take(players) {
            self.enter(name, opening.take(), has_bots);
        }
        for machine in &mut self.machines {
            machine.client.set_status(MemberStatus::Ready);
            machine.notices.clear();
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds / FRAME.as_secs_f64()) as u32).for_each(|_| self.step());
    }

    pub fn step(&mut self) {
        self.now += FRAME;
        if self.now.subsec_millis() == 0 {
            self.relay.sweep(self.now);
        }
        (0..self.machines.len()).for_each(|member| self.step_one(member));
    }

    fn step_one(&mut self, member: usize) {
        let Self { now, relay, machines, delays, dice, tamperer } = self;
        let (now, machine) = (*now, &mut machines[member]);
        let mut arrival = || now + Duration::from_millis(dice.random_range(delays.clone()));
        if let Some(socket) = &mut machine.socket {
            socket.is_cut |= now < machine.cut_until;
            while let Some((_, bytes)) = socket.up.pop_front_if(|(time, _)| *time <= now) {
                if !socket.is_cut && !socket.is_closed {
                    socket.line.receive(relay, Some(&bytes), now);
                }
            }
            while !socket.is_closed
                && let Poll::Ready(next) = socket.line.next(relay, Waker::noop(), now)
            {
                socket.is_closed = next.is_none();
                let event = next.map_or(SocketEvent::Closed("it closed".into()), |mut bytes| {
                    tamperer(member, false, &mut bytes);
                    SocketEvent::Received(bytes)
                });
                socket.down.push_back((arrival(), event));
            }
            if socket.is_closed {
                socket.line.hang_up(relay, now);
            }
        }
        if now < machine.stalled_until {
            return;
        }

        while let Some(socket) = machine.socket.as_mut().filter(|socket| !socket.is_cut)
            && let Some((_, event)) = socket.down.pop_front_if(|(time, _)| *time <= now)
        {
            machine.client.handle_event(event, now);
        }
        machine.client.advance(now);
        machine.notices.extend(machine.client.take_notices());
        for request in machine.client.take_requests() {
            match (request, &mut machine.socket) {
                (SocketRequest::Open(_), socket) => {
                    let (line, up, down) =
                        (Connection::new("room".into(), now), [].into(), [].into());
                    let new = SimulatedSocket { line, is_cut: false, is_closed: false, up, down };
                    socket.replace(new).into_iter().for_each(|old| old.line.hang_up(relay, now));
                }
                (SocketRequest::Send(mut bytes), Some(socket)) => {
                    tamperer(member, true, &mut bytes);
                    socket.up.push_back((arrival(), bytes));
                }
                _ => {}
            }
        }
    }
}

/// Plays a few seconds of a match, with some of its messages changed. Each edit is the number of a
/// message, a place in it, a kind and a byte. Nothing may panic, and nothing shown may steer a
/// terminal. Returns whether everyone is still in the room.
pub fn fuzz_messages(edits: Vec<(u8, u8, u8, u8)>) -> bool {
    let (mut network, mut count) = (Network::new(0), 0u8);
    network.tamperer = Box::new(move |_, _, bytes| {
        count = count.wrapping_add(1);
        for &(_, place, kind, byte) in edits.iter().filter(|edit| edit.0 == count) {
            let place = usize::from(place) % (bytes.len() + 1);
            match kind % 4 {
                0 if place < bytes.len() => bytes[place] = byte,
                1 => bytes.truncate(place),
                2 => _ = bytes.splice(place..place, [0xff; 3]),
                _ => bytes.insert(place, byte),
            }
        }
    });
    network.gather(2, (quick_rules(0, &[]), open_seats(2, 1)), true);
    network.wait(4.0);
    for Machine { client, notices, .. } in &network.machines {
        let failure = client.failure().map(|error| error.to_string().replace('\n', " "));
        let names = client.roster().members.iter().map(|member| &member.name);
        for text in notices.iter().chain(&failure).chain(names) {
            assert!(!text.contains(is_unprintable), "{text:?} is not safe to print");
        }
        if let Some(replay) = client.replay() {
            let bytes = replay.encode().expect("a short round fits a file");
            Replay::decode(&bytes).and_then(Replay::verify).expect("the replay verifies");
        }
    }
    network.machines.iter().all(|machine| machine.client.failure().is_none())
}

/// Gives the relay alone any bytes, which is far quicker. Each step is a connection, the seconds
/// that pass first, and a message or else a dropped line. All that the relay says must be readable.
/// Returns how many messages of a round's log that was.
pub fn fuzz_relay(steps: Vec<(u8, u8, Option<Vec<u8>>)>) -> usize {
    let (mut relay, mut now, mut logs) = (Relay::default(), Duration::ZERO, 0);
    let mut lines: [Option<Connection>; 12] = Default::default();
    for (place, seconds, message) in steps {
        now += Duration::from_secs(seconds.saturating_sub(200).into());
        relay.sweep(now);
        let slot = &mut lines[usize::from(place) % 12];
        let line = slot.get_or_insert_with(|| Connection::new("room".into(), now));
        match message {
            Some(bytes) => line.receive(&mut relay, Some(&bytes), now),
            None => slot.take().into_iter().for_each(|line| line.hang_up(&mut relay, now)),
        }
        for slot in &mut lines {
            while let Some(line) = slot
                && let Poll::Ready(next) = line.next(&mut relay, Waker::noop(), now)
            {
                match next.map(|bytes| decode(&bytes).expect("the relay's message is readable")) {
                    Some(message) => logs += usize::from(matches!(message, ToMember::Log { .. })),
                    None => slot.take().into_iter().for_each(|line| line.hang_up(&mut relay, now)),
                }
            }
        }
    }
    logs
}
