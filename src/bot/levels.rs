//! The bot's levels as an opponent.

use serde::{Deserialize, Serialize};

use super::{Bot, Effort, MoveNoise, Tempo, Thinker, ThinkerConfig};
use crate::Result;
use crate::game::PackBot;

/// A level, by its number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub(crate) struct BotLevel(u8);

struct Strength {
    name: &'static str,
    presses_per_second: u32,
    nodes: u64,
    noise: u32,
}

const LEVELS: [Strength; PackBot::MAX_LEVEL as usize] = [
    Strength { name: "Beginner", presses_per_second: 2, nodes: 1, noise: 700 },
    Strength { name: "Casual", presses_per_second: 3, nodes: 100, noise: 450 },
    Strength { name: "Steady", presses_per_second: 4, nodes: 500, noise: 300 },
    Strength { name: "Sharp", presses_per_second: 6, nodes: 2000, noise: 150 },
    Strength { name: "Strong", presses_per_second: 8, nodes: 10_000, noise: 50 },
    Strength { name: "Fierce", presses_per_second: 12, nodes: 40_000, noise: 12 },
];

impl TryFrom<u8> for BotLevel {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::all().find(|level| level.0 == number).ok_or("there is no such level")
    }
}

impl Default for BotLevel {
    fn default() -> Self {
        Self(2)
    }
}

impl BotLevel {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=PackBot::MAX_LEVEL).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::try_from(self.0 + 1).ok()
    }

    fn strength(self) -> &'static Strength {
        &LEVELS[usize::from(self.0) - 1]
    }

    pub fn name(self) -> &'static str {
        self.strength().name
    }

    pub(super) fn effort(self) -> Effort {
        Effort(self.strength().nodes)
    }

    pub(super) fn noise(self, seed: u64) -> MoveNoise {
        MoveNoise { seed, strength: self.strength().noise }
    }

    pub(super) fn tempo(self) -> Tempo {
        Tempo::Presses(self.strength().presses_per_second)
    }

    /// Returns a bot of this level that thinks on the caller's thread.
    pub fn bot(self, config: ThinkerConfig) -> Result<Bot> {
        let setup = &config.spec.choice.setup;
        let noise = self.noise(setup.seed.wrapping_add(setup.seat.into()));
        let thinker = Thinker::new(&ThinkerConfig { effort: self.effort(), ..config })?;
        Ok(Bot::with_adviser(self.tempo(), Box::new(thinker.with_noise(noise))))
    }
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use super::*;
    use crate::table::{Driver, SeatPlan, Table};
    use crate::versus::{PlayerStats, with_versus_mod};
    use crate::{Catalog, Choice, Controls, Opening};

    /// The winners of a round, and how the first seat played.
    fn play_round(pack: &str, levels: [u8; 2], seed: u64) -> (Vec<usize>, PlayerStats) {
        let mut choice = with_versus_mod(Choice::new(pack));
        choice.setup.seed = seed;
        let pack = Catalog::default().load(&choice).unwrap();
        let driver = |seat: usize, pack, opening: &_| {
            Driver::at_level(pack, opening, BotLevel(levels[seat]))
        };
        let plans = levels.map(|level| SeatPlan::bot(BotLevel(level)));
        let mut table: Table = Table::start(pack, &Opening::default(), &plans, driver).unwrap();
        while !table.is_over() {
            table.tick();
        }
        (table.winners().unwrap().to_vec(), PlayerStats::of_game(table.game()))
    }

    #[test]
    fn each_level_beats_the_one_below() {
        for level in 2..=4 {
            assert!(
                (1..=3).all(|round| play_round("modern", [level, level - 1], round).0 == [0]),
                "{level}"
            );
        }
    }

    #[test]
    #[ignore = "it prints the table in docs/versus.md"]
    fn table() {
        let levels_on = |pack| BotLevel::all().map(move |level| (pack, level.0));
        for (pack, level) in levels_on("modern").chain(levels_on("blobs")) {
            let pair = [level, (level - 1).max(1)];
            let rounds = Vec::from_iter((1..=20).map(|seed| play_round(pack, pair, seed)));
            let mean =
                |of: fn(&PlayerStats) -> f64| rounds.iter().map(|it| of(&it.1)).sum::<f64>() / 20.0;
            let wins = rounds.iter().filter(|(winners, _)| *winners == [0]).count();
            let (pieces, attack) =
                (mean(PlayerStats::pieces_per_second), mean(PlayerStats::attack_per_minute));
            println!("{pack} | {} | {pieces:.1} | {attack:.0} | {wins} |", BotLevel(level).name());
            assert!(level == 1 || wins > 10);
        }
    }
}
