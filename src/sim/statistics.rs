//! Statistics over many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::trial::{SimCounts, Trial};
use crate::compact::{CompactCollect, CompactSort};
use crate::game::Shown;

const MAX_BINS: i128 = 16;

/// The balance of one pack.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    pub games: usize,
    /// How many games were stopped at the cap on pieces.
    pub capped: usize,
    /// How many were stopped because no piece locked any more.
    pub stalled: usize,
    /// How many of the finished games had each outcome.
    pub outcomes: BTreeMap<String, u64>,
    /// How many were won.
    pub won: usize,
    pub lines: Spread,
    pub score: Spread,
    /// The time survived, by the game's clock.
    pub seconds: Spread,
    pub pieces: Spread,
    /// The lines sent to an opponent.
    pub sent: Spread,
    /// Each game's longest chain of clears.
    pub chain: Spread,
    pub levels_gained: Spread,
    /// Each value that scripts recorded, over the games that have it.
    pub records: BTreeMap<String, Spread>,
    /// How many clears there were of each number of lines.
    pub clears: BTreeMap<i64, u64>,
    pub dealt: Vec<Frequency>,
    /// The distribution of lines per game.
    pub histogram: Histogram,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Spread {
    pub mean: f64,
    /// The standard error of the mean.
    pub standard_error: f64,
    pub median: f64,
    /// The sample's standard deviation.
    pub deviation: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Frequency {
    pub name: String,
    pub count: u64,
    /// This piece's share of all that were dealt.
    pub share: f64,
    /// The mean of each game's longest drought.
    pub usual_drought: f64,
    pub longest_drought: u64,
}

/// Bins of one width, side by side.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Histogram {
    /// The least value of the first bin.
    pub from: i128,
    pub width: i128,
    pub counts: Vec<u64>,
}

impl Summary {
    /// `trials` must not be empty, and `bins` must cover their lines.
    pub fn new(trials: &[Trial], counts: SimCounts, mut bins: Histogram) -> Self {
        let spread = |measure: fn(&Trial) -> f64| Spread::of(trials.iter().map(measure));
        let (mut outcomes, mut records) = (BTreeMap::new(), BTreeMap::<_, Vec<f64>>::new());
        for trial in trials {
            for (name, value) in &trial.records {
                records.entry(name.clone()).or_default().extend(match *value {
                    Shown::Whole(whole) => Some(whole as f64),
                    Shown::Fraction(fraction) => Some(fraction),
                    Shown::Flag(_) | Shown::Text(_) => None,
                });
            }
            bins.counts[((i128::from(trial.lines) - bins.from) / bins.width) as usize] += 1;
            if let Some(outcome) = &trial.outcome {
                *outcomes.entry(outcome.name().to_owned()).or_default() += 1;
            }
        }
        let all_dealt: u64 = counts.deals.values().map(|deals| deals.count).sum();
        let dealt = counts.deals.into_iter().map(|(name, deals)| Frequency {
            name,
            count: deals.count,
            share: deals.count as f64 / all_dealt.max(1) as f64,
            usual_drought: deals.longest_droughts as f64 / trials.len() as f64,
            longest_drought: deals.longest_drought,
        });
        Self {
            games: trials.len(),
            capped: trials.iter().filter(|trial| trial.outcome.is_none() && !trial.stalled).count(),
            stalled: trials.iter().filter(|trial| trial.stalled).count(),
            outcomes,
            won: trials.iter().filter(|trial| trial.is_won()).count(),
            chain: spread(|trial| trial.chain.into()),
            levels_gained: spread(|trial| trial.levels_gained as f64),
            sent: spread(|trial| trial.sent as f64),
            lines: spread(|trial| trial.lines as f64),
            score: spread(|trial| trial.score as f64),
            seconds: spread(|trial| trial.seconds),
            pieces: spread(|trial| trial.pieces as f64),
            records: records
                .into_iter()
                .filter(|(_, values)| !values.is_empty())
                .map(|(name, values)| (name, Spread::of(values.into_iter())))
                .compact_collect(),
            clears: counts.clears,
            dealt: dealt.collect(),
            histogram: bins,
        }
    }
}

impl Spread {
    /// `values` must not be empty.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.collect();
        values.compact_sort_by(f64::total_cmp);
        let (count, last) = (values.len() as f64, values.len() - 1);
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let deviation = (squares / last.max(1) as f64).sqrt();
        Self {
            mean,
            standard_error: deviation / count.sqrt(),
            median: values[last / 2].midpoint(values[last.div_ceil(2)]),
            deviation,
            min: values[0],
            max: values[last],
        }
    }
}

impl Histogram {
    /// Empty bins that cover `values`, and are 1, 2 or 5 times a power of ten wide.
    pub fn covering(values: impl Iterator<Item = i64> + Clone) -> Self {
        let [least, max] =
            [values.clone().min(), values.max()].map(|end| i128::from(end.unwrap_or(0)));
        let bins = |width: i128| max.div_euclid(width) - least.div_euclid(width) + 1;
        let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let width = widths.find(|&width| bins(width) <= MAX_BINS).unwrap_or(1);
        Self { from: least.div_euclid(width) * width, width, counts: vec![0; bins(width) as usize] }
    }

    /// The least value of a bin.
    pub fn edge(&self, bin: usize) -> i128 {
        self.from + self.width * bin as i128
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_is_that_of_a_sample() {
        let spread = Spread::of([9.0, 1.0, 1.0, 1.0].into_iter());
        assert_eq!((spread.mean, spread.median, spread.min, spread.max), (3.0, 1.0, 1.0, 9.0));
        assert_eq!((spread.deviation, spread.standard_error), (4.0, 2.0));
        assert_eq!(Spread::of([7.0].into_iter()).deviation, 0.0);
    }

    #[test]
    fn bins_are_round_and_cover_any_values() {
        let bins = Histogram::covering([13, 250].into_iter());
        assert_eq!((bins.from, bins.width, bins.counts.len()), (0, 20, 13));
        let bins = Histogram::covering([i64::MIN, i64::MAX].into_iter());
        assert!(bins.from <= i64::MIN.into() && bins.edge(bins.counts.len()) > i64::MAX.into());
    }
}
