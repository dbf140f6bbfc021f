//! Whatever a room code leads to, and the routing between the two kinds.

use ironwake_shared::protocol::{LiveMatch, Phase, RoomSummary};
use ironwake_shared::round::Moment;
use ironwake_shared::{Text, games};

use super::arena::Arena;
use super::room::Room;
use crate::control::RunningMatch;
use crate::hub::context::{Caller, ConnId, Context};
use crate::hub::players::Players;
use crate::hub::table::{Exit, GameTable, RoomDetails};
use crate::store::{FORGOTTEN, PlayerId, SavedRoom, SeatOwner};

pub(crate) enum AnyRoom {
    Ordinary(Room),
    Arena(Arena),
}

impl AnyRoom {
    pub(crate) fn restore(cx: &mut Context, mut saved: SavedRoom) -> anyhow::Result<Self> {
        let game = games::find(&saved.row.game)?;
        saved.row.settings = game.upgrade_settings(saved.row.settings);
        if saved.row.settings.is_open() {
            Arena::restore(cx, game, saved).map(Self::Arena)
        } else {
            Room::restore(cx, game, saved).map(Self::Ordinary)
        }
    }

    pub(crate) fn ordinary(&mut self) -> Option<&mut Room> {
        if let Self::Ordinary(room) = self { Some(room) } else { None }
    }

    pub(crate) fn arena(&mut self) -> Option<&mut Arena> {
        if let Self::Arena(arena) = self { Some(arena) } else { None }
    }

    pub(crate) fn table(&self) -> &GameTable {
        match self {
            Self::Ordinary(room) => room.table(),
            Self::Arena(arena) => arena.table(),
        }
    }

    pub(crate) fn table_mut(&mut self) -> &mut GameTable {
        self.parts_mut().0
    }

    pub(crate) fn enter(&mut self, cx: &mut Context, caller: Caller) {
        match self {
            Self::Ordinary(room) => room.enter(cx, caller),
            Self::Arena(arena) => arena.enter(cx, caller),
        }
    }

    pub(crate) fn exit(&mut self, cx: &mut Context, player: PlayerId, exit: Exit) {
        let Some(seat) = self.table().seats().of(player) else { return };
        match self {
            Self::Ordinary(room) => room.exit(cx, seat, exit),
            Self::Arena(arena) => arena.exit(cx, seat, exit),
        }
    }

    pub(crate) fn add_spectator(&mut self, cx: &mut Context, conn: ConnId) {
        // What happened before they came belongs in their snapshot, not in updates ahead of it.
        self.table_mut().run_clocks(cx);
        self.handle_match_events(cx);
        let (table, details) = self.parts_mut();
        table.add_spectator(cx, conn, details);
    }

    /// Resigns `player`'s seat, and takes it from them for good.
    pub(crate) fn expel(&mut self, cx: &mut Context, player: PlayerId) {
        // There may be no match to resign. In the arena, resigning frees the seat.
        let _ = self.table_mut().resign(cx, player);
        if let Self::Ordinary(room) = self {
            room.handle_match_events(cx);
            room.remove_player(cx, player);
        }
    }

    /// Takes `name` off the seats of those who have gone.
    pub(crate) fn redact(&mut self, cx: &mut Context, name: &Text) {
        let ((table, details), gone) = (self.parts_mut(), SeatOwner::Gone(name.clone()));
        let named = table.seats_mut().iter_mut().filter(|it| it.owner == gone);
        if named.map(|it| it.owner = SeatOwner::Gone(FORGOTTEN.into())).count() > 0 {
            table.publish(cx, details);
        }
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        match self {
            Self::Ordinary(room) => room.deadline(),
            Self::Arena(arena) => arena.table().deadline(),
        }
    }

    pub(crate) fn handle_timeout(&mut self, cx: &mut Context) {
        match self {
            Self::Ordinary(room) => room.handle_timeout(cx),
            Self::Arena(arena) => arena.handle_timeout(cx),
        }
    }

    pub(super) fn handle_match_events(&mut self, cx: &mut Context) {
        match self {
            Self::Ordinary(room) => room.handle_match_events(cx),
            Self::Arena(arena) => arena.handle_match_events(cx),
        }
    }

    /// Whether it counts against `player`'s limit on rooms that are slow, or on the others.
    pub(crate) fn counts_toward_limit(&self, player: PlayerId, is_slow: bool) -> bool {
        matches!(self, Self::Ordinary(room) if room.is_slow() == is_slow && room.counts_toward_limit(player))
    }

    pub(crate) fn is_slow(&self) -> bool {
        matches!(self, Self::Ordinary(room) if room.is_slow())
    }

    /// The room as `player`'s own list has it.
    pub(super) fn own_summary(&self, player: PlayerId, cx: &Context) -> RoomSummary {
        let own = if let Self::Ordinary(room) = self { room.own_seat(player, cx) } else { None };
        RoomSummary { own, ..self.summary(&cx.players) }
    }

    /// The room as the lobby lists it. The arena names only those who are in play.
    pub(crate) fn summary(&self, players: &Players) -> RoomSummary {
        let table = self.table();
        let is_named = |seat| matches!(self, Self::Ordinary(_)) || table.is_in_play(seat);
        let names = table.seats().names(players).filter(|&(seat, _)| is_named(seat));
        RoomSummary {
            code: table.code(),
            game: table.game().info.id.into(),
            settings: table.settings().clone(),
            players: names.map(|(_, name)| name).collect(),
            phase: table.phase(),
            own: None,
        }
    }

    /// The room as the lobby offers it to spectators.
    pub(crate) fn live_row(&self, players: &Players) -> LiveMatch {
        let spectators = self.table().spectators().count();
        LiveMatch { room: self.summary(players), rated: self.is_rated(), spectators }
    }

    /// Its match as the operator sees it, if one is being played.
    pub(crate) fn running_match(&self, players: &Players) -> Option<RunningMatch> {
        let table = Some(self.table()).filter(|table| table.phase() == Phase::Playing)?;
        let (id, round) = (table.match_id()?.0, table.runner()?.round());
        let RoomSummary { game, players, .. } = self.summary(players);
        Some(RunningMatch { id, game, players, round, rated: self.is_rated() })
    }

    fn is_rated(&self) -> bool {
        matches!(self, Self::Ordinary(room) if room.is_rated())
    }

    fn parts_mut(&mut self) -> (&mut GameTable, &RoomDetails) {
        match self {
            Self::Ordinary(room) => room.parts_mut(),
            Self::Arena(arena) => arena.parts_mut(),
        }
    }
}
