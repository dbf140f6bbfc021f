//! Battleship on screen and in plain mode.

mod aiming;
mod board;
mod help;
mod layout;
mod narration;
mod panels;
mod placing;
mod screen;
#[cfg(test)]
mod tests;

pub(super) use self::screen::BattleshipScreen;
