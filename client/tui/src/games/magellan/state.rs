//! What the screen keeps between one input and the next.

use ironwake_shared::games::magellan::{Agent, Pilot, Point, Weapon};
use ironwake_shared::{Seat, Tile};

use super::Scene;
use super::layout::Panes;
use super::viewport::Viewport;

pub(crate) struct MagellanScreen {
    pub(super) pilot: Pilot,
    /// The weapon that the player chose, which is asked for until the agent holds it.
    pub(super) weapon: Option<Weapon>,
    /// Where the player has aimed by hand in this tick.
    pub(super) aim: Option<Point>,
    /// The cell that the arrows point at, while they do not steer.
    pub(super) cursor: Option<Tile>,
    /// Whom the close-up follows.
    pub(super) followed: Seat,
    /// Each seat's agent as last seen, since the dead see nothing.
    pub(super) agents: Vec<Agent>,
    /// Who was hurt in the latest tick.
    pub(super) hurt: Vec<Seat>,
    pub(super) panes: Panes,
}

impl MagellanScreen {
    /// The weapon that the player's agent holds or is about to.
    pub(super) fn weapon(&self, scene: &Scene) -> Weapon {
        self.weapon.or(scene.view.own.map(|own| own.weapon)).unwrap_or_default()
    }

    pub(super) fn followed(&self) -> Option<&Agent> {
        self.agents.get(self.followed.index())
    }

    pub(super) fn close_up(&self) -> Viewport {
        let centre = self.followed().map(|agent| agent.position).unwrap_or_default();
        Viewport::around(centre, self.panes.close_up)
    }
}
