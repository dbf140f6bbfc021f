//! Programs that play.

pub(crate) mod program;
