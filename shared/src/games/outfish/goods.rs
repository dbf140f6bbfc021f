//! The three resources, and the holds that carry them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// Something to gather.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Resource {
    /// The score, and an attack boat's fuel.
    Fish,
    /// What boats are made of.
    Metal,
    /// What walls are made of.
    Algae,
}

impl Resource {
    /// Every resource, in the order in which a transfer of everything moves them.
    pub const ALL: [Self; 3] = [Self::Fish, Self::Metal, Self::Algae];

    /// The resource's name on screen.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One value for each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ByResource<T> {
    /// For fish.
    pub fish: T,
    /// For metal.
    pub metal: T,
    /// For algae.
    pub algae: T,
}

impl<T> Index<Resource> for ByResource<T> {
    type Output = T;

    fn index(&self, resource: Resource) -> &T {
        match resource {
            Resource::Fish => &self.fish,
            Resource::Metal => &self.metal,
            Resource::Algae => &self.algae,
        }
    }
}

impl<T> IndexMut<Resource> for ByResource<T> {
    fn index_mut(&mut self, resource: Resource) -> &mut T {
        match resource {
            Resource::Fish => &mut self.fish,
            Resource::Metal => &mut self.metal,
            Resource::Algae => &mut self.algae,
        }
    }
}

/// An amount of each resource.
pub type Goods = ByResource<u32>;

impl Goods {
    /// So much of one resource, and nothing else.
    pub(crate) fn of(resource: Resource, amount: u32) -> Self {
        let mut goods = Self::default();
        goods[resource] = amount;
        goods
    }

    /// All three together.
    pub fn total(self) -> u32 {
        self.fish.saturating_add(self.metal).saturating_add(self.algae)
    }
}

/// The means to carry goods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Hold {
    /// The most that it carries of everything together, if it has a limit.
    pub capacity: Option<u32>,
    /// The resources that it carries.
    pub takes: ByResource<bool>,
}

impl Hold {
    pub(super) fn new(capacity: Option<u32>, resources: &[Resource]) -> Self {
        let [fish, metal, algae] = Resource::ALL.map(|resource| resources.contains(&resource));
        Self { capacity, takes: ByResource { fish, metal, algae } }
    }

    /// How much of `resource` fits on top of `goods`.
    pub(super) fn room(self, goods: Goods, resource: Resource) -> u32 {
        let free = self.capacity.unwrap_or(u32::MAX).saturating_sub(goods.total());
        if self.takes[resource] { free } else { 0 }
    }
}
