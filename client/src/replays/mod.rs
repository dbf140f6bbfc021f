//! Replays on this computer's disk.

mod file;
mod store;

pub(crate) use self::file::{export, open};
pub(crate) use self::store::ReplayStore;
