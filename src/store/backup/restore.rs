//! Adds a backup's files to the player's own, without replacing any, and reports what it did.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::io::ErrorKind::{NotADirectory, NotFound};

use super::BackupIndex;
use crate::compact::CompactCollect;
use crate::store::guarded::{FileFault, cannot_save, read_text, text_of};
use crate::store::high_scores::HighScores;
use crate::store::history::{self, Day};
use crate::store::numbered::{self, ExistingFile};
use crate::store::replays::is_replay_file;
use crate::store::{DataFile, REPLAYS, Renames, Settings, Storage, saved};
use crate::text::{count, printable};
use crate::{Catalog, Result};

/// A restore in progress. The caller adds the scripts, since a browser does not keep them as files.
pub(crate) struct Restore {
    /// The names of the backup's files, which a renamed file must not take.
    names: BTreeSet<String>,
    /// The settings, scores and saved values. They are restored last, since they name other files.
    held_back: BTreeMap<String, Vec<u8>>,
    pub renames: Renames,
    pub report: RestoreReport,
}

impl Restore {
    pub fn new(index: &BackupIndex) -> Self {
        let left_out = |name| format!("{name} is left out: its name leads out of the folder.");
        Self {
            names: index.files.keys().cloned().compact_collect(),
            held_back: BTreeMap::new(),
            renames: Renames::default(),
            report: RestoreReport {
                notes: index.unsafe_names.iter().map(left_out).collect(),
                ..RestoreReport::default()
            },
        }
    }

    /// Restores one file. After a failure it is safe to call again.
    pub fn add_file(&mut self, storage: &mut dyn Storage, name: &str, bytes: &[u8]) -> Result<()> {
        if DataFile::of(name).is_some() {
            self.held_back.insert(name.to_owned(), bytes.to_vec());
            return Ok(());
        }
        // The backup's mark says nothing of the replays that are already here.
        if name == history::FILLED {
            return Ok(());
        }
        if history::date_of(name).is_some()
            && let Ok(day) = text_of(bytes).and_then(|text| Day::parse(Some(&text)))
        {
            return self.add_day(storage, name, &day, bytes);
        }
        let (here, is_new) = self.create(storage, name, bytes)?;
        match replay_file(name).zip(replay_file(&here)) {
            Some((old, new)) => {
                self.renames.replays.extend((old != new).then(|| (old.to_owned(), new.to_owned())));
                self.report.replays += usize::from(is_new);
            }
            None => self.report.other_files += usize::from(is_new),
        }
        if is_new {
            self.report.note_new_name(name, &here);
        }
        Ok(())
    }

    fn add_day(
        &mut self,
        storage: &mut dyn Storage,
        name: &str,
        day: &Day,
        bytes: &[u8],
    ) -> Result<()> {
        let renamed = day.renamed(&self.renames);
        let added = numbered::existing_file(storage, name, bytes).and_then(|ours| match ours {
            ExistingFile::Nothing if renamed == *day => {
                storage.create(name, bytes).map(|()| day.game_count())
            }
            _ => renamed.add_to_file(storage, name, &mut |_| {}),
        });
        self.report.past_games += added.map_err(|cause| cannot_save(storage, name, &cause))?;
        Ok(())
    }

    fn create(
        &self,
        storage: &mut dyn Storage,
        name: &str,
        bytes: &[u8],
    ) -> Result<(String, bool)> {
        let is_anothers = |other: &str| other != name && self.names.contains(other);
        let created = numbered::create(storage, name, bytes, &is_anothers);
        created.map_err(|cause| cannot_save(storage, name, &cause))
    }

    /// Merges the settings, scores and saved values. `catalog` must have the restored scripts.
    pub fn finish(mut self, storage: &mut dyn Storage, catalog: &Catalog) -> Result<RestoreReport> {
        let scores = |storage: &dyn Storage| HighScores::load(storage, &mut Vec::new()).tables;
        let before = scores(storage);
        for format in DataFile::ALL {
            let file = format.file();
            // The spare's settings are newer than the main file's, and the first merged wins.
            let names = match format {
                DataFile::Settings => [file.spare, file.name],
                _ => [file.name, file.spare],
            };
            let has_none = !names.iter().any(|name| matches!(storage.read(name), Ok(Some(_))));
            for name in names {
                if let Some(bytes) = self.held_back.remove(name) {
                    let is_free = has_none && matches!(storage.read(name), Ok(None));
                    if let Some(theirs) = self.copy(storage, format, name, bytes, is_free)? {
                        self.merge(storage, format, name, theirs, catalog)?;
                    }
                }
            }
        }
        let after = scores(storage);
        self.report.scores =
            after.each_score().filter(|(it, score)| !before.has(it, score)).count();
        // The backup may be from before there was a history, which must then be filled again.
        if self.report.scores + self.report.replays > 0 {
            match storage.remove(history::FILLED) {
                Err(cause) if ![NotFound, NotADirectory].contains(&cause.kind()) => {
                    return Err(cannot_save(storage, history::FILLED, &cause));
                }
                _ => {}
            }
        }
        Ok(self.report)
    }

    /// Stores a file whole if its name is free, or sets it aside if it is damaged. Returns any text
    /// that is still to be merged.
    fn copy(
        &mut self,
        storage: &mut dyn Storage,
        format: DataFile,
        name: &str,
        bytes: Vec<u8>,
        is_free: bool,
    ) -> Result<Option<String>> {
        let renamed = text_of(&bytes).and_then(|text| format.renamed(&text, &self.renames));
        let bytes = match &renamed {
            Ok(Some(text)) => text.as_bytes(),
            _ => &bytes,
        };
        if is_free {
            self.report.whole_files.extend((format != DataFile::Scores).then(|| name.to_owned()));
            return self.create(storage, name, bytes).map(|_| None);
        }
        if numbered::existing_file(storage, name, bytes).ok() == Some(ExistingFile::SameFile) {
            return Ok(None);
        }
        Ok(match &renamed {
            Ok(_) => text_of(bytes).ok(),
            Err(fault) => {
                self.set_aside(storage, name, bytes, fault)?;
                (format == DataFile::Settings).then(|| self.usable_settings(bytes)).flatten()
            }
        })
    }

    fn merge(
        &mut self,
        storage: &mut dyn Storage,
        format: DataFile,
        name: &str,
        mut theirs: String,
        catalog: &Catalog,
    ) -> Result<()> {
        if format == DataFile::Values
            && let Ok(values) = saved::SavedFile::parse(Some(&theirs))
        {
            // Entries can be compared only once both sides have ids.
            saved::migrate(storage, catalog)?;
            theirs = values.migrated(catalog).to_text();
        }
        let (file, theirs) = (format.file(), &theirs);
        let adds_nothing = |name| {
            let Some(ours) = read_text(storage, name)? else { return Ok::<_, FileFault>(false) };
            Ok(format.add_missing(theirs, Some(&ours))?
                == format.add_missing(&ours, Some(&ours))?)
        };
        match adds_nothing(file.name).or_else(|_| adds_nothing(file.spare)) {
            Ok(true) => {}
            Ok(false) => {
                file.save(storage, &mut |_, ours| format.add_missing(theirs, ours))?;
                self.report.notes.push(format!("The backup's {name} is merged with yours."));
            }
            Err(_) => self.set_aside(storage, name, theirs.as_bytes(), &"yours cannot be read")?,
        }
        Ok(())
    }

    fn set_aside(
        &mut self,
        storage: &mut dyn Storage,
        name: &str,
        bytes: &[u8],
        why: &dyn Display,
    ) -> Result<()> {
        let created = numbered::set_aside(storage, name, bytes);
        if let (here, true) = created.map_err(|cause| cannot_save(storage, name, &cause))? {
            self.report.notes.push(format!("The backup's {name} is set aside as {here}: {why}."));
        }
        Ok(())
    }

    /// Salvages the valid values of a damaged settings file, as the game does when it reads one.
    fn usable_settings(&self, bytes: &[u8]) -> Option<String> {
        let mut settings = Settings::default();
        settings.read(&text_of(bytes).ok()?);
        self.renames.apply_to_settings(&mut settings);
        settings.merge(&Settings::default(), "").ok()
    }
}

/// Returns the name by which the scores and the library know a file, if it is a stored replay.
fn replay_file(name: &str) -> Option<&str> {
    name.strip_prefix(REPLAYS)?.strip_prefix('/').filter(|file| is_replay_file(file))
}

const MAX_NOTES: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct RestoreReport {
    pub scripts: usize,
    pub scores: usize,
    pub replays: usize,
    pub past_games: usize,
    /// The settings and saved-values files that were copied without merging.
    pub whole_files: Vec<String>,
    pub other_files: usize,
    /// A message for each file that was renamed, merged, set aside or left out.
    pub notes: Vec<String>,
}

impl RestoreReport {
    pub fn note_new_name(&mut self, old: &str, new: &str) {
        if old != new {
            self.notes.push(format!("The backup's {old} is {new} here."));
        }
    }
}

impl Display for RestoreReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scripts, scores) = (count(self.scripts, "script"), count(self.scores, "score"));
        write!(f, "Added {scripts}, {scores} and {}.", count(self.replays, "replay"))?;
        let others = (self.other_files > 0).then(|| count(self.other_files, "other file"));
        let games = (self.past_games > 0).then(|| count(self.past_games, "game") + " of history");
        let also = Vec::from_iter(self.whole_files.iter().cloned().chain(games).chain(others));
        if !also.is_empty() {
            write!(f, " Also added: {}.", also.join(", "))?;
        }
        for note in self.notes.iter().take(MAX_NOTES) {
            write!(f, "\n{}", printable(note))?;
        }
        match self.notes.len().saturating_sub(MAX_NOTES) {
            0 => Ok(()),
            rest => write!(f, "\nAnd so on, for {}.", count(rest, "more file")),
        }
    }
}
