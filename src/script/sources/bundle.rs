//! The sealed copy of every file that a game used.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{MAX_FILES, Role};
use crate::bounded::at_most;
use crate::compact::CompactCollect;
use crate::{Error, Result};

pub(in crate::script) type FileId = u32;

/// The sources of a pack, its mods and the library. With no paths, it loads the same anywhere.
// Replays store this as it is: a change here is a new replay format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bundle {
    #[serde(deserialize_with = "at_most::<MAX_FILES, _, _>")]
    pub(in crate::script) files: Vec<SourceFile>,
    pub(in crate::script) pack: FileId,
    #[serde(deserialize_with = "at_most::<MAX_FILES, _, _>")]
    pub(in crate::script) mods: Vec<FileId>,
    /// The file that each `require` and `extend` resolved to, keyed by the calling file. Library
    /// modules resolve alike from every file, and are keyed by `None`.
    #[serde(deserialize_with = "at_most::<{ MAX_FILES * 100 }, _, _>")]
    pub(in crate::script) links: BTreeMap<(Option<FileId>, Link, String), FileId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::script) struct SourceFile {
    /// The file's name in Lua's messages: short, and unique in the bundle.
    pub name: String,
    pub text: String,
    pub author: Author,
    /// The file that starts the pack or mod which this one is part of.
    pub script: FileId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(in crate::script) enum Link {
    Require,
    Extend,
    /// One of the `mods` of an `extend`.
    Mod,
}

/// Who wrote a file, which decides whether an error should point into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::script) enum Author {
    Library,
    Bundled,
    User,
}

impl Author {
    const LIBRARY_PREFIX: &str = "[library] ";

    /// Returns the chunk name for a file. Lua shows it without its first character.
    pub fn chunk(self, name: &str) -> String {
        match self {
            Self::Library => format!("={}{name}", Self::LIBRARY_PREFIX),
            Self::Bundled => format!("={name}"),
            Self::User => format!("@{name}"),
        }
    }

    /// Returns the author of a chunk, and the name that Lua shows for it.
    pub fn of_chunk(chunk: &str) -> (Self, &str) {
        match chunk.split_at_checked(1).unwrap_or_default() {
            ("@", name) => (Self::User, name),
            ("=", name) if !Self::is_library_name(name) => (Self::Bundled, name),
            (_, name) => (Self::Library, name),
        }
    }

    /// Returns the library module, such as `luamino.random`, that a Lua message comes from.
    pub fn library_module(message: &str) -> Option<String> {
        let (path, _) = message.strip_prefix(Self::LIBRARY_PREFIX)?.split_once(".lua:")?;
        let module = path.strip_prefix("lib/")?.replace('/', ".");
        let is_public = !module.contains(".core.") && !module.ends_with(".init");
        Some(if is_public { module } else { "luamino".to_owned() })
    }

    pub fn is_library_name(shown: &str) -> bool {
        shown.starts_with(Self::LIBRARY_PREFIX)
    }
}

impl Bundle {
    /// Iterates over the main files of the pack and then its mods.
    pub(super) fn scripts(&self) -> impl Iterator<Item = FileId> {
        std::iter::once(self.pack).chain(self.mods.iter().copied())
    }

    pub(super) fn is_users(&self, file: FileId) -> bool {
        self.files.get(file as usize).is_some_and(|it| it.author == Author::User)
    }

    /// Iterates over the text of each file except the library's core, which only loads packs.
    pub fn rule_texts(&self) -> impl Iterator<Item = &str> {
        let is_core = |it: &SourceFile| it.author == Author::Library && it.name.contains("/core/");
        self.files.iter().filter(move |file| !is_core(file)).map(|file| file.text.as_str())
    }

    /// Returns a hash of every source, and of which files are the pack and its mods.
    pub fn hash(&self) -> String {
        let roles = self.scripts().map(|file| file.to_string());
        hash(roles.chain(self.files.iter().map(|file| file.text.clone())))
    }

    /// Returns the short names of the pack and then its mods, such as `modern` and `sprint`.
    pub fn script_names(&self) -> Vec<String> {
        self.scripts().map(|file| self.script_name(file)).collect()
    }

    pub(super) fn script_name(&self, file: FileId) -> String {
        let name = self.files.get(file as usize).map_or("", |file| file.name.as_str());
        let name = name.strip_suffix("/init.lua").or(name.strip_suffix(".lua")).unwrap_or(name);
        crate::text::printable(name.rsplit('/').next().unwrap_or(name))
    }

    /// Returns the scripts' identity in high-score tables: each one's name and revision, or else a
    /// hash of its own files. The library is not part of it.
    pub(in crate::script) fn identity(&self, scripts: &[(FileId, Option<i64>)]) -> String {
        let identify = |&(script, revision): &(FileId, Option<i64>)| {
            let own = || {
                self.files
                    .iter()
                    .filter(move |file| file.script == script && file.author != Author::Library)
            };
            let whose = if own().all(|file| file.author == Author::Bundled) { "" } else { "user:" };
            match revision {
                Some(revision) => format!("{whose}{}@{revision}", self.script_name(script)),
                None => format!("#{}", &hash(own().map(|file| file.text.clone()))[..16]),
            }
        };
        scripts.iter().map(identify).collect::<Vec<_>>().join("+")
    }

    /// Returns whether the bundle has any file that does not come with Luamino.
    pub fn has_users_files(&self) -> bool {
        self.files.iter().any(|file| file.author == Author::User)
    }

    /// Returns the user's files, at paths such as `packs/mine/init.lua` from which they can find
    /// each other. The bundle may be untrusted, so any name that is not a plain word is an error.
    pub fn users_files(&self) -> Result<BTreeMap<String, &str>> {
        let start = |folder: &str, name: &str, file: FileId| {
            let is_folder = self.files[file as usize].name.ends_with("/init.lua");
            Ok(format!("{folder}/{}{}.lua", plain(name)?, if is_folder { "/init" } else { "" }))
        };
        let roles = std::iter::once(Role::Pack).chain(std::iter::repeat(Role::Mod));

        let mut paths = BTreeMap::new();
        for (role, file) in roles.zip(self.scripts()).filter(|&(_, file)| self.is_users(file)) {
            paths.insert(file, start(role.folder(), &self.script_name(file), file)?);
        }
        // A file is numbered after the one that first asked for it, and the links are in that order.
        for ((from, link, name), &file) in &self.links {
            let Some(from) = from.filter(|_| self.is_users(file) && !paths.contains_key(&file))
            else {
                continue;
            };
            let beside = match link {
                Link::Extend | Link::Mod => Some(from),
                Link::Require => self.files.get(from as usize).map(|from| from.script),
            };
            let Some((folder, _)) = beside.and_then(|it| paths.get(&it)?.rsplit_once('/')) else {
                continue;
            };
            let path: Result<String> = match link {
                Link::Extend | Link::Mod => {
                    start(folder, super::without_lua_ending(name).unwrap_or(name), file)
                }
                Link::Require => {
                    let parts = name.split(['.', '/']).map(plain).collect::<Result<Vec<_>>>()?;
                    Ok(format!("{folder}/{}.lua", parts.join("/")))
                }
            };
            paths.insert(file, path?);
        }
        Ok(paths
            .into_iter()
            .map(|(file, path)| (path, &*self.files[file as usize].text))
            .compact_collect())
    }
}

pub(super) fn hash(parts: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let digest = parts.fold(Sha256::new(), |sha, part| {
        sha.chain_update((part.as_ref().len() as u64).to_le_bytes()).chain_update(part)
    });
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn plain(name: &str) -> Result<&str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    match !name.trim().is_empty() && name.chars().all(is_plain) {
        true => Ok(name),
        false => Err(Error::new(format!("`{name}` cannot be the name of a file here"))),
    }
}
