//! Counting connections, in all and for each address.
//!
//! At a limit, a new connection evicts one that has not logged in. So only those who have logged
//! in can keep anyone out.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tokio::sync::{Notify, watch};

use crate::Limits;
use crate::origin::Source;

/// Descriptors kept back for the store, the listeners, the runtime and refusals.
const RESERVED_DESCRIPTORS: usize = 32;

pub(super) struct Gate {
    most: usize,
    most_per_source: usize,
    table: Arc<watch::Sender<Table>>,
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
    evicted: Arc<Notify>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Connected,
    HandshakeDone,
    LoggedIn,
}

/// One counted connection, which stops counting when this is dropped.
pub struct Pass {
    id: u64,
    evicted: Arc<Notify>,
    table: Arc<watch::Sender<Table>>,
}

/// The limit that a connection would have gone past.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Crowded {
    #[error("The server is full: it takes {0} connections.")]
    Server(usize),
    #[error("The server takes {0} connections from one address, and yours has that many.")]
    Source(usize),
}

impl Gate {
    pub(super) fn new(limits: &Limits) -> Self {
        Self::with_descriptors(1, limits)
    }

    /// A gateway's connection takes a second descriptor, for its link to the server.
    pub(super) fn of_gateway(limits: &Limits) -> Self {
        Self::with_descriptors(2, limits)
    }

    fn with_descriptors(each: usize, limits: &Limits) -> Self {
        let wanted = limits.connections.saturating_mul(each).saturating_add(RESERVED_DESCRIPTORS);
        Self {
            most: (descriptors(wanted).saturating_sub(RESERVED_DESCRIPTORS) / each).max(1),
            most_per_source: limits.connections_per_address,
            table: Arc::default(),
        }
    }

    pub(super) fn enter(&self, source: Option<Source>) -> Result<Pass, Crowded> {
        let (evicted, mut id) = (Arc::<Notify>::default(), Ok(0));
        self.table.send_modify(|table| {
            id = self.make_room(table, source).map(|()| {
                table.last_id += 1;
                let entry = Entry { source, stage: Stage::Connected, evicted: evicted.clone() };
                table.insert(table.last_id, entry);
                table.last_id
            });
        });
        Ok(Pass { id: id?, evicted, table: Arc::clone(&self.table) })
    }

    /// Marks `pass` as logged in and counts it against `source`, if that has room.
    pub(super) fn log_in(&self, pass: &Pass, source: Option<Source>) -> Result<(), Crowded> {
        let mut verdict = Err(Crowded::Server(self.most));
        self.table.send_modify(|table| {
            let Some(mut entry) = table.remove(pass.id) else { return };
            verdict = self.make_room(table, source);
            if verdict.is_ok() {
                (entry.source, entry.stage) = (source, Stage::LoggedIn);
            }
            table.insert(pass.id, entry);
        });
        verdict
    }

    fn make_room(&self, table: &mut Table, source: Option<Source>) -> Result<(), Crowded> {
        let count = source.and_then(|source| table.counts.get(&source));
        let (group, limit) = if count.is_some_and(|&count| count >= self.most_per_source) {
            (table.pending.get(&source), Crowded::Source(self.most_per_source))
        } else if table.entries.len() >= self.most {
            // The address with the most pending connections loses one, so a flood evicts itself.
            let most = table.pending.values().max_by_key(|it| (it.len(), Reverse(it.first())));
            (most, Crowded::Server(self.most))
        } else {
            return Ok(());
        };
        let id = group.and_then(BTreeSet::first).map(|&(_, id)| id);
        id.and_then(|id| table.remove(id)).ok_or(limit)?.evicted.notify_one();
        Ok(())
    }

    /// Waits until no connection is left.
    pub(super) async fn emptied(&self) {
        // The sender lives in `self`, so the wait cannot fail.
        let _ = self.table.subscribe().wait_for(|table| table.entries.is_empty()).await;
    }
}

impl Table {
    fn insert(&mut self, id: u64, entry: Entry) {
        if let Some(source) = entry.source {
            *self.counts.entry(source).or_default() += 1;
        }
        if entry.stage != Stage::LoggedIn {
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

impl Pass {
    /// From now on, this connection is evicted only after those of its address that are still in
    /// their handshake.
    pub fn finish_handshake(&self) {
        self.advance(Stage::HandshakeDone);
    }

    /// From now on, this connection is never evicted.
    pub fn log_in(&self) {
        self.advance(Stage::LoggedIn);
    }

    fn advance(&self, stage: Stage) {
        self.table.send_modify(|table| {
            if let Some(entry) = table.remove(self.id) {
                table.insert(self.id, Entry { stage: stage.max(entry.stage), ..entry });
            }
        });
    }

    /// Waits until a newer connection has taken this one's place. Only one task may wait.
    pub(super) async fn evicted(&self) {
        self.evicted.notified().await;
    }

    pub(super) fn is_exempt(&self) -> bool {
        self.table.borrow().entries.get(&self.id).is_none_or(|entry| entry.source.is_none())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.table.send_modify(|table| drop(table.remove(self.id)));
    }
}

/// Raises the limit on open files towards `wanted`, and returns as much of that as is allowed.
#[cfg(unix)]
fn descriptors(wanted: usize) -> usize {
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
fn descriptors(wanted: usize) -> usize {
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::origin::Origin;

    fn gate(connections: usize, connections_per_address: usize) -> Gate {
        Gate::new(&Limits { connections, connections_per_address, ..Limits::default() })
    }

    fn source(last: u8) -> Option<Source> {
        Limits::default().source_of(Origin::network([192, 0, 2, last].into()))
    }

    fn is_counted(pass: &Pass) -> bool {
        pass.table.borrow().entries.contains_key(&pass.id)
    }

    #[test]
    fn each_limit_refuses_by_name_until_a_connection_closes() {
        let gate = gate(3, 2);
        let log_in = |source| gate.enter(source).inspect(Pass::log_in);
        let mut passes = vec![log_in(source(1)).unwrap(), log_in(source(1)).unwrap()];
        assert_eq!(log_in(source(1)).err(), Some(Crowded::Source(2)));
        passes.push(log_in(source(2)).unwrap());
        assert_eq!(log_in(None).err(), Some(Crowded::Server(3)));
        passes.clear();
        assert!(gate.table.borrow().counts.is_empty());
        assert!(log_in(source(1)).is_ok());
    }

    #[test]
    fn a_flood_from_one_address_evicts_its_own_oldest_silent_connections() {
        for (gate, source) in [(gate(4, 100), None), (gate(100, 4), source(1))] {
            let [player, typist] = [(); 2].map(|()| gate.enter(source).unwrap());
            player.log_in();
            typist.finish_handshake();
            let flood = [(); 5].map(|()| gate.enter(source).unwrap());
            assert!(is_counted(&player) && is_counted(&typist));
            assert_eq!(flood.each_ref().map(is_counted), [false, false, false, true, true]);
            assert!(gate.log_in(&flood[0], source).is_err());
        }
    }

    #[test]
    fn a_flood_spares_a_slow_login_from_another_address() {
        let gate = gate(4, 100);
        let slow = gate.enter(source(1)).unwrap();
        let flood = [(); 10].map(|()| gate.enter(source(2)).unwrap());
        assert!(is_counted(&slow));
        drop((slow, flood));
        assert!(gate.table.borrow().pending.is_empty());
    }
}
