//! Seats, spectators and the match between them: what an ordinary room and the arena share.

use ironwake_shared::game::{Opening, Settings, Step};
use ironwake_shared::protocol::{self, Code, Phase, Proposals, Score, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage, Moment, Record, Runner, Submission};
use ironwake_shared::{AnyGame, Dice, Seat, Viewer};

use super::computers::MoveResult;
use super::hosted_match::{Match, MatchEvent};
use super::seats::{Attendance, Exit, SeatState, Seats};
use super::spectators::Spectators;
use crate::hub::context::{ConnId, Context};
use crate::hub::players::Players;
use crate::hub::refusal::{Refusal, Result};
use crate::store::{MatchId, PlayerId, RatedPlayer, RoomRow, SavedRoom, Visit, Write};

/// Runs one match after another. Its owner decides who sits and when a match begins, and must
/// [poll for events](Self::poll_event) after anything that reaches the match.
pub(crate) struct GameTable {
    code: Code,
    game: &'static AnyGame,
    settings: Settings,
    seats: Seats,
    spectators: Spectators,
    /// The match that is being played or has just finished.
    current: Option<Match>,
    /// How many matches have begun here, and who began the latest.
    matches: u32,
    first: Seat,
    /// Once it looks different from the lobby: the players whose list of seats has changed.
    changes: Option<Vec<PlayerId>>,
}

/// What a table's owner adds to it, for showing and storing the room.
#[derive(Clone, Default)]
pub(crate) struct RoomDetails {
    pub(crate) public: bool,
    pub(crate) host: Option<PlayerId>,
    /// One for each seat if the match is rated, and otherwise none.
    pub(crate) rated_players: Vec<RatedPlayer>,
    pub(crate) score: Score,
    pub(crate) proposals: Proposals,
    pub(crate) visits: Vec<Visit>,
}

impl RoomDetails {
    pub(crate) fn is_rated(&self) -> bool {
        !self.rated_players.is_empty()
    }
}

impl GameTable {
    pub(crate) fn new(
        code: Code,
        game: &'static AnyGame,
        settings: Settings,
        seats: Seats,
    ) -> Self {
        let (spectators, current, matches, changes) = Default::default();
        Self { code, game, settings, seats, spectators, current, matches, first: Seat(0), changes }
    }

    /// A stored room, with every player away as of now.
    pub(crate) fn restore(
        cx: &mut Context,
        game: &'static AnyGame,
        SavedRoom { row, current, .. }: SavedRoom,
    ) -> anyhow::Result<(Self, RoomDetails)> {
        let RoomRow { code, public, host, rated_players, score, matches, first, .. } = row;
        let details = RoomDetails {
            public,
            host,
            rated_players,
            score,
            proposals: row.proposals,
            visits: row.visits,
        };
        let attendance = Attendance::Away(cx.now.moment, Exit::Dropped);
        let seats: Seats =
            row.seats.into_iter().map(|owner| SeatState { owner, attendance }).collect();
        let restore = |saved| Match::restore(cx, game, &seats, details.is_rated(), saved);
        let current = current.map(restore).transpose()?;
        let table = Self { current, matches, first, ..Self::new(code, game, row.settings, seats) };
        Ok((table, details))
    }

    pub(crate) fn code(&self) -> Code {
        self.code
    }

    pub(crate) fn game(&self) -> &'static AnyGame {
        self.game
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings of the next match.
    pub(crate) fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// The game of the next match. There must be none on the table.
    pub(crate) fn set_game(&mut self, game: &'static AnyGame) {
        self.game = game;
    }

    pub(crate) fn seats(&self) -> &Seats {
        &self.seats
    }

    pub(crate) fn seats_mut(&mut self) -> &mut Seats {
        &mut self.seats
    }

    pub(crate) fn spectators(&self) -> &Spectators {
        &self.spectators
    }

    /// Everyone who is connected, in a seat or not.
    pub(crate) fn conns(&self) -> impl Iterator<Item = ConnId> {
        self.seats.conns().chain(self.spectators.conns())
    }

    pub(crate) fn match_id(&self) -> Option<MatchId> {
        self.current.as_ref().map(Match::id)
    }

    pub(crate) fn runner(&self) -> Option<&Runner> {
        self.current.as_ref().map(Match::runner)
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.runner().map(Runner::outcome) {
            None => Phase::Waiting,
            Some(None) => Phase::Playing,
            Some(Some(_)) => Phase::Finished,
        }
    }

    /// Whether `seat` still has a part in a match that is being played.
    pub(crate) fn is_in_play(&self, seat: Seat) -> bool {
        self.runner().is_some_and(|it| it.outcome().is_none() && it.activity(seat) != Activity::Out)
    }

    /// Starts a match between the seats as they are.
    pub(crate) fn begin_match(&mut self, cx: &mut Context, details: &RoomDetails) {
        let (count, rated, now) = (self.seats.len(), details.is_rated(), cx.now);
        let names = Vec::from_iter(self.seats.names(&cx.players));
        let (id, dice) = cx.next_match();
        let first = if self.matches == 0 { dice.below(count) } else { self.first.index() + 1 };
        self.first = Seat::all(count).nth(first).unwrap_or(Seat(0));
        let opening = Opening { dice: Dice::new(dice.seed()), first: self.first };
        let mut record = Record::new(self.game, self.settings.clone(), opening);
        let joiners = names.iter().skip(self.settings.starting_seats()).cloned();
        record.steps.extend(joiners.map(|(seat, name)| Step::Join { seat, name }));
        let current = match Match::new(id, self.game, &record, &self.seats, rated, dice, now.moment)
        {
            Ok(current) => current,
            Err(error) => return tracing::error!(game = ?self.game, %error, "a match cannot begin"),
        };
        let players = Vec::from_iter(names.iter().map(|(_, name)| name.to_string()));
        tracing::info!(match_id = id.0, game = ?self.game, ?players, rated, "match began");

        let joins = std::mem::take(&mut record.steps);
        cx.store(Write::Match { id, record, at: now.unix });
        (0..).zip(joins).for_each(|(position, step)| cx.store(Write::step(id, position, &step)));
        let lineup = names.into_iter().map(|(seat, name)| (self.seats[seat].owner.player(), name));
        cx.store(Write::Lineup { id, seats: lineup.collect() });

        (self.current, self.matches) = (Some(current), self.matches.saturating_add(1));
        self.publish(cx, details);
        for (seat, state) in self.seats.iter() {
            self.send_snapshot(cx, state.conn(), seat.into());
        }
        self.send_snapshot(cx, self.spectators.conns(), Viewer::Spectator);
        self.request_moves(cx);
    }

    /// Drops a finished match, which leaves the table waiting.
    pub(crate) fn clear_match(&mut self) {
        self.current = None;
    }

    pub(crate) fn poll_event(&mut self) -> Option<MatchEvent> {
        self.current.as_mut()?.poll_event()
    }

    /// Gives the runner an input, if there is a match.
    pub(crate) fn play(&mut self, cx: &mut Context, input: impl FnOnce(&mut Runner, Moment)) {
        if let Some(current) = &mut self.current {
            current.play(cx, &self.seats, &self.spectators, input);
            self.request_moves(cx);
        }
    }

    /// Returns whether the orders advanced the round: the first time that the seat is ready in it.
    pub(crate) fn give_orders(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        submission: Submission,
    ) -> Result<bool> {
        let seat = self.seats.of(player).ok_or(Refusal::NotInRoom)?;
        let round = self.runner().ok_or(Refusal::NoMatch)?.round();
        self.play(cx, |runner, now| runner.handle_orders(now, seat, submission));
        Ok(self.current.as_mut().is_some_and(|current| current.note_ready(seat, round)))
    }

    pub(crate) fn play_computer_move(&mut self, cx: &mut Context, result: MoveResult) {
        if let Some(input) = self.current.as_mut().and_then(|it| it.take_move(result, &mut cx.dice))
        {
            self.play(cx, input);
        }
    }

    pub(crate) fn resign(&mut self, cx: &mut Context, player: PlayerId) -> Result {
        let seat = self.seat_in_play(player)?;
        self.play(cx, |runner, now| runner.handle_resignation(now, seat));
        Ok(())
    }

    pub(crate) fn claim(&mut self, cx: &mut Context, player: PlayerId) -> Result {
        let (seat, mut is_granted) = (self.seat_in_play(player)?, false);
        self.play(cx, |runner, now| is_granted = runner.handle_claim(now, seat));
        is_granted.then_some(()).ok_or(Refusal::NothingToClaim)
    }

    pub(crate) fn take_probe_reply(&mut self, cx: &mut Context, player: PlayerId) -> Result {
        let seat = self.seats.of(player).ok_or(Refusal::NotInRoom)?;
        self.play(cx, |runner, now| runner.handle_probe_reply(now, seat));
        Ok(())
    }

    /// Tells the match that the player in `seat` is connected, which sends them a snapshot.
    pub(crate) fn note_arrival(&mut self, cx: &mut Context, seat: Seat) {
        self.play(cx, |runner, now| runner.handle_arrival(now, seat));
        self.store_clocks(cx);
    }

    /// Disconnects the player in `seat`, who keeps it.
    pub(crate) fn note_exit(&mut self, cx: &mut Context, seat: Seat, exit: Exit) {
        self.seats[seat].attendance = Attendance::Away(cx.now.moment, exit);
        self.play(cx, |runner, now| runner.handle_absence(now, seat));
        self.store_clocks(cx);
    }

    /// Shows a spectator the room and its match as they are, and from then on as they change.
    pub(crate) fn add_spectator(&mut self, cx: &mut Context, conn: ConnId, details: &RoomDetails) {
        self.spectators.add(conn, cx.now.moment);
        cx.send(conn, ServerMessage::Room(self.to_wire(details, &cx.players)));
        self.send_snapshot(cx, [conn], Viewer::Spectator);
    }

    pub(crate) fn remove_spectator(&mut self, cx: &Context, conn: ConnId) {
        self.spectators.remove(conn, cx.now.moment);
    }

    /// Tells the room how many watch if that is due, and returns whether it was.
    pub(crate) fn send_spectator_count(&mut self, cx: &mut Context, details: &RoomDetails) -> bool {
        let is_due = self.spectators.take_due_count(cx.now.moment);
        if is_due {
            self.show(cx, details);
        }
        is_due
    }

    /// When to [run the clocks](Self::handle_timeout) or to send the spectator count.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        let current = self.current.as_ref().filter(|it| it.runner().outcome().is_none());
        let clocks = current.map_or([None; 2], |it| [it.runner().deadline(), it.next_save()]);
        clocks.into_iter().flatten().chain(self.spectators.deadline()).min()
    }

    pub(crate) fn handle_timeout(&mut self, cx: &mut Context) {
        match self.current.as_ref().and_then(Match::next_save) {
            Some(due) if due <= cx.now.moment => self.store_clocks(cx),
            _ => self.run_clocks(cx),
        }
    }

    pub(crate) fn run_clocks(&mut self, cx: &mut Context) {
        self.play(cx, Runner::handle_timeout);
    }

    pub(crate) fn store_clocks(&mut self, cx: &mut Context) {
        self.run_clocks(cx);
        if let Some(current) = &mut self.current {
            current.store_clocks(cx);
        }
    }

    /// Stores the room, and shows it to everyone in it.
    pub(crate) fn publish(&mut self, cx: &mut Context, details: &RoomDetails) {
        cx.store(Write::Room(self.to_row(details.clone(), cx.now.unix).into()));
        self.show(cx, details);
        self.changes.get_or_insert_default().extend(self.seats.holders());
    }

    /// Notes that `player` no longer has a seat here.
    pub(crate) fn unseat(&mut self, cx: &mut Context, player: PlayerId) {
        cx.players.forget_seat(player, self.code);
        self.changes.get_or_insert_default().push(player);
    }

    /// Notes that it looks different from the lobby.
    pub(crate) fn mark_changed(&mut self) {
        self.changes.get_or_insert_default();
    }

    /// The players concerned, if it has changed since this was last asked.
    pub(crate) fn take_changes(&mut self) -> Option<Vec<PlayerId>> {
        self.changes.take()
    }

    pub(crate) fn seat_in_play(&self, player: PlayerId) -> Result<Seat> {
        self.seats.of(player).filter(|&seat| self.is_in_play(seat)).ok_or(Refusal::NoMatch)
    }

    fn request_moves(&mut self, cx: &mut Context) {
        if let Some(current) = &mut self.current {
            current.request_moves(cx, self.code);
        }
    }

    fn send_snapshot(
        &self,
        cx: &mut Context,
        conns: impl IntoIterator<Item = ConnId>,
        viewer: Viewer,
    ) {
        let mut conns = conns.into_iter().peekable();
        if let Some(runner) = self.runner().filter(|_| conns.peek().is_some()) {
            let snapshot = MatchMessage::Snapshot(runner.snapshot(viewer));
            cx.send_all(conns, &ServerMessage::Match(snapshot));
        }
    }

    fn show(&self, cx: &mut Context, details: &RoomDetails) {
        let room = self.to_wire(details, &cx.players);
        for (seat, state) in self.seats.iter() {
            if let Some(conn) = state.conn() {
                let own = protocol::Room { you: Some(seat), ..room.clone() };
                cx.send(conn, ServerMessage::Room(own));
            }
        }
        cx.send_all(self.spectators.conns(), &ServerMessage::Room(room));
    }

    /// The room as a spectator sees it.
    fn to_wire(&self, details: &RoomDetails, players: &Players) -> protocol::Room {
        protocol::Room {
            code: self.code,
            game: self.game.info.id.into(),
            settings: self.settings.clone(),
            public: details.public,
            seats: self.seats.iter().map(|(seat, _)| self.seats.occupant(seat, players)).collect(),
            you: None,
            host: details.host.and_then(|host| self.seats.of(host)),
            phase: self.phase(),
            matches: self.matches,
            spectators: self.spectators.count(),
            rating_changes: details.rated_players.iter().map(|it| it.change).collect(),
            score: details.score.clone(),
            proposals: details.proposals.clone(),
        }
    }

    fn to_row(&self, details: RoomDetails, used_at: i64) -> RoomRow {
        RoomRow {
            code: self.code,
            game: self.game.info.id.into(),
            settings: self.settings.clone(),
            public: details.public,
            seats: self.seats.iter().map(|(_, state)| state.owner.clone()).collect(),
            rated_players: details.rated_players,
            host: details.host,
            matches: self.matches,
            first: self.first,
            score: details.score,
            match_id: self.match_id(),
            used_at,
            proposals: details.proposals,
            visits: details.visits,
        }
    }
}
