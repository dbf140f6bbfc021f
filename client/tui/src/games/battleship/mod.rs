//! Battleship on screen and in plain mode.

mod animation;
mod board;
mod colours;
mod draft;
mod guide;
mod help;
mod input;
mod layout;
mod log;
mod panels;
mod plain;
mod review;
mod roster;
mod screen;
mod state;
mod statistics;
#[cfg(test)]
mod tests;
mod tips;

use ironwake_shared::games::battleship::Battleship;

pub use self::plain::Plain;
pub(super) use self::state::BattleshipScreen;

type Scene<'a> = super::screen::Scene<'a, Battleship>;
