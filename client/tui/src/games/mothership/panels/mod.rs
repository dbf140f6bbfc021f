//! The panels beside the map.

pub(super) mod fleet;
pub(super) mod inspector;
