//! Settings, high scores and replays at rest. `docs/files.md` has their formats.

mod date;
mod folder;
mod guarded;
mod scores;
mod settings;
mod storage;
#[cfg(test)]
mod tests;

use std::io;

pub use self::folder::FolderStorage;
use self::guarded::{Guarded, cannot_save, read_text};
use self::scores::Tables;
pub(crate) use self::scores::{Contest, Score, Table};
pub(crate) use self::settings::Settings;
pub use self::storage::{MemoryStorage, Rewrite, Storage};
use crate::replay::{self, Replay};
use crate::text::{printable, shortened};
use crate::{Error, Result};

const SETTINGS: Guarded = Guarded { name: "settings.toml", spare: "settings.spare.toml" };
const SCORES: Guarded = Guarded { name: "scores.json", spare: "scores.spare.json" };
const REPLAYS: &str = "replays";
const SCREENSHOTS: &str = "screenshots";

/// What the player has stored. After a save that fails it still has the change, and the next save
/// tries again.
pub(crate) struct Store {
    storage: Box<dyn Storage>,
    /// Change these, then call [`save_settings`](Self::save_settings).
    pub settings: Settings,
    saved_settings: Settings,
    tables: Tables,
    unsaved_scores: Tables,
    notices: Vec<String>,
}

impl Store {
    /// Reads what it can, and has a notice for what it cannot. It writes nothing.
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut store = Self {
            storage,
            settings: Settings::default(),
            saved_settings: Settings::default(),
            tables: Tables::default(),
            unsaved_scores: Tables::default(),
            notices: Vec::new(),
        };
        store.load_settings();
        store.load_scores();
        store
    }

    /// Sentences for the player about files that are damaged or newer. They are safe to print.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).map(|notice| printable(&shortened(&notice, 500))).collect()
    }

    fn load_settings(&mut self) {
        const MOST_UNKNOWN_KEYS: usize = 3;
        let storage = &*self.storage;
        let mut read = |name| match read_text(storage, name) {
            Ok(text) => self.settings.read(&text.unwrap_or_default()),
            Err(flaw) => settings::Reading { flaw: Some(flaw), unknown: Vec::new() },
        };
        let reading = read(SETTINGS.name);
        if let Some(flaw) = &reading.flaw {
            self.notices.push(SETTINGS.notice(storage, flaw));
            read(SETTINGS.spare);
        }
        let unknown = reading.unknown.iter().take(MOST_UNKNOWN_KEYS);
        self.notices.extend(unknown.map(|what| format!("{}: {what}", SETTINGS.name)));
        self.saved_settings = self.settings.clone();
    }

    /// Saves the settings that have changed here, if any, and keeps what has changed elsewhere.
    pub fn save_settings(&mut self) -> Result<()> {
        if self.settings.is_stored_as(&self.saved_settings) {
            return Ok(());
        }
        SETTINGS.save(&mut *self.storage, &mut |name, old| {
            let is_spare = name == SETTINGS.spare;
            let new = if is_spare { settings::SPARE_TEMPLATE } else { settings::TEMPLATE };
            let text = old.filter(|text| !text.trim().is_empty()).unwrap_or(new);
            self.settings.merge(&self.saved_settings, text)
        })?;
        self.saved_settings = self.settings.clone();
        Ok(())
    }

    fn load_scores(&mut self) {
        let storage = &*self.storage;
        let read = |name| Tables::parse(read_text(storage, name)?.as_deref());
        self.tables = read(SCORES.spare).unwrap_or_else(|flaw| {
            self.notices.push(format!("{}: {flaw}.", storage.locate(SCORES.spare)));
            Tables::default()
        });
        // What the spare file took goes into the real one at the first save that it can.
        self.unsaved_scores = self.tables.clone();
        match read(SCORES.name) {
            Ok(tables) => self.tables.add_all(&tables),
            Err(flaw) => self.notices.push(SCORES.notice(storage, &flaw)),
        }
    }

    pub fn tables(&self) -> &[Table] {
        &self.tables.0
    }

    /// The best first, and ten at most.
    pub fn scores(&self, contest: &Contest) -> &[Score] {
        self.tables.scores(contest)
    }

    /// Where a score is or would go, from 0; `None` if it is no high score.
    pub fn place(&self, contest: &Contest, score: &Score) -> Option<usize> {
        self.tables.place(contest, score)
    }

    /// Saves a score if it has a [`place`](Self::place). Adding it again changes only its name.
    pub fn add_score(&mut self, contest: &Contest, score: &Score) -> Result<()> {
        if self.place(contest, score).is_none() {
            return Ok(());
        }
        self.tables.add(contest, score);
        self.unsaved_scores.add(contest, score);
        SCORES.save(&mut *self.storage, &mut |_, old| {
            let mut tables = Tables::parse(old)?;
            tables.add_all(&self.unsaved_scores);
            self.tables.add_all(&tables);
            Ok(tables.to_text())
        })?;
        self.unsaved_scores = Tables::default();
        Ok(())
    }

    /// Gives the new file's name, for [`Score::replay`] and [`load_replay`](Self::load_replay).
    pub fn save_replay(&mut self, replay: &Replay, unix_time: u64) -> Result<String> {
        self.create(REPLAYS, unix_time, replay::EXTENSION, &replay.encode()?)
    }

    pub fn load_replay(&self, file: &str) -> Result<Replay> {
        let place = self.locate_replay(file)?;
        match self.storage.read(&format!("{REPLAYS}/{file}")) {
            Ok(Some(bytes)) => Replay::decode(&bytes).map_err(|error| error.in_file(place)),
            Ok(None) => Err(Error::new(format!("the replay {place} is gone"))),
            Err(cause) => Err(Error::new(format!("cannot read {place}: {cause}"))),
        }
    }

    /// Where to tell the player that a replay is.
    pub fn locate_replay(&self, file: &str) -> Result<String> {
        // The name comes from a file that anyone may have written.
        if file.starts_with('.') || file.contains(['/', '\\', ':']) {
            return Err(Error::new(format!("`{file}` is not the name of a replay")));
        }
        Ok(self.storage.locate(&format!("{REPLAYS}/{file}")))
    }

    /// Gives where to tell the player that it is.
    pub fn save_screenshot(&mut self, png: &[u8], unix_time: u64) -> Result<String> {
        let file = self.create(SCREENSHOTS, unix_time, "png", png)?;
        Ok(self.storage.locate(&format!("{SCREENSHOTS}/{file}")))
    }

    /// Writes a file that is named for its time, and numbered if that name is taken.
    fn create(&mut self, folder: &str, time: u64, ending: &str, bytes: &[u8]) -> Result<String> {
        const MOST_IN_A_SECOND: u32 = 1000;
        let stamp = date::file_stamp(time);
        let (mut file, mut copies) = (format!("{stamp}.{ending}"), 1);
        loop {
            let name = format!("{folder}/{file}");
            match self.storage.create(&name, bytes) {
                Ok(()) => return Ok(file),
                Err(cause)
                    if cause.kind() == io::ErrorKind::AlreadyExists
                        && copies < MOST_IN_A_SECOND =>
                {
                    copies += 1;
                    file = format!("{stamp}_{copies}.{ending}");
                }
                Err(cause) => return Err(cannot_save(&*self.storage, &name, &cause)),
            }
        }
    }
}
