//! The high scores as this game knows them, and the changes that their file has yet to get.

use super::Storage;
use super::guarded::{Flaw, Guarded, read_text};
use super::scores::{Contest, Score, Tables};
use crate::Result;

pub(super) const FILE: Guarded = Guarded { name: "scores.json", spare: "scores.spare.json" };
/// Only those from before the saves began to fail can be in the file, so later ones can be let go.
const MOST_WITHDRAWN: usize = 100;

#[derive(Default)]
pub(super) struct HighScores {
    pub tables: Tables,
    added: Tables,
    withdrawn: Vec<(Contest, Score)>,
    changed: bool,
}

impl HighScores {
    /// Reads what it can, and adds a notice for what it cannot.
    pub fn load(storage: &dyn Storage, notices: &mut Vec<String>) -> Self {
        let read = |name| Tables::parse(read_text(storage, name)?.as_deref());
        let spare = read(FILE.spare).unwrap_or_else(|flaw| {
            notices.push(format!("{}: {flaw}.", storage.locate(FILE.spare)));
            Tables::default()
        });
        let mut tables = spare.clone();
        match read(FILE.name) {
            Ok(real) => tables.add_all(real.list()),
            Err(flaw) => notices.push(FILE.notice(storage, &flaw)),
        }
        // What the spare file took goes into the real one at the first save that it can.
        Self { tables, added: spare, ..Self::default() }
    }

    /// Reads the file again, unless it has a flaw, and keeps what it has yet to get.
    pub fn refresh(&mut self, storage: &dyn Storage) {
        let text = read_text(storage, FILE.name);
        if let Ok(tables) = text.and_then(|text| self.changes_on(text.as_deref())) {
            self.tables = tables;
        }
    }

    fn changes_on(&self, stored: Option<&str>) -> Result<Tables, Flaw> {
        let mut tables = Tables::parse(stored)?;
        for (contest, score) in &self.withdrawn {
            tables.remove(contest, score);
        }
        tables.add_all(self.added.list());
        Ok(tables)
    }

    /// Adding a score again changes only its name.
    pub fn add(&mut self, contest: &Contest, score: &Score) {
        if self.tables.place(contest, score).is_some() {
            self.tables.add(contest, std::slice::from_ref(score));
            self.added.add(contest, std::slice::from_ref(score));
            self.changed = true;
        }
    }

    /// Takes back a score that a newer account of the same game replaces.
    pub fn withdraw(&mut self, contest: &Contest, score: &Score) {
        if !self.tables.scores(contest).contains(score) {
            return;
        }
        self.tables.remove(contest, score);
        self.added.remove(contest, score);
        if self.withdrawn.len() < MOST_WITHDRAWN {
            self.withdrawn.push((contest.clone(), score.clone()));
        }
        self.changed = true;
    }

    /// Saves what has changed here, if anything, and takes in what has changed elsewhere.
    pub fn save(&mut self, storage: &mut dyn Storage) -> Result<()> {
        if !self.changed {
            return Ok(());
        }
        FILE.save(storage, &mut |_, old| {
            let tables = self.changes_on(old)?;
            self.tables.add_all(tables.list());
            Ok(tables.to_text())
        })?;
        *self = Self { tables: std::mem::take(&mut self.tables), ..Self::default() };
        Ok(())
    }
}
