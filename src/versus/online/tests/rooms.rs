//! What people do in a room between its rounds.

use std::time::Duration;

use super::super::MemberStatus::{self, *};
use super::super::simulation::{Network, open_seats, quick_rules};
use crate::bot::BotLevel;
use crate::table::Player;
use crate::table::tests::sparring;
use crate::versus::Lineup;
use crate::{Handling, Key};

impl Network {
    /// These people in a lobby with so many seats. None is ready.
    fn lobby(names: &[&str], seats: usize) -> Self {
        let (mut network, mut opening) = (Self::new(0), Some((sparring(), open_seats(seats, 1))));
        names.iter().for_each(|name| network.enter(name, opening.take(), false));
        network
    }

    fn say(&mut self, members: &[usize], status: MemberStatus) {
        members.iter().for_each(|&member| self.machines[member].client.set_status(status));
        self.wait(3.0);
    }

    fn hide(&mut self, member: usize, is_hidden: bool) {
        let client = &mut self.machines[member].client;
        let name = client.local_member().unwrap().name.clone();
        client.set_profile(&name, Handling::default(), is_hidden);
        self.wait(1.0);
    }

    fn players(&self) -> Option<&[String]> {
        Some(&self.machines[0].client.table()?.names)
    }
}

#[test]
fn a_reload_in_a_round_keeps_the_seat_and_the_well() {
    let mut network = Network::sparring(2, 50, 1);
    network.tap(0, Key::Drop);
    network.tap(1, Key::Hold);
    network.wait(1.0);
    let before = network.own(0).game().report();
    network.reload(0);
    network.wait(2.0);
    let after = network.own(0).game().report();
    assert_eq!((after.locked, after.score, after.gauges), (1, before.score, before.gauges));
    assert!(network.machines[0].client.is_host() && network.machines[1].notices.is_empty());
    network.top_out(1);
    network.wait(1.0);
    assert_eq!(network.winners(), [Some(0); 2]);
}

#[test]
fn a_lobby_waits_a_quarter_of_an_hour_for_its_host() {
    for (minutes, is_kept) in [(14, true), (16, false)] {
        let mut network = Network::lobby(&["Ann"], 2);
        network.machines[0].stalled_until = network.now + Duration::from_secs(60 * minutes);
        network.wait(60.0 * minutes as f64 + 10.0);
        network.enter("Bo", None, false);
        for machine in &network.machines {
            assert_eq!(machine.client.failure().is_none(), is_kept, "after {minutes} minutes");
        }
    }
}

#[test]
fn a_round_does_not_start_without_one_who_is_away() {
    let mut network = Network::lobby(&["Ann", "Bo"], 2);
    network.say(&[1], Ready);
    network.hide(1, true);
    network.say(&[0], Ready);
    assert!(network.machines[0].client.roster().members[1].is_away && network.players().is_none());
    network.hide(1, false);
    assert_eq!(network.players().unwrap(), ["Ann", "Bo"]);
}

#[test]
fn a_watcher_holds_up_no_start_and_the_host_can_start_without_one_who_is_idle() {
    let mut network = Network::lobby(&["Ann", "Bo", "Cy"], 3);
    network.say(&[2], Watching);
    network.say(&[0, 1], Ready);
    assert_eq!(network.players().unwrap(), ["Ann", "Bo"]);

    let mut network = Network::lobby(&["Ann", "Bo", "Cy"], 4);
    network.say(&[0, 2], Ready);
    assert_eq!(network.players(), None);
    network.machines[0].client.start_now();
    network.wait(1.0);
    assert_eq!(network.players().unwrap(), ["Ann", "Cy"]);
}

#[test]
fn the_host_removes_a_player_and_another_takes_over_when_the_host_leaves() {
    let mut network = Network::lobby(&["Ann", "Bo", "Cy"], 3);
    network.machines[0].client.remove(2);
    network.wait(1.0);
    assert!(network.machines[1].failure().contains("host"), "{}", network.machines[1].failure());
    network.machines[0].client.leave(network.now);
    network.wait(1.0);
    assert_eq!(
        network.machines[2].notices,
        ["Bo has left.", "Ann has left.", "You are the host now."]
    );

    network.machines[2].client.set_rules(&quick_rules(0, &["items"])).unwrap();
    network.enter("Di", None, false);
    let names = network.machines[3].client.rules().unwrap().sealed.bundle.script_names();
    assert_eq!(names, ["modern", "versus", "items"]);
}

#[test]
fn only_the_host_is_obeyed() {
    let mut network = Network::lobby(&["Ann", "Bo", "Cy"], 3);
    network.say(&[0, 1], Ready);
    let guest = &mut network.machines[1].client;
    guest.remove(3);
    guest.start_now();
    guest.set_lineup(open_seats(2, 9));
    guest.set_rules(&quick_rules(0, &[])).unwrap();
    network.wait(3.0);
    let host = &network.machines[0].client;
    assert!(host.rules().unwrap().sealed.is_like(&sparring()) && network.players().is_none());
    assert!(host.roster().member(3).is_some() && host.roster().lineup.first_to == 1);
}

#[test]
fn rules_that_change_in_a_match_are_for_the_next() {
    let mut network = Network::sparring(2, 50, 2);
    network.machines[0].client.set_rules(&quick_rules(0, &[])).unwrap();
    let width = |network: &Network| network.own(1).game().report().board[0].len();
    for _ in 0..2 {
        assert_eq!(width(&network), 10);
        network.top_out(1);
        network.wait(6.0);
    }
    network.say(&[0, 1], Ready);
    assert_eq!(width(&network), 6);
}

#[test]
fn one_who_comes_late_has_the_same_figures_and_the_same_tally() {
    let mut network = Network::sparring(2, 50, 2);
    for loser in [1, 1] {
        network.top_out(loser);
        network.wait(6.0);
    }
    network.say(&[0, 1], Ready);
    network.tap(1, Key::Hold);
    network.top_out(0);
    network.wait(6.0);
    network.enter("Cy", None, false);
    let [early, late] = [0, 2].map(|member| network.machines[member].current());
    assert_eq!((&late.series.players, late.tally()), (&early.series.players, early.tally()));
    assert_eq!((late.series.players[1].sent, late.tally()), (3, vec![("Ann".into(), 1)]));
}

#[test]
fn people_at_one_machine_bots_and_people_online_share_a_table() {
    let (mut network, mut lineup) = (Network::new(0), open_seats(4, 1));
    (lineup.seats[1].player, lineup.seats[2].player) =
        (Player::SECOND, Player::Bot(BotLevel::default()));
    network.gather(2, (sparring(), lineup), false);
    network.wait(5.0);
    network.machines[0].client.input(1, crate::Input::Press(Key::Cw), network.now);
    network.wait(1.0);
    assert_eq!(network.players().unwrap(), ["Ann", "Player 2", "Casual bot", "Bo"]);
    assert_eq!(network.winners(), [Some(1); 2]);
    assert!(network.machines[1].current().round.logged(2).state().locks > 0);
}

#[test]
fn a_match_goes_on_without_one_who_is_away_and_with_everyone_else() {
    for (away, stays) in [(1, ["Ann", "Cy"]), (2, ["Ann", "Bo"])] {
        let mut network = Network::sparring(3, 50, 2);
        network.hide(away, true);
        network.tap(0, Key::Cw);
        network.wait(8.0);
        network.machines[0].client.start_now();
        network.wait(2.0);
        assert_eq!(network.players().unwrap(), stays);
        assert_eq!(network.machines[0].current().series.players[0].wins, 1);
    }
}

#[test]
fn a_start_that_is_asked_for_too_late_puts_nobody_out() {
    let mut network = Network::lobby(&["Ann", "Bo"], 2);
    network.say(&[0], Ready);
    network.delays = 300..=300;
    network.machines[1].client.set_status(Ready);
    network.wait(0.2);
    for _ in 0..2 {
        network.machines[0].client.start_now();
        network.wait(3.0);
        assert_eq!(network.winners(), [None; 2]);
    }
}

#[test]
fn a_change_to_the_seats_starts_no_match() {
    let mut network = Network::lobby(&["Ann"], 2);
    network.say(&[0], Ready);
    let lineup = Lineup::of([Player::FIRST, Player::Bot(BotLevel::default())], 1);
    network.machines[0].client.set_lineup(lineup);
    network.wait(3.0);
    assert_eq!(network.players(), None);
}

#[test]
fn the_tally_follows_a_player_through_a_change_of_name() {
    let mut network = Network::sparring(2, 50, 1);
    network.top_out(1);
    network.machines[0].client.set_profile("Anna", Handling::default(), false);
    network.wait(3.0);
    network.say(&[0, 1], Ready);
    network.top_out(1);
    network.wait(1.0);
    assert_eq!(network.machines[1].current().tally(), [("Anna".into(), 2)]);
}
