//! What one viewer knows of a match: everything but the other side's orders.

use serde::{Deserialize, Serialize};

use super::{Components, Deposit, Goods, Order, Orders, Rules, Sea, Side, Situation, Unit, Wall};
use crate::game::{Replica, Verdict};
use crate::world::{self, Id};
use crate::{DecodeError, Tile};

/// A match as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The viewer's side, unless they only watch.
    pub side: Option<Side>,
    /// The round that awaits orders, from 1; once the match is over, its last.
    pub round: u16,
    /// The numbers of this match.
    pub rules: Rules,
    /// Hubs, boats, walls and deposits.
    pub(crate) sea: Sea,
    /// How the match ended, if it has.
    pub finish: Option<Finish>,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    /// This side alone has a hub.
    LastHub(Side),
    /// Time ran out or both hubs fell, and this side has more fish.
    MoreFish(Side),
    /// The fish are level, and this side's hub has more HP.
    SounderHub(Side),
    /// This side stayed, and the other left.
    Stayed(Side),
    /// Nothing separates the two.
    Draw,
}

impl Finish {
    pub(super) fn verdict(self, side: Side) -> Verdict {
        match self {
            Self::Draw => Verdict::Draw,
            Self::LastHub(winner)
            | Self::MoreFish(winner)
            | Self::SounderHub(winner)
            | Self::Stayed(winner) => {
                if winner == side {
                    Verdict::Win
                } else {
                    Verdict::Loss
                }
            }
        }
    }
}

impl View {
    /// Every hub and boat: the west's and then the east's, each hub first and then oldest first.
    pub fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.sea.units()
    }

    /// The viewer's hub and then their boats, oldest first.
    pub fn own_units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.units().filter(|unit| Some(unit.side) == self.side)
    }

    /// `side`'s boats, oldest first.
    pub fn boats(&self, side: Side) -> impl Iterator<Item = Unit> + Clone {
        self.units().filter(move |unit| unit.side == side && unit.is_boat())
    }

    /// The hub or the boat afloat with this id.
    pub fn unit(&self, id: Id) -> Option<Unit> {
        self.sea.unit(id)
    }

    /// The hub or the boat that covers `tile`.
    pub fn unit_at(&self, tile: Tile) -> Option<Unit> {
        self.units().find(|unit| unit.area().overlaps(tile))
    }

    /// `side`'s hub. A fallen one stays on the map, with no HP left.
    pub fn hub(&self, side: Side) -> Option<Unit> {
        self.unit(side.hub())
    }

    /// What `side`'s hub holds.
    pub fn stores(&self, side: Side) -> Goods {
        self.hub(side).map(|hub| hub.goods).unwrap_or_default()
    }

    /// `side`'s score: the fish in its hub and in all its holds.
    pub fn fish(&self, side: Side) -> u32 {
        self.sea.fish(side)
    }

    /// Every wall.
    pub fn walls(&self) -> impl Iterator<Item = Wall> + Clone {
        self.sea.walls()
    }

    /// The wall on `tile`.
    pub fn wall_at(&self, tile: Tile) -> Option<Wall> {
        self.sea.wall_at(tile)
    }

    /// Every cell of every biome, in reading order.
    pub fn deposits(&self) -> impl Iterator<Item = (Tile, Deposit)> + Clone {
        self.sea.deposits()
    }

    /// The deposit on `tile`.
    pub fn deposit_at(&self, tile: Tile) -> Option<Deposit> {
        self.sea.deposit_at(tile)
    }

    /// The standing order that one of the viewer's units had as the round began.
    pub fn standing(&self, unit: Id) -> &Order {
        let order = self.sea.get(unit).and_then(|element| element.components.order.as_ref());
        order.unwrap_or(&Order::Idle)
    }

    /// The standing order that it will have once `orders` are in.
    pub fn order<'a>(&'a self, orders: &'a Orders, unit: Id) -> &'a Order {
        orders.standing.get(&unit).unwrap_or_else(|| self.standing(unit))
    }

    /// The position laid out for questions of routes, range and what an order would do.
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.rules, &self.sea)
    }
}

/// What a step changed in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delta {
    round: u16,
    sea: world::Delta<Components>,
    finish: Option<Finish>,
}

impl Replica for View {
    type Delta = Delta;

    fn delta(&self, newer: &Self) -> Delta {
        Delta { round: newer.round, sea: self.sea.delta(&newer.sea), finish: newer.finish }
    }

    fn apply(&mut self, Delta { round, sea, finish }: Delta) -> Result<(), DecodeError> {
        self.sea.apply(sea)?;
        (self.round, self.finish) = (round, finish);
        Ok(())
    }
}
