//! Out Fish The Sea on screen.

mod advice;
mod animation;
mod board;
mod colours;
mod draft;
mod help;
mod input;
mod layout;
mod log;
mod menu;
mod panels;
mod pieces;
mod screen;
mod state;
mod statistics;
mod task;
#[cfg(test)]
mod tests;
mod tips;

use ironwake_shared::games::outfish::{OutFish, Side};

pub(super) use self::state::OutFishScreen;

type Scene<'a> = super::screen::Scene<'a, OutFish>;

/// Whether the viewer may give orders.
fn is_playing(scene: &Scene) -> bool {
    scene.outcome.is_none() && scene.view.side.is_some()
}

/// The side whose units have capitals: the viewer's, or the west for a spectator.
fn home_side(scene: &Scene) -> Side {
    scene.view.side.unwrap_or(Side::West)
}
