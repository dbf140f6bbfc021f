//! The parts from which every screen is drawn.

mod hint;
mod log;
mod theme;

pub(crate) use self::hint::Hint;
pub(crate) use self::log::{Log, LogLine};
pub(crate) use self::theme::{Ink, Theme, Tone};
