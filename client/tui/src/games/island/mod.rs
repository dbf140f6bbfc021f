//! The Survivor Island on screen.

mod board;
mod dashboard;
mod help;
mod inks;
mod layout;
mod narration;
mod plan;
mod screen;
mod statistics;
#[cfg(test)]
mod tests;
mod tide;

use ironwake_shared::games::island::SurvivorIsland;

pub(super) use self::screen::IslandScreen;

type Scene<'a> = super::screen::Scene<'a, SurvivorIsland>;
