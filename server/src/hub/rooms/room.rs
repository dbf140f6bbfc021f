//! An ordinary room: seats that wait to be filled, then a match, then the offer of another.

use std::time::Duration;

use ironwake_shared::game::{Ending, Level, Outcome, Settings};
use ironwake_shared::protocol::{
    Code, NextMatch, OwnSeat, Phase, Proposal, Proposals, RatingChange, Score, ServerMessage,
};
use ironwake_shared::round::{Activity, Moment};
use ironwake_shared::{AnyGame, Seat, Text, games};

use super::recap::Recaps;
use super::{proposals, standing};
use crate::hub::context::{Caller, Context};
use crate::hub::refusal::{Refusal, Result};
use crate::hub::table::{Attendance, Exit, GameTable, MatchEvent, RoomDetails, SeatState};
use crate::rate_limiter::RateLimiter;
use crate::store::{PlayerId, RatedPlayer, SavedRoom, SeatOwner, Write};

/// How long a seat is kept for a dropped player before and after a match.
const GRACE: Duration = Duration::from_secs(5 * 60);
/// The same in a slow room, for a player who waits for others or has yet to see the result.
const SLOW_GRACE: Duration = Duration::from_secs(7 * 24 * 60 * 60);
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

    pub(super) fn restore(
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

    /// Keeps the second seat for a player who is challenged.
    pub(crate) fn keep_seat_for(&mut self, cx: &mut Context, player: PlayerId) {
        self.table.seats_mut().put(Seat(1), SeatState::new(SeatOwner::Challenged(player)));
        cx.players.note_seat(player, self.table.code());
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

    pub(super) fn own_seat(&self, player: PlayerId, cx: &Context) -> Option<OwnSeat> {
        let seat = self.table.seats().held_by(player)?;
        Some(standing::own_seat(&self.table, &self.details, seat, cx))
    }

    /// Whether the match waits for others than when this was last asked. Those who are all
    /// together in a quick match have no use for that.
    pub(super) fn take_turn_change(&mut self) -> bool {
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
        seats.of(player).is_some_and(|seat| match self.table.phase() {
            _ if self.keeps_seat(seat) => true,
            Phase::Waiting => seats[seat].conn().is_none(),
            Phase::Playing => true,
            Phase::Finished => false,
        })
    }

    /// Puts a player in their own seat, or else in a free one.
    pub(super) fn enter(&mut self, cx: &mut Context, Caller { conn, player }: Caller) {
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

    pub(super) fn exit(&mut self, cx: &mut Context, seat: Seat, exit: Exit) {
        self.table.note_exit(cx, seat, exit);
        self.handle_match_events(cx);
        self.note_visit(seat);
        if exit == Exit::Left && !self.table.is_in_play(seat) && !self.keeps_seat(seat) {
            self.release(cx, seat);
        }
        self.advance(cx);
    }

    /// Takes `player`'s seat from them for good. They must be out of any match.
    pub(super) fn remove_player(&mut self, cx: &mut Context, player: PlayerId) {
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

    /// Proposes something in the match, or agrees to it.
    pub(crate) fn propose(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        proposal: Proposal,
    ) -> Result {
        let seat = self.table.seat_in_play(player)?;
        proposals::check(&self.table, cx, proposal)?;
        let is_in_force = proposal == Proposal::Pause && self.details.proposals.is_paused;
        let agreed = self.details.proposals.agreed_mut(proposal);
        if is_in_force || agreed.contains(&seat) {
            return Ok(());
        } else if agreed.is_empty() && !self.new_proposals.try_spend(cx.now.moment) {
            return Err(Refusal::TooManyProposals);
        }
        agreed.push(seat);
        proposals::settle(&mut self.details.proposals, &mut self.table, cx);
        // The result shows the room.
        if self.table.phase() == Phase::Playing {
            self.table.publish(cx, &self.details);
        }
        Ok(())
    }

    /// Declines or withdraws `proposal`, or ends a pause.
    pub(crate) fn reject(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        proposal: Proposal,
    ) -> Result {
        self.table.seat_in_play(player)?;
        let before = self.details.proposals.clone();
        self.details.proposals.agreed_mut(proposal).clear();
        if proposal == Proposal::Pause && before.is_paused {
            proposals::set_paused(&mut self.details.proposals, &mut self.table, cx, false);
        }
        if self.details.proposals != before {
            self.table.publish(cx, &self.details);
        }
        Ok(())
    }

    /// Asks for a rematch of another kind, and takes back everyone else's wish for one.
    pub(crate) fn propose_next(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        game: &'static AnyGame,
        settings: Settings,
    ) -> Result {
        let by = self.seat_after_match(player)?;
        let seats = self.table.seats();
        let bot = seats.players().find(|&id| id != player && cx.players.is_bot(id));
        if let Some(bot) = bot.filter(|_| game.info.id != self.table.game().info.id) {
            return Err(Refusal::BotCannotSwitch(cx.players.name(bot)));
        } else if settings.players() < seats.players().count() {
            return Err(Refusal::TooFewSeats(seats.players().count()));
        } else if !self.new_proposals.try_spend(cx.now.moment) {
            return Err(Refusal::TooManyProposals);
        }
        for state in self.table.seats_mut().iter_mut() {
            if let SeatOwner::Player { rematch, .. } = &mut state.owner {
                *rematch = false;
            }
        }
        self.details.proposals.next = Some(NextMatch { by, game: game.info.id.into(), settings });
        self.ask_rematch(cx, player)
    }

    /// Keeps a line that `player` has said here, if the room is slow.
    pub(crate) fn keep_line(&mut self, cx: &mut Context, player: PlayerId, text: Text) {
        if self.table.settings().is_slow() {
            self.recaps.keep_line(cx, self.table.code(), player, text);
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
        let players = self.table.seats().players().count();
        if settings.players() < players {
            return Err(Refusal::TooFewSeats(players));
        }
        self.set_settings(settings);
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
        let seat = self.seat_after_match(player)?;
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

    fn seat_after_match(&self, player: PlayerId) -> Result<Seat> {
        let seat = self.table.seats().of(player).filter(|_| self.table.phase() == Phase::Finished);
        seat.ok_or(Refusal::NotFinished)
    }

    /// Whether the player in `seat` waits for a slow match, and so need not stay for it.
    fn keeps_seat(&self, seat: Seat) -> bool {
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

    fn is_attended(&self) -> bool {
        self.table.seats().conns().next().is_some()
    }

    fn check_host(&self, player: PlayerId) -> Result {
        match self.table.phase() {
            _ if self.details.host != Some(player) => Err(Refusal::NotHost),
            _ if self.table.seats().challenged().is_some() => Err(Refusal::ChallengeIsOpen),
            Phase::Waiting => Ok(()),
            Phase::Playing | Phase::Finished => Err(Refusal::AlreadyBegun),
        }
    }

    /// When each absent player's seat is given up. During a match, its own clocks decide.
    fn lapses(&self) -> impl Iterator<Item = (Seat, Moment)> {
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
