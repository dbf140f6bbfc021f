//! The first bytes on a connection, whose layout never changes.

use std::cmp::Ordering;

/// The protocol version that a peer speaks.
///
/// The client sends its own and the server answers with its own. It stands outside TLS and
/// postcard so that any two releases can tell each other which must be updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preamble {
    /// The one version that it speaks.
    pub version: u16,
}

/// The reason why two peers cannot talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PreambleError {
    /// The bytes are not a preamble.
    #[error("That is not an Ironwake server: check the address and the port.")]
    Foreign,
    /// The client is too old.
    #[error("The server speaks protocol {server} and this client {client}: update this client.")]
    ClientTooOld {
        /// The client's version.
        client: u16,
        /// The server's version.
        server: u16,
    },
    /// The server is too old.
    #[error(
        "The server speaks protocol {server} and this client {client}: ask its host to update it."
    )]
    ServerTooOld {
        /// The client's version.
        client: u16,
        /// The server's version.
        server: u16,
    },
}

impl Preamble {
    /// This program's.
    pub const OURS: Self = Self { version: 2 };
    /// What it begins with.
    pub const MAGIC: &[u8; 8] = b"IRONWAKE";
    /// The length in bytes.
    pub const LEN: usize = 12;

    /// `IRONWAKE`, then the version twice, big-endian: the first release reads them as a range.
    pub fn to_bytes(self) -> [u8; Self::LEN] {
        let ([high, low], mut bytes) = (self.version.to_be_bytes(), [0; Self::LEN]);
        bytes[..8].copy_from_slice(Self::MAGIC);
        bytes[8..].copy_from_slice(&[high, low, high, low]);
        bytes
    }

    /// Reads a peer's preamble. A range counts as its newest version.
    pub fn from_bytes(bytes: [u8; Self::LEN]) -> Result<Self, PreambleError> {
        let [magic @ .., a, b, c, d] = bytes;
        let is_valid = &magic == Self::MAGIC && [a, b] <= [c, d];
        let version = u16::from_be_bytes([c, d]);
        is_valid.then_some(Self { version }).ok_or(PreambleError::Foreign)
    }

    /// Whether both speak the same version, or else which must be updated.
    pub fn agree(client: Self, server: Self) -> Result<(), PreambleError> {
        let (client, server) = (client.version, server.version);
        match client.cmp(&server) {
            Ordering::Less => Err(PreambleError::ClientTooOld { client, server }),
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(PreambleError::ServerTooOld { client, server }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_is_pinned() {
        let preamble = Preamble { version: 258 };
        assert_eq!(&preamble.to_bytes(), b"IRONWAKE\x01\x02\x01\x02");
        assert_eq!(Preamble::from_bytes(preamble.to_bytes()), Ok(preamble));
        assert_eq!(Preamble::from_bytes(*b"GET / HTTP/1"), Err(PreambleError::Foreign));
    }

    #[test]
    fn a_mismatch_names_both_versions_and_the_side_to_update() {
        let (old, new) = (Preamble { version: 2 }, Preamble { version: 3 });
        assert_eq!(
            Preamble::agree(old, new).unwrap_err().to_string(),
            "The server speaks protocol 3 and this client 2: update this client."
        );
        assert_eq!(
            Preamble::agree(new, old).unwrap_err().to_string(),
            "The server speaks protocol 2 and this client 3: ask its host to update it."
        );
        assert_eq!(Preamble::agree(new, new), Ok(()));
    }
}
