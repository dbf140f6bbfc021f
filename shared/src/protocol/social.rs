//! Other people: who is here, what they say, whom they challenge and how often they have won.

use serde::{Deserialize, Serialize};

use crate::Text;
use crate::game::{EncodedView, Ending, Outcome, Settings, Verdict};

/// Somebody who is connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Their name.
    pub name: Text,
    /// Whether a program gives their orders.
    pub bot: bool,
    /// What they are doing.
    pub doing: Doing,
}

/// What somebody is doing. A game is given by its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    /// They have yet to go anywhere.
    Arriving,
    /// They are in the lobby.
    Idle,
    /// They are in the lobby, and in a game's queue.
    Queued(Text),
    /// They are in a room, before or after its match.
    Seated(Text),
    /// They are in a match.
    Playing(Text),
    /// They are a spectator of a match.
    Watching(Text),
}

impl Person {
    /// Whether a challenge would reach them.
    pub fn takes_challenges(&self) -> bool {
        !self.bot && matches!(self.doing, Doing::Idle | Doing::Queued(_))
    }
}

/// One line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// The speaker's name.
    pub from: Text,
    /// Who hears it.
    pub audience: Audience,
    /// What they said.
    pub text: Text,
}

/// Who hears a line of chat, which follows from where its speaker is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    /// Everyone in the lobby.
    Lobby,
    /// The players in a room, and its spectators.
    Room,
    /// The spectators of a room, and none of its players.
    Spectators,
}

/// What a player who enters the room of a slow match has missed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recap {
    /// Their view when they left, and after each step since. It is empty if there was no step.
    pub views: Vec<EncodedView>,
    /// The room's latest lines, in place of any that they have.
    pub chat: Vec<ChatLine>,
    /// How many of those are new to them.
    pub unread: u32,
}

/// Tells a challenge from any other on the same connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChallengeId(pub u64);

/// An offer of a match, from one player in the lobby to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// What an answer must quote.
    pub id: ChallengeId,
    /// The challenger's name.
    pub from: Text,
    /// The name of the player who is challenged.
    pub to: Text,
    /// The game's id.
    pub game: Text,
    /// The match settings.
    pub settings: Settings,
}

/// How a challenge came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChallengeEnd {
    /// A room for both players follows.
    Accepted,
    /// The player who was challenged said no.
    Declined,
    /// The challenger took it back.
    Withdrawn,
    /// Nobody answered in time.
    Expired,
    /// One of the two left the lobby or lost their connection.
    Left,
}

/// The results in a room since its players last changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Each seat's wins, or nothing until a match has counted.
    pub wins: Vec<u32>,
    /// The matches that nobody won.
    pub draws: u32,
}

impl Score {
    /// Counts a match, unless it was abandoned.
    pub fn count(&mut self, outcome: &Outcome) {
        if outcome.ending == Ending::Abandoned {
            return;
        }
        self.wins.resize(outcome.verdicts.len(), 0);
        for (wins, &verdict) in self.wins.iter_mut().zip(&outcome.verdicts) {
            *wins = wins.saturating_add((verdict == Verdict::Win).into());
        }
        self.draws = self.draws.saturating_add((!outcome.verdicts.contains(&Verdict::Win)).into());
    }
}

/// Somebody on the same network who asks a private server's owner for a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinRequest {
    /// What the answer refers to.
    pub id: u32,
    /// What they call themselves, which proves nothing.
    pub name: Text,
    /// Where they are.
    pub address: std::net::IpAddr,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_counts_wins_and_draws_but_no_abandoned_match() {
        use Verdict::{Draw, Loss, Win};
        let mut score = Score::default();
        for (verdicts, ending) in [
            ([Loss, Win, Loss], Ending::Played),
            ([Draw, Draw, Loss], Ending::Played),
            ([Draw, Draw, Draw], Ending::Abandoned),
        ] {
            score.count(&Outcome { verdicts: verdicts.into(), scores: None, ending });
        }
        assert_eq!(score, Score { wins: vec![0, 1, 0], draws: 1 });
    }
}
