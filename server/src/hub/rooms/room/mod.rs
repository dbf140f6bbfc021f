//! An ordinary room: seats that wait to be filled, then a match, then the offer of another.

mod requests;
mod seating;

use ironwake_shared::game::{Ending, Level, Outcome, Settings};
use ironwake_shared::protocol::{Code, OwnSeat, Phase, Proposals, RatingChange, Score};
use ironwake_shared::round::{Activity, Moment};
use ironwake_shared::{AnyGame, Seat, Text, games};

use super::recap::Recaps;
use super::{proposals, standing};
use crate::hub::context::Context;
use crate::hub::table::{Attendance, GameTable, MatchEvent, RoomDetails, SeatState};
use crate::rate_limiter::RateLimiter;
use crate::store::{PlayerId, RatedPlayer, SavedRoom, SeatOwner, Write};

const PROPOSALS_PER_MINUTE: u32 = 10;

pub(crate) struct Room {
    table: GameTable,
    details: RoomDetails,
    recaps: Recaps,
    new_proposals: RateLimiter,
    /// The round and the seats that it waited for, when the players' lists were last told.
    awaited: (u32, Vec<Seat>),
}

impl Room {
    /// A room whose first seat is empty, and whose others are too unless `computers` fill them.
    pub(crate) fn new(
        code: Code,
        game: &'static AnyGame,
        settings: Settings,
        public: bool,
        computers: Option<Level>,
    ) -> Self {
        let owner =
            |index| computers.filter(|_| index > 0).map_or(SeatOwner::Empty, SeatOwner::Computer);
        let seats = (0..settings.players()).map(owner).map(SeatState::new).collect();
        let details = RoomDetails { public, ..RoomDetails::default() };
        Self::of(GameTable::new(code, game, settings, seats), details, Recaps::default())
    }

    fn of(table: GameTable, details: RoomDetails, recaps: Recaps) -> Self {
        let new_proposals = RateLimiter::per_minute(PROPOSALS_PER_MINUTE);
        Self { table, details, recaps, new_proposals, awaited: Default::default() }
    }

    pub(crate) fn restore(
        cx: &mut Context,
        game: &'static AnyGame,
        mut saved: SavedRoom,
    ) -> anyhow::Result<Self> {
        let row = &mut saved.row;
        row.settings = row.settings.checked(&game.info)?;
        anyhow::ensure!(row.settings.players() == row.seats.len(), "its seats are damaged");
        let recaps = Recaps::restore(game, &saved)?;
        let (mut table, mut details) = GameTable::restore(cx, game, saved)?;
        if details.proposals.is_paused {
            proposals::set_paused(&mut details.proposals, &mut table, cx, true);
        }
        let mut room = Self::of(table, details, recaps);
        room.recaps.observe(&room.table);
        Ok(room)
    }

    /// Makes the room's first match a rated one, for players who will sit in this order.
    pub(crate) fn make_rated(&mut self, cx: &Context, players: impl Iterator<Item = PlayerId>) {
        let rated = |player| {
            let before = cx.ratings.of(player, self.table.game(), cx.now.unix);
            let change = RatingChange { before, after: None };
            RatedPlayer { player, bot: cx.players.is_bot(player), change }
        };
        self.details.rated_players = players.map(rated).collect();
    }

    pub(crate) fn table(&self) -> &GameTable {
        &self.table
    }

    pub(crate) fn parts_mut(&mut self) -> (&mut GameTable, &RoomDetails) {
        (&mut self.table, &self.details)
    }

    pub(crate) fn is_rated(&self) -> bool {
        self.details.is_rated()
    }

    /// Whether the lobby offers its free seats.
    pub(crate) fn is_listed(&self) -> bool {
        self.details.public
            && self.table.seats().first_free().is_some()
            && (self.is_attended() || self.is_slow())
    }

    /// Whether its match, or the one that is proposed to follow, is played over days.
    pub(crate) fn is_slow(&self) -> bool {
        self.details
            .proposals
            .next
            .as_ref()
            .map_or(self.table.settings(), |it| &it.settings)
            .is_slow()
    }

    pub(crate) fn own_seat(&self, player: PlayerId, cx: &Context) -> Option<OwnSeat> {
        let seat = self.table.seats().held_by(player)?;
        Some(standing::own_seat(&self.table, &self.details, seat, cx))
    }

    /// Whether the match waits for others than when this was last asked. Those who are all
    /// together in a quick match have no use for that.
    pub(crate) fn take_turn_change(&mut self) -> bool {
        let (seats, settings) = (self.table.seats(), self.table.settings());
        let is_quick = settings.clock().is_some() && !settings.is_slow();
        let is_together = is_quick && seats.conns().count() == seats.players().count();
        let Some(runner) = self.table.runner().filter(|_| !is_together) else { return false };
        let awaited =
            Seat::all(seats.len()).filter(|&it| runner.activity(it) == Activity::Planning);
        // A tick would be news several times a second.
        let awaited = (if settings.is_slow() { runner.round() } else { 0 }, awaited.collect());
        std::mem::replace(&mut self.awaited, awaited) != self.awaited
    }

    /// Whether the lobby offers its match to spectators.
    pub(crate) fn is_live(&self) -> bool {
        self.details.public && self.table.phase() == Phase::Playing && self.is_attended()
    }

    /// Whether nobody will come back. A match that only computers are left in is played out first.
    pub(crate) fn can_close(&self) -> bool {
        self.table.seats().players().next().is_none() && self.table.phase() != Phase::Playing
    }

    /// Whether this room would still count against `player`'s limit if they went elsewhere.
    pub(crate) fn counts_toward_limit(&self, player: PlayerId) -> bool {
        let seats = self.table.seats();
        seats.of(player).is_some_and(|seat| match self.table.phase() {
            _ if self.keeps_seat(seat) => true,
            Phase::Waiting => seats[seat].conn().is_none(),
            Phase::Playing => true,
            Phase::Finished => false,
        })
    }

    /// Keeps a line that `player` has said here, if the room is slow.
    pub(crate) fn keep_line(&mut self, cx: &mut Context, player: PlayerId, text: Text) {
        if self.table.settings().is_slow() {
            self.recaps.keep_line(cx, self.table.code(), player, text);
        }
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.lapses().map(|(_, at)| at).chain(self.table.deadline()).min()
    }

    /// Acts on whatever has run out: the match's clocks, or the grace for absent players.
    pub(crate) fn handle_timeout(&mut self, cx: &mut Context) {
        if self.table.send_spectator_count(cx, &self.details) && self.is_live() {
            self.table.mark_changed();
        }
        if self.table.phase() == Phase::Playing {
            return self.table.handle_timeout(cx);
        }
        let lapsed = Vec::from_iter(self.lapses().filter(|&(_, at)| at <= cx.now.moment));
        if !lapsed.is_empty() {
            lapsed.into_iter().for_each(|(seat, _)| self.release(cx, seat));
            self.advance(cx);
        }
    }

    pub(crate) fn handle_match_events(&mut self, cx: &mut Context) {
        while let Some(event) = self.table.poll_event() {
            match event {
                // They keep their seats, to see the end, but nobody needs their agreement now.
                MatchEvent::Left(..) if self.table.phase() == Phase::Playing => {
                    if proposals::settle(&mut self.details.proposals, &mut self.table, cx)
                        && self.table.phase() == Phase::Playing
                    {
                        self.table.publish(cx, &self.details);
                    }
                }
                MatchEvent::Left(..) => {}
                MatchEvent::Ended(outcome) => self.record_result(cx, &outcome),
            }
        }
        self.recaps.observe(&self.table);
    }

    fn record_result(&mut self, cx: &mut Context, outcome: &Outcome) {
        if outcome.ending != Ending::Abandoned {
            let (game, rated) = (self.table.game(), &mut self.details.rated_players);
            for row in cx.ratings.rate(game, rated, &outcome.verdicts, &cx.players, cx.now.unix) {
                cx.store(Write::Rating(row));
            }
        }
        self.details.score.count(outcome);
        self.details.proposals = Proposals::default();
        // Those who missed the end get their full time to come and see it.
        for state in self.table.seats_mut().iter_mut() {
            if let Attendance::Away(since, _) = &mut state.attendance {
                *since = cx.now.moment;
            }
        }
        self.note_who_knows_result();
        self.table.publish(cx, &self.details);
    }

    /// Moves on as far as the seats allow: from a finished match to waiting and from there to
    /// play, and shows the room as it then is.
    fn advance(&mut self, cx: &mut Context) {
        let declines =
            |it: &SeatState| matches!(it.owner, SeatOwner::Player { rematch: false, .. });
        let reopens = self.table.phase() == Phase::Finished
            && !self.table.seats().iter().any(|(_, it)| declines(it));
        // A room that is about to close leaves its spectators looking at the result.
        if reopens && !self.can_close() {
            self.table.clear_match();
            self.details.rated_players.clear();
            for SeatState { owner, .. } in self.table.seats_mut().iter_mut() {
                match *owner {
                    SeatOwner::Player { id, .. } => *owner = SeatOwner::new_player(id),
                    SeatOwner::Gone(_) => *owner = SeatOwner::Empty,
                    SeatOwner::Empty | SeatOwner::Computer(_) | SeatOwner::Challenged(_) => {}
                }
            }
            self.take_up_next();
        }
        let seats = self.table.seats();
        if seats.first_free().is_some() {
            self.details.score = Score::default();
        }
        let is_slow = self.table.settings().is_slow();
        let is_present =
            |it: &SeatState| it.conn().is_some() || (is_slow && it.owner.player().is_some());
        let is_ready = seats.iter().all(|(_, it)| is_present(it) || it.is_computer());
        if is_ready && self.table.phase() == Phase::Waiting {
            self.table.begin_match(cx, &self.details);
        } else {
            self.table.publish(cx, &self.details);
        }
    }

    /// Changes to the game that was proposed. A stored proposal may be of an earlier release's.
    fn take_up_next(&mut self) {
        if let Some(next) = self.details.proposals.next.take()
            && let Ok(game) = games::find(&next.game)
            && let Ok(settings) = game.upgrade_settings(next.settings).checked(&game.info)
        {
            self.table.set_game(game);
            self.set_settings(settings);
        }
    }

    /// `settings` must have a seat for each player.
    fn set_settings(&mut self, settings: Settings) {
        if settings.players() != self.table.seats().len() {
            self.table.seats_mut().resize(settings.players());
            self.details.score = Score::default();
        }
        self.table.set_settings(settings);
    }

    fn is_attended(&self) -> bool {
        self.table.seats().conns().next().is_some()
    }
}
