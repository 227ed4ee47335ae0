//! The record of a match's other wells, which the replay of each well carries.

use super::Replay;
use crate::round::{Round, Turn, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MatchInfo {
    /// The players' names, by seat.
    pub names: Vec<String>,
    /// The seat of the replay that holds this.
    pub seat: usize,
    /// `None` if the round was abandoned.
    pub verdict: Option<Verdict>,
    /// The order in which the round took the wells' steps; `None` before version 6.
    pub(super) order: Option<Vec<Turn>>,
    pub(super) others: Vec<Replay>,
}

/// The result of a decided round for one seat. It can differ from that game's own outcome, since a
/// well can top out and still be the last to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoundResult {
    Won,
    Lost,
    Drawn,
}

impl RoundResult {
    pub fn of(seat: usize, winners: &[usize]) -> Self {
        match winners {
            [] => Self::Drawn,
            _ if winners.contains(&seat) => Self::Won,
            _ => Self::Lost,
        }
    }
}

impl MatchInfo {
    /// The seats that won the round. Empty for a draw, and `None` if the round was abandoned.
    pub fn winners(&self) -> Option<&[usize]> {
        Some(&self.verdict.as_ref()?.winners)
    }
}

impl Replay {
    /// Returns the replay of `seat`, with the other wells' replays inside it.
    pub(crate) fn of_match(
        mut wells: Vec<Self>,
        names: &[String],
        seat: usize,
        round: &Round,
    ) -> Self {
        let (own, names) = (wells.remove(seat), names.to_vec());
        let (verdict, order) = (round.verdict().cloned(), Some(round.order()));
        Self { match_info: Some(MatchInfo { names, seat, verdict, order, others: wells }), ..own }
    }

    /// Leaves out a match's other wells.
    pub(crate) fn into_own_well(self) -> Self {
        Self { match_info: None, ..self }
    }

    /// Splits a match's replay into one replay per well, by seat.
    pub(crate) fn into_wells(mut self) -> Vec<Self> {
        let Some(MatchInfo { seat, mut others, .. }) = self.match_info.take() else {
            return vec![self];
        };
        others.insert(seat, self);
        others
    }
}
