//! How a gateway tells a server whom a connection is for.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Serialize};

use super::address::{Address, Reach};

/// A visitor's address as a gateway reports it, so that bans and limits apply to the visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Referral {
    /// Proof that a trusted gateway sent it.
    pub credential: Credential,
    /// The address from which the visitor reached the gateway.
    pub visitor: PeerAddress,
}

/// Where a connection comes from, as far as its listener can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PeerAddress {
    /// The peer connected from this address.
    Ip(IpAddr),
    /// A tunnel forwarded the connection and hid its address, so the peer may be anyone.
    Tunnel,
}

impl PeerAddress {
    /// The IP address, unless it is hidden.
    pub fn ip(self) -> Option<IpAddr> {
        match self {
            Self::Ip(ip) => Some(ip),
            Self::Tunnel => None,
        }
    }

    /// How far away the peer may be.
    pub fn reach(self) -> Reach {
        self.ip().map_or(Reach::Anywhere, |ip| Address::from(SocketAddr::new(ip, 0)).reach())
    }
}

/// A dual-stack listener reports IPv4 peers as mapped IPv6 addresses; this undoes that.
impl<T: Into<IpAddr>> From<T> for PeerAddress {
    fn from(ip: T) -> Self {
        Self::Ip(ip.into().to_canonical())
    }
}

impl fmt::Display for PeerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ip(ip) => ip.fmt(f),
            Self::Tunnel => f.write_str("by tunnel"),
        }
    }
}

/// Random bytes that a server shares with its gateways. They grant nothing but a [`Referral`].
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credential(pub [u8; 32]);

/// Text that is not a credential. It is not quoted, since it may be most of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a gateway credential is 64 hexadecimal digits")]
pub struct CredentialError;

impl Credential {
    /// The text of its file. There is no `Display`, so that it cannot slip into a log.
    pub fn reveal(&self) -> String {
        HEXLOWER_PERMISSIVE.encode(&self.0)
    }
}

impl FromStr for Credential {
    type Err = CredentialError;

    fn from_str(text: &str) -> Result<Self, CredentialError> {
        let bytes = HEXLOWER_PERMISSIVE.decode(text.trim().as_bytes()).ok();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or(CredentialError)
    }
}

impl fmt::Debug for Credential {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Credential(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_credential_is_read_back_only_from_its_whole_text() {
        let credential = Credential(std::array::from_fn(|i| i as u8 * 7));
        let text = credential.reveal();
        assert_eq!(format!(" {text}\r\n").parse(), Ok(credential));
        for wrong in ["", &text[1..], &format!("{text}0"), &text.replace('0', "é")] {
            assert_eq!(wrong.parse::<Credential>(), Err(CredentialError));
        }
    }
}
