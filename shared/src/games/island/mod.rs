//! The Survivor Island: the sea rises every turn, dry land earns, and earnings raise land.
//!
//! One player lasts as long as they can, or two race on copies of one island. A map number is the
//! only chance in a match, and what each player has made of their island is the only secret.

mod computer;
mod event;
mod game;
mod json;
mod map;
mod orders;
mod par;
mod resolve;
mod rules;
mod side;
mod state;
#[cfg(test)]
mod tests;
mod validate;
mod view;

pub use self::event::Event;
pub use self::map::Island;
pub use self::orders::Orders;
pub use self::par::par;
pub use self::resolve::Forecast;
pub use self::rules::{Flooding, Rules};
pub(crate) use self::rules::{LAST_MAP, LAST_TURN};
pub use self::side::{Fate, Land, Score, Side};
pub use self::state::State;
pub use self::view::{Delta, View};

/// The game of The Survivor Island.
#[derive(Clone, Copy, Debug)]
pub struct SurvivorIsland;
