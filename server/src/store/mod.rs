//! The SQLite store, which holds the server's key, players, rooms and matches.

mod archive;
mod backup;
mod checksum;
mod erase;
mod error;
mod file_guard;
mod journal;
mod load;
mod open;
mod prune;
mod rebuild;
mod rows;
mod sql;
mod steps;
mod tail;
#[cfg(test)]
mod tests;
mod wal;
mod write;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use ironwake_shared::protocol::Code;
use ironwake_shared::protocol::archive::Answer;

pub(crate) use self::archive::ArchiveQuery;
pub(crate) use self::backup::{Attachment, BackupFile, Summary};
pub(crate) use self::error::StoreError;
use self::file_guard::FileGuard;
use self::journal::{Entries, Journal};
pub(crate) use self::load::{ReadRoom, Saved, SavedMatch, SavedRoom, SavedRooms};
pub(crate) use self::open::{FILE_NAME, LOCK_NAME, UNFINISHED_RESTORE, lock};
pub(crate) use self::prune::Cutoffs;
use self::prune::Pruning;
pub(crate) use self::rows::{
    ChatRow, DeviceRow, FORGOTTEN, MatchId, PlayerId, PlayerRow, PointsRow, RatedPlayer, RatingRow,
    RoomRow, SeatOwner, SecretHash, UptimeRow, Visit,
};
use self::tail::Tail;
pub(crate) use self::tail::tail_path;
pub(crate) use self::wal::log_path;
pub(crate) use self::write::Write;
use crate::control::FinishedMatch;
use crate::files::create_private;

/// An open store, and the lock that keeps other servers out of its directory.
pub(crate) struct Store {
    /// It must be dropped before `guard`.
    db: rusqlite::Connection,
    guard: FileGuard,
    journal: Journal,
    /// While it is open, only [`commit`](Self::commit) may write to `db`.
    tail: Option<Tail>,
    pruning: Option<Pruning>,
    /// How much the store held when a rebuild last failed, or else 0.
    pages_at_failed_rebuild: u32,
    /// Whether opening it made it.
    pub(crate) is_new: bool,
    _lock: File,
}

impl Store {
    /// Opens the store in `dir`, or makes one that holds `first_key`.
    pub(crate) fn open(dir: &Path, first_key: &[u8]) -> Result<Self, StoreError> {
        let (_lock, path) = (lock(dir)?, dir.join(FILE_NAME));
        let unusable = |error| StoreError::Directory(dir.into(), error);
        if dir.join(UNFINISHED_RESTORE).exists() {
            return Err(StoreError::UnfinishedRestore(dir.into()));
        }
        let is_new = !path.try_exists().map_err(unusable)?;
        if is_new {
            open::create(&path, first_key)?;
        }
        let (file, db) = open::open(&path)?;
        let guard = FileGuard::new(&path, file).map_err(unusable)?;
        let (journal, tail, pruning, pages_at_failed_rebuild) = Default::default();
        let mut store =
            Self { db, guard, journal, tail, pruning, pages_at_failed_rebuild, is_new, _lock };
        store.reopen_journal()?;
        store.rebuild_if_marked();
        Ok(store)
    }

    /// The server's private key, as PKCS #8.
    pub(crate) fn key(&self) -> Result<Vec<u8>, StoreError> {
        sql::scalar(&self.db, "SELECT key FROM server")
            .map_err(|error| StoreError::of(&self.guard.path, error))
    }

    /// Reads what a server needs in order to carry on.
    pub(crate) fn load(&mut self) -> Result<Saved, StoreError> {
        self.reopen_journal()?;
        // One transaction, or each of a room's queries would take the lock anew.
        self.guard.around(&mut self.db, |db| load::read_all(&*db.transaction()?))
    }

    /// Reads rooms that [`load`](Self::load) left for later. Nothing may have been written to them.
    pub(crate) fn rooms(&self, codes: Vec<Code>) -> rusqlite::Result<Vec<ReadRoom>> {
        load::rooms(&*self.db.unchecked_transaction()?, codes)
    }

    /// Makes all of `writes` durable, or none of them. After a failure, only [`load`](Self::load)
    /// makes the store fit for more.
    pub(crate) fn commit<'a>(
        &mut self,
        writes: impl IntoIterator<Item = &'a Write>,
    ) -> Result<(), StoreError> {
        let mut has_erased = false;
        self.tail = None;
        self.guard.around(&mut self.db, |db| {
            let (changes, transaction) = (db.total_changes(), db.transaction()?);
            for write in writes {
                if let Write::ForgetMatches(cutoffs) = write {
                    self.pruning.get_or_insert_default().cutoffs = *cutoffs;
                }
                has_erased |= matches!(write, Write::ErasePlayer { .. });
                write.apply(&transaction, &mut self.journal)?;
            }
            self.journal.write(&transaction)?;
            // An idle server leaves its disk alone.
            if transaction.total_changes() != changes {
                wal::stamp(&transaction)?;
            }
            transaction.commit()
        })?;
        if has_erased {
            self.rebuild_if_marked();
        }
        Ok(())
    }

    /// Does the same as [`commit`](Self::commit), but with a much smaller write if there are only
    /// steps and orders. Until the next `commit`, those are in the [tail] alone.
    pub(crate) fn commit_through_tail<'a>(
        &mut self,
        writes: impl Iterator<Item = &'a Write> + Clone,
    ) -> Result<(), StoreError> {
        let mut entries = Entries::default();
        let are_entries =
            writes.clone().all(|write| write.entries().map(|it| entries.extend(it)).is_some());
        if self.tail.is_none() {
            // Or it might open the file of a store that has taken this one's place.
            self.guard.check(&self.db)?;
        }
        // Pruning has commits of its own, which would void the tail.
        if !are_entries || self.pruning.is_some() || self.append_to_tail(entries.bytes()).is_err() {
            return self.commit(writes);
        }
        self.guard.check(&self.db)?;
        self.journal.add(&entries).map_err(|error| StoreError::of(&self.guard.path, error))
    }

    /// Makes a durable write that changes nothing else, to learn whether the disk takes any.
    pub(crate) fn probe(&mut self) -> Result<(), StoreError> {
        self.reopen_journal()?;
        self.guard.around(&mut self.db, |db| wal::stamp(db))
    }

    /// Does one batch of any pruning that is due, and tells whether there is more. After a failure
    /// the rest waits until it is asked for again.
    pub(crate) fn prune(&mut self) -> bool {
        let Some(mut pruning) = self.pruning.take() else { return false };
        match self.guard.around(&mut self.db, |db| pruning.run_batch(db)) {
            Ok(true) => {
                self.pruning = Some(pruning);
                return true;
            }
            Ok(false) => {}
            Err(error) => tracing::warn!(%error, "pruning is postponed"),
        }
        if pruning.removed > 0 {
            tracing::info!(matches = pruning.removed, "pruned expired matches");
            // A rebuild that found no space is worth another try once the store has halved.
            if rebuild::live_pages(&self.db) <= self.pages_at_failed_rebuild / 2 {
                self.rebuild_if_marked();
            }
        }
        false
    }

    pub(crate) fn answer(&self, query: ArchiveQuery) -> Answer {
        archive::answer(&self.db, query)
    }

    /// The `last` matches to have ended, the latest first.
    pub(crate) fn results(&self, last: u32) -> rusqlite::Result<Vec<FinishedMatch>> {
        archive::results(&self.db, last)
    }

    /// Reads every match, to check it.
    pub(crate) fn summary(&self) -> Result<Summary, StoreError> {
        backup::summarize(&self.db, open::VERSION)
            .map_err(|error| StoreError::of(&self.guard.path, error))
    }

    fn reopen_journal(&mut self) -> Result<(), StoreError> {
        let path = &self.guard.path;
        let tail =
            tail::read(path).map_err(|error| StoreError::Directory(tail_path(path), error))?;
        self.journal = self.guard.around(&mut self.db, |db| Journal::reopen(db, &tail))?;
        self.tail = None;
        Ok(())
    }

    fn append_to_tail(&mut self, entries: &[u8]) -> io::Result<()> {
        match &mut self.tail {
            _ if entries.is_empty() => Ok(()),
            Some(tail) => tail.append(entries),
            none => none.insert(Tail::begin(&self.db, &self.guard.path)?).append(entries),
        }
    }

    /// A rebuild needs free space for two copies of the live data. Without that the mark stays,
    /// and the store works on as it is.
    fn rebuild_if_marked(&mut self) {
        if !rebuild::is_marked(&self.db) {
            return;
        }
        let draft = self.guard.path.with_extension("rebuild");
        // If it cannot be made, SQLite reports that.
        let _ = create_private(&draft);
        let rebuilt = self.guard.around(&mut self.db, |db| rebuild::rebuild(db, &draft));
        let _ = fs::remove_file(&draft);
        if let Err(error) = rebuilt {
            tracing::warn!(%error, "the store's file keeps deleted data until it can be rebuilt");
            self.pages_at_failed_rebuild = rebuild::live_pages(&self.db);
            // Gives back the space that the attempt took.
            let _ = self
                .guard
                .around(&mut self.db, |db| rebuild::truncate_log(db).and_then(|()| wal::stamp(db)));
        }
    }
}
