//! A backup as a zip file. In a browser, the page packs and unpacks it.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Backup;
use crate::{Error, Result};

const MOST_FILES: usize = 60_000;

impl Backup {
    pub fn zip(&self) -> Result<Vec<u8>> {
        check_size(self.0.len(), self.0.values().map(|bytes| bytes.len() as u128).sum())?;
        let write = || -> ZipResult<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (path, bytes) in &self.0 {
                zip.start_file(path, SimpleFileOptions::default())?;
                zip.write_all(bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|cause| Error::new(format!("cannot make the backup: {cause}")))
    }

    pub fn unzip(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause| Error::new(format!("it is not a backup, or is damaged: {cause}"));
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (count, mut backup) = (zip.len(), Self::default());
        let sizes = (0..count).map(|index| Ok(u128::from(zip.by_index_raw(index)?.size())));
        check_size(count, sizes.sum::<ZipResult<_>>().map_err(damaged)?)?;
        let mut read = |index| -> ZipResult<()> {
            let (file, mut bytes) = (zip.by_index(index)?, Vec::new());
            let (path, size) = (file.name()?.replace('\\', "/"), file.size());
            // The checksum is compared only on reading past the end.
            file.take(size + 1).read_to_end(&mut bytes)?;
            backup.0.insert(path, bytes);
            Ok(())
        };
        (0..count).try_for_each(&mut read).map_err(damaged)?;
        Ok(backup.unwrapped())
    }
}

fn check_size(files: usize, bytes: u128) -> Result<()> {
    if files <= MOST_FILES && bytes <= Backup::MOST_BYTES as u128 {
        return Ok(());
    }
    let limit = format!("{} MiB in {MOST_FILES} files", Backup::MOST_BYTES >> 20);
    Err(Error::new(format!("the backup is past the limit of {limit}")))
}
