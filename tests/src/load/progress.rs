//! The counters and the phase that all simulated players share.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, SemaphorePermit, watch};

use super::latency::Latencies;
use crate::metered::Traffic;

/// How many matches are set up at once.
const CONCURRENT_SETUPS: usize = 32;
/// How many errors are shown; the rest are only counted.
const ERRORS_SHOWN: u64 = 5;

pub(super) struct Progress {
    pub(super) players: Arc<Traffic>,
    pub(super) idlers: Arc<Traffic>,
    /// Matches and idlers that are in place.
    pub(super) ready: watch::Sender<u32>,
    /// Players who have their match back after reconnecting.
    pub(super) returned: watch::Sender<u32>,
    pub(super) phase: watch::Sender<Phase>,
    setups: Semaphore,
    counters: Mutex<Counters>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Matches are being set up, and those that are wait for the rest.
    Connecting,
    Playing,
    /// The server has been killed, so a lost connection is no error.
    Restarting,
}

#[derive(Default)]
pub(super) struct Counters {
    /// One wait for each shot.
    pub(super) latencies: Latencies,
    pub(super) matches_ended: u64,
    pub(super) errors: u64,
}

impl Progress {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self {
            players: Arc::default(),
            idlers: Arc::default(),
            ready: watch::Sender::new(0),
            returned: watch::Sender::new(0),
            phase: watch::Sender::new(Phase::Connecting),
            setups: Semaphore::new(CONCURRENT_SETUPS),
            counters: Mutex::default(),
        })
    }

    /// A turn at setting up, which lasts as long as the permit.
    pub(super) async fn setup_permit(&self) -> Option<SemaphorePermit<'_>> {
        self.setups.acquire().await.ok()
    }

    /// Counts the caller as ready, and waits for everyone else.
    pub(super) async fn wait_for_start(&self) {
        self.ready.send_modify(|ready| *ready += 1);
        // The sender lives in `self`, so the wait cannot fail.
        let _ = self.phase.subscribe().wait_for(|&phase| phase != Phase::Connecting).await;
    }

    pub(super) fn counters(&self) -> MutexGuard<'_, Counters> {
        self.counters.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count_error(&self, error: impl Display) {
        let mut counters = self.counters();
        counters.errors += 1;
        if counters.errors <= ERRORS_SHOWN {
            eprintln!("error: {error:#}");
        }
    }
}
