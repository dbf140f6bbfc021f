//! Taking, arranging and giving up seats.

use ironwake_shared::Seat;
use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{Phase, Score};

use super::{Chair, Link, Match, Room};
use crate::hub::Context;
use crate::hub::refusal::Refusal;
use crate::hub::requests::Caller;
use crate::store::{Holder, PlayerId};

/// How a player comes to be no longer in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hub) enum Exit {
    /// They chose to go elsewhere.
    Left,
    /// Their connection ended, and they may well be back.
    Dropped,
}

impl Room {
    /// Puts a player in their own seat, or else in a free one.
    pub(in crate::hub) fn enter(&mut self, context: &mut Context, caller: Caller) {
        let Some(seat) = self.seat_of(caller.player).or(self.free_seat()) else { return };
        // What happened before they came belongs in their snapshot, not in updates ahead of it.
        self.run_match_clocks(context);
        let chair = &mut self.chairs[seat.index()];
        if chair.holder == Holder::Empty {
            chair.holder = Holder::new_player(caller.player);
        }
        chair.link = Link::Connected(caller.conn);
        self.host.get_or_insert(caller.player);
        if let Some(player) = context.players.get_mut(caller.player) {
            player.note_seat(self.code);
        }
        self.note_who_knows_result();
        let rejoins = self.current.is_some();
        self.advance(context);
        if rejoins {
            self.play(context, |runner, now| runner.handle_arrival(now, seat));
            self.store_clocks(context);
        }
    }

    pub(in crate::hub) fn exit(&mut self, context: &mut Context, player: PlayerId, exit: Exit) {
        let Some(seat) = self.seat_of(player) else { return };
        if self.is_arena() {
            return self.leave_arena(context, seat, exit);
        }
        self.chairs[seat.index()].link = Link::Absent(context.now.moment);
        self.play(context, |runner, now| runner.handle_absence(now, seat));
        self.store_clocks(context);
        if exit == Exit::Left && !self.is_in_play(seat) {
            self.release(context, seat);
        }
        self.advance(context);
    }

    /// Acts on whatever has run out: the match's clocks, or the grace for absent players.
    pub(in crate::hub) fn run_clocks(&mut self, context: &mut Context) {
        self.count_heads(context);
        if self.phase() == Phase::Playing {
            let save_at = self.current.as_ref().and_then(Match::next_save);
            return if save_at.is_some_and(|at| at <= context.now.moment) {
                self.store_clocks(context)
            } else {
                self.run_match_clocks(context)
            };
        }
        let now = context.now.moment;
        let has_lapsed = |chair: &Chair| chair.lapses_at().is_some_and(|lapse| lapse <= now);
        let lapsed: Vec<_> = self.seats().filter(|(_, c)| has_lapsed(c)).map(|(s, _)| s).collect();
        if !lapsed.is_empty() {
            lapsed.into_iter().for_each(|seat| self.release(context, seat));
            self.advance(context);
        }
    }

    pub(in crate::hub) fn configure(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        settings: &Settings,
        public: bool,
    ) -> Result<(), Refusal> {
        self.check_host(player)?;
        let settings = settings.checked(&self.game.info)?;
        let (seats, players) = (settings.players(), self.players().count());
        if seats < players {
            return Err(Refusal::TooFewSeats(players));
        }
        if seats != self.chairs.len() {
            self.score = Score::default();
        }
        while self.chairs.len() > seats {
            let last =
                |wanted: fn(&Holder) -> bool| self.chairs.iter().rposition(|c| wanted(&c.holder));
            let spare = last(|holder| *holder == Holder::Empty).or(last(|h| h.player().is_none()));
            let Some(spare) = spare else { break };
            self.chairs.remove(spare);
        }
        self.chairs.resize(seats, Chair::new(Holder::Empty));
        (self.settings, self.public) = (settings, public);
        self.advance(context);
        Ok(())
    }

    pub(in crate::hub) fn seat_computer(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        seat: Seat,
        level: Option<Level>,
    ) -> Result<(), Refusal> {
        self.check_host(player)?;
        let chair =
            self.chairs.get_mut(seat.index()).filter(|chair| chair.holder.player().is_none());
        chair.ok_or(Refusal::SeatTaken)?.holder = level.map_or(Holder::Empty, Holder::Computer);
        self.score = Score::default();
        self.advance(context);
        Ok(())
    }

    pub(in crate::hub) fn ask_rematch(
        &mut self,
        context: &mut Context,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(player).filter(|_| self.phase() == Phase::Finished);
        let seat = seat.ok_or(Refusal::NotFinished)?;
        if let Holder::Player { rematch, .. } = &mut self.chairs[seat.index()].holder {
            *rematch = true;
        }
        self.advance(context);
        Ok(())
    }

    /// Gives up any solo match in progress, and begins another in the same room.
    pub(in crate::hub) fn restart(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        settings: &Settings,
    ) -> Result<(), Refusal> {
        let settings = settings.checked(&self.game.info)?;
        if !(self.settings.is_solo() && settings.is_solo()) {
            return Err(Refusal::NotSolo);
        }
        if self.phase() == Phase::Playing {
            self.resign(context, player)?;
        }
        self.settings = settings;
        self.ask_rematch(context, player)
    }

    /// Moves on as far as the seats allow: from a finished match to waiting and from there to
    /// play, and shows the room as it then is.
    pub(super) fn advance(&mut self, context: &mut Context) {
        let declines =
            |chair: &Chair| matches!(chair.holder, Holder::Player { rematch: false, .. });
        let reopens = self.phase() == Phase::Finished && !self.chairs.iter().any(declines);
        // A room that is about to close leaves its spectators looking at the result.
        if reopens && !self.is_spent() {
            self.current = None;
            self.entrants.clear();
            for chair in &mut self.chairs {
                match chair.holder {
                    Holder::Player { id, .. } => chair.holder = Holder::new_player(id),
                    Holder::Gone(_) => chair.holder = Holder::Empty,
                    Holder::Empty | Holder::Computer(_) => {}
                }
            }
        }
        if self.free_seat().is_some() {
            self.score = Score::default();
        }
        let is_ready = |c: &Chair| c.conn().is_some() || matches!(c.holder, Holder::Computer(_));
        if self.phase() == Phase::Waiting && self.chairs.iter().all(is_ready) {
            self.begin(context);
        } else {
            self.publish(context);
        }
        self.wake_computers(context);
    }

    /// Everyone who is connected to a finished match has been shown its result.
    pub(super) fn note_who_knows_result(&mut self) {
        let finished = self.phase() == Phase::Finished;
        for chair in self.chairs.iter_mut().filter(|chair| chair.conn().is_some()) {
            if let Holder::Player { knows_result, .. } = &mut chair.holder {
                *knows_result = finished;
            }
        }
    }

    fn check_host(&self, player: PlayerId) -> Result<(), Refusal> {
        match self.phase() {
            _ if self.host != Some(player) => Err(Refusal::NotHost),
            Phase::Waiting => Ok(()),
            Phase::Playing | Phase::Finished => Err(Refusal::AlreadyBegun),
        }
    }

    /// Takes a seat from its player for good, leaving them word of a result that they never saw.
    pub(super) fn release(&mut self, context: &mut Context, seat: Seat) {
        let Holder::Player { id, knows_result, .. } = self.chairs[seat.index()].holder else {
            return;
        };
        let notice = self.result_notice(seat, &context.players).filter(|_| !knows_result);
        self.chairs[seat.index()] = Chair::new(match self.current {
            Some(_) => Holder::Gone(context.players.name(id)),
            None => Holder::Empty,
        });
        if self.host == Some(id) {
            let successor = self.players().next();
            self.host = successor;
        }
        self.changes.get_or_insert_default().push(id);
        let Some(player) = context.players.get_mut(id) else { return };
        player.forget_seat(self.code);
        if let Some(notice) = notice {
            player.add_notice(notice);
            context.store_player(id);
        }
    }
}
