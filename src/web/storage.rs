//! The player's files, in the browser's `localStorage`.
//!
//! It holds about five million characters for a whole host, so replays get a share of that, and
//! give way to the settings and the scores.

use std::io;

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

use super::host::Host;
use crate::compact::Arrange;
use crate::store::{Rewrite, Storage, files_in};

const PREFIX: &str = "luamino/";
const REPLAYS: &str = "replays/";
/// What is written here is downloaded.
const EXPORTS: &str = "exports/";
const SETTINGS: &str = "settings";
const MOST_REPLAY_BYTES: usize = 2 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Object)]
    type LocalStorage;

    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get_item(this: &LocalStorage, key: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &LocalStorage, key: &str, value: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch, js_name = removeItem)]
    fn remove_item(this: &LocalStorage, key: &str) -> Result<(), JsValue>;
}

fn refused() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "this browser refuses storage")
}

fn full() -> io::Error {
    io::Error::new(io::ErrorKind::StorageFull, "this browser's storage is full")
}

/// A file is kept as one character for each of its bytes.
impl LocalStorage {
    fn open() -> io::Result<Self> {
        let storage = Reflect::get(&js_sys::global(), &"localStorage".into()).ok();
        storage.filter(JsValue::is_object).map(JsCast::unchecked_into).ok_or_else(refused)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let text = self.get_item(&format!("{PREFIX}{name}")).map_err(|_| refused())?;
        let bytes = text.map(|text| text.chars().map(u8::try_from).collect::<Result<_, _>>());
        bytes.transpose().map_err(|_| io::Error::other("another program has changed it"))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text: String = bytes.iter().copied().map(char::from).collect();
        self.set_item(&format!("{PREFIX}{name}"), &text).map_err(|_| full())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.remove_item(&format!("{PREFIX}{name}")).map_err(|_| refused())
    }

    fn names(&self) -> Vec<String> {
        let name = |key: JsValue| Some(key.as_string()?.strip_prefix(PREFIX)?.to_owned());
        Object::keys(self).iter().filter_map(name).collect()
    }

    /// With their sizes, in the order to give them up: the oldest first, then those of high scores,
    /// and last those that the settings name, which the player has kept.
    fn replays(&self) -> io::Result<Vec<(String, usize)>> {
        let (mut replays, mut settings, mut others) = (Vec::new(), String::new(), String::new());
        for name in self.names() {
            let text = self.get_item(&format!("{PREFIX}{name}")).map_err(|_| refused())?;
            let text = text.unwrap_or_default();
            if name.starts_with(REPLAYS) {
                replays.push((name, text.chars().count()));
            } else {
                *if name.starts_with(SETTINGS) { &mut settings } else { &mut others } += &text;
            }
        }
        replays.arrange_by_key(|(name, _)| {
            let file = &name[REPLAYS.len()..];
            (settings.contains(file), others.contains(file), name.clone())
        });
        Ok(replays)
    }

    fn write_replay(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let room = MOST_REPLAY_BYTES.checked_sub(bytes.len()).ok_or_else(full)?;
        let mut older = self.replays()?;
        older.retain(|(other, _)| other != name);
        self.write(name, bytes)?;
        let mut used: usize = older.iter().map(|(_, size)| size).sum();
        for (replay, size) in older {
            if used > room {
                self.remove(&replay)?;
                used -= size;
            }
        }
        Ok(())
    }

    fn write_before_replays(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.write(name, bytes).is_ok() {
            return Ok(());
        }
        for (replay, _) in self.replays()? {
            self.remove(&replay)?;
            if self.write(name, bytes).is_ok() {
                return Ok(());
            }
        }
        Err(full())
    }
}

/// How many more bytes of them can be stored before any has to go.
pub(super) fn room_for_replays() -> usize {
    let replays = LocalStorage::open().and_then(|storage| storage.replays()).unwrap_or_default();
    MOST_REPLAY_BYTES.saturating_sub(replays.iter().map(|(_, size)| size).sum())
}

pub(super) struct BrowserStorage(pub Host);

impl Storage for BrowserStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        // A browser that refuses storage has no files. The player hears of it at the first save.
        LocalStorage::open().map_or(Ok(None), |storage| storage.read(name))
    }

    fn update(&mut self, name: &str, rewrite: Rewrite<'_>) -> io::Result<()> {
        if let Some(file) = name.strip_prefix(EXPORTS) {
            self.0.download(file, &rewrite(None)?);
            return Ok(());
        }
        let storage = LocalStorage::open()?;
        let contents = rewrite(storage.read(name)?.as_deref())?;
        match name.starts_with(REPLAYS) {
            true => storage.write_replay(name, &contents),
            false => storage.write_before_replays(name, &contents),
        }
    }

    fn locate(&self, name: &str) -> String {
        name.strip_prefix(EXPORTS).unwrap_or(name).to_owned()
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let names = LocalStorage::open().map(|storage| storage.names()).unwrap_or_default();
        Ok(files_in(folder, &names))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        LocalStorage::open()?.remove(name)
    }
}
