//! Battleship on screen and in plain mode.

mod aiming;
mod barrage;
mod board;
mod help;
mod layout;
mod narration;
mod panels;
mod placing;
mod plain;
mod screen;
mod statistics;
#[cfg(test)]
mod tests;

pub use self::plain::Plain;
pub(super) use self::screen::BattleshipScreen;
