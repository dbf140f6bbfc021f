//! What the hub keeps in the store.

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{Code, DeviceId, Period, Proposals, RatingChange, Score, Secret};
use ironwake_shared::{Seat, Text};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;

/// What stands in for the name of a player who has been forgotten.
pub(crate) const FORGOTTEN: &str = "(forgotten)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub(crate) i64);

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct MatchId(pub(crate) i64);

/// All that is kept of a player's secret. The secret is 256 random bits, so a plain hash will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SecretHash(pub(super) [u8; 32]);

impl From<&Secret> for SecretHash {
    fn from(secret: &Secret) -> Self {
        let mut hash = [0; 32];
        hash.copy_from_slice(digest(&SHA256, &secret.0).as_ref());
        Self(hash)
    }
}

impl From<SecretHash> for DeviceId {
    fn from(SecretHash(hash): SecretHash) -> Self {
        Self(u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }
}

/// One secret with which a player can log in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DeviceRow {
    pub(crate) secret: SecretHash,
    pub(crate) kind: Text,
    /// The name that it last chose. Asking for that again undoes no other device's choice.
    pub(crate) asked_name: Text,
    pub(crate) last_seen: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerRow {
    pub(crate) id: PlayerId,
    /// The oldest first. There are none once the last has been linked to another player.
    pub(crate) devices: Vec<DeviceRow>,
    pub(crate) name: Text,
    /// Results that came while the player was away.
    pub(crate) notices: Vec<Text>,
    pub(crate) last_seen: i64,
    /// Whether the latest login came from a program.
    pub(crate) bot: bool,
    /// Whether they have ever had a seat in a match. The store notes that by itself.
    pub(crate) has_played: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RoomRow {
    pub(crate) code: Code,
    pub(crate) game: Text,
    pub(crate) settings: Settings,
    pub(crate) public: bool,
    pub(crate) seats: Vec<SeatOwner>,
    /// One for each seat if the match is rated, and otherwise none.
    pub(crate) rated_players: Vec<RatedPlayer>,
    pub(crate) host: Option<PlayerId>,
    /// How many matches have begun here.
    pub(crate) matches: u32,
    /// Who began the latest of them.
    pub(crate) first: Seat,
    pub(crate) score: Score,
    /// The match that is being played or has just finished.
    pub(crate) match_id: Option<MatchId>,
    pub(crate) used_at: i64,
    pub(crate) proposals: Proposals,
    pub(crate) visits: Vec<Visit>,
}

/// How much a player has seen of a slow room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub(crate) player: PlayerId,
    /// The room's match at the time, and how many steps it had.
    pub(crate) steps: Option<(MatchId, u32)>,
    /// The position of the first line of chat that they have not read.
    pub(crate) line: u32,
}

/// A line of chat in a slow room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChatRow {
    pub(crate) position: u32,
    pub(crate) player: PlayerId,
    pub(crate) text: Text,
}

/// A player's record in one game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatingRow {
    pub(crate) player: PlayerId,
    pub(crate) game: Text,
    /// As of `rated_at`.
    pub(crate) skill: Glicko2Rating,
    pub(crate) matches: u32,
    pub(crate) wins: u32,
    /// Whether any of these matches was played as a bot.
    pub(crate) bot: bool,
    pub(crate) rated_at: i64,
}

/// A player's scores in a game's arena, added up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PointsRow {
    pub(crate) player: PlayerId,
    pub(crate) game: Text,
    /// `Today` is the day of `scored_at`.
    pub(crate) period: Period,
    pub(crate) points: i64,
    pub(crate) games: u32,
    pub(crate) wins: u32,
    /// Whether any of these games was played as a bot.
    pub(crate) bot: bool,
    pub(crate) scored_at: i64,
}

/// Who began a rated match in a seat. They are rated at its end, even if they have left by then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RatedPlayer {
    pub(crate) player: PlayerId,
    pub(crate) bot: bool,
    pub(crate) change: RatingChange,
}

/// Who has a seat. Stored with postcard, so variants may only be appended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SeatOwner {
    Empty,
    Computer(Level),
    Player {
        id: PlayerId,
        rematch: bool,
        /// Whether they have been shown how the room's match ended.
        knows_result: bool,
    },
    /// Left for good, under this name, after the match began.
    Gone(Text),
    /// Kept for a player who has yet to answer a challenge.
    Challenged(PlayerId),
}

impl SeatOwner {
    pub(crate) fn new_player(id: PlayerId) -> Self {
        Self::Player { id, rematch: false, knows_result: false }
    }

    /// The player whose list of rooms has this seat.
    pub(crate) fn holder(&self) -> Option<PlayerId> {
        if let Self::Challenged(id) = *self { Some(id) } else { self.player() }
    }

    pub(crate) fn player(&self) -> Option<PlayerId> {
        match *self {
            Self::Player { id, .. } => Some(id),
            _ => None,
        }
    }
}

/// A stretch in which the server ran and the date did not jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UptimeRow {
    pub(crate) id: i64,
    pub(crate) began_at: i64,
    pub(crate) seconds: i64,
}

impl UptimeRow {
    pub(crate) fn ended_at(self) -> i64 {
        self.began_at.saturating_add(self.seconds)
    }
}
