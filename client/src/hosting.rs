//! What a host chooses about how friends reach them.

use std::net::IpAddr;
use std::str::FromStr;

use ironwake_server::{Listen, ListenError};
use ironwake_shared::protocol::{Address, AddressError};
use serde::{Deserialize, Serialize};

/// The address that a host wants in invites. Unless it names a port it means the real one, which
/// is known only once the server listens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advertise(String);

impl Advertise {
    /// The address, on `port` unless it names its own.
    pub(crate) fn or_port(&self, port: u16) -> Option<Address> {
        Address::parse_with_port(&self.0, port).ok()
    }
}

impl FromStr for Advertise {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        typed.parse::<Address>().map(|_| Self(typed.to_owned()))
    }
}

/// Where to listen for ssh. By default that is every address, on the usual port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SshListen {
    pub(crate) ip: Option<IpAddr>,
    pub(crate) port: Option<u16>,
}

impl FromStr for SshListen {
    type Err = ListenError;

    fn from_str(typed: &str) -> Result<Self, ListenError> {
        let listen: Listen = typed.parse()?;
        let host = typed.trim().trim_matches(['[', ']']);
        let is_bare = host.parse::<IpAddr>().is_ok() || host.eq_ignore_ascii_case("localhost");
        Ok(Self { ip: listen.ip(), port: (!is_bare).then_some(listen.port()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_port_leaves_the_port_open() {
        let port = |typed: &str| typed.parse::<SshListen>().unwrap().port;
        assert_eq!(["127.0.0.1", "[::1]", "::1", "Localhost"].map(port), [None; 4]);
        assert_eq!(["7733", ":7733", "[::1]:7733"].map(port), [Some(7733); 3]);
    }
}
