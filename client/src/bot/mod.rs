//! Programs that play.

mod interview;
mod online;
mod player;
pub(crate) mod program;
mod sitting;
#[cfg(test)]
#[cfg(unix)]
mod tests;

pub(crate) use self::interview::Complaint;
pub(crate) use self::online::{BotOptions, run};
pub(crate) use self::player::{Player, PlayerSpec};
