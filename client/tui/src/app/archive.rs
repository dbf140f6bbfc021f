//! Finished matches: fetching them from a server or the profile, and showing them.

use std::sync::Arc;

use ironwake_connection::session::Session;
use ironwake_shared::Payload;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_shared::replay::{CheckedReplay, Replay, ReplayError};

use super::action::ReviewKind;
use super::env::Env;
use super::modals::{ReplayModal, StatisticsModal};
use super::output::{LINK_DOWN, Output};
use crate::event::Effect;
use crate::profile::SavedReplay;

/// The match that has just ended in the player's room.
const LAST_MATCH: Query = Query::Replay { of: None, from: 0 };

/// Whom to ask: a session's server, or else the profile's replay store.
type Source<'a> = Option<&'a mut Session>;

/// Runs one query at a time, and joins the pages of a replay.
#[derive(Default)]
pub(crate) struct ArchiveFetcher {
    pending: Option<Fetch>,
    last_match: Option<SavedReplay>,
}

struct Fetch {
    /// The query for the first page.
    query: Query,
    /// What the player is waiting to see, if anything.
    review: Option<ReviewKind>,
    /// The pages so far, and their size.
    received: Option<Replay>,
    bytes: usize,
}

impl ArchiveFetcher {
    /// Sends `query`. A replay is shown when it has come; a list reads its own answers.
    pub(crate) fn query(&mut self, query: Query, source: Source, out: &mut Output) {
        self.fetch(query, Some(ReviewKind::Replay), source, out);
    }

    /// Fetches the match that has just ended, so that the profile keeps it.
    pub(crate) fn prefetch_last_match(&mut self, session: &mut Session, out: &mut Output) {
        if self.last_match.is_none() {
            self.fetch(LAST_MATCH, None, Some(session), out);
        }
    }

    pub(crate) fn review_last_match(
        &mut self,
        kind: ReviewKind,
        session: &mut Session,
        env: &Env,
        out: &mut Output,
    ) {
        match self.last_match.clone() {
            Some(replay) => review(kind, replay, env, out),
            None => self.fetch(LAST_MATCH, Some(kind), Some(session), out),
        }
    }

    /// The link is down, so no answer will come.
    pub(crate) fn cancel(&mut self) {
        self.pending = None;
    }

    fn fetch(&mut self, query: Query, review: Option<ReviewKind>, to: Source, out: &mut Output) {
        match self.pending.as_mut().filter(|fetch| fetch.query == query) {
            Some(fetch) => fetch.review = review.or(fetch.review),
            None => self.send(query, Fetch { query, review, received: None, bytes: 0 }, to, out),
        }
    }

    fn send(&mut self, query: Query, fetch: Fetch, to: Source, out: &mut Output) {
        match to.map(|session| session.request(ClientMessage::Archive(query))) {
            Some(false) => return out.refuse(LINK_DOWN),
            Some(true) => {}
            None => out.emit(Effect::QueryReplays(query)),
        }
        self.pending = Some(fetch);
    }

    pub(crate) fn handle_answer(
        &mut self,
        answer: Answer,
        from: Source,
        env: &Env,
        out: &mut Output,
    ) {
        let is_answered = |fetch: &mut Fetch| match (&answer, fetch.query) {
            (Answer::Replay { of, .. }, Query::Replay { of: asked, .. }) => {
                asked.is_none_or(|asked| asked == *of)
            }
            (Answer::History { .. }, Query::History { .. }) | (Answer::Refused(_), _) => true,
            _ => false,
        };
        let Some(mut fetch) = self.pending.take_if(is_answered) else { return };
        let is_prefetch = fetch.review.is_none();
        let error = match answer {
            Answer::History { .. } => return,
            Answer::Refused(reason) => reason.to_string(),
            Answer::Replay { of, part, more: true, .. } => match fetch.append(*part) {
                Ok(replay) => {
                    let next =
                        Query::Replay { of: Some(of), from: replay.record.steps.len() as u32 };
                    return self.send(next, Fetch { received: Some(replay), ..fetch }, from, out);
                }
                Err(error) => error.to_string(),
            },
            Answer::Replay { you, part, .. } => {
                match fetch.append(*part).and_then(CheckedReplay::new) {
                    Ok(checked) => {
                        let replay = SavedReplay { checked: Arc::new(checked), you };
                        if from.is_some() {
                            out.emit(Effect::SaveReplay(replay.clone()));
                        }
                        return self.finish(&fetch, replay, env, out);
                    }
                    Err(error) => error.to_string(),
                }
            }
        };
        if !is_prefetch {
            out.refuse(&error);
        }
    }

    fn finish(&mut self, fetch: &Fetch, replay: SavedReplay, env: &Env, out: &mut Output) {
        if fetch.query == LAST_MATCH {
            self.last_match = Some(replay.clone());
        }
        // Whoever has closed the list no longer waits for what they chose from it.
        let is_awaited = fetch.query == LAST_MATCH || !out.modals.is_empty();
        if let Some(kind) = fetch.review.filter(|_| is_awaited) {
            review(kind, replay, env, out);
        }
    }
}

impl Fetch {
    /// Takes the pages so far, joined with `page`. An empty page is refused, so a fetch must end.
    fn append(&mut self, mut page: Replay) -> Result<Replay, ReplayError> {
        if page.record.steps.is_empty() {
            return Err(ReplayError::Damaged);
        }
        self.bytes += Payload::encode(&page).0.len();
        if let Some(mut earlier) = self.received.take() {
            earlier.record.steps.append(&mut page.record.steps);
            page = earlier;
        }
        let fits = self.bytes <= Replay::MAX_BYTES && page.record.steps.len() <= Replay::MAX_STEPS;
        if fits { Ok(page) } else { Err(ReplayError::TooLarge) }
    }
}

/// Opens the replay viewer or the statistics.
pub(crate) fn review(kind: ReviewKind, replay: SavedReplay, env: &Env, out: &mut Output) {
    let id = &replay.checked.replay().record.game;
    let Some(game) = env.game(id) else {
        return out.refuse(&ReplayError::UnknownGame(id.clone()).to_string());
    };
    match kind {
        ReviewKind::Replay => match ReplayModal::new(game, replay, env) {
            Ok(modal) => out.modals.open(modal),
            Err(_) => out.refuse(&ReplayError::Damaged.to_string()),
        },
        ReviewKind::Statistics => match StatisticsModal::new(game, replay) {
            Some(modal) => out.modals.open(modal),
            None => out.refuse("This game keeps no statistics."),
        },
    }
}
