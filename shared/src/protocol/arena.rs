//! A server's long-running arena.

use serde::{Deserialize, Serialize};

use super::Code;
use crate::Text;

/// A room that never closes, in which one game follows another and players come and go at any time.
///
/// `JoinRoom` takes or resumes a seat, and so does `Queue` for its game; `Watch` spectates. Each
/// new game brings a `Room` with `matches` raised, in which a player's seat may be another, and
/// then a snapshot. A `Room` that names an agent comes before the update in which it first appears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arena {
    /// The code of its room.
    pub code: Code,
    /// The game's id.
    pub game: Text,
}
