//! Stored settings, high scores, history, saved values and replays. `docs/files.md` has their
//! formats.

pub(crate) mod atomic;
pub(crate) mod backup;
mod date;
mod folder;
mod guarded;
mod high_scores;
pub(crate) mod history;
mod medals;
mod merge;
mod numbered;
mod progress;
mod ranking;
mod renames;
mod replays;
mod saved;
mod scores;
mod settings;
mod storage;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use self::date::{local_date, local_time, time_of_file};
pub use self::folder::FolderStorage;
use self::guarded::{GuardedFile, cannot_save, read_text};
use self::high_scores::HighScores;
use self::history::History;
pub(crate) use self::medals::{Medal, Medals};
pub(crate) use self::merge::DataFile;
pub(crate) use self::progress::ScoreProgress;
pub(crate) use self::ranking::{Measure, Revisions};
pub(crate) use self::renames::{MovedScript, Renames};
pub(crate) use self::replays::GameRecord;
use self::replays::ReplayQueue;
pub(crate) use self::saved::Owner;
use self::saved::SavedValues;
pub(crate) use self::scores::{Score, ScoreCategory, ScoreTable, milliseconds};
use self::settings::ReadReport;
pub(crate) use self::settings::{
    BindingNames, BundledModes, Mode, PlayerSlot, Setting, SettingGroup, Settings, UnfinishedGame,
    VersusSettings, bundled_modes,
};
pub use self::storage::{MemoryStorage, Rewrite, Storage};
use crate::game::Saved;
use crate::replay::Replay;
use crate::text::{printable, shortened};
use crate::{Catalog, Error, Result};

const SETTINGS: GuardedFile = GuardedFile { name: "settings.toml", spare: "settings.spare.toml" };
pub(crate) const REPLAYS: &str = "replays";
const EXPORTS: &str = "exports";
const SCREENSHOTS: &str = "screenshots";

/// The player's stored data. A change that fails to save stays in memory, and the next
/// [`save`](Self::save) tries again.
pub(crate) struct Store {
    storage: Box<dyn Storage>,
    /// After changing these, call [`save`](Self::save).
    pub settings: Settings,
    saved_settings: Settings,
    scores: HighScores,
    history: History,
    values: SavedValues,
    replays: ReplayQueue,
    notices: Vec<String>,
}

impl Store {
    /// Reads the stored files, and keeps a notice for each that has a fault. Writes nothing.
    pub fn open(storage: Box<dyn Storage>) -> Self {
        const MAX_UNKNOWN_KEYS: usize = 3;
        let (settings, ReadReport { fault, unknown }) =
            read_settings(&*storage, &Settings::default());
        let mut notices = Vec::from_iter(fault.map(|fault| SETTINGS.notice(&*storage, &fault)));
        let unknown = unknown.iter().take(MAX_UNKNOWN_KEYS);
        notices.extend(unknown.map(|what| format!("{}: {what}", SETTINGS.name)));
        Self {
            saved_settings: settings.clone(),
            settings,
            scores: HighScores::load(&*storage, &mut notices),
            values: SavedValues::load(&*storage, &mut notices),
            history: History::default(),
            replays: ReplayQueue::default(),
            notices,
            storage,
        }
    }

    /// Takes the messages about files that are damaged or newer. They are safe to print.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).map(|notice| printable(&shortened(&notice, 500))).collect()
    }

    /// Saves all unsaved changes. The error has a problem for each kind of file that failed.
    pub fn save(&mut self) -> Result<()> {
        let storage = &mut *self.storage;
        let spares = all_of(DataFile::ALL.map(|format| format.absorb_spare(storage)));
        let replays = self.replays.save(storage, &mut self.scores);
        let scores = self.scores.save(storage);
        let history = self.history.save(storage, &mut self.notices);
        let values = self.values.save(storage);
        all_of([spares, replays, scores, history, values, self.save_settings()])
    }

    /// Takes in the scores and settings that another running game has saved.
    pub fn refresh(&mut self) {
        self.scores.refresh(&*self.storage);
        // A failure is reported by the next save, which tries again.
        if self.save_settings().is_err() {
            return;
        }
        let (mut stored, _) = read_settings(&*self.storage, &self.saved_settings);
        // `fullscreen` is also the state of this window, so another game must not change it.
        stored.fullscreen = self.saved_settings.fullscreen;
        (self.settings, self.saved_settings) = (stored.clone(), stored);
    }

    /// Converts version 1 saved values, which have bare script names, to the ids in `catalog`.
    pub fn migrate_values(&mut self, catalog: &Catalog) -> Result<()> {
        if std::mem::take(&mut self.values.loaded_only_ids) {
            return Ok(());
        }
        saved::migrate(&mut *self.storage, catalog)
    }

    /// Updates the settings, scores and history after scripts have been renamed.
    pub fn rename_scripts(&mut self, renames: Renames) -> Result<()> {
        renames.apply_to_settings(&mut self.settings);
        let saved = self.save();
        let name = high_scores::FILE.name;
        let text = read_text(&*self.storage, name).ok().flatten();
        if let Some(Ok(Some(text))) = text.map(|text| DataFile::Scores.renamed(&text, &renames)) {
            guarded::overwrite(&mut *self.storage, name, text.as_bytes())?;
            self.refresh();
        }
        all_of([saved, self.rename_in_history(renames)])
    }

    /// Saves for the last time. The error lists everything that exiting now would lose.
    pub fn finish(&mut self) -> Result<()> {
        let given_up = self.values.check(&*self.storage);
        all_of([self.save(), self.replays.check(), given_up])
    }

    /// Saves the settings that this game has changed, and keeps other changes to the file.
    fn save_settings(&mut self) -> Result<()> {
        if self.settings.is_stored_as(&self.saved_settings) {
            return Ok(());
        }
        SETTINGS.save(&mut *self.storage, &mut |name, old| {
            let (old, before) = (old.filter(|text| !text.trim().is_empty()), &self.saved_settings);
            match name == SETTINGS.spare {
                true => self.settings.merge_spare(before, old.unwrap_or_default()),
                false => self.settings.merge(before, old.unwrap_or(&settings::template())),
            }
        })?;
        self.saved_settings = self.settings.clone();
        Ok(())
    }

    pub fn tables(&self) -> &[ScoreTable] {
        self.scores.tables.list()
    }

    /// Returns a category's top ten, best first.
    pub fn scores(&self, category: &ScoreCategory) -> &[Score] {
        self.scores.tables.scores(category)
    }

    /// Returns a score's rank from 0, or `None` if it is not a high score.
    pub fn place(&self, category: &ScoreCategory, score: &Score) -> Option<usize> {
        self.scores.tables.place(category, score)
    }

    /// Returns the saved values that a game of these scripts begins with.
    pub fn values(&self, owner: &Owner) -> Saved {
        self.values.get(&*self.storage, owner)
    }

    /// Records how a game has changed its saved values, for the next [`save`](Self::save).
    pub fn change_values(
        &mut self,
        owner: &Owner,
        before: &Saved,
        after: &Saved,
        saved_keys: &BTreeSet<String>,
    ) {
        self.values.change(owner, before, after, saved_keys);
    }

    /// Saves a game's replay so far, and its high-score entry if it has one.
    pub fn keep_game(
        &mut self,
        record: &mut GameRecord,
        replay: &Replay,
        entry: Option<(ScoreCategory, Score)>,
        unix_time: u64,
    ) -> Result<()> {
        // A score that was earned before the game became unranked stays, with its own replay.
        if entry.is_none() && record.score().is_some() {
            *record = GameRecord::default();
        }
        record.enter(&mut self.scores, entry);
        let encoded = self.replays.add(record, replay, record.first_saved(unix_time));
        all_of([encoded, self.save()])
    }

    /// Changes the name on a game's score, for the next [`save`](Self::save).
    pub fn rename(&mut self, record: &GameRecord, name: &str) {
        record.rename(&mut self.scores, name);
    }

    /// Returns the path of one of the storage's folders, if it is on a disk.
    pub fn folder(&self, name: &str) -> Option<PathBuf> {
        self.storage.path(name)
    }

    /// Writes a new file of a pack or a mod.
    pub fn add_script(&mut self, path: &str, source: &str) -> Result<()> {
        let created = self.storage.create(path, source.as_bytes());
        created.map_err(|cause| cannot_save(&*self.storage, path, &cause))
    }

    /// Saves a screenshot, and returns its location for a message to the player.
    pub fn save_screenshot(&mut self, png: &[u8], unix_time: u64) -> Result<String> {
        let file = numbered::create_dated(&mut *self.storage, SCREENSHOTS, unix_time, "png", png)?;
        Ok(self.storage.locate(&format!("{SCREENSHOTS}/{file}")))
    }
}

/// Reads the settings, and applies the spare file's changes. If a fault keeps the whole file from
/// being read, starts from `known`.
fn read_settings(storage: &dyn Storage, known: &Settings) -> (Settings, ReadReport) {
    let mut settings = Settings::default();
    let reading = match read_text(storage, SETTINGS.name) {
        Ok(text) => settings.read(&text.unwrap_or_default()),
        Err(fault) => ReadReport { fault: Some(fault), unknown: Vec::new() },
    };
    if reading.fault.is_some() && settings == Settings::default() {
        settings = known.clone();
    }
    if let Ok(Some(spare)) = read_text(storage, SETTINGS.spare) {
        settings.read_spare(&spare);
    }
    (settings, reading)
}

/// Joins the problems of all the results into one error.
pub(crate) fn all_of(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let errors = results.into_iter().filter_map(Result::err);
    Error::from_problems(errors.flat_map(|error| error.problems().to_vec()).collect())
}
