//! The interface to wherever a shell keeps the player's files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

/// Turns a file's contents, or `None` if there is no such file, into its new contents.
pub type Rewrite<'a> = &'a mut dyn FnMut(Option<&[u8]>) -> io::Result<Vec<u8>>;

/// A set of files, with names such as `settings.toml` and `replays/2026-01-31_18-05-09.luamino`.
pub trait Storage {
    /// Returns a file's contents, or `None` if there is no such file.
    ///
    /// # Errors
    /// The file exists but cannot be read.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Reads a file and replaces it whole, with no other writer in between.
    ///
    /// # Errors
    /// The storage fails, or `rewrite` does, whose error is passed on. The file is then as it was.
    fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()>;

    /// Writes a new file.
    ///
    /// # Errors
    /// The storage fails, or the name is taken, which is [`io::ErrorKind::AlreadyExists`].
    fn create(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.update(name, &mut |old| match old {
            Some(_) => Err(io::ErrorKind::AlreadyExists.into()),
            None => Ok(contents.to_vec()),
        })
    }

    /// Returns whether a file can be read now. A storage that must fetch it first starts to, and
    /// until then [`read`](Self::read) fails with [`io::ErrorKind::WouldBlock`].
    fn prefetch(&self, _name: &str) -> bool {
        true
    }

    /// Returns a file's location, for a message to the player.
    fn locate(&self, name: &str) -> String {
        name.to_owned()
    }

    /// Lists the files in a folder, such as `replays`, without the folder's prefix.
    ///
    /// # Errors
    /// The folder exists but cannot be read.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// Deletes a file.
    ///
    /// # Errors
    /// The storage fails.
    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// Returns the path of a file or a folder, if the storage is on a disk.
    fn path(&self, _name: &str) -> Option<PathBuf> {
        None
    }
}

/// Files in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl MemoryStorage {
    /// Returns the names of all the files, sorted.
    pub fn names(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()> {
        let contents = rewrite(self.read(name)?.as_deref())?;
        self.0.borrow_mut().insert(name.to_owned(), contents);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let (files, prefix) = (self.0.borrow(), format!("{folder}/"));
        let names = files.range(prefix.clone()..).map_while(|(name, _)| name.strip_prefix(&prefix));
        Ok(names.map(String::from).collect())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.borrow_mut().remove(name);
        Ok(())
    }
}
