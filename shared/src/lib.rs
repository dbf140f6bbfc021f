//! The rules and the protocol of Ironwake, with no sockets, clock, disk or terminal.
//!
//! The items here serve the other crates of the Ironwake workspace and are not an interface for
//! outside programs, which should use the commands and the bot protocol.

mod any;
pub mod bot;
mod chance;
pub mod game;
pub mod games;
mod payload;
pub mod protocol;
pub mod reach;
pub mod replay;
pub mod round;
mod seat;
mod text;
mod tile;
pub mod toml_file;
pub mod world;

pub use any::{AnyComputer, AnyGame};
pub use chance::{Dice, Seed};
pub use payload::{DecodeError, Payload};
pub use seat::{Seat, Viewer};
pub use text::Text;
pub use tile::{Tile, TileError};
