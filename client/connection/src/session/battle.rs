//! The part of a match that is the same in every game: the round, the clock and one's own orders.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ironwake_shared::game::Outcome;
use ironwake_shared::round::{Activity, Snapshot, Status, Submission};
use ironwake_shared::{Payload, Viewer};

/// How many submissions may await their answers.
const MAX_UNANSWERED: usize = 32;

/// A match as a client follows it.
#[derive(Clone, Debug)]
pub struct MatchState {
    /// Whose match this is.
    pub viewer: Viewer,
    /// The result, once there is one.
    pub outcome: Option<Outcome>,
    /// As the server last told it.
    told: Status,
    told_at: Instant,
    /// `told`, as it will be once the viewer's orders have arrived.
    expected: Status,
    stored: Option<Submission>,
    /// This round's submissions that have had no answer, oldest first.
    unanswered: VecDeque<Submission>,
    /// The latest submission whose round closed before it was answered. It may have closed it.
    overtaken: Option<Submission>,
    /// A submission that missed its round.
    late: Option<Submission>,
}

impl MatchState {
    pub(super) fn new(snapshot: &Snapshot, now: Instant) -> Self {
        Self {
            viewer: snapshot.viewer,
            outcome: snapshot.outcome.clone(),
            told: snapshot.status.clone(),
            told_at: now,
            expected: snapshot.status.clone(),
            stored: snapshot.submitted.clone(),
            unanswered: VecDeque::new(),
            overtaken: None,
            late: None,
        }
    }

    /// The round and its seats. The viewer's own entry reflects orders that are still on their way.
    pub fn status(&self) -> &Status {
        &self.expected
    }

    /// Where the viewer stands in this round. A spectator is always waiting.
    pub fn activity(&self) -> Activity {
        self.viewer.seat().map_or(Activity::Waiting, |seat| self.expected.activity(seat))
    }

    /// The viewer's latest orders for this round, whether stored or still on their way.
    pub fn submitted(&self) -> Option<&Submission> {
        self.unanswered.back().or(self.stored.as_ref())
    }

    /// Whether the server has answered all of the viewer's orders.
    pub fn is_settled(&self) -> bool {
        self.unanswered.is_empty()
    }

    /// The time that is left in the round, if it has a limit.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.told.clock.left_after(self.age(now))
    }

    /// How long ago the status was told, for counting down the times in it.
    pub fn age(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.told_at)
    }

    /// Notes orders for this round, unless the viewer can give none. While `adrift`, with no
    /// connection to answer the earlier ones, only the latest are kept.
    pub(super) fn submit(
        &mut self,
        orders: Option<Payload>,
        ready: bool,
        adrift: bool,
    ) -> Option<Submission> {
        if self.outcome.is_some() || matches!(self.activity(), Activity::Waiting | Activity::Out) {
            return None;
        }
        if adrift {
            self.unanswered.clear();
        } else if self.unanswered.len() >= MAX_UNANSWERED {
            return None;
        }
        self.unanswered.push_back(Submission { round: self.told.round, orders, ready });
        self.anticipate();
        self.unanswered.back().cloned()
    }

    /// Takes over the orders that `earlier`, the same match before a break, never had answered.
    /// Returns them if they must be sent again. `played` is as in the snapshot.
    pub(super) fn inherit(&mut self, mut earlier: Self, played: u32) -> Option<Submission> {
        let lost = earlier.unanswered.pop_back().filter(|lost| lost.round > played)?;
        if lost.round != self.told.round {
            self.late = Some(lost);
            return None;
        }
        if self.stored.as_ref() == Some(&lost) {
            return None;
        }
        self.submit(lost.orders, lost.ready, false)
    }

    /// Takes in a status, and tells whether it opens a new round.
    pub(super) fn tell(&mut self, status: Status, now: Instant) -> bool {
        let new_round = status.round != self.told.round;
        if new_round {
            self.stored = None;
            self.overtaken = self.unanswered.pop_back().or(self.overtaken.take());
            self.unanswered.clear();
        }
        (self.told, self.told_at) = (status, now);
        self.anticipate();
        new_round
    }

    pub(super) fn accept(&mut self, status: Status, now: Instant) {
        self.stored = self.unanswered.pop_front().or(self.stored.take());
        self.tell(status, now);
    }

    pub(super) fn refuse(&mut self, round: u32) {
        if round == self.told.round {
            self.unanswered.pop_front();
            self.anticipate();
        } else {
            self.late = self.overtaken.take_if(|overtaken| overtaken.round == round);
        }
    }

    pub(super) fn take_late(&mut self) -> Option<Submission> {
        self.late.take()
    }

    fn anticipate(&mut self) {
        self.expected.clone_from(&self.told);
        let own = self.viewer.seat().and_then(|seat| self.expected.seats.get_mut(seat.index()));
        if let (Some(own), Some(latest)) = (own, self.unanswered.back())
            && matches!(own.activity, Activity::Planning | Activity::Ready)
        {
            own.activity = if latest.ready { Activity::Ready } else { Activity::Planning };
        }
    }
}
