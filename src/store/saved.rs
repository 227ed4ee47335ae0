//! The values that scripts keep from game to game, and the format of `saved.json`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Storage;
use super::guarded::{Flaw, Guarded, parse_json, read_text};
use super::values::{self, Values};
use crate::compact::Gather;
use crate::game::{Saved, Shown};
use crate::{Error, Result};

pub(super) const FILE: Guarded = Guarded { name: "saved.json", spare: "saved.spare.json" };
const VERSION: u64 = 1;
/// A browser has some five million characters for everything.
const MOST_BYTES: usize = if cfg!(target_family = "wasm") { 1 << 20 } else { 16 << 20 };

/// The names that values are kept by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Owner {
    pack: String,
    mods: Vec<String>,
}

/// The new value of each key that has one, or `None` for a key that is gone.
type Changes = BTreeMap<String, Option<Shown>>;

/// The changes that the file has yet to get. The values themselves are read for each game, since
/// another copy of the program may have saved some.
#[derive(Default)]
pub(super) struct SavedValues {
    waiting: BTreeMap<Owner, Changes>,
    /// Those whose latest changes did not fit in the file.
    refused: Vec<Owner>,
}

#[derive(Default, Serialize, Deserialize)]
struct File {
    version: u64,
    games: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    owner: Owner,
    #[serde(deserialize_with = "values::plain")]
    values: Values,
}

impl Owner {
    /// From the names of a pack and then its mods, whose order does not count.
    pub fn of(scripts: &[String]) -> Self {
        let mut names = scripts.iter().cloned();
        let (pack, mut mods) = (names.next().unwrap_or_default(), Vec::from_iter(names));
        mods.sort();
        Self { pack, mods }
    }

    fn title(&self) -> String {
        self.mods.iter().fold(self.pack.clone(), |title, name| format!("{title} + {name}"))
    }
}

impl SavedValues {
    /// What to tell the player of files that cannot be read.
    pub fn notices(storage: &dyn Storage) -> impl Iterator<Item = String> {
        let of_spare = |flaw| format!("{}: {flaw}.", storage.locate(FILE.spare));
        let spare = File::read(storage, FILE.spare).err().map(of_spare);
        let real = File::read(storage, FILE.name).err().map(|flaw| FILE.notice(storage, &flaw));
        spare.into_iter().chain(real)
    }

    pub fn get(&self, storage: &dyn Storage, owner: &Owner) -> Saved {
        let stored = |name| File::read(storage, name).ok()?.values(owner).cloned();
        let mut values = stored(FILE.name).or_else(|| stored(FILE.spare)).unwrap_or_default();
        if let Some(changes) = self.waiting.get(owner) {
            apply(changes, &mut values);
        }
        Saved(Arc::new(values))
    }

    /// Notes the keys in which `after` differs from `before`, and leaves all others as they are.
    pub fn change(&mut self, owner: Owner, Saved(before): &Saved, Saved(after): &Saved) {
        let differs = |key: &&String| before.get(*key) != after.get(*key);
        let changed = before.keys().chain(after.keys()).filter(differs);
        let changes: Changes = changed.map(|key| (key.clone(), after.get(key).cloned())).gather();
        if !changes.is_empty() {
            self.waiting.entry(owner).or_default().extend(changes);
        }
    }

    /// Changes that would make the file too long are given up, so that they hold up no others.
    pub fn save(&mut self, storage: &mut dyn Storage) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let spare = File::read(storage, FILE.spare).unwrap_or_default();
        let mut refused = Vec::new();
        FILE.save(storage, &mut |_, old| {
            let mut file = File::parse(old)?;
            refused.clear();
            for (owner, changes) in &self.waiting {
                let stored = file.values(owner).or_else(|| spare.values(owner));
                let mut values = stored.cloned().unwrap_or_default();
                apply(changes, &mut values);
                if !file.set(owner, values) {
                    refused.push(owner.clone());
                }
            }
            Ok(file.to_text())
        })?;
        let tried = std::mem::take(&mut self.waiting);
        self.refused.retain(|owner| !tried.contains_key(owner));
        self.refused.extend_from_slice(&refused);
        too_long(storage, &refused)
    }

    /// Tells of the changes that were given up.
    pub fn check(&self, storage: &dyn Storage) -> Result<()> {
        too_long(storage, &self.refused)
    }
}

/// What a file with this text holds.
pub(super) fn entries(text: Option<&str>) -> Result<Vec<(Owner, Values)>, Flaw> {
    Ok(File::parse(text)?.games.into_iter().map(|entry| (entry.owner, entry.values)).collect())
}

fn too_long(storage: &dyn Storage, owners: &[Owner]) -> Result<()> {
    if owners.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!(
        "cannot save the values of {}: {} would pass its limit of {} MiB",
        Vec::from_iter(owners.iter().map(Owner::title)).join(", "),
        storage.locate(FILE.name),
        MOST_BYTES >> 20,
    )))
}

fn apply(changes: &Changes, values: &mut Values) {
    for (key, change) in changes {
        match change {
            Some(value) => values.insert(key.clone(), value.clone()),
            None => values.remove(key),
        };
    }
    // Two games at once can make more keys than one may have. The later game's are kept first.
    while values.len() > Saved::MOST_KEYS {
        let older = values.keys().rfind(|key| !changes.contains_key(*key)).cloned();
        match older {
            Some(key) => values.remove(&key),
            None => values.pop_last().map(|(_, value)| value),
        };
    }
}

impl File {
    fn read(storage: &dyn Storage, name: &str) -> Result<Self, Flaw> {
        Self::parse(read_text(storage, name)?.as_deref())
    }

    fn parse(text: Option<&str>) -> Result<Self, Flaw> {
        let mut file = text.map_or(Ok(Self::default()), |text| parse_json(text, VERSION))?;
        file.version = VERSION;
        for Entry { owner, values } in &mut file.games {
            owner.mods.sort();
            if !Saved(Arc::new(values.clone())).is_within_limits() {
                let title = owner.title();
                return Err(Flaw::Damaged(format!("{title} has more than a script can save")));
            }
        }
        Ok(file)
    }

    fn values(&self, owner: &Owner) -> Option<&Values> {
        self.games.iter().find(|entry| entry.owner == *owner).map(|entry| &entry.values)
    }

    /// Tells whether they fit. An entry stays when it is empty, to hide the spare file's.
    fn set(&mut self, owner: &Owner, values: Values) -> bool {
        let room = MOST_BYTES.max(self.to_text().len());
        let place = self.games.iter().position(|entry| entry.owner == *owner);
        let entry = Entry { owner: owner.clone(), values };
        let old = match place {
            Some(place) => Some((place, std::mem::replace(&mut self.games[place], entry))),
            None => {
                self.games.push(entry);
                None
            }
        };
        let fits = self.to_text().len() <= room;
        match old {
            _ if fits => {}
            Some((place, old)) => self.games[place] = old,
            None => _ = self.games.pop(),
        }
        fits
    }

    fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}
