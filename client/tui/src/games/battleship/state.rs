//! What the screen keeps between one input and the next.

use ironwake_shared::games::battleship::{Phase, opponent};
use ironwake_shared::round::Activity;
use ironwake_shared::{Seat, Tile};

use super::Scene;
use super::animation::Animation;
use super::draft::Draft;
use super::panels::Guide;
use crate::games::screen::Opponents;
use crate::ui::Grid;

pub(crate) struct BattleshipScreen {
    pub(super) draft: Draft,
    pub(super) aim: Aim,
    pub(super) wants_coach: bool,
    /// Where the enemy's grid and the viewer's own were last drawn.
    pub(super) grids: [Grid; 2],
    pub(super) guide: Guide,
    pub(super) animation: Animation,
    /// Which fleets the view held before the next step.
    pub(super) visible: [bool; 2],
}

/// The cursor on the enemy's waters, and the cells chosen so far this round.
pub(super) struct Aim {
    pub(super) cursor: Tile,
    pub(super) targets: Vec<Tile>,
}

/// What the viewer can do on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Place,
    AwaitPlacing,
    Fire(Seat),
    Watch,
}

impl Task {
    pub(super) fn of(scene: &Scene) -> Self {
        match (scene.viewer.seat(), scene.view.phase) {
            _ if scene.outcome.is_some() => Self::Watch,
            (Some(_), Phase::Placing) if scene.activity() == Activity::Planning => Self::Place,
            (Some(_), Phase::Placing) => Self::AwaitPlacing,
            (Some(seat), Phase::Firing) => Self::Fire(opponent(seat)),
            (None, _) | (_, Phase::Over) => Self::Watch,
        }
    }
}

/// Help is fair only where nobody else is trying to win.
pub(super) fn has_coach(scene: &Scene) -> bool {
    scene.opponents == Opponents::Computers
}
