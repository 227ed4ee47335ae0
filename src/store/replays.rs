//! The stored replays: saving, finding, reading, exporting and deleting them.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use super::guarded::overwrite;
use super::high_scores::HighScores;
use super::numbered::create_dated;
use super::{EXPORTS, REPLAYS, Score, ScoreCategory, Storage, Store, all_of, time_of_file};
use crate::error::Problem;
use crate::replay::{EXTENSION, Replay};
use crate::text::count;
use crate::{Error, Result};

impl Store {
    /// Returns the replays' file names, oldest first.
    pub fn replay_files(&self) -> Result<Vec<String>> {
        let mut files = self.storage.list(REPLAYS).map_err(|it| self.cannot_read(REPLAYS, it))?;
        files.retain(|file| is_replay_file(file));
        files.sort();
        Ok(files)
    }

    /// Returns whether a replay can be loaded now, and starts to fetch it if not.
    pub fn prefetch_replay(&self, file: &str) -> bool {
        name_of(file).ok().is_none_or(|name| self.storage.prefetch(&name))
    }

    pub fn load_replay(&self, file: &str) -> Result<Replay> {
        let (bytes, place) = (self.read_replay(file)?, self.locate_replay(file)?);
        Replay::decode(&bytes).map_err(|error| error.in_file(place))
    }

    /// Returns the handle by which a stored game, with any high score of its, is saved again.
    pub fn record_of(&self, file: &str) -> GameRecord {
        let mut scores = self.scores.tables.each_score();
        let entry = scores.find(|(_, score)| score.replay.as_deref() == Some(file));
        let entry = entry.map(|(category, score)| (category.clone(), score.clone()));
        let first_saved = time_of_file(file);
        GameRecord(Rc::new(RecordState { file: Some(file.to_owned()), first_saved, entry }.into()))
    }

    fn read_replay(&self, file: &str) -> Result<Vec<u8>> {
        let name = name_of(file)?;
        let bytes = self.storage.read(&name).map_err(|cause| self.cannot_read(&name, cause))?;
        bytes
            .ok_or_else(|| Error::new(format!("the replay {} is gone", self.storage.locate(&name))))
    }

    pub(super) fn cannot_read(&self, name: &str, cause: io::Error) -> Error {
        Error::new(format!("cannot read {}: {cause}", self.storage.locate(name)))
    }

    /// Returns a replay's location, for a message to the player.
    pub fn locate_replay(&self, file: &str) -> Result<String> {
        Ok(self.storage.locate(&name_of(file)?))
    }

    /// Copies a replay to `exports/` under a descriptive name. Returns the copy's location, and its
    /// folder if that is on a disk.
    pub fn export(&mut self, file: &str, title: &str) -> Result<(String, Option<PathBuf>)> {
        let bytes = self.read_replay(file)?;
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let title: String = Vec::from_iter(words).join("-").chars().take(40).collect();
        let name = format!("{EXPORTS}/{title}_{file}");
        overwrite(&mut *self.storage, &name, &bytes)?;
        Ok((self.storage.locate(&name), self.folder(EXPORTS)))
    }

    /// Deletes a game's replay and then, if that worked, its high score. The history loses only a
    /// game whose high score is deleted, since its best must agree with the table.
    pub fn delete(
        &mut self,
        file: Option<&str>,
        score: Option<(&ScoreCategory, &Score)>,
    ) -> Result<()> {
        // A score with an invalid replay name can still be deleted.
        if let Some(name) = file.and_then(|file| name_of(file).ok())
            && let Err(cause) = self.storage.remove(&name)
            && cause.kind() != io::ErrorKind::NotFound
        {
            let place = self.storage.locate(&name);
            return Err(Error::new(format!("cannot delete {place}: {cause}")));
        }
        self.settings.kept.retain(|kept| Some(kept.as_str()) != file);
        self.settings.unfinished.take_if(|game| Some(game.replay.as_str()) == file);
        let forgotten = score.map_or(Ok(()), |(category, score)| {
            self.scores.withdraw(category, score);
            self.forget_game(category, score)
        });
        all_of([forgotten, self.save()])
    }
}

pub(super) fn is_replay_file(file: &str) -> bool {
    let is_ending = |(_, ending): (_, &str)| ending.eq_ignore_ascii_case(EXTENSION);
    file.rsplit_once('.').is_some_and(is_ending) && name_of(file).is_ok()
}

/// Returns a replay's name in the storage.
fn name_of(file: &str) -> Result<String> {
    // The name may come from a scores file that anyone has written.
    if file.starts_with('.') || file.contains(['/', '\\', ':']) {
        return Err(Error::new(format!("`{file}` is not the name of a replay")));
    }
    Ok(format!("{REPLAYS}/{file}"))
}

const MAX_WAITING: usize = 100;
const MAX_WAITING_BYTES: usize = Replay::MAX_FILE_BYTES;

/// A handle to one game's stored replay and score. Saving the game again with the same handle
/// replaces both.
#[derive(Clone, Default)]
pub(crate) struct GameRecord(Rc<RefCell<RecordState>>);

#[derive(Default)]
struct RecordState {
    file: Option<String>,
    first_saved: Option<u64>,
    entry: Option<(ScoreCategory, Score)>,
}

impl GameRecord {
    /// Returns the replay's file name, once it is saved.
    pub fn file(&self) -> Option<String> {
        self.0.borrow().file.clone()
    }

    /// Returns the game's score, whether or not it is a high score.
    pub fn score(&self) -> Option<Score> {
        self.0.borrow().entry.as_ref().map(|(_, score)| score.clone())
    }

    /// Returns when the game was first saved, which is `now` unless it has been saved before.
    pub(super) fn first_saved(&self, now: u64) -> u64 {
        *self.0.borrow_mut().first_saved.get_or_insert(now)
    }

    /// Replaces the game's high-score entry.
    pub(super) fn enter(&self, scores: &mut HighScores, entry: Option<(ScoreCategory, Score)>) {
        let mut kept = self.0.borrow_mut();
        let entry =
            entry.map(|(category, score)| (category, Score { replay: kept.file.clone(), ..score }));
        if entry == kept.entry {
            return;
        }
        if let Some((category, old)) = &kept.entry {
            scores.withdraw(category, old);
        }
        if let Some((category, new)) = &entry {
            scores.add(category, new);
        }
        kept.entry = entry;
    }

    pub(super) fn rename(&self, scores: &mut HighScores, name: &str) {
        if let Some((category, score)) = &mut self.0.borrow_mut().entry {
            name.clone_into(&mut score.name);
            scores.add(category, score);
        }
    }

    fn set_file(&self, scores: &mut HighScores, file: String) {
        self.0.borrow_mut().file = Some(file);
        let entry = self.0.borrow().entry.clone();
        self.enter(scores, entry);
    }

    fn has_place(&self, scores: &HighScores) -> bool {
        let entry = &self.0.borrow().entry;
        entry
            .as_ref()
            .is_some_and(|(category, score)| scores.tables.place(category, score).is_some())
    }
}

/// The replays that are yet to be saved, oldest first.
#[derive(Default)]
pub(super) struct ReplayQueue {
    waiting: Vec<PendingReplay>,
    /// How many replays have been dropped unsaved.
    given_up: usize,
}

struct PendingReplay {
    record: GameRecord,
    bytes: Vec<u8>,
    unix_time: u64,
}

impl ReplayQueue {
    pub fn add(&mut self, record: &GameRecord, replay: &Replay, unix_time: u64) -> Result<()> {
        let encoded = replay.encode();
        self.given_up += usize::from(encoded.is_err());
        let bytes = encoded?;
        self.waiting.retain(|other| !Rc::ptr_eq(&other.record.0, &record.0));
        self.waiting.push(PendingReplay { record: record.clone(), bytes, unix_time });
        Ok(())
    }

    /// Tries to save each replay, and gives its score the file name. Returns the last failure.
    pub fn save(&mut self, storage: &mut dyn Storage, scores: &mut HighScores) -> Result<()> {
        let mut saved = Ok(());
        for replay in std::mem::take(&mut self.waiting) {
            match replay.save(storage) {
                Ok(file) => replay.record.set_file(scores, file),
                Err(error) => {
                    saved = Err(error);
                    self.waiting.push(replay);
                }
            }
        }
        let others = self.waiting.len().saturating_sub(1);
        self.trim(scores);
        saved.map_err(|error| match others {
            0 => error,
            _ => error.map_problems(|problem| {
                Problem::new(format!(
                    "{}; nor {} before it",
                    problem.message,
                    count(others, "replay")
                ))
            }),
        })
    }

    /// Drops replays until the queue is within its limits: oldest first, and high scores last.
    fn trim(&mut self, scores: &HighScores) {
        let bytes =
            |all: &[PendingReplay]| all.iter().map(|replay| replay.bytes.len()).sum::<usize>();
        while self.waiting.len() > MAX_WAITING || bytes(&self.waiting) > MAX_WAITING_BYTES {
            let ordinary = self.waiting.iter().position(|replay| !replay.record.has_place(scores));
            self.waiting.remove(ordinary.unwrap_or(0));
            self.given_up += 1;
        }
    }

    /// Fails if any replay has been dropped unsaved.
    pub fn check(&self) -> Result<()> {
        match self.given_up {
            0 => Ok(()),
            dropped => Err(Error::new(format!("gave up on saving {}", count(dropped, "replay")))),
        }
    }
}

impl PendingReplay {
    /// Saves the replay, and returns its file name.
    fn save(&self, storage: &mut dyn Storage) -> Result<String> {
        let Some(file) = self.record.file() else {
            return create_dated(storage, REPLAYS, self.unix_time, EXTENSION, &self.bytes);
        };
        overwrite(storage, &format!("{REPLAYS}/{file}"), &self.bytes).map(|()| file)
    }
}
