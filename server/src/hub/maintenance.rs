//! Periodic work, which keeps the hub's memory and its store from growing for ever, and bounds
//! what a crash can lose of the clocks.

use std::time::Duration;

use ironwake_shared::protocol::Code;
use ironwake_shared::round::Moment;

use super::context::Context;
use super::login::Access;
use super::peers::Peers;
use super::places::Places;
use super::uptime::Uptime;
use crate::config::Retention;
use crate::store::{Cutoffs, PlayerRow, UptimeRow, Write};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const PRUNING_GAP: Duration = Duration::from_secs(60);
/// The most identities removed at a time, so that no commit is long.
const PRUNED_AT_ONCE: usize = 100;
/// A crash can set the clocks of a deserted match back by about this much.
const CLOCK_SAVING_GAP: Duration = Duration::from_secs(10 * 60);
/// The clocks are saved for so many rooms at a time, and so often, so that no turn is long.
const SAVED_AT_ONCE: usize = 32;
const SAVING_STEP: Duration = Duration::from_millis(10);
/// A crash can put off expiry by this much.
const UPTIME_SAVING_GAP: Duration = Duration::from_secs(60 * 60);

pub(crate) struct Maintenance {
    retention: Retention,
    uptime: Uptime,
    next_pruning: Moment,
    next_clock_saving: Moment,
    /// The rooms that the present saving of clocks has yet to reach.
    unsaved: Vec<Code>,
    next_uptime_saving: Moment,
}

impl Maintenance {
    pub(crate) fn new(cx: &mut Context, retention: Retention, uptime: Vec<UptimeRow>) -> Self {
        let maintenance = Self {
            retention,
            uptime: Uptime::new(uptime, cx.now),
            next_pruning: cx.now.moment + PRUNING_GAP,
            next_clock_saving: cx.now.moment + CLOCK_SAVING_GAP,
            unsaved: Vec::new(),
            next_uptime_saving: cx.now.moment + UPTIME_SAVING_GAP,
        };
        maintenance.store_uptime(cx);
        maintenance
    }

    pub(crate) fn deadline(&self) -> Moment {
        self.next_pruning.min(self.next_clock_saving).min(self.next_uptime_saving)
    }

    pub(crate) fn handle_timeout(
        &mut self,
        cx: &mut Context,
        access: &mut Access,
        places: &mut Places,
    ) {
        let now = cx.now.moment;
        self.note_uptime(cx);
        if self.next_pruning <= now {
            self.next_pruning = now + PRUNING_GAP;
            access.prune(now);
            places.prune(now);
            self.prune_store(cx, places.peers());
        }
        if self.next_uptime_saving <= now {
            self.next_uptime_saving = now + UPTIME_SAVING_GAP;
            self.store_uptime(cx);
        }
        if self.next_clock_saving <= now {
            if self.unsaved.is_empty() {
                self.unsaved = places.rooms().codes();
            }
            let rooms = self.unsaved.split_off(self.unsaved.len().saturating_sub(SAVED_AT_ONCE));
            places.store_clocks(cx, rooms);
            let gap = if self.unsaved.is_empty() { CLOCK_SAVING_GAP } else { SAVING_STEP };
            self.next_clock_saving = now + gap;
        }
    }

    pub(crate) fn store_uptime(&self, cx: &mut Context) {
        cx.store(Write::Uptime(self.uptime.current()));
    }

    /// Stores each jump of the date before anything is stored under the new one.
    fn note_uptime(&mut self, cx: &mut Context) {
        let Some(ended) = self.uptime.advance(cx.now) else { return };
        let seconds = cx.now.unix.saturating_sub(ended.ended_at());
        tracing::info!(seconds, "the date jumped, which brings nothing nearer to expiry");
        cx.store(Write::Uptime(ended));
        self.store_uptime(cx);
    }

    fn prune_store(&self, cx: &mut Context, peers: &Peers) {
        let retention = self.retention;
        let cutoff =
            |days: u16| (days > 0).then(|| self.uptime.earliest_date_within(DAY * days.into()));
        let (arena, others) = (cutoff(retention.arena_days()), cutoff(retention.match_days()));
        cx.store(Write::ForgetMatches(Cutoffs { arena, others }));

        let [played, never_played] = [true, false].map(|it| cutoff(retention.identity_days(it)));
        let has_expired = |row: &&PlayerRow| {
            Some(row.last_seen) < if row.has_played { played } else { never_played }
                && peers.conn_of(row.id).is_none()
        };
        let unused = cx.players.unseated().filter(has_expired).map(|row| row.id);
        let unused = Vec::from_iter(unused.take(PRUNED_AT_ONCE));
        if !unused.is_empty() {
            tracing::info!(identities = unused.len(), "pruned unused identities");
            cx.forget_players(&unused);
            unused.into_iter().for_each(|id| cx.store(Write::ForgetPlayer(id)));
        }
    }
}
