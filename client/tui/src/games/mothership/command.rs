//! What the player can ask of the screen.

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Build, Order};
use ironwake_shared::world::Id;

/// Something that a key, a click or a menu's row asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Pick(Id),
    Look(Tile),
    Give(Order),
    /// Point at a tile, and then choose among the orders for it.
    AskAtTile,
    Enqueue(Build),
    Cancel(Id),
    ToggleReady,
    Open(Topic),
    Report,
    Units,
    Replay,
    ToggleDanger,
    Close,
}

/// What a menu is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// The picked unit's orders for the tile under the cursor.
    Orders,
    Builds,
    /// What can be done with no unit picked.
    Round,
}
