//! Who takes a round, and the usual rule for that.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::game::MAX_SEATS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// The seats that take the round, in order. In a draw there are none.
    pub winners: Vec<usize>,
    pub cause: Cause,
}

/// Why a round went as it did. Replays store the variant's index, so never reorder these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// The replay is too old to tell.
    Unknown,
    FirstToWin,
    LastToEnd,
    /// Several teams ended on one tick.
    HigherScore,
    EqualScores,
    /// There was one team, and none of its wells won.
    NobodyWon,
    /// The scripts' `judge` decided otherwise than the usual rule.
    Judged,
    /// A function of `pack.match` failed.
    Failed,
}

/// How a well or a team ended, ordered from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Forfeited,
    /// With any outcome but a win, or with a script's error, at this tick.
    Out(u64),
    Won(Reverse<u64>),
}

impl End {
    /// Returns whether a well that is still in play after `ticks` can no longer tie with this.
    pub fn is_passed_by(self, ticks: u64) -> bool {
        match self {
            Self::Forfeited => true,
            Self::Out(tick) | Self::Won(Reverse(tick)) => ticks > tick,
        }
    }
}

/// What the usual rule needs to know of a seat.
pub(super) struct Standing {
    pub team: u8,
    pub ticks: u64,
    pub score: i64,
    pub end: Option<End>,
}

/// The round goes to the first team to win with any well, or else to the last to end. Each well
/// counts its own ticks, so this is `None` until the wells that are behind have caught up.
pub(super) fn usual(seats: &[Standing]) -> Option<Verdict> {
    let of_team = |team: u8| seats.iter().filter(move |seat| seat.team == team);
    let end_of = |team: u8| match of_team(team).filter_map(|seat| seat.end).max()? {
        end @ End::Won(_) => Some(end),
        end => of_team(team).all(|seat| seat.end.is_some()).then_some(end),
    };
    let teams = Vec::from_iter((0..MAX_SEATS as u8).filter(|&team| of_team(team).next().is_some()));
    let best = teams.iter().filter_map(|&team| end_of(team)).max()?;
    if seats.iter().any(|seat| seat.end.is_none() && !best.is_passed_by(seat.ticks)) {
        return None;
    }

    let with_end = |end| Vec::from_iter(teams.iter().copied().filter(|&team| end_of(team) == end));
    let (leaders, cause) = match (best, with_end(None)) {
        (End::Won(_), _) => (with_end(Some(best)), Cause::FirstToWin),
        _ if teams.len() == 1 => (Vec::new(), Cause::NobodyWon),
        (_, living) if living.is_empty() => (with_end(Some(best)), Cause::LastToEnd),
        (_, living) if living.len() == 1 => (living, Cause::LastToEnd),
        _ => return None,
    };
    let score_of = |team: u8| -> i128 {
        let counts = |seat: &&Standing| seat.end == Some(best) && best != End::Forfeited;
        of_team(team).filter(counts).map(|seat| i128::from(seat.score)).sum()
    };
    let highest = leaders.iter().map(|&team| score_of(team)).max();
    let mut on_top = leaders.iter().filter(|&&team| Some(score_of(team)) == highest);
    let (team, cause) = match (on_top.next(), on_top.next()) {
        (_, Some(_)) => (None, Cause::EqualScores),
        (team, None) => (team, if leaders.len() > 1 { Cause::HigherScore } else { cause }),
    };
    let winners = (0..seats.len()).filter(|&seat| Some(&seats[seat].team) == team).collect();
    Some(Verdict { winners, cause })
}
