//! Which places are worth another look, since more boards have come to the start of a way there.

use super::facts::{Facts, Offset};
use super::ways::{Fact, Ways};

/// It is indexed as [`Facts`] is, by where a facing's [`Fact::Reached`] is kept.
pub(super) struct News {
    unread: Box<[bool]>,
    /// For each facing, where its moves may end.
    onward: Box<[Vec<Offset>]>,
}

impl News {
    pub fn new(ways: &Ways, facts: &Facts) -> Self {
        let mut onward = vec![Vec::new(); ways.into.len()];
        for (to, ways) in ways.into.iter().enumerate() {
            for &(fact, back) in ways.iter().flat_map(|way| &way.given) {
                if let Fact::Reached(from) = fact {
                    onward[from].push(facts.offset(Fact::Reached(to), -back));
                }
            }
        }
        Self { unread: vec![false; facts.len()].into(), onward: onward.into() }
    }

    #[inline(always)]
    pub fn tell(&mut self, index: Offset) {
        self.unread[index as usize] = true;
    }

    /// Tells all that one move leads to.
    #[inline(always)]
    pub fn spread(&mut self, facing: usize, place: Offset) {
        for offset in &self.onward[facing] {
            self.unread[(place + offset) as usize] = true;
        }
    }

    #[inline(always)]
    pub fn take(&mut self, index: Offset) -> bool {
        std::mem::take(&mut self.unread[index as usize])
    }
}
