//! Why a connection ends, as its closing frame tells it.

use ironwake_connection::link::LinkError;
use ironwake_shared::Text;
use ironwake_shared::protocol::{Goodbye, GoodbyeKind};
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::limits::MESSAGE_BYTES;

/// The room for a reason in a closing frame.
const REASON_BYTES: usize = 123;

#[derive(Debug, thiserror::Error)]
pub(super) enum CloseReason {
    #[error("")]
    HungUp,
    #[error("This server knows no such token: get one with ironwake register.")]
    UnknownToken,
    #[error("This server's password is missing or wrong: end the URL in ?password=PASSWORD.")]
    Password,
    #[error("A message may have {MESSAGE_BYTES} bytes at most.")]
    Oversized,
    #[error("A text message must be UTF-8.")]
    NotText,
    #[error("That frame breaks the WebSocket protocol.")]
    BrokenFrame,
    #[error("Nothing was heard for too long, not even a pong.")]
    Silent,
    #[error("Messages went unread for too long.")]
    Stalled,
    #[error("The gateway is stopping.")]
    Stopping,
    /// The server has no place for the bot, for this reason.
    #[error("{0}")]
    NoPlace(Text),
    #[error(transparent)]
    Upstream(LinkError),
}

impl CloseReason {
    pub(super) fn frame(&self) -> CloseFrame {
        let mut reason = self.to_string();
        while reason.len() > REASON_BYTES {
            reason.pop();
        }
        CloseFrame { code: self.code(), reason: reason.into() }
    }

    fn code(&self) -> CloseCode {
        match self {
            Self::HungUp => CloseCode::Normal,
            Self::Stopping => CloseCode::Away,
            Self::BrokenFrame => CloseCode::Protocol,
            Self::NotText => CloseCode::Invalid,
            Self::Oversized => CloseCode::Size,
            Self::NoPlace(_) => CloseCode::Again,
            Self::Upstream(cause) if cause.is_transient() => CloseCode::Again,
            Self::UnknownToken
            | Self::Password
            | Self::Silent
            | Self::Stalled
            | Self::Upstream(LinkError::Goodbye(_)) => CloseCode::Policy,
            Self::Upstream(_) => CloseCode::Error,
        }
    }
}

impl From<LinkError> for CloseReason {
    fn from(cause: LinkError) -> Self {
        match &cause {
            LinkError::Goodbye(Goodbye { kind: GoodbyeKind::Unknown, .. }) => Self::UnknownToken,
            LinkError::Goodbye(Goodbye { kind: GoodbyeKind::Password, .. }) => Self::Password,
            _ => Self::Upstream(cause),
        }
    }
}

impl From<Error> for CloseReason {
    fn from(error: Error) -> Self {
        match error {
            Error::Capacity(_) => Self::Oversized,
            Error::Utf8(_) => Self::NotText,
            Error::Protocol(_) => Self::BrokenFrame,
            _ => Self::HungUp,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_reason_is_cut_between_characters_to_fit_its_frame() {
        let frame = CloseReason::NoPlace("é".repeat(100).into()).frame();
        assert_eq!(frame.reason.as_str(), "é".repeat(61));
    }
}
