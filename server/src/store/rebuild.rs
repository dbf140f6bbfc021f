//! Writing the store anew, which leaves no deleted byte in it and lets a format 1 file shrink.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::error::busy;
use super::sql::scalar;
use super::wal;

pub(super) fn is_marked(db: &Connection) -> bool {
    scalar(db, "SELECT needs_rebuild FROM server") == Ok(true)
}

pub(super) fn live_pages(db: &Connection) -> u32 {
    let sql = "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count";
    scalar(db, sql).unwrap_or(u32::MAX)
}

/// A plain `VACUUM` would need a temporary directory, or as much memory as the store is large.
pub(super) fn rebuild(db: &mut Connection, draft: &Path) -> rusqlite::Result<()> {
    truncate_log(db)?;
    // Where it is already on, setting it would be a commit without a stamp.
    if !db.pragma_query_value(None, "auto_vacuum", |row| row.get::<_, bool>(0))? {
        db.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
    }
    db.execute("VACUUM INTO CAST(? AS TEXT)", [draft.as_os_str().as_encoded_bytes()])?;
    let copy = Connection::open(draft)?;
    copy.pragma_update(None, "journal_mode", "MEMORY")?;
    copy.execute("UPDATE wal_stamp SET previous = zeroblob(16)", [])?;
    if Backup::new(&copy, db)?.step(-1)? != StepResult::Done {
        return Err(busy());
    }
    truncate_log(db)?;
    let transaction = db.transaction()?;
    transaction.execute("UPDATE server SET needs_rebuild = 0", [])?;
    wal::stamp(&transaction)?;
    transaction.commit()
}

/// Moves all that the log holds into the store, and empties the log's file.
pub(super) fn truncate_log(db: &Connection) -> rusqlite::Result<()> {
    let is_busy = scalar(db, "PRAGMA wal_checkpoint(TRUNCATE)")?;
    if is_busy { Err(busy()) } else { Ok(()) }
}
