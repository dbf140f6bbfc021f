//! The `-tail` file, which holds a busy server's latest journal entries.
//!
//! The smallest SQLite commit dirties three blocks of the disk, and an append here mostly one. The
//! next commit takes the entries into the journal and changes the store's [token](wal), which voids
//! the file. So no crash can lose an entry, or apply it twice.
//!
//! A record is a length, that many bytes of entries, and a CRC-32 of the token and all entries so
//! far. Both numbers are 4 bytes, big-endian. The first record that does not check ends the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use rusqlite::Connection;

use super::file_guard::{FileId, file_id};
use super::wal;
use crate::files::{open_private, parent, sync_dir};

const MOST_BYTES: usize = 64 << 10;

/// The records since the last commit. It must be dropped when the token changes.
pub(super) struct Tail {
    file: File,
    path: PathBuf,
    id: FileId,
    length: usize,
    crc: Hasher,
}

impl Tail {
    /// Starts again at the top of the file. Overwriting it spares the syncs a change of its length.
    pub(super) fn begin(db: &Connection, store: &Path) -> io::Result<Self> {
        let path = tail_path(store);
        let (file, crc) = (open_private(&path)?, first_crc(db).map_err(io::Error::other)?);
        if file.metadata()?.len() == 0 {
            sync_dir(parent(&path));
        }
        Ok(Self { file, id: file_id(&path)?, path, length: 0, crc })
    }

    /// Makes `entries` durable. It fails if the file is full or out of place, and must then be dropped.
    pub(super) fn append(&mut self, entries: &[u8]) -> io::Result<()> {
        self.crc.update(entries);
        let (length, crc) = (entries.len() as u32, self.crc.clone().finalize());
        let record = [&length.to_be_bytes(), entries, &crc.to_be_bytes()].concat();
        self.length += record.len();
        if self.length > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write_all(&record)?;
        self.file.sync_data()?;
        let is_in_place = file_id(&self.path)? == self.id;
        is_in_place.then_some(()).ok_or(io::ErrorKind::NotFound.into())
    }
}

pub(crate) fn tail_path(store: &Path) -> PathBuf {
    let mut path = store.as_os_str().to_owned();
    path.push("-tail");
    path.into()
}

/// The tail of the store at `store`, which need not have one.
pub(super) fn read(store: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(tail_path(store)) {
        Ok(file) => file.take(MOST_BYTES as u64).read_to_end(&mut bytes).map(|_| bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(bytes),
        Err(error) => Err(error),
    }
}

/// The entries in `tail` that follow the present state of `db`, if there are any.
pub(super) fn entries(db: &Connection, mut tail: &[u8]) -> rusqlite::Result<Option<Vec<u8>>> {
    let mut crc = first_crc(db)?;
    let next_record = || {
        let (length, rest) = tail.split_first_chunk()?;
        let (entries, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        let (stored, rest) = rest.split_first_chunk()?;
        tail = rest;
        crc.update(entries);
        (*stored == crc.clone().finalize().to_be_bytes()).then_some(entries)
    };
    let entries = Vec::from_iter(std::iter::from_fn(next_record)).concat();
    Ok((!entries.is_empty()).then_some(entries))
}

fn first_crc(db: &Connection) -> rusqlite::Result<Hasher> {
    wal::token(db).map(|token| Hasher::new_with_initial(crc32fast::hash(&token)))
}

#[cfg(test)]
mod tests;
