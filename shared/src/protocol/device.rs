//! The devices from which one player connects. Each has a secret of its own.

use serde::{Deserialize, Serialize};

use super::LinkCode;
use crate::Text;

/// Tells one of a player's devices from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceId(pub u64);

/// What a player asks about their devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeviceRequest {
    /// Only to see them.
    List,
    /// A code with which to add one, in place of any earlier code.
    Add,
    /// That this one no longer be theirs.
    Remove(DeviceId),
}

/// A player's devices, the oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Devices {
    /// Each of them.
    pub list: Vec<Device>,
    /// The code that was asked for.
    pub code: Option<LinkCode>,
}

impl Devices {
    /// How many minutes a code lasts.
    pub const CODE_MINUTES: u64 = 10;
}

/// One device.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// What a removal must quote.
    pub id: DeviceId,
    /// What it says that it is, such as `Linux` or `ssh key`.
    pub kind: Text,
    /// The seconds since it last logged in, unless it is the one that asks.
    pub idle_secs: Option<u64>,
}
