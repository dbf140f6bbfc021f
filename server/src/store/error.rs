//! What can go wrong with a store.

use std::io;
use std::path::PathBuf;

use rusqlite::ffi;
use rusqlite::types::Type;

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
         back the store that it came with, or move it away to go on without it. The `restore` \
         command puts a backup in place safely.",
        .0.display()
    )]
    ForeignLog(PathBuf),
    #[error("A restore into {} did not finish: run the `restore` command again.", .0.display())]
    UnfinishedRestore(PathBuf),
    #[error("{} was deleted, moved or replaced: put it back, or restart the server.", .0.display())]
    Displaced(PathBuf),
    #[error("Cannot use {}: {}.", .0.display(), .1)]
    Sqlite(PathBuf, rusqlite::Error),
}

impl StoreError {
    pub(super) fn of(path: impl Into<PathBuf>, error: rusqlite::Error) -> Self {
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

/// A value in the store that does not decode.
pub(super) fn unreadable(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Blob, Box::new(error))
}

pub(super) fn busy() -> rusqlite::Error {
    let message = "another program is using it".to_owned();
    rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), Some(message))
}
