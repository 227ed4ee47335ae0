//! What the history says of one mode: its results in order, and its totals.

use super::day::HistoryTable;
use crate::store::{Score, ScoreCategory};

pub(crate) struct ModeHistory {
    pub category: ScoreCategory,
    /// The figure that each game is ranked by, oldest first. Restarts would bury a player's form,
    /// so once any game has ended, one that was left is here only if it set a best.
    pub results: Vec<f64>,
    pub best: Option<f64>,
    has_ended_game: bool,
    pub games: u64,
    pub wins: u64,
    pub milliseconds: u64,
    pub lines: i64,
    /// When the first game was played.
    pub since: u64,
}

impl ModeHistory {
    /// How many of the latest results make an average.
    pub const AVERAGE_OF: usize = 5;

    /// Adds later games to the summary of their mode.
    pub fn add_to(all: &mut Vec<Self>, HistoryTable { category, games }: HistoryTable) {
        let known = all.iter().position(|it| it.category.shares_table_with(&category));
        let index = known.unwrap_or_else(|| {
            all.push(Self::new(category));
            all.len() - 1
        });
        games.iter().for_each(|game| all[index].add(&game.to_score()));
    }

    pub fn new(category: ScoreCategory) -> Self {
        Self {
            category,
            results: Vec::new(),
            best: None,
            has_ended_game: false,
            games: 0,
            wins: 0,
            milliseconds: 0,
            lines: 0,
            since: u64::MAX,
        }
    }

    pub fn add(&mut self, game: &Score) {
        self.games += 1;
        self.wins += u64::from(game.is_won());
        self.milliseconds = self.milliseconds.saturating_add(game.milliseconds);
        self.lines = self.lines.saturating_add(game.lines);
        self.since = self.since.min(game.unix_time);

        let Some(result) = self.category.result(game) else { return };
        let (category, has_ended) = (&self.category, game.outcome.is_some());
        let sets_best = |best: &mut Option<f64>, result| {
            let is_best = best.is_none_or(|best| category.is_better(result, best));
            *best = if is_best { Some(result) } else { *best };
            is_best
        };
        if has_ended && !std::mem::replace(&mut self.has_ended_game, true) {
            let mut best = None;
            self.results.retain(|&result| sets_best(&mut best, result));
        }
        if sets_best(&mut self.best, result) || has_ended || !self.has_ended_game {
            self.results.push(result);
        }
    }

    /// Returns the mean of the last five results, if there are so many.
    pub fn average(&self) -> Option<f64> {
        self.average_at(self.results.len().checked_sub(1)?)
    }

    /// Returns the mean of the result at `index` and the four before it, if there are so many.
    pub fn average_at(&self, index: usize) -> Option<f64> {
        let latest = self.results.get((index + 1).checked_sub(Self::AVERAGE_OF)?..=index)?;
        Some(latest.iter().map(|result| result / Self::AVERAGE_OF as f64).sum())
    }
}
