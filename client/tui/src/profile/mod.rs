//! The parts of a player's profile that the game shows and changes.

mod best_scores;
mod bookmark;
mod mutes;
mod saved_replay;

use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Name};

pub use self::best_scores::BestScores;
pub use self::bookmark::{Bookmark, MatchKind, SavedListen, SavedServer};
pub use self::mutes::Mutes;
pub use self::saved_replay::SavedReplay;
use crate::gateway::GatewayInfo;

/// What is remembered of the player between runs.
#[derive(Clone, Debug)]
pub struct ProfileSummary {
    /// What others call the player.
    pub name: Name,
    /// Whether the player has never played.
    pub is_newcomer: bool,
    /// The id of the game that was last played.
    pub last_game: Option<Text>,
    /// Servers, the latest first.
    pub recent: Vec<Address>,
    /// Rooms, the latest first.
    pub bookmarks: Vec<Bookmark>,
    /// Whom the player has muted.
    pub mutes: Mutes,
    /// The player's best solo scores.
    pub bests: BestScores,
    /// Set if the player came through a gateway.
    pub gateway: Option<GatewayInfo>,
}

impl ProfileSummary {
    /// The command that brings a gateway's guest back.
    pub(crate) fn resume_command(&self) -> Option<&str> {
        self.gateway.as_ref()?.resume_command.as_deref()
    }
}
