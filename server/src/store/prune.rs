//! Removing expired matches, in batches so small that they neither fill the disk nor hold up play.

use rusqlite::{Connection, OptionalExtension, params};

use super::sql::{run, select};
use super::wal;

/// About as much as one batch deletes.
const BATCH_BYTES: i64 = 256 << 10;
/// What a row of steps is taken to cost besides its blob, and a match besides its steps.
const ROW_BYTES: i64 = 32;
const MATCH_BYTES: i64 = 16 << 10;
/// The most free pages that one batch gives back to the system.
const BATCH_PAGES: u32 = 100;

/// Matches that ended before these dates have expired. `None` keeps them for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cutoffs {
    pub(crate) arena: Option<i64>,
    pub(crate) others: Option<i64>,
}

/// Pruning that is under way.
#[derive(Default)]
pub(super) struct Pruning {
    pub(super) cutoffs: Cutoffs,
    /// Matches removed so far.
    pub(super) removed: u32,
}

impl Pruning {
    /// Does one batch, and tells whether to go on.
    pub(super) fn run_batch(&mut self, db: &mut Connection) -> rusqlite::Result<bool> {
        let transaction = db.transaction()?;
        let (mut budget, mut removed) = (BATCH_BYTES, 0);
        while budget > 0
            && let Some(id) = next_expired(&transaction, self.cutoffs)?
        {
            if delete_steps(&transaction, id, &mut budget)? {
                run(&transaction, "DELETE FROM matches WHERE id = ?", [id])?;
                (budget, removed) = (budget - MATCH_BYTES, removed + 1);
            }
        }
        if free_pages(&transaction)? == 0 && budget == BATCH_BYTES {
            return Ok(false);
        }
        wal::stamp(&transaction)?;
        transaction.commit()?;
        self.removed += removed;
        // A reader can hold up the checkpoint, and more batches would then pile up in the log.
        let sql = "PRAGMA wal_checkpoint(PASSIVE)";
        db.query_row(sql, [], |row| Ok(row.get::<_, i64>(1)? == row.get::<_, i64>(2)?))
    }
}

/// A match that has expired and that no room still shows.
fn next_expired(db: &Connection, cutoffs: Cutoffs) -> rusqlite::Result<Option<i64>> {
    let sql = "SELECT match_id FROM results
               WHERE (arena = 1 AND finished_at < ? OR arena = 0 AND finished_at < ?)
               AND match_id NOT IN (SELECT match_id FROM rooms WHERE match_id NOT NULL)";
    let cutoffs = params![cutoffs.arena, cutoffs.others];
    db.prepare_cached(sql)?.query_row(cutoffs, |row| row.get(0)).optional()
}

/// Deletes a match's last steps until `budget` is spent, and tells whether that was all of them.
fn delete_steps(db: &Connection, id: i64, budget: &mut i64) -> rusqlite::Result<bool> {
    let sql = "SELECT position, length(step) FROM steps WHERE match_id = ? ORDER BY position DESC";
    let (mut statement, mut from) = (db.prepare_cached(sql)?, i64::MAX);
    let mut steps = statement.query([id])?;
    while *budget > 0
        && let Some(step) = steps.next()?
    {
        from = step.get(0)?;
        *budget -= ROW_BYTES + step.get::<_, i64>(1)?;
    }
    drop(steps);
    run(db, "DELETE FROM steps WHERE match_id = ? AND position >= ?", [id, from])?;
    Ok(*budget > 0)
}

/// Takes some free pages off the end of the file, and tells how many.
fn free_pages(db: &Connection) -> rusqlite::Result<usize> {
    select(db, &format!("PRAGMA incremental_vacuum({BATCH_PAGES})"), [], |_| Ok(()))
        .map(|it| it.len())
}
