//! A room: seats that wait to be filled, then a match, then the offer of another.

mod admin;
mod arena;
mod computers;
mod gallery;
mod picture;
mod play;
mod rating_changes;
mod seating;

use std::time::Duration;

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::games;
use ironwake_shared::protocol::{Code, Phase, Score};
use ironwake_shared::round::{Activity, Moment};
use ironwake_shared::{AnyGame, Seat};

pub(crate) use self::computers::{Job, Thought};
use self::gallery::Gallery;
use self::play::Match;
pub(super) use self::seating::Exit;
use super::{ConnId, Context};
use crate::store::{Entrant, Holder, MatchId, PlayerId, RoomRow, SavedMatch};

/// How long a seat is kept for a dropped player before and after a match.
const GRACE: Duration = Duration::from_secs(5 * 60);

pub(super) struct Room {
    code: Code,
    game: &'static AnyGame,
    settings: Settings,
    public: bool,
    chairs: Vec<Chair>,
    gallery: Gallery,
    /// One for each seat if the match is rated, and otherwise none.
    entrants: Vec<Entrant>,
    host: Option<PlayerId>,
    matches: u32,
    first: Seat,
    score: Score,
    /// The match that is being played or has just finished.
    current: Option<Match>,
    /// The players to whom the room looks different from the lobby, once it has changed.
    changes: Option<Vec<PlayerId>>,
}

/// A seat, and whether its holder is in it.
#[derive(Clone)]
struct Chair {
    holder: Holder,
    link: Link,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Connected(ConnId),
    /// Away since this moment, or not a player at all.
    Absent(Moment),
    /// Out of the arena by choice since this moment, with an agent still in play there.
    Elsewhere(Moment),
}

impl Chair {
    fn new(holder: Holder) -> Self {
        Self { holder, link: Link::Absent(Moment::default()) }
    }

    fn conn(&self) -> Option<ConnId> {
        match self.link {
            Link::Connected(conn) => Some(conn),
            Link::Absent(_) | Link::Elsewhere(_) => None,
        }
    }

    /// When this seat is given up, if its player is away and no match is being played.
    fn lapses_at(&self) -> Option<Moment> {
        match (self.holder.player(), self.link) {
            (Some(_), Link::Absent(since)) => Some(since + GRACE),
            _ => None,
        }
    }
}

impl Room {
    /// A room whose first seat is empty, and whose others are too unless `computers` fill them.
    pub(super) fn new(
        code: Code,
        game: &'static AnyGame,
        settings: Settings,
        public: bool,
        computers: Option<Level>,
    ) -> Self {
        let holder =
            |index| computers.filter(|_| index > 0).map_or(Holder::Empty, Holder::Computer);
        Self {
            code,
            game,
            chairs: (0..settings.players()).map(holder).map(Chair::new).collect(),
            settings,
            public,
            gallery: Gallery::default(),
            entrants: Vec::new(),
            host: None,
            matches: 0,
            first: Seat(0),
            score: Score::default(),
            current: None,
            changes: None,
        }
    }

    /// A stored room, with every player away as of now.
    pub(super) fn restore(
        context: &mut Context,
        row: RoomRow,
        saved: Option<SavedMatch>,
    ) -> anyhow::Result<Self> {
        let game = games::find(&row.game)?;
        // The arena's seats are those of its match, which is checked against them.
        let is_arena = row.settings.is_open();
        let settings = game.upgrade_settings(row.settings);
        let settings = if is_arena { settings } else { settings.checked(&game.info)? };
        let is_whole = is_arena || settings.players() == row.seats.len();
        anyhow::ensure!(is_whole, "its seats are damaged");
        let link = Link::Absent(context.now.moment);
        let chairs: Vec<_> = row.seats.into_iter().map(|holder| Chair { holder, link }).collect();
        let is_rated = !row.entrants.is_empty();
        let restore = |saved| Match::restore(context, game, &chairs, is_rated, saved);
        let current = saved.map(restore).transpose()?;
        for id in chairs.iter().filter_map(|chair| chair.holder.player()) {
            context.players.get_mut(id).into_iter().for_each(|player| player.note_seat(row.code));
        }
        let RoomRow { code, public, entrants, host, matches, first, score, .. } = row;
        Ok(Self {
            code,
            game,
            settings,
            public,
            chairs,
            gallery: Gallery::default(),
            entrants,
            host,
            matches,
            first,
            score,
            current,
            changes: None,
        })
    }

    pub(super) fn code(&self) -> Code {
        self.code
    }

    pub(super) fn game(&self) -> &'static AnyGame {
        self.game
    }

    pub(super) fn phase(&self) -> Phase {
        match &self.current {
            None => Phase::Waiting,
            Some(current) if current.runner.outcome().is_some() => Phase::Finished,
            Some(_) => Phase::Playing,
        }
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.seats().find(|(_, chair)| chair.holder.player() == Some(player)).map(|(seat, _)| seat)
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        self.seats().find(|(_, chair)| chair.holder == Holder::Empty).map(|(seat, _)| seat)
    }

    pub(super) fn is_listed(&self) -> bool {
        self.public && self.free_seat().is_some() && self.conns().next().is_some()
    }

    /// Whether the lobby offers its match to spectators.
    fn is_live(&self) -> bool {
        self.public && self.phase() == Phase::Playing && self.conns().next().is_some()
    }

    /// What ranks it among the live matches, if it is one.
    pub(super) fn draw(&self) -> Option<(u16, MatchId)> {
        let current = self.current.as_ref().filter(|_| self.is_live() && !self.is_arena())?;
        Some((self.gallery.len(), current.id))
    }

    /// Whether nobody will come back. A match that only computers are left in is played out first.
    pub(super) fn is_spent(&self) -> bool {
        self.players().next().is_none() && self.phase() != Phase::Playing && !self.is_arena()
    }

    /// Whether this room would still count against `player`'s limit if they went elsewhere.
    pub(super) fn commits(&self, player: PlayerId) -> bool {
        match self.phase() {
            Phase::Waiting => self.chair_of(player).is_some_and(|chair| chair.conn().is_none()),
            Phase::Playing => !self.is_arena(),
            Phase::Finished => false,
        }
    }

    /// When to call [`run_clocks`](Self::run_clocks), if nothing else happens first.
    pub(super) fn deadline(&self) -> Option<Moment> {
        let own = match &self.current {
            Some(current) if self.phase() == Phase::Playing => current.deadline(),
            _ => self.chairs.iter().filter_map(Chair::lapses_at).min(),
        };
        own.into_iter().chain(self.gallery.deadline()).min()
    }

    /// The players concerned, if the room has changed since this was last asked.
    pub(super) fn take_changes(&mut self) -> Option<Vec<PlayerId>> {
        self.changes.take()
    }

    fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        Seat::all(self.chairs.len()).zip(&self.chairs)
    }

    fn chair_of(&self, player: PlayerId) -> Option<&Chair> {
        self.chairs.iter().find(|chair| chair.holder.player() == Some(player))
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.chairs.iter().filter_map(|chair| chair.holder.player())
    }

    pub(super) fn conns(&self) -> impl Iterator<Item = ConnId> {
        self.chairs.iter().filter_map(Chair::conn)
    }

    /// Whether `seat` still has a part in a match that is being played.
    fn is_in_play(&self, seat: Seat) -> bool {
        let is_out = |current: &Match| current.runner.activity(seat) == Activity::Out;
        self.phase() == Phase::Playing && !self.current.as_ref().is_some_and(is_out)
    }
}
