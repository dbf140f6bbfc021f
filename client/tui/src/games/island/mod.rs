//! The Survivor Island on screen.

mod animation;
mod board;
mod colours;
mod draft;
mod help;
mod input;
mod layout;
mod log;
mod panels;
mod screen;
mod state;
mod statistics;
#[cfg(test)]
mod tests;
mod tips;

use ironwake_shared::games::island::SurvivorIsland;

pub(super) use self::state::IslandScreen;

type Scene<'a> = super::screen::Scene<'a, SurvivorIsland>;
