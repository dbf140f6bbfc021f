//! Magellan: agents cross a maze of invisible walls in real time, for coins and then a treasure.
//!
//! The maze is kept from everyone until the end, and each agent's saved bytes from everyone else.

mod computer;
mod event;
mod game;
mod json;
mod map;
mod orders;
mod pieces;
mod pilot;
mod point;
mod resolve;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod validate;
mod view;
mod walls;

pub use self::event::Event;
pub use self::orders::{Orders, SAVED_BYTES, Saved};
pub use self::pieces::{Agent, Coin, Field, Id, Life, Shot, Weapon};
pub use self::pilot::{Chart, Course, Mark, Pilot};
pub use self::point::{CELL, CELLS, Point, WORLD};
pub use self::rules::{MOST_AGENTS, Phase, Rules, STEPS, TICK};
pub use self::state::State;
pub use self::view::{Delta, View};
pub use self::walls::{BLOCKS, Edge, Grid, Walls, neighbour};

/// The game of Magellan.
#[derive(Clone, Copy, Debug)]
pub struct Magellan;
