//! The games, and the list through which everything else finds them.

pub mod battleship;
#[cfg(test)]
pub(crate) mod conformance;
pub mod island;
pub mod magellan;
pub mod mothership;
pub mod outfish;
#[cfg(test)]
pub(crate) mod testing;

use crate::AnyGame;
use crate::text::{Text, unquote};

/// Every game, in the order of the menu.
pub static ALL: &[AnyGame] = &[
    AnyGame::of::<battleship::Battleship>(),
    AnyGame::of::<mothership::Mothership>(),
    AnyGame::of::<island::SurvivorIsland>(),
    AnyGame::of::<outfish::OutFish>(),
    AnyGame::of::<magellan::Magellan>(),
];

/// A word that names no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no game \"{0}\": choose {ids}.", ids = ids())]
pub struct UnknownGame(Text);

fn ids() -> String {
    ALL.iter().map(|game| game.info.id).collect::<Vec<_>>().join(" or ")
}

/// The game whose id is `id`, in any case.
pub fn find(id: &str) -> Result<&'static AnyGame, UnknownGame> {
    (ALL.iter().find(|game| game.info.id.eq_ignore_ascii_case(unquote(id))))
        .ok_or_else(|| UnknownGame(Text::excerpt(id)))
}
