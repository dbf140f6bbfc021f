//! What one viewer knows of a match.

use serde::{Deserialize, Serialize};

use super::{Fate, Forecast, Orders, Rules, Side, side};
use crate::game::{Illegal, Replica};
use crate::{DecodeError, Seat};

/// What one viewer knows of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The numbers that it is played by.
    pub rules: Rules,
    /// The number that gives this island under these rules.
    pub map: u32,
    /// The open turn, counted from 1, or the last once the match is over.
    pub turn: u16,
    /// The viewer's seat, if they play.
    pub seat: Option<Seat>,
    /// Each seat's part.
    pub sides: Vec<Side>,
}

impl View {
    /// The viewer's own part, if they play.
    pub fn own(&self) -> Option<&Side> {
        self.sides.get(self.seat?.index())
    }

    /// The other player's part, if the viewer is in a race.
    pub fn rival(&self) -> Option<&Side> {
        self.sides.get(usize::from(self.seat? == Seat(0)))
    }

    /// Whether the match is over.
    pub fn is_over(&self) -> bool {
        side::is_over(&self.sides)
    }

    /// How many raises the viewer may make and can pay for in this turn.
    pub fn raises_allowed(&self) -> usize {
        self.own().map_or(0, |own| self.rules.raises_for(own.score.stock))
    }

    /// What would come of ending the turn with `orders`, if they are legal.
    pub fn forecast(&self, orders: &Orders) -> Option<Forecast> {
        self.check(orders).ok()?;
        self.own()?.forecast(self.rules, orders)
    }

    /// Accepts `orders` or refuses them whole. A mark on a flooded cell is harmless, so that a list
    /// of marks can be sent again after the sea has taken some.
    pub fn check(&self, orders: &Orders) -> Result<(), Illegal> {
        let own = self.own().filter(|own| own.fate == Fate::Standing);
        let Some((stock, island)) = own.and_then(|own| Some((own.score.stock, own.island()?)))
        else {
            return Err(Illegal("You have no island to raise.".to_owned()));
        };
        let (asked, limit) = (orders.raise.len(), usize::from(self.rules.raises));
        let cost = asked.saturating_mul(self.rules.cost.into());
        let mut named = orders.raise.iter().chain(orders.hold.iter().flatten());
        let reason = if asked > limit {
            format!("That is {asked} raises, and a turn allows {limit}.")
        } else if let Some(tile) = named.find(|&&tile| !island.contains(tile)) {
            format!("{tile} is off the map.")
        } else if let Some(tile) = orders.raise.iter().find(|&&t| island.height(t).is_none()) {
            format!("{tile} is under water, and cannot be raised.")
        } else if cost > stock as usize {
            format!("That costs {cost}, and you have {stock}.")
        } else {
            return Ok(());
        };
        Err(Illegal(reason))
    }
}

/// What a step changes in a [`View`]. Every height changes in every turn, so islands go whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    turn: u16,
    sides: Vec<Side>,
}

impl Replica for View {
    type Delta = Delta;

    fn delta(&self, newer: &Self) -> Delta {
        Delta { turn: newer.turn, sides: newer.sides.clone() }
    }

    fn apply(&mut self, Delta { turn, sides }: Delta) -> Result<(), DecodeError> {
        let mut islands = sides.iter().filter_map(Side::island);
        if sides.len() != self.sides.len() || islands.any(|map| map.size() != self.rules.size) {
            return Err(DecodeError);
        }
        (self.turn, self.sides) = (turn, sides);
        Ok(())
    }
}
