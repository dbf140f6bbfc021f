//! The room that is the arena: seats change hands during a game, and one game follows another.
//!
//! Its chairs are the seats of its present game. Each is a player's whose agent is in play, or else
//! gone. With nobody to play, it has neither chairs nor a game.

use std::time::Duration;

use ironwake_shared::game::{Departure, Outcome, Settings, Verdict};
use ironwake_shared::protocol::{Code, Phase};
use ironwake_shared::round::{Moment, Submission};
use ironwake_shared::{AnyGame, Seat};

use super::{Chair, Exit, Link, Room};
use crate::hub::Context;
use crate::hub::refusal::Refusal;
use crate::hub::requests::Caller;
use crate::store::{Holder, PlayerId, Write};

/// How long a dropped player's seat is safe from a newcomer who finds no other.
const SEAT_SAFE: Duration = Duration::from_secs(30);

impl Chair {
    /// From when a newcomer may have it.
    fn yields_at(&self) -> Option<Moment> {
        match self.link {
            Link::Connected(_) => None,
            Link::Absent(since) => Some(since + SEAT_SAFE),
            Link::Elsewhere(since) => Some(since),
        }
    }
}

impl Room {
    /// An empty arena. Its `settings` must be open ones.
    pub(in crate::hub) fn arena(
        context: &mut Context,
        code: Code,
        game: &'static AnyGame,
        settings: Settings,
    ) -> Self {
        let mut room = Self { chairs: Vec::new(), ..Self::new(code, game, settings, true, None) };
        room.publish(context);
        room
    }

    pub(in crate::hub) fn is_arena(&self) -> bool {
        self.settings.is_open()
    }

    /// Ends any game that is played by other settings than these, and takes them for the next.
    pub(in crate::hub) fn refit_arena(&mut self, context: &mut Context, settings: Settings) {
        if self.settings != settings {
            let seats = Seat::all(self.chairs.len()).collect();
            self.play(context, |runner, now| runner.handle_eviction(now, seats));
            self.turn_over(context);
            self.settings = settings;
            self.publish(context);
        }
    }

    /// Leaves an ordinary room with nobody in it, which is spent.
    pub(in crate::hub) fn close_arena(&mut self, context: &mut Context) {
        self.refit_arena(context, Settings::new(&self.game.info));
    }

    /// Sees that there is a seat for `player`, if need be by taking one from somebody who is away.
    pub(in crate::hub) fn make_way(
        &mut self,
        context: &mut Context,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let is_full = self.current.as_ref().is_some_and(|it| it.runner.vacancy().is_none());
        if is_full && self.seat_of(player).is_none() {
            let yielding = self.seats().filter_map(|(seat, it)| Some((it.yields_at()?, seat)));
            let first = yielding.min().filter(|&(at, _)| at <= context.now.moment);
            let (_, seat) = first.ok_or(Refusal::ArenaFull(self.chairs.len()))?;
            self.play(context, |runner, now| runner.handle_eviction(now, vec![seat]));
        }
        Ok(())
    }

    /// Puts a player back in their seat, or else in the one that [`make_way`](Self::make_way) saw to.
    pub(in crate::hub) fn enter_arena(&mut self, context: &mut Context, caller: Caller) {
        let Caller { conn, player } = caller;
        let chair = Chair { holder: Holder::new_player(player), link: Link::Connected(conn) };
        context.players.get_mut(player).into_iter().for_each(|it| it.note_seat(self.code));
        let Some(current) = &self.current else {
            self.chairs = vec![chair];
            return self.begin(context);
        };
        let (id, own) = (current.id, self.seat_of(player));
        let Some(seat) = own.or(current.runner.vacancy()) else { return };
        match self.chairs.get_mut(seat.index()) {
            Some(earlier) => *earlier = chair,
            None => self.chairs.push(chair),
        }
        // Everybody has the name before they see the agent.
        self.publish(context);
        let name = self.names(&context.players).find(|&(other, _)| other == seat);
        if let Some((_, name)) = name.filter(|_| own.is_none()) {
            context.store(Write::Joiner { id, seat, player, name: name.clone() });
            // Or a crash would bring back the last orders of the seat's earlier holder.
            let submission = Submission { round: 0, orders: None, ready: false };
            context.store(Write::Orders { id, seat, submission });
            self.play(context, |runner, now| runner.handle_join(now, seat, name));
        }
        self.play(context, |runner, now| runner.handle_arrival(now, seat));
        self.store_clocks(context);
    }

    /// Leaves the agent in play, for its player to come back to.
    pub(super) fn leave_arena(&mut self, context: &mut Context, seat: Seat, exit: Exit) {
        self.chairs[seat.index()].link = match exit {
            Exit::Left => Link::Elsewhere(context.now.moment),
            Exit::Dropped => Link::Absent(context.now.moment),
        };
        self.play(context, |runner, now| runner.handle_absence(now, seat));
        self.store_clocks(context);
        self.publish(context);
    }

    /// Frees seats that have just gone out of the game. Resigning forfeits the score, or it would be
    /// a free way to a fresh agent.
    pub(super) fn see_off(&mut self, context: &mut Context, seats: &[Seat], why: Departure) {
        let scores = self.current.as_ref().and_then(|it| it.runner.scores()).unwrap_or_default();
        for seat in seats {
            let Some(player) = self.chairs[seat.index()].holder.player() else { continue };
            if let Some(score) = scores.get(seat.index()).filter(|_| why != Departure::Resigned) {
                context.credit(self.game, player, score.points, false);
            }
            self.chairs[seat.index()] = Chair::new(Holder::Gone(context.players.name(player)));
            self.unseat(context, player);
        }
        self.publish(context);
    }

    /// Credits those who were in the game that has just ended.
    pub(super) fn award_points(&self, context: &mut Context, outcome: &Outcome) {
        for (seat, chair) in self.seats() {
            if let Some((player, score)) = chair.holder.player().zip(outcome.score(seat)) {
                let has_won = outcome.verdict(seat) == Some(Verdict::Win);
                context.credit(self.game, player, score.points, has_won);
            }
        }
    }

    /// If the arena's game is over, begins the next with those who are connected.
    pub(in crate::hub) fn turn_over(&mut self, context: &mut Context) {
        if !self.is_arena() || self.phase() != Phase::Finished {
            return;
        }
        let gone: Vec<_> = self.chairs.extract_if(.., |chair| chair.conn().is_none()).collect();
        for player in gone.iter().filter_map(|chair| chair.holder.player()) {
            self.unseat(context, player);
        }
        self.current = None;
        if self.chairs.is_empty() { self.publish(context) } else { self.begin(context) }
    }

    fn unseat(&mut self, context: &mut Context, player: PlayerId) {
        context.players.get_mut(player).into_iter().for_each(|it| it.forget_seat(self.code));
        self.changes.get_or_insert_default().push(player);
    }
}
