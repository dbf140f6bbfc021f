//! What the screen keeps between one input and the next.

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{Event, Failure, Unit};
use ironwake_shared::world::Id;

use super::advice::Advice;
use super::animation::Animation;
use super::draft::Draft;
use super::layout::Panes;
use super::menu::OrderMenu;
use super::task::{Command, Task, Terms};
use super::{Scene, is_playing};

pub(crate) struct OutFishScreen {
    pub(super) draft: Draft,
    pub(super) advice: Advice,
    pub(super) selected: Id,
    pub(super) cursor: Tile,
    pub(super) attention: Attention,
    pub(super) mode: Mode,
    pub(super) terms: Terms,
    /// The latest round's events, which stay marked until the next.
    pub(super) traces: Vec<Event>,
    pub(super) animation: Animation,
    pub(super) panes: Panes,
}

/// What the player is busy with, which decides what may move by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attention {
    /// Nothing since their last order, so the next unit to fall idle is selected.
    Free,
    /// The selected unit, which the cursor follows.
    Unit,
    /// The advice for the selected unit.
    Advice,
    /// The cell under the cursor.
    Cell,
}

pub(super) enum Mode {
    /// Choosing a cell gives the obvious order.
    Pointing,
    Choosing(OrderMenu),
    /// Choosing a cell completes this task.
    Aiming(Task),
}

/// What choosing the cell under the cursor would do.
pub(super) enum Intent {
    Select(Unit),
    OpenMenu,
    FollowAdvice,
    Perform(Task),
}

impl OutFishScreen {
    pub(super) fn unit(&self, scene: &Scene) -> Option<Unit> {
        scene.view.unit(self.selected)
    }

    pub(super) fn intent(&self, scene: &Scene) -> Option<Intent> {
        let (view, unit) = (scene.view, self.unit(scene)?);
        let there = view.unit_at(self.cursor);
        let obvious = Task::obvious(view, unit, self.cursor);
        Some(match (&self.mode, there.filter(|it| it.side == unit.side)) {
            _ if !is_playing(scene) => Intent::Select(there?),
            (Mode::Choosing(_), _) => return None,
            (&Mode::Aiming(task), _) => Intent::Perform(task),
            _ if self.attention == Attention::Advice => Intent::FollowAdvice,
            (_, Some(friend)) if friend.id == unit.id && self.attention == Attention::Unit => {
                Intent::OpenMenu
            }
            // Boats come and go over a patch, and must not get in the way of sending another.
            _ if obvious == Some(Task::Harvest) && self.draft.is_idle(view, unit) => {
                Intent::Perform(Task::Harvest)
            }
            (_, Some(friend)) if friend.id == unit.id => Intent::OpenMenu,
            (_, Some(friend)) => Intent::Select(friend),
            (_, None) => obvious.map_or(Intent::OpenMenu, Intent::Perform),
        })
    }

    /// Why one of the viewer's units is not getting on with its order, if it is not.
    pub(super) fn trouble(&self, scene: &Scene, unit: Unit) -> Option<Failure> {
        let failed = self.traces.iter().find_map(|event| match *event {
            Event::Failed { unit: id, why, .. } if id == unit.id => Some(why),
            _ => None,
        });
        let obstacle =
            || scene.view.situation().obstacle(unit, self.draft.order(scene.view, unit.id));
        (Some(unit.side) == scene.view.side).then(|| obstacle().or(failed))?
    }

    /// What `task` would come to under the cursor.
    pub(super) fn command(&self, scene: &Scene, unit: Unit, task: Task) -> Result<Command, String> {
        task.at(self.cursor, scene.view, unit, self.draft.order(scene.view, unit.id), self.terms)
    }
}
