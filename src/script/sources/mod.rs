//! Reads scripts' files, and confines what `require` and `extend` can reach.

mod bases;
mod blame;
mod bundle;
mod catalog;
mod id;
#[cfg(target_family = "wasm")]
mod import;
mod portable;
mod volume;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use self::blame::CodeLine;
pub(crate) use self::bundle::Bundle;
pub(super) use self::bundle::{Author, FileId, Link, SourceFile};
pub use self::catalog::Catalog;
pub(crate) use self::catalog::{Found, Listing, Role};
pub(crate) use self::id::ScriptId;
#[cfg(target_family = "wasm")]
pub(crate) use self::import::Imported;
pub(crate) use self::portable::Script;
use self::volume::{Volume, VolumePath};
pub(crate) use self::volume::{bundled_files, without_lua_ending};
pub(crate) use self::watch::FileWatch;
use super::Choice;
use crate::text::{printable, suggest};
use crate::{Error, Result};

/// The file that a script's folder starts at.
const MAIN_FILE: &str = "init.lua";
const MAX_SOURCE_BYTES: usize = 4 << 20;
const MAX_FILES: usize = 1000;
/// Lua truncates longer file names in its messages.
const MAX_NAME_BYTES: usize = 40;

/// The files of one game: a bundle that grows while scripts load, and is then sealed.
#[derive(Default)]
pub(super) struct Sources {
    bundle: Arc<Bundle>,
    /// Where each file was read from; empty for a bundle that came sealed.
    locations: Vec<VolumePath>,
    /// Whether more files may be read.
    open: bool,
    over_limit: bool,
    pub watch: FileWatch,
}

impl Sources {
    pub fn sealed(bundle: Arc<Bundle>) -> Result<Self> {
        let bytes: usize = bundle.files.iter().map(|file| file.text.len()).sum();
        let sanitize = |file: &SourceFile| {
            file.name.len() <= 2 * MAX_NAME_BYTES && printable(&file.name) == file.name
        };
        // Decoding can make a file up to three times as long.
        if bytes > 4 * MAX_SOURCE_BYTES || !bundle.files.iter().all(sanitize) {
            return Err(Error::new(
                "the sealed sources are past the limits on their size or names",
            ));
        }
        Ok(Self { bundle, ..Self::default() })
    }

    /// Reads the chosen pack and mods.
    pub fn open(&mut self, catalog: &Catalog, choice: &Choice) -> Result<()> {
        self.open = true;
        let pack = self.add(catalog.find(Role::Pack, &choice.pack)?, None)?;
        let mut mods = Vec::new();
        for name in &choice.mods {
            mods.push(self.add(catalog.find(Role::Mod, name)?, None)?);
        }
        let bundle = Arc::make_mut(&mut self.bundle);
        (bundle.pack, bundle.mods) = (pack, mods);
        Ok(())
    }

    /// Returns a `Sources` opened on each test file of a script. The tests of `NAME.lua` are in
    /// `tests/NAME.lua` beside it, and those of a folder are all the files in its `tests`.
    pub fn tests_of(catalog: &Catalog, role: Role, name: &str) -> Result<Vec<Self>> {
        let script = catalog.find(role, name)?;
        let folder = script.parent().join("tests");
        let (expected, files) = match script.name() {
            name if name == MAIN_FILE => ("NAME.lua".to_owned(), folder.entries()),
            name => (name.clone(), vec![name]),
        };
        let files = files
            .iter()
            .filter(|name| without_lua_ending(name).is_some())
            .map(|name| folder.join(name));
        let open = |file: VolumePath| {
            let mut sources = Self { open: true, ..Self::default() };
            let start = sources.add(script.clone(), None)?;
            let file = inside(&script.parent(), file).map_err(Error::new)?;
            Arc::make_mut(&mut sources.bundle).pack = sources.add(file, Some(start))?;
            Ok(sources)
        };
        let tests: Vec<Self> =
            files.filter(VolumePath::is_file).map(open).collect::<Result<_>>()?;
        if tests.is_empty() {
            let error = Error::new(format!("the {} `{name}` has no tests", role.name()));
            return Err(error.help(format!(
                "write them in {}; `luamino new` makes an example",
                folder.join(&expected).path.display()
            )));
        }
        Ok(tests)
    }

    /// Returns the files that are not bundled, with paths relative to the pack's parent folder.
    pub fn own_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let Some(start) = self.locations.first() else { return Vec::new() };
        let root = start.parent();
        let folder = if start.name() == MAIN_FILE { root.name() } else { String::new() };
        let own = |(location, file): (&VolumePath, &SourceFile)| {
            let path = Path::new(&folder).join(location.path.strip_prefix(&root.path).ok()?);
            (file.author == Author::User).then(|| (path, file.text.clone().into()))
        };
        self.locations.iter().zip(&self.bundle.files).filter_map(own).collect()
    }

    pub fn seal(&mut self) -> Arc<Bundle> {
        self.open = false;
        Arc::clone(&self.bundle)
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn is_over_limit(&self) -> bool {
        self.over_limit
    }

    pub fn file(&self, file: FileId) -> Result<&SourceFile> {
        self.bundle
            .files
            .get(file as usize)
            .ok_or_else(|| Error::new("the sealed sources lack a file that they name"))
    }

    /// Resolves a `require` or an `extend` in the file `from`, reading the target if it is new.
    pub fn follow(&mut self, from: Option<FileId>, link: Link, name: &str) -> Result<FileId> {
        let is_library = link == Link::Require && name.split('.').next() == Some("luamino");
        let key = (from.filter(|_| !is_library), link, name.to_owned());
        if let Some(&file) = self.bundle.links.get(&key) {
            return Ok(file);
        }
        // One message for every cause, since a script can catch it and a replay has no disk.
        let role = if link == Link::Mod { Role::Mod } else { Role::Pack };
        let what = if link == Link::Require { "module" } else { role.name() };
        let missing =
            |help: String| Error::new(format!("cannot find the {what} `{name}`")).help(help);
        let (location, script) = match (key.0, link) {
            _ if !self.open => {
                return Err(missing(
                    "files are read only while loading: move this to the top of the file"
                        .to_owned(),
                ));
            }
            (Some(from), Link::Extend | Link::Mod) => {
                (self.find_base(from, role, name).map_err(missing)?, None)
            }
            (Some(from), Link::Require) => {
                (self.find_module(from, name).map_err(missing)?, Some(self.file(from)?.script))
            }
            (None, _) => (find_library_module(name).map_err(missing)?, None),
        };
        let file = self.add(location, script)?;
        Arc::make_mut(&mut self.bundle).links.insert(key, file);
        Ok(file)
    }

    /// Finds the pack that an `extend` names, or one of its mods.
    fn find_base(&mut self, from: FileId, role: Role, name: &str) -> Result<VolumePath, String> {
        let name = without_lua_ending(name).unwrap_or(name);
        let looks = format!("looks beside this file, then among the bundled {}", role.folder());
        if !is_plain(name) {
            return Err(format!("`extend` takes a name, not a path: it {looks}"));
        }
        let caller = self.locations[from as usize].clone();
        let mut folders =
            Vec::from_iter((caller.volume != Volume::Bundled).then(|| caller.parent()));
        // A user's packs and mods are in two folders side by side.
        if role == Role::Mod && folders.first().is_some_and(|it| it.name() == Role::Pack.folder()) {
            folders.push(folders[0].parent().join(Role::Mod.folder()));
        }
        for folder in &folders {
            if let Some(found) = folder.script(name).filter(|it| !it.is_same_file(&caller)) {
                return inside(folder, found);
            }
        }
        let bundled = VolumePath::bundled(role.folder());
        bundled.script(name).ok_or_else(|| {
            for folder in &folders {
                self.watch_file(&folder.join(&format!("{name}.lua")));
            }
            let own = caller.name();
            let others = folders
                .iter()
                .flat_map(VolumePath::scripts)
                .filter(|other| Some(other.as_str()) != without_lua_ending(&own));
            format!(
                "`extend` {looks}; {}",
                suggest(name, bundled.scripts().into_iter().chain(others))
            )
        })
    }

    fn find_module(&mut self, from: FileId, name: &str) -> Result<VolumePath, String> {
        let start = &self.locations[self.bundle.files[from as usize].script as usize];
        if start.name() != MAIN_FILE {
            return Err(match suggest(name, ["luamino"]) {
                near if near.starts_with("did you mean") => near,
                _ => "a single file can require only the `luamino` library; a folder \
                    with an `init.lua` can also require its own files"
                    .to_owned(),
            });
        }
        let root = start.parent();
        let parts: Vec<&str> = name.split(['.', '/']).collect();
        let Some((last, folders)) =
            parts.split_last().filter(|_| parts.iter().all(|part| is_plain(part)))
        else {
            return Err("`require` stays inside the pack's folder: write \
                `require \"shapes\"` for its `shapes.lua`"
                .to_owned());
        };
        let folder = folders.iter().fold(root.clone(), |folder, part| folder.join(part));
        let Some(found) = folder.script(last) else {
            self.watch_file(&folder.join(&format!("{last}.lua")));
            let modules = folder.scripts().into_iter().filter(|name| name != "init");
            return Err(suggest(last, modules.chain(["luamino".to_owned()])));
        };
        inside(&root, found)
    }

    fn watch_file(&mut self, location: &VolumePath) {
        if location.volume == Volume::Disk {
            self.watch.add(&location.path);
        }
    }

    /// Reads a file, as part of `script` or else as the main file of a new script.
    fn add(&mut self, location: VolumePath, script: Option<FileId>) -> Result<FileId> {
        if let Some(known) = self.locations.iter().position(|known| *known == location) {
            return Ok(known as FileId);
        }
        if location.name() == MAIN_FILE {
            let cannot =
                |why| Error::new(format!("cannot read {}: {why}", location.path.display()));
            inside(&location.parent(), location.clone()).map_err(cannot)?;
        }
        self.watch_file(&location);
        let authors = self.bundle.files.iter().filter(|file| file.author != Author::Library);
        let room = MAX_SOURCE_BYTES.saturating_sub(authors.map(|file| file.text.len()).sum());
        let author = match location.volume {
            Volume::Bundled if location.path.starts_with("lib") => Author::Library,
            Volume::Bundled => Author::Bundled,
            _ => Author::User,
        };
        let room = if author == Author::Library { MAX_SOURCE_BYTES } else { room };
        let Some(text) = location.read_text(room)?.filter(|_| self.locations.len() < MAX_FILES)
        else {
            self.over_limit = true;
            return Err(past_limit("the pack and its mods are").in_file(location.path.display()));
        };
        let id = self.locations.len() as FileId;
        let name = self.unique_name(&location, author);
        Arc::make_mut(&mut self.bundle).files.push(SourceFile {
            name,
            text,
            author,
            script: script.unwrap_or(id),
        });
        self.locations.push(location);
        Ok(id)
    }

    fn unique_name(&self, location: &VolumePath, author: Author) -> String {
        let full = match (author, location.name()) {
            (Author::User, name) if name != MAIN_FILE => name,
            (Author::User, name) => format!("{}/{name}", location.parent().name()),
            _ => location
                .path
                .iter()
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/"),
        };
        let full = printable(&full).replace(':', "_");
        let name = &full[full.ceil_char_boundary(full.len().saturating_sub(MAX_NAME_BYTES))..];
        let is_free = |name: &String| self.bundle.files.iter().all(|file| file.name != *name);
        Some(name.to_owned())
            .filter(is_free)
            .unwrap_or_else(|| format!("{}/{name}", self.locations.len()))
    }
}

fn past_limit(subject: &str) -> Error {
    let limit = format!("{} MiB of source in {MAX_FILES} files", MAX_SOURCE_BYTES >> 20);
    Error::new(format!("{subject} past the limit of {limit}"))
}

/// Returns whether `name` can only refer to a single, visible entry of a folder.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':'])
}

fn inside(folder: &VolumePath, file: VolumePath) -> Result<VolumePath, String> {
    match file.resolved().starts_with(folder.resolved()) {
        true => Ok(file),
        false => {
            Err("it is a link that leads out of this folder, and no script may follow one"
                .to_owned())
        }
    }
}

fn find_library_module(name: &str) -> Result<VolumePath, String> {
    let library = VolumePath::bundled("lib");
    let (folder, last) = name.rsplit_once('.').map_or((library.clone(), name), |(folder, last)| {
        (library.join(&folder.replace('.', "/")), last)
    });
    folder.script(last).filter(|_| name.split('.').all(is_plain)).ok_or_else(|| {
        let modules =
            library.join("luamino").scripts().into_iter().filter(|module| module != "init");
        suggest(name, modules.map(|module| format!("luamino.{module}")))
    })
}
