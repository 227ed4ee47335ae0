//! Finds packs and mods by name or path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ScriptId;
use super::volume::{MemoryFiles, Volume, VolumePath, without_lua_ending};
use crate::compact::CompactSort;
use crate::encoding::decode_lossily;
use crate::text::{printable, shortened, suggest};
use crate::{Error, Result};

/// The places where packs and mods are looked for. The default has the bundled ones alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    pub(super) added: Arc<MemoryFiles>,
    pub(super) home: Option<PathBuf>,
    /// The ids of added scripts, by path. A script that is not here has its path for an id.
    pub(super) ids: Arc<BTreeMap<PathBuf, ScriptId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Pack,
    Mod,
}

/// A pack or a mod that can be asked for by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    pub name: String,
    pub found: Found,
    /// The first line of the script, if that is a comment. Reading it runs no Lua.
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    Bundled,
    Added,
    /// With the path of the script's main file.
    OnDisk(PathBuf),
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pack => "pack",
            Self::Mod => "mod",
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Pack => "packs",
            Self::Mod => "mods",
        }
    }
}

impl Catalog {
    /// Also looks in the `packs` and `mods` folders of `home`, before the bundled scripts, and in
    /// the current folder after them.
    pub fn with_home(home: impl Into<PathBuf>) -> Self {
        Self { home: Some(home.into()), ..Self::default() }
    }

    /// Adds a file that is kept in memory, or replaces it. Its path is as it would be in the home
    /// folder, such as `packs/mine.lua` or `mods/mine/init.lua`, and it is looked at first.
    pub fn add_file(&mut self, path: &str, contents: impl AsRef<[u8]>) {
        Arc::make_mut(&mut self.added).insert(path.into(), contents.as_ref().into());
    }

    fn folders(&self, role: Role) -> impl Iterator<Item = VolumePath> {
        let added = VolumePath {
            volume: Volume::Memory(Arc::clone(&self.added)),
            path: role.folder().into(),
        };
        let home = self.home.as_ref().map(|home| VolumePath::on_disk(home.join(role.folder())));
        [Some(added), home, Some(VolumePath::bundled(role.folder()))].into_iter().flatten()
    }

    fn current_folder(&self) -> Option<VolumePath> {
        self.home.as_ref().map(|_| VolumePath::on_disk(""))
    }

    /// The scripts, sorted by name. Of two with one name, it has the one that `find` gives.
    pub(crate) fn list(&self, role: Role) -> Vec<Listing> {
        let mut listings: Vec<Listing> = Vec::new();
        for folder in self.folders(role) {
            for name in folder.scripts() {
                let Some(file) = folder.script(&name) else { continue };
                let summary = summary(&file);
                let found = match folder.volume {
                    Volume::Bundled => Found::Bundled,
                    Volume::Memory(_) => Found::Added,
                    Volume::Disk => Found::OnDisk(file.path),
                };
                if !listings.iter().any(|known| known.name.to_lowercase() == name.to_lowercase()) {
                    listings.push(Listing { name, found, summary });
                }
            }
        }
        listings.compact_sort_by_key(|listing| listing.name.to_lowercase());
        listings
    }

    pub(crate) fn is_path(name: &str) -> bool {
        name.contains(std::path::is_separator)
            || without_lua_ending(name).is_some()
            || matches!(name, "." | "..")
    }

    pub(crate) fn has(&self, role: Role, name: &str) -> bool {
        self.find(role, name).is_ok()
    }

    pub(crate) fn is_bundled(&self, role: Role, name: &str) -> bool {
        self.find(role, name).is_ok_and(|file| file.volume == Volume::Bundled)
    }

    /// The script in the current folder that `name` would mean if it were not a bundled name.
    pub(crate) fn shadowed_by_bundled(&self, role: Role, name: &str) -> Option<PathBuf> {
        let current = self.current_folder().filter(|_| self.is_bundled(role, name))?;
        Some(current.script(name)?.path)
    }

    /// The main file of a pack or a mod.
    pub(super) fn find(&self, role: Role, name: &str) -> Result<VolumePath> {
        if Self::is_path(name) {
            return find_path(Path::new(name));
        }
        let mut folders = self.folders(role).chain(self.current_folder());
        let found = folders.find_map(|folder| folder.script(name).filter(|_| !name.is_empty()));
        found.ok_or_else(|| self.not_found(role, name))
    }

    fn not_found(&self, role: Role, name: &str) -> Error {
        let error = Error::new(format!("there is no {} `{name}`", role.name()));
        let other = if role == Role::Pack { Role::Mod } else { Role::Pack };
        if self.folders(other).any(|folder| folder.script(name).is_some()) {
            return match other {
                Role::Mod => {
                    error.help("it is a mod").usage(format!("name a pack, and add `--mod {name}`"))
                }
                Role::Pack => {
                    error.help("it is a pack").usage("give it in the pack's place, without `--mod`")
                }
            };
        }
        let listed = self.list(role).into_iter().map(|listing| listing.name);
        let nearby = self.current_folder().into_iter().flat_map(|folder| folder.scripts());
        error.help(suggest(name, listed.chain(nearby)))
    }
}

fn summary(file: &VolumePath) -> String {
    let (start, _) = decode_lossily(&file.read(1000).unwrap_or_default());
    let comment = start.lines().next().and_then(|line| line.strip_prefix("-- "));
    printable(&shortened(comment.unwrap_or_default().trim(), 120))
}

fn find_path(path: &Path) -> Result<VolumePath> {
    let file =
        VolumePath::on_disk(if path.is_dir() { path.join("init.lua") } else { path.to_owned() });
    if file.is_file() {
        return Ok(file);
    }
    let (folder, name) = (file.parent(), file.name());
    let shown = file.path.display();
    match file.path.metadata() {
        Ok(_) => Err(Error::new(format!("cannot read {shown}: it is not a regular file"))),
        Err(cause) => folder
            .script(without_lua_ending(&name).unwrap_or(&name))
            .filter(|_| !path.is_dir())
            .ok_or_else(|| {
                let mut scripts = folder.entries();
                scripts.retain(|entry| without_lua_ending(entry).is_some());
                let error = Error::new(format!("cannot read {shown}: {cause}"));
                if scripts.is_empty() { error } else { error.help(suggest(&name, scripts)) }
            }),
    }
}
