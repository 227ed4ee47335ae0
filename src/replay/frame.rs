//! The container of a replay's file: a version, a digest and compression.

use sha2::{Digest, Sha256};

use crate::{Error, Result};

pub(super) const MAGIC: &[u8; 8] = b"LUAMINO\0";
const NEWEST_VERSION: u16 = 6;
pub(super) const MAX_UNPACKED_BYTES: usize = 64 << 20;
const DIGEST_BYTES: usize = 8;

fn digest(packed: &[u8]) -> Vec<u8> {
    Sha256::digest(packed)[..DIGEST_BYTES].to_vec()
}

pub(super) fn frame(unpacked: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(unpacked, 6);
    [
        MAGIC.as_slice(),
        &NEWEST_VERSION.to_le_bytes(),
        &(packed.len() as u32).to_le_bytes(),
        &digest(&packed),
        &packed,
    ]
    .concat()
}

pub(super) fn unframe(bytes: &[u8]) -> Result<(u16, Vec<u8>)> {
    let cut = || Error::new("the replay is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| match bytes {
        [] => Error::new("the file is empty, and so no replay"),
        _ if MAGIC.starts_with(bytes) => cut(),
        _ => Error::new("this is not a Luamino replay"),
    })?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let version = match u16::from_le_bytes(*version) {
        known @ 1..=NEWEST_VERSION => known,
        0 => return Err(Error::new("the replay is damaged: there is no format version 0")),
        newer => {
            let error = Error::new(format!(
                "the replay is in format version {newer}, and this Luamino reads up to \
                    {NEWEST_VERSION}"
            ));
            return Err(error.help("it needs a newer Luamino"));
        }
    };
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut)?;
    let (expected, packed) = rest.split_first_chunk::<DIGEST_BYTES>().ok_or_else(cut)?;
    if packed.len() < u32::from_le_bytes(*length) as usize {
        return Err(cut());
    }
    if digest(packed) != expected || packed.len() > u32::from_le_bytes(*length) as usize {
        return Err(Error::new("the replay is damaged: its bytes are not those that were saved"));
    }
    let unpacked = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_UNPACKED_BYTES);
    unpacked.map(|unpacked| (version, unpacked)).map_err(|_| {
        Error::new(format!(
            "the replay is damaged, or unpacks to more than the limit of {} MiB",
            MAX_UNPACKED_BYTES >> 20
        ))
    })
}
