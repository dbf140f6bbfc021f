//! The part of a match that is the same in every game: the round, the clock and one's own orders.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ironwake_shared::game::Outcome;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::round::{Activity, Snapshot, Status, Submission};
use ironwake_shared::{Payload, Viewer};

/// How many submissions may await their answers.
const MAX_UNANSWERED: usize = 32;
/// How many drafts in a round are sent at once.
const FREE_DRAFTS: u32 = 2;
/// The pause before each further one, which keeps a flood to about half a server's default limit.
const DRAFT_GAP: Duration = Duration::from_millis(80);
/// Answers come with a tick, so a whole tick's drafts may await theirs.
const MAX_UNANSWERED_DRAFTS: usize = 8;

type Outgoing = VecDeque<ClientMessage>;

/// A match as a client follows it.
#[derive(Clone, Debug)]
pub struct MatchState {
    /// Whose match this is.
    pub viewer: Viewer,
    /// The result, once there is one.
    pub outcome: Option<Outcome>,
    /// As the server last sent it.
    reported: Status,
    reported_at: Instant,
    /// `reported`, as it will be once the viewer's orders have arrived.
    expected: Status,
    stored: Option<Submission>,
    /// This round's submissions that have had no answer, oldest first.
    unanswered: VecDeque<Submission>,
    /// The latest submission whose round closed before it was answered. It may have closed it.
    overtaken: Option<Submission>,
    /// A submission that missed its round.
    late: Option<Submission>,
    /// The latest draft, while it is held back.
    draft: Option<Payload>,
    /// How many drafts have been sent in this round, and when the last was.
    drafts_sent: Option<(u32, Instant)>,
    /// Whether the present connection has had a snapshot.
    is_live: bool,
}

impl MatchState {
    pub(super) fn new(snapshot: &Snapshot, now: Instant) -> Self {
        Self {
            viewer: snapshot.viewer,
            outcome: snapshot.outcome.clone(),
            reported: snapshot.status.clone(),
            reported_at: now,
            expected: snapshot.status.clone(),
            stored: snapshot.submitted.clone(),
            unanswered: VecDeque::new(),
            overtaken: None,
            late: None,
            draft: None,
            drafts_sent: None,
            is_live: true,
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

    /// Whether any orders are held back, unanswered, or may yet be refused as late.
    pub fn has_orders_in_flight(&self) -> bool {
        self.draft.is_some() || !self.is_settled() || self.overtaken.is_some()
    }

    /// The time that is left in the round, if it has a limit.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.reported.clock.left_after(self.age(now))
    }

    /// How long ago the status was sent, for counting down the times in it.
    pub fn age(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.reported_at)
    }

    pub(super) fn is_live(&self) -> bool {
        self.is_live
    }

    pub(super) fn handle_disconnect(&mut self) {
        self.is_live = false;
    }

    /// Returns whether the viewer can give orders. During a break only the latest are kept.
    pub(super) fn submit(
        &mut self,
        orders: Option<Payload>,
        ready: bool,
        outgoing: &mut Outgoing,
    ) -> bool {
        self.draft = None;
        if self.outcome.is_some() || matches!(self.activity(), Activity::Waiting | Activity::Out) {
            return false;
        }
        if !self.is_live {
            self.unanswered.clear();
        } else if self.unanswered.len() >= MAX_UNANSWERED {
            return false;
        }
        let submission = Submission { round: self.reported.round, orders, ready };
        outgoing.extend(self.is_live.then(|| ClientMessage::Orders(submission.clone())));
        self.unanswered.push_back(submission);
        self.update_expected();
        true
    }

    /// A draft that takes back a ready is not held, since the others see that change.
    pub(super) fn submit_draft(
        &mut self,
        orders: Payload,
        now: Instant,
        outgoing: &mut Outgoing,
    ) -> bool {
        if !self.is_live || self.outcome.is_some() || self.activity() != Activity::Planning {
            return self.submit(Some(orders), false, outgoing);
        }
        self.draft = Some(orders);
        self.send_draft_if_due(now, outgoing);
        true
    }

    /// A server that has stopped answering is sent no more.
    pub(super) fn draft_deadline(&self) -> Option<Instant> {
        let may_send = self.draft.is_some() && self.unanswered.len() < MAX_UNANSWERED_DRAFTS;
        let (_, last) = self.drafts_sent.filter(|_| may_send)?;
        Some(last + DRAFT_GAP)
    }

    pub(super) fn send_draft_if_due(&mut self, now: Instant, outgoing: &mut Outgoing) {
        let sent = self.drafts_sent.map_or(0, |(sent, _)| sent);
        if self.draft.is_some()
            && (sent < FREE_DRAFTS || self.draft_deadline().is_some_and(|due| due <= now))
        {
            self.drafts_sent = Some((sent + 1, now));
            self.flush_draft(outgoing);
        }
    }

    pub(super) fn flush_draft(&mut self, outgoing: &mut Outgoing) {
        if let Some(orders) = self.draft.take() {
            self.submit(Some(orders), false, outgoing);
        }
    }

    /// Takes over the orders that `earlier`, the same match before a break, never had answered, and
    /// sends them again if need be. `played` is as in the snapshot.
    pub(super) fn inherit(&mut self, mut earlier: Self, played: u32, outgoing: &mut Outgoing) {
        let round = earlier.reported.round;
        let draft = earlier.draft.map(|it| Submission { round, orders: Some(it), ready: false });
        let unanswered = earlier.unanswered.pop_back().filter(|lost| lost.round > played);
        match draft.or(unanswered) {
            Some(lost) if lost.round != self.reported.round => self.late = Some(lost),
            Some(lost) if self.stored.as_ref() != Some(&lost) => {
                _ = self.submit(lost.orders, lost.ready, outgoing)
            }
            _ => {}
        }
    }

    /// Takes in a status, and tells whether it opens a new round.
    pub(super) fn handle_status(&mut self, status: Status, now: Instant) -> bool {
        let new_round = status.round != self.reported.round;
        if new_round {
            (self.stored, self.drafts_sent) = (None, None);
            let round = self.reported.round;
            self.late =
                self.draft.take().map(|it| Submission { round, orders: Some(it), ready: false });
            self.overtaken = self.unanswered.pop_back().or(self.overtaken.take());
            self.unanswered.clear();
        }
        (self.reported, self.reported_at) = (status, now);
        self.update_expected();
        new_round
    }

    pub(super) fn handle_accepted(&mut self, status: Status, now: Instant) {
        self.stored = self.unanswered.pop_front().or(self.stored.take());
        self.handle_status(status, now);
    }

    pub(super) fn handle_refused(&mut self, round: u32) {
        if round == self.reported.round {
            self.unanswered.pop_front();
            self.update_expected();
        } else {
            self.late = self.overtaken.take_if(|overtaken| overtaken.round == round);
        }
    }

    pub(super) fn take_late(&mut self) -> Option<Submission> {
        self.late.take()
    }

    fn update_expected(&mut self) {
        self.expected.clone_from(&self.reported);
        let own = self.viewer.seat().and_then(|seat| self.expected.seats.get_mut(seat.index()));
        if let (Some(own), Some(latest)) = (own, self.unanswered.back())
            && matches!(own.activity, Activity::Planning | Activity::Ready)
        {
            own.activity = if latest.ready { Activity::Ready } else { Activity::Planning };
        }
    }
}
