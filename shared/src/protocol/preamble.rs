//! The first bytes on a connection, whose layout never changes.

use std::cmp::Ordering;

const MAGIC: &[u8; 8] = b"IRONWAKE";

/// The range of protocol versions that a peer speaks.
///
/// The client sends its own and the server answers with its own. It stands outside TLS and
/// postcard so that any two releases can tell each other which must be updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preamble {
    /// The oldest version spoken.
    pub oldest: u16,
    /// The newest version spoken.
    pub newest: u16,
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
        /// The client's newest version.
        client: u16,
        /// The server's oldest version.
        server: u16,
    },
    /// The server is too old.
    #[error(
        "The server speaks protocol {server} and this client {client}: ask its host to update it."
    )]
    ServerTooOld {
        /// The client's oldest version.
        client: u16,
        /// The server's newest version.
        server: u16,
    },
}

impl Preamble {
    /// The versions that this program speaks.
    pub const OURS: Self = Self { oldest: 2, newest: 2 };
    /// The length in bytes.
    pub const LEN: usize = 12;

    /// `IRONWAKE`, then both versions, big-endian.
    pub fn to_bytes(self) -> [u8; Self::LEN] {
        let mut bytes = [0; Self::LEN];
        bytes[..8].copy_from_slice(MAGIC);
        bytes[8..10].copy_from_slice(&self.oldest.to_be_bytes());
        bytes[10..].copy_from_slice(&self.newest.to_be_bytes());
        bytes
    }

    /// Reads a peer's preamble.
    pub fn from_bytes(bytes: [u8; Self::LEN]) -> Result<Self, PreambleError> {
        let [magic @ .., a, b, c, d] = bytes;
        let (oldest, newest) = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
        if &magic == MAGIC && oldest <= newest {
            Ok(Self { oldest, newest })
        } else {
            Err(PreambleError::Foreign)
        }
    }

    /// The newest version that both speak.
    pub fn agree(client: Self, server: Self) -> Result<u16, PreambleError> {
        match (client.newest.cmp(&server.oldest), server.newest.cmp(&client.oldest)) {
            (Ordering::Less, _) => {
                Err(PreambleError::ClientTooOld { client: client.newest, server: server.oldest })
            }
            (_, Ordering::Less) => {
                Err(PreambleError::ServerTooOld { client: client.oldest, server: server.newest })
            }
            _ => Ok(client.newest.min(server.newest)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_is_pinned() {
        let preamble = Preamble { oldest: 1, newest: 258 };
        assert_eq!(&preamble.to_bytes(), b"IRONWAKE\0\x01\x01\x02");
        assert_eq!(Preamble::from_bytes(preamble.to_bytes()), Ok(preamble));
        assert_eq!(Preamble::from_bytes(*b"GET / HTTP/1"), Err(PreambleError::Foreign));
    }

    #[test]
    fn a_mismatch_names_both_versions_and_the_side_to_update() {
        let (old, new) = (Preamble { oldest: 1, newest: 2 }, Preamble { oldest: 3, newest: 4 });
        assert_eq!(
            Preamble::agree(old, new).unwrap_err().to_string(),
            "The server speaks protocol 3 and this client 2: update this client."
        );
        assert_eq!(
            Preamble::agree(new, old).unwrap_err().to_string(),
            "The server speaks protocol 2 and this client 3: ask its host to update it."
        );
        assert_eq!(Preamble::agree(new, Preamble { oldest: 1, newest: 3 }), Ok(3));
    }
}
