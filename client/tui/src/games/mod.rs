//! The games' screens, and the list through which the rest of the client finds them.

mod any;
pub mod battleship;
mod clock;
mod island;
mod magellan;
pub mod mothership;
mod outfish;
mod plain;
mod player_charts;
mod review;
mod screen;
mod statistics;
#[cfg(test)]
mod testing;

pub(crate) use self::any::{AnyScreen, Context, Entry, HelpText, Update};
pub use self::plain::{Participants, PlainGame};
pub(crate) use self::review::KeyRound;
#[cfg(test)]
pub(crate) use self::screen::{Event, Orders, Scene};
pub(crate) use self::screen::{GameScreen, Opponents, Reaction, Tip};
pub(crate) use self::statistics::{Collect, Frame, Frames, Statistics};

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
