//! What a game must provide to be played line by line, and the list of those that do.

use ironwake_shared::game::{Game, Illegal};
use ironwake_shared::round::{Change, Sight};
use ironwake_shared::{Dice, Garbled, Payload, Seat, Text, Viewer};

use crate::games::battleship;
use crate::session::Picture;

/// Every game that has a plain mode.
static ALL: &[Entry] = &[Entry::of::<battleship::Plain>()];

/// One game in words. The value holds half-given orders, and is made anew for each round.
pub(crate) trait PlainGame: Default + 'static {
    type Game: Game;

    /// What can be typed, a line for each thing.
    const HELP: &[&str];

    /// The prompt, such as `fire> `.
    fn prompt(view: &View<Self>) -> &'static str;

    /// What the player needs to be told before the next prompt, if anything.
    fn lead_in(&self, view: &View<Self>) -> Option<String>;

    /// Takes in a line, and returns the round's orders once they are whole. A refused line changes
    /// nothing.
    fn read(
        &mut self,
        view: &View<Self>,
        line: &str,
        dice: &mut Dice,
    ) -> Result<Option<<Self::Game as Game>::Orders>, Illegal>;

    /// The lines for one step's events.
    fn narrate(
        view: &View<Self>,
        cast: Cast,
        events: &[<Self::Game as Game>::Event],
    ) -> Vec<String>;

    /// All that the player knows, drawn in ASCII.
    fn board(&self, view: &View<Self>, cast: Cast) -> Vec<String>;

    /// Why a match that was played out ended as it did, as one sentence.
    fn explain(view: &View<Self>, cast: Cast) -> String;
}

type View<P> = <<P as PlainGame>::Game as Game>::View;

/// Who is who in a match.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    pub(crate) viewer: Viewer,
    pub(crate) names: &'a [Text],
}

impl Cast<'_> {
    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.names.get(seat.index()).map_or("?", |name| name)
    }
}

/// Any [`PlainGame`] with its view, so that the frame names none.
pub(super) trait Table {
    fn help(&self) -> &'static [&'static str];
    fn prompt(&self) -> &'static str;
    fn lead_in(&self) -> Option<String>;
    fn read(&mut self, line: &str, dice: &mut Dice) -> Result<Option<Payload>, Illegal>;
    fn board(&self, cast: Cast) -> Vec<String>;
    fn explain(&self, cast: Cast) -> String;
    /// Catches up by one step, and tells what happened in it.
    fn advance(&mut self, change: &Change, cast: Cast) -> Result<Vec<String>, Garbled>;
    /// Forgets half-given orders.
    fn begin_round(&mut self);
}

struct Typed<P: PlainGame> {
    picture: Picture<P::Game>,
    draft: P,
}

impl<P: PlainGame> Table for Typed<P> {
    fn help(&self) -> &'static [&'static str] {
        P::HELP
    }

    fn prompt(&self) -> &'static str {
        P::prompt(&self.picture.view)
    }

    fn lead_in(&self) -> Option<String> {
        self.draft.lead_in(&self.picture.view)
    }

    fn read(&mut self, line: &str, dice: &mut Dice) -> Result<Option<Payload>, Illegal> {
        let Some(orders) = self.draft.read(&self.picture.view, line, dice)? else {
            return Ok(None);
        };
        P::Game::check(&self.picture.view, &orders)?;
        Ok(Some(Payload::of(&orders)))
    }

    fn board(&self, cast: Cast) -> Vec<String> {
        self.draft.board(&self.picture.view, cast)
    }

    fn explain(&self, cast: Cast) -> String {
        P::explain(&self.picture.view, cast)
    }

    fn advance(&mut self, change: &Change, cast: Cast) -> Result<Vec<String>, Garbled> {
        let events = self.picture.advance(change)?;
        Ok(P::narrate(&self.picture.view, cast, &events))
    }

    fn begin_round(&mut self) {
        self.draft = P::default();
    }
}

/// A match taken up from a snapshot, and the lines for its latest step.
type Opened = (Box<dyn Table>, Vec<String>);

/// A game's line in the list.
pub(super) struct Entry {
    id: &'static str,
    pub(super) title: &'static str,
    pub(super) open: fn(&Sight, Cast) -> Result<Opened, Garbled>,
}

impl Entry {
    const fn of<P: PlainGame>() -> Self {
        Self {
            id: P::Game::INFO.id,
            title: P::Game::INFO.title,
            open: |sight, cast| {
                let (picture, events) = Picture::open(sight)?;
                let latest = P::narrate(&picture.view, cast, &events);
                Ok((Box::new(Typed { picture, draft: P::default() }), latest))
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

pub(super) fn find(id: &str) -> Result<&'static Entry, NotPlain> {
    ALL.iter().find(|entry| entry.id == id).ok_or_else(|| NotPlain(Text::excerpt(id)))
}

/// Checks that the game with this id has a plain mode.
pub(crate) fn check(id: &str) -> Result<(), NotPlain> {
    find(id).map(drop)
}
