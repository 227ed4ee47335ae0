//! Who sits where, and the games that they start.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Driver, Observer, Seat, Table};
use crate::bot::BotLevel;
use crate::bounded::at_most;
use crate::game::{Handling, MAX_SEATS, Opening, PackBot, Rules, Saved};
use crate::round::Round;
use crate::script::{MatchScript, Pack, Setup, option_of_seat};
use crate::{Error, Result};

/// One seat, before its game has started.
// The relay's messages hold this as it is: a change here is a new version of the protocol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatPlan {
    pub player: Player,
    pub name: String,
    /// From 0; `None` for a team of its own.
    pub team: Option<u8>,
    /// The seat's own values of `each_seat` options.
    #[serde(deserialize_with = "at_most::<64, _, _>")]
    pub options: BTreeMap<String, String>,
    #[serde(with = "HandlingFields")]
    pub handling: Handling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Player {
    /// The first or the second person at the machine of a room's member.
    Person {
        member: u32,
        is_second: bool,
    },
    Bot(BotLevel),
    /// Whoever next comes to the room.
    Open,
}

impl Player {
    /// The member who opens a room, which is whoever has chosen its first seats.
    pub const OPENER: u32 = 1;
    pub const FIRST: Self = Self::Person { member: Self::OPENER, is_second: false };
    pub const SECOND: Self = Self::Person { member: Self::OPENER, is_second: true };

    pub fn level(self) -> Option<BotLevel> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::FIRST
    }
}

/// Serializes a [`Handling`], which as a public type must stay free to gain fields.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Handling")]
pub(crate) struct HandlingFields {
    delay_ticks: u32,
    period_ticks: u32,
    soft_drop_factor: u32,
    delay_ms: Option<u32>,
    period_ms: Option<u32>,
    cut_ms: u32,
    drop_guard_ms: u32,
    initial_turn: bool,
    initial_hold: bool,
}

impl SeatPlan {
    pub fn of(player: Player) -> Self {
        Self { player, ..Self::default() }
    }

    pub fn bot(level: BotLevel) -> Self {
        Self { name: format!("{} bot", level.name()), ..Self::of(Player::Bot(level)) }
    }

    /// Returns this seat, and those of the opponents that a pack brings.
    pub fn against_bots_of(self, rules: &Rules) -> Vec<Self> {
        let of_bot = |PackBot { level, name, options }: &PackBot| {
            let bot = Self::bot(BotLevel::try_from(*level).unwrap_or_default());
            Self { name: name.clone().unwrap_or(bot.name), options: options.clone(), ..bot }
        };
        std::iter::once(self).chain(rules.of_match.bots.iter().map(of_bot)).collect()
    }

    /// Returns seats called "Seat 1" and so on, in teams that are numbered from 1. With no `seats`,
    /// there are as many as `teams` lists, or else `usual`.
    pub fn numbered(seats: Option<usize>, teams: &[u8], usual: usize) -> Result<Vec<Self>> {
        let seats = seats.unwrap_or(if teams.is_empty() { usual } else { teams.len() });
        if seats > MAX_SEATS {
            return Err(Error::new(format!("a table has up to {MAX_SEATS} seats, not {seats}")));
        } else if !teams.is_empty() && teams.len() != seats {
            let error = format!("teams are given for {} seats, but there are {seats}", teams.len());
            return Err(Error::new(error).help("give one team for each seat"));
        }
        let plan = |seat: usize| Self {
            name: format!("Seat {}", seat + 1),
            team: teams.get(seat).map(|team| team - 1),
            ..Self::default()
        };
        Ok((0..seats).map(plan).collect())
    }
}

/// Gives each seat that has no team one that is free: its own number, if it can.
pub(crate) fn fill_teams(mut teams: Vec<Option<u8>>) -> Vec<u8> {
    for seat in 0..teams.len() {
        let mut candidates = std::iter::once(seat as u8).chain(0..MAX_SEATS as u8);
        teams[seat] = teams[seat].or(candidates.find(|&team| !teams.contains(&Some(team))));
    }
    teams.into_iter().flatten().collect()
}

impl<O: Observer> Table<O> {
    /// Starts a solo game, against any bots that the pack brings. They think on this thread.
    pub fn against_packs_bots(
        pack: Pack,
        opening: &Opening,
        mut own: impl FnMut(Pack, &Opening) -> Result<Driver>,
    ) -> Result<Self> {
        let plan = SeatPlan { handling: opening.handling, ..SeatPlan::default() };
        let plans = plan.against_bots_of(&pack.rules);
        Self::start(pack, opening, &plans, |seat, pack, opening| match plans[seat].player {
            Player::Bot(level) => Driver::at_level(pack, opening, level),
            _ => own(pack, opening),
        })
    }

    /// Starts a game for each plan. `pack` was loaded for the first seat, and only that seat has
    /// the opening's saved values.
    pub fn start(
        mut pack: Pack,
        opening: &Opening,
        plans: &[SeatPlan],
        mut driver: impl FnMut(usize, Pack, &Opening) -> Result<Driver>,
    ) -> Result<Self> {
        for (seat, plan) in plans.iter().enumerate() {
            let options = plan.options.iter();
            let options = options.map(|(name, it)| (option_of_seat(seat, name), it.clone()));
            pack.setup.options.extend(options);
        }
        let (bundle, setup, echo) = (Arc::clone(&pack.bundle), pack.setup.clone(), pack.echo());
        let (fields, count) = (&pack.rules.of_match, plans.len());
        let needs_script = fields.has_functions || fields.has_teams && count > 1;
        let script = needs_script.then(|| MatchScript::load(&bundle, &setup, echo)).transpose()?;
        let of_script = script.as_ref().filter(|_| count > 1).map(|script| script.teams(count));
        let teams = fill_teams(match of_script.transpose()?.flatten() {
            _ if count == 1 => vec![None],
            Some(teams) => (0..count).map(|seat| teams.get(seat).copied()).collect(),
            None => plans.iter().map(|plan| plan.team).collect(),
        });

        let mut loaded = Some(pack).filter(|_| plans[0].options.is_empty());
        let mut seats = Vec::new();
        for (seat, (plan, team)) in plans.iter().zip(teams).enumerate() {
            let load = || bundle.load(&Setup { seat: seat as u8, ..setup.clone() }, echo);
            let pack = loaded.take().map_or_else(load, Ok)?;
            let opening = Opening {
                handling: plan.handling,
                saved: if seat == 0 { opening.saved.clone() } else { Saved::default() },
                opponents: count as u8 - 1,
                team,
                ..opening.clone()
            };
            seats.push(Seat::new(driver(seat, pack, &opening)?));
        }
        let round = Round::new(count, script, &seats);
        Ok(Self::new(seats, plans.iter().map(|plan| plan.name.clone()).collect(), round))
    }
}
