//! The screens, of which one is on show at a time.

pub(super) mod battle;
pub(super) mod best;
mod live;
pub(super) mod lobby;
mod rating_changes;
mod result;
pub(super) mod room;
mod roster;
mod score;
pub(super) mod title;
pub(super) mod top_line;
