//! What a player can tell of a bag of seven, by counting the pieces that have been shown.

use super::message::Mino;

#[derive(Default)]
pub(super) struct Bag {
    /// Those that have come since it was last full.
    drawn: Vec<Mino>,
    dealt: u64,
}

impl Bag {
    /// Takes the news that `dealt` pieces have come by now, of which these were the last. It tells
    /// whether they can all have come from such a bag.
    pub fn follow(&mut self, dealt: u64, latest: &[Mino]) -> bool {
        let new = dealt.checked_sub(std::mem::replace(&mut self.dealt, dealt));
        let Some(known) = new.and_then(|new| latest.len().checked_sub(new as usize)) else {
            return false;
        };
        latest[known..].iter().all(|&mino| self.draw(mino))
    }

    fn draw(&mut self, mino: Mino) -> bool {
        let was_there = !self.drawn.contains(&mino);
        self.drawn.push(mino);
        if self.drawn.len() == Mino::ALL.len() {
            self.drawn.clear();
        }
        was_there
    }

    pub fn contents(&self) -> Vec<Mino> {
        Mino::ALL.into_iter().filter(|mino| !self.drawn.contains(mino)).collect()
    }
}
