//! What all the simulated players have done.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, SemaphorePermit, watch};

use super::latency::Latencies;
use crate::metered::Traffic;

/// How many matches are set up at once.
const GANGWAY: usize = 32;
/// How many errors are shown; the rest are only counted.
const ERRORS_SHOWN: u64 = 5;

pub(super) struct Scoreboard {
    pub(super) players: Arc<Traffic>,
    pub(super) idlers: Arc<Traffic>,
    /// Matches and idlers that are in place.
    pub(super) ready: watch::Sender<u32>,
    /// Players who have their match back after a break.
    pub(super) returned: watch::Sender<u32>,
    pub(super) stage: watch::Sender<Stage>,
    gangway: Semaphore,
    tally: Mutex<Tally>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Matches are being set up, and those that are wait for the rest.
    Boarding,
    Playing,
    /// The server has been killed, so a lost connection is no error.
    Restarting,
}

#[derive(Default)]
pub(super) struct Tally {
    /// One wait for each shot.
    pub(super) latencies: Latencies,
    pub(super) matches_ended: u64,
    pub(super) errors: u64,
}

impl Scoreboard {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self {
            players: Arc::default(),
            idlers: Arc::default(),
            ready: watch::Sender::new(0),
            returned: watch::Sender::new(0),
            stage: watch::Sender::new(Stage::Boarding),
            gangway: Semaphore::new(GANGWAY),
            tally: Mutex::default(),
        })
    }

    /// A turn at setting up, which lasts as long as the permit.
    pub(super) async fn turn_to_board(&self) -> Option<SemaphorePermit<'_>> {
        self.gangway.acquire().await.ok()
    }

    /// Counts the caller as ready, and waits for everyone else.
    pub(super) async fn muster(&self) {
        self.ready.send_modify(|ready| *ready += 1);
        // The sender lives in `self`, so the wait cannot fail.
        let _ = self.stage.subscribe().wait_for(|&stage| stage != Stage::Boarding).await;
    }

    pub(super) fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count_error(&self, error: impl Display) {
        let mut tally = self.tally();
        tally.errors += 1;
        if tally.errors <= ERRORS_SHOWN {
            eprintln!("error: {error:#}");
        }
    }
}
