//! What the screen keeps between one input and the next.

use ironwake_shared::games::battleship::{Phase, SEATS, opponent};
use ironwake_shared::round::Activity;
use ironwake_shared::{Seat, Tile};
use ratatui::layout::Rect;

use super::Scene;
use super::animation::Animation;
use super::draft::Draft;
use super::guide::Control;
use crate::games::screen::Opponents;
use crate::ui::Grid;

pub(crate) struct BattleshipScreen {
    pub(super) draft: Draft,
    /// Where the viewer aims in the enemy's waters.
    pub(super) cursor: Tile,
    /// The cells chosen so far this round.
    pub(super) targets: Vec<Tile>,
    /// Whether the last key was `1`, which may begin a column such as 12.
    pub(super) has_typed_one: bool,
    pub(super) wants_coach: bool,
    /// Whether the last picture had room for only one panel, and whether that should be the own.
    pub(super) is_cramped: bool,
    pub(super) wants_own: bool,
    /// Where the enemy's grid and the viewer's own were last drawn.
    pub(super) grids: [Grid; 2],
    pub(super) guide: Vec<(Rect, Control)>,
    pub(super) animation: Animation,
    /// Which fleets the view held before the next step.
    pub(super) visible: [bool; 2],
}

/// What the viewer can do on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Place,
    AwaitPlacing,
    Fire,
    Watch,
}

impl Task {
    pub(super) fn of(scene: &Scene) -> Self {
        match (scene.viewer.seat(), scene.view.phase) {
            _ if scene.outcome.is_some() => Self::Watch,
            (Some(_), Phase::Placing) if scene.activity() == Activity::Planning => Self::Place,
            (Some(_), Phase::Placing) => Self::AwaitPlacing,
            (Some(_), Phase::Firing) => Self::Fire,
            (None, _) | (_, Phase::Over) => Self::Watch,
        }
    }
}

/// Help is fair only where nobody else is trying to win.
pub(super) fn has_coach(scene: &Scene) -> bool {
    scene.opponents == Opponents::Computers
}

/// Whose waters are on the left.
pub(super) fn enemy(scene: &Scene) -> Seat {
    opponent(scene.viewer.seat().unwrap_or(SEATS[1]))
}
