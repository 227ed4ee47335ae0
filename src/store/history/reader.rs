//! Reads the whole history, oldest first, a few days at a time.

use std::collections::BTreeMap;

use super::date_of;
use super::day::{Day, HistoryTable};
use crate::store::Store;
use crate::text::{printable, shortened};

/// Together these keep a step to a small part of a frame.
const DAYS_PER_STEP: usize = 32;
const GAMES_PER_STEP: usize = 1000;

pub(crate) struct HistoryReader {
    /// The names of the files that are left, by date. A day that is not saved yet has none.
    days: BTreeMap<String, Vec<String>>,
    total: usize,
    /// A message for each file that cannot be used. They are safe to print.
    pub faults: Vec<String>,
}

impl HistoryReader {
    pub fn new(store: &Store) -> Self {
        let (mut days, mut faults) = (BTreeMap::<String, Vec<String>>::new(), Vec::new());
        days.extend(store.history.added.keys().map(|date| (date.clone(), Vec::new())));
        match store.history_files() {
            Ok(names) => names.into_iter().for_each(|name| {
                days.entry(date_of(&name).unwrap_or_default().to_owned()).or_default().push(name);
            }),
            Err(error) => faults.push(printable(&error.problems()[0].message)),
        }
        Self { total: days.len(), days, faults }
    }

    pub fn is_done(&self) -> bool {
        self.days.is_empty()
    }

    /// Returns how much has been read, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        1.0 - self.days.len() as f64 / self.total.max(1) as f64
    }

    /// Returns the next games. There may be none, while a browser fetches their files.
    pub fn read_some(&mut self, store: &Store) -> Vec<HistoryTable> {
        let storage = &*store.storage;
        for name in self.days.values().take(2 * DAYS_PER_STEP).flatten() {
            storage.prefetch(name);
        }
        let (mut tables, mut games) = (Vec::new(), 0);
        for _ in 0..DAYS_PER_STEP {
            let Some(next) = self.days.first_entry() else { break };
            if games >= GAMES_PER_STEP || !next.get().iter().all(|name| storage.prefetch(name)) {
                break;
            }
            let (date, names) = next.remove_entry();
            let mut day = store.history.added.get(&date).cloned().unwrap_or_default();
            for name in names {
                match Day::read(storage, &name) {
                    Ok(stored) if day.0.is_empty() => day = stored,
                    Ok(stored) => _ = day.add_all(&stored),
                    Err(fault) => {
                        let (place, fault) = (storage.locate(&name), fault.to_string());
                        let fault = shortened(&fault, 300);
                        self.faults
                            .push(printable(&format!("{place}: {fault}. Its games are left out.")));
                    }
                }
            }
            games += day.game_count();
            tables.extend(day.0);
        }
        tables
    }
}
