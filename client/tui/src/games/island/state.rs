//! What the screen keeps between one input and the next.

use ironwake_shared::games::island::Island;
use ironwake_shared::{Seat, Tile};

use super::animation::Animation;
use super::draft::{Draft, Tool};
use super::panels::Buttons;
use crate::ui::Grid;

pub(crate) struct IslandScreen {
    pub(super) draft: Draft,
    pub(super) tool: Tool,
    pub(super) cursor: Tile,
    pub(super) is_briefing: bool,
    /// Whether turns end by themselves, until one needs a decision.
    pub(super) is_playing_on: bool,
    /// Worked out once, when a solo game is over.
    pub(super) par: Option<u16>,
    /// The island as it began, which is no secret.
    pub(super) start: Island,
    pub(super) animation: Animation,
    /// Whose island was last drawn alone. It stays so until the water has come in.
    pub(super) alone: Option<Seat>,
    pub(super) grid: Grid,
    pub(super) buttons: Buttons,
}
