//! Who has each seat, and whether they are connected to it.

use std::ops::{Index, IndexMut};

use ironwake_shared::protocol::Occupant;
use ironwake_shared::round::Moment;
use ironwake_shared::{Seat, Text};

use crate::hub::context::ConnId;
use crate::hub::players::Players;
use crate::store::{PlayerId, SeatOwner};

#[derive(Default)]
pub(crate) struct Seats(Vec<SeatState>);

#[derive(Clone)]
pub(crate) struct SeatState {
    pub(crate) owner: SeatOwner,
    pub(crate) attendance: Attendance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attendance {
    Connected(ConnId),
    /// Out of the seat since this moment, or not a player at all.
    Away(Moment, Exit),
}

/// How a player comes to be no longer in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// They chose to go elsewhere.
    Left,
    /// Their connection ended, and they may well be back.
    Dropped,
}

impl SeatState {
    /// A seat that nobody is connected to.
    pub(crate) fn new(owner: SeatOwner) -> Self {
        Self { owner, attendance: Attendance::Away(Moment::default(), Exit::Dropped) }
    }

    pub(crate) fn conn(&self) -> Option<ConnId> {
        match self.attendance {
            Attendance::Connected(conn) => Some(conn),
            Attendance::Away(..) => None,
        }
    }

    pub(crate) fn is_computer(&self) -> bool {
        matches!(self.owner, SeatOwner::Computer(_))
    }
}

impl Seats {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Seat, &SeatState)> {
        Seat::all(self.len()).zip(&self.0)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut SeatState> {
        self.0.iter_mut()
    }

    pub(crate) fn get(&self, seat: Seat) -> Option<&SeatState> {
        self.0.get(seat.index())
    }

    pub(crate) fn of(&self, player: PlayerId) -> Option<Seat> {
        self.iter().find(|(_, it)| it.owner.player() == Some(player)).map(|(seat, _)| seat)
    }

    /// The seat that is `player`'s, or that is kept for them.
    pub(crate) fn held_by(&self, player: PlayerId) -> Option<Seat> {
        self.iter().find(|(_, it)| it.owner.holder() == Some(player)).map(|(seat, _)| seat)
    }

    /// The players, and anyone for whom a seat is kept.
    pub(crate) fn holders(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().filter_map(|it| it.owner.holder())
    }

    /// Who has yet to answer the room's challenge.
    pub(crate) fn challenged(&self) -> Option<PlayerId> {
        self.holders().find(|&id| self.of(id).is_none())
    }

    pub(crate) fn first_free(&self) -> Option<Seat> {
        self.iter().find(|(_, it)| it.owner == SeatOwner::Empty).map(|(seat, _)| seat)
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().filter_map(|it| it.owner.player())
    }

    pub(crate) fn conns(&self) -> impl Iterator<Item = ConnId> {
        self.0.iter().filter_map(SeatState::conn)
    }

    /// Replaces `seat`, or adds it if it is the next.
    pub(crate) fn put(&mut self, seat: Seat, state: SeatState) {
        match self.0.get_mut(seat.index()) {
            Some(earlier) => *earlier = state,
            None => self.0.push(state),
        }
    }

    /// Adds empty seats, or removes the last empty ones and then the last computers'. There must
    /// be no more players than `count`.
    pub(crate) fn resize(&mut self, count: usize) {
        while self.len() > count {
            let last =
                |wanted: fn(&SeatOwner) -> bool| self.0.iter().rposition(|it| wanted(&it.owner));
            let spare = last(|it| *it == SeatOwner::Empty).or(last(|it| it.player().is_none()));
            let Some(spare) = spare else { break };
            self.0.remove(spare);
        }
        self.0.resize(count, SeatState::new(SeatOwner::Empty));
    }

    /// Removes every seat that nobody is connected to, and returns the players who had one.
    pub(crate) fn remove_disconnected(&mut self) -> Vec<PlayerId> {
        self.0.extract_if(.., |it| it.conn().is_none()).filter_map(|it| it.owner.player()).collect()
    }

    /// The name in each seat that is not empty, with the mark of a bot.
    pub(crate) fn names(&self, players: &Players) -> impl Iterator<Item = (Seat, Text)> {
        Seat::all(self.len()).filter_map(|seat| Some((seat, self.occupant(seat, players).label()?)))
    }

    pub(super) fn occupant(&self, seat: Seat, players: &Players) -> Occupant {
        match self[seat].owner {
            SeatOwner::Empty => Occupant::Empty,
            SeatOwner::Computer(level) => {
                Occupant::Computer { name: self.computer_name(seat), level }
            }
            SeatOwner::Player { id, rematch, .. } => Occupant::Player {
                name: players.name(id),
                here: self[seat].conn().is_some(),
                rematch,
                bot: players.is_bot(id),
            },
            SeatOwner::Gone(ref name) => Occupant::Gone { name: name.clone() },
            SeatOwner::Challenged(id) => Occupant::Challenged { name: players.name(id) },
        }
    }

    /// Computers are numbered only where there are several to tell apart.
    fn computer_name(&self, seat: Seat) -> Text {
        let computers = || self.iter().filter(|(_, it)| it.is_computer());
        match computers().position(|(other, _)| other == seat) {
            Some(index) if computers().count() > 1 => format!("Computer {}", index + 1).into(),
            _ => "Computer".into(),
        }
    }
}

impl FromIterator<SeatState> for Seats {
    fn from_iter<I: IntoIterator<Item = SeatState>>(seats: I) -> Self {
        Self(seats.into_iter().collect())
    }
}

impl Index<Seat> for Seats {
    type Output = SeatState;

    fn index(&self, seat: Seat) -> &SeatState {
        &self.0[seat.index()]
    }
}

impl IndexMut<Seat> for Seats {
    fn index_mut(&mut self, seat: Seat) -> &mut SeatState {
        &mut self.0[seat.index()]
    }
}
