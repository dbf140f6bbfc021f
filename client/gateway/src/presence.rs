//! Which guests are connected to this gateway right now.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use futures_util::future::BoxFuture;

use crate::identity::ResumeCode;

/// Asks a visitor's ssh client for a sign of life, and tells whether one came.
pub(crate) type Ping = dyn Fn() -> BoxFuture<'static, bool> + Send + Sync;

#[derive(Default)]
pub(crate) struct Presence(Mutex<HashMap<ResumeCode, Connection>>);

struct Connection {
    ping: Weak<Ping>,
    since: Instant,
}

impl Presence {
    /// Counts the guest as connected until `ping` is dropped.
    pub(crate) fn insert(&self, guest: &ResumeCode, ping: &Arc<Ping>) {
        self.insert_unless(guest, ping, |_| false);
    }

    /// The same, unless another connection has become that guest after `time`.
    pub(crate) fn take_over(&self, guest: &ResumeCode, ping: &Arc<Ping>, time: Instant) -> bool {
        self.insert_unless(guest, ping, |other| other.since >= time)
    }

    /// A connection may be dead without anyone having noticed, so it is pinged.
    pub(crate) async fn is_connected(&self, guest: &ResumeCode) -> bool {
        let ping = self.lock().get(guest).and_then(|connection| connection.ping.upgrade());
        match ping {
            Some(ping) => ping().await,
            None => false,
        }
    }

    fn insert_unless(
        &self,
        guest: &ResumeCode,
        ping: &Arc<Ping>,
        stays: impl Fn(&Connection) -> bool,
    ) -> bool {
        let mut guests = self.lock();
        guests.retain(|_, connection| connection.ping.strong_count() > 0);
        let is_free = !guests.get(guest).is_some_and(stays);
        if is_free {
            let connection = Connection { ping: Arc::downgrade(ping), since: Instant::now() };
            guests.insert(guest.clone(), connection);
        }
        is_free
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<ResumeCode, Connection>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
