//! Programs that play: on a server, or offline to compare them.

mod bot;
pub mod compare;
mod player;
mod program;
pub mod replay_file;
mod request;
#[cfg(test)]
#[cfg(unix)]
mod tests;

pub use self::bot::{Bot, Output};
pub use self::player::{Player, PlayerSpec};
pub use self::program::until_stopped;
