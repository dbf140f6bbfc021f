//! What everything in a world has in common.

use serde::{Deserialize, Serialize};

use crate::{Seat, Tile};

/// An element's identity, never reused within a match.
///
/// Each game hands out its own, because one running count would betray elements that are hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Id(pub u32);

impl Id {
    /// Each seat has a block of this many, so that one seat's ids say nothing about another's.
    pub(crate) const PER_SEAT: u32 = 1000;

    /// The id of `owner`'s unit with this number: 2003 is seat 2's unit 3.
    pub fn of_unit(owner: Seat, number: u16) -> Self {
        Self(u32::from(owner.0) * Self::PER_SEAT + u32::from(number))
    }

    /// A unit's number among its owner's.
    pub(crate) fn number(self) -> u16 {
        (self.0 % Self::PER_SEAT) as u16
    }
}

/// Where an element points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// Up.
    #[default]
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Facing {
    /// The way from `from` to `to`, along the axis on which they are further apart.
    pub fn towards(from: Tile, to: Tile) -> Self {
        if from.x.abs_diff(to.x) >= from.y.abs_diff(to.y) {
            if to.x < from.x { Self::West } else { Self::East }
        } else if to.y < from.y {
            Self::North
        } else {
            Self::South
        }
    }

    /// The tile next to `tile` in this direction, if the coordinates exist.
    pub(crate) fn step(self, tile: Tile) -> Option<Tile> {
        match self {
            Self::North => tile.offset(0, -1),
            Self::East => tile.offset(1, 0),
            Self::South => tile.offset(0, 1),
            Self::West => tile.offset(-1, 0),
        }
    }
}

/// One thing in a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element<C> {
    id: Id,
    /// Whose it is, unless it is neutral.
    pub owner: Option<Seat>,
    /// Where it is.
    pub at: Tile,
    /// Where it points.
    pub(crate) facing: Facing,
    /// Whether it takes part in the game. Behaviours pass over an element that does not.
    pub(crate) active: bool,
    /// Everything else about it.
    pub components: C,
}

impl<C> Element<C> {
    /// An active element that faces north.
    pub fn new(id: Id, owner: Option<Seat>, at: Tile, components: C) -> Self {
        Self { id, owner, at, facing: Facing::default(), active: true, components }
    }

    /// The element's identity.
    pub(crate) fn id(&self) -> Id {
        self.id
    }
}
