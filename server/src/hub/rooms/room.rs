//! An ordinary room: seats that wait to be filled, then a match, then the offer of another.

use std::time::Duration;

use ironwake_shared::game::{Ending, Level, Outcome, Settings, Verdict};
use ironwake_shared::protocol::{Code, Phase, RatingChange, Score};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, Seat, Text};

use crate::hub::context::{Caller, Context};
use crate::hub::players::Players;
use crate::hub::refusal::{Refusal, Result};
use crate::hub::table::{Attendance, Exit, GameTable, MatchEvent, RoomDetails, SeatState};
use crate::store::{PlayerId, RatedPlayer, SavedRoom, SeatOwner, Write};

/// How long a seat is kept for a dropped player before and after a match.
const GRACE: Duration = Duration::from_secs(5 * 60);

pub(crate) struct Room {
    table: GameTable,
    details: RoomDetails,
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
        Self { table: GameTable::new(code, game, settings, seats), details }
    }

    pub(super) fn restore(
        cx: &mut Context,
        game: &'static AnyGame,
        mut saved: SavedRoom,
    ) -> anyhow::Result<Self> {
        let row = &mut saved.row;
        row.settings = row.settings.checked(&game.info)?;
        anyhow::ensure!(row.settings.players() == row.seats.len(), "its seats are damaged");
        GameTable::restore(cx, game, saved).map(|(table, details)| Self { table, details })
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

    pub(super) fn parts_mut(&mut self) -> (&mut GameTable, &RoomDetails) {
        (&mut self.table, &self.details)
    }

    pub(super) fn is_rated(&self) -> bool {
        self.details.is_rated()
    }

    /// Whether the lobby offers its free seats.
    pub(super) fn is_listed(&self) -> bool {
        self.details.public && self.table.seats().first_free().is_some() && self.is_attended()
    }

    /// Whether the lobby offers its match to spectators.
    pub(super) fn is_live(&self) -> bool {
        self.details.public && self.table.phase() == Phase::Playing && self.is_attended()
    }

    /// Whether nobody will come back. A match that only computers are left in is played out first.
    pub(super) fn can_close(&self) -> bool {
        self.table.seats().players().next().is_none() && self.table.phase() != Phase::Playing
    }

    /// Whether this room would still count against `player`'s limit if they went elsewhere.
    pub(super) fn counts_toward_limit(&self, player: PlayerId) -> bool {
        let seats = self.table.seats();
        match self.table.phase() {
            Phase::Waiting => seats.of(player).is_some_and(|seat| seats[seat].conn().is_none()),
            Phase::Playing => true,
            Phase::Finished => false,
        }
    }

    /// Puts a player in their own seat, or else in a free one.
    pub(super) fn enter(&mut self, cx: &mut Context, Caller { conn, player }: Caller) {
        let seats = self.table.seats();
        let Some(seat) = seats.of(player).or(seats.first_free()) else { return };
        // What happened before they came belongs in their snapshot, not in updates ahead of it.
        self.table.run_clocks(cx);
        self.handle_match_events(cx);
        let state = &mut self.table.seats_mut()[seat];
        if state.owner == SeatOwner::Empty {
            state.owner = SeatOwner::new_player(player);
        }
        state.attendance = Attendance::Connected(conn);
        self.details.host.get_or_insert(player);
        cx.players.note_seat(player, self.table.code());
        self.note_who_knows_result();
        let rejoins = self.table.phase() != Phase::Waiting;
        self.advance(cx);
        if rejoins {
            self.table.note_arrival(cx, seat);
        }
    }

    pub(super) fn exit(&mut self, cx: &mut Context, seat: Seat, exit: Exit) {
        self.table.note_exit(cx, seat, exit);
        self.handle_match_events(cx);
        if exit == Exit::Left && !self.table.is_in_play(seat) {
            self.release(cx, seat);
        }
        self.advance(cx);
    }

    /// Takes `player`'s seat from them for good. They must be out of any match.
    pub(super) fn remove_player(&mut self, cx: &mut Context, player: PlayerId) {
        if let Some(seat) = self.table.seats().of(player) {
            self.release(cx, seat);
            self.advance(cx);
        }
    }

    pub(crate) fn configure(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        settings: &Settings,
        public: bool,
    ) -> Result {
        self.check_host(player)?;
        let settings = settings.checked(&self.table.game().info)?;
        let seats = self.table.seats_mut();
        let players = seats.players().count();
        if settings.players() < players {
            return Err(Refusal::TooFewSeats(players));
        } else if settings.players() != seats.len() {
            seats.resize(settings.players());
            self.details.score = Score::default();
        }
        self.table.set_settings(settings);
        self.details.public = public;
        self.advance(cx);
        Ok(())
    }

    pub(crate) fn seat_computer(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        seat: Seat,
        level: Option<Level>,
    ) -> Result {
        self.check_host(player)?;
        let seats = self.table.seats_mut();
        seats.get(seat).filter(|it| it.owner.player().is_none()).ok_or(Refusal::SeatTaken)?;
        seats[seat].owner = level.map_or(SeatOwner::Empty, SeatOwner::Computer);
        self.details.score = Score::default();
        self.advance(cx);
        Ok(())
    }

    pub(crate) fn ask_rematch(&mut self, cx: &mut Context, player: PlayerId) -> Result {
        let seat = self.table.seats().of(player).filter(|_| self.table.phase() == Phase::Finished);
        let seat = seat.ok_or(Refusal::NotFinished)?;
        if let SeatOwner::Player { rematch, .. } = &mut self.table.seats_mut()[seat].owner {
            *rematch = true;
        }
        self.advance(cx);
        Ok(())
    }

    /// Gives up any solo match in progress, and begins another in the same room.
    pub(crate) fn restart(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        settings: &Settings,
    ) -> Result {
        let settings = settings.checked(&self.table.game().info)?;
        if !(self.table.settings().is_solo() && settings.is_solo()) {
            return Err(Refusal::NotSolo);
        }
        if self.table.phase() == Phase::Playing {
            self.table.resign(cx, player)?;
            self.handle_match_events(cx);
        }
        self.table.set_settings(settings);
        self.ask_rematch(cx, player)
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.lapses().map(|(_, at)| at).chain(self.table.deadline()).min()
    }

    /// Acts on whatever has run out: the match's clocks, or the grace for absent players.
    pub(super) fn handle_timeout(&mut self, cx: &mut Context) {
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

    pub(super) fn handle_match_events(&mut self, cx: &mut Context) {
        while let Some(event) = self.table.poll_event() {
            match event {
                // They keep their seats, to see the end.
                MatchEvent::Left(..) => {}
                MatchEvent::Ended(outcome) => self.record_result(cx, &outcome),
            }
        }
    }

    fn record_result(&mut self, cx: &mut Context, outcome: &Outcome) {
        if outcome.ending != Ending::Abandoned {
            let (game, rated) = (self.table.game(), &mut self.details.rated_players);
            for row in cx.ratings.rate(game, rated, &outcome.verdicts, &cx.players, cx.now.unix) {
                cx.store(Write::Rating(row));
            }
        }
        self.details.score.count(outcome);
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
                    SeatOwner::Empty | SeatOwner::Computer(_) => {}
                }
            }
        }
        let seats = self.table.seats();
        if seats.first_free().is_some() {
            self.details.score = Score::default();
        }
        let is_ready = seats.iter().all(|(_, it)| it.conn().is_some() || it.is_computer());
        if is_ready && self.table.phase() == Phase::Waiting {
            self.table.begin_match(cx, &self.details);
        } else {
            self.table.publish(cx, &self.details);
        }
    }

    fn is_attended(&self) -> bool {
        self.table.seats().conns().next().is_some()
    }

    fn check_host(&self, player: PlayerId) -> Result {
        match self.table.phase() {
            _ if self.details.host != Some(player) => Err(Refusal::NotHost),
            Phase::Waiting => Ok(()),
            Phase::Playing | Phase::Finished => Err(Refusal::AlreadyBegun),
        }
    }

    /// When each absent player's seat is given up. During a match, its own clocks decide.
    fn lapses(&self) -> impl Iterator<Item = (Seat, Moment)> {
        let seats = (self.table.phase() != Phase::Playing).then(|| self.table.seats().iter());
        seats.into_iter().flatten().filter_map(|(seat, it)| match it.attendance {
            Attendance::Away(since, _) if it.owner.player().is_some() => {
                Some((seat, since + GRACE))
            }
            _ => None,
        })
    }

    /// Everyone who is connected to a finished match has been shown its result.
    fn note_who_knows_result(&mut self) {
        let finished = self.table.phase() == Phase::Finished;
        for state in self.table.seats_mut().iter_mut().filter(|it| it.conn().is_some()) {
            if let SeatOwner::Player { knows_result, .. } = &mut state.owner {
                *knows_result = finished;
            }
        }
    }

    /// Takes a seat from its player for good, leaving them a notice of a result that they never saw.
    fn release(&mut self, cx: &mut Context, seat: Seat) {
        let SeatOwner::Player { id, knows_result, .. } = self.table.seats()[seat].owner else {
            return;
        };
        if let Some(notice) = self.result_notice(seat, &cx.players).filter(|_| !knows_result) {
            cx.players.add_notice(id, notice);
            cx.store_player(id);
        }
        self.table.seats_mut()[seat] = SeatState::new(match self.table.phase() {
            Phase::Waiting => SeatOwner::Empty,
            Phase::Playing | Phase::Finished => SeatOwner::Gone(cx.players.name(id)),
        });
        if self.details.host == Some(id) {
            self.details.host = self.table.seats().players().next();
        }
        self.table.unseat(cx, id);
    }

    /// How the match ended, for a player in `seat` who was not there to see it.
    fn result_notice(&self, seat: Seat, players: &Players) -> Option<Text> {
        let outcome = self.table.runner()?.outcome()?;
        let result = match outcome.verdict(seat)? {
            _ if outcome.ending == Ending::Abandoned => "was abandoned",
            Verdict::Win => "ended in a win for you",
            Verdict::Loss => "ended in a loss for you",
            Verdict::Draw => "ended in a draw",
        };
        let others = self.table.seats().names(players).filter(|&(other, _)| other != seat);
        let others = Vec::from_iter(others.map(|(_, name)| name.to_string())).join(", ");
        let rating = self.details.rated_players.get(seat.index()).and_then(|it| {
            Some(format!(" Your rating went from {} to {}.", it.change.before, it.change.after?))
        });
        let (title, rating) = (self.table.game().info.title, rating.unwrap_or_default());
        Some(format!("While you were away, {title} against {others} {result}.{rating}").into())
    }
}
