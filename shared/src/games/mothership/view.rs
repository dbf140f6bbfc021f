//! What one viewer knows of a match, and what can be worked out from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::fog::Sight;
use super::{
    Board, Build, Builder, Class, Components, Kind, Order, Orders, Resource, Rules, Sea, Terrain,
    Unit, aim,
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
    /// Its reefs and deeps.
    pub terrain: Terrain,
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
    /// Which of the game's lessons this is, if any.
    pub lesson: Option<u8>,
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

    /// The fleet size at which `seat` can build no more at the usual price.
    pub fn fleet_cap(&self, seat: Seat) -> usize {
        self.rules.fleet_cap(self.islands(seat))
    }

    /// The credits that `seat` gains each round.
    pub fn income(&self, seat: Seat) -> u32 {
        self.rules.income(self.islands(seat))
    }

    /// What `seat`'s next `kind` costs once `earlier` more have been built, if it is allowed.
    pub fn price(&self, seat: Seat, kind: Kind, earlier: usize) -> Option<u32> {
        self.rules.price(kind, self.fleet_size(seat) + earlier, self.fleet_cap(seat))
    }

    /// How many rounds are left before the storm is everywhere, this one included.
    pub fn rounds_to_storm(&self) -> u16 {
        self.rules.storm_begins.saturating_sub(self.round)
    }

    /// How many steps `tile` is outside the calm water, so many rounds `ahead` of this one.
    pub fn exposure(&self, tile: Tile, ahead: u16) -> u16 {
        self.rules.exposure(self.board, self.round.saturating_add(ahead), tile)
    }

    /// What the storm takes from `unit` if it ends this round where it is.
    pub fn storm_damage(&self, unit: Unit) -> u8 {
        self.rules.storm_damage_to(&self.sea, self.board, self.round, unit)
    }

    /// Whether `seat`'s units repair on `tile`.
    pub fn is_dock(&self, seat: Seat, tile: Tile) -> bool {
        self.sea.is_dock(&self.rules, seat, tile)
    }

    /// Whether this is the guided first match.
    pub fn is_guided(&self) -> bool {
        self.lesson == Some(0)
    }

    pub(super) fn field(&self) -> Field<'_> {
        let starts = self.players.iter().map(|player| player.start).collect();
        Field { board: self.board, terrain: &self.terrain, rules: &self.rules, starts }
    }

    /// The tiles on which the viewer would see a unit.
    pub fn sight(&self) -> Sight {
        let afloat = Seat::all(self.players.len()).filter(|seat| self.players[seat.index()].afloat);
        let radius = self.rules.sight.filter(|_| self.finish.is_none());
        Sight::of(&self.sea, &Vec::from_iter(afloat), radius, self.seat)
    }

    /// The tiles that `unit` can reach this round, its own included.
    pub fn reach(&self, unit: Unit) -> impl Iterator<Item = Tile> + Clone + use<> {
        let speed = self.rules.units[unit.kind].speed;
        self.field().pathfinder(unit.kind).reach(unit.at, speed).into_iter().map(|(tile, _)| tile)
    }

    /// Whether `unit` could end this round with `tile` in range.
    pub fn can_strike(&self, unit: Unit, tile: Tile) -> bool {
        let Class { speed, range, .. } = self.rules.units[unit.kind];
        unit.at.distance(tile) <= u16::from(speed) + u16::from(range)
            && self.reach(unit).any(|post| post.distance(tile) <= range.into())
    }

    /// The tiles that `unit` crosses to `to`, both included, or only its own if it cannot get there.
    pub fn path(&self, unit: Unit, to: Tile) -> Vec<Tile> {
        self.field().path(unit, to)
    }

    /// The tiles that `unit` could hit if it ended its move on `from`.
    pub fn range(&self, unit: Unit, from: Tile) -> impl Iterator<Item = Tile> + Clone + use<> {
        self.board.within(from, self.rules.units[unit.kind].range).filter(move |&t| t != from)
    }

    /// What one hit by `attacker` takes from `target`.
    pub fn damage(&self, attacker: Unit, target: Unit) -> u8 {
        self.terrain.damage(&self.rules, attacker.kind, target)
    }

    /// The order that one of the viewer's units will obey: its entry in `orders`, or else the one
    /// that stands.
    pub fn order(&self, orders: &Orders, unit: Id) -> Order {
        let given = orders.units.iter().find(|given| given.unit == unit).map(|given| given.order);
        let order = given.or_else(|| self.sea.get(unit)?.components.order).unwrap_or_default();
        self.field().feasible(&self.sea, self.unit(unit), order)
    }

    /// The path of each of the viewer's units this round under `orders`, from its own tile to its
    /// aim. A unit falls back along it if another gets there first.
    pub fn plan(&self, orders: &Orders) -> BTreeMap<Id, Vec<Tile>> {
        let Some(seat) = self.seat.filter(|&seat| self.player(seat).is_some()) else {
            return BTreeMap::new();
        };
        let (field, mut sea) = (self.field(), self.sea.clone());
        field.issue(&mut sea, orders);
        let path = |(id, (aim, _))| Some((id, field.path(sea.unit(id)?, aim)));
        aim::aims(&sea, &field, seat).into_iter().filter_map(path).collect()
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
