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
#[cfg(test)]
mod tests;
mod wal;
mod write;

use std::fs::{self, File};
use std::path::Path;

use ironwake_shared::protocol::Code;
use ironwake_shared::protocol::archive::Answer;

pub(crate) use self::archive::ArchiveQuery;
pub(crate) use self::backup::{Attachment, BackupFile, Summary};
pub(crate) use self::error::StoreError;
use self::file_guard::FileGuard;
use self::journal::Journal;
pub(crate) use self::load::{ReadRoom, Saved, SavedMatch, SavedRoom, SavedRooms};
pub(crate) use self::open::{FILE_NAME, UNFINISHED_RESTORE, lock};
pub(crate) use self::prune::Cutoffs;
use self::prune::Pruning;
pub(crate) use self::rows::{
    ChatRow, DeviceRow, FORGOTTEN, MatchId, PlayerId, PlayerRow, PointsRow, RatedPlayer, RatingRow,
    RoomRow, SeatOwner, SecretHash, UptimeRow, Visit,
};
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
        let (file, mut db) = open::open(&path)?;
        let journal = Journal::reopen(&mut db).map_err(|error| StoreError::of(&path, error))?;
        let guard = FileGuard::new(&path, file).map_err(unusable)?;
        let mut store =
            Self { db, guard, journal, pruning: None, pages_at_failed_rebuild: 0, is_new, _lock };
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
        self.guard.around(&mut self.db, |db| {
            self.journal = Journal::reopen(db)?;
            // One transaction, or each of a room's queries would take the lock anew.
            load::read_all(&*db.transaction()?)
        })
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

    /// Makes a durable write that changes nothing else, to learn whether the disk takes any.
    pub(crate) fn probe(&mut self) -> Result<(), StoreError> {
        self.guard.around(&mut self.db, |db| wal::stamp(db))
    }

    /// Fails if the store's files are no longer the ones that were opened.
    pub(crate) fn check_files(&mut self) -> Result<(), StoreError> {
        self.guard.check(&self.db)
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
