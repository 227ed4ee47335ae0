mod addresses;
mod liars;
mod matches;
mod relay;
mod rooms;

use super::OnlineMatch;
use super::simulation::{Machine, Network, open_seats};
use crate::table::Seat;
use crate::table::tests::{received, sparring};
use crate::{Input, Key};

impl Machine {
    fn current(&self) -> &OnlineMatch<()> {
        self.client.current().expect("a round should have started")
    }

    /// The first of the seats that have won the match.
    fn winner(&self) -> Option<usize> {
        self.current().series.winners.as_ref()?.first().copied()
    }

    fn failure(&self) -> String {
        self.client.failure().expect("they should be out of the room").to_string()
    }
}

impl Network {
    /// So many players with no bots, just after the countdown.
    fn sparring(players: usize, delay: u64, first_to: u32) -> Self {
        let mut network = Self::new(0);
        network.delays = delay..=delay;
        network.gather(players, (sparring(), open_seats(players, first_to)), false);
        network.wait(2.5);
        network
    }

    fn tap(&mut self, member: usize, key: Key) {
        let client = &mut self.machines[member].client;
        let seat =
            client.table().and_then(|table| table.own_seat).expect("they should have a seat");
        client.input(seat, Input::Press(key), self.now);
        client.input(seat, Input::Release(key), self.now);
    }

    fn top_out(&mut self, member: usize) {
        while !self.own(member).game().is_over() {
            self.tap(member, Key::Drop);
            self.step();
        }
    }

    fn own(&self, member: usize) -> &Seat {
        let round = &self.machines[member].current().round;
        &round.table.seats[round.table.own_seat.expect("they should have a seat")]
    }

    fn received(&self, member: usize) -> Vec<u16> {
        received(self.own(member))
    }

    /// The one winner of a round that is not drawn, as each member has it.
    fn winners(&self) -> Vec<Option<usize>> {
        self.machines
            .iter()
            .map(|machine| Some(machine.current().round.table.winners()?[0]))
            .collect()
    }
}
