//! Tests of the runner, on a game too small to get in the way.

mod absence;
mod claims;
mod dead_connections;
mod joining;
mod old_rules;
mod orders;
mod race;
mod storage;

use std::time::Duration;

use self::race::{RACE, Race, STRICT_RACE};
use super::*;
use crate::game::{Departure, Ending, Opening, Settings, Step, Verdict};
use crate::{AnyGame, Dice, Payload, Seat, Viewer};

const ADA: Seat = Seat(0);
const BOB: Seat = Seat(1);
const CAT: Seat = Seat(2);

const MINUTE: u64 = 60;
const WEEK: u64 = 7 * 24 * 60 * MINUTE;

/// A runner, with the store and the players' inboxes that its effects go to.
struct Match {
    game: &'static AnyGame,
    runner: Runner,
    now: Moment,
    record: Record,
    stored_orders: Vec<(Seat, Submission)>,
    unread: Vec<(Viewer, MatchMessage)>,
    is_rated: bool,
    /// The seats whose connections are open and carry nothing.
    silent: Vec<Seat>,
    probes: usize,
}

impl Match {
    /// A race between connected players, two with 30 seconds a round unless `choices` differ.
    fn new(choices: &[(&str, &str)]) -> Self {
        Self::of(&RACE, choices)
    }

    fn of(game: &'static AnyGame, choices: &[(&str, &str)]) -> Self {
        let settings = Settings::chosen(&game.info, choices.iter().copied()).unwrap();
        let presences = vec![Presence::Here; settings.players()];
        let record = Record::new(game, settings, Opening { dice: Dice::new(0), first: ADA });
        Self::resume(game, record, &presences, Moment::default())
    }

    fn resume(game: &'static AnyGame, record: Record, presences: &[Presence], now: Moment) -> Self {
        let runner = Runner::new(game, &record, presences, now).unwrap();
        let (stored_orders, unread, is_rated, silent, probes) = Default::default();
        Self { game, runner, now, record, stored_orders, unread, is_rated, silent, probes }
    }

    fn rated(self) -> Self {
        Self { runner: self.runner.rated(true), is_rated: true, ..self }
    }

    /// The match as a server finds it, with nobody connected, after `downtime` seconds.
    fn restarted(&self, downtime: u64) -> Self {
        let nobody = vec![Presence::Away; self.record.seats()];
        let now = self.now + Duration::from_secs(downtime);
        let mut again = Self::resume(self.game, self.record.clone(), &nobody, now);
        if self.is_rated {
            again = again.rated();
        }
        let clocks = Payload::encode(self.runner.clocks()).decode().unwrap();
        again.runner.restore(Some(clocks), self.stored_orders.clone());
        again.settle();
        again
    }

    fn settle(&mut self) {
        while let Some(effect) = self.runner.poll_effect() {
            match effect {
                Effect::StoreStep { index, step } => {
                    assert_eq!(index as usize, self.record.steps.len());
                    self.record.steps.push(step);
                }
                Effect::StoreOrders(seat, submission) => {
                    self.stored_orders.retain(|&(other, _)| other != seat);
                    self.stored_orders.push((seat, submission));
                }
                Effect::Tell(Viewer::Seat(seat), MatchMessage::Probe) => {
                    self.probes += 1;
                    if !self.silent.contains(&seat) {
                        self.runner.handle_probe_reply(self.now, seat);
                    }
                }
                Effect::Tell(viewer, message) => self.unread.push((viewer, message)),
            }
        }
    }

    fn submit(&mut self, seat: Seat, submission: Submission) {
        self.runner.handle_orders(self.now, seat, submission);
        self.settle();
    }

    fn commit(&mut self, seat: Seat, stride: u8) {
        self.submit(seat, submission(self.runner.round(), stride));
    }

    fn draft(&mut self, seat: Seat, stride: u8) {
        self.submit(seat, Submission { ready: false, ..submission(self.runner.round(), stride) });
    }

    fn leave(&mut self, seat: Seat) {
        self.runner.handle_absence(self.now, seat);
        self.settle();
    }

    fn arrive(&mut self, seat: Seat) -> Snapshot {
        self.runner.handle_arrival(self.now, seat);
        self.settle();
        match self.messages(seat).pop() {
            Some(MatchMessage::Snapshot(snapshot)) => snapshot,
            other => panic!("expected a snapshot, not {other:?}"),
        }
    }

    /// Lets a silent connection deliver the reply that it held up.
    fn recover(&mut self, seat: Seat) {
        self.silent.retain(|&other| other != seat);
        self.runner.handle_probe_reply(self.now, seat);
        self.settle();
    }

    fn claim(&mut self, seat: Seat) -> bool {
        let is_granted = self.runner.handle_claim(self.now, seat);
        self.settle();
        is_granted
    }

    fn resign(&mut self, seat: Seat) {
        self.runner.handle_resignation(self.now, seat);
        self.settle();
    }

    /// Lets `seconds` pass, waking the runner only when it asks to be.
    fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while let Some(deadline) = self.runner.deadline().filter(|&deadline| deadline <= end) {
            self.wake_at(deadline);
        }
        self.now = end;
    }

    fn wake_at(&mut self, now: Moment) {
        self.now = now;
        self.runner.handle_timeout(now);
        self.settle();
    }

    /// Takes what `seat` has been sent since it last looked.
    fn messages(&mut self, seat: Seat) -> Vec<MatchMessage> {
        let own = self.unread.extract_if(.., |(viewer, _)| *viewer == seat.into());
        own.map(|(_, message)| message).collect()
    }

    /// The status that is all that `seat` has been sent since it last looked.
    fn announced(&mut self, seat: Seat) -> Status {
        match &self.messages(seat)[..] {
            [MatchMessage::Status(status)] => status.clone(),
            other => panic!("expected one status, not {other:?}"),
        }
    }

    fn refusal(&mut self, seat: Seat) -> String {
        match self.messages(seat).pop() {
            Some(MatchMessage::Refused { reason, .. }) => reason.to_string(),
            other => panic!("expected a refusal, not {other:?}"),
        }
    }

    fn status(&mut self) -> Status {
        self.wake_at(self.now);
        self.runner.snapshot(Viewer::Spectator).status
    }

    fn distances(&self) -> Vec<u8> {
        self.runner.encoded(Viewer::Spectator).view.decode::<Race>().unwrap().distances
    }

    fn ending(&self) -> Option<Ending> {
        self.runner.outcome().map(|outcome| outcome.ending.clone())
    }
}

fn submission(round: u32, stride: u8) -> Submission {
    Submission { round, orders: Some(Payload::encode(&stride)), ready: true }
}

fn at(seconds: u64) -> Moment {
    Moment(Duration::from_secs(seconds))
}

fn running(seconds: u32) -> Clock {
    Clock::Running { left_ms: seconds * 1000 }
}

fn paused(seconds: u32) -> Clock {
    Clock::Paused { left_ms: seconds * 1000 }
}

fn left(seats: &[Seat], why: Departure) -> Option<Ending> {
    Some(Ending::Left { seats: seats.to_vec(), why })
}
