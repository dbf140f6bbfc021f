//! The limits on guessing codes and passwords. Loopback is not exempt, since tunnels arrive there.

use ironwake_shared::round::Moment;

use super::allowance::{Allowances, Rate};
use crate::origin::{Origin, Source};
use crate::store::PlayerId;

/// The known players at one address share this many players' allowances, so that making
/// identities buys few guesses.
const KNOWN_PLAYERS_PER_ADDRESS: u32 = 10;

pub(super) struct Guesses {
    codes: Allowances,
    /// The passwords of newcomers, and gateways' credentials.
    passwords: Allowances,
    /// Known players count apart, so that nobody else at their address can lock them out.
    own_passwords: Allowances<PlayerId>,
    known_passwords: Allowances,
}

/// The guess was not looked at, since a right answer would let the guessing go on.
pub(super) struct TooMany;

impl Guesses {
    pub(super) fn new(per_minute: u32) -> Self {
        let (rate, pooled) =
            (Rate::per_minute(per_minute), per_minute.saturating_mul(KNOWN_PLAYERS_PER_ADDRESS));
        Self {
            codes: Allowances::new(rate),
            passwords: Allowances::new(rate),
            own_passwords: Allowances::new(rate),
            known_passwords: Allowances::new(Rate::per_minute(pooled)),
        }
    }

    /// Counts a room code unless it `is_right`.
    pub(super) fn code(
        &mut self,
        origin: Origin,
        is_right: bool,
        now: Moment,
    ) -> Result<(), TooMany> {
        count(&mut self.codes, origin.ip().map(Source::from), is_right, now)
    }

    /// Counts a password or a credential unless it `is_right`.
    pub(super) fn password(
        &mut self,
        origin: Origin,
        known: Option<PlayerId>,
        is_right: bool,
        now: Moment,
    ) -> Result<(), TooMany> {
        let source = origin.ip().map(Source::from);
        if known.is_none() {
            return count(&mut self.passwords, source, is_right, now);
        }
        if !self.known_passwords.has_any(source, now) {
            return Err(TooMany);
        }
        count(&mut self.own_passwords, known, is_right, now)?;
        count(&mut self.known_passwords, source, is_right, now)
    }

    pub(super) fn forget_rested(&mut self, now: Moment) {
        self.own_passwords.forget_rested(now);
        for by_address in [&mut self.codes, &mut self.passwords, &mut self.known_passwords] {
            by_address.forget_rested(now);
        }
    }
}

fn count<K: Eq + std::hash::Hash>(
    allowances: &mut Allowances<K>,
    party: Option<K>,
    is_right: bool,
    now: Moment,
) -> Result<(), TooMany> {
    let is_allowed =
        if is_right { allowances.has_any(party, now) } else { allowances.spend(party, now) };
    if is_allowed { Ok(()) } else { Err(TooMany) }
}
