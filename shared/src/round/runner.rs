//! One match in progress.

use std::collections::VecDeque;
use std::time::Duration;

use super::clocks::{Expiry, RoundInfo};
use super::{
    AbsenceRule, Activity, Clock, Clocks, MatchMessage, Moment, Presence, Record, RecordError,
    SeatStatus, Simulation, Snapshot, Status, Submission, Update,
};
use crate::game::{Departure, EncodedView, Illegal, Outcome, Pace, Role, Score, Step};
use crate::{AnyGame, Seat, Text, Viewer};

/// Runs one match of any game.
///
/// Inputs arrive through the `handle_*` methods, each with the current time. After any of them,
/// drain [`poll_effect`](Self::poll_effect), and call [`handle_timeout`](Self::handle_timeout)
/// again at [`deadline`](Self::deadline).
pub struct Runner {
    game: &'static AnyGame,
    simulation: Simulation,
    /// Each seat's orders for the open round.
    submitted: Vec<Option<Submission>>,
    /// A seat for each submission that is stored and answered with the coming tick.
    unanswered: Vec<Seat>,
    /// What absence costs in a round that has a clock.
    timed_rule: AbsenceRule,
    is_paused: bool,
    clocks: Clocks,
    /// The time up to which `clocks` have run.
    now: Moment,
    /// Whether there are spectators, who all share one view.
    watched: bool,
    effects: VecDeque<Effect>,
}

/// Something that the runner's owner must do.
///
/// Whatever is to be stored comes before the messages about it, and must be durable before they are sent.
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
    /// Send a message to a viewer.
    Tell(Viewer, MatchMessage),
}

impl Runner {
    /// Resumes the match in `record` after its last step, with an entry in `presences` for each
    /// seat that it then has. Every step is validated, so the record need not be trusted.
    pub fn new(
        game: &'static AnyGame,
        record: &Record,
        presences: &[Presence],
        now: Moment,
    ) -> Result<Self, RecordError> {
        let simulation = Simulation::replay(game, record)?;
        if presences.len() != simulation.seat_count() {
            return Err(RecordError::Start);
        }
        Ok(Self {
            game,
            clocks: Clocks::new(simulation.round(), presences),
            simulation,
            submitted: vec![None; presences.len()],
            unanswered: Vec::new(),
            timed_rule: AbsenceRule::of(&record.settings, true, false),
            is_paused: false,
            now,
            watched: false,
            effects: VecDeque::new(),
        })
    }

    /// Says whether the match is rated, which decides its [`AbsenceRule`].
    #[must_use]
    pub fn rated(self, is_rated: bool) -> Self {
        match self.timed_rule {
            AbsenceRule::Claim if is_rated => Self { timed_rule: AbsenceRule::Allowance, ..self },
            _ => self,
        }
    }

    /// Puts back what was stored beside the record. Orders for other rounds are ignored.
    ///
    /// If nobody is left to wait for, the round is resolved, so drain the effects afterwards.
    pub fn restore(
        &mut self,
        clocks: Option<Clocks>,
        orders: impl IntoIterator<Item = (Seat, Submission)>,
    ) {
        if let Some(clocks) = clocks {
            self.clocks.resume_from(clocks, self.absence_rule());
        }
        for (seat, submission) in orders {
            if self.check(seat, &submission).is_ok() {
                self.submitted[seat.index()] = Some(submission);
            }
        }
        if self.is_round_complete() {
            self.resolve_round();
        }
    }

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
        let wait = self.clocks.until_next_event(&self.round_info());
        wait.filter(|_| self.outcome().is_none()).map(|wait| self.now + wait)
    }

    /// What `viewer` may know.
    pub fn encoded(&self, viewer: Viewer) -> EncodedView {
        self.simulation.state().encoded(viewer)
    }

    /// All that `viewer` needs to follow the match from here.
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        Snapshot {
            viewer,
            encoded: self.encoded(viewer),
            status: self.status(),
            submitted: viewer.seat().and_then(|seat| self.submitted.get(seat.index())?.clone()),
            played: viewer.seat().map_or(0, |seat| self.simulation.last_played(seat)),
            outcome: self.outcome().cloned(),
        }
    }

    /// The open round, counted from 1.
    pub fn round(&self) -> u32 {
        self.simulation.round()
    }

    /// How many steps the match has taken.
    pub fn steps(&self) -> u32 {
        self.simulation.steps()
    }

    /// The time that is left in the open round at `now`, if it has a limit.
    pub fn time_left(&self, now: Moment) -> Option<Duration> {
        self.clocks.reading(&self.round_info()).left_after(now.since(self.now))
    }

    /// Where `seat` stands in the open round.
    pub fn activity(&self, seat: Seat) -> Activity {
        let Some(submitted) = self.submitted.get(seat.index()) else { return Activity::Out };
        match self.simulation.state().role(seat) {
            Role::Out => Activity::Out,
            Role::Waits => Activity::Waiting,
            Role::Acts if self.outcome().is_some() => Activity::Waiting,
            Role::Acts if submitted.as_ref().is_some_and(|orders| orders.ready) => Activity::Ready,
            Role::Acts => Activity::Planning,
        }
    }

    /// A seat for a newcomer to an open match: a new one while there are any, then one that is out.
    pub fn vacancy(&self) -> Option<Seat> {
        let unused = Seat::all(usize::MAX).nth(self.submitted.len());
        unused.into_iter().chain(self.seats()).find(|&seat| self.simulation.is_vacant(seat))
    }

    /// Each seat's score in an open match, or in one that is over, if the game keeps one.
    pub fn scores(&self) -> Option<Vec<Score>> {
        self.simulation.scores()
    }

    /// The result, once the match is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.simulation.outcome()
    }

    /// The clocks' readings, for [`restore`](Self::restore).
    pub fn clocks(&self) -> &Clocks {
        &self.clocks
    }

    /// Whether an absent player is using up the minutes for which their seat is held.
    pub fn is_counting_absence(&self) -> bool {
        let round_info = self.round_info();
        matches!(round_info.rule, AbsenceRule::Allowance | AbsenceRule::Claim)
            && self.clocks.shortest_hold(&round_info).is_some()
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.submitted.len())
    }

    fn check(&self, seat: Seat, submission: &Submission) -> Result<(), Illegal> {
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

    fn is_round_complete(&self) -> bool {
        self.outcome().is_none()
            && !matches!(self.simulation.state().pace(), Pace::Tick(_))
            && self.seats().all(|seat| self.activity(seat) != Activity::Planning)
    }

    fn is_ticking(&self) -> bool {
        matches!(self.pace(), Pace::Tick(_))
            && matches!(self.clocks.reading(&self.round_info()), Clock::Running { .. })
    }

    /// Stores and answers the orders that wait for that.
    fn store_orders(&mut self) {
        for seat in self.seats().filter(|seat| self.unanswered.contains(seat)) {
            let orders = self.submitted[seat.index()].clone();
            self.effects.extend(orders.map(|orders| Effect::StoreOrders(seat, orders)));
        }
        let answers = self.take_answers();
        self.effects.extend(answers);
    }

    fn take_answers(&mut self) -> Vec<Effect> {
        let answer = |seat: Seat| Effect::Tell(seat.into(), MatchMessage::Accepted(self.status()));
        let answers = self.unanswered.iter().copied().map(answer).collect();
        self.unanswered = Vec::new();
        answers
    }

    fn resolve_round(&mut self) {
        let orders = self.submitted.iter().map(|s| s.as_ref()?.orders.clone()).collect();
        self.play(Step::Round(orders));
        let slow = (self.timed_rule == AbsenceRule::Slow).then_some(AbsenceRule::SLOW_MISSES);
        if let Some(limit) = self.game.info.forfeit_after_missed.or(slow) {
            let idle = self.seats().filter(|&seat| self.clocks.missed(seat) >= limit).collect();
            self.remove(idle, Departure::MissedRounds);
        }
    }

    fn remove(&mut self, mut seats: Vec<Seat>, why: Departure) {
        seats.retain(|&seat| self.activity(seat) != Activity::Out);
        if self.outcome().is_none() && !seats.is_empty() {
            self.play(Step::Leave { seats, why });
            if self.is_round_complete() {
                self.resolve_round();
            }
        }
    }

    /// Plays `step`, stores it and sends every viewer an update.
    fn play(&mut self, step: Step) {
        // A round holds its orders, so they need no storing of their own.
        if !matches!(step, Step::Round(_)) {
            self.store_orders();
        }
        let answers = self.take_answers();
        match &step {
            Step::Round(_) => {
                self.clocks.next_round(&self.round_info());
                self.submitted.fill(None);
            }
            Step::Leave { seats, .. } => {
                seats.iter().for_each(|seat| self.submitted[seat.index()] = None);
            }
            Step::Abandon | Step::Draw => {}
            &Step::Join { seat, .. } => self.clocks.admit(seat),
        }
        let (index, audience) = (self.simulation.steps(), self.audience());
        let changes = self.simulation.play(&step, &audience);
        self.submitted.resize(self.simulation.seat_count(), None);
        self.effects.push_back(Effect::StoreStep { index, step });
        self.effects.extend(answers);
        let status = self.status();
        for (viewer, change) in audience.into_iter().zip(changes) {
            let update =
                Update { change, status: status.clone(), outcome: self.outcome().cloned() };
            self.send(viewer, MatchMessage::Update(update));
        }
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

    fn audience(&self) -> Vec<Viewer> {
        let is_here = |&seat: &Seat| self.clocks.presence(seat) == Some(Presence::Here);
        let players = self.seats().filter(is_here).map(Viewer::Seat);
        players.chain(self.watched.then_some(Viewer::Spectator)).collect()
    }

    fn broadcast_status(&mut self, except: Option<Seat>) {
        self.store_orders();
        let status = self.status();
        for viewer in self.audience() {
            if except.is_none_or(|seat| viewer != seat.into()) {
                self.send(viewer, MatchMessage::Status(status.clone()));
            }
        }
    }

    fn send(&mut self, viewer: impl Into<Viewer>, message: MatchMessage) {
        self.effects.push_back(Effect::Tell(viewer.into(), message));
    }

    fn status(&self) -> Status {
        let round_info = self.round_info();
        let seat_status = |(seat, &activity)| SeatStatus {
            activity,
            held_secs: (self.clocks.held(seat, &round_info))
                .filter(|_| self.outcome().is_none())
                .map(|held| {
                    u32::try_from(held.as_nanos().div_ceil(1_000_000_000)).unwrap_or(u32::MAX)
                }),
        };
        Status {
            round: self.round(),
            clock: self.clocks.reading(&round_info),
            seats: self.seats().zip(&round_info.activities).map(seat_status).collect(),
        }
    }

    fn pace(&self) -> Pace {
        if self.outcome().is_some() { Pace::Untimed } else { self.simulation.state().pace() }
    }

    fn absence_rule(&self) -> AbsenceRule {
        if self.pace() == Pace::Untimed { AbsenceRule::Untimed } else { self.timed_rule }
    }

    fn round_info(&self) -> RoundInfo {
        RoundInfo {
            pace: self.pace(),
            activities: self.seats().map(|seat| self.activity(seat)).collect(),
            is_open: self.simulation.is_open(),
            rule: self.absence_rule(),
            is_paused: self.is_paused,
        }
    }
}
