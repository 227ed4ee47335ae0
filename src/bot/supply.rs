//! Which pieces a line of play has left.

use crate::game::State;

/// The pieces at hand: the one in the hold slot, and how many others have been taken.
#[derive(Clone, Copy, Hash)]
pub(super) struct Supply {
    pub hold: Option<usize>,
    pub taken: usize,
}

impl Supply {
    /// What can be played when `next` comes: whether by holding, which piece, and the supply after.
    pub fn options(
        self,
        state: &State,
        next: usize,
        may_hold: bool,
    ) -> impl Iterator<Item = (bool, usize, Self)> + use<> {
        let taken = self.taken + 1;
        let swapped = match self.hold {
            Some(held) => (held != next).then_some((held, taken)),
            None => state.queue.get(self.taken).map(|&after| (after, taken + 1)),
        };
        let swapped = swapped.filter(|_| may_hold && state.tuning.hold.has_slot());
        let by_holding =
            swapped.map(|(piece, taken)| (true, piece, Self { hold: Some(next), taken }));
        std::iter::once((false, next, Self { taken, ..self })).chain(by_holding)
    }

    /// How many moves after this one every line of play has a known piece for.
    pub fn moves_ahead(state: &State) -> usize {
        let filling_hold = usize::from(state.tuning.hold.has_slot() && state.hold.is_none());
        state.queue.len().saturating_sub(filling_hold)
    }
}
