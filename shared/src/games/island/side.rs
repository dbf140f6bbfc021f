//! One player's island and score.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Island;
use crate::{Tile, game};

/// One player's part of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// Whether they still play.
    pub fate: Fate,
    /// How many of their cells are dry.
    pub dry: u16,
    /// What they have achieved so far, with the open turn's income already collected.
    pub score: Score,
    /// Their island, unless it is a secret.
    pub land: Option<Land>,
}

/// What has become of an island.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It has survived every turn so far.
    Standing,
    /// Too few cells stayed dry.
    Sunk,
    /// It survived the last turn of all.
    Lasted,
    /// Its player left the match.
    Left,
}

/// How well an island did. Scores rank by their fields, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    /// Turns survived.
    pub turns: u16,
    /// All the income so far.
    pub collected: u32,
    /// What is left to spend.
    pub stock: u32,
}

impl From<Score> for game::Score {
    fn from(Score { turns, collected, stock }: Score) -> Self {
        Self { points: turns.into(), tiebreaks: vec![collected, stock] }
    }
}

/// What a rival may not see until the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Land {
    /// The heights.
    pub island: Island,
    /// The dry cells that are marked for the hold order.
    pub hold: BTreeSet<Tile>,
}

impl Side {
    /// A player at the start of the first turn.
    pub(super) fn new(island: Island) -> Self {
        let (dry, land) = (island.dry(), Some(Land { island, hold: BTreeSet::new() }));
        let mut side = Self { fate: Fate::Standing, dry, score: Score::default(), land };
        side.collect();
        side
    }

    /// Their island, unless it is a secret.
    pub fn island(&self) -> Option<&Island> {
        self.land.as_ref().map(|land| &land.island)
    }

    pub(super) fn collect(&mut self) {
        self.score.collected = self.score.collected.saturating_add(self.dry.into());
        self.score.stock = self.score.stock.saturating_add(self.dry.into());
    }
}

/// Whether a match between `sides` is over. Whoever outlives a rival plays on for a score, but
/// there is no race left to finish against one who walked away.
pub(super) fn is_over(sides: &[Side]) -> bool {
    sides.iter().all(|side| side.fate != Fate::Standing)
        || sides.iter().any(|side| side.fate == Fate::Left)
}
