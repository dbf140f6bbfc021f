//! Which ships a fleet has, and what they are called.

use std::fmt;
use std::ops::{Deref, RangeInclusive};

use serde::{Deserialize, Serialize, Serializer};

pub(super) const MOST_SHIPS: usize = 12;
/// The longest fits on the smallest grid.
pub(super) const LENGTHS: RangeInclusive<u8> = 1..=6;

/// A kind of ship, which follows from its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Class {
    /// Five cells, or six.
    Carrier,
    /// Four cells.
    Battleship,
    /// Three cells.
    Cruiser,
    /// Every second ship of three cells.
    Submarine,
    /// Two cells.
    Destroyer,
    /// One cell.
    #[default]
    Boat,
}

/// One ship of a fleet. In JSON it is its name, which no other ship of that fleet has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Ship {
    index: u8,
    length: u8,
    class: Class,
    /// Counted from 1 within its class, or 0 if it is the only one.
    number: u8,
}

impl Ship {
    /// The number of cells that it covers.
    pub fn length(self) -> u8 {
        self.length
    }

    /// Its position in fleet order.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Its kind.
    pub fn class(self) -> Class {
        self.class
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => self.class.fmt(f),
            number => f.pad(&format!("{} {number}", self.class)),
        }
    }
}

impl Serialize for Ship {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        (self.index, self.length, self.class, self.number).serialize(serializer)
    }
}

/// The ships that each player has, in fleet order: the longest first. There is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ships {
    all: [Ship; MOST_SHIPS],
    count: u8,
}

impl Ships {
    /// Ships of these `lengths`, unless they are too many, too long or out of order.
    pub(super) fn new(lengths: &[u8]) -> Option<Self> {
        let is_valid = (1..=MOST_SHIPS).contains(&lengths.len())
            && lengths.iter().all(|length| LENGTHS.contains(length))
            && lengths.is_sorted_by(|a, b| a >= b);
        let mut ships = Self { all: Default::default(), count: lengths.len().try_into().ok()? };
        let all = ships.all.get_mut(..lengths.len()).filter(|_| is_valid)?;
        for (index, &length) in (0..).zip(lengths) {
            let earlier = &all[..index.into()];
            let class = match length {
                1 => Class::Boat,
                2 => Class::Destroyer,
                3 if earlier.last().is_some_and(|it| it.class == Class::Cruiser) => {
                    Class::Submarine
                }
                3 => Class::Cruiser,
                4 => Class::Battleship,
                _ => Class::Carrier,
            };
            let mut number = 0;
            if let Some(last) = all[..index.into()].iter_mut().rfind(|it| it.class == class) {
                last.number = last.number.max(1);
                number = last.number + 1;
            }
            all[usize::from(index)] = Ship { index, length, class, number };
        }
        Some(ships)
    }

    /// Each ship.
    pub fn each(self) -> impl ExactSizeIterator<Item = Ship> + Clone {
        self.all.into_iter().take(self.count.into())
    }
}

impl Deref for Ships {
    type Target = [Ship];

    fn deref(&self) -> &[Ship] {
        &self.all[..self.count.into()]
    }
}
