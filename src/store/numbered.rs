//! Creates files without overwriting any, by numbering a name that is taken.

use std::io;
use std::io::ErrorKind::{AlreadyExists, WouldBlock};

use super::guarded::cannot_save;
use super::{Storage, date};
use crate::Result;

pub(super) const MAX_NUMBER: u32 = 1000;

/// What a storage already has under a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ExistingFile {
    Nothing,
    SameFile,
    Other,
}

pub(super) fn existing_file(
    storage: &dyn Storage,
    name: &str,
    bytes: &[u8],
) -> io::Result<ExistingFile> {
    match storage.read(name) {
        Ok(None) => Ok(ExistingFile::Nothing),
        Ok(Some(found)) if found == bytes => Ok(ExistingFile::SameFile),
        Err(cause) if cause.kind() == WouldBlock => Err(cause),
        // The name may belong to a folder, or to a file that cannot be read.
        _ => Ok(ExistingFile::Other),
    }
}

/// Stores a file unless an identical one is there. Returns its name, and whether it is new.
pub(super) fn create(
    storage: &mut dyn Storage,
    name: &str,
    bytes: &[u8],
    is_reserved: &dyn Fn(&str) -> bool,
) -> io::Result<(String, bool)> {
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
    let mut path = String::new();
    for folder in folders.split_terminator('/') {
        let mut names = (1..=MAX_NUMBER).map(|number| path.clone() + &with_number(folder, number));
        let free = names.find(|name| !matches!(storage.read(name), Ok(Some(_))));
        path = free.unwrap_or_else(|| path.clone() + folder) + "/";
    }
    create_from(1, storage, (&path, file), bytes, is_reserved)
}

/// Like [`create`], but always numbers the name. It is for files at the top of the storage.
pub(super) fn set_aside(
    storage: &mut dyn Storage,
    name: &str,
    bytes: &[u8],
) -> io::Result<(String, bool)> {
    create_from(2, storage, ("", name), bytes, &|_| false)
}

/// Writes a new file that is named for its time, and returns its name in `folder`. Unlike
/// [`create`], it keeps identical files apart, since two games can be the same.
pub(super) fn create_dated(
    storage: &mut dyn Storage,
    folder: &str,
    unix_time: u64,
    ending: &str,
    bytes: &[u8],
) -> Result<String> {
    let (first, mut number) = (format!("{}.{ending}", date::file_stamp(unix_time)), 1);
    loop {
        let file = with_number(&first, number);
        let name = format!("{folder}/{file}");
        match storage.create(&name, bytes) {
            Err(cause) if cause.kind() == AlreadyExists && number < MAX_NUMBER => number += 1,
            Err(cause) => return Err(cannot_save(storage, &name, &cause)),
            Ok(()) => return Ok(file),
        }
    }
}

fn create_from(
    first: u32,
    storage: &mut dyn Storage,
    (folder, file): (&str, &str),
    bytes: &[u8],
    is_reserved: &dyn Fn(&str) -> bool,
) -> io::Result<(String, bool)> {
    let mut name = String::new();
    for number in first..=MAX_NUMBER {
        name = format!("{folder}{}", with_number(file, number));
        match existing_file(storage, &name, bytes)? {
            ExistingFile::Nothing if !is_reserved(&name) => break,
            ExistingFile::SameFile => return Ok((name, false)),
            _ => {}
        }
    }
    // If no name was free, this fails with the reason, such as an unreadable folder.
    storage.create(&name, bytes).map(|()| (name, true))
}

/// Numbers a name, as `game_2.luamino`. Number 1 leaves it unchanged.
pub(super) fn with_number(name: &str, number: u32) -> String {
    const MAX_NAME_BYTES: usize = 255;
    let dot = name.rfind('.').filter(|&dot| dot > 0).unwrap_or(name.len());
    let tail = format!("_{number}{}", &name[dot..]);
    let stem =
        &name[..name.floor_char_boundary(dot.min(MAX_NAME_BYTES.saturating_sub(tail.len())))];
    if number == 1 { name.to_owned() } else { format!("{stem}{tail}") }
}
