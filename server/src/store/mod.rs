//! The SQLite store, which holds the server's key, players, rooms and matches.

mod archive;
mod backup;
mod checksum;
mod counters;
mod erase;
mod files;
mod journal;
mod load;
mod open;
mod prune;
mod rebuild;
mod rows;
#[cfg(test)]
mod tests;
mod wal;
mod write;
mod writer;

use std::fs::File;
use std::io;
use std::path::PathBuf;

pub(crate) use self::archive::Inquiry;
pub(crate) use self::backup::{Attachment, BackupFile, Summary};
pub(crate) use self::counters::Counters;
use self::files::Files;
use self::journal::Journal;
pub(crate) use self::load::{Saved, SavedMatch};
pub(crate) use self::open::{FILE_NAME, UNFINISHED_RESTORE, lock};
pub(crate) use self::prune::Cutoffs;
use self::prune::Pruning;
pub(crate) use self::rows::{
    Entrant, FORGOTTEN, Holder, MatchId, PlayerId, PlayerRow, PointsRow, RatingRow, RoomRow,
    SecretHash, UptimeRow,
};
pub(crate) use self::wal::log_path;
pub(crate) use self::write::Write;
pub(crate) use self::writer::{Batch, Callback, Writer};

/// An open store, and the lock that keeps other servers out of its directory.
pub(crate) struct Store {
    db: rusqlite::Connection,
    files: Files,
    journal: Journal,
    pruning: Option<Pruning>,
    /// How much the store held when a rebuild last failed, or else 0.
    pages_at_failed_rebuild: u32,
    path: PathBuf,
    /// Whether opening it made it.
    pub(crate) is_new: bool,
    _lock: File,
}

/// The reason why a store cannot be used, as one sentence for the host.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("Cannot use {} for the server's data: {}.", .0.display(), .1)]
    Directory(PathBuf, io::Error),
    #[error("Another server is using {}: stop it, or choose another directory.", .0.display())]
    Locked(PathBuf),
    #[error(
        "{} is damaged ({}) and was left as it is: restore a backup, or move it away to start afresh.",
        .0.display(), .1
    )]
    Damaged(PathBuf, String),
    #[error(
        "{} has format {found} and this server knows up to {known}: update Ironwake. The file was left as it is.",
        .path.display()
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error(
        "{} is the log of another store, or of another time of this one, and was not applied. Put \
         back the store that it came with, or move it away to go on without it. `ironwake-server \
         restore` puts a backup in place safely.",
        .0.display()
    )]
    ForeignLog(PathBuf),
    #[error("A restore into {} did not finish: run `ironwake-server restore` again.", .0.display())]
    UnfinishedRestore(PathBuf),
    #[error("{} was deleted, moved or replaced: put it back, or restart the server.", .0.display())]
    Displaced(PathBuf),
    #[error("Cannot use {}: {}.", .0.display(), .1)]
    Sqlite(PathBuf, rusqlite::Error),
}

impl StoreError {
    fn of(path: impl Into<PathBuf>, error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        match error.sqlite_error_code() {
            Some(DatabaseCorrupt | NotADatabase) => Self::Damaged(path.into(), error.to_string()),
            None if matches!(error, rusqlite::Error::FromSqlConversionFailure(..)) => {
                Self::Damaged(path.into(), error.to_string())
            }
            _ => Self::Sqlite(path.into(), error),
        }
    }
}
