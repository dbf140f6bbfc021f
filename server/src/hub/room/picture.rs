//! A room as its players, the lobby and the store see it.

use ironwake_shared::game::{Ending, Verdict};
use ironwake_shared::protocol::{self, LiveMatch, Occupant, RoomSummary, ServerMessage};
use ironwake_shared::{Seat, Text};

use super::{Chair, Room};
use crate::hub::{Context, Players};
use crate::store::{Entrant, Holder, RoomRow, Write};

impl Room {
    /// Stores the room, and shows it to everyone in it.
    pub(super) fn publish(&mut self, context: &mut Context) {
        context.store(Write::Room(self.row(context.now.unix)));
        self.show(context);
        let players: Vec<_> = self.players().collect();
        self.changes.get_or_insert_default().extend(players);
    }

    pub(super) fn show(&self, context: &mut Context) {
        let mut picture = self.picture(&context.players);
        self.gallery.tell(context, &ServerMessage::Room(picture.clone()));
        for (seat, chair) in self.seats() {
            if let Some(conn) = chair.conn() {
                picture.you = Some(seat);
                context.send(conn, ServerMessage::Room(picture.clone()));
            }
        }
    }

    /// The room as the lobby offers it to spectators.
    pub(in crate::hub) fn billing(&self, players: &Players) -> LiveMatch {
        let (rated, spectators) = (!self.entrants.is_empty(), self.gallery.len());
        LiveMatch { room: self.summary(players), rated, spectators }
    }

    pub(in crate::hub) fn summary(&self, players: &Players) -> RoomSummary {
        let is_listed = |&(seat, _): &(Seat, _)| !self.is_arena() || self.is_in_play(seat);
        RoomSummary {
            code: self.code,
            game: self.game.info.id.into(),
            settings: self.settings.clone(),
            players: self.names(players).filter(is_listed).map(|(_, name)| name).collect(),
            phase: self.phase(),
        }
    }

    /// How the match ended, for a player in `seat` who was not there to see it.
    pub(super) fn result_notice(&self, seat: Seat, players: &Players) -> Option<Text> {
        let outcome = self.current.as_ref()?.runner.outcome()?;
        let result = match outcome.verdict(seat)? {
            _ if outcome.ending == Ending::Abandoned => "was abandoned",
            Verdict::Win => "ended in a win for you",
            Verdict::Loss => "ended in a loss for you",
            Verdict::Draw => "ended in a draw",
        };
        let others = self.names(players).filter(|&(other, _)| other != seat);
        let others = others.map(|(_, name)| name.to_string()).collect::<Vec<_>>().join(", ");
        let title = self.game.info.title;
        let rating = self.entrants.get(seat.index()).and_then(|Entrant { stake, .. }| {
            Some(format!(" Your rating went from {} to {}.", stake.before, stake.after?))
        });
        let rating = rating.unwrap_or_default();
        Some(format!("While you were away, {title} against {others} {result}.{rating}").into())
    }

    pub(super) fn names(&self, players: &Players) -> impl Iterator<Item = (Seat, Text)> {
        self.seats()
            .filter_map(|(seat, chair)| Some((seat, self.occupant(seat, chair, players).label()?)))
    }

    /// The room as a spectator sees it.
    pub(super) fn picture(&self, players: &Players) -> protocol::Room {
        protocol::Room {
            code: self.code,
            game: self.game.info.id.into(),
            settings: self.settings.clone(),
            public: self.public,
            seats: self.seats().map(|(seat, chair)| self.occupant(seat, chair, players)).collect(),
            you: None,
            host: self.host.and_then(|host| self.seat_of(host)),
            phase: self.phase(),
            matches: self.matches,
            spectators: self.gallery.len(),
            rating_changes: self.entrants.iter().map(|entrant| entrant.stake).collect(),
            score: self.score.clone(),
        }
    }

    fn occupant(&self, seat: Seat, chair: &Chair, players: &Players) -> Occupant {
        match chair.holder {
            Holder::Empty => Occupant::Empty,
            Holder::Computer(level) => Occupant::Computer { name: self.computer_name(seat), level },
            Holder::Player { id, rematch, .. } => Occupant::Player {
                name: players.name(id),
                here: chair.conn().is_some(),
                rematch,
                bot: players.is_bot(id),
            },
            Holder::Gone(ref name) => Occupant::Gone { name: name.clone() },
        }
    }

    /// Computers are numbered only where there are several to tell apart.
    fn computer_name(&self, seat: Seat) -> Text {
        let computers =
            || self.seats().filter(|(_, chair)| matches!(chair.holder, Holder::Computer(_)));
        match computers().position(|(other, _)| other == seat) {
            Some(index) if computers().count() > 1 => format!("Computer {}", index + 1).into(),
            _ => "Computer".into(),
        }
    }

    fn row(&self, used_at: i64) -> RoomRow {
        RoomRow {
            code: self.code,
            game: self.game.info.id.into(),
            settings: self.settings.clone(),
            public: self.public,
            seats: self.chairs.iter().map(|chair| chair.holder.clone()).collect(),
            entrants: self.entrants.clone(),
            host: self.host,
            matches: self.matches,
            first: self.first,
            score: self.score.clone(),
            match_id: self.current.as_ref().map(|current| current.id),
            used_at,
        }
    }
}
