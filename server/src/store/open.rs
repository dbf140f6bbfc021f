//! Opening a store: making it, checking it, and bringing its format up to date.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::error::StoreError;
use super::sql::scalar;
use super::{checksum, wal};
use crate::files::create_private;

pub(crate) const FILE_NAME: &str = "ironwake.db";
pub(crate) const LOCK_NAME: &str = "lock";
/// A directory that exists only while a restore has replaced some files and not yet all.
pub(crate) const UNFINISHED_RESTORE: &str = "replaced.partial";
/// `IRNW`, which tells a store from any other SQLite file.
const APPLICATION_ID: i32 = 0x4952_4e57;
/// The format version is the number of these that have been applied. Only ever append.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_rooms_and_matches.sql"),
    include_str!("migrations/002_protection_and_checksums.sql"),
];
pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;
/// How long a write waits for a backup or a host's own query to let go.
const BUSY_LIMIT: Duration = Duration::from_secs(5);
const CACHE_KIB: i32 = 512;
/// Every round waits for a checkpoint, so they are short and frequent.
const CHECKPOINT_PAGES: u32 = 300;
/// A log that has grown past this is cut back after its checkpoint.
const LOG_BYTES: u32 = 2 << 20;

/// Opens the store at `path`, in a directory that the caller has locked, and brings its format up
/// to date. The file must stay open for as long as the connection.
pub(super) fn open(path: &Path) -> Result<(File, Connection), StoreError> {
    let file = check_log(path)?;
    let (mut db, version) = open_checked(path)?;
    prepare(&mut db, version).map_err(|error| StoreError::of(path, error))?;
    Ok((file, db))
}

/// Keeps servers and restores out of `dir`, until the file is closed.
pub(crate) fn lock(dir: &Path) -> Result<File, StoreError> {
    let failed = |error| StoreError::Directory(dir.into(), error);
    fs::create_dir_all(dir).map_err(failed)?;
    let file = create_private(&dir.join(LOCK_NAME)).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::Locked(dir.into())),
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}

/// Builds the store under another name, so that a half-made one is never mistaken for damage, nor
/// a truncated one for new.
pub(super) fn create(path: &Path, key: &[u8]) -> Result<(), StoreError> {
    let draft = path.with_extension("new");
    let failed = |error| StoreError::Directory(path.into(), error);
    // The log of a store that was moved away would be replayed into the new one.
    let log = wal::log_path(path);
    if log.exists() {
        let orphan = path.with_extension("db-wal.orphan");
        fs::rename(&log, &orphan).map_err(failed)?;
        tracing::warn!(to = %orphan.display(), "moved aside the log of a store that is gone");
    }
    // SQLite gives its side files the same mode.
    create_private(&draft).map_err(failed)?;
    let fill = || {
        let mut db = Connection::open(&draft)?;
        checksum::register(&db)?;
        db.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
        db.pragma_update(None, "journal_mode", "MEMORY")?;
        db.pragma_update(None, "temp_store", "MEMORY")?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        migrate(&mut db, 0)?;
        db.execute("INSERT INTO server (key) VALUES (?)", [key])
    };
    fill().map_err(|error| StoreError::of(&draft, error))?;
    fs::rename(&draft, path).map_err(failed)
}

/// Refuses a store whose log is not its own, and otherwise returns a handle to its file.
pub(super) fn check_log(path: &Path) -> Result<File, StoreError> {
    let failed = |error| StoreError::Directory(path.into(), error);
    let (file, log) = (File::open(path).map_err(failed)?, wal::log_path(path));
    if wal::belongs_to(&log, &file).map_err(failed)? {
        Ok(file)
    } else {
        Err(StoreError::ForeignLog(log))
    }
}

/// Opens a store and returns its format version, changing nothing if it is refused.
pub(super) fn open_checked(path: &Path) -> Result<(Connection, u32), StoreError> {
    let failed = |error| StoreError::of(path, error);
    let damaged = |why: String| StoreError::Damaged(path.into(), why);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags).map_err(failed)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(failed)?;
    db.busy_timeout(BUSY_LIMIT).map_err(failed)?;
    // A container may have no temporary directory that it can write to.
    db.pragma_update(None, "temp_store", "MEMORY").map_err(failed)?;
    checksum::register(&db).map_err(failed)?;
    if scalar::<i32>(&db, "PRAGMA application_id").map_err(failed)? != APPLICATION_ID {
        return Err(damaged("it is not an Ironwake store".to_owned()));
    }
    let found = scalar(&db, "PRAGMA user_version").map_err(failed)?;
    if found > VERSION {
        return Err(StoreError::Newer { path: path.into(), found, known: VERSION });
    }
    let check: String = scalar(&db, "PRAGMA quick_check(1)").map_err(failed)?;
    if check == "ok" { Ok((db, found)) } else { Err(damaged(check.replace('\n', " "))) }
}

fn prepare(db: &mut Connection, version: u32) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    db.pragma_update(None, "journal_mode", "WAL")?;
    db.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain fsync stops at the drive's cache.
    db.pragma_update(None, "fullfsync", true)?;
    // The system caches the file too, and the journal touches few pages.
    db.pragma_update(None, "cache_size", -CACHE_KIB)?;
    db.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
    db.pragma_update(None, "journal_size_limit", LOG_BYTES)?;
    db.pragma_update(None, "secure_delete", "FAST")?;
    db.pragma_update(None, "foreign_keys", true)?;
    db.set_prepared_statement_cache_capacity(48);
    migrate(db, version)?;
    // The first read makes the log, which the guard expects to find.
    wal::token(db).map(drop)
}

fn migrate(db: &mut Connection, from: u32) -> rusqlite::Result<()> {
    for (version, migration) in (1u32..).zip(MIGRATIONS).skip(from as usize) {
        let transaction = db.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.commit()?;
    }
    Ok(())
}
