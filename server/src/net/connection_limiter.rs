//! Counting connections, in all and for each address.
//!
//! At a limit, a new connection evicts one that has not logged in. So only those who have logged
//! in can keep anyone out.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::PeerAddress;
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::{Instant, sleep_until};

use crate::config::ConnectionLimits;
use crate::log_throttle::LogThrottle;
use crate::origin::{Origin, Source};

/// Descriptors kept back for the store, the listeners, the runtime and refusals.
const RESERVED_DESCRIPTORS: usize = 32;
/// How many peers may be told at once that there is no room; the rest are closed unanswered.
const REFUSALS: usize = 8;
/// A connection counts against its address for at least this long, so that the limit on an
/// address's connections also bounds the logins, writes and log lines that it can cause.
const MIN_CONNECTION_TIME: Duration = Duration::from_secs(1);
/// Likewise for a refusal, which takes a handshake too.
const MIN_REFUSAL_TIME: Duration = Duration::from_millis(100);

/// All the work of one connection, ready to be spawned.
pub type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Clones share their counts.
#[derive(Clone)]
pub(crate) struct ConnectionLimiter {
    limits: ConnectionLimits,
    table: Arc<watch::Sender<Table>>,
    refusals: Arc<Semaphore>,
}

#[derive(Default)]
struct Table {
    /// Ids rise, so a lower one is older.
    last_id: u64,
    entries: HashMap<u64, Entry>,
    counts: HashMap<Source, usize>,
    /// Those that have not logged in, in the order of eviction. Exempt addresses are under `None`.
    pending: HashMap<Option<Source>, BTreeSet<(Stage, u64)>>,
}

struct Entry {
    source: Option<Source>,
    stage: Stage,
    /// There is none after the login.
    evict: Option<oneshot::Sender<()>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Connected,
    HandshakeDone,
    LoggedIn,
}

/// One counted connection, which stops counting when this is dropped.
pub struct Permit {
    id: u64,
    limiter: ConnectionLimiter,
}

/// The limit that a connection would have gone past.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LimitExceeded {
    #[error("The server is full: it takes {0} connections.")]
    Server(usize),
    #[error("The server takes {0} connections from one address, and yours has that many.")]
    Source(usize),
}

impl LimitExceeded {
    pub(super) fn log(&self, origin: Origin) {
        static THROTTLE: LogThrottle = LogThrottle::new();
        if THROTTLE.allows() {
            tracing::info!(%origin, reason = %self, "connection refused");
        }
    }
}

fn log_eviction(origin: Origin) {
    static THROTTLE: LogThrottle = LogThrottle::new();
    if THROTTLE.allows() {
        tracing::info!(%origin, "at a connection limit: dropped one that had not logged in");
    }
}

impl ConnectionLimiter {
    /// Allows fewer connections than `limits` if the process may not open `descriptors` for each.
    pub(crate) fn new(limits: ConnectionLimits, descriptors: usize) -> Self {
        let wanted = limits.connections.saturating_mul(descriptors);
        let granted = raise_descriptor_limit(wanted.saturating_add(RESERVED_DESCRIPTORS));
        let connections = (granted.saturating_sub(RESERVED_DESCRIPTORS) / descriptors).max(1);
        let (limits, refusals) =
            (ConnectionLimits { connections, ..limits }, Semaphore::new(REFUSALS));
        Self { limits, table: Arc::default(), refusals: Arc::new(refusals) }
    }

    /// The task for a new connection: `serve` within the limits, and past them `refuse` with the
    /// reason. There is none if too many are being refused already.
    pub(super) fn admit<S>(
        &self,
        stream: S,
        origin: Origin,
        serve: impl FnOnce(S, Arc<Permit>) -> Task,
        refuse: impl FnOnce(S, String) -> Task,
    ) -> Option<Task> {
        let arrived = Instant::now();
        match self.acquire(self.limits.source_of(origin)) {
            Ok((permit, evicted)) => {
                let permit = Arc::new(permit);
                let work = serve(stream, Arc::clone(&permit));
                Some(Box::pin(async move {
                    tokio::select! {
                        biased;
                        Ok(()) = evicted => return log_eviction(origin),
                        () = work => {}
                    }
                    if !permit.is_exempt() {
                        sleep_until(arrived + MIN_CONNECTION_TIME).await;
                    }
                }))
            }
            Err(exceeded) => {
                exceeded.log(origin);
                let slot = Arc::clone(&self.refusals).try_acquire_owned().ok()?;
                let refusal = refuse(stream, exceeded.to_string());
                Some(Box::pin(async move {
                    refusal.await;
                    sleep_until(arrived + MIN_REFUSAL_TIME).await;
                    drop(slot);
                }))
            }
        }
    }

    /// A permit, and the notice of its eviction.
    fn acquire(
        &self,
        source: Option<Source>,
    ) -> Result<(Permit, oneshot::Receiver<()>), LimitExceeded> {
        let ((evict, evicted), mut id) = (oneshot::channel(), Ok(0));
        self.table.send_modify(|table| {
            id = self.make_room(table, source).map(|()| {
                table.last_id += 1;
                let entry = Entry { source, stage: Stage::Connected, evict: Some(evict) };
                table.insert(table.last_id, entry);
                table.last_id
            });
        });
        Ok((Permit { id: id?, limiter: self.clone() }, evicted))
    }

    fn make_room(&self, table: &mut Table, source: Option<Source>) -> Result<(), LimitExceeded> {
        let count = source.and_then(|source| table.counts.get(&source));
        let (group, limit) = if count
            .is_some_and(|&count| count >= self.limits.connections_per_address)
        {
            (table.pending.get(&source), LimitExceeded::Source(self.limits.connections_per_address))
        } else if table.entries.len() >= self.limits.connections {
            // The address with the most pending connections loses one, so a flood evicts itself.
            let most = table.pending.values().max_by_key(|it| (it.len(), Reverse(it.first())));
            (most, LimitExceeded::Server(self.limits.connections))
        } else {
            return Ok(());
        };
        let id = group.and_then(BTreeSet::first).map(|&(_, id)| id);
        // An error means that the connection has ended by itself.
        let _ = id.and_then(|id| table.remove(id)?.evict).ok_or(limit)?.send(());
        Ok(())
    }

    /// Waits until no connection is left.
    pub(crate) async fn emptied(&self) {
        // The sender lives in `self`, so the wait cannot fail.
        let _ = self.table.subscribe().wait_for(|table| table.entries.is_empty()).await;
    }
}

impl Table {
    fn insert(&mut self, id: u64, mut entry: Entry) {
        if let Some(source) = entry.source {
            *self.counts.entry(source).or_default() += 1;
        }
        if entry.stage == Stage::LoggedIn {
            entry.evict = None;
        } else {
            self.pending.entry(entry.source).or_default().insert((entry.stage, id));
        }
        self.entries.insert(id, entry);
    }

    fn remove(&mut self, id: u64) -> Option<Entry> {
        let entry = self.entries.remove(&id)?;
        if let Some(source) = entry.source
            && let Some(count @ 2..) = self.counts.remove(&source)
        {
            self.counts.insert(source, count - 1);
        }
        if let Some(group) = self.pending.get_mut(&entry.source)
            && group.remove(&(entry.stage, id))
            && group.is_empty()
        {
            self.pending.remove(&entry.source);
        }
        Some(entry)
    }
}

impl Permit {
    /// From now on, this connection is evicted only after those of its address that are still in
    /// their handshake.
    pub fn finish_handshake(&self) {
        self.advance(Stage::HandshakeDone);
    }

    /// From now on, this connection is never evicted.
    pub fn log_in(&self) {
        self.advance(Stage::LoggedIn);
    }

    /// Logs in, and counts against `source` from now on, if that has room.
    pub(super) fn log_in_as(&self, source: Option<Source>) -> Result<(), LimitExceeded> {
        self.transfer(source, Stage::LoggedIn)
    }

    /// Counts against `peer`, for whom a proxy has made the connection, or says why it may not.
    pub fn count_as(&self, peer: PeerAddress) -> Result<(), String> {
        let source = self.limiter.limits.source_of(Origin::Network(peer));
        self.transfer(source, Stage::Connected).map_err(|exceeded| exceeded.to_string())
    }

    fn transfer(&self, source: Option<Source>, stage: Stage) -> Result<(), LimitExceeded> {
        let mut verdict = Err(LimitExceeded::Server(self.limiter.limits.connections));
        self.limiter.table.send_modify(|table| {
            let Some(mut entry) = table.remove(self.id) else { return };
            verdict = self.limiter.make_room(table, source);
            if verdict.is_ok() {
                (entry.source, entry.stage) = (source, stage);
            }
            table.insert(self.id, entry);
        });
        verdict
    }

    fn advance(&self, stage: Stage) {
        self.limiter.table.send_modify(|table| {
            if let Some(entry) = table.remove(self.id) {
                table.insert(self.id, Entry { stage: stage.max(entry.stage), ..entry });
            }
        });
    }

    fn is_exempt(&self) -> bool {
        self.limiter.table.borrow().entries.get(&self.id).is_none_or(|entry| entry.source.is_none())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.limiter.table.send_modify(|table| drop(table.remove(self.id)));
    }
}

/// Raises the limit on open files towards `wanted`, and returns as much of that as is allowed.
#[cfg(unix)]
fn raise_descriptor_limit(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let target = (wanted as u64).min(maximum.unwrap_or(u64::MAX));
    let granted = match current {
        Some(current) if current < target => {
            let raised = setrlimit(Resource::Nofile, Rlimit { current: Some(target), maximum });
            raised.map_or(current, |()| target)
        }
        _ => target,
    };
    usize::try_from(granted).unwrap_or(wanted)
}

#[cfg(not(unix))]
fn raise_descriptor_limit(wanted: usize) -> usize {
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limiter(connections: usize, connections_per_address: usize) -> ConnectionLimiter {
        let limits =
            ConnectionLimits { connections, connections_per_address, exempt_loopback: true };
        ConnectionLimiter::new(limits, 1)
    }

    fn source(last: u8) -> Option<Source> {
        Some(ironwake_shared::protocol::PeerAddress::from([192, 0, 2, last]).into())
    }

    fn acquire(
        limiter: &ConnectionLimiter,
        source: Option<Source>,
    ) -> Result<Permit, LimitExceeded> {
        limiter.acquire(source).map(|(permit, _)| permit)
    }

    fn is_counted(permit: &Permit) -> bool {
        permit.limiter.table.borrow().entries.contains_key(&permit.id)
    }

    #[test]
    fn each_limit_refuses_by_name_until_a_connection_closes() {
        let limiter = limiter(3, 2);
        let log_in = |source| acquire(&limiter, source).inspect(Permit::log_in);
        let mut permits = vec![log_in(source(1)).unwrap(), log_in(source(1)).unwrap()];
        assert_eq!(log_in(source(1)).err(), Some(LimitExceeded::Source(2)));
        permits.push(log_in(source(2)).unwrap());
        assert_eq!(log_in(None).err(), Some(LimitExceeded::Server(3)));
        permits.clear();
        assert!(limiter.table.borrow().counts.is_empty());
        assert!(log_in(source(1)).is_ok());
    }

    #[test]
    fn a_flood_from_one_address_evicts_its_own_oldest_silent_connections() {
        for (limiter, source) in [(limiter(4, 100), None), (limiter(100, 4), source(1))] {
            let [player, typist] = [(); 2].map(|()| acquire(&limiter, source).unwrap());
            player.log_in();
            typist.finish_handshake();
            let flood = [(); 5].map(|()| acquire(&limiter, source).unwrap());
            assert!(is_counted(&player) && is_counted(&typist));
            assert_eq!(flood.each_ref().map(is_counted), [false, false, false, true, true]);
            assert!(flood[0].log_in_as(source).is_err());
        }
    }

    #[tokio::test(start_paused = true)]
    async fn hanging_up_at_once_does_not_free_an_address_to_come_straight_back() {
        let (limiter, far) = (limiter(4, 4), Origin::network([192, 0, 2, 1].into()));
        for (origin, counted) in [(far, MIN_CONNECTION_TIME), (Origin::InProcess, Duration::ZERO)] {
            let arrived = Instant::now();
            let task =
                limiter.admit((), origin, |(), _| Box::pin(async {}), |(), _| Box::pin(async {}));
            tokio::spawn(task.unwrap());
            limiter.emptied().await;
            assert_eq!(arrived.elapsed(), counted);
        }
    }

    #[test]
    fn a_flood_spares_a_slow_login_from_another_address() {
        let limiter = limiter(4, 100);
        let slow = acquire(&limiter, source(1)).unwrap();
        let flood = [(); 10].map(|()| acquire(&limiter, source(2)).unwrap());
        assert!(is_counted(&slow));
        drop((slow, flood));
        assert!(limiter.table.borrow().pending.is_empty());
    }
}
