//! Programs that play: on a server, or offline to compare them.

pub mod compare;
mod interview;
mod player;
pub(crate) mod program;
pub mod replay_file;
mod sitting;
#[cfg(test)]
#[cfg(unix)]
mod tests;

pub(crate) use self::interview::Complaint;
pub use self::player::{Player, PlayerSpec};
pub use self::program::until_stopped;
pub use self::sitting::{BotSession, Remark};
