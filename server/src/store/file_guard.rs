//! Noticing that an open store's files were deleted, moved or overwritten. Writes to them would
//! still succeed, and be gone at the next start.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::error::StoreError;
use super::open::LOCK_NAME;
use super::wal;

/// The files as they were when the store was opened.
pub(super) struct FileGuard {
    pub(super) path: PathBuf,
    /// Closing any handle to the store drops SQLite's locks on it, so this outlives the connection.
    store: File,
    /// The store first.
    ids: Vec<(PathBuf, FileId)>,
    /// The store's length and date when it was last known to be ours.
    seen: (u64, SystemTime),
}

pub(super) type FileId = (u64, u64);

impl FileGuard {
    pub(super) fn new(path: &Path, store: File) -> io::Result<Self> {
        let paths = [path.into(), wal::log_path(path), path.with_file_name(LOCK_NAME)];
        let ids = paths.into_iter().map(|path| file_id(&path).map(|id| (path, id)));
        let (ids, seen) = (ids.collect::<Result<_, _>>()?, length_and_date(&store)?);
        Ok(Self { path: path.into(), store, ids, seen })
    }

    /// Runs `write` if the files are in place, and fails if they no longer are after it.
    pub(super) fn around<T>(
        &mut self,
        db: &mut Connection,
        write: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.check(db)?;
        let written = write(db);
        self.seen = length_and_date(&self.store).unwrap_or(self.seen);
        self.check(db)?;
        written.map_err(|error| StoreError::of(&self.path, error))
    }

    pub(super) fn check(&mut self, db: &Connection) -> Result<(), StoreError> {
        let seen = length_and_date(&self.store).unwrap_or(self.seen);
        let is_overwritten = self.is_overwritten().unwrap_or(true);
        let missing = if is_overwritten { Some(&*self.path) } else { self.first_missing() };
        // Closing applies the log, and deletes whatever has its name. That is right only while
        // the store itself is still ours.
        let is_foreign = missing == Some(&self.path);
        let set = db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_foreign);
        set.map_err(|error| StoreError::of(&self.path, error))?;
        if let Some(path) = missing {
            if !is_foreign {
                // If the log is what has gone, this saves what it held.
                let _ = db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()));
            }
            return Err(StoreError::Displaced(path.into()));
        }
        self.seen = seen;
        Ok(())
    }

    fn first_missing(&self) -> Option<&Path> {
        self.ids.iter().find(|(path, id)| file_id(path).ok() != Some(*id)).map(|(path, _)| &**path)
    }

    /// Another program's checkpoint changes the file too, so only the log can tell.
    fn is_overwritten(&self) -> io::Result<bool> {
        let is_changed = length_and_date(&self.store)? != self.seen;
        Ok(is_changed && !wal::belongs_to(&wal::log_path(&self.path), &self.store)?)
    }
}

fn length_and_date(file: &File) -> io::Result<(u64, SystemTime)> {
    let metadata = file.metadata()?;
    Ok((metadata.len(), metadata.modified()?))
}

#[cfg(unix)]
pub(super) fn file_id(path: &Path) -> io::Result<FileId> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Windows does not let anybody move or delete a file that SQLite has open.
#[cfg(not(unix))]
pub(super) fn file_id(path: &Path) -> io::Result<FileId> {
    fs::metadata(path).map(|_| (0, 0))
}
