//! Out Fish The Sea: two fleets gather and fight, until a hub falls or the fish are counted.

mod cells;
mod components;
mod computer;
mod event;
mod game;
mod goods;
mod json;
mod map;
mod orders;
mod resolve;
mod route;
mod rules;
mod situation;
mod state;
#[cfg(test)]
mod tests;
mod validate;
mod view;

pub use self::cells::Cells;
pub(crate) use self::components::{Barrier, Components, Sea, Setback};
pub use self::components::{Deposit, Unit, Wall};
pub use self::computer::{ComputerPlayer, Params, advice};
pub use self::event::{Event, Failure};
pub use self::goods::{ByResource, Goods, Hold, Resource};
pub use self::map::{Area, HEIGHT, Side, Size, WIDTH, is_on_map};
pub use self::orders::{Action, MOST_QUEUED, Order, Orders, Target, Transfer, Ward};
pub use self::rules::{Biome, Class, Classes, Kind, Rules, WallRules, Weapon};
pub(crate) use self::rules::{Harvester, Mason};
pub use self::situation::Situation;
pub use self::state::State;
pub use self::view::{Delta, Finish, View};

/// The game of Out Fish The Sea.
#[derive(Clone, Copy, Debug)]
pub struct OutFish;
