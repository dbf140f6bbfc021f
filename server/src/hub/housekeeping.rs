//! The hub's regular chores, which keep its memory and its store from growing for ever.

use std::time::Duration;

use ironwake_shared::round::Moment;

use super::{Hub, Room};
use crate::store::Write;

const PRUNING_GAP: Duration = Duration::from_secs(60);
/// The most matches, and the most identities, removed at a time, so that no commit is long.
const PRUNED_AT_ONCE: u32 = 500;
/// A crash can set the clocks of a deserted match back by this much, and no more.
const CLOCK_SAVING_GAP: Duration = Duration::from_secs(10 * 60);

/// When each chore is next due.
pub(super) struct Chores {
    pruning: Moment,
    clock_saving: Moment,
}

impl Chores {
    pub(super) fn new(now: Moment) -> Self {
        Self { pruning: now + PRUNING_GAP, clock_saving: now + CLOCK_SAVING_GAP }
    }

    pub(super) fn deadline(&self) -> Moment {
        self.pruning.min(self.clock_saving)
    }
}

impl Hub {
    /// Does the chores that are due.
    pub(super) fn keep_house(&mut self) {
        let now = self.context.now.moment;
        if self.chores.pruning <= now {
            self.chores.pruning = now + PRUNING_GAP;
            self.new_identities.forget_rested(now);
            self.wrong_guesses.forget_rested(now);
            self.prune();
        }
        if self.chores.clock_saving <= now {
            self.chores.clock_saving = now + CLOCK_SAVING_GAP;
            self.store_clocks();
        }
    }

    pub(super) fn store_clocks(&mut self) {
        for code in self.rooms.codes() {
            self.in_room(code, Room::store_clocks);
        }
    }

    fn prune(&mut self) {
        let (retention, today) = (self.config.retention, self.context.now.unix);
        let cutoff = |days: u16| (days > 0).then(|| today - i64::from(days) * 24 * 60 * 60);
        if let Some(cutoff) = cutoff(retention.finished_matches_days) {
            self.context.store(Write::ForgetMatches { cutoff, most: PRUNED_AT_ONCE });
        }
        if let Some(cutoff) = cutoff(retention.unused_identities_days) {
            let unused = self.context.players.forget_unused(cutoff, PRUNED_AT_ONCE as usize);
            self.context.ratings.forget(&unused);
            self.context.points.forget(&unused);
            for id in unused {
                self.context.store(Write::ForgetPlayer(id));
            }
        }
    }
}
