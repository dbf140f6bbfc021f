//! The journal, through which steps and orders reach their tables.
//!
//! Those tables are ordered by match, so a commit with one step of each of a hundred matches would
//! rewrite a hundred pages. Instead it appends one row to the journal. A match's entries are flushed
//! to the tables together: when it ends, when they have grown old, or when the store is loaded.

mod entries;

use std::collections::{HashMap, VecDeque};

use ironwake_shared::Payload;
use rusqlite::ffi::{SQLITE_CONSTRAINT_FOREIGNKEY, SQLITE_CONSTRAINT_PRIMARYKEY};
use rusqlite::{Connection, Result, params};

pub(crate) use self::entries::Entries;
pub(super) use self::entries::Entry;
use super::error::unreadable;
use super::rows::MatchId;
use super::sql::{run, select, values};
use super::{checksum, steps, tail, wal};

/// An entry is flushed once this much has been written after it. That bounds the journal's size,
/// on disk and in memory, and the work of loading it.
const SPAN_BYTES: i64 = 4 << 20;
/// Rows that are no longer needed are deleted this many bytes at a time.
const TRIM_BYTES: i64 = SPAN_BYTES / 64;

/// The entries that are not yet flushed, and the row that the next transaction will append.
///
/// It changes ahead of the commit, so after a failed one it must be [reopened](Self::reopen).
#[derive(Default)]
pub(super) struct Journal {
    /// The id of the next row. Ids count bytes, so they measure how old a row is.
    offset: i64,
    trimmed_to: i64,
    row: Vec<u8>,
    backlogs: HashMap<MatchId, Backlog>,
    /// When each backlog began, the oldest first. Some have been flushed since.
    ages: VecDeque<(i64, MatchId)>,
}

struct Backlog {
    since: i64,
    entries: Vec<u8>,
}

impl Journal {
    /// Flushes all that the stored journal holds, and then `tail`, and leaves the journal empty.
    pub(super) fn reopen(db: &mut Connection, tail: &[u8]) -> Result<Self> {
        let transaction = db.transaction()?;
        let sql = "SELECT entries FROM journal ORDER BY id";
        let mut rows = select(&transaction, sql, [], |row| checksum::strip(row.get(0)?))?;
        rows.extend(tail::entries(&transaction, tail)?);
        let mut stored = Self::default();
        rows.iter().try_for_each(|row| stored.hold(row))?;
        if !rows.is_empty() {
            stored.flush_all(&transaction)?;
            wal::stamp(&transaction)?;
        }
        transaction.commit().map(|()| stored)
    }

    /// Moves every entry into the tables, and leaves the journal empty.
    pub(super) fn flush_all(&mut self, db: &Connection) -> Result<()> {
        for (_, id) in std::mem::take(&mut self.ages) {
            self.flush(db, id)?;
        }
        *self = Self::default();
        run(db, "DELETE FROM journal", [])
    }

    pub(super) fn add(&mut self, entries: &Entries) -> Result<()> {
        self.row.extend(entries.bytes());
        self.hold(entries.bytes())
    }

    /// Moves a match's entries into the tables.
    pub(super) fn flush(&mut self, db: &Connection, id: MatchId) -> Result<()> {
        let Some(backlog) = self.backlogs.remove(&id) else { return Ok(()) };
        Payload::append(&mut self.row, &(id, Entry::Flushed));
        match backlog.flush(db, id) {
            // Somebody has changed the match's rows, which must not stop the other matches.
            Err(error) if is_misfit(&error) => {
                tracing::error!(match_id = id.0, %error, "a match's steps have no place");
                Ok(())
            }
            flushed => flushed,
        }
    }

    /// Flushes what has grown old, and appends the row. It is the last thing in each commit.
    pub(super) fn write(&mut self, db: &Connection) -> Result<()> {
        while let Some(&(since, id)) = self.ages.front() {
            if self.backlogs.get(&id).is_some_and(|backlog| backlog.since == since) {
                if self.offset - since < SPAN_BYTES {
                    break;
                }
                self.flush(db, id)?;
            }
            self.ages.pop_front();
        }
        if !self.row.is_empty() {
            let row = checksum::append(std::mem::take(&mut self.row));
            run(db, "INSERT INTO journal (id, entries) VALUES (?, ?)", params![self.offset, row])?;
            self.offset += row.len() as i64;
        }
        let needed_from = self.ages.front().map_or(self.offset, |&(since, _)| since);
        let spare = needed_from - self.trimmed_to;
        // A quiet server keeps nothing of finished matches here, where pruning would miss it.
        if spare >= TRIM_BYTES || (spare > 0 && self.ages.is_empty()) {
            run(db, "DELETE FROM journal WHERE id < ?", [needed_from])?;
            self.trimmed_to = needed_from;
        }
        Ok(())
    }

    /// Sorts a row's entries into the backlogs.
    fn hold(&mut self, mut row: &[u8]) -> Result<()> {
        while !row.is_empty() {
            let (id, start) = (Payload::take(&mut row).map_err(unreadable)?, row);
            if Payload::take::<Entry>(&mut row).map_err(unreadable)? == Entry::Flushed {
                self.backlogs.remove(&id);
                continue;
            }
            let backlog = self.backlogs.entry(id).or_insert_with(|| {
                self.ages.push_back((self.offset, id));
                Backlog { since: self.offset, entries: Vec::new() }
            });
            backlog.entries.extend(&start[..start.len() - row.len()]);
        }
        Ok(())
    }
}

impl Backlog {
    fn flush(&self, db: &Connection, id: MatchId) -> Result<()> {
        let (mut new_steps, mut latest_orders) = (Vec::new(), HashMap::new());
        for entry in values(&self.entries) {
            match entry? {
                Entry::Step { position, step } => new_steps.push((position, step)),
                Entry::Orders { seat, submission } => _ = latest_orders.insert(seat.0, submission),
                Entry::Flushed => {}
            }
        }
        steps::insert(db, id, new_steps)?;
        let sql = "REPLACE INTO orders (match_id, seat, submission) VALUES (?, ?, with_crc32(?))";
        latest_orders.into_iter().try_for_each(|(seat, orders)| run(db, sql, (id.0, seat, orders)))
    }
}

/// Whether a row's match is missing, or its place is taken.
fn is_misfit(error: &rusqlite::Error) -> bool {
    let code = error.sqlite_error().map(|error| error.extended_code.get());
    matches!(code, Some(SQLITE_CONSTRAINT_FOREIGNKEY | SQLITE_CONSTRAINT_PRIMARYKEY))
}

#[cfg(test)]
pub(super) mod tests;
