//! Peers and relays that do not keep to the rules.

use super::super::SocketEvent;
use super::super::message::{Claim, LogEntry, SeatAction, ToMember, ToRelay, decode, encode};
use super::super::simulation::Network;
use crate::game::Step;
use crate::versus::MatchRules;
use crate::{Catalog, Choice, Input, Key};

impl Network {
    /// From now on, changes the words that the second member sends.
    fn lie(&mut self, mut change: impl FnMut(&mut Vec<SeatAction>) + 'static) {
        self.tamperer = Box::new(move |member, is_up, bytes| {
            if let (1, true, Some(ToRelay::Moves { round, actions })) =
                (member, is_up, decode(bytes))
            {
                let mut actions = decode(&actions).unwrap();
                change(&mut actions);
                *bytes = encode(&ToRelay::Moves { round, actions: encode(&actions) });
            }
        });
    }

    #[track_caller]
    fn has_put_out_the_liar(&self, why: &str) {
        for machine in &self.machines {
            assert_eq!(machine.notices, [format!("Bo is out: {why}.")]);
        }
        assert_eq!(self.own(1).game().report().outcome.as_deref(), Some("lost"));
    }
}

const DIFFERS: &str = "their well does not go as their machine claims";

#[test]
fn a_well_that_drifts_is_noticed_within_seconds_and_the_others_play_on() {
    let mut network = Network::sparring(3, 50, 3);
    network.lie(|actions| actions.retain(|word| !matches!(word, SeatAction::Input(_))));
    network.tap(1, Key::Left);
    network.wait(2.5);
    network.has_put_out_the_liar(DIFFERS);
    assert_eq!(network.winners(), [None; 3]);
    network.top_out(0);
    network.wait(1.0);
    assert!(network.machines.iter().all(|machine| machine.winner() == Some(2)));
}

#[test]
fn an_attack_that_was_not_made_or_is_not_claimed_does_not_arrive() {
    let lies: [fn(&mut Vec<SeatAction>); 2] = [
        |actions| actions.retain(|word| !matches!(word, SeatAction::Claim(_))),
        |actions| {
            for word in actions {
                if let SeatAction::Claim(Claim { sent, .. }) = word {
                    *sent += 20;
                }
            }
        },
    ];
    for lie in lies {
        let mut network = Network::sparring(2, 50, 1);
        network.lie(lie);
        network.tap(1, Key::Flip);
        network.wait(1.0);
        network.has_put_out_the_liar(DIFFERS);
        assert_eq!((network.received(0), network.winners()), (vec![], vec![Some(0); 2]));
    }
}

#[test]
fn words_that_no_honest_machine_sends_put_it_out() {
    let babbles = "their machine sent moves that make no sense";
    for (word, why) in [
        (SeatAction::Ticks(u16::MAX), "their well runs faster than the clock"),
        (SeatAction::Input(Input::End { won: true }.code()), babbles),
        (SeatAction::Input(u32::MAX - 1), babbles),
        (SeatAction::Dispute(9), babbles),
        (SeatAction::Input(Input::Receive(1).code()), babbles),
        (SeatAction::Seat(0), babbles),
        (SeatAction::Receive, DIFFERS),
        (SeatAction::Dispute(0), "their machine sees Ann's well otherwise than this one"),
    ] {
        let mut network = Network::sparring(2, 50, 1);
        network.lie(move |actions| actions.push(word));
        network.wait(1.0);
        network.has_put_out_the_liar(why);
        assert!(network.machines[0].current().round.table.seats[1].game().report().ticks < 200);
    }
}

#[test]
fn one_who_stops_their_clock_is_put_out() {
    let mut network = Network::sparring(2, 50, 1);
    network.lie(Vec::clear);
    network.top_out(0);
    network.wait(47.0);
    network.has_put_out_the_liar("their well is 45 seconds behind");
    assert_eq!(network.winners(), [Some(0); 2]);
}

#[test]
fn one_who_plays_on_but_puts_off_an_attack_is_out_within_six_seconds() {
    let mut network = Network::sparring(2, 50, 1);
    network.lie(|actions| {
        actions.retain(|word| !matches!(word, SeatAction::Receive | SeatAction::Claim(_)));
    });
    network.tap(0, Key::Hold);
    network.wait(4.5);
    assert_eq!(network.winners(), [None; 2]);
    network.wait(1.5);
    network.has_put_out_the_liar("their well is too slow to take attacks");
}

#[test]
fn a_well_that_differs_on_one_machine_alone_is_told_of_on_both() {
    let mut network = Network::sparring(2, 50, 3);
    network.machines[0].client.table_mut().unwrap().seats[1]
        .play(&Step::Input(Input::Act(Key::Left)));
    network.wait(6.0);
    assert_eq!(network.machines[0].notices, [format!("Bo is out: {DIFFERS}.")]);
    assert!(network.machines[1].notices[0].contains("sees Bo's well otherwise"));
    assert!(network.machines.iter().all(|machine| machine.winner().is_some()));
}

#[test]
fn a_relay_cannot_have_hours_played_or_steer_a_terminal() {
    let actions = Some(encode(&vec![SeatAction::Ticks(u16::MAX); 100]));
    let hours =
        ToMember::Log { round: 1, bytes: encode(&LogEntry { gap: u32::MAX, machine: 1, actions }) };
    for (message, told) in
        [(hours, "makes no sense"), (ToMember::Refusal("\x1b[2J".into()), "�[2J")]
    {
        let mut network = Network::sparring(2, 0, 1);
        network.machines[0]
            .client
            .handle_event(SocketEvent::Received(encode(&message)), network.now);
        network.step();
        assert!(network.machines[0].failure().contains(told), "{}", network.machines[0].failure());
    }
}

#[test]
fn rules_past_a_limit_are_refused_at_either_end() {
    let noise =
        (0..40_000u64).map(|n| format!("{:x}", n.pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let (mut catalog, mut choice) = (Catalog::default(), Choice::default());
    catalog.add_file(
        "mods/large.lua",
        format!("return function() end --{}", String::from_iter(noise)),
    );
    choice.mods.push("large".into());
    let error = MatchRules::new(&catalog.load(&choice).unwrap()).encode().unwrap_err();
    assert!(error.to_string().contains("a room's limit is 256"), "{error}");

    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![0; 64 << 20], 1);
    assert!(MatchRules::decode(&bomb).err().unwrap().to_string().contains("past a limit"));
}
