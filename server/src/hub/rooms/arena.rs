//! The arena: a room whose seats change hands during a game, and where one game follows another.
//!
//! Its seats are those of its present game. Each is a player's who is in play, or else gone. With
//! nobody to play, it has neither seats nor a game.

use std::time::Duration;

use ironwake_shared::game::{Departure, Settings, Verdict};
use ironwake_shared::protocol::{Code, Phase};
use ironwake_shared::round::Submission;
use ironwake_shared::{AnyGame, Seat};

use crate::hub::context::{Caller, Context};
use crate::hub::refusal::{Refusal, Result};
use crate::hub::table::{Attendance, Exit, GameTable, MatchEvent, RoomDetails, SeatState, Seats};
use crate::store::{PlayerId, SavedRoom, SeatOwner, Write};

/// How long a dropped player's seat is safe from a newcomer who finds no other.
const SEAT_SAFE: Duration = Duration::from_secs(30);

pub(crate) struct Arena {
    table: GameTable,
    /// They never change: it is public, and has no host, ratings or running score.
    details: RoomDetails,
}

impl Arena {
    /// An empty arena. Its `settings` must be open ones.
    pub(super) fn new(
        cx: &mut Context,
        code: Code,
        game: &'static AnyGame,
        settings: Settings,
    ) -> Self {
        let mut table = GameTable::new(code, game, settings, Seats::default());
        let details = RoomDetails { public: true, ..RoomDetails::default() };
        table.publish(cx, &details);
        Self { table, details }
    }

    /// Restoring its match checks the seats against it.
    pub(super) fn restore(
        cx: &mut Context,
        game: &'static AnyGame,
        saved: SavedRoom,
    ) -> anyhow::Result<Self> {
        GameTable::restore(cx, game, saved).map(|(table, details)| Self { table, details })
    }

    pub(super) fn table(&self) -> &GameTable {
        &self.table
    }

    pub(super) fn parts_mut(&mut self) -> (&mut GameTable, &RoomDetails) {
        (&mut self.table, &self.details)
    }

    /// Ends any game that is played by other settings than these, and takes them for the next.
    pub(super) fn apply_settings(&mut self, cx: &mut Context, settings: Settings) {
        if *self.table.settings() != settings {
            self.end_game(cx);
            self.table.set_settings(settings);
            self.table.publish(cx, &self.details);
        }
    }

    /// Takes everybody out of the game, with their scores.
    pub(super) fn end_game(&mut self, cx: &mut Context) {
        let seats = Seat::all(self.table.seats().len()).collect();
        self.table.play(cx, |runner, now| runner.handle_eviction(now, seats));
        self.handle_match_events(cx);
    }

    /// Sees that there is a seat for `player`, if need be by taking one from somebody who is away.
    pub(crate) fn evict_if_full(&mut self, cx: &mut Context, player: PlayerId) -> Result {
        let (seats, runner) = (self.table.seats(), self.table.runner());
        if runner.is_some_and(|it| it.vacancy().is_none()) && seats.of(player).is_none() {
            let evictable = seats.iter().filter_map(|(seat, it)| match it.attendance {
                Attendance::Connected(_) => None,
                Attendance::Away(since, Exit::Dropped) => Some((since + SEAT_SAFE, seat)),
                Attendance::Away(since, Exit::Left) => Some((since, seat)),
            });
            let first = evictable.min().filter(|&(from, _)| from <= cx.now.moment);
            let (_, seat) = first.ok_or(Refusal::ArenaFull(seats.len()))?;
            self.table.play(cx, |runner, now| runner.handle_eviction(now, vec![seat]));
        }
        Ok(())
    }

    /// Puts a player back in their seat, or else in a [vacant](Self::evict_if_full) one.
    pub(super) fn enter(&mut self, cx: &mut Context, Caller { conn, player }: Caller) {
        let state = SeatState {
            owner: SeatOwner::new_player(player),
            attendance: Attendance::Connected(conn),
        };
        cx.players.note_seat(player, self.table.code());
        let Some((id, runner)) = self.table.match_id().zip(self.table.runner()) else {
            *self.table.seats_mut() = Seats::from_iter([state]);
            return self.table.begin_match(cx, &self.details);
        };
        let own = self.table.seats().of(player);
        let Some(seat) = own.or(runner.vacancy()) else { return };
        self.table.seats_mut().put(seat, state);
        // Everybody has the name before they see it in the game.
        self.table.publish(cx, &self.details);
        let name = self.table.seats().names(&cx.players).find(|&(other, _)| other == seat);
        if let Some((_, name)) = name.filter(|_| own.is_none()) {
            cx.store(Write::Joiner { id, seat, player, name: name.clone() });
            // Or a crash would bring back the last orders of the seat's earlier owner.
            let submission = Submission { round: 0, orders: None, ready: false };
            cx.store(Write::orders(id, seat, &submission));
            self.table.play(cx, |runner, now| runner.handle_join(now, seat, name));
        }
        self.table.note_arrival(cx, seat);
    }

    /// The seat stays in play, for its player to come back to.
    pub(super) fn exit(&mut self, cx: &mut Context, seat: Seat, exit: Exit) {
        self.table.note_exit(cx, seat, exit);
        self.table.publish(cx, &self.details);
    }

    pub(super) fn handle_timeout(&mut self, cx: &mut Context) {
        if self.table.send_spectator_count(cx, &self.details) {
            self.table.mark_changed();
        }
        self.table.handle_timeout(cx);
    }

    /// It may replace the game and the seats, so it must come last in any update.
    pub(super) fn handle_match_events(&mut self, cx: &mut Context) {
        while let Some(event) = self.table.poll_event() {
            match event {
                MatchEvent::Left(seats, why) => self.free_seats(cx, seats, why),
                MatchEvent::Ended(outcome) => {
                    for (seat, state) in self.table.seats().iter() {
                        if let Some((player, score)) = state.owner.player().zip(outcome.score(seat))
                        {
                            let has_won = outcome.verdict(seat) == Some(Verdict::Win);
                            self.credit(cx, player, score.points, has_won);
                        }
                    }
                    self.table.publish(cx, &self.details);
                }
            }
        }
        if self.table.phase() == Phase::Finished {
            self.start_next_game(cx);
        }
    }

    /// Resigning forfeits the score, or it would be a free way to a fresh start.
    fn free_seats(&mut self, cx: &mut Context, seats: Vec<(Seat, Option<u32>)>, why: Departure) {
        for (seat, points) in seats {
            let Some(player) = self.table.seats()[seat].owner.player() else { continue };
            if let Some(points) = points.filter(|_| why != Departure::Resigned) {
                self.credit(cx, player, points, false);
            }
            self.table.seats_mut()[seat] = SeatState::new(SeatOwner::Gone(cx.players.name(player)));
            self.table.unseat(cx, player);
        }
        self.table.publish(cx, &self.details);
    }

    fn credit(&self, cx: &mut Context, player: PlayerId, points: u32, has_won: bool) {
        let Some(player) = cx.players.row(player) else { return };
        for row in cx.points.credit(self.table.game(), player, points, has_won, cx.now.unix) {
            cx.store(Write::Points(row));
        }
    }

    /// Begins a game with those who are connected, if any are.
    fn start_next_game(&mut self, cx: &mut Context) {
        for player in self.table.seats_mut().remove_disconnected() {
            self.table.unseat(cx, player);
        }
        self.table.clear_match();
        match self.table.seats().len() {
            0 => self.table.publish(cx, &self.details),
            _ => self.table.begin_match(cx, &self.details),
        }
    }
}
