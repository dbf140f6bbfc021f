//! Writing the store anew, which leaves no deleted byte in it and lets a format 1 file shrink.

use std::fs;
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ffi};

use super::{Store, wal};
use crate::files::create_private;

impl Store {
    /// Rebuilds the store if it is marked for that. It needs free space for two copies of the live
    /// data; without that the mark stays, and the store works on as it is.
    pub(super) fn rebuild_if_marked(&mut self) {
        let is_marked = self.db.query_row("SELECT needs_rebuild FROM server", [], |row| row.get(0));
        if is_marked != Ok(true) {
            return;
        }
        let draft = self.path.with_extension("rebuild");
        // If it cannot be made, SQLite reports that.
        let _ = create_private(&draft);
        let rebuilt = self.guarded(|store| rebuild(&mut store.db, &draft));
        let _ = fs::remove_file(&draft);
        if let Err(error) = rebuilt {
            tracing::warn!(%error, "the store's file keeps deleted data until it can be rebuilt");
            self.pages_at_failed_rebuild = self.live_pages();
            // Gives back the space that the attempt took.
            let _ =
                self.guarded(|store| truncate_log(&store.db).and_then(|()| wal::stamp(&store.db)));
        }
    }

    /// Tries a failed rebuild again, if the store has halved since.
    pub(super) fn rebuild_if_smaller(&mut self) {
        if self.live_pages() <= self.pages_at_failed_rebuild / 2 {
            self.rebuild_if_marked();
        }
    }

    fn live_pages(&self) -> u32 {
        let sql =
            "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count";
        self.db.query_row(sql, [], |row| row.get(0)).unwrap_or(u32::MAX)
    }
}

/// A plain `VACUUM` would need a temporary directory, or as much memory as the store is large.
fn rebuild(db: &mut Connection, draft: &Path) -> rusqlite::Result<()> {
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
    let is_busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_busy { Err(busy()) } else { Ok(()) }
}

pub(super) fn busy() -> rusqlite::Error {
    let message = "another program is using it".to_owned();
    rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), Some(message))
}
