//! The games that can be played line by line, with their types erased.

use ironwake_connection::session::ViewReplica;
use ironwake_shared::game::{Change, EncodedView, Game, Illegal};
use ironwake_shared::{DecodeError, Dice, Payload, Text};
use ironwake_tui::games::{Participants, PlainGame, battleship, mothership};

/// Every game that has a plain mode.
static ALL: &[Entry] = &[Entry::of::<battleship::Plain>(), Entry::of::<mothership::Plain>()];

/// Any [`PlainGame`] with its view, so that the frame names none.
pub(super) trait DynPlainGame {
    fn help(&self) -> &'static [&'static str];
    fn prompt(&self) -> &'static str;
    fn lead_in(&self) -> Option<String>;
    fn read(&mut self, line: &str, dice: &mut Dice) -> Result<Option<Payload>, Illegal>;
    fn board(&self, participants: Participants) -> Vec<String>;
    fn explain(&self, participants: Participants) -> String;
    /// Catches up by one step, and tells what happened in it.
    fn advance(
        &mut self,
        change: &Change,
        participants: Participants,
    ) -> Result<Vec<String>, DecodeError>;
    /// Forgets half-given orders.
    fn begin_round(&mut self);
}

struct Typed<P: PlainGame> {
    replica: ViewReplica<P::Game>,
    draft: P,
}

impl<P: PlainGame> DynPlainGame for Typed<P> {
    fn help(&self) -> &'static [&'static str] {
        P::HELP
    }

    fn prompt(&self) -> &'static str {
        P::prompt(&self.replica.view)
    }

    fn lead_in(&self) -> Option<String> {
        self.draft.lead_in(&self.replica.view)
    }

    fn read(&mut self, line: &str, dice: &mut Dice) -> Result<Option<Payload>, Illegal> {
        let Some(orders) = self.draft.read(&self.replica.view, line, dice)? else {
            return Ok(None);
        };
        P::Game::check(&self.replica.view, &orders)?;
        Ok(Some(Payload::encode(&orders)))
    }

    fn board(&self, participants: Participants) -> Vec<String> {
        self.draft.board(&self.replica.view, participants)
    }

    fn explain(&self, participants: Participants) -> String {
        P::explain(&self.replica.view, participants)
    }

    fn advance(
        &mut self,
        change: &Change,
        participants: Participants,
    ) -> Result<Vec<String>, DecodeError> {
        let events = self.replica.advance(change)?;
        Ok(P::log_lines(&self.replica.view, participants, &events))
    }

    fn begin_round(&mut self) {
        self.draft = P::default();
    }
}

/// A match taken up from a snapshot, and the lines for its latest step.
type Opened = (Box<dyn DynPlainGame>, Vec<String>);

/// A game's line in the list.
pub(super) struct Entry {
    id: &'static str,
    pub(super) title: &'static str,
    pub(super) open: fn(&EncodedView, Participants) -> Result<Opened, DecodeError>,
}

impl Entry {
    const fn of<P: PlainGame>() -> Self {
        Self {
            id: P::Game::INFO.id,
            title: P::Game::INFO.title,
            open: |encoded, participants| {
                let (replica, events) = ViewReplica::open(encoded)?;
                let latest = P::log_lines(&replica.view, participants, &events);
                Ok((Box::new(Typed { replica, draft: P::default() }), latest))
            },
        }
    }
}

/// A game that can only be played on the full screen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Plain mode plays {ids} only: leave out --plain to play {0}.", ids = ids())]
pub(crate) struct NotPlain(Text);

fn ids() -> String {
    ALL.iter().map(|entry| entry.id).collect::<Vec<_>>().join(" and ")
}

/// The ids of the games that have a plain mode.
pub(super) fn playable() -> Vec<Text> {
    ALL.iter().map(|entry| entry.id.into()).collect()
}

pub(super) fn find(id: &str) -> Result<&'static Entry, NotPlain> {
    ALL.iter().find(|entry| entry.id == id).ok_or_else(|| NotPlain(Text::excerpt(id)))
}

/// Checks that the game with this id has a plain mode.
pub(crate) fn check(id: &str) -> Result<(), NotPlain> {
    find(id).map(drop)
}
