//! The files that a command line names, and the user's folder.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::script::Catalog;
use crate::{Error, Result};

const LONGEST_TEXT: usize = 64 << 20;

/// The user's folder: `LUAMINO_HOME`, or else the platform's usual place.
pub(super) fn home() -> PathBuf {
    let chosen =
        std::env::var_os("LUAMINO_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join("luamino"));
    chosen.or_else(usual).unwrap_or_else(|| ".luamino".into())
}

pub(super) fn catalog() -> Catalog {
    Catalog::with_home(home())
}

pub(super) fn read(path: &Path, longest: usize) -> Result<Vec<u8>> {
    let cannot = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot read {}: {cause}", path.display()))
    };
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(longest as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| cannot(&cause))?;
    if bytes.len() > longest {
        return Err(cannot(&format_args!("it is longer than the limit of {} MiB", longest >> 20)));
    }
    Ok(bytes)
}

pub(super) fn read_text(path: &Path) -> Result<String> {
    Ok(crate::text::decode(&read(path, LONGEST_TEXT)?))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes)
        .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}
