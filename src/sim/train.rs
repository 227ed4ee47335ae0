//! Tuning weights by an evolution strategy: each round tries some near the present ones, all on one
//! game, and moves towards those that did best.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Played, on_seed, play_all};
use crate::Result;
use crate::bot::{Bot, Tempo, Thinker, ThinkerConfig, Weights};
use crate::game::{Feature, Goal, Outcome};

/// Each round tries this many random changes to the weights, and the opposite of each.
const PERTURBATIONS: usize = 6;
/// A change's size as a share of each weight's, at the start and at the end.
const SPREADS: [f64; 2] = [0.5, 0.2];
/// Training's seeds are this far from the given one, so that it sees no game that `sim` reports on.
const FIRST_SEED: u64 = 1 << 40;
/// The share of the time that goes to rounds. The rest compares the new weights with the first.
const SHARE_FOR_ROUNDS: f64 = 0.92;
const MAX_COMPARISONS: u64 = 16;

pub(crate) struct Training {
    pub config: ThinkerConfig,
    pub max_pieces: u64,
    pub tempo: Tempo,
    pub threads: usize,
}

pub(crate) struct Trained {
    /// Each weight by name. These are the starting weights if those did better than the trained
    /// ones.
    pub weights: Vec<(&'static str, i64)>,
    pub rounds: u64,
    /// The merits of the starting weights and the trained ones, on games that no round played.
    pub merits: Option<(f64, f64)>,
}

/// A weight that is being tuned.
struct TunedWeight {
    feature: Feature,
    value: f64,
    /// Added to the weight's size when a change is scaled, so that it can leave 0 and change sign.
    min_scale: f64,
}

impl Training {
    /// The progress to report, for a training that is to have `all` rounds.
    pub fn share_of(rounds: u64, all: u64) -> f64 {
        rounds as f64 / all as f64 * SHARE_FOR_ROUNDS
    }

    /// `progress` is given the rounds so far, before each game, and says what share of the time is gone.
    pub fn run(&self, progress: impl Fn(u64) -> f64 + Sync) -> Result<Trained> {
        let thinker = Thinker::new(&self.config)?;
        let first = thinker.own_weights();
        let weight = |(feature, largest): (Feature, i32)| TunedWeight {
            feature,
            value: first[feature] as f64,
            min_scale: f64::from(largest) / 4.0,
        };
        let mut tuned: Vec<TunedWeight> = thinker.features().into_iter().map(weight).collect();
        let perturbed = |tuned: &[TunedWeight], change: &[f64], sign: f64| {
            let (mut weights, max) = (first.clone(), f64::from(Feature::MAX_WEIGHT));
            for (n, weight) in tuned.iter().enumerate() {
                let value = weight.value + sign * change.get(n).unwrap_or(&0.0);
                weights[weight.feature] = value.round().clamp(-max, max) as i64;
            }
            weights
        };

        let (mut rng, mut rounds) =
            (Xoshiro256PlusPlus::seed_from_u64(self.config.spec.choice.setup.seed), 0);
        loop {
            let spread = SPREADS[0] + (SPREADS[1] - SPREADS[0]) * progress(rounds).min(1.0);
            let mut change = |weight: &TunedWeight| {
                spread * (weight.value.abs() + weight.min_scale) * normal_deviate(&mut rng)
            };
            let changes =
                [(); PERTURBATIONS].map(|()| Vec::from_iter(tuned.iter().map(&mut change)));
            let both_ways = |change| [1.0, -1.0].map(|sign| perturbed(&tuned, change, sign));
            let tried = Vec::from_iter(changes.iter().flat_map(|change| both_ways(change)));
            let has_time = || progress(rounds) < SHARE_FOR_ROUNDS;
            let Some(merits) = self.merits(&tried, rounds, has_time)? else { break };
            for (change, pair) in changes.iter().zip(merits.chunks(2)) {
                let rank = |merit: f64| merits.iter().filter(|&&it| it < merit).count() as f64;
                let lead = (rank(pair[0]) - rank(pair[1])) / merits.len() as f64;
                for (weight, change) in tuned.iter_mut().zip(change) {
                    weight.value += lead * change / PERTURBATIONS as f64;
                }
            }
            rounds += 1;
        }

        let both = [first.clone(), perturbed(&tuned, &[], 0.0)];
        let merits = self.compare(&both, rounds, || progress(rounds) < 1.0)?;
        let best = &both[usize::from(merits.is_none_or(|(before, after)| after >= before))];
        let weights =
            tuned.iter().map(|weight| (weight.feature.name(), best[weight.feature])).collect();
        Ok(Trained { weights, rounds, merits })
    }

    fn compare(
        &self,
        both: &[Weights; 2],
        rounds: u64,
        has_time: impl Fn() -> bool + Sync,
    ) -> Result<Option<(f64, f64)>> {
        let (mut before, mut after, mut games) = (0.0, 0.0, 0.0);
        for game in rounds..rounds + rounds.min(MAX_COMPARISONS) {
            let Some(merits) = self.merits(both, game + 1, &has_time)? else { break };
            (before, after, games) = (before + merits[0], after + merits[1], games + 1.0);
        }
        Ok((games > 0.0).then(|| (before / games, after / games)))
    }

    /// The merit of each set of weights in one game, or `None` if the time runs out.
    fn merits(
        &self,
        tried: &[Weights],
        game: u64,
        has_time: impl Fn() -> bool + Sync,
    ) -> Result<Option<Vec<f64>>> {
        let seed = self.config.spec.choice.setup.seed.wrapping_add(FIRST_SEED + game);
        let play = |index| has_time().then(|| self.merit(&tried[index as usize], seed)).transpose();
        let merits = play_all(tried.len() as u64, self.threads, play);
        Ok(merits.map_err(|error| on_seed(error, seed))?.into_iter().collect())
    }

    fn merit(&self, weights: &Weights, seed: u64) -> Result<f64> {
        let config = self.config.with_seed(seed);
        let bot = |config: &ThinkerConfig| {
            let mut thinker = Thinker::new(config)?;
            thinker.set_weights(weights.clone());
            Ok(Bot::with_adviser(self.tempo, Box::new(thinker)))
        };
        let played = Played::new(&config, bot, self.max_pieces)?;
        let goal = config.goal.unwrap_or_else(|| played.game().rules().own_goal());
        let rim = f64::from(played.game().rules().height);
        let (trial, _) = played.into_results();

        let (pieces, max) = (trial.pieces.max(1) as f64, self.max_pieces as f64);
        let is_lost = trial.stalled || trial.outcome == Some(Outcome::Lost);
        // A lost game forfeits the pieces that it did not play, and half of what it had.
        let per_piece =
            |count: f64| if is_lost { (count - count.abs() / 2.0) / max } else { count / pieces };
        Ok(match goal {
            Goal::Score => per_piece(trial.score as f64),
            Goal::Attack => per_piece(trial.sent as f64),
            Goal::Win if trial.is_won() => -pieces,
            Goal::Win => per_piece(trial.lines as f64) - max * (2.0 + f64::from(is_lost)),
            Goal::Survive if is_lost => pieces / max - 1.0,
            // Where all survive, the one with most room and most progress would have lasted longest.
            Goal::Survive => 2.0 - trial.height / rim + 30.0 * trial.levels_gained as f64 / max,
        })
    }
}

/// Roughly a standard normal deviate, from sums alone, so that it is the same on every machine.
fn normal_deviate(rng: &mut Xoshiro256PlusPlus) -> f64 {
    (0..3).map(|_| f64::from(rng.next_u32()) / f64::from(1_u32 << 31) - 1.0).sum()
}
