//! Settings that must be above zero.

use std::num::NonZero;
use std::time::Duration;

use serde::{Deserialize, Deserializer};

pub(crate) fn count<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    NonZero::deserialize(from).map(NonZero::get)
}

/// 32 bits of seconds can be added to any instant.
pub(crate) fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    NonZero::<u32>::deserialize(from).map(|seconds| Duration::from_secs(seconds.get().into()))
}
