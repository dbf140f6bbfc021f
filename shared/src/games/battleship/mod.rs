//! Battleship: each player hides a fleet on a grid, and wins by sinking the other's.
//!
//! The first round places both fleets. In each later one a player fires, or both do, and everyone
//! hears the same result. So the only secrets are the fleets, and those are shown at the end.

mod cells;
mod computer;
mod event;
mod fleet;
mod game;
mod json;
mod old_rules;
mod orders;
mod packing;
mod resolve;
mod rules;
mod ships;
mod state;
#[cfg(test)]
mod tests;
mod validate;
mod view;
mod waters;

pub use self::computer::Advice;
pub use self::event::{Event, Impact, Shot};
pub use self::fleet::{Direction, Fleet, Placement};
pub use self::orders::Orders;
pub use self::rules::{Disclosure, Mode, Rules, SEATS, opponent};
pub use self::ships::{Class, Ship, Ships};
pub use self::state::State;
pub use self::view::{Delta, Phase, View};
pub use self::waters::{Mark, Waters};

/// The game of Battleship.
#[derive(Clone, Copy, Debug)]
pub struct Battleship;
