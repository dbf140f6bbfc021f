//! Programs that play.

mod interview;
mod player;
pub(crate) mod program;

pub(crate) use self::interview::Complaint;
pub(crate) use self::player::{Player, PlayerSpec};
