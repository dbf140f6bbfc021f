//! The limits on guessing codes and passwords. Loopback is not exempt, since proxies arrive there.

use std::hash::Hash;

use ironwake_shared::round::Moment;

use crate::origin::{Origin, Source};
use crate::rate_limiter::{KeyedRateLimiter, RateLimiter};
use crate::store::PlayerId;

/// The known players at one address share this many players' limits, so that making identities
/// buys few guesses.
const KNOWN_PLAYERS_PER_ADDRESS: u32 = 10;

/// Its methods count a guess unless it `is_right`, and return whether it was within the limit. Past
/// the limit a right guess must be refused too, or the guessing could go on.
pub(super) struct GuessLimiter {
    codes: KeyedRateLimiter<Source>,
    /// The passwords of newcomers, and gateways' credentials.
    passwords: KeyedRateLimiter<Source>,
    /// Known players count apart, so that nobody else at their address can lock them out.
    own_passwords: KeyedRateLimiter<PlayerId>,
    known_passwords: KeyedRateLimiter<Source>,
}

impl GuessLimiter {
    pub(super) fn new(per_minute: u32) -> Self {
        let each = RateLimiter::per_minute(per_minute);
        let pooled = RateLimiter::per_minute(per_minute.saturating_mul(KNOWN_PLAYERS_PER_ADDRESS));
        Self {
            codes: KeyedRateLimiter::new(each),
            passwords: KeyedRateLimiter::new(each),
            own_passwords: KeyedRateLimiter::new(each),
            known_passwords: KeyedRateLimiter::new(pooled),
        }
    }

    #[must_use]
    pub(super) fn code(&mut self, origin: Origin, is_right: bool, now: Moment) -> bool {
        origin.address().is_none_or(|it| count(&mut self.codes, it.into(), is_right, now))
    }

    #[must_use]
    pub(super) fn password(
        &mut self,
        origin: Origin,
        known: Option<PlayerId>,
        is_right: bool,
        now: Moment,
    ) -> bool {
        let Some(source) = origin.address().map(Source::from) else { return true };
        let Some(player) = known else { return count(&mut self.passwords, source, is_right, now) };
        self.known_passwords.has_any(source, now)
            && count(&mut self.own_passwords, player, is_right, now)
            && count(&mut self.known_passwords, source, is_right, now)
    }

    pub(super) fn prune(&mut self, now: Moment) {
        self.own_passwords.prune(now);
        for by_address in [&mut self.codes, &mut self.passwords, &mut self.known_passwords] {
            by_address.prune(now);
        }
    }
}

fn count<K: Eq + Hash>(
    limiter: &mut KeyedRateLimiter<K>,
    key: K,
    is_right: bool,
    now: Moment,
) -> bool {
    if is_right { limiter.has_any(key, now) } else { limiter.try_spend(key, now) }
}
