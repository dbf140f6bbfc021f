//! How long the server has run, and under which dates. Things expire by this, since the date alone
//! can jump either way, while the server runs or while it is down.

use std::time::Duration;

use ironwake_shared::round::Moment;

use super::context::Now;
use crate::store::UptimeRow;

/// How far the date may stray from the running time before that counts as a jump.
const TOLERANCE_SECS: u64 = 60;

pub(super) struct Uptime {
    /// The oldest first.
    earlier: Vec<UptimeRow>,
    current: UptimeRow,
    began: Moment,
}

impl Uptime {
    pub(super) fn new(earlier: Vec<UptimeRow>, now: Now) -> Self {
        let id = earlier.last().map_or(0, |last| last.id.saturating_add(1));
        let current = UptimeRow { id, began_at: now.unix, seconds: 0 };
        Self { earlier, current, began: now.moment }
    }

    /// The stretch that is going on, as of the last [`advance`](Self::advance).
    pub(super) fn current(&self) -> UptimeRow {
        self.current
    }

    /// Moves on to `now`. If the date has jumped, returns the stretch that this ends.
    pub(super) fn advance(&mut self, now: Now) -> Option<UptimeRow> {
        self.current.seconds = seconds(now.moment.since(self.began));
        let ended = self.current;
        if now.unix.abs_diff(ended.ended_at()) <= TOLERANCE_SECS {
            return None;
        }
        self.earlier.push(ended);
        *self = Self::new(std::mem::take(&mut self.earlier), now);
        Some(ended)
    }

    /// The earliest date that the server has seen in its last `span` of running. Whatever has an
    /// earlier date was therefore stored at least that long ago.
    pub(super) fn earliest_date_within(&self, span: Duration) -> i64 {
        let (mut left, mut earliest) = (seconds(span), i64::MAX);
        for stretch in self.earlier.iter().chain([&self.current]).rev() {
            if left <= stretch.seconds {
                return earliest.min(stretch.ended_at().saturating_sub(left));
            }
            earliest = earliest.min(stretch.began_at);
            left = left.saturating_sub(stretch.seconds);
        }
        // What is older than the first stretch is judged by that one's date.
        earliest.min(self.earlier.first().unwrap_or(&self.current).began_at.saturating_sub(left))
    }
}

fn seconds(span: Duration) -> i64 {
    span.as_secs().try_into().unwrap_or(i64::MAX)
}
