//! Honest players, on a bad network.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::{any, prop_oneof};
use proptest::sample::select;
use rand::RngExt;

use super::super::message::{JoinMode, Profile, ToRelay, VERSION, encode};
use super::super::relay::Relay;
use super::super::simulation::{
    Machine, Network, fuzz_messages, fuzz_relay, open_seats, quick_rules,
};
use super::super::{MemberStatus, OnlineMatch};
use crate::bot::BotLevel;
use crate::random::for_all;
use crate::table::Player;
use crate::table::tests::{amounts_in, sparring};
use crate::versus::{Lineup, MatchRules};
use crate::{Catalog, Choice, Key, Replay};

fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// How often each trouble was tried, and how many messages arrived.
#[derive(Debug, Default)]
struct Tried {
    drops: usize,
    reloads: usize,
    messages: usize,
}

impl Network {
    /// Plays the round to its end, with a late watcher, and with lines and machines that fail.
    fn play_through_trouble(&mut self, tried: &mut Tried) {
        let players = self.machines.len();
        self.wait(3.0);
        self.enter("Late", None, false);
        // Attacks wait only so long for one machine in a round.
        let mut cuts = vec![0; players + 1];
        let is_decided = |it: &Machine| it.client.table().is_some_and(|it| it.winners().is_some());
        while !self.machines.iter().all(is_decided) {
            assert!(self.now < seconds(900), "the round does not end");
            let (now, member) = (self.now, self.dice.random_range(0..=players));
            let machine = &mut self.machines[member];
            assert_eq!(machine.client.failure(), None);
            let is_well = !machine.client.is_reconnecting() && now > machine.cut_until + seconds(8);
            let mut until =
                |millis| now + Duration::from_millis(self.dice.random_range(50..millis));
            let (cut_until, stalled_until) =
                (until(if cuts[member] == 0 { 24_000 } else { 6000 }), until(3000));
            match self.dice.random_range(0..12) {
                0 if is_well && cuts[member] < 2 => {
                    (machine.cut_until, tried.drops) = (cut_until, tried.drops + 1);
                    cuts[member] += 1;
                }
                1 | 2 => machine.stalled_until = stalled_until,
                3 if is_well && !is_decided(machine) => {
                    (machine.cut_until, tried.reloads) = (now, tried.reloads + 1);
                    self.reload(member);
                }
                _ => {}
            }
            self.wait(0.5);
        }
    }

    /// Checks that every member, and every player's replay, tells the same of the round.
    #[track_caller]
    fn assert_all_agree(&self, seed: u64, tried: &mut Tried) {
        let account = |machine: &Machine| {
            let round = &machine.current().round;
            let reports = (0..round.table.seats.len()).map(|seat| round.logged(seat).report());
            (round.table.winners().map(<[_]>::to_vec), Vec::from_iter(reports))
        };
        let (winners, reports) = account(&self.machines[0]);
        for machine in &self.machines {
            assert_eq!(machine.client.failure(), None, "seed {seed}");
            assert!(
                machine.notices.iter().all(|it| it == "Late has joined."),
                "seed {seed}: {:?}",
                machine.notices
            );
            assert!(account(machine) == (winners.clone(), reports.clone()), "seed {seed}");
            let Some(replay) = machine.client.replay() else { continue };
            let replay = Replay::decode(&replay.encode().unwrap()).unwrap();
            assert_eq!(replay.match_info.as_ref().unwrap().winners(), winners.as_deref());
            tried.messages += amounts_in(&replay).len();
            let seat = machine.current().round.table.own_seat.unwrap();
            assert_eq!(replay.verify().unwrap().game().report(), reports[seat], "seed {seed}");
        }
    }
}

#[test]
fn all_agree_through_delays_stalls_drops_and_reloads() {
    let mut tried = Tried::default();
    for seed in 0..24 {
        let (mut network, players) = (Network::new(seed), [2, 2, 3, 2, 4, 8][seed as usize % 6]);
        network.delays = 0..=[0, 100, 250, 500][seed as usize % 4];
        network.gather(players, (quick_rules(seed, &[]), open_seats(players, 1)), true);
        network.play_through_trouble(&mut tried);
        network.assert_all_agree(seed, &mut tried);
    }
    assert!(tried.messages > 200 && tried.drops > 30 && tried.reloads > 20, "{tried:?}");
}

#[test]
fn eight_seats_in_teams_agree_on_items_and_royale_through_the_same() {
    let mut tried = Tried::default();
    for seed in 0..4 {
        let (mut network, mut lineup) = (Network::new(seed), open_seats(8, 1));
        network.delays = 0..=[0, 100, 250, 500][seed as usize % 4];
        let (teams, people) = ([2, 4][seed as usize / 2], [8, 5][seed as usize % 2]);
        for (index, seat) in (0..).zip(&mut lineup.seats) {
            seat.team = Some(index % teams);
            seat.player =
                if index < people { seat.player } else { Player::Bot(BotLevel::default()) };
            let target = ["anyone", "highest", "attackers"][usize::from(index) % 3];
            seat.options.insert("target".into(), target.into());
        }
        network.gather(people.into(), (quick_rules(seed, &["items", "royale"]), lineup), true);
        network.play_through_trouble(&mut tried);
        network.assert_all_agree(seed, &mut tried);
        let table = &network.machines[0].current().round.table;
        assert!(table.teams().iter().any(|team| Some(&team[..]) == table.winners()), "seed {seed}");
    }
    assert!(tried.messages > 150 && tried.drops > 5 && tried.reloads > 5, "{tried:?}");
}

#[test]
fn a_key_moves_the_players_own_piece_at_once() {
    let mut network = Network::sparring(2, 200, 1);
    let column = |side: &crate::table::Seat| side.game().report().piece.unwrap().cells[0][0];
    let seen_by_other =
        |network: &Network| column(&network.machines[1].current().round.table.seats[0]);
    let before = column(network.own(0));
    network.tap(0, Key::Left);
    assert_eq!((column(network.own(0)), seen_by_other(&network)), (before - 1, before));
    network.wait(0.6);
    assert_eq!(seen_by_other(&network), before - 1);
}

#[test]
fn attacks_that_cross_on_the_way_cancel() {
    for (first, second, between) in [(0, 1, 0.0), (1, 0, 0.0), (0, 1, 0.2), (1, 0, 0.38)] {
        let mut network = Network::sparring(2, 200, 1);
        network.tap(first, Key::Hold);
        network.wait(between);
        network.tap(second, Key::Flip);
        network.wait(2.0);
        assert_eq!([network.received(first), network.received(second)], [vec![], vec![2]]);
    }
}

#[test]
fn attacks_that_do_not_cross_both_arrive() {
    let mut network = Network::sparring(2, 200, 1);
    network.tap(0, Key::Hold);
    network.wait(0.6);
    network.tap(1, Key::Flip);
    network.wait(0.6);
    assert_eq!([network.received(0), network.received(1)], [[1], [3]]);
}

#[test]
fn the_one_who_lasts_longer_wins_whoever_is_heard_first() {
    let mut network = Network::sparring(2, 0, 1);
    network.machines[1].cut_until = network.now + seconds(3);
    network.top_out(1);
    network.top_out(0);
    network.wait(8.0);
    assert_eq!(network.winners(), [Some(0); 2]);
}

#[test]
fn one_who_reaches_the_goal_after_the_round_was_lost_is_no_winner_in_any_replay() {
    // The stalled line is the winner's, a loser's, or that of one who holds up the verdict.
    for stalled in 0..3 {
        let mut network = Network::sparring(3, 50, 1);
        network.machines[stalled].cut_until = network.now + seconds(3);
        network.tap(0, Key::Cw);
        network.wait(1.0);
        network.tap(1, Key::Cw);
        network.wait(12.0);
        assert_eq!(network.winners(), [Some(0); 3]);
        for machine in &network.machines {
            let replay =
                Replay::decode(&machine.client.replay().unwrap().encode().unwrap()).unwrap();
            assert_eq!(replay.match_info.as_ref().unwrap().winners(), Some(&[0][..]));
            assert!(replay.verify().is_ok(), "with line {stalled} stalled");
        }
    }
}

#[test]
fn a_drawn_round_counts_for_nobody_and_another_follows() {
    let mut catalog = Catalog::default();
    let ends = "if game.ticks == 300 then game:finish 'time up' end";
    catalog.add_file(
        "mods/brief.lua",
        format!("return function(pack) pack:on('tick', function(game) {ends} end) end"),
    );
    let choice = Choice { mods: vec!["brief".into()], ..Choice::new("modern") };
    let mut network = Network::new(0);
    network.gather(2, (MatchRules::new(&catalog.load(&choice).unwrap()), open_seats(2, 1)), false);
    network.wait(7.0);
    for machine in &network.machines {
        assert_eq!(
            (machine.current().round.table.winners(), machine.current().is_over()),
            (Some(&[][..]), false)
        );
    }
    network.wait(4.0);
    network.tap(1, Key::Drop);
    network.wait(6.0);
    for machine in &network.machines {
        let wins = Vec::from_iter(machine.current().series.players.iter().map(|it| it.wins));
        assert_eq!(
            (machine.current().round.number, wins, machine.winner()),
            (2, vec![0, 1], Some(1))
        );
    }
}

#[test]
fn one_who_drops_can_come_back_and_is_then_attacked() {
    let mut network = Network::sparring(2, 50, 1);
    network.machines[1].cut_until = network.now + seconds(29);
    network.tap(0, Key::Hold);
    network.wait(20.0);
    assert!(network.machines[0].client.is_away(1) && network.machines[1].client.is_reconnecting());
    network.wait(18.0);
    assert!(
        !network.machines[0].client.is_away(1) && !network.machines[1].client.is_reconnecting()
    );
    assert_eq!((network.received(1), network.winners()), (vec![3], vec![None; 2]));
}

#[test]
fn one_who_never_comes_back_ends_nobody_elses_match() {
    let mut network = Network::sparring(3, 50, 1);
    // It is the host.
    network.machines[0].cut_until = Duration::MAX;
    network.wait(44.0);
    assert!(network.machines[0].failure().contains("the relay at ws://relay is gone"));
    assert_eq!(network.machines[1].notices, ["Ann is out of the match."]);
    assert_eq!(network.winners()[1..], [None; 2]);
    network.top_out(1);
    network.wait(1.0);
    assert_eq!(network.winners()[1..], [Some(2); 2]);
}

#[test]
fn a_relay_that_is_gone_loses_no_replay() {
    let mut network = Network::sparring(2, 50, 1);
    network.tap(1, Key::Drop);
    network.wait(1.0);
    network.relay = Relay::default();
    network.wait(1.0);
    for machine in &network.machines {
        assert!(
            machine.failure().contains("the relay has been restarted"),
            "{}",
            machine.failure()
        );
        let replay = machine.client.replay().unwrap();
        assert_eq!(replay.match_info.as_ref().unwrap().winners(), None);
        assert_eq!(replay.into_wells().remove(1).verify().unwrap().game().report().locked, 1);
    }
}

#[test]
fn a_match_goes_on_by_itself_until_one_has_won_enough_and_a_newcomer_waits_for_the_next() {
    let mut network = Network::sparring(2, 50, 2);
    network.top_out(0);
    network.wait(5.0);
    network.enter("Cy", None, false);
    network.machines[2].client.set_status(MemberStatus::Ready);
    let mut deals = Vec::new();
    for loser in [1, 0] {
        assert_eq!(network.machines[2].winner(), None);
        deals.push(network.own(0).game().report().queue);
        network.top_out(loser);
        network.wait(5.0);
    }
    assert_ne!(deals[0], deals[1]);
    for machine in &network.machines {
        let wins = Vec::from_iter(machine.current().series.players.iter().map(|it| it.wins));
        assert_eq!(
            (machine.current().round.number, wins, machine.winner()),
            (3, vec![1, 2], Some(1))
        );
    }

    (0..2).for_each(|member| network.machines[member].client.set_status(MemberStatus::Ready));
    network.wait(1.0);
    let OnlineMatch { series, round, .. } = network.machines[0].current();
    assert_eq!(
        (round.table.names.clone(), series.players[1].wins),
        (["Ann", "Bo", "Cy"].map(String::from).into(), 0)
    );
}

#[test]
fn one_who_leaves_between_rounds_gives_up_the_match() {
    let mut network = Network::sparring(2, 50, 3);
    network.top_out(0);
    network.wait(1.0);
    network.machines[1].client.leave(network.now);
    network.wait(5.0);
    assert_eq!(network.machines[0].winner(), Some(0));
    assert_eq!(network.machines[0].client.local_member().unwrap().status, MemberStatus::Waiting);
}

#[test]
fn a_guests_own_rules_are_never_sent() {
    let mut network = Network::new(0);
    network.tamperer =
        Box::new(|member, is_up, bytes| assert!(member == 0 || !is_up || bytes.len() < 64));
    network.enter("Ann", Some((quick_rules(0, &[]), open_seats(2, 1))), false);
    network.enter("Bo", Some((sparring(), Lineup::default())), false);
    assert_eq!(
        network.machines[1].client.rules().unwrap().sealed.bundle.script_names(),
        ["modern", "versus"]
    );
}

#[test]
fn damaged_messages_do_no_harm() {
    let unharmed = std::cell::Cell::new(0);
    for_all(200, vec((0..120u8, 0..24u8, any::<u8>(), any::<u8>()), 0..3), |edits| {
        unharmed.set(unharmed.get() + u32::from(fuzz_messages(edits)));
    });
    assert!((20..180).contains(&unharmed.get()), "{} of 200", unharmed.get());
}

#[test]
fn messages_in_any_order_do_the_relay_no_harm() {
    let hello = |secret| {
        let (secret, purpose, profile) = ([secret; 16], JoinMode::Open, Profile::default());
        encode(&ToRelay::Hello { version: VERSION, secret, purpose, profile })
    };
    let status = |round, status| encode(&ToRelay::Status { round, status, standings: None });
    let (ready, rules) = (status(0, MemberStatus::Ready), encode(&ToRelay::Rules(vec![1])));
    let later = [
        ToRelay::Moves { round: 1, actions: vec![1] },
        ToRelay::Lineup(open_seats(8, 1)),
        ToRelay::Lineup(Lineup::of([Player::SECOND; 8], 0)),
        ToRelay::Remove(2),
        ToRelay::StartNow(1),
        ToRelay::Leave,
    ];
    let statuses = [MemberStatus::Watching, MemberStatus::Continuing].map(|it| status(1, it));
    let later = later.iter().map(encode).chain(statuses).chain([hello(2)]);
    let opening = [(0, hello(0)), (0, rules), (1, hello(1)), (0, ready.clone()), (1, ready)];
    let known = opening.iter().map(|it| it.1.clone()).chain(later);
    let message = prop_oneof![9 => select(Vec::from_iter(known)), 1 => vec(any::<u8>(), 0..30)];
    let deeds = vec((0..3u8, 0..220u8, proptest::option::weighted(0.9, message)), 0..40);
    for_all(500, deeds, |deeds| {
        let opening = opening.iter().map(|(line, bytes)| (*line, 0, Some(bytes.clone())));
        assert!(fuzz_relay(opening.chain(deeds).collect()) >= 2);
    });
}
