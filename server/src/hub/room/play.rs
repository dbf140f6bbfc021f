//! A room's match: between its runner on one side, and the players and the store on the other.

use std::time::Duration;

use ironwake_shared::game::{Opening, Outcome, Step};
use ironwake_shared::protocol::{Phase, ServerMessage};
use ironwake_shared::round::{
    Activity, Effect, MatchMessage, Moment, Presence, Record, RecordError, Runner, Submission,
};
use ironwake_shared::{AnyGame, Dice, Seat, Viewer};

use super::computers::Mind;
use super::{Chair, Link, Room};
use crate::hub::Context;
use crate::hub::refusal::Refusal;
use crate::store::{Holder, MatchId, PlayerId, SavedMatch, Write};

/// The most that a crash can give back to an absent player.
const ABSENCE_SAVING_GAP: Duration = Duration::from_secs(10);

pub(super) struct Match {
    pub(super) id: MatchId,
    pub(super) runner: Runner,
    pub(super) minds: Vec<Mind>,
    /// For each seat, the latest round in which it was ready.
    ready_in: Vec<u32>,
    clocks_saved_at: Moment,
}

impl Match {
    fn new(
        id: MatchId,
        game: &'static AnyGame,
        record: &Record,
        chairs: &[Chair],
        is_rated: bool,
        dice: &mut Dice,
        now: Moment,
    ) -> Result<Self, RecordError> {
        let presence = |chair: &Chair| match (&chair.holder, chair.link) {
            (Holder::Computer(_), _) => Presence::Computer,
            (_, Link::Connected(_)) => Presence::Here,
            (_, Link::Absent(_) | Link::Elsewhere(_)) => Presence::Away,
        };
        let presences: Vec<_> = chairs.iter().map(presence).collect();
        let runner = Runner::new(game, record, &presences, now)?.rated(is_rated);
        let minds =
            Seat::all(chairs.len()).zip(chairs).filter_map(|(seat, chair)| match chair.holder {
                Holder::Computer(level) => Some(Mind::new(game, seat, level, dice)),
                _ => None,
            });
        let ready_in = vec![0; record.settings.players()];
        Ok(Self { id, runner, minds: minds.collect(), ready_in, clocks_saved_at: now })
    }

    pub(super) fn restore(
        context: &mut Context,
        game: &'static AnyGame,
        chairs: &[Chair],
        is_rated: bool,
        saved: SavedMatch,
    ) -> Result<Self, RecordError> {
        let now = context.now.moment;
        let mut restored =
            Self::new(saved.id, game, &saved.record, chairs, is_rated, &mut context.dice, now)?;
        restored.runner.restore(saved.clocks, saved.orders);
        Ok(restored)
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.runner.deadline().into_iter().chain(self.next_save()).min()
    }

    /// When to store the clocks, while an absence is being counted.
    pub(super) fn next_save(&self) -> Option<Moment> {
        self.runner.is_counting_absence().then(|| self.clocks_saved_at + ABSENCE_SAVING_GAP)
    }
}

impl Room {
    /// Starts a match between the seats as they are.
    pub(super) fn begin(&mut self, context: &mut Context) {
        let dice = context.seeded.as_mut().unwrap_or(&mut context.dice);
        let seats = self.chairs.len();
        let first = if self.matches == 0 { dice.below(seats) } else { self.first.index() + 1 };
        self.first = Seat::all(seats).nth(first).unwrap_or(Seat(0));
        let opening = Opening { dice: Dice::new(dice.seed()), first: self.first };
        let mut record = Record::new(self.game, self.settings.clone(), opening);
        let joiners = self.names(&context.players).skip(self.settings.starting_seats());
        record.steps.extend(joiners.map(|(seat, name)| Step::Join { seat, name }));
        let id = MatchId(context.last_match.0 + 1);
        let (rated, now) = (!self.entrants.is_empty(), context.now.moment);
        let current = match Match::new(id, self.game, &record, &self.chairs, rated, dice, now) {
            Ok(current) => current,
            Err(error) => {
                return tracing::error!(game = ?self.game, %error, "a match cannot begin");
            }
        };
        let players = self.lineup(context);
        tracing::info!(match_id = id.0, game = ?self.game, ?players, rated, "match began");
        context.last_match = id;
        let joins = std::mem::take(&mut record.steps);
        context.store(Write::Match { id, record, at: context.now.unix });
        (0..)
            .zip(joins)
            .for_each(|(position, step)| context.store(Write::Step { id, position, step }));
        let holders = self.chairs.iter().map(|chair| chair.holder.player());
        let seats = holders.zip(self.names(&context.players).map(|(_, name)| name)).collect();
        context.store(Write::Lineup { id, seats });
        let snapshots: Vec<_> = (self.seats())
            .filter_map(|(seat, chair)| Some((chair.conn()?, current.runner.snapshot(seat.into()))))
            .collect();
        let public = (!self.gallery.is_empty()).then(|| current.runner.snapshot(Viewer::Spectator));
        self.matches = self.matches.saturating_add(1);
        self.current = Some(current);
        self.publish(context);
        for (conn, snapshot) in snapshots {
            context.send(conn, ServerMessage::Match(MatchMessage::Snapshot(snapshot)));
        }
        if let Some(snapshot) = public {
            self.gallery.tell(context, &ServerMessage::Match(MatchMessage::Snapshot(snapshot)));
        }
    }

    /// The match that is being played or has just finished.
    pub(in crate::hub) fn match_id(&self) -> Option<MatchId> {
        self.current.as_ref().map(|current| current.id)
    }

    /// Returns whether the orders advanced the round: the first time that the seat is ready in it.
    pub(in crate::hub) fn give_orders(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        submission: Submission,
    ) -> Result<bool, Refusal> {
        let seat = self.seat_of(player).ok_or(Refusal::NotInRoom)?;
        let round = self.current.as_ref().ok_or(Refusal::NoMatch)?.runner.round();
        self.play(context, |runner, now| runner.handle_orders(now, seat, submission));
        let current = self.current.as_mut().ok_or(Refusal::NoMatch)?;
        let runner = &current.runner;
        let was_ready = runner.round() > round || runner.activity(seat) == Activity::Ready;
        Ok(was_ready && std::mem::replace(&mut current.ready_in[seat.index()], round) < round)
    }

    pub(in crate::hub) fn resign(
        &mut self,
        context: &mut Context,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(player).filter(|&seat| self.is_in_play(seat));
        let seat = seat.ok_or(Refusal::NoMatch)?;
        self.play(context, |runner, now| runner.handle_resignation(now, seat));
        Ok(())
    }

    pub(in crate::hub) fn claim(
        &mut self,
        context: &mut Context,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(player).filter(|&seat| self.is_in_play(seat));
        let (seat, mut is_granted) = (seat.ok_or(Refusal::NoMatch)?, false);
        self.play(context, |runner, now| is_granted = runner.handle_claim(now, seat));
        is_granted.then_some(()).ok_or(Refusal::NothingToClaim)
    }

    pub(in crate::hub) fn take_probe_reply(
        &mut self,
        context: &mut Context,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(player).ok_or(Refusal::NotInRoom)?;
        self.play(context, |runner, now| runner.handle_probe_reply(now, seat));
        Ok(())
    }

    pub(in crate::hub) fn run_match_clocks(&mut self, context: &mut Context) {
        self.play(context, Runner::handle_timeout);
    }

    pub(in crate::hub) fn store_clocks(&mut self, context: &mut Context) {
        self.run_match_clocks(context);
        let is_playing = self.phase() == Phase::Playing;
        if let Some(current) = self.current.as_mut().filter(|_| is_playing) {
            current.clocks_saved_at = context.now.moment;
            context
                .store(Write::Clocks { id: current.id, clocks: current.runner.clocks().clone() });
        }
    }

    /// Gives the runner an input, if there is a match, and carries out all that follows.
    pub(super) fn play(&mut self, context: &mut Context, input: impl FnOnce(&mut Runner, Moment)) {
        let is_arena = self.is_arena();
        let Some(Match { id, runner, .. }) = &mut self.current else { return };
        let (id, was_over) = (*id, runner.outcome().is_some());
        runner.set_watched(!self.gallery.is_empty());
        input(runner, context.now.moment);
        let mut departures = Vec::new();
        while let Some(effect) = runner.poll_effect() {
            match effect {
                Effect::StoreStep { index, step } => {
                    if let (Step::Leave { seats, why }, true) = (&step, is_arena) {
                        departures.push((seats.clone(), *why));
                    }
                    context.store(Write::Step { id, position: index, step });
                }
                Effect::StoreOrders(seat, submission) => {
                    context.store(Write::Orders { id, seat, submission });
                }
                Effect::Tell(Viewer::Spectator, news) => {
                    self.gallery.tell(context, &ServerMessage::Match(news));
                }
                Effect::Tell(Viewer::Seat(seat), news) => {
                    if let Some(conn) = self.chairs.get(seat.index()).and_then(Chair::conn) {
                        context.send(conn, ServerMessage::Match(news));
                    }
                }
            }
        }
        let outcome = runner.outcome().cloned();
        departures.into_iter().for_each(|(seats, why)| self.see_off(context, &seats, why));
        match outcome {
            None => self.wake_computers(context),
            Some(_) if was_over => {}
            Some(outcome) => {
                self.log_result(context, id, &outcome);
                if is_arena {
                    self.award_points(context, &outcome);
                } else {
                    self.settle_stakes(context, &outcome);
                    self.score.count(&outcome);
                }
                context.store(Write::Result { id, outcome, at: context.now.unix });
                self.start_grace(context.now.moment);
                self.note_who_knows_result();
                self.publish(context);
            }
        }
    }

    /// The name in each seat, for the log.
    fn lineup(&self, context: &Context) -> Vec<String> {
        self.names(&context.players).map(|(_, name)| name.to_string()).collect()
    }

    fn log_result(&self, context: &Context, id: MatchId, outcome: &Outcome) {
        tracing::info!(
            match_id = id.0,
            game = ?self.game,
            players = ?self.lineup(context),
            result = ?outcome.verdicts,
            ending = ?outcome.ending,
            "match ended"
        );
    }

    /// Gives those who missed the end their full time to come and see it.
    fn start_grace(&mut self, now: Moment) {
        for chair in self.chairs.iter_mut().filter(|chair| chair.conn().is_none()) {
            chair.link = Link::Absent(now);
        }
    }
}
