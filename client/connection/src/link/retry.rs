//! When to try a server again, and when to give up.

use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// How many times in a row a link tries again after a failure that may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RetryPolicy {
    /// Before the server has ever answered, when the address may just be wrong.
    pub at_first: u32,
    /// After that.
    pub later: u32,
}

impl RetryPolicy {
    /// For a server that should be there, but may be restarting: about a minute.
    pub const EXPECTED: u32 = 20;
    /// For a program that nobody may be watching: longer than a server holds a seat.
    pub const UNATTENDED: u32 = 150;
}

impl Default for RetryPolicy {
    fn default() -> Self {
        Self { at_first: 0, later: u32::MAX }
    }
}

/// The wait before `attempt`, which is counted from 1.
pub fn retry_wait(attempt: u32) -> Duration {
    backoff(attempt, getrandom::u32().unwrap_or(0))
}

/// Up to half is left to `chance`, so that a restarted server does not
/// get all of its players back in the same instant.
fn backoff(attempt: u32, chance: u32) -> Duration {
    let doubled = FIRST_WAIT.saturating_mul(2u32.saturating_pow(attempt.saturating_sub(1)));
    doubled.min(LONGEST_WAIT).mul_f64(1.0 - f64::from(chance) / f64::from(u32::MAX) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_a_cap_and_chance_takes_off_up_to_half() {
        let waits = [1, 2, 3, 6, u32::MAX].map(|attempt| backoff(attempt, 0).as_millis());
        assert_eq!(waits, [200, 400, 800, 5000, 5000]);
        assert_eq!(backoff(9, u32::MAX), LONGEST_WAIT / 2);
    }
}
