//! Chat, challenges and requests to join.

use ironwake_shared::Text;
use ironwake_shared::protocol::{
    Audience, Challenge, ChallengeEnd, ChatLine, JoinRequest, ServerMessage,
};

/// How far back the chat of one place can be read.
const KEPT_LINES: usize = 200;
/// More than any honest server leaves open for one player.
const KEPT_CHALLENGES: usize = 16;

/// Something from other people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocialEvent {
    /// These lines of chat are new.
    Said(Vec<ChatLine>),
    /// A line of the player's reached nobody.
    Unsaid {
        /// The line.
        text: Text,
        /// Why it was refused.
        reason: Text,
    },
    /// The server's host says this to everyone.
    Announcement(Text),
    /// The player has made or received a challenge.
    Challenge(Challenge),
    /// That challenge is no longer open.
    ChallengeEnded(Challenge, ChallengeEnd),
    /// The requests to join have changed, and this one is new.
    JoinRequests(Option<JoinRequest>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct SocialState {
    lobby_chat: Vec<ChatLine>,
    room_chat: Vec<ChatLine>,
    challenges: Vec<Challenge>,
    join_requests: Vec<JoinRequest>,
}

impl SocialState {
    pub(super) fn chat(&self, is_in_room: bool) -> &[ChatLine] {
        if is_in_room { &self.room_chat } else { &self.lobby_chat }
    }

    pub(super) fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    pub(super) fn join_requests(&self) -> &[JoinRequest] {
        &self.join_requests
    }

    pub(super) fn set_room_chat(&mut self, lines: Vec<ChatLine>) {
        self.room_chat = lines;
        keep_latest(&mut self.room_chat);
    }

    /// A challenge ends with its connection.
    pub(super) fn handle_disconnect(&mut self) {
        self.challenges.clear();
        self.join_requests.clear();
    }

    /// Takes in a message, if it is about chat or challenges.
    pub(super) fn handle(&mut self, message: ServerMessage) -> Option<SocialEvent> {
        match message {
            ServerMessage::Chat(lines) => Some(self.keep(lines)),
            ServerMessage::Backlog(lines) => {
                self.lobby_chat.clear();
                Some(self.keep(lines))
            }
            ServerMessage::Announcement(text) => Some(SocialEvent::Announcement(text)),
            ServerMessage::Unsaid { text, reason } => Some(SocialEvent::Unsaid { text, reason }),
            ServerMessage::Challenge(challenge) if self.challenges.len() < KEPT_CHALLENGES => {
                self.challenges.push(challenge.clone());
                Some(SocialEvent::Challenge(challenge))
            }
            ServerMessage::ChallengeEnded { id, end } => {
                let at = self.challenges.iter().position(|it| it.id == id)?;
                Some(SocialEvent::ChallengeEnded(self.challenges.remove(at), end))
            }
            ServerMessage::JoinRequests(requests) => {
                let new = requests.last().filter(|it| !self.join_requests.contains(it)).cloned();
                self.join_requests = requests;
                Some(SocialEvent::JoinRequests(new))
            }
            _ => None,
        }
    }

    fn keep(&mut self, mut lines: Vec<ChatLine>) -> SocialEvent {
        keep_latest(&mut lines);
        for line in &lines {
            let chat = match line.audience {
                Audience::Lobby => &mut self.lobby_chat,
                Audience::Room | Audience::Spectators => &mut self.room_chat,
            };
            chat.push(line.clone());
            keep_latest(chat);
        }
        SocialEvent::Said(lines)
    }
}

fn keep_latest(lines: &mut Vec<ChatLine>) {
    lines.drain(..lines.len().saturating_sub(KEPT_LINES));
}
