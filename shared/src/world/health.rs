//! Hit points, and the behaviours of whatever has them.

use serde::{Deserialize, Serialize};

use super::{Element, Has, Id, World};

/// How much damage an element can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    /// What is left. It goes below zero, since overkill can break a tie.
    pub(crate) hp: i16,
    /// What it has when whole.
    pub(crate) max: i16,
}

impl Health {
    /// Undamaged.
    pub(crate) fn full(max: i16) -> Self {
        Self { hp: max, max }
    }

    /// Takes `damage`.
    pub fn hurt(&mut self, damage: u8) {
        self.hp = self.hp.saturating_sub(damage.into());
    }
}

impl<C: Has<Health>> World<C> {
    /// Takes `damage` from the element with this id, if it has health.
    pub(crate) fn hurt(&mut self, id: Id, damage: u8) {
        self.component_mut(id).into_iter().for_each(|health| health.hurt(damage));
    }

    /// Gives the element with this id up to `most` HP back, and returns how much that came to.
    pub(crate) fn heal(&mut self, id: Id, most: u8) -> u8 {
        let Some(health) = self.component_mut(id) else { return 0 };
        let regained = health.max.saturating_sub(health.hp).clamp(0, most.into());
        health.hp += regained;
        regained as u8
    }

    /// The active elements that have no HP left.
    pub(crate) fn destroyed(&self) -> impl Iterator<Item = &Element<C>> {
        self.with().filter(|(_, health)| health.hp <= 0).map(|(element, _)| element)
    }
}
