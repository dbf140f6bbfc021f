//! What the screen keeps between one input and the next.

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Orders, Unit};
use ironwake_shared::world::Id;
use ratatui::layout::Rect;

use super::Scene;
use super::animation::Animation;
use super::command::{Command, Topic};
use super::layout::Panes;
use super::panels::fleet::FleetPanel;
use super::traces::Traces;
use super::viewport::Viewport;
use crate::ui::{LogLine, Menu};

#[derive(Default)]
pub(crate) struct MothershipScreen {
    /// This round's changes to the standing orders and the build queue.
    pub(super) draft: Orders,
    pub(super) cursor: Tile,
    /// The unit that is about to get an order.
    pub(super) picked: Option<Id>,
    /// Whether choosing a tile lists every order for it, instead of giving the obvious one.
    pub(super) asks: bool,
    /// The tile to which a letter last moved the cursor, which may be the picked unit's own.
    pub(super) jumped: Option<Tile>,
    /// Whether the map shows what the enemy can hit.
    pub(super) shows_danger: bool,
    pub(super) popup: Option<Popup>,
    pub(super) traces: Traces,
    pub(super) animation: Animation,
    /// What the player left unused when they last said that they were ready.
    pub(super) reminder: Option<String>,
    /// The latest round's whole account, of which the log may show only the end.
    pub(super) report: Vec<LogLine>,
    pub(super) panes: Panes,
    pub(super) viewport: Viewport,
    pub(super) fleet: FleetPanel,
}

pub(super) enum Popup {
    Menu { topic: Topic, menu: Menu<Command>, list: Rect },
    Report { scrolled: usize },
    Units,
}

impl MothershipScreen {
    pub(super) fn picked_unit(&self, scene: &Scene) -> Option<Unit> {
        scene.view.unit(self.picked?).filter(|_| scene.can_order())
    }
}
