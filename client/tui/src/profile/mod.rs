//! The parts of a player's profile that the game shows and changes.

mod bests;
mod bookmark;
mod mutes;

pub use self::bests::Bests;
pub use self::bookmark::{Bookmark, SavedListen, SavedServer};
pub use self::mutes::Mutes;
