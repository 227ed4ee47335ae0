//! How strong an opponent the bot is.

use super::Coach;
use crate::bot::{Effort, Tempo, Whim};
use crate::store::Versus;

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub name: &'static str,
    presses_a_second: u32,
    nodes: u64,
    /// The strength of its whims.
    carelessness: u32,
}

const LEVELS: [Level; *Versus::LEVELS.end() as usize] = [
    Level { name: "Beginner", presses_a_second: 2, nodes: 1, carelessness: 700 },
    Level { name: "Casual", presses_a_second: 3, nodes: 100, carelessness: 450 },
    Level { name: "Steady", presses_a_second: 4, nodes: 500, carelessness: 300 },
    Level { name: "Sharp", presses_a_second: 6, nodes: 2000, carelessness: 150 },
    Level { name: "Strong", presses_a_second: 8, nodes: 10_000, carelessness: 50 },
    Level { name: "Fierce", presses_a_second: 12, nodes: 40_000, carelessness: 12 },
];

impl Level {
    /// By its number, from 1.
    pub fn numbered(number: u32) -> Self {
        LEVELS[number as usize - 1]
    }

    /// `usual`, made to play at this level.
    pub fn coach(self, usual: &Coach, seed: u64) -> Coach {
        Coach {
            effort: Effort(self.nodes),
            whim: Whim { seed, strength: self.carelessness },
            tempo: Some(Tempo::Presses(self.presses_a_second)),
            ..usual.clone()
        }
    }
}
