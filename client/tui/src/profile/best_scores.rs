//! The player's best scores.

use std::collections::BTreeMap;

use ironwake_shared::Text;
use serde::{Deserialize, Serialize};

/// For each game's id, the best score in each of its
/// [categories](ironwake_shared::game::Settings::category), of which a game has only a few.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestScores(BTreeMap<Text, BTreeMap<Text, u32>>);

impl BestScores {
    /// The best score in a category of the game with this id.
    pub fn get(&self, game: &str, category: &str) -> Option<u32> {
        self.0.get(&Text::new(game))?.get(&Text::new(category)).copied()
    }

    /// Keeps `score` if it is the best so far, and tells whether it is.
    pub(crate) fn offer(&mut self, game: &str, category: &str, score: u32) -> bool {
        let is_best = score > self.get(game, category).unwrap_or(0);
        if is_best {
            self.0.entry(game.into()).or_default().insert(category.into(), score);
        }
        is_best
    }
}
