//! Rate limits that take the time as an argument.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use ironwake_shared::round::Moment;

/// Allows so many units in a period. All may be spent at once, and they come back evenly.
///
/// Time is a [`Moment`]: the time since any start that the caller keeps fixed.
#[derive(Clone, Copy, Debug)]
pub struct RateLimiter {
    /// The time in which one unit comes back.
    interval: Duration,
    period: Duration,
    /// When all that was spent will be back.
    full_at: Moment,
}

impl RateLimiter {
    /// A full limiter of `count` units in each `period`.
    pub fn new(count: u32, period: Duration) -> Self {
        let interval = period.checked_div(count).unwrap_or(Duration::MAX);
        Self { interval, period, full_at: Moment::default() }
    }

    pub(crate) fn per_second(count: u32) -> Self {
        Self::new(count, Duration::from_secs(1))
    }

    pub(crate) fn per_minute(count: u32) -> Self {
        Self::new(count, Duration::from_secs(60))
    }

    /// Spends `units` even if there are not that many, and returns how long to wait until the
    /// debt is paid. For a caller that delays what is over the limit, and refuses nothing.
    pub fn spend(&mut self, units: usize, now: Moment) -> Duration {
        let cost = self.interval.saturating_mul(units.try_into().unwrap_or(u32::MAX));
        self.full_at = self.full_at.max(now) + cost;
        self.full_at.since(now).saturating_sub(self.period)
    }

    /// Spends one unit, if there is one.
    pub(crate) fn try_spend(&mut self, now: Moment) -> bool {
        self.has_any(now) && self.spend(1, now).is_zero()
    }

    /// Gives one unit back.
    pub(crate) fn refund(&mut self) {
        self.full_at = Moment(self.full_at.0.saturating_sub(self.interval));
    }

    fn has_any(&self, now: Moment) -> bool {
        self.full_at.since(now).saturating_add(self.interval) <= self.period
    }
}

/// A [`RateLimiter`] for each address, player or other key.
pub(crate) struct KeyedRateLimiter<K> {
    full: RateLimiter,
    used: HashMap<K, RateLimiter>,
}

impl<K: Eq + Hash> KeyedRateLimiter<K> {
    /// Every key starts with a copy of `full`.
    pub(crate) fn new(full: RateLimiter) -> Self {
        Self { full, used: HashMap::new() }
    }

    pub(crate) fn has_any(&self, key: K, now: Moment) -> bool {
        self.used.get(&key).unwrap_or(&self.full).has_any(now)
    }

    pub(crate) fn try_spend(&mut self, key: K, now: Moment) -> bool {
        self.used.entry(key).or_insert(self.full).try_spend(now)
    }

    /// Forgets the keys that have everything back.
    pub(crate) fn prune(&mut self, now: Moment) {
        self.used.retain(|_, limiter| limiter.full_at > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_a_debt_is_waited_out() {
        let (mut limiter, start) = (RateLimiter::per_second(10), Moment::default());
        assert_eq!(limiter.spend(10, start), Duration::ZERO);
        assert_eq!(limiter.spend(30, start), Duration::from_secs(3));
        let at = |millis| start + Duration::from_millis(millis);
        assert_eq!([3099, 3100, 3100].map(|it| limiter.try_spend(at(it))), [false, true, false]);
    }
}
