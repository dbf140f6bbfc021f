//! Components: the plain data that elements carry.

use serde::{Deserialize, Serialize};

use crate::game::Data;

/// The components that one game's elements may carry, each at most once.
pub trait Components: Data + Default {
    /// One component set, changed or taken away.
    type Change: Data;

    /// What turns `self` into `newer`: a change for each component that differs.
    fn changes(&self, newer: &Self) -> Vec<Self::Change>;

    /// Makes one change.
    fn change(&mut self, change: Self::Change);
}

/// A set of components that has room for a `T`.
pub trait Has<T> {
    /// The `T`, if this element carries one.
    fn get(&self) -> Option<&T>;

    /// The `T`, if this element carries one.
    fn get_mut(&mut self) -> Option<&mut T>;
}

/// Declares a game's [`Components`]: a struct with an optional field for each, and the enum of
/// changes to it. Each component's type must be a plain name, which also names its change.
macro_rules! components {
    (
        $(#[$set_doc:meta])*
        $vis:vis struct $set:ident, changed by $change:ident {
            $($(#[$doc:meta])* $field:ident: $component:ident,)+
        }
    ) => {
        $(#[$set_doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $vis struct $set {
            $($(#[$doc])* $vis $field: Option<$component>,)+
        }

        #[doc = concat!("A new value for one of the [`", stringify!($set), "`], or its removal.")]
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $vis enum $change {
            $($(#[$doc])* $component(Option<$component>),)+
        }

        impl $crate::world::Components for $set {
            type Change = $change;

            fn changes(&self, newer: &Self) -> Vec<$change> {
                let mut changes = Vec::new();
                $(if self.$field != newer.$field {
                    changes.push($change::$component(newer.$field.clone()));
                })+
                changes
            }

            fn change(&mut self, change: $change) {
                match change {
                    $($change::$component(value) => self.$field = value,)+
                }
            }
        }

        $(impl $crate::world::Has<$component> for $set {
            fn get(&self) -> Option<&$component> {
                self.$field.as_ref()
            }

            fn get_mut(&mut self) -> Option<&mut $component> {
                self.$field.as_mut()
            }
        })+
    };
}
pub(crate) use components;

/// The means to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engine {
    /// The most steps in a round.
    pub(crate) speed: u8,
}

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

    /// Whether nothing is left.
    pub(crate) fn is_spent(self) -> bool {
        self.hp <= 0
    }

    /// Takes `damage`.
    pub fn hurt(&mut self, damage: u8) {
        self.hp = self.hp.saturating_sub(damage.into());
    }

    /// Regains up to `most`, and returns how much that came to.
    pub(crate) fn heal(&mut self, most: u8) -> u8 {
        let regained = self.max.saturating_sub(self.hp).clamp(0, most.into());
        self.hp += regained;
        regained as u8
    }
}
