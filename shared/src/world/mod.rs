//! The world that games with units share: elements, their components, and deltas between worlds.
//!
//! An [`Element`] is only an identity and a place. What it can do follows from the components that
//! it carries, which are plain data, and a behaviour is a function over the elements that have
//! the components it needs:
//!
//! ```
//! use ironwake_shared::world::{Has, Health, World};
//!
//! fn erode<C: Has<Health>>(world: &mut World<C>) {
//!     for health in world.each_mut::<Health>() {
//!         health.hurt(1);
//!     }
//! }
//! ```

mod component;
mod delta;
mod element;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::component::components;
pub use self::component::{Components, Engine, Has, Health};
pub use self::delta::Delta;
pub use self::element::{Element, Facing, Id};

/// Elements that carry components from the set `C`. Every walk over them is in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World<C> {
    elements: BTreeMap<Id, Element<C>>,
}

impl<C> World<C> {
    /// Adds `element`, in place of any with the same id.
    pub fn insert(&mut self, element: Element<C>) {
        self.elements.insert(element.id(), element);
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
