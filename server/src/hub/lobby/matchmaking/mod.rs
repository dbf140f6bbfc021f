//! The queues for quick matches, which prefer close ratings and widen as players wait.
//!
//! A queue is kept in order of rating, so the closest party that a player can be in is a run of
//! neighbours. Each run is indexed by the moment at which it becomes acceptable, and coming or
//! going reindexes only the runs nearby. Nothing ever looks through a whole queue.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ironwake_shared::AnyGame;
use ironwake_shared::game::Settings;
use ironwake_shared::protocol::search;
use ironwake_shared::round::Moment;

use crate::hub::context::{Caller, ConnId};

/// Every game's queue, by the game's id.
#[derive(Default)]
pub(crate) struct Matchmaker(BTreeMap<&'static str, (&'static AnyGame, Queue)>);

impl Matchmaker {
    /// Returns whether `conn` was in one.
    pub(crate) fn leave(&mut self, conn: ConnId, now: Moment) -> bool {
        self.0.values_mut().any(|(_, queue)| queue.leave(conn, now))
    }

    pub(crate) fn len(&self, game: &AnyGame) -> usize {
        self.0.get(game.info.id).map_or(0, |(_, queue)| queue.waiting.len())
    }

    /// The game for which `conn` is queued.
    pub(crate) fn game_of(&self, conn: ConnId) -> Option<&'static AnyGame> {
        self.0.values().find(|(_, queue)| queue.keys.contains_key(&conn)).map(|&(game, _)| game)
    }

    /// When the next party will be close enough.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.0.values().filter_map(|(_, queue)| Some(queue.parties.first()?.due)).min()
    }

    pub(crate) fn join(
        &mut self,
        caller: Caller,
        game: &'static AnyGame,
        points: i16,
        now: Moment,
    ) {
        let new = || (game, Queue::new(Settings::new(&game.info).players()));
        self.0.entry(game.info.id).or_insert_with(new).1.join(caller, points, now);
    }

    /// Takes out a party that is close enough by `now`, in order of arrival.
    pub(crate) fn take_party(&mut self, now: Moment) -> Option<(&'static AnyGame, Vec<Caller>)> {
        self.0.values_mut().find_map(|(game, queue)| Some((*game, queue.take_party(now)?)))
    }
}

struct Queue {
    seats: usize,
    waiting: BTreeMap<QueueKey, Waiter>,
    keys: HashMap<ConnId, QueueKey>,
    parties: BTreeSet<Party>,
    arrivals: u64,
}

/// A place in the queue: by rating, and then by arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct QueueKey {
    points: i16,
    arrival: u64,
}

struct Waiter {
    caller: Caller,
    since: Moment,
    /// The run that begins with this player, if enough others follow.
    party: Option<Party>,
}

/// A run of neighbours that would fill a match. Of those due together, the closest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Party {
    due: Moment,
    spread: u16,
    first: QueueKey,
}

impl Queue {
    fn new(seats: usize) -> Self {
        let (waiting, keys, parties) = Default::default();
        Self { seats, waiting, keys, parties, arrivals: 0 }
    }

    fn join(&mut self, caller: Caller, points: i16, now: Moment) {
        self.arrivals += 1;
        let key = QueueKey { points, arrival: self.arrivals };
        self.keys.insert(caller.conn, key);
        self.waiting.insert(key, Waiter { caller, since: now, party: None });
        self.reindex_up_to(key, now);
    }

    fn leave(&mut self, conn: ConnId, now: Moment) -> bool {
        let Some(key) = self.keys.remove(&conn) else { return false };
        if let Some(party) = self.waiting.remove(&key).and_then(|waiter| waiter.party) {
            self.parties.remove(&party);
        }
        self.reindex_up_to(key, now);
        true
    }

    /// Takes out a party that is close enough by `now`, in order of arrival.
    fn take_party(&mut self, now: Moment) -> Option<Vec<Caller>> {
        let first = self.parties.first().filter(|party| party.due <= now)?.first;
        let mut run: Vec<_> = self.waiting.range(first..).take(self.seats).collect();
        run.sort_by_key(|(key, _)| key.arrival);
        let callers: Vec<_> = run.into_iter().map(|(_, waiter)| waiter.caller).collect();
        for caller in &callers {
            self.leave(caller.conn, now);
        }
        Some(callers)
    }

    /// Reindexes every run that reaches as far as `key`.
    fn reindex_up_to(&mut self, key: QueueKey, now: Moment) {
        let nearby = self.waiting.range(..=key).rev().take(self.seats);
        for first in nearby.map(|(&first, _)| first).collect::<Vec<_>>() {
            let party = self.party_from(first, now);
            let Some(waiter) = self.waiting.get_mut(&first) else { continue };
            if let Some(old) = std::mem::replace(&mut waiter.party, party) {
                self.parties.remove(&old);
            }
            self.parties.extend(party);
        }
    }

    /// The reach of whoever has waited longest decides, so newcomers cannot keep them waiting.
    fn party_from(&self, first: QueueKey, now: Moment) -> Option<Party> {
        let run = || self.waiting.range(first..).take(self.seats);
        let (last, _) = run().nth(self.seats.checked_sub(1)?)?;
        let spread = last.points.abs_diff(first.points);
        let since = run().map(|(_, waiter)| waiter.since).min()?;
        Some(Party { due: now.max(since + search::wait_for(spread.into())), spread, first })
    }
}

#[cfg(test)]
mod tests;
