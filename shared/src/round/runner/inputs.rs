//! What a runner is told: orders, comings and goings, and the time.

use super::{Effect, Runner};
use crate::game::{Departure, Illegal, Pace, Step};
use crate::round::clocks::Expiry;
use crate::round::{Activity, Clock, MatchMessage, Moment, Presence, Submission};
use crate::{Seat, Text};

impl Runner {
    /// Takes a seat's orders, and resolves the round if they were the last that it waited for.
    ///
    /// While ticks run, orders wait for the next one, so that a tick costs one write to the disk.
    pub fn handle_orders(&mut self, now: Moment, seat: Seat, submission: Submission) {
        self.handle_timeout(now);
        if let Err(Illegal(reason)) = self.check(seat, &submission) {
            if self.unanswered.contains(&seat) {
                self.store_orders();
            }
            return self.send(
                seat,
                MatchMessage::Refused { round: submission.round, reason: reason.into() },
            );
        }
        // Orders for the open round show that the connection works, as a reply does.
        self.mark_responsive(seat);
        let before = self.activity(seat);
        self.submitted[seat.index()] = Some(submission);
        if self.is_round_complete() {
            return self.resolve_round();
        }
        self.unanswered.push(seat);
        if self.is_ticking() {
            return;
        }
        self.store_orders();
        if self.activity(seat) != before {
            self.broadcast_status(Some(seat));
        }
    }

    /// Takes a seat's reply to [`MatchMessage::Probe`].
    pub fn handle_probe_reply(&mut self, now: Moment, seat: Seat) {
        self.handle_timeout(now);
        self.mark_responsive(seat);
        // The round may have been waiting only for this.
        self.handle_timeout(now);
    }

    /// Takes the seats that `claimant` [may claim](Status::claimable_by) out of the match,
    /// and tells whether there were any.
    pub fn handle_claim(&mut self, now: Moment, claimant: Seat) -> bool {
        self.handle_timeout(now);
        let seats = self.status().claimable_by(claimant);
        let is_granted = !seats.is_empty();
        self.remove(seats, Departure::StayedAway);
        is_granted
    }

    /// Takes `seat` out of the match, unless it already is.
    pub fn handle_resignation(&mut self, now: Moment, seat: Seat) {
        self.handle_timeout(now);
        self.remove(vec![seat], Departure::Resigned);
    }

    /// Ends the match in the draw that its players have agreed to.
    pub fn handle_draw(&mut self, now: Moment) {
        self.handle_timeout(now);
        if self.simulation.allows(&Step::Draw) {
            self.play(Step::Draw);
        }
    }

    /// Stops every clock, or lets them run again. Orders are taken all the same.
    pub fn set_paused(&mut self, now: Moment, is_paused: bool) {
        self.handle_timeout(now);
        self.is_paused = is_paused;
        self.broadcast_status(None);
    }

    /// Takes those of `seats` that are still in the match out of it, for having stayed away.
    pub fn handle_eviction(&mut self, now: Moment, mut seats: Vec<Seat>) {
        self.handle_timeout(now);
        seats.sort_unstable();
        seats.dedup();
        self.remove(seats, Departure::StayedAway);
    }

    /// Puts a newcomer in `seat` if it is [vacant](Self::vacancy). They are away until they
    /// [arrive](Self::handle_arrival).
    pub fn handle_join(&mut self, now: Moment, seat: Seat, name: Text) {
        self.handle_timeout(now);
        let step = Step::Join { seat, name };
        if self.simulation.allows(&step) {
            self.play(step);
        }
    }

    /// Notes that a seat's player has connected, and sends them a snapshot.
    pub fn handle_arrival(&mut self, now: Moment, seat: Seat) {
        self.change_presence(now, seat, Presence::Here);
        self.send(seat, MatchMessage::Snapshot(self.snapshot(seat.into())));
    }

    /// Notes that a seat's player is no longer connected.
    pub fn handle_absence(&mut self, now: Moment, seat: Seat) {
        self.change_presence(now, seat, Presence::Away);
    }

    /// Sets whether [`Viewer::Spectator`] is sent updates. No clock depends on it.
    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// Runs the clocks up to `now`, and acts on any that have run out.
    pub fn handle_timeout(&mut self, now: Moment) {
        let elapsed = now.since(self.now);
        self.now = self.now.max(now);
        if self.outcome().is_some() {
            return;
        }
        let round_info = self.round_info();
        let before = self.clocks.summary(&round_info);
        self.clocks.run(elapsed, &round_info);
        for seat in self.clocks.take_probes(&round_info) {
            self.send(seat, MatchMessage::Probe);
        }
        match self.clocks.expiry(&round_info) {
            Some(Expiry::Round) => self.resolve_round(),
            Some(Expiry::Seats(seats)) => {
                self.remove(seats, Departure::StayedAway);
                // The round may have run out at the same moment.
                self.handle_timeout(now);
            }
            // Those who were in an open match keep what they scored.
            Some(Expiry::Match) if self.simulation.is_open() => {
                self.remove(self.seats().collect(), Departure::StayedAway);
            }
            Some(Expiry::Match) => self.play(Step::Abandon),
            None if self.clocks.summary(&round_info) != before => self.broadcast_status(None),
            None => {}
        }
    }

    /// Lets the open round run out, for an owner whose players have no connections to probe. Returns the
    /// time at which it did.
    pub fn run_out_round(&mut self) -> Moment {
        let round = self.round();
        while let Some(deadline) = self.deadline().filter(|_| self.round() == round) {
            self.handle_timeout(deadline);
            self.seats().for_each(|seat| self.handle_probe_reply(deadline, seat));
        }
        self.effects.retain(|effect| !matches!(effect, Effect::Tell(_, MatchMessage::Probe)));
        self.now
    }

    pub(super) fn check(&self, seat: Seat, submission: &Submission) -> Result<(), Illegal> {
        let (meant, open) = (submission.round, self.round());
        let reason = match self.activity(seat) {
            _ if self.outcome().is_some() => "The match is over.",
            _ if meant < open => "Those orders came too late: their round is over.",
            _ if meant > open => "Those orders are for a round that has not begun.",
            Activity::Out => "You are out of this match.",
            Activity::Waiting => "It is not your turn.",
            Activity::Planning | Activity::Ready => {
                return submission
                    .orders
                    .iter()
                    .try_for_each(|o| self.simulation.state().check(seat, o));
            }
        };
        Err(Illegal(reason.to_owned()))
    }

    fn is_ticking(&self) -> bool {
        matches!(self.pace(), Pace::Tick(_))
            && matches!(self.clocks.reading(&self.round_info()), Clock::Running { .. })
    }

    fn change_presence(&mut self, now: Moment, seat: Seat, presence: Presence) {
        self.handle_timeout(now);
        self.store_orders();
        if self.clocks.set_presence(seat, presence, self.absence_rule()) {
            self.broadcast_status(Some(seat));
        }
    }

    /// Marks a connected player as responsive.
    fn mark_responsive(&mut self, seat: Seat) {
        if self.clocks.presence(seat) == Some(Presence::Here)
            && self.clocks.set_presence(seat, Presence::Here, self.absence_rule())
        {
            self.broadcast_status(None);
        }
    }
}
