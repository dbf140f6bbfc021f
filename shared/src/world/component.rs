//! Components: the plain data that elements carry.

use serde::{Deserialize, Serialize};

use crate::game::Data;

/// The components that one game's elements may carry, each at most once.
pub trait ComponentSet: Data + Default {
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

/// Declares a game's [`ComponentSet`]: a struct with an optional field for each, and the enum of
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

        impl $crate::world::ComponentSet for $set {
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

/// The most steps that an element takes in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speed(pub(crate) u8);
