//! One match in progress.

mod recovery;
mod telling;

use std::collections::VecDeque;

use super::clocks::{Expiry, Situation};
use super::{AbsenceRule, Activity, Clocks, MatchMessage, Moment, Presence, Submission, Update};
use crate::any::Table;
use crate::game::{Departure, Ending, Illegal, Outcome, Pace, Role, Score, Step, Verdict};
use crate::{AnyGame, Seat, Text, Viewer};

/// Runs one match of any game.
///
/// Inputs arrive through the `handle_*` methods, each with the current time. After any of them,
/// drain [`poll_effect`](Self::poll_effect), and call [`handle_timeout`](Self::handle_timeout)
/// again at [`deadline`](Self::deadline).
pub struct Runner {
    game: &'static AnyGame,
    table: Box<dyn Table>,
    /// Each seat's orders for the open round.
    submitted: Vec<Option<Submission>>,
    /// For each seat, the latest round in which orders of its own were played.
    played: Vec<u32>,
    /// How many seats the match may grow to, if players may join it.
    open_seats: Option<usize>,
    is_rated: bool,
    steps: u32,
    outcome: Option<Outcome>,
    clocks: Clocks,
    /// The time up to which `clocks` have run.
    now: Moment,
    /// Whether there are spectators, who all share one view.
    watched: bool,
    effects: VecDeque<Effect>,
}

/// Something that the runner's owner must do.
///
/// Whatever is to be stored comes before the news of it, and must be durable before that is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Add a step to the match's record.
    StoreStep {
        /// Its position in the record.
        index: u32,
        /// What happened.
        step: Step,
    },
    /// Keep a seat's orders, in place of any it had, until their round is resolved.
    StoreOrders(Seat, Submission),
    /// Send news to a viewer.
    Tell(Viewer, MatchMessage),
}

impl Runner {
    /// Takes a seat's orders, and resolves the round if they were the last that it waited for.
    pub fn handle_orders(&mut self, now: Moment, seat: Seat, submission: Submission) {
        self.handle_timeout(now);
        if let Err(Illegal(reason)) = self.check(seat, &submission) {
            return self.tell(
                seat,
                MatchMessage::Refused { round: submission.round, reason: reason.into() },
            );
        }
        // Orders for the open round show that the link works, as a reply does.
        self.note_sign_of_life(seat);
        let before = self.activity(seat);
        let stored = Effect::StoreOrders(seat, submission.clone());
        self.submitted[seat.index()] = Some(submission);
        if self.is_round_complete() {
            return self.resolve_round();
        }
        self.effects.push_back(stored);
        self.tell(seat, MatchMessage::Accepted(self.status()));
        if self.activity(seat) != before {
            self.announce_status(Some(seat));
        }
    }

    /// Takes a seat's reply to [`MatchMessage::Probe`].
    pub fn handle_probe_reply(&mut self, now: Moment, seat: Seat) {
        self.handle_timeout(now);
        self.note_sign_of_life(seat);
        // The round may have been waiting only for this.
        self.handle_timeout(now);
    }

    /// Takes the seats that `claimant` [may claim](super::Status::claimable_by) out of the match,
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
        if self.allows(&step) {
            self.play(step);
        }
    }

    /// Notes that a seat's player has connected, and sends them the whole picture.
    pub fn handle_arrival(&mut self, now: Moment, seat: Seat) {
        self.change_presence(now, seat, Presence::Here);
        self.tell(seat, MatchMessage::Snapshot(self.snapshot(seat.into())));
    }

    /// Notes that a seat's player is no longer connected.
    pub fn handle_absence(&mut self, now: Moment, seat: Seat) {
        self.change_presence(now, seat, Presence::Away);
    }

    /// Sets whether [`Viewer::Spectator`] is told what happens. No clock depends on it.
    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// Runs the clocks up to `now`, and acts on any that have run out.
    pub fn handle_timeout(&mut self, now: Moment) {
        let elapsed = now.since(self.now);
        self.now = self.now.max(now);
        if self.outcome.is_some() {
            return;
        }
        let situation = self.situation();
        let before = self.clocks.summary(&situation);
        self.clocks.run(elapsed, &situation);
        for seat in self.clocks.take_probes(&situation) {
            self.tell(seat, MatchMessage::Probe);
        }
        match self.clocks.expiry(&situation) {
            Some(Expiry::Round) => self.resolve_round(),
            Some(Expiry::Seats(seats)) => {
                self.remove(seats, Departure::StayedAway);
                // The round may have run out at the same moment.
                self.handle_timeout(now);
            }
            // Those who were in an open match keep what they scored.
            Some(Expiry::Match) if self.open_seats.is_some() => {
                self.remove(self.seats().collect(), Departure::StayedAway);
            }
            Some(Expiry::Match) => self.play(Step::Abandon),
            None if self.clocks.summary(&situation) != before => self.announce_status(None),
            None => {}
        }
    }

    /// Lets the open round run out, for an owner whose players have no links to probe. Returns the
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

    /// The next thing to do, if there is one.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        let effect = self.effects.pop_front();
        if effect.is_none() {
            // A match at rest should not keep room for them.
            self.effects = VecDeque::new();
        }
        effect
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub fn deadline(&self) -> Option<Moment> {
        let wait = self.clocks.until_next_event(&self.situation());
        wait.filter(|_| self.outcome.is_none()).map(|wait| self.now + wait)
    }

    /// The open round, counted from 1.
    pub fn round(&self) -> u32 {
        self.clocks.round()
    }

    /// Where `seat` stands in the open round.
    pub fn activity(&self, seat: Seat) -> Activity {
        let Some(submitted) = self.submitted.get(seat.index()) else { return Activity::Out };
        match self.table.role(seat) {
            Role::Out => Activity::Out,
            Role::Waits => Activity::Waiting,
            Role::Acts if self.outcome.is_some() => Activity::Waiting,
            Role::Acts if submitted.as_ref().is_some_and(|orders| orders.ready) => Activity::Ready,
            Role::Acts => Activity::Planning,
        }
    }

    /// A seat for a newcomer to an open match: a new one while there are any, then one that is out.
    pub fn vacancy(&self) -> Option<Seat> {
        let unused = Seat::all(usize::MAX).nth(self.submitted.len());
        unused.into_iter().chain(self.seats()).find(|&seat| self.is_vacant(seat))
    }

    /// Each seat's score in an open match, or in one that is over, if the game keeps one.
    pub fn scores(&self) -> Option<Vec<Score>> {
        (self.open_seats.is_some() || self.outcome.is_some()).then(|| self.table.scores())?
    }

    /// The result, once the match is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The clocks' readings, for [`restore`](Self::restore).
    pub fn clocks(&self) -> &Clocks {
        &self.clocks
    }

    /// Whether an absent player is using up the minutes for which their seat is held.
    pub fn is_counting_absence(&self) -> bool {
        let situation = self.situation();
        matches!(situation.rule, AbsenceRule::Allowance | AbsenceRule::Claim)
            && self.clocks.shortest_hold(&situation).is_some()
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.submitted.len())
    }

    fn is_vacant(&self, seat: Seat) -> bool {
        self.outcome.is_none()
            && self.open_seats.is_some_and(|most| seat.index() < most)
            && seat.index() <= self.submitted.len()
            && self.activity(seat) == Activity::Out
    }

    fn acts(&self, seat: Seat) -> bool {
        matches!(self.activity(seat), Activity::Planning | Activity::Ready)
    }

    fn check(&self, seat: Seat, submission: &Submission) -> Result<(), Illegal> {
        let (meant, open) = (submission.round, self.round());
        let reason = match self.activity(seat) {
            _ if self.outcome.is_some() => "The match is over.",
            _ if meant < open => "Those orders came too late: their round is over.",
            _ if meant > open => "Those orders are for a round that has not begun.",
            Activity::Out => "You are out of this match.",
            Activity::Waiting => "It is not your turn.",
            Activity::Planning | Activity::Ready => {
                return submission.orders.iter().try_for_each(|o| self.table.check(seat, o));
            }
        };
        Err(Illegal(reason.to_owned()))
    }

    fn is_round_complete(&self) -> bool {
        self.outcome.is_none()
            && !matches!(self.table.pace(), Pace::Tick(_))
            && self.seats().all(|seat| self.activity(seat) != Activity::Planning)
    }

    fn resolve_round(&mut self) {
        let orders = self.submitted.iter().map(|s| s.as_ref()?.orders.clone()).collect();
        self.play(Step::Round(orders));
        if let Some(limit) = self.game.info.forfeit_after_missed {
            let idle = self.seats().filter(|&seat| self.clocks.missed(seat) >= limit).collect();
            self.remove(idle, Departure::MissedRounds);
        }
    }

    fn remove(&mut self, mut seats: Vec<Seat>, why: Departure) {
        seats.retain(|&seat| self.activity(seat) != Activity::Out);
        if self.outcome.is_none() && !seats.is_empty() {
            self.play(Step::Leave { seats, why });
            if self.is_round_complete() {
                self.resolve_round();
            }
        }
    }

    /// The one place where the game's state changes.
    fn play(&mut self, step: Step) {
        let ending = match &step {
            Step::Round(orders) => {
                for (played, _) in self.played.iter_mut().zip(orders).filter(|it| it.1.is_some()) {
                    *played = self.clocks.round();
                }
                self.clocks.next_round(&self.situation());
                self.submitted.fill(None);
                Ending::Played
            }
            Step::Leave { seats, why } => {
                seats.iter().for_each(|seat| self.submitted[seat.index()] = None);
                Ending::Left { seats: seats.clone(), why: *why }
            }
            Step::Abandon => Ending::Abandoned,
            &Step::Join { seat, .. } => {
                let seats = self.submitted.len().max(seat.index() + 1);
                self.submitted.resize(seats, None);
                self.played.resize(seats, 0);
                self.played[seat.index()] = 0;
                self.clocks.admit(seat);
                Ending::Played
            }
        };
        let audience = self.audience();
        let changes = self.table.play(&step, &audience);
        let verdicts = match ending {
            Ending::Abandoned => Some(vec![Verdict::Draw; self.submitted.len()]),
            _ => self.table.verdicts(),
        };
        self.outcome = verdicts.map(|verdicts| {
            let scores = self.table.scores().filter(|_| ending != Ending::Abandoned);
            Outcome { verdicts, scores, ending }
        });
        self.effects.push_back(Effect::StoreStep { index: self.steps, step });
        self.steps += 1;
        let status = self.status();
        for (viewer, change) in audience.into_iter().zip(changes) {
            let update = Update { change, status: status.clone(), outcome: self.outcome.clone() };
            self.tell(viewer, MatchMessage::Update(update));
        }
    }

    fn change_presence(&mut self, now: Moment, seat: Seat, presence: Presence) {
        self.handle_timeout(now);
        if self.clocks.set_presence(seat, presence, self.absence_rule()) {
            self.announce_status(Some(seat));
        }
    }

    /// Ends any doubt about the link of a player who is connected.
    fn note_sign_of_life(&mut self, seat: Seat) {
        if self.clocks.presence(seat) == Some(Presence::Here)
            && self.clocks.set_presence(seat, Presence::Here, self.absence_rule())
        {
            self.announce_status(None);
        }
    }

    fn pace(&self) -> Pace {
        if self.outcome.is_some() { Pace::Untimed } else { self.table.pace() }
    }

    fn absence_rule(&self) -> AbsenceRule {
        AbsenceRule::of(self.pace() != Pace::Untimed, self.open_seats.is_some(), self.is_rated)
    }

    fn situation(&self) -> Situation {
        Situation {
            pace: self.pace(),
            activities: self.seats().map(|seat| self.activity(seat)).collect(),
            is_open: self.open_seats.is_some(),
            rule: self.absence_rule(),
        }
    }
}
