//! Counting connections, in all and for each address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use tokio::sync::watch;

use crate::Limits;
use crate::origin::Source;

/// Descriptors kept back for the store, the listeners, the runtime and refusals.
const RESERVED_DESCRIPTORS: usize = 32;

pub(super) struct Gate {
    most: usize,
    most_per_source: usize,
    counts: Arc<watch::Sender<Counts>>,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_source: HashMap<Source, usize>,
}

/// One counted connection, which stops counting when this is dropped.
pub(super) struct Pass {
    source: Option<Source>,
    counts: Arc<watch::Sender<Counts>>,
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
            counts: Arc::default(),
        }
    }

    pub(super) fn enter(&self, source: Option<Source>) -> Result<Pass, Crowded> {
        let mut verdict = Ok(());
        self.counts.send_modify(|counts| {
            if counts.is_at(self.most_per_source, source) {
                verdict = Err(Crowded::Source(self.most_per_source));
            } else if counts.all >= self.most {
                verdict = Err(Crowded::Server(self.most));
            } else {
                counts.add(source);
            }
        });
        verdict.map(|()| Pass { source, counts: Arc::clone(&self.counts) })
    }

    /// Counts the connection that holds `pass` against `source` instead, if that has room.
    pub(super) fn transfer(&self, pass: &mut Pass, source: Option<Source>) -> Result<(), Crowded> {
        let mut verdict = Ok(());
        self.counts.send_modify(|counts| {
            if source != pass.source && counts.is_at(self.most_per_source, source) {
                verdict = Err(Crowded::Source(self.most_per_source));
            } else {
                counts.remove(std::mem::replace(&mut pass.source, source));
                counts.add(source);
            }
        });
        verdict
    }

    /// Waits until no connection is left.
    pub(super) async fn emptied(&self) {
        // The sender lives in `self`, so the wait cannot fail.
        let _ = self.counts.subscribe().wait_for(|counts| counts.all == 0).await;
    }
}

impl Counts {
    fn is_at(&self, most: usize, source: Option<Source>) -> bool {
        source.is_some_and(|source| self.by_source.get(&source).map_or(0, |&n| n) >= most)
    }

    fn add(&mut self, source: Option<Source>) {
        self.all += 1;
        if let Some(source) = source {
            *self.by_source.entry(source).or_default() += 1;
        }
    }

    fn remove(&mut self, source: Option<Source>) {
        self.all -= 1;
        if let Some(Entry::Occupied(mut count)) = source.map(|it| self.by_source.entry(it)) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

impl Pass {
    pub(super) fn is_exempt(&self) -> bool {
        self.source.is_none()
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.counts.send_modify(|counts| counts.remove(self.source));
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

    #[test]
    fn each_limit_refuses_by_name_until_a_connection_closes() {
        let limits = Limits { connections: 3, connections_per_address: 2, ..Limits::default() };
        let gate = Gate::new(&limits);
        let source = |last| limits.source_of(Origin::network([192, 0, 2, last].into()));
        let mut passes = vec![gate.enter(source(1)).unwrap(), gate.enter(source(1)).unwrap()];
        assert_eq!(gate.enter(source(1)).err(), Some(Crowded::Source(2)));
        passes.push(gate.enter(source(2)).unwrap());
        assert_eq!(gate.enter(None).err(), Some(Crowded::Server(3)));
        passes.clear();
        assert!(gate.counts.borrow().by_source.is_empty());
        assert!(gate.enter(source(1)).is_ok());
    }
}
