//! The games' screens, and the list through which the rest of the client finds them.

mod any;
pub mod battleship;
mod fortunes;
mod island;
mod magellan;
mod mothership;
mod outfish;
mod plain;
mod reel;
mod screen;
mod statistics;

pub(crate) use self::any::{AnyScreen, Chapter, Context, Entry};
pub use self::plain::{Cast, PlainGame};
pub(crate) use self::screen::{Company, Reaction};
#[cfg(test)]
pub use self::screen::{Event, GameScreen, Orders, Scene};
pub(crate) use self::statistics::{Passage, Statistics, Story};

/// Every game, in the order of the menu.
pub(crate) static ALL: &[Entry] = &[
    Entry::of::<battleship::BattleshipScreen>(),
    Entry::of::<mothership::MothershipScreen>(),
    Entry::of::<island::IslandScreen>(),
    Entry::of::<outfish::OutFishScreen>(),
    Entry::of::<magellan::MagellanScreen>(),
];

/// The game among `games` whose id is `id`.
pub(crate) fn find(games: &'static [Entry], id: &str) -> Option<&'static Entry> {
    games.iter().find(|game| game.info.id == id)
}
