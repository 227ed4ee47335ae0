//! All that a player has, as files laid out as in the user's folder. `docs/files.md` has the format.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::IgnoredAny;

use super::guarded::{Flaw, cannot_save, parse_json};
use super::library::is_replay_file;
use super::scores::Tables;
use super::{REPLAYS, SETTINGS, Score, Settings, Store, high_scores, saved};
use crate::compact::{Arrange, Gather};
use crate::game::Saved;
use crate::replay::EXTENSION;
use crate::script::Script;
use crate::text::{count, decode, printable};
use crate::{Catalog, Error, Result};

const MANIFEST: &str = "backup.json";
const VERSION: u64 = 1;

/// By their paths.
#[derive(Debug, Default)]
pub(crate) struct Backup(pub BTreeMap<String, Vec<u8>>);

/// What a backup had that was new.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Restored {
    /// Each one's name in the backup, and its name now.
    pub scripts: Vec<(String, String)>,
    scores: usize,
    replays: usize,
    /// The replays that there was no room for.
    left_out: usize,
}

impl Backup {
    /// Unpacked.
    pub const MOST_BYTES: usize = 1 << 30;

    /// Without the folder that it is in if it has been unpacked and packed again.
    pub fn unwrapped(self) -> Self {
        let folders = self.0.keys().filter_map(|path| path.strip_suffix(MANIFEST));
        let folder = folders.min_by_key(|folder| folder.len()).unwrap_or_default().to_owned();
        let inside = |(path, bytes): (String, _)| Some((path.strip_prefix(&folder)?.into(), bytes));
        Self(self.0.into_iter().filter_map(inside).gather())
    }

    fn text(&self, name: &str) -> Option<String> {
        self.0.get(name).map(|bytes| decode(bytes))
    }

    pub fn check_version(&self) -> Result<()> {
        let manifest = self.text(MANIFEST);
        let manifest = manifest
            .ok_or_else(|| Error::new(format!("it is not a backup: it has no {MANIFEST}")))?;
        parse_json::<IgnoredAny>(&manifest, VERSION).map(drop).map_err(flawed(MANIFEST))
    }

    pub fn scripts(&self) -> Result<Vec<Script>> {
        self.check_version()?;
        Script::among(&self.0)
    }

    /// By the names of their files, the oldest first.
    fn replays(&self) -> impl DoubleEndedIterator<Item = (&str, &[u8])> {
        self.0.iter().filter_map(|(path, bytes)| {
            let file = path.strip_prefix(REPLAYS)?.strip_prefix('/')?;
            is_replay_file(file).then_some((file, &bytes[..]))
        })
    }
}

fn flawed(file: &str) -> impl Fn(Flaw) -> Error {
    move |flaw| Error::new(format!("the backup's {file} cannot be used: {flaw}"))
}

impl Store {
    /// With these scripts. The other files go in as they are stored, even one that is damaged.
    pub fn back_up(&self, scripts: &[Script]) -> Result<Backup> {
        let sources = scripts.iter().flat_map(Script::placed);
        let mut files: BTreeMap<_, _> =
            sources.map(|(path, source)| (path, source.into())).gather();
        files.insert(MANIFEST.to_owned(), format!("{{ \"version\": {VERSION} }}\n").into());
        let guarded = [SETTINGS, high_scores::FILE, saved::FILE].into_iter();
        let names = guarded.flat_map(|file| [file.name, file.spare]).map(str::to_owned);
        let replays = self.replay_files()?.into_iter().map(|file| format!("{REPLAYS}/{file}"));
        for name in names.chain(replays) {
            let bytes = self.read(&name)?;
            files.extend(bytes.map(|bytes| (name, bytes)));
        }
        Ok(Backup(files))
    }

    /// Adds all but the scripts, with up to `room` bytes of replays. Nothing here is replaced, and
    /// nothing is added unless all of the backup is understood.
    pub fn restore(&mut self, backup: &Backup, room: usize) -> Result<Restored> {
        backup.check_version()?;
        let (scores, values) = (high_scores::FILE.name, saved::FILE.name);
        let tables = Tables::parse(backup.text(scores).as_deref()).map_err(flawed(scores))?;
        let values = saved::entries(backup.text(values).as_deref()).map_err(flawed(values))?;
        self.settings = self.settings_over(backup).map_err(flawed(SETTINGS.name))?;

        let mut restored = Restored::default();
        let moved = self.restore_replays(backup, &tables, room, &mut restored)?;
        for table in tables.list() {
            for score in &table.scores {
                let replay = score.replay.as_ref().map(|file| moved.get(file).unwrap_or(file));
                let score = Score { replay: replay.cloned(), ..score.clone() };
                if !self.scores(&table.contest).iter().any(|known| known.is_same_game(&score)) {
                    restored.scores += usize::from(self.place(&table.contest, &score).is_some());
                    self.scores.add(&table.contest, &score);
                }
            }
        }
        for (owner, mut theirs) in values {
            let ours = self.values(&owner);
            theirs.extend((*ours.0).clone());
            self.change_values(owner, &ours, &Saved(theirs.into()));
        }
        self.save().map(|()| restored)
    }

    /// The backup's settings, but for those that the player has changed here.
    fn settings_over(&self, backup: &Backup) -> Result<Settings, Flaw> {
        let Some(theirs) = backup.text(SETTINGS.name) else { return Ok(self.settings.clone()) };
        let mut settings = Settings::default();
        let reading = settings.read(&self.settings.merge(&Settings::default(), &theirs)?);
        reading.flaw.map_or(Ok(settings), Err)
    }

    /// Those that are kept or have a score go first, and then the newest. It gives the name that
    /// each has here.
    fn restore_replays(
        &mut self,
        backup: &Backup,
        tables: &Tables,
        mut room: usize,
        restored: &mut Restored,
    ) -> Result<BTreeMap<String, String>> {
        let scores = || tables.list().iter().flat_map(|table| &table.scores);
        let mut replays = Vec::from_iter(backup.replays().rev());
        replays.arrange_by_key(|&(file, _)| {
            (
                !self.settings.kept.contains(file),
                !scores().any(|it| it.replay.as_deref() == Some(file)),
            )
        });
        let mut moved = BTreeMap::new();
        for (file, bytes) in replays {
            let (here, is_new) = self.place_for_replay(file, bytes)?;
            if is_new && bytes.len() > room {
                restored.left_out += 1;
            } else if is_new {
                let name = format!("{REPLAYS}/{here}");
                let created = self.storage.create(&name, bytes);
                created.map_err(|cause| cannot_save(&*self.storage, &name, &cause))?;
                room -= bytes.len();
                restored.replays += 1;
            }
            if self.settings.kept.contains(file) {
                self.settings.kept.insert(here.clone());
            }
            moved.insert(file.to_owned(), here);
        }
        Ok(moved)
    }

    /// The name that a replay has here already, or else a free one; and whether it is free.
    fn place_for_replay(&self, file: &str, bytes: &[u8]) -> Result<(String, bool)> {
        let stem = &file[..file.len() - EXTENSION.len() - 1];
        let (mut here, mut copies) = (file.to_owned(), 1);
        loop {
            match self.read(&format!("{REPLAYS}/{here}"))? {
                Some(other) if other != bytes => copies += 1,
                found => return Ok((here, found.is_none())),
            }
            here = format!("{stem}_{copies}.{EXTENSION}");
        }
    }

    /// For a storage that is the catalog's folder. A script whose name is taken gets a number.
    pub fn restore_with_scripts(&mut self, backup: &Backup, catalog: &Catalog) -> Result<Restored> {
        let scripts = backup.scripts()?;
        let mut restored = self.restore(backup, usize::MAX)?;
        for script in scripts {
            let is_same = |name: &str| {
                catalog.script(script.role, name).is_ok_and(|it| it.files == script.files)
            };
            let is_free = |name: &str| !catalog.has(script.role, name);
            let name = script.names().find(|name| is_free(name) || is_same(name));
            if let Some(name) = name.filter(|name| is_free(name)) {
                restored.scripts.push((script.name.clone(), name.clone()));
                let script = Script { name, ..script };
                script.placed().try_for_each(|(path, source)| self.add_script(&path, source))?;
            }
        }
        Ok(restored)
    }
}

impl fmt::Display for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scripts, scores) = (count(self.scripts.len(), "script"), count(self.scores, "score"));
        write!(f, "Added {scripts}, {scores} and {}.", count(self.replays, "replay"))?;
        for (old, new) in self.scripts.iter().filter(|(old, new)| old != new) {
            write!(f, " The backup's {} is {} here.", printable(old), printable(new))?;
        }
        match self.left_out {
            0 => Ok(()),
            replays => write!(f, " There was no room for {}.", count(replays, "older replay")),
        }
    }
}
