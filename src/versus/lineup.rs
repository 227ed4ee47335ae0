//! The seats of a match, and its length.

use serde::{Deserialize, Serialize};

use crate::bounded::at_most;
use crate::game::MAX_SEATS;
use crate::script::PackOption;
use crate::store::VersusSettings;
use crate::table::{Player, SeatPlan};
use crate::text::free_name;

// The relay's messages hold this as it is: a change here is a new version of the protocol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    #[serde(deserialize_with = "at_most::<MAX_SEATS, _, _>")]
    pub seats: Vec<SeatPlan>,
    /// How many rounds it takes to win.
    pub first_to: u32,
}

impl Lineup {
    pub fn of(players: impl IntoIterator<Item = Player>, first_to: u32) -> Self {
        Self { seats: players.into_iter().map(SeatPlan::of).collect(), first_to }
    }

    pub fn seat_of(&self, player: Player) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == player)
    }

    /// Moves the length by `step`, wrapping round.
    pub fn step_length(&mut self, step: i64) {
        let max = i64::from(*VersusSettings::LENGTHS.end());
        self.first_to = (i64::from(self.first_to) - 1 + step).rem_euclid(max) as u32 + 1;
    }

    /// Drops the values that a seat cannot have, among these `options` of the rules.
    pub fn fit(&mut self, options: &[PackOption]) {
        for seat in &mut self.seats {
            seat.options.retain(|name, value| {
                let mut options = options.iter().filter(|it| it.each_seat && it.name == *name);
                options.any(|option| option.domain.parse(value).is_some())
            });
        }
    }

    /// Gives each seat a name of its own. `name_of` gives the names of the room's members.
    pub fn name_seats<'a>(&mut self, name_of: impl Fn(u32) -> &'a str) {
        let own_name = |seat: &SeatPlan| match seat.player {
            Player::Person { member, is_second: false } => Some(name_of(member).to_owned()),
            _ => None,
        };
        let mut taken = Vec::from_iter(self.seats.iter().filter_map(own_name));
        for seat in &mut self.seats {
            let usual = match seat.player {
                Player::Person { .. } => "Player 2".to_owned(),
                Player::Bot(level) => SeatPlan::bot(level).name,
                Player::Open => "Open seat".to_owned(),
            };
            let free = || free_name(&usual, |name| taken.iter().any(|it| it == name));
            seat.name = own_name(seat).unwrap_or_else(free);
            taken.push(seat.name.clone());
        }
    }
}
