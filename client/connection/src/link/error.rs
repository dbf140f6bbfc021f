//! Why a connection failed, in words for the player.

use std::io;

use ironwake_shared::Text;
use ironwake_shared::protocol::frame::FrameError;
use ironwake_shared::protocol::{Address, Goodbye, GoodbyeKind, Pin, PreambleError};

/// Why a connection could not be made or kept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The host name has no address.
    #[error("Cannot find \"{}\": check the spelling and your network.", .0.host())]
    UnknownHost(Address),
    /// The machine is there, but the port is closed.
    #[error("Nobody is listening at {0}: check the address, and that the host is still running.")]
    Refused(Address),
    /// The machine cannot be reached.
    #[error("Cannot reach {0} ({1}): check your network and the host's firewall.")]
    Unreachable(Address, io::ErrorKind),
    /// The connection was taken, but the login did not finish.
    #[error("The server did not answer the greeting: check the address and the port.")]
    NoGreeting,
    /// The peer is not a server that this client can talk to.
    #[error(transparent)]
    Preamble(#[from] PreambleError),
    /// The TLS handshake failed.
    #[error("The connection could not be secured ({0}): try again, or tell the server's host.")]
    Insecure(Text),
    /// The key is not the one that the player asked for.
    #[error("The server at {0} does not hold the key in that pin: ask its host for a new invite.")]
    WrongPin(Address),
    /// The key is not the one that this address had before.
    #[error(
        "The key of {server} has changed, so this may be an impostor: if its host confirms the \
         pin {pin}, join with a whole invite or with --pin {pin}."
    )]
    KeyChanged {
        /// The address.
        server: Address,
        /// The pin of the new key.
        pin: Pin,
    },
    /// Something on this machine failed, such as the keyring, for this reason.
    #[error("{0}")]
    Local(Text),
    /// The server sent the player away.
    #[error(transparent)]
    Goodbye(#[from] Goodbye),
    /// The server does not keep to the protocol.
    #[error("The server sent something that this client cannot read: update both of them.")]
    Malformed,
    /// The server stopped answering.
    #[error("The server has gone silent: check your network.")]
    Silent,
    /// The connection broke.
    #[error("The connection to the server was lost: check your network, and that it is running.")]
    Lost,
}

impl LinkError {
    /// Whether trying again may bring back a server that has been reached before.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::UnknownHost(_)
            | Self::Refused(_)
            | Self::Unreachable(..)
            | Self::NoGreeting
            | Self::Insecure(_)
            | Self::Silent
            | Self::Lost => true,
            // A captive portal or a tunnel may answer in the server's place for a while.
            Self::Preamble(error) => *error == PreambleError::Foreign,
            Self::Goodbye(goodbye) => goodbye.kind == GoodbyeKind::Retry,
            Self::WrongPin(_) | Self::KeyChanged { .. } | Self::Local(_) | Self::Malformed => false,
        }
    }
}

impl From<FrameError> for LinkError {
    fn from(_: FrameError) -> Self {
        Self::Malformed
    }
}
