//! The history: every ranked game, in a file for each day, so that adding one rewrites only its day.

mod day;
mod fill;
mod reader;
mod summary;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

pub(crate) use self::day::Day;
#[cfg(feature = "cli")]
pub(crate) use self::day::HistoryTable;
use self::day::PastGame;
pub(super) use self::fill::FILLED;
use self::fill::Fill;
pub(crate) use self::reader::HistoryReader;
pub(crate) use self::summary::ModeHistory;
use super::date::{time_of_file, utc_date};
use super::guarded::{cannot_save, update_text};
use super::{GameRecord, Renames, Score, ScoreCategory, Storage, Store};
use crate::Result;

pub(crate) const HISTORY: &str = "history";

/// The changes to the history that are still to be made.
#[derive(Default)]
pub(super) struct History {
    /// By date.
    added: BTreeMap<String, Day>,
    /// Each with the name of its file, which a browser must fetch first.
    edits: VecDeque<(String, Rc<Edit>)>,
    fill: Fill,
    /// The files whose faults the player has been told of.
    reported: BTreeSet<String>,
}

type Edit = dyn Fn(&mut Day);

impl History {
    /// Saves the games that have been added. A file with a fault gets a notice, once.
    pub fn save(&mut self, storage: &mut dyn Storage, notices: &mut Vec<String>) -> Result<()> {
        while let Some(entry) = self.added.last_entry() {
            let (name, mut found) = (file_of(entry.key()), None);
            let saved = entry.get().add_to_file(storage, &name, &mut |it| found = Some(it));
            saved.map_err(|cause| cannot_save(storage, &name, &cause))?;
            entry.remove();
            if let Some(fault) = found.filter(|_| self.reported.insert(name.clone())) {
                let place = storage.locate(&name);
                notices.push(format!(
                    "{place}: {fault}. It is kept as it is, and that day's games go to a numbered file."
                ));
            }
        }
        Ok(())
    }

    /// Makes the next edit, if its file can be read now. A file with a fault is left as it is.
    fn edit_next(&mut self, storage: &mut dyn Storage) -> Result<()> {
        let Some((name, edit)) = self.edits.pop_front_if(|(name, _)| storage.prefetch(name)) else {
            return Ok(());
        };
        let edited = |mut day: Day| {
            edit(&mut day);
            day
        };
        if !Day::read(storage, &name).is_ok_and(|day| edited(day.clone()) != day) {
            return Ok(());
        }
        let saved = update_text(storage, &name, &mut |old| Ok(edited(Day::parse(old)?).to_text()));
        saved.map_err(|cause| cannot_save(storage, &name, &cause))
    }
}

impl Store {
    /// Adds a game to the history, in place of any earlier save of it, at the next
    /// [`save`](Self::save).
    pub fn count_game(
        &mut self,
        record: &GameRecord,
        category: &ScoreCategory,
        score: &Score,
        seed: u64,
    ) {
        let unix_time = record.first_saved(score.unix_time);
        let day = self.history.added.entry(utc_date(unix_time)).or_default();
        day.add(category, &PastGame::new(category, score, unix_time, Some(seed)));
    }

    /// Takes the game of a deleted high score out of the history.
    pub(super) fn forget_game(&mut self, category: &ScoreCategory, score: &Score) -> Result<()> {
        let (category, unix_time) = (category.clone(), first_saved(score));
        let game = PastGame::new(&category, score, unix_time, None);
        self.edit_history(&utc_date(unix_time), Rc::new(move |day| day.remove(&category, &game)))?;
        self.history.edit_next(&mut *self.storage)
    }

    pub(super) fn rename_in_history(&mut self, renames: Renames) -> Result<()> {
        self.edit_history("", Rc::new(move |day| *day = day.renamed(&renames)))
    }

    /// Edits each day whose date starts with `dates`.
    fn edit_history(&mut self, dates: &str, edit: Rc<Edit>) -> Result<()> {
        let is_wanted = |date: &str| date.starts_with(dates);
        let unsaved = self.history.added.iter_mut().filter(|(date, _)| is_wanted(date));
        unsaved.for_each(|(_, day)| edit(day));
        let files = self.history_files()?.into_iter();
        let wanted = files.filter(|name| date_of(name).is_some_and(is_wanted));
        self.history.edits.extend(wanted.map(|name| (name, Rc::clone(&edit))));
        Ok(())
    }

    fn history_files(&self) -> Result<Vec<String>> {
        let files = self.storage.list(HISTORY).map_err(|cause| self.cannot_read(HISTORY, cause))?;
        let names = files.into_iter().map(|file| format!("{HISTORY}/{file}"));
        Ok(names.filter(|name| date_of(name).is_some()).collect())
    }

    /// Returns whether [`advance_history`](Self::advance_history) has work to do.
    pub fn is_history_busy(&self) -> bool {
        !self.history.edits.is_empty() || !matches!(self.history.fill, Fill::Done)
    }

    /// Does a small part of the work on the history's files.
    pub fn advance_history(&mut self) -> Result<()> {
        match self.history.edits.is_empty() {
            true => self.advance_fill(),
            false => self.history.edit_next(&mut *self.storage),
        }
    }
}

/// Returns the date of one of the history's files, such as `history/2026-01-31_2.json`.
pub(crate) fn date_of(name: &str) -> Option<&str> {
    let stem = name.strip_prefix(HISTORY)?.strip_prefix('/')?.strip_suffix(".json")?;
    let (date, number) = stem.split_at_checked("2026-01-31".len())?;
    let is_date = date.split('-').map(|it| it.parse::<u16>().map(|_| it.len()).ok());
    let is_number = number.chars().all(|sign| sign == '_' || sign.is_ascii_digit());
    (is_number && is_date.eq([Some(4), Some(2), Some(2)])).then_some(date)
}

fn file_of(date: &str) -> String {
    format!("{HISTORY}/{date}.json")
}

/// Returns the time under which a high score's game is in the history.
fn first_saved(score: &Score) -> u64 {
    score.replay.as_deref().and_then(time_of_file).unwrap_or(score.unix_time)
}
