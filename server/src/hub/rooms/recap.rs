//! What the players of a slow match miss between their visits: its steps, and the room's chat.

use std::collections::VecDeque;

use ironwake_shared::game::EncodedView;
use ironwake_shared::protocol::{Audience, ChatLine, Code, Recap};
use ironwake_shared::round::RecordError;
use ironwake_shared::{AnyGame, Seat, Text};

use crate::hub::context::Context;
use crate::hub::table::GameTable;
use crate::store::{ChatRow, MatchId, PlayerId, SavedRoom, Visit, Write};

/// With these limits a recap fits in one frame.
const MOST_LINES: usize = 100;
const MOST_CHAT_BYTES: usize = 64 << 10;
const MOST_VIEW_BYTES: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Recaps {
    chat: VecDeque<ChatRow>,
    /// The match that `views` are of, and how many steps it has taken.
    steps: Option<(MatchId, u32)>,
    /// For each absent player: their view when they left, and after each step since.
    views: Vec<(Seat, VecDeque<EncodedView>)>,
}

impl Recaps {
    pub(super) fn restore(game: &AnyGame, saved: &SavedRoom) -> Result<Self, RecordError> {
        let mut recaps = Self { chat: saved.chat.iter().cloned().collect(), ..Self::default() };
        let Some(current) = saved.current.as_ref().filter(|it| it.record.settings.is_slow()) else {
            return Ok(recaps);
        };
        let steps = current.record.steps.len();
        recaps.steps = Some((current.id, steps as u32));
        for (seat, owner) in Seat::all(saved.row.seats.len()).zip(&saved.row.seats) {
            let visit = saved.row.visits.iter().find(|it| Some(it.player) == owner.player());
            let seen = visit.and_then(|it| it.steps).filter(|&(id, _)| id == current.id);
            let seen = seen.map_or(0, |(_, steps)| steps as usize);
            if owner.player().is_some() && seen < steps {
                let views = current.record.views_since(game, seen, seat.into())?;
                recaps.views.push((seat, views.into()));
            }
        }
        Ok(recaps)
    }

    /// Notes the match as each absent player would see it. Call it after anything that reaches it.
    pub(super) fn observe(&mut self, table: &GameTable) {
        let current = table.match_id().zip(table.runner()).filter(|_| table.settings().is_slow());
        let before = std::mem::replace(&mut self.steps, current.map(|(id, it)| (id, it.steps())));
        if before.map(|(id, _)| id) != table.match_id() {
            self.views.clear();
        }
        let Some((_, runner)) = current else { return };
        for (seat, state) in table.seats().iter() {
            if state.owner.player().is_none() || state.conn().is_some() {
                continue;
            }
            match self.views.iter_mut().find(|(other, _)| *other == seat) {
                None => self.views.push((seat, [runner.encoded(seat.into())].into())),
                Some((_, views)) if before != self.steps => {
                    views.push_back(runner.encoded(seat.into()));
                    keep_latest(views, MOST_VIEW_BYTES, view_bytes);
                }
                Some(_) => {}
            }
        }
    }

    pub(super) fn keep_line(&mut self, cx: &mut Context, code: Code, player: PlayerId, text: Text) {
        let line = ChatRow { position: self.next_line(), player, text };
        self.chat.push_back(line.clone());
        self.chat.drain(..self.chat.len().saturating_sub(MOST_LINES));
        keep_latest(&mut self.chat, MOST_CHAT_BYTES, |line| line.text.len());
        let first = self.chat.front().map_or(0, |first| first.position);
        cx.store(Write::Chat { code, line, first });
    }

    /// What the player who enters `seat` has missed since their `last` visit, if anything is kept.
    pub(super) fn take(&mut self, cx: &Context, seat: Seat, last: Option<Visit>) -> Option<Recap> {
        // The store has dropped the lines of forgotten players by itself.
        self.chat.retain(|line| cx.players.row(line.player).is_some());
        let own = self.views.extract_if(.., |(other, _)| *other == seat).next();
        let mut views = own.map(|(_, views)| views).filter(|it| it.len() > 1).unwrap_or_default();
        keep_latest(&mut views, MOST_VIEW_BYTES, view_bytes);
        let unread = self.chat.iter().filter(|line| line.position >= last.map_or(0, |it| it.line));
        let say = |ChatRow { player, text, .. }: &ChatRow| ChatLine {
            from: cx.players.name(*player),
            audience: Audience::Room,
            text: text.clone(),
        };
        let (chat, unread) = (Vec::from_iter(self.chat.iter().map(say)), unread.count() as u32);
        (!views.is_empty() || !chat.is_empty()).then(|| Recap { views: views.into(), chat, unread })
    }

    /// The mark of a player who has seen everything so far.
    pub(super) fn visit(&self, player: PlayerId) -> Visit {
        Visit { player, steps: self.steps, line: self.next_line() }
    }

    fn next_line(&self) -> u32 {
        self.chat.back().map_or(0, |last| last.position.saturating_add(1))
    }
}

fn view_bytes(encoded: &EncodedView) -> usize {
    encoded.view.0.len() + encoded.events.0.len()
}

/// Drops the oldest `items` until the rest take no more than `limit`.
fn keep_latest<T>(items: &mut VecDeque<T>, limit: usize, size: impl Fn(&T) -> usize) {
    let mut total: usize = items.iter().map(&size).sum();
    while total > limit
        && let Some(oldest) = items.pop_front()
    {
        total -= size(&oldest);
    }
}
