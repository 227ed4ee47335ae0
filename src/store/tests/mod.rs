mod folder;
mod history;
mod merge;
mod ranking;
mod records;
mod saved;
mod scores;
mod settings;

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use super::*;
use crate::game::{Outcome, Rank};

const SETTINGS_1: &str = include_str!("settings-1.toml");
const SCORES_1: &str = include_str!("scores-1.json");

/// A disk that can be filled up.
#[derive(Clone, Default)]
struct Disk {
    files: MemoryStorage,
    full: Rc<Cell<bool>>,
    full_for_replays: Rc<Cell<bool>>,
}

impl Disk {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let mut disk = Self::default();
        disk.create(name, contents.as_ref()).unwrap();
        disk
    }

    fn open(&self) -> Store {
        Store::open(Box::new(self.clone()))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name).unwrap().unwrap()).unwrap()
    }

    fn edit(&self, name: &str, text: &str) {
        self.files.clone().update(name, &mut |_| Ok(text.into())).unwrap();
    }
}

impl Store {
    fn add_score(&mut self, category: &ScoreCategory, score: &Score) -> Result<()> {
        self.scores.add(category, score);
        self.save()
    }
}

impl Storage for Disk {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.files.read(name)
    }

    fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()> {
        self.files.update(name, &mut |old| {
            let new = rewrite(old)?;
            let is_full =
                self.full.get() || self.full_for_replays.get() && name.starts_with(REPLAYS);
            if is_full { Err(io::Error::other("the disk is full")) } else { Ok(new) }
        })
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.files.remove(name)
    }
}

fn category(rank: Rank) -> ScoreCategory {
    ScoreCategory { rank, ..category_of("mine@1", 10, 1) }
}

fn category_of(rules: &str, width: i32, start_level: i64) -> ScoreCategory {
    let stored = serde_json::json!({
        "title": "Mine", "rules": rules, "options": {}, "width": width, "height": 22,
        "start_level": start_level, "rank": "score",
    });
    serde_json::from_value(stored).unwrap()
}

fn score(name: &str, score: i64) -> Score {
    let (name, outcome) = (name.into(), Some(Outcome::Lost));
    Score { name, score, level: 1, outcome, ..Score::default() }
}

fn names(store: &Store, category: &ScoreCategory) -> String {
    store.scores(category).iter().map(|score| &*score.name).collect::<Vec<_>>().join(" ")
}
