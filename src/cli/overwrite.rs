//! Keeps a command's outputs from overwriting its inputs or the player's data, by any path.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use super::files::home;
use crate::store::history::HISTORY;
use crate::store::{DataFile, REPLAYS};
use crate::{Error, Result, files_read, replay};

/// More symlinks than any system follows, so the limit only ends a loop.
const MAX_LINKS: usize = 64;

static OUTPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Registers `path` as an output, unless it is one already or [`check`] refuses it.
pub(super) fn claim(path: &Path) -> Result<()> {
    check(path)?;
    let mut outputs = OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(target) = OutputTarget::new(path) {
        target.protect(outputs.iter(), "which is another output of this command")?;
    }
    outputs.push(path.to_owned());
    Ok(())
}

/// Refuses a path that is the player's data, or a file that the command has read so far.
pub(super) fn check(path: &Path) -> Result<()> {
    let Some(target) = OutputTarget::new(path) else { return Ok(()) };
    let home = home();
    target.protect(
        DataFile::file_names().map(|name| home.join(name)),
        "where the game keeps your data",
    )?;
    if !path.exists() {
        return Ok(());
    }
    let is_replay = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(replay::EXTENSION))
    };
    target.protect(files_read::all(), "which this command reads")?;
    target.protect(files_under(&home.join(HISTORY)), "where the game keeps your history")?;
    target.protect(files_under(&home.join(REPLAYS)).filter(is_replay), "a stored replay")
}

/// The file that an output would write.
struct OutputTarget<'a> {
    path: &'a Path,
    resolved: Option<PathBuf>,
    /// The existing file, whose handle also matches hard links and other letter cases.
    file: Option<Handle>,
}

impl<'a> OutputTarget<'a> {
    /// Returns `None` for a pipe or a device, which loses nothing by being written to.
    fn new(path: &'a Path) -> Option<Self> {
        let is_special = path.metadata().is_ok_and(|found| !found.is_file());
        (!is_special).then(|| Self { path, resolved: resolve(path), file: open(path) })
    }

    fn protect(&self, others: impl IntoIterator<Item: AsRef<Path>>, why: &str) -> Result<()> {
        let Some(other) = others.into_iter().find(|other| self.is(other.as_ref())) else {
            return Ok(());
        };
        let (path, other) = (self.path.display(), other.as_ref().display());
        let error = Error::new(format!("cannot write {path}: that would overwrite {other}, {why}"));
        Err(error.help("name another file").blame_command_line())
    }

    fn is(&self, other: &Path) -> bool {
        match &self.file {
            Some(_) => open(other) == self.file,
            None => self.resolved.is_some() && resolve(other) == self.resolved,
        }
    }
}

/// Only a regular file is opened, since opening a pipe would wait for its writer.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Follows every symlink in a path. The file at its end need not exist.
fn resolve(path: &Path) -> Option<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let end =
        std::iter::successors(std::path::absolute(path).ok(), follow).take(MAX_LINKS).last()?;
    Some(end.parent()?.canonicalize().ok()?.join(end.file_name()?))
}

/// Returns the files in a folder, at any depth and through symlinks.
fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}
