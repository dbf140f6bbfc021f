//! What a comparison is to play.

use std::path::PathBuf;
use std::time::Duration;

use ironwake_shared::AnyGame;
use ironwake_shared::game::Settings;

use crate::player::PlayerSpec;

/// What to play. An *entrant* is a position in `players`, whatever seat it has in a match.
#[derive(Debug)]
pub struct Plan {
    /// The game.
    pub game: &'static AnyGame,
    /// The settings of every match.
    pub settings: Settings,
    /// One for each seat.
    pub players: Vec<PlayerSpec>,
    /// How many matches to play.
    pub games: u32,
    /// Decides all chance in them.
    pub seed: u64,
    /// How many to play at once.
    pub jobs: usize,
    /// How long a program may take over a move.
    pub timeout: Duration,
    /// A folder for their replays.
    pub save: Option<PathBuf>,
    /// Whether to print the results as JSON.
    pub json: bool,
}
