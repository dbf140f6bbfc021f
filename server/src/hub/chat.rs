//! Chat: who may say how much. No line is logged, and only a slow room stores any.

use std::collections::VecDeque;
use std::time::Duration;

use ironwake_shared::Text;
use ironwake_shared::protocol::{Audience, ChatLine, ServerMessage};
use ironwake_shared::round::Moment;

use super::context::{ConnId, Context};
use super::refusal::{Refusal, Result};
use crate::config::Limits;
use crate::rate_limiter::{KeyedRateLimiter, RateLimiter};
use crate::store::PlayerId;

/// The period of [`Limits::chat_lines`].
const PERIOD: Duration = Duration::from_secs(5);
/// The most lines in one broadcast to the lobby, and the most that a newcomer is shown.
const BATCH: usize = 20;
/// How much of a batch one speaker may fill.
const SHARE: usize = 5;

pub(crate) struct Chat {
    most_lines: u32,
    most_characters: usize,
    /// By player, so that connecting again buys no more.
    lines: KeyedRateLimiter<PlayerId>,
    /// The lobby's lines leave in batches, so that their traffic has the lobby's ceiling.
    unsent: Vec<ChatLine>,
    recent: VecDeque<ChatLine>,
}

impl Chat {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            most_lines: limits.chat_lines,
            most_characters: limits.chat_characters,
            lines: KeyedRateLimiter::new(RateLimiter::new(limits.chat_lines, PERIOD)),
            unsent: Vec::new(),
            recent: VecDeque::new(),
        }
    }

    /// `hearers` get the line at once. The lobby gets it with the next batch. Returns it as said.
    pub(crate) fn say(
        &mut self,
        cx: &mut Context,
        speaker: PlayerId,
        text: &Text,
        audience: Audience,
        hearers: Vec<ConnId>,
    ) -> Result<Text> {
        let (from, text) = (cx.players.name(speaker), Text::new(text.trim()));
        if self.most_lines == 0 {
            return Err(Refusal::ChatIsOff);
        } else if text.is_empty() {
            return Err(Refusal::NothingSaid);
        } else if text.chars().count() > self.most_characters {
            return Err(Refusal::LineTooLong(self.most_characters));
        } else if audience == Audience::Lobby && !self.has_room_for(&from) {
            return Err(Refusal::LobbyTooLoud);
        } else if !self.lines.try_spend(speaker, cx.now.moment) {
            return Err(Refusal::TooManyLines(self.most_lines, PERIOD.as_secs()));
        }
        let line = ChatLine { from, audience, text: text.clone() };
        match audience {
            Audience::Lobby => self.unsent.push(line),
            _ => cx.send_all(hearers, &ServerMessage::Chat(vec![line])),
        }
        Ok(text)
    }

    pub(crate) fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// The lines for the lobby's next broadcast, if there are any.
    pub(crate) fn take_batch(&mut self) -> Option<ServerMessage> {
        self.recent.extend(self.unsent.iter().cloned());
        self.recent.drain(..self.recent.len().saturating_sub(BATCH));
        self.has_unsent().then(|| ServerMessage::Chat(std::mem::take(&mut self.unsent)))
    }

    /// The latest lines that have been broadcast, if there are any.
    pub(crate) fn backlog(&self) -> Option<ServerMessage> {
        (!self.recent.is_empty()).then(|| ServerMessage::Backlog(self.recent.clone().into()))
    }

    /// Drops all that `speaker` has said.
    pub(crate) fn forget(&mut self, speaker: &Text) {
        self.unsent.retain(|line| line.from != *speaker);
        self.recent.retain(|line| line.from != *speaker);
    }

    pub(crate) fn prune(&mut self, now: Moment) {
        self.lines.prune(now);
    }

    fn has_room_for(&self, speaker: &Text) -> bool {
        let own = self.unsent.iter().filter(|line| line.from == *speaker);
        self.unsent.len() < BATCH && own.count() < SHARE
    }
}
