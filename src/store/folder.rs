//! The player's files in a folder on the disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::storage::{Rewrite, Storage};

const LONGEST_FILE: u64 = 256 << 20;

/// Files in a folder, which is made when the first is saved. Any number of processes can share it,
/// and a kill or a full disk leaves each file whole.
#[derive(Clone, Debug)]
pub struct FolderStorage {
    root: PathBuf,
}

impl FolderStorage {
    /// The files under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    fn path(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.root.clone(), |path, part| path.join(part))
    }

    /// Keeps other writers out until the file is dropped. The wait is bounded, so that a game that
    /// was suspended in mid-save cannot freeze this one.
    fn lock(&self) -> io::Result<File> {
        const PAUSE: Duration = Duration::from_millis(2);
        const TRIES: u32 = 1500;
        let file =
            File::options().create(true).truncate(false).write(true).open(self.path(".lock"))?;
        for _ in 0..TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
                // Where a file system has no locks, saving without one loses less than not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, "another game has the folder locked"))
    }
}

impl Storage for FolderStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name);
        match path.metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(cause),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(found) if found.len() > LONGEST_FILE => Err(io::ErrorKind::FileTooLarge.into()),
            Ok(_) => fs::read(path).map(Some),
        }
    }

    fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        let _lock = self.lock()?;
        let contents = rewrite(self.read(name)?.as_deref())?;
        // A link, such as one into a player's dotfiles, stays a link.
        replace(&path.canonicalize().unwrap_or(path), &contents)
    }

    fn locate(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let permissions = path.metadata().ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let draft = path.with_added_extension("tmp");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(contents)?;
        if let Some(permissions) = permissions {
            _ = file.set_permissions(permissions);
        }
        file.sync_all()
    };
    write().and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))?;
    // This makes the rename outlast a power cut, on the systems that let a folder be opened.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        _ = folder.sync_all();
    }
    Ok(())
}
