//! The hub's regular chores, which keep its memory and its store from growing for ever.

use std::time::Duration;

use ironwake_shared::round::Moment;

use super::uptime::Uptime;
use super::{Hub, Now, Room};
use crate::store::{Cutoffs, PlayerRow, UptimeRow, Write};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const PRUNING_GAP: Duration = Duration::from_secs(60);
/// The most identities removed at a time, so that no commit is long.
const PRUNED_AT_ONCE: usize = 100;
/// A crash can set the clocks of a deserted match back by this much, and no more.
const CLOCK_SAVING_GAP: Duration = Duration::from_secs(10 * 60);
/// A crash can put off expiry by this much.
const UPTIME_SAVING_GAP: Duration = Duration::from_secs(60 * 60);

/// When each chore is next due.
pub(super) struct Chores {
    pruning: Moment,
    clock_saving: Moment,
    uptime_saving: Moment,
    uptime: Uptime,
}

impl Chores {
    pub(super) fn new(uptime: Vec<UptimeRow>, now: Now) -> Self {
        Self {
            pruning: now.moment + PRUNING_GAP,
            clock_saving: now.moment + CLOCK_SAVING_GAP,
            uptime_saving: now.moment + UPTIME_SAVING_GAP,
            uptime: Uptime::new(uptime, now),
        }
    }

    pub(super) fn deadline(&self) -> Moment {
        self.pruning.min(self.clock_saving).min(self.uptime_saving)
    }
}

impl Hub {
    /// Does the chores that are due.
    pub(super) fn keep_house(&mut self) {
        let now = self.context.now.moment;
        self.note_uptime();
        if self.chores.pruning <= now {
            self.chores.pruning = now + PRUNING_GAP;
            self.new_identities.forget_rested(now);
            self.wrong_guesses.forget_rested(now);
            self.prune();
        }
        if self.chores.uptime_saving <= now {
            self.chores.uptime_saving = now + UPTIME_SAVING_GAP;
            self.store_uptime();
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

    /// Stores each jump of the date before anything is stored under the new one.
    fn note_uptime(&mut self) {
        let Some(ended) = self.chores.uptime.advance(self.context.now) else { return };
        let seconds = self.context.now.unix.saturating_sub(ended.ended_at());
        tracing::info!(seconds, "the date jumped, which brings nothing nearer to expiry");
        self.context.store(Write::Uptime(ended));
        self.store_uptime();
    }

    pub(super) fn store_uptime(&mut self) {
        self.context.store(Write::Uptime(self.chores.uptime.current()));
    }

    fn prune(&mut self) {
        let retention = self.config.retention;
        let cutoff = |days: u16| {
            (days > 0).then(|| self.chores.uptime.earliest_date_within(DAY * days.into()))
        };
        let (arena, others) = (cutoff(retention.arena_days()), cutoff(retention.match_days()));
        self.context.store(Write::ForgetMatches(Cutoffs { arena, others }));

        let [played, never_played] = [true, false].map(|it| cutoff(retention.identity_days(it)));
        let has_expired = |row: &PlayerRow| {
            Some(row.last_seen) < if row.has_played { played } else { never_played }
        };
        let unused = self.context.players.forget_unused(has_expired, PRUNED_AT_ONCE);
        self.context.ratings.forget(&unused);
        self.context.points.forget(&unused);
        if !unused.is_empty() {
            tracing::info!(identities = unused.len(), "pruned unused identities");
        }
        for id in unused {
            self.context.store(Write::ForgetPlayer(id));
        }
    }
}
