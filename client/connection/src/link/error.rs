//! Why a connection failed, in words for the player.

use std::io;

use ironwake_shared::Text;
use ironwake_shared::protocol::frame::FrameError;
use ironwake_shared::protocol::{
    Address, AddressList, Goodbye, GoodbyeKind, Pin, PreambleError, Reach,
};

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
    #[error("Cannot reach {} ({}). {}", .0, .1, what_to_ask(.0.reach()))]
    Unreachable(Address, io::ErrorKind),
    /// Each of several addresses failed, for its own reason.
    #[error("Cannot reach the host. {}", describe_attempts(.0))]
    NoWayIn(Vec<(Address, LinkError)>),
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
    WrongPin(AddressList),
    /// The key is not the one that this address had before.
    #[error(
        "The key of {server} has changed, so this may be an impostor: if its host confirms the \
         pin {pin}, join with a whole invite or with --pin {pin}."
    )]
    KeyChanged {
        /// The address.
        server: AddressList,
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
            | Self::NoWayIn(_)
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

    /// Whether the only obstacle is that the host has yet to let the player in.
    pub fn is_awaiting_host(&self) -> bool {
        matches!(self, Self::Goodbye(goodbye) if goodbye.kind == GoodbyeKind::Asked)
    }
}

fn describe_attempts(failures: &[(Address, LinkError)]) -> String {
    let tried = failures.iter().map(|(address, cause)| match cause {
        LinkError::UnknownHost(_) => format!("{address} (unknown name)"),
        LinkError::Refused(_) => format!("{address} (refused)"),
        LinkError::Unreachable(_, io::ErrorKind::NetworkUnreachable) => {
            format!("{address} (no route from here)")
        }
        LinkError::WrongPin(_) | LinkError::Preamble(_) => format!("{address} (somebody else)"),
        _ => format!("{address} (no answer)"),
    });
    let reach = failures.iter().map(|(it, _)| it.reach()).fold(Reach::ThisMachine, Reach::max);
    format!("Tried {}. {}", Vec::from_iter(tried).join(", "), what_to_ask(reach))
}

fn what_to_ask(reach: Reach) -> &'static str {
    match reach {
        Reach::ThisMachine => "Check that the host is still running.",
        Reach::SameNetwork => {
            "That works only on the host's own network: from elsewhere, ask them to open the game \
             to the internet (i in their room) and send the new invite."
        }
        Reach::Anywhere => {
            "Ask the host whether the game is still open. If so, they can add a tunnel (i in their \
             room) and send the new invite."
        }
    }
}

impl From<FrameError> for LinkError {
    fn from(_: FrameError) -> Self {
        Self::Malformed
    }
}
