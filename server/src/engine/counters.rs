//! The writer's running totals.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::store::Write;

/// What has been made durable since the server started.
#[derive(Default)]
pub(crate) struct Counters {
    pub(crate) matches_begun: AtomicU64,
    pub(crate) matches_ended: AtomicU64,
    pub(crate) steps: AtomicU64,
    pub(crate) commits: AtomicU64,
    pub(crate) commit_micros: AtomicU64,
    pub(crate) failures: AtomicU64,
}

impl Counters {
    pub(super) fn count_commit<'a>(&self, writes: impl Iterator<Item = &'a Write>, took: Duration) {
        for write in writes {
            match write {
                Write::Match { .. } => self.matches_begun.fetch_add(1, Relaxed),
                Write::Journal(entries) => self.steps.fetch_add(entries.steps(), Relaxed),
                Write::Result { .. } => self.matches_ended.fetch_add(1, Relaxed),
                _ => continue,
            };
        }
        self.commits.fetch_add(1, Relaxed);
        self.commit_micros.fetch_add(took.as_micros().try_into().unwrap_or_default(), Relaxed);
    }

    pub(super) fn count_failure(&self) {
        self.failures.fetch_add(1, Relaxed);
    }
}
