//! The address that a host wants in invites.

use std::str::FromStr;

use ironwake_shared::protocol::{Address, AddressError};
use serde::{Deserialize, Serialize};

/// The address that a host wants in invites. Unless it names a port it means the real one, which
/// is known only once the server listens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advertise(String);

impl Advertise {
    /// The address, on `port` unless it names its own.
    pub fn or_port(&self, port: u16) -> Option<Address> {
        Address::parse_with_port(&self.0, port).ok()
    }
}

impl FromStr for Advertise {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        typed.parse::<Address>().map(|_| Self(typed.to_owned()))
    }
}
