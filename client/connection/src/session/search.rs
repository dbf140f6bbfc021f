//! What a queued player is waiting for.

use std::time::{Duration, Instant};

use ironwake_shared::protocol::{Rating, search};

/// The queue's search for opponents, which widens by a rule that both sides know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    rating: Rating,
    since: Instant,
}

impl Search {
    pub(super) fn new(rating: Rating, since: Instant) -> Self {
        Self { rating, since }
    }

    /// Who would do at `now`: `rated 1400 to 1600`, and in the end `of any rating`.
    pub fn wanted(&self, now: Instant) -> String {
        let own = i64::from(self.rating.points);
        match search::reach(now.saturating_duration_since(self.since)).map(i64::from) {
            Some(reach) => format!("rated {} to {}", (own - reach).max(0), own + reach),
            None => "of any rating".into(),
        }
    }

    /// When it next widens.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        let waited = now.saturating_duration_since(self.since);
        (waited < search::PATIENCE).then(|| self.since + Duration::from_secs(waited.as_secs() + 1))
    }
}
