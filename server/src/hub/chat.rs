//! Chat: who may say how much, and who hears it. No line is stored or logged.

use std::collections::VecDeque;

use ironwake_shared::Text;
use ironwake_shared::protocol::{Audience, ChatLine, ServerMessage};

use super::refusal::Refusal;
use super::requests::Caller;
use super::{ConnId, Hub, Place, Rate};

/// The period of [`Limits::chat_lines`](crate::Limits::chat_lines).
pub(super) const CHAT_SECS: u64 = 5;
/// The most lines in one broadcast to the lobby, and the most that a newcomer is shown.
const BATCH: usize = 20;
/// How much of a batch one speaker may fill.
const SHARE: usize = 5;

/// The lobby's chat, which leaves in batches so that its traffic has the lobby's ceiling.
#[derive(Default)]
pub(super) struct LobbyChat {
    unsent: Vec<ChatLine>,
    recent: VecDeque<ChatLine>,
}

impl LobbyChat {
    pub(super) fn has_news(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// The lines for the next broadcast.
    pub(super) fn take_batch(&mut self) -> Vec<ChatLine> {
        self.recent.extend(self.unsent.iter().cloned());
        self.recent.drain(..self.recent.len().saturating_sub(BATCH));
        std::mem::take(&mut self.unsent)
    }

    /// The latest lines that have been broadcast, if there are any.
    pub(super) fn backlog(&self) -> Option<ServerMessage> {
        (!self.recent.is_empty()).then(|| ServerMessage::Backlog(self.recent.clone().into()))
    }

    /// Drops all that `speaker` has said.
    pub(super) fn forget(&mut self, speaker: &Text) {
        self.unsent.retain(|line| line.from != *speaker);
        self.recent.retain(|line| line.from != *speaker);
    }

    fn has_room_for(&self, speaker: &Text) -> bool {
        let own = self.unsent.iter().filter(|line| line.from == *speaker);
        self.unsent.len() < BATCH && own.count() < SHARE
    }
}

impl Hub {
    pub(super) fn say(&mut self, caller: Caller, text: &Text) -> Result<(), Refusal> {
        let limits = self.config.limits;
        let text = Text::new(text.trim());
        let from = self.context.players.name(caller.player);
        let (audience, hearers) = self.audience_of(caller.conn).ok_or(Refusal::NobodyHears)?;
        if limits.chat_lines == 0 {
            return Err(Refusal::ChatIsOff);
        } else if text.is_empty() {
            return Err(Refusal::NothingSaid);
        } else if text.chars().count() > limits.chat_characters {
            return Err(Refusal::LineTooLong(limits.chat_characters));
        } else if audience == Audience::Lobby && !self.lobby.chat.has_room_for(&from) {
            return Err(Refusal::LobbyTooLoud);
        }
        let (rate, now) = (Rate::per_secs(limits.chat_lines, CHAT_SECS), self.context.now.moment);
        let speaker = self.context.players.get_mut(caller.player);
        if !speaker.is_some_and(|speaker| speaker.chat.spend(rate, now)) {
            return Err(Refusal::TooManyLines(limits.chat_lines));
        }
        let line = ChatLine { from, audience, text };
        for conn in hearers {
            self.context.send(conn, ServerMessage::Chat(vec![line.clone()]));
        }
        if audience == Audience::Lobby {
            self.lobby.chat.unsent.push(line);
        }
        Ok(())
    }

    /// Whom `conn` speaks to, and those of them who hear it without waiting for a broadcast.
    fn audience_of(&self, conn: ConnId) -> Option<(Audience, Vec<ConnId>)> {
        match self.sessions.get(&conn)?.place {
            Place::Nowhere => None,
            Place::Lobby => Some((Audience::Lobby, Vec::new())),
            Place::Room(code) => {
                let room = self.rooms.get(code)?;
                Some((Audience::Room, room.conns().chain(room.gallery().conns()).collect()))
            }
            // Spectators must not be able to coach a player.
            Place::Gallery(code) => {
                Some((Audience::Spectators, self.rooms.get(code)?.gallery().conns().collect()))
            }
        }
    }
}
