//! The relay's limits.

use std::task::{Poll, Waker};
use std::time::Duration;

use super::super::MemberStatus;
use super::super::message::{JoinMode, Profile, ToMember, ToRelay, VERSION, decode, encode};
use super::super::relay::{Connection, Relay, RelayLimits};

const PLAY: ToRelay = ToRelay::Status { round: 0, status: MemberStatus::Ready, standings: None };

#[derive(Default)]
struct TestRelay {
    relay: Relay,
    now: Duration,
    arrivals: u8,
}

impl TestRelay {
    fn enter(&mut self, room: &str, name: &str, purpose: JoinMode) -> Connection {
        self.arrivals += 1;
        let (secret, name) = ([self.arrivals; 16], name.to_owned());
        let profile = Profile { name, ..Profile::default() };
        let mut client = Connection::new(room.to_owned(), self.now);
        self.send(&mut client, &ToRelay::Hello { version: VERSION, secret, purpose, profile });
        client
    }

    fn host(&mut self, room: &str) -> Connection {
        let mut client = self.enter(room, "Ann", JoinMode::Open);
        self.send(&mut client, &ToRelay::Rules(vec![1, 2, 3]));
        client
    }

    /// Returns the connections of two players in their first round.
    fn pair(&mut self, room: &str) -> [Connection; 2] {
        let mut clients = [self.host(room), self.enter(room, "Bo", JoinMode::Join)];
        clients.iter_mut().for_each(|client| self.send(client, &PLAY));
        clients
    }

    fn send(&mut self, client: &mut Connection, message: &ToRelay) {
        client.receive(&mut self.relay, Some(&encode(message)), self.now);
    }

    /// Sends moves at nearly the greatest rate, for so many seconds.
    fn flood(&mut self, client: &mut Connection, seconds: u32) {
        for _ in 0..8 * seconds {
            self.now += Duration::from_millis(125);
            self.send(client, &ToRelay::Moves { round: 1, actions: vec![0; 1000] });
        }
    }

    fn read(&mut self, client: &mut Connection) -> Vec<ToMember> {
        let next = || match client.next(&mut self.relay, Waker::noop(), self.now) {
            Poll::Ready(bytes) => decode(&bytes?),
            Poll::Pending => None,
        };
        std::iter::from_fn(next).collect()
    }

    fn is_closed(&mut self, client: &mut Connection) -> bool {
        self.read(client);
        client.next(&mut self.relay, Waker::noop(), self.now) == Poll::Ready(None)
    }

    #[track_caller]
    fn has_refused(&mut self, client: &mut Connection, words: &str) {
        let messages = self.read(client);
        assert!(
            matches!(&messages[..], [ToMember::Refusal(why)] if why.contains(words)),
            "{messages:?}"
        );
        assert!(self.is_closed(client));
    }

    fn roster(&mut self, client: &mut Connection) -> Vec<(String, MemberStatus)> {
        let roster = self.read(client).into_iter().find_map(|message| match message {
            ToMember::Roster(roster) => Some(roster),
            _ => None,
        });
        roster.unwrap().members.into_iter().map(|member| (member.name, member.status)).collect()
    }
}

#[test]
fn what_is_no_greeting_of_this_version_is_refused() {
    let (mut test, heartbeat) = (TestRelay::default(), encode(&ToRelay::Heartbeat));
    for (bytes, why) in [
        (&[0, VERSION - 1, 9][..], "needs an update"),
        (b"{}", "no sense"),
        (&heartbeat, "out of turn"),
    ] {
        let mut client = Connection::new("room".into(), test.now);
        client.receive(&mut test.relay, Some(bytes), test.now);
        test.has_refused(&mut client, why);
    }
}

#[test]
fn a_guest_opens_no_room_and_takes_no_others_place() {
    let mut test = TestRelay::default();
    let mut host = test.host("room");
    let mut lost = test.enter("other", "Bo", JoinMode::Join);
    test.has_refused(&mut lost, "there is no room `other`");
    let mut impostor = test.enter("room", "Ann", JoinMode::Return { round: 0, read: 0 });
    test.has_refused(&mut impostor, "no longer has your place");
    let mut usurper = test.enter("room", "Bo", JoinMode::Open);
    test.send(&mut usurper, &ToRelay::Rules(vec![9]));
    assert!(
        test.read(&mut host)
            .iter()
            .any(|it| matches!(it, ToMember::Rules(rules) if *rules == [1, 2, 3]))
    );
}

#[test]
fn rooms_members_and_seats_have_limits() {
    let mut test = TestRelay {
        relay: Relay::new(RelayLimits { rooms: 1, ..RelayLimits::default() }),
        ..TestRelay::default()
    };
    let mut host = test.host("room");
    let mut second = test.enter("other", "Bo", JoinMode::Open);
    test.has_refused(&mut second, "the relay is full");
    for _ in 1..32 {
        test.enter("room", "Guest", JoinMode::Join);
    }
    let mut last = test.enter("room", "Guest", JoinMode::Join);
    test.has_refused(&mut last, "the room is full, with 32");
    assert_eq!(test.roster(&mut host).iter().filter(|it| it.1 == MemberStatus::Waiting).count(), 8);
}

#[test]
fn an_empty_room_gives_up_its_place() {
    let mut test = TestRelay {
        relay: Relay::new(RelayLimits { rooms: 1, ..RelayLimits::default() }),
        ..TestRelay::default()
    };
    let mut leaver = test.host("first");
    test.send(&mut leaver, &ToRelay::Leave);
    test.host("second").hang_up(&mut test.relay, test.now);
    test.now += Duration::from_secs(31);
    test.relay.sweep(test.now);
    let mut third = test.host("third");
    assert!(!test.is_closed(&mut third));
}

#[test]
fn names_are_short_safe_to_print_and_distinct() {
    let mut test = TestRelay::default();
    let mut host = test.host("room");
    for name in ["Ann", " ", "\x1b[2J\u{202e}", &"x".repeat(500)] {
        test.enter("room", name, JoinMode::Join);
    }
    let names = Vec::from_iter(test.roster(&mut host).into_iter().map(|(name, _)| name));
    assert_eq!(names, ["Ann", "Ann 2", "Player", "�[2J�", &"x".repeat(24)]);
}

#[test]
fn a_flood_or_a_long_message_puts_out_its_sender_alone() {
    let mut test = TestRelay::default();
    let [mut host, mut flooder] = test.pair("room");
    (0..2000).for_each(|_| test.send(&mut flooder, &ToRelay::Heartbeat));
    test.has_refused(&mut flooder, "8192 bytes a second");
    assert!(!test.is_closed(&mut host));
    test.send(&mut host, &ToRelay::Moves { round: 1, actions: vec![0; 1025] });
    test.has_refused(&mut host, "past its limit");
}

#[test]
fn silence_closes_a_connection_and_an_idle_hour_a_room() {
    let mut test = TestRelay::default();
    let (mut mute, mut host) = (Connection::new("room".into(), test.now), test.host("room"));
    for second in 1..=3600 {
        test.now += Duration::from_secs(1);
        test.send(&mut host, &ToRelay::Heartbeat);
        test.relay.sweep(test.now);
        assert_eq!((test.is_closed(&mut mute), test.is_closed(&mut host)), (second > 10, false));
    }
    test.relay.sweep(test.now + Duration::from_secs(1));
    test.has_refused(&mut host, "for an hour");
}

#[test]
fn a_slow_reader_is_later_sent_all_of_the_log_in_small_parts() {
    let mut test = TestRelay::default();
    let [mut talker, mut reader] = test.pair("room");
    test.flood(&mut talker, 20);
    test.send(&mut reader, &ToRelay::Heartbeat);
    let lengths = test.read(&mut reader).into_iter().map(|message| match message {
        ToMember::Log { bytes, .. } => bytes.len(),
        _ => 0,
    });
    let lengths = Vec::from_iter(lengths);
    assert!(lengths.iter().sum::<usize>() > 160_000 && lengths.iter().max() == Some(&4096));
}

#[test]
fn when_memory_is_short_the_largest_room_closes_and_no_other() {
    let limits = RelayLimits { spare_bytes: 100 << 10, ..RelayLimits::default() };
    let mut test = TestRelay { relay: Relay::new(limits), ..TestRelay::default() };
    let ([mut hog, _], [mut modest, _]) = (test.pair("large"), test.pair("small"));
    test.flood(&mut hog, 60);
    test.flood(&mut modest, 45);
    test.relay.sweep(test.now);
    test.has_refused(&mut hog, "no more memory");
    assert!(!test.is_closed(&mut modest));
}

#[test]
fn a_round_has_a_limit_on_its_log() {
    let mut test = TestRelay::default();
    let [mut talker, _] = test.pair("room");
    test.flood(&mut talker, 2100);
    test.has_refused(&mut talker, "the limit of 16 MiB");
}
