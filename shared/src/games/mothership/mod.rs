//! Mothership: two to six fleets give orders at once, and the last Mothership afloat wins.

mod aim;
mod board;
mod components;
mod computer;
mod event;
mod field;
mod fog;
mod forecast;
mod game;
mod json;
mod lesson;
mod map;
mod old_rules;
mod orders;
mod resolve;
mod rules;
mod skirmish;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
mod validate;
mod view;

pub use self::board::Board;
pub use self::components::{
    Captor, ComponentChange, Components, Flagship, Resource, Sea, Site, Unit, Weapon,
};
pub use self::event::Event;
pub use self::fog::Sight;
pub use self::forecast::Forecast;
pub use self::game::Report;
pub use self::lesson::{MISSIONS, Mission};
pub use self::orders::{Action, Build, Order, Orders, UnitOrder};
pub use self::rules::{Builder, ByKind, Class, Kind, Ring, Rules};
pub use self::state::State;
pub use self::terrain::Terrain;
pub use self::view::{Delta, Finish, Player, View};

/// The game of Mothership.
#[derive(Clone, Copy, Debug)]
pub struct Mothership;
