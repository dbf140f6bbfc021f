//! Magellan on screen.

mod board;
mod colours;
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
mod viewport;

use ironwake_shared::games::magellan::Magellan;

pub(super) use self::state::MagellanScreen;

type Scene<'a> = super::screen::Scene<'a, Magellan>;

/// Whether the viewer may give orders.
fn is_playing(scene: &Scene) -> bool {
    scene.outcome.is_none() && scene.view.own.is_some()
}
