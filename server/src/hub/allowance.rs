//! Rate limits that take the time as an argument, and can give back what was spent.

use std::collections::HashMap;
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

/// An allowance for each address. `None` stands for an address that is exempt.
pub(super) struct Allowances {
    rate: Rate,
    spent: HashMap<Source, Allowance>,
}

impl Allowances {
    pub(super) fn new(rate: Rate) -> Self {
        Self { rate, spent: HashMap::new() }
    }

    pub(super) fn has_any(&self, source: Option<Source>, now: Moment) -> bool {
        let allowance = |source| self.spent.get(&source).copied().unwrap_or_default();
        source.is_none_or(|source| allowance(source).has_any(self.rate, now))
    }

    pub(super) fn spend(&mut self, source: Option<Source>, now: Moment) -> bool {
        source.is_none_or(|source| self.spent.entry(source).or_default().spend(self.rate, now))
    }

    pub(super) fn forget_rested(&mut self, now: Moment) {
        self.spent.retain(|_, allowance| allowance.rested_at > now);
    }
}
