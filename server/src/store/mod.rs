//! The SQLite store, which holds the server's key, players, rooms and matches.

mod archive;
mod backup;
mod counters;
mod journal;
mod load;
mod open;
mod rows;
#[cfg(test)]
mod tests;
mod write;
mod writer;

use std::fs::File;
use std::io;
use std::path::PathBuf;

pub(crate) use self::archive::Inquiry;
pub(crate) use self::backup::back_up;
pub(crate) use self::counters::Counters;
use self::journal::Journal;
pub(crate) use self::load::{Saved, SavedMatch};
pub(crate) use self::open::create_private;
pub(crate) use self::rows::{
    Entrant, FORGOTTEN, Holder, MatchId, PlayerId, PlayerRow, PointsRow, RatingRow, RoomRow,
    SecretHash,
};
pub(crate) use self::write::Write;
pub(crate) use self::writer::{Batch, Callback, Writer};

/// An open store, and the lock that keeps other servers out of its directory.
pub(crate) struct Store {
    db: rusqlite::Connection,
    journal: Journal,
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
