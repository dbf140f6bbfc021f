//! Rate limits that take the time as an argument, and can give back what was spent.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use ironwake_shared::round::Moment;

use crate::origin::Source;

/// So many in a period. All may be spent at once, and they come back evenly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    count: u32,
    period: Duration,
}

impl Rate {
    pub(super) fn per_second(count: u32) -> Self {
        Self { count, period: Duration::from_secs(1) }
    }

    pub(super) fn per_secs(count: u32, secs: u64) -> Self {
        Self { count, period: Duration::from_secs(secs) }
    }

    pub(super) fn per_minute(count: u32) -> Self {
        Self { count, period: Duration::from_secs(60) }
    }

    pub(super) fn per_hour(count: u32) -> Self {
        Self { count, period: Duration::from_secs(60 * 60) }
    }

    fn cost(self) -> Duration {
        self.period.checked_div(self.count).unwrap_or(Duration::MAX)
    }
}

/// What one party has spent, as the time at which all of it will have come back.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance {
    rested_at: Moment,
}

impl Allowance {
    pub(super) fn has_any(self, rate: Rate, now: Moment) -> bool {
        self.rested_at.since(now).saturating_add(rate.cost()) <= rate.period
    }

    /// Spends one, if there is one.
    pub(super) fn spend(&mut self, rate: Rate, now: Moment) -> bool {
        let has_any = self.has_any(rate, now);
        if has_any {
            self.rested_at = self.rested_at.max(now) + rate.cost();
        }
        has_any
    }

    pub(super) fn refund(&mut self, rate: Rate) {
        self.rested_at = Moment(self.rested_at.0.saturating_sub(rate.cost()));
    }
}

/// An allowance for each address, or other party. `None` stands for one that is exempt.
pub(super) struct Allowances<K = Source> {
    rate: Rate,
    spent: HashMap<K, Allowance>,
}

impl<K: Eq + Hash> Allowances<K> {
    pub(super) fn new(rate: Rate) -> Self {
        Self { rate, spent: HashMap::new() }
    }

    pub(super) fn has_any(&self, party: Option<K>, now: Moment) -> bool {
        let allowance = |party| self.spent.get(&party).copied().unwrap_or_default();
        party.is_none_or(|party| allowance(party).has_any(self.rate, now))
    }

    pub(super) fn spend(&mut self, party: Option<K>, now: Moment) -> bool {
        party.is_none_or(|party| self.spent.entry(party).or_default().spend(self.rate, now))
    }

    pub(super) fn forget_rested(&mut self, now: Moment) {
        self.spent.retain(|_, allowance| allowance.rested_at > now);
    }
}
