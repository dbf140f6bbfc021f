//! A finished match as a file that is safe to open, wherever it came from.
//!
//! A [`Replay`] is only what a file or a server says. It becomes a [`CheckedReplay`], which a
//! [`Playback`] can show, once its start and every step have been validated.

mod file;
mod lines;
mod playback;
#[cfg(test)]
mod tests;
mod validate;

pub use self::file::{Replay, ReplayError};
pub use self::playback::{Perspective, Playback, ReplayFrame};
pub use self::validate::CheckedReplay;
