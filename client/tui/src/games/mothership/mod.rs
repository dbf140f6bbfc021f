//! Mothership on screen.

mod advice;
mod animation;
mod board;
mod choices;
mod colours;
mod command;
mod help;
mod input;
mod layout;
mod lesson;
mod log;
mod menu;
mod panels;
mod pieces;
mod plain;
mod review;
mod screen;
mod sprites;
mod state;
mod statistics;
#[cfg(test)]
mod tests;
mod traces;
mod triangle;
mod viewport;

use ironwake_shared::games::mothership::Mothership;

pub use self::plain::Plain;
pub(super) use self::state::MothershipScreen;

type Scene<'a> = super::screen::Scene<'a, Mothership>;
