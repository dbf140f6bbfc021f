//! What one viewer knows of a match.

use serde::{Deserialize, Serialize};

use super::{Rules, Side, side};
use crate::game::Replica;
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
