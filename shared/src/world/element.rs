//! Elements, and the world that holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Has;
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
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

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

/// Elements that carry components from the set `C`. Every walk over them is in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World<C> {
    pub(super) elements: BTreeMap<Id, Element<C>>,
}

impl<C> World<C> {
    /// Adds `element`, in place of any with the same id.
    pub fn insert(&mut self, element: Element<C>) {
        self.elements.insert(element.id(), element);
    }

    /// Adds `owner`'s next unit. `count` is how many they have had, and so its number.
    pub(crate) fn add_unit(&mut self, owner: Seat, count: &mut u16, at: Tile, components: C) -> Id {
        let id = Id::of_unit(owner, *count);
        *count = count.saturating_add(1);
        self.insert(Element::new(id, Some(owner), at, components));
        id
    }

    /// Removes the element with this id, if there is one.
    pub(crate) fn remove(&mut self, id: Id) {
        self.elements.remove(&id);
    }

    /// Removes every element that `keep` turns down.
    pub fn retain(&mut self, mut keep: impl FnMut(&Element<C>) -> bool) {
        self.elements.retain(|_, element| keep(element));
    }

    /// The element with this id, active or not.
    pub(crate) fn get(&self, id: Id) -> Option<&Element<C>> {
        self.elements.get(&id)
    }

    /// The element with this id, active or not.
    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut Element<C>> {
        self.elements.get_mut(&id)
    }

    /// Every element, active or not.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Element<C>> + Clone {
        self.elements.values()
    }

    /// The elements that take part in the game.
    pub(crate) fn active(&self) -> impl Iterator<Item = &Element<C>> + Clone {
        self.iter().filter(|element| element.active)
    }

    /// The elements that take part in the game.
    pub(crate) fn active_mut(&mut self) -> impl Iterator<Item = &mut Element<C>> {
        self.elements.values_mut().filter(|element| element.active)
    }

    /// The active elements that carry a `T`, each with its `T`.
    pub(crate) fn with<'a, T: 'a>(&'a self) -> impl Iterator<Item = (&'a Element<C>, &'a T)> + Clone
    where
        C: Has<T>,
    {
        self.active().filter_map(|element| Some((element, element.components.get()?)))
    }

    /// The `T` of every active element that carries one.
    pub fn each_mut<'a, T: 'a>(&'a mut self) -> impl Iterator<Item = &'a mut T>
    where
        C: Has<T>,
    {
        self.active_mut().filter_map(|element| element.components.get_mut())
    }

    /// The `T` of the element with this id.
    pub(crate) fn component_mut<T>(&mut self, id: Id) -> Option<&mut T>
    where
        C: Has<T>,
    {
        self.get_mut(id)?.components.get_mut()
    }

    /// Replaces the `T` of the element with this id, if it has one.
    pub(crate) fn set<T>(&mut self, id: Id, value: T)
    where
        C: Has<T>,
    {
        if let Some(held) = self.component_mut(id) {
            *held = value;
        }
    }
}

impl<C> FromIterator<Element<C>> for World<C> {
    fn from_iter<I: IntoIterator<Item = Element<C>>>(elements: I) -> Self {
        Self { elements: elements.into_iter().map(|element| (element.id(), element)).collect() }
    }
}

// A world travels as a list, since each element holds its own id.
impl<C: Serialize> Serialize for World<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.elements.values())
    }
}

impl<'de, C: Deserialize<'de>> Deserialize<'de> for World<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}
