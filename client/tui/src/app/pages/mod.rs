//! The pages, of which one is on show at a time, and the parts that they share.

pub(super) mod chat;
mod invitation;
pub(super) mod lobby;
pub(super) mod match_page;
pub(super) mod room;
mod score;
pub(super) mod title;
pub(super) mod top_line;
