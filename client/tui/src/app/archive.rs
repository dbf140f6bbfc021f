//! Finished matches: fetching them from a server or the profile's shelf, and putting them on show.

use std::sync::Arc;

use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::protocol::archive::{Answer, MatchNumber, Query};
use ironwake_shared::replay::{CheckedReplay, Replay, ReplayError};
use ironwake_shared::{Payload, Seat};

use super::sheets::{History, ReplaySheet, StatisticsSheet};
use super::stay::Spot;
use super::{App, Effect};
use crate::games;
use crate::profile::SavedReplay;
use ironwake_connection::session::{LinkState, SessionEvent};

/// A way to look at a finished match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Showing {
    Replay,
    Statistics,
}

/// The app's dealings with an archive. They last as long as the player stays in one spot.
#[derive(Default)]
pub(super) struct Archive {
    /// The one question that awaits its answer.
    errand: Option<Errand>,
    /// The match that has just ended in the player's room.
    latest: Option<SavedReplay>,
}

struct Errand {
    /// The question that began it.
    query: Query,
    /// What the player is waiting to see, if anything.
    showing: Option<Showing>,
    /// The pages so far, and their size.
    gathered: Option<Replay>,
    bytes: usize,
}

const OWN_ROOM: Query = Query::Replay { of: None, from: 0 };

impl App {
    pub(super) fn open_history(&mut self) {
        let title =
            if self.stay.is_some() { "Your matches on this server" } else { "Your matches" };
        self.open(History::new(title, self.games));
        self.consult(Query::History { before: None }, None);
    }

    /// Shows the match that has just ended in the room.
    pub(super) fn review(&mut self, showing: Showing) {
        match self.archive.latest.clone() {
            Some(saved_replay) => self.present(showing, saved_replay),
            None => self.consult(OWN_ROOM, Some(showing)),
        }
    }

    pub(super) fn present(&mut self, showing: Showing, saved_replay: SavedReplay) {
        let id = &saved_replay.checked.replay().record.game;
        let Some(game) = games::find(self.games, id) else {
            return self.refuse(&ReplayError::UnknownGame(id.clone()).to_string());
        };
        let has_files = self.home.gateway.is_none();
        match showing {
            Showing::Replay => {
                match ReplaySheet::new(game, saved_replay, self.theme, self.now, has_files) {
                    Ok(sheet) => self.open(sheet),
                    Err(_) => self.refuse(&ReplayError::Damaged.to_string()),
                }
            }
            Showing::Statistics => match StatisticsSheet::new(game, saved_replay) {
                Some(sheet) => self.open(sheet),
                None => self.refuse("This game keeps no statistics."),
            },
        }
    }

    /// Asks the server, or the shelf if the player is on none.
    pub(super) fn consult(&mut self, query: Query, showing: Option<Showing>) {
        if let Some(errand) = self.archive.errand.as_mut().filter(|errand| errand.query == query) {
            errand.showing = showing.or(errand.showing);
        } else {
            self.ask(query, Errand { query, showing, gathered: None, bytes: 0 });
        }
    }

    fn ask(&mut self, query: Query, errand: Errand) {
        match self.stay.as_mut().map(|stay| stay.session.request(ClientMessage::Archive(query))) {
            Some(false) => return self.refuse("That has to wait until the connection is back."),
            Some(true) => {}
            None => self.effects.push(Effect::QueryReplays(query)),
        }
        self.archive.errand = Some(errand);
    }

    /// Follows the session, and fetches each match as it ends so that the shelf has it.
    pub(super) fn keep_archive(&mut self, notice: &SessionEvent, before: Spot) {
        let Some(stay) = &self.stay else { return };
        let spot = stay.spot();
        if spot != before {
            self.archive = Archive::default();
        } else if !matches!(stay.session.link_state(), LinkState::Up { .. }) {
            self.archive.errand = None;
        }
        // The arena has moved on before a question could arrive. Its games are in the history.
        let is_wanted = matches!(spot, Spot::Match { is_over: true, .. })
            && self.archive.latest.is_none()
            && !stay.session.is_in_arena();
        match notice {
            SessionEvent::Step { .. } | SessionEvent::Snapshot { .. } if is_wanted => {
                self.consult(OWN_ROOM, None)
            }
            SessionEvent::Archive(answer) => self.take_answer(answer.clone()),
            _ => {}
        }
    }

    pub(super) fn hear_shelf(&mut self, answer: Answer) {
        let notice = SessionEvent::Archive(answer);
        self.sheets.iter_mut().for_each(|sheet| sheet.hear(&notice));
        if let SessionEvent::Archive(answer) = notice {
            self.take_answer(answer);
        }
    }

    fn take_answer(&mut self, answer: Answer) {
        let fits = |errand: &mut Errand| match (&answer, errand.query) {
            (Answer::Replay { of, .. }, Query::Replay { of: asked, .. }) => {
                asked.is_none_or(|asked| asked == *of)
            }
            (Answer::History { .. }, Query::History { .. }) | (Answer::Refused(_), _) => true,
            _ => false,
        };
        let Some(errand) = self.archive.errand.take_if(fits) else { return };
        let is_awaited = errand.showing.is_some() || errand.query != OWN_ROOM;
        let taken = match answer {
            // The list has heard it for itself.
            Answer::History { .. } => Ok(()),
            Answer::Replay { of, you, part, more } => {
                let next = more.then_some(of);
                self.take_page(errand, *part, you, next).map_err(|error| error.to_string())
            }
            Answer::Refused(reason) => Err(reason.to_string()),
        };
        if let Some(reason) = taken.err().filter(|_| is_awaited) {
            self.refuse(&reason);
        }
    }

    fn take_page(
        &mut self,
        mut errand: Errand,
        mut part: Replay,
        you: Option<Seat>,
        more_of: Option<MatchNumber>,
    ) -> Result<(), ReplayError> {
        errand.bytes += Payload::encode(&part).0.len();
        let is_barren = part.record.steps.is_empty();
        if let Some(mut earlier) = errand.gathered.take() {
            earlier.record.steps.append(&mut part.record.steps);
            part = earlier;
        }
        let steps = part.record.steps.len();
        if is_barren {
            return Err(ReplayError::Damaged);
        } else if errand.bytes > Replay::MAX_BYTES || steps > Replay::MAX_STEPS {
            return Err(ReplayError::TooLarge);
        } else if more_of.is_some() {
            let next = Query::Replay { of: more_of, from: steps as u32 };
            self.ask(next, Errand { gathered: Some(part), ..errand });
            return Ok(());
        }
        let saved_replay = SavedReplay { checked: Arc::new(CheckedReplay::new(part)?), you };
        if self.stay.is_some() {
            self.effects.push(Effect::SaveReplay(saved_replay.clone()));
        }
        if errand.query == OWN_ROOM {
            self.archive.latest = Some(saved_replay.clone());
        }
        // Whoever has closed the list no longer waits for what they chose from it.
        let is_awaited = errand.query == OWN_ROOM || !self.sheets.is_empty();
        if let Some(showing) = errand.showing.filter(|_| is_awaited) {
            self.present(showing, saved_replay);
        }
        Ok(())
    }
}
