//! The player's files, which the page keeps: `FileStore` in `web/site/js/storage/store.js`.

use std::io;

use wasm_bindgen::prelude::*;

use super::host::Host;
use crate::store::history::{self, Day};
use crate::store::{DataFile, Rewrite, Storage};

/// A file that is written in this folder is downloaded instead.
const EXPORTS: &str = "exports/";

#[wasm_bindgen]
extern "C" {
    pub type FileStore;

    #[wasm_bindgen(method)]
    fn has(this: &FileStore, name: &str) -> bool;

    #[wasm_bindgen(method)]
    fn list(this: &FileStore, folder: &str) -> Vec<String>;

    #[wasm_bindgen(method)]
    fn prefetch(this: &FileStore, name: &str) -> bool;

    #[wasm_bindgen(method)]
    fn read(this: &FileStore, name: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(method)]
    fn write(this: &FileStore, name: &str, contents: Vec<u8>);

    #[wasm_bindgen(method)]
    fn remove(this: &FileStore, name: &str);
}

/// Applies the changes from `before` to `after` to a file that another tab has `stored`. Returns
/// nothing for a file that cannot be merged.
#[wasm_bindgen(js_name = mergeFile)]
pub fn merge_file(
    name: &str,
    before: Option<Vec<u8>>,
    after: &[u8],
    stored: &[u8],
) -> Option<Vec<u8>> {
    let merged = match history::date_of(name) {
        Some(_) => Day::merge_files(before.as_deref(), after, stored),
        None => DataFile::of(name)?.merge_files(before.as_deref(), after, stored),
    };
    merged.map(String::into_bytes)
}

/// No write fails here: the page stores the file later, and tells the player if it cannot.
pub(super) struct BrowserStorage(pub Host);

impl Storage for BrowserStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let files = self.0.files();
        if !files.prefetch(name) {
            return Err(io::Error::new(
                io::ErrorKind::WouldBlock,
                "it is still loading; try again",
            ));
        }
        match files.read(name) {
            None if files.has(name) => Err(io::Error::other("this browser's storage has failed")),
            contents => Ok(contents),
        }
    }

    fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()> {
        let files = self.0.files();
        match name.strip_prefix(EXPORTS) {
            Some(file) => self.0.download(file, &rewrite(None)?),
            // A replay that is out of memory is replaced whole, and a day of history is merged.
            None => files.write(name, rewrite(files.read(name).as_deref())?),
        }
        Ok(())
    }

    fn create(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let files = self.0.files();
        if files.has(name) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        files.write(name, contents.to_vec());
        Ok(())
    }

    fn prefetch(&self, name: &str) -> bool {
        self.0.files().prefetch(name)
    }

    fn locate(&self, name: &str) -> String {
        name.strip_prefix(EXPORTS).unwrap_or(name).to_owned()
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(self.0.files().list(folder))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.files().remove(name);
        Ok(())
    }
}
