//! One match: between its runner on one side, and its viewers, computers and the store on the other.

use std::collections::VecDeque;
use std::time::Duration;

use ironwake_shared::game::{Departure, Outcome, Step};
use ironwake_shared::protocol::{Code, ServerMessage};
use ironwake_shared::round::{
    self, Activity, Moment, Presence, Record, RecordError, Runner, Submission,
};
use ironwake_shared::{AnyGame, Dice, Payload, Seat, Viewer};

use super::computers::{ComputerSeat, MoveResult};
use super::seats::{SeatState, Seats};
use super::spectators::Spectators;
use crate::hub::context::{Context, Effect};
use crate::store::{MatchId, SavedMatch, SeatOwner, Write};

/// The most that a crash can give back to an absent player.
const ABSENCE_SAVING_GAP: Duration = Duration::from_secs(10);

/// What a match reports to the room that holds it. Whatever that stores in answer shares a
/// transaction with the step that caused it, so it counts once wherever a crash falls.
pub(crate) enum MatchEvent {
    /// These seats are out of the match, each with its points if the game has any.
    Left(Vec<(Seat, Option<u32>)>, Departure),
    Ended(Outcome),
}

pub(super) struct Match {
    id: MatchId,
    game: &'static AnyGame,
    runner: Runner,
    computers: Vec<ComputerSeat>,
    /// For each seat, the latest round in which it was ready.
    ready_in: Vec<u32>,
    is_slow: bool,
    clocks_saved_at: Moment,
    events: VecDeque<MatchEvent>,
}

impl Match {
    pub(super) fn new(
        id: MatchId,
        game: &'static AnyGame,
        record: &Record,
        seats: &Seats,
        is_rated: bool,
        dice: &mut Dice,
        now: Moment,
    ) -> Result<Self, RecordError> {
        let presence = |(_, seat): (_, &SeatState)| match seat.conn() {
            _ if seat.is_computer() => Presence::Computer,
            Some(_) => Presence::Here,
            None => Presence::Away,
        };
        let presences = Vec::from_iter(seats.iter().map(presence));
        let runner = Runner::new(game, record, &presences, now)?.rated(is_rated);
        let computers = seats.iter().filter_map(|(seat, state)| match state.owner {
            SeatOwner::Computer(level) => Some(ComputerSeat::new(game, seat, level, dice)),
            _ => None,
        });
        let (computers, ready_in) = (computers.collect(), vec![0; record.settings.players()]);
        let (events, is_slow) = (VecDeque::new(), record.settings.is_slow());
        Ok(Self { id, game, runner, computers, ready_in, is_slow, clocks_saved_at: now, events })
    }

    pub(super) fn restore(
        cx: &mut Context,
        game: &'static AnyGame,
        seats: &Seats,
        is_rated: bool,
        SavedMatch { id, record, clocks, orders }: SavedMatch,
    ) -> Result<Self, RecordError> {
        let mut restored =
            Self::new(id, game, &record, seats, is_rated, &mut cx.dice, cx.now.moment)?;
        restored.runner.restore(clocks, orders);
        Ok(restored)
    }

    pub(super) fn id(&self) -> MatchId {
        self.id
    }

    pub(super) fn runner(&self) -> &Runner {
        &self.runner
    }

    pub(super) fn poll_event(&mut self) -> Option<MatchEvent> {
        self.events.pop_front()
    }

    /// Gives the runner an input, and stores and sends all that follows.
    pub(super) fn play(
        &mut self,
        cx: &mut Context,
        seats: &Seats,
        spectators: &Spectators,
        input: impl FnOnce(&mut Runner, Moment),
    ) {
        let (id, round, was_over) = (self.id, self.runner.round(), self.runner.outcome().is_some());
        self.runner.set_watched(spectators.count() > 0);
        input(&mut self.runner, cx.now.moment);
        while let Some(effect) = self.runner.poll_effect() {
            match effect {
                round::Effect::StoreStep { index, step } => {
                    if let Step::Leave { seats, why } = &step {
                        let scores = self.runner.scores().unwrap_or_default();
                        let points = |seat: Seat| scores.get(seat.index()).map(|it| it.points);
                        let left = seats.iter().map(|&seat| (seat, points(seat))).collect();
                        self.events.push_back(MatchEvent::Left(left, *why));
                    }
                    cx.store(Write::step(id, index, &step));
                }
                round::Effect::StoreOrders(seat, submission) => {
                    cx.store(Write::orders(id, seat, &submission));
                }
                round::Effect::Tell(Viewer::Spectator, message) => {
                    cx.send_all(spectators.conns(), &ServerMessage::Match(message));
                }
                round::Effect::Tell(Viewer::Seat(seat), message) => {
                    if let Some(conn) = seats.get(seat).and_then(SeatState::conn) {
                        cx.send(conn, ServerMessage::Match(message));
                    }
                }
            }
        }
        // Or a crash would forget a missed deadline.
        if self.is_slow && self.runner.round() != round {
            self.store_clocks(cx);
        }
        if let Some(outcome) = self.runner.outcome().filter(|_| !was_over) {
            tracing::info!(
                match_id = id.0,
                game = ?self.game,
                players = ?Vec::from_iter(seats.names(&cx.players).map(|(_, name)| name.to_string())),
                result = ?outcome.verdicts,
                ending = ?outcome.ending,
                "match ended"
            );
            cx.store(Write::Result { id, outcome: outcome.clone(), at: cx.now.unix });
            self.events.push_back(MatchEvent::Ended(outcome.clone()));
        }
    }

    /// Asks for a move from every computer that the round waits for.
    pub(super) fn request_moves(&mut self, cx: &mut Context, code: Code) {
        for computer in self.computers.iter_mut().filter(|_| self.runner.outcome().is_none()) {
            if let Some(request) = computer.request(code, self.id, &self.runner) {
                cx.emit(Effect::RequestMove(request));
            }
        }
    }

    /// The input that plays a computer's move, unless that is for an earlier match.
    pub(super) fn take_move(
        &mut self,
        result: MoveResult,
        dice: &mut Dice,
    ) -> Option<impl FnOnce(&mut Runner, Moment) + use<>> {
        let turn = Some(result.turn).filter(|turn| turn.match_id == self.id)?;
        let computer = self.computers.iter_mut().find(|it| it.seat() == turn.seat)?;
        let orders = computer.finish(result, self.game, dice);
        Some(move |runner: &mut Runner, now| {
            let (match_id, seat, round) = (turn.match_id.0, turn.seat, turn.round);
            let ready = |orders: Option<Payload>| Submission { round, orders, ready: true };
            runner.handle_orders(now, seat, ready(orders));
            // A fault in a computer player costs it a round, and must not hang the match.
            if runner.round() == round && runner.activity(seat) == Activity::Planning {
                tracing::error!(match_id, round, "a computer gave illegal orders");
                runner.handle_orders(now, seat, ready(None));
            }
        })
    }

    /// Whether `seat` has just become ready in `round` for the first time.
    pub(super) fn note_ready(&mut self, seat: Seat, round: u32) -> bool {
        let is_ready = self.runner.round() > round || self.runner.activity(seat) == Activity::Ready;
        is_ready && std::mem::replace(&mut self.ready_in[seat.index()], round) < round
    }

    /// When to store the clocks, while an absence is being counted.
    pub(super) fn next_save(&self) -> Option<Moment> {
        self.runner.is_counting_absence().then(|| self.clocks_saved_at + ABSENCE_SAVING_GAP)
    }

    pub(super) fn store_clocks(&mut self, cx: &mut Context) {
        if self.runner.outcome().is_none() {
            self.clocks_saved_at = cx.now.moment;
            cx.store(Write::Clocks { id: self.id, clocks: self.runner.clocks().clone() });
        }
    }
}
