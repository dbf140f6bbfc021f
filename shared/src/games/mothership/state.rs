//! The whole of a match, and the share of it that each viewer gets.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{
    Board, Build, Builder, Components, Finish, Kind, Player, Rules, Sea, Sight, Site, Terrain,
    Unit, View,
};
use crate::world::{Element, Id};
use crate::{Seat, Tile};

const STARTING_CREDITS: u32 = 9;
/// Above every seat's block of unit ids.
pub(super) const FIRST_RESOURCE_ID: u32 = 9000;

/// A match of Mothership, secrets included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) board: Board,
    pub(super) terrain: Terrain,
    pub(super) rules: Rules,
    pub(super) clock: Option<Duration>,
    pub(super) round: u16,
    pub(super) sides: Vec<Side>,
    pub(super) sea: Sea,
    pub(super) finish: Option<Finish>,
    pub(super) lesson: Option<u8>,
}

/// All that belongs to one seat and is not on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Side {
    pub(super) player: Player,
    pub(super) queue: Vec<Build>,
    /// How many units the seat has had, which is also the number of its next.
    pub(super) launched: u16,
}

impl State {
    /// The first round, with a Mothership on each start and nothing else.
    pub(super) fn open_sea(board: Board, rules: Rules, starts: &[Tile]) -> Self {
        let side = |&start| Side {
            player: Player { start, credits: STARTING_CREDITS, afloat: true },
            queue: Vec::new(),
            launched: 0,
        };
        let sides = starts.iter().map(side).collect();
        let (sea, terrain, clock, finish, lesson) = Default::default();
        let mut state = Self { board, terrain, rules, clock, round: 1, sides, sea, finish, lesson };
        for (seat, &start) in Seat::all(starts.len()).zip(starts) {
            state.launch(seat, Kind::Mothership, start);
        }
        state
    }

    pub(super) fn place(&mut self, site: Site, at: Tile, owner: Option<Seat>) -> Id {
        let id = Id(FIRST_RESOURCE_ID + self.sea.resources().count() as u32);
        let builder = (site == Site::Shipyard).then_some(Builder::Slipway);
        let parts = Components { site: Some(site), builder, ..Components::default() };
        self.sea.insert(Element::new(id, owner, at, parts));
        id
    }

    /// Puts a new unit on the board, unless there is no such seat.
    pub(super) fn launch(&mut self, owner: Seat, kind: Kind, at: Tile) -> Option<Unit> {
        let launched = &mut self.sides.get_mut(owner.index())?.launched;
        let id = self.sea.add_unit(owner, launched, at, self.rules.components(kind));
        self.sea.unit(id)
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.sides.len())
    }

    pub(super) fn is_afloat(&self, seat: Seat) -> bool {
        self.sides.get(seat.index()).is_some_and(|side| side.player.afloat)
    }

    pub(super) fn afloat(&self) -> Vec<Seat> {
        self.seats().filter(|&seat| self.is_afloat(seat)).collect()
    }

    pub(super) fn field(&self) -> Field<'_> {
        let starts = self.sides.iter().map(|side| side.player.start).collect();
        Field { board: self.board, terrain: &self.terrain, rules: &self.rules, starts }
    }

    pub(super) fn field_and_sea(&mut self) -> (Field<'_>, &mut Sea) {
        let starts = self.field().starts;
        (
            Field { board: self.board, terrain: &self.terrain, rules: &self.rules, starts },
            &mut self.sea,
        )
    }

    /// Fog lifts when the match ends.
    pub(super) fn sight(&self, seat: Option<Seat>) -> Sight {
        let radius = self.rules.sight.filter(|_| self.finish.is_none());
        Sight::of(&self.sea, &self.afloat(), radius, seat)
    }

    pub(super) fn view(&self, seat: Option<Seat>) -> View {
        let sight = self.sight(seat);
        let seen = |e: &&Element<Components>| e.components.site.is_some() || sight.covers(e.at);
        let censor = |element: &Element<Components>| {
            let mut element = element.clone();
            element.components.order.take_if(|_| element.owner != seat);
            element
        };
        let side = seat.and_then(|seat| self.sides.get(seat.index()));
        View {
            seat,
            round: self.round,
            board: self.board,
            terrain: self.terrain.clone(),
            rules: self.rules.clone(),
            players: self.sides.iter().map(|side| side.player).collect(),
            sea: self.sea.iter().filter(seen).map(censor).collect(),
            queue: side.map(|side| side.queue.clone()).unwrap_or_default(),
            finish: self.finish.clone(),
            lesson: self.lesson,
        }
    }
}
