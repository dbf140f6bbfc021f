//! What a player asks for in a turn.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Tile;

/// What a player does in a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Orders {
    /// The cells to raise by one. A cell may be named more than once.
    #[serde(default)]
    pub raise: Vec<Tile>,
    /// The cells to hold from this turn on: raises left over go to the lowest of them. Without
    /// this, the marks stay as they were.
    #[serde(default)]
    pub hold: Option<BTreeSet<Tile>>,
}

impl Orders {
    /// Orders to raise `cells` and leave the marks alone.
    pub fn raising(cells: impl IntoIterator<Item = Tile>) -> Self {
        Self { raise: cells.into_iter().collect(), hold: None }
    }
}
