//! One day's games, and the format of its file.

use std::io;

use serde::{Deserialize, Serialize};

use crate::compact::CompactSort;
use crate::game::Outcome;
use crate::store::guarded::{FileFault, parse_json, read_text, update_text};
use crate::store::numbered::with_number;
use crate::store::saved::{Values, number_values};
use crate::store::{Measure, Renames, Score, ScoreCategory, Storage};

pub(super) const VERSION: u64 = 1;
/// How many names are tried for a day whose files have faults.
const MAX_FILES: u32 = 20;

/// A game in the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastGame {
    /// When the game was first saved, which is also the time in its replay's name.
    unix_time: u64,
    /// `None` for a game that is known only from its high score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    score: i64,
    lines: i64,
    level: i64,
    milliseconds: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pieces: Option<u64>,
    /// Only the records that the game is ranked by.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    #[serde(deserialize_with = "number_values")]
    records: Values,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HistoryTable {
    #[serde(flatten)]
    pub category: ScoreCategory,
    /// Oldest first.
    pub games: Vec<PastGame>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Day(pub(super) Vec<HistoryTable>);

#[derive(Serialize, Deserialize)]
struct DayFile<T> {
    version: u64,
    tables: T,
}

impl PastGame {
    pub(super) fn new(
        category: &ScoreCategory,
        score: &Score,
        unix_time: u64,
        seed: Option<u64>,
    ) -> Self {
        let Score { score, lines, level, milliseconds, pieces, mut records, outcome, .. } =
            score.clone();
        records.retain(|name, _| category.measures().any(|it| it == Measure::Record(name)));
        Self { unix_time, seed, score, lines, level, milliseconds, pieces, records, outcome }
    }

    pub fn to_score(&self) -> Score {
        let Self { unix_time, score, lines, level, milliseconds, pieces, records, outcome, .. } =
            self.clone();
        let blank = Score::default();
        Score { unix_time, score, lines, level, milliseconds, pieces, records, outcome, ..blank }
    }

    /// A game keeps its time and its seed when it is continued, though its figures change.
    fn is_same_game(&self, other: &Self) -> bool {
        self.unix_time == other.unix_time
            && match self.seed.zip(other.seed) {
                Some((own, other)) => own == other,
                None => (self.milliseconds, self.score) == (other.milliseconds, other.score),
            }
    }

    /// Orders the saves of one game. A game with no clock may differ only in its other figures.
    fn extent(&self) -> impl Ord + use<> {
        (self.outcome.is_some(), self.milliseconds, self.pieces, self.score, self.lines)
    }
}

impl Day {
    /// Adds a game, or replaces an earlier save of it. Returns whether anything changed.
    pub(super) fn add(&mut self, category: &ScoreCategory, game: &PastGame) -> bool {
        add_game(self.games_mut(category), game)
    }

    /// Returns how many games were added or replaced.
    pub(super) fn add_all(&mut self, other: &Self) -> usize {
        let add_table = |HistoryTable { category, games }: &HistoryTable| {
            let own = self.games_mut(category);
            games.iter().filter(|game| add_game(own, game)).count()
        };
        other.0.iter().map(add_table).sum()
    }

    fn games_mut(&mut self, category: &ScoreCategory) -> &mut Vec<PastGame> {
        let known = self.0.iter().position(|it| it.category.shares_table_with(category));
        let index = known.unwrap_or_else(|| {
            self.0.push(HistoryTable { category: category.clone(), games: Vec::new() });
            self.0.len() - 1
        });
        &mut self.0[index].games
    }

    pub(super) fn remove(&mut self, category: &ScoreCategory, game: &PastGame) {
        self.games_mut(category).retain(|other| !other.is_same_game(game));
        self.0.retain(|table| !table.games.is_empty());
    }

    pub fn game_count(&self) -> usize {
        self.0.iter().map(|table| table.games.len()).sum()
    }

    pub(super) fn has_game_at(&self, unix_time: u64) -> bool {
        let find = |games: &[PastGame]| games.binary_search_by_key(&unix_time, |it| it.unix_time);
        self.0.iter().any(|table| find(&table.games).is_ok())
    }

    pub fn renamed(&self, renames: &Renames) -> Self {
        let mut tables = self.0.clone();
        tables.iter_mut().for_each(|table| table.category = renames.category(&table.category));
        Self::of_tables(tables)
    }

    /// Sorts the games and joins the tables, as a file that was edited by hand may need.
    fn of_tables(tables: Vec<HistoryTable>) -> Self {
        let mut day = Self::default();
        for HistoryTable { category, mut games } in tables {
            let is_in_order = games.is_sorted_by(|a, b| a.unix_time < b.unix_time);
            if !is_in_order {
                games.compact_sort_by_key(|game| game.unix_time);
            }
            match day.games_mut(&category) {
                own if own.is_empty() && is_in_order => *own = games,
                own => games.iter().for_each(|game| _ = add_game(own, game)),
            }
        }
        day.0.retain(|table| !table.games.is_empty());
        day
    }

    pub(in crate::store) fn parse(text: Option<&str>) -> Result<Self, FileFault> {
        let Some(text) = text else { return Ok(Self::default()) };
        parse_json(text, VERSION).map(|file: DayFile<_>| Self::of_tables(file.tables))
    }

    pub(super) fn read(storage: &dyn Storage, name: &str) -> Result<Self, FileFault> {
        Self::parse(read_text(storage, name)?.as_deref())
    }

    /// Writes each table and each game on a line of its own.
    pub fn to_text(&self) -> String {
        let file = DayFile { version: VERSION, tables: &self.0 };
        let text = serde_json::to_string(&file).expect("every key is a string");
        text.replace("{\"title\":", "\n{\"title\":").replace("{\"unix_time\":", "\n{\"unix_time\":")
            + "\n"
    }

    /// Adds these games to a file. If that has a fault, it is left as it is, `on_fault` is told, and
    /// the next numbered name is tried. Returns how many games were added or replaced.
    pub(in crate::store) fn add_to_file(
        &self,
        storage: &mut dyn Storage,
        name: &str,
        on_fault: &mut dyn FnMut(FileFault),
    ) -> io::Result<usize> {
        let mut number = 1;
        loop {
            let name = with_number(name, number);
            // A browser merges the write with a file that it has not fetched, so it need not wait.
            let stored = match storage.prefetch(&name) {
                true => Self::read(storage, &name),
                false => Ok(Self::default()),
            };
            match stored.map(|mut stored| stored.add_all(self)) {
                Ok(0) => return Ok(0),
                Ok(added) => {
                    let add = &mut |old: Option<&str>| {
                        let mut day = Self::parse(old)?;
                        day.add_all(self);
                        Ok(day.to_text())
                    };
                    return update_text(storage, &name, add).map(|()| added);
                }
                Err(fault) if number == MAX_FILES => return Err(io::Error::other(fault)),
                Err(fault) if number == 1 => on_fault(fault),
                Err(_) => {}
            }
            number += 1;
        }
    }

    /// Applies the changes from `before` to `after` to a file that another tab has stored. Returns
    /// `None` if a file has a fault.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn merge_files(before: Option<&[u8]>, after: &[u8], onto: &[u8]) -> Option<String> {
        let parse = |bytes: Option<&[u8]>| {
            let text = bytes.map(crate::store::guarded::text_of).transpose().ok()?;
            Self::parse(text.as_deref()).ok()
        };
        let (mut before, mut after) = (parse(before)?, parse(Some(after))?);
        let mut day = parse(Some(onto))?;
        for HistoryTable { category, games } in &before.0 {
            let kept = after.games_mut(category);
            let gone = games.iter().filter(|game| find_game(kept, game).is_err());
            gone.for_each(|game| day.remove(category, game));
        }
        for HistoryTable { category, games } in &after.0 {
            let old = before.games_mut(category);
            let new = games.iter().filter(|game| add_game(old, game));
            new.for_each(|game| _ = day.add(category, game));
        }
        Some(day.to_text())
    }
}

/// Returns the index of the same game, or else the index at which it belongs.
fn find_game(games: &[PastGame], game: &PastGame) -> Result<usize, usize> {
    let start = games.partition_point(|it| it.unix_time < game.unix_time);
    let end = games.partition_point(|it| it.unix_time <= game.unix_time);
    (start..end).find(|&index| games[index].is_same_game(game)).ok_or(end)
}

fn add_game(games: &mut Vec<PastGame>, game: &PastGame) -> bool {
    match find_game(games, game) {
        Ok(index) if game.extent() <= games[index].extent() => return false,
        Ok(index) => games[index] = game.clone(),
        Err(index) => games.insert(index, game.clone()),
    }
    true
}
