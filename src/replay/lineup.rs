//! The other wells of a match, in the replay of one of them.

use super::Replay;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lineup {
    /// By seat.
    pub names: Vec<String>,
    /// That of the replay itself.
    pub seat: usize,
    /// `None` if the match was broken off.
    pub winner: Option<usize>,
    pub(super) others: Vec<Replay>,
}

impl Lineup {
    pub const MOST_SEATS: usize = 8;
}

impl Replay {
    /// The replay of one `seat`, with all the others in it.
    pub(crate) fn of_match(
        mut wells: Vec<Self>,
        names: &[String],
        seat: usize,
        winner: Option<usize>,
    ) -> Self {
        let own = wells.remove(seat);
        Self { lineup: Some(Lineup { names: names.to_vec(), seat, winner, others: wells }), ..own }
    }

    /// A replay of each well alone, by seat.
    pub(crate) fn into_wells(mut self) -> Vec<Self> {
        let Some(Lineup { seat, mut others, .. }) = self.lineup.take() else { return vec![self] };
        others.insert(seat, self);
        others
    }
}
