//! Taking and leaving the seats of a room, and how long they are kept.

use std::time::Duration;

use ironwake_shared::Seat;
use ironwake_shared::protocol::{Phase, ServerMessage};
use ironwake_shared::round::Moment;

use super::Room;
use crate::hub::context::{Caller, Context};
use crate::hub::refusal::{Refusal, Result};
use crate::hub::rooms::standing;
use crate::hub::table::{Attendance, Exit, SeatState};
use crate::store::{PlayerId, SeatOwner};

/// How long a seat is kept for a dropped player before and after a match.
const GRACE: Duration = Duration::from_secs(5 * 60);
/// The same in a slow room, for a player who waits for others or has yet to see the result.
const SLOW_GRACE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

impl Room {
    /// Keeps the second seat for a player who is challenged.
    pub(crate) fn keep_seat_for(&mut self, cx: &mut Context, player: PlayerId) {
        self.table.seats_mut().put(Seat(1), SeatState::new(SeatOwner::Challenged(player)));
        cx.players.note_seat(player, self.table.code());
    }

    /// Puts a player in their own seat, or else in a free one.
    pub(crate) fn enter(&mut self, cx: &mut Context, Caller { conn, player }: Caller) {
        let seats = self.table.seats();
        let Some(seat) = seats.held_by(player).or(seats.first_free()) else { return };
        // What happened before they came belongs in their snapshot, not in updates ahead of it.
        self.table.run_clocks(cx);
        self.handle_match_events(cx);
        let state = &mut self.table.seats_mut()[seat];
        if state.owner.player().is_none() {
            state.owner = SeatOwner::new_player(player);
        }
        state.attendance = Attendance::Connected(conn);
        self.details.host.get_or_insert(player);
        cx.players.note_seat(player, self.table.code());
        self.note_who_knows_result();
        let rejoins = self.table.phase() != Phase::Waiting;
        let last_visit = self.details.visits.iter().find(|it| it.player == player).copied();
        if let Some(recap) = self.recaps.take(cx, seat, last_visit) {
            cx.send(conn, ServerMessage::Recap(recap));
        }
        self.note_visit(seat);
        self.advance(cx);
        if rejoins {
            self.table.note_arrival(cx, seat);
        }
    }

    pub(crate) fn exit(&mut self, cx: &mut Context, seat: Seat, exit: Exit) {
        self.table.note_exit(cx, seat, exit);
        self.handle_match_events(cx);
        self.note_visit(seat);
        if exit == Exit::Left && !self.table.is_in_play(seat) && !self.keeps_seat(seat) {
            self.release(cx, seat);
        }
        self.advance(cx);
    }

    /// Takes `player`'s seat from them for good. They must be out of any match.
    pub(crate) fn remove_player(&mut self, cx: &mut Context, player: PlayerId) {
        if let Some(seat) = self.table.seats().held_by(player) {
            self.release(cx, seat);
            self.advance(cx);
        }
    }

    /// Gives up `player`'s seat in a waiting room. If that declines a challenge, returns whose.
    pub(crate) fn give_up_seat(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
    ) -> Result<Option<PlayerId>> {
        let seats = self.table.seats();
        seats
            .held_by(player)
            .filter(|_| self.table.phase() == Phase::Waiting)
            .ok_or(Refusal::CannotGiveUp)?;
        let challenger = self.details.host.filter(|_| seats.challenged() == Some(player));
        if let Some(challenger) = challenger {
            let (title, name) = (self.table.game().info.title, cx.players.name(player));
            cx.players.add_notice(
                challenger,
                format!("Your challenge to {title} against {name} was declined.").into(),
            );
            cx.store_player(challenger);
        }
        self.remove_player(cx, player);
        let is_alone = self.table.seats().players().count() == 1 && !self.is_attended();
        if let Some(challenger) = challenger.filter(|_| is_alone) {
            self.remove_player(cx, challenger);
        }
        Ok(challenger)
    }

    /// Whether the player in `seat` waits for a slow match, and so need not stay for it.
    pub(super) fn keeps_seat(&self, seat: Seat) -> bool {
        let has_asked =
            matches!(self.table.seats()[seat].owner, SeatOwner::Player { rematch: true, .. });
        self.is_slow() && (self.table.phase() == Phase::Waiting || has_asked)
    }

    /// Notes that the player in `seat` has seen all that a slow room has to show.
    fn note_visit(&mut self, seat: Seat) {
        let (seats, visits) = (self.table.seats(), &mut self.details.visits);
        visits.retain(|it| seats.of(it.player).is_some_and(|other| other != seat));
        let player = seats[seat].owner.player().filter(|_| self.table.settings().is_slow());
        visits.extend(player.map(|player| self.recaps.visit(player)));
    }

    /// When each absent player's seat is given up. During a match, its own clocks decide.
    pub(super) fn lapses(&self) -> impl Iterator<Item = (Seat, Moment)> {
        let seats = (self.table.phase() != Phase::Playing).then(|| self.table.seats().iter());
        seats.into_iter().flatten().filter_map(|(seat, it)| match (it.attendance, &it.owner) {
            (Attendance::Away(since, _), SeatOwner::Player { knows_result, .. }) => {
                let is_slow =
                    self.keeps_seat(seat) || (self.table.settings().is_slow() && !knows_result);
                Some((seat, since + if is_slow { SLOW_GRACE } else { GRACE }))
            }
            _ => None,
        })
    }

    /// Everyone who is connected to a finished match has been shown its result.
    pub(super) fn note_who_knows_result(&mut self) {
        let finished = self.table.phase() == Phase::Finished;
        for state in self.table.seats_mut().iter_mut().filter(|it| it.conn().is_some()) {
            if let SeatOwner::Player { knows_result, .. } = &mut state.owner {
                *knows_result = finished;
            }
        }
    }

    /// Takes a seat from its player for good, leaving them a notice of a result that they never saw.
    pub(super) fn release(&mut self, cx: &mut Context, seat: Seat) {
        let owner = &self.table.seats()[seat].owner;
        let Some(id) = owner.holder() else { return };
        if let SeatOwner::Player { knows_result: false, .. } = owner
            && let Some(notice) =
                standing::result_notice(&self.table, &self.details, seat, &cx.players)
        {
            cx.players.add_notice(id, notice);
            cx.store_player(id);
        }
        self.table.seats_mut()[seat] = SeatState::new(match self.table.phase() {
            Phase::Waiting => SeatOwner::Empty,
            Phase::Playing | Phase::Finished => SeatOwner::Gone(cx.players.name(id)),
        });
        self.table.unseat(cx, id);
        if self.details.host == Some(id) {
            let seats = self.table.seats();
            self.details.host = seats.players().next();
            // A challenge ends with its challenger.
            if let Some(kept) = seats.challenged().and_then(|it| seats.held_by(it)) {
                self.release(cx, kept);
            }
        }
    }
}
