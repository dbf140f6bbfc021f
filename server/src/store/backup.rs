//! A backup's file: a copy of a store, with the server's other files in one more table.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, Row, params};

use super::error::{StoreError, busy};
use super::open::{FILE_NAME, check_log, lock, open_checked};
use super::sql::{scalar, select};
use super::{checksum, tail, wal};

/// The byte of SQLite's header that is 1 in a backup, and 2 once a server has opened it.
const JOURNAL_MODE_OFFSET: usize = 18;

/// The name and the contents of a file in a backup. One that was read back may have any name.
pub(crate) type Attachment = (String, Vec<u8>);

/// What a store holds, for telling its host.
pub(crate) struct Summary {
    pub(crate) players: u32,
    pub(crate) matches: u32,
    pub(crate) damaged_matches: u32,
    pub(crate) bans: u32,
    pub(crate) has_password: bool,
}

/// A backup that no server has opened yet.
pub(crate) struct BackupFile {
    db: Connection,
    path: PathBuf,
}

impl BackupFile {
    /// Fills the empty file `target` with the store in `dir`, as it is at one instant.
    pub(crate) fn write(
        dir: &Path,
        target: &Path,
        attachments: &[Attachment],
    ) -> Result<Summary, StoreError> {
        let source = dir.join(FILE_NAME);
        // A running server has checked its log, and changes it too fast for another look.
        if let Ok(_lock) = lock(dir) {
            check_log(&source)?;
        }
        let (db, version) = open_checked(&source)?;
        // Read first: if the copy is of a later commit, it holds these entries already.
        let tail = tail::read(&source).map_err(|error| StoreError::Directory(dir.into(), error))?;
        let write = || {
            let mut copy = Connection::open(target)?;
            checksum::register(&copy)?;
            // All pages in one step share one read transaction, which does not hold up the writer.
            if Backup::new(&db, &mut copy)?.step(-1)? != StepResult::Done {
                return Err(busy());
            }
            attach(&mut copy, version, &tail, attachments)?;
            summarize(&copy, version)
        };
        write().map_err(|error| StoreError::of(target, error))
    }

    /// Whether the file at `path` might be a backup. It must not be open in this process.
    pub(crate) fn is_at(path: &Path) -> bool {
        let mut header = [0; JOURNAL_MODE_OFFSET + 1];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut header));
        read.is_ok() && header[JOURNAL_MODE_OFFSET] == 1
    }

    /// The caller must hold the lock of its directory.
    pub(crate) fn open(path: &Path) -> Result<Self, StoreError> {
        check_log(path)?;
        Ok(Self { db: open_checked(path)?.0, path: path.into() })
    }

    /// `None` for a bare store, which is what the first release made.
    pub(crate) fn attachments(&self) -> Result<Option<Vec<Attachment>>, StoreError> {
        let attachment = |row: &Row| Ok((row.get(0)?, checksum::strip(row.get(1)?)?));
        let read = || {
            if !self.db.table_exists(None, "attachments")? {
                return Ok(None);
            }
            select(&self.db, "SELECT name, contents FROM attachments", [], attachment).map(Some)
        };
        read().map_err(|error| StoreError::of(&self.path, error))
    }

    /// Leaves a bare store, with no trace of a password that the config file had.
    pub(crate) fn remove_attachments(self) -> Result<(), StoreError> {
        let remove = || {
            self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            self.db.execute_batch("PRAGMA secure_delete = ON; DROP TABLE IF EXISTS attachments")
        };
        remove().map_err(|error| StoreError::of(&self.path, error))
    }
}

fn attach(
    copy: &mut Connection,
    version: u32,
    tail: &[u8],
    attachments: &[Attachment],
) -> rusqlite::Result<()> {
    // Without a log the backup is one file, which opens on read-only media too.
    copy.pragma_update(None, "journal_mode", "MEMORY")?;
    let transaction = copy.transaction()?;
    transaction.execute_batch(
        "CREATE TABLE IF NOT EXISTS attachments (
             name TEXT PRIMARY KEY,
             contents BLOB NOT NULL -- and its CRC-32
         ) STRICT",
    )?;
    for (name, contents) in attachments {
        let sql = "REPLACE INTO attachments VALUES (?, with_crc32(?))";
        transaction.execute(sql, params![name, contents])?;
    }
    if version > 1 {
        if let Some(entries) = tail::entries(&transaction, tail)? {
            transaction
                .execute("INSERT INTO journal (entries) VALUES (with_crc32(?))", [entries])?;
        }
        // A new token, so that no log of the original fits the copy.
        wal::stamp(&transaction)?;
    }
    transaction.commit()
}

pub(super) fn summarize(db: &Connection, version: u32) -> rusqlite::Result<Summary> {
    let number = |sql| scalar::<u32>(db, sql);
    let has_format_2 = version > 1;
    Ok(Summary {
        players: number("SELECT count(*) FROM players")?,
        matches: number("SELECT count(*) FROM matches")?,
        damaged_matches: if has_format_2 { checksum::count_damaged_records(db)? } else { 0 },
        bans: if has_format_2 { number("SELECT count(*) FROM bans")? } else { 0 },
        has_password: has_format_2 && number("SELECT has_password FROM server")? > 0,
    })
}
