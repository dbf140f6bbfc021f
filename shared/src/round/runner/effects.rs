//! Playing steps, and the order in which their effects are stored and sent.

use super::{Effect, Runner};
use crate::game::{Departure, Step};
use crate::round::{AbsenceRule, Activity, MatchMessage, Presence, Update};
use crate::{Seat, Viewer};

impl Runner {
    /// Stores and answers the orders that wait for that.
    pub(super) fn store_orders(&mut self) {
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

    pub(super) fn resolve_round(&mut self) {
        let orders = self.submitted.iter().map(|s| s.as_ref()?.orders.clone()).collect();
        self.play(Step::Round(orders));
        let slow = (self.timed_rule == AbsenceRule::Slow).then_some(AbsenceRule::SLOW_MISSES);
        if let Some(limit) = self.game.info.forfeit_after_missed.or(slow) {
            let idle = self.seats().filter(|&seat| self.clocks.missed(seat) >= limit).collect();
            self.remove(idle, Departure::MissedRounds);
        }
    }

    pub(super) fn remove(&mut self, mut seats: Vec<Seat>, why: Departure) {
        seats.retain(|&seat| self.activity(seat) != Activity::Out);
        if self.outcome().is_none() && !seats.is_empty() {
            self.play(Step::Leave { seats, why });
            if self.is_round_complete() {
                self.resolve_round();
            }
        }
    }

    /// Plays `step`, stores it and sends every viewer an update.
    pub(super) fn play(&mut self, step: Step) {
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

    fn audience(&self) -> Vec<Viewer> {
        let is_here = |&seat: &Seat| self.clocks.presence(seat) == Some(Presence::Here);
        let players = self.seats().filter(is_here).map(Viewer::Seat);
        players.chain(self.watched.then_some(Viewer::Spectator)).collect()
    }

    pub(super) fn broadcast_status(&mut self, except: Option<Seat>) {
        self.store_orders();
        let status = self.status();
        for viewer in self.audience() {
            if except.is_none_or(|seat| viewer != seat.into()) {
                self.send(viewer, MatchMessage::Status(status.clone()));
            }
        }
    }

    pub(super) fn send(&mut self, viewer: impl Into<Viewer>, message: MatchMessage) {
        self.effects.push_back(Effect::Tell(viewer.into(), message));
    }
}
