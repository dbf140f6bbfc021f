//! What one viewer knows of a match, and what can be worked out from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::board::TileOrder;
use super::fog::Sight;
use super::{
    Board, Build, Builder, Components, Order, Orders, Resource, Rules, Sea, Unit, aim, path,
};
use crate::game::{Replica, Verdict};
use crate::world::{self, Id};
use crate::{DecodeError, Seat, Tile};

/// A match as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The viewer's seat, unless they only watch.
    pub seat: Option<Seat>,
    /// The round that awaits orders, from 1; once the match is over, its last.
    pub round: u16,
    /// The size of the sea.
    pub board: Board,
    /// The numbers of this match.
    pub rules: Rules,
    /// Each seat's standing.
    pub players: Vec<Player>,
    /// The resources, and the units in sight. Those of a player who left during this round are
    /// still here, but inactive.
    pub sea: Sea,
    /// The viewer's build queue as the round began.
    pub queue: Vec<Build>,
    /// How the match ended, if it has.
    pub finish: Option<Finish>,
    /// Whether this is the guided first match.
    pub lesson: bool,
}

/// What everyone knows about a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Where their Mothership began.
    pub start: Tile,
    /// What they have to spend.
    pub credits: u32,
    /// Whether they are still in the match.
    pub afloat: bool,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    /// This player alone has a Mothership.
    LastAfloat(Seat),
    /// The last Motherships sank together, and this player's had the most HP.
    MostHp(Seat),
    /// They sank with equal HP, and this player began the round with the most Islands.
    MostIslands(Seat),
    /// Nothing separates these players.
    Draw(Vec<Seat>),
}

impl Finish {
    pub(super) fn verdict(&self, seat: Seat) -> Verdict {
        match *self {
            Self::LastAfloat(it) | Self::MostHp(it) | Self::MostIslands(it) if it == seat => {
                Verdict::Win
            }
            Self::Draw(ref tied) if tied.contains(&seat) => Verdict::Draw,
            _ => Verdict::Loss,
        }
    }
}

impl View {
    /// The units in sight, by seat and then oldest first.
    pub fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.sea.units()
    }

    /// The viewer's units, oldest first.
    pub fn own_units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.units().filter(|unit| Some(unit.owner) == self.seat)
    }

    /// The unit with this id, if it is afloat and in sight.
    pub fn unit(&self, id: Id) -> Option<Unit> {
        self.sea.unit(id)
    }

    /// The unit in sight on `tile`.
    pub fn unit_at(&self, tile: Tile) -> Option<Unit> {
        self.sea.unit_at(tile)
    }

    /// `seat`'s Mothership, if it is afloat and in sight.
    pub fn mothership(&self, seat: Seat) -> Option<Unit> {
        self.sea.flagships().find(|unit| unit.owner == seat)
    }

    /// Every Island and Shipyard.
    pub fn resources(&self) -> impl Iterator<Item = Resource> + Clone {
        self.sea.resources()
    }

    /// The Island or Shipyard on `tile`.
    pub fn resource_at(&self, tile: Tile) -> Option<Resource> {
        self.sea.resource_at(tile)
    }

    /// The viewer's Mothership and then their Shipyards, with where each is and how it builds.
    pub fn builders(&self) -> impl Iterator<Item = (Id, Tile, Builder)> {
        let own = self.sea.with().filter(|(e, _)| e.owner.is_some() && e.owner == self.seat);
        own.map(|(element, &builder)| (element.id(), element.at, builder))
    }

    /// `seat`'s standing, if there is such a seat.
    pub fn player(&self, seat: Seat) -> Option<Player> {
        self.players.get(seat.index()).copied()
    }

    /// How many Islands `seat` owns.
    pub fn islands(&self, seat: Seat) -> usize {
        self.sea.islands(seat)
    }

    /// How many of `seat`'s units in sight count towards the fleet cap.
    pub fn fleet_size(&self, seat: Seat) -> usize {
        self.sea.fleet_size(seat)
    }

    /// The fleet size at which `seat` can build no more.
    pub fn fleet_cap(&self, seat: Seat) -> usize {
        self.rules.fleet_cap(self.islands(seat))
    }

    /// The credits that `seat` gains each round.
    pub fn income(&self, seat: Seat) -> u32 {
        self.rules.income(self.islands(seat))
    }

    /// How many calm rounds are left, this one included: 0 once the storm blows.
    pub fn rounds_to_storm(&self) -> u16 {
        self.rules.storm_begins.saturating_sub(self.round)
    }

    /// What a round of storm takes from `seat`'s Mothership, as the Islands are owned now.
    pub fn storm_damage(&self, seat: Seat) -> u8 {
        self.rules.storm_damage_to(&self.sea, seat)
    }

    pub(super) fn tile_order(&self, seat: Seat) -> TileOrder {
        self.board.tile_order(self.player(seat).map(|player| player.start).unwrap_or_default())
    }

    /// The tiles on which the viewer would see a unit.
    pub fn sight(&self) -> Sight {
        let afloat = Seat::all(self.players.len()).filter(|seat| self.players[seat.index()].afloat);
        let radius = self.rules.sight.filter(|_| self.finish.is_none());
        Sight::of(&self.sea, &Vec::from_iter(afloat), radius, self.seat)
    }

    /// The tiles that `unit` can reach this round, its own included.
    pub fn reach(&self, unit: Unit) -> impl Iterator<Item = Tile> + Clone + use<> {
        self.board.within(unit.at, self.rules.units[unit.kind].speed)
    }

    /// The tiles that `unit` could hit if it ended its move on `from`.
    pub fn range(&self, unit: Unit, from: Tile) -> impl Iterator<Item = Tile> + Clone + use<> {
        self.board.within(from, self.rules.units[unit.kind].range).filter(move |&t| t != from)
    }

    /// What one hit by `attacker` takes from `target`.
    pub fn damage(&self, attacker: Unit, target: Unit) -> u8 {
        self.rules.damage(attacker.kind, target.kind)
    }

    /// The order that one of the viewer's units will obey: its entry in `orders`, or else the one
    /// that stands.
    pub fn order(&self, orders: &Orders, unit: Id) -> Order {
        let given = orders.units.iter().find(|given| given.unit == unit).map(|given| given.order);
        let order = given.or_else(|| self.sea.get(unit)?.components.order).unwrap_or_default();
        match order.target() {
            Some(target) if self.unit(target).is_none() => order.without_target(),
            _ => order,
        }
    }

    /// The path of each of the viewer's units this round under `orders`, from its own tile to its
    /// aim. A unit falls back along it if another gets there first.
    pub fn plan(&self, orders: &Orders) -> BTreeMap<Id, Vec<Tile>> {
        let Some(seat) = self.seat.filter(|&seat| self.player(seat).is_some()) else {
            return BTreeMap::new();
        };
        let mut sea = self.sea.clone();
        sea.issue(orders);

        let aims = aim::aims(&sea, &self.rules, self.board, seat, self.tile_order(seat));
        aims.into_iter().filter_map(|(id, aim)| Some((id, path(sea.get(id)?.at, aim)))).collect()
    }
}

impl Orders {
    /// The build queue as it will be, given the one that stands in `view`.
    pub fn queue<'a>(&'a self, view: &'a View) -> &'a [Build] {
        self.queue.as_deref().unwrap_or(&view.queue)
    }

    /// Puts `build` last in the queue, in place of any entry for its builder.
    pub fn enqueue(&mut self, view: &View, build: Build) {
        self.cancel(view, build.builder);
        self.queue.get_or_insert_default().push(build);
    }

    /// Takes the entry for `builder` out of the queue.
    pub fn cancel(&mut self, view: &View, builder: Id) {
        let queue = self.queue.get_or_insert_with(|| view.queue.clone());
        queue.retain(|build| build.builder != builder);
    }
}

/// What a step changed in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delta {
    round: u16,
    players: Vec<Player>,
    sea: world::Delta<Components>,
    queue: Vec<Build>,
    finish: Option<Finish>,
}

impl Replica for View {
    type Delta = Delta;

    fn delta(&self, newer: &Self) -> Delta {
        Delta {
            round: newer.round,
            players: newer.players.clone(),
            sea: self.sea.delta(&newer.sea),
            queue: newer.queue.clone(),
            finish: newer.finish.clone(),
        }
    }

    fn apply(&mut self, delta: Delta) -> Result<(), DecodeError> {
        let Delta { round, players, sea, queue, finish } = delta;
        if players.len() != self.players.len() {
            return Err(DecodeError);
        }
        self.sea.apply(sea)?;
        (self.round, self.players, self.queue, self.finish) = (round, players, queue, finish);
        Ok(())
    }
}
