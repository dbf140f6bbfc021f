//! What the log says of one connection. No line holds a user name, which may be a code.

use std::fmt::Display;
use std::sync::Arc;

use ironwake_connection::link::{LinkError, LinkEvent};
use ironwake_server::{LogThrottle, Permit};
use ironwake_shared::Text;
use ironwake_shared::protocol::{GoodbyeKind, PeerAddress};

/// Logs the departure when it is dropped.
pub(crate) struct VisitLog {
    protocol: &'static str,
    address: PeerAddress,
    permit: Arc<Permit>,
    /// Known once the server has let them in.
    name: Option<Text>,
}

impl VisitLog {
    /// For a connection that has finished its handshake.
    pub(crate) fn new(protocol: &'static str, address: PeerAddress, permit: Arc<Permit>) -> Self {
        permit.finish_handshake();
        Self { protocol, address, permit, name: None }
    }

    /// Follows the server's answers. Its welcome also marks the connection as logged in.
    pub(crate) fn observe(&mut self, event: &LinkEvent) {
        match event {
            LinkEvent::Up(server_info) if self.name.as_ref() != Some(&server_info.welcome.name) => {
                self.permit.log_in();
                self.log_departure();
                let (via, address, name) =
                    (self.protocol, self.address, &*server_info.welcome.name);
                tracing::info!(?name, %address, %via, "visitor arrived");
                self.name = Some(name.into());
            }
            // The server's own words may quote the code that was given.
            LinkEvent::Closed(LinkError::Goodbye(goodbye)) => match goodbye.kind {
                GoodbyeKind::Invite => self.refused("no valid room code"),
                GoodbyeKind::Name => self.refused("the name is not available"),
                GoodbyeKind::Replaced => {}
                _ => self.refused(&goodbye.reason),
            },
            LinkEvent::Closed(cause) => self.refused(cause),
            _ => {}
        }
    }

    pub(crate) fn refused(&self, reason: impl Display) {
        log_refusal(self.protocol, self.address, reason);
    }

    fn log_departure(&self) {
        if let Some(name) = self.name.as_deref() {
            tracing::info!(?name, address = %self.address, via = %self.protocol, "visitor left");
        }
    }
}

impl Drop for VisitLog {
    fn drop(&mut self) {
        self.log_departure();
    }
}

pub(crate) fn log_refusal(via: &str, address: PeerAddress, reason: impl Display) {
    static THROTTLE: LogThrottle = LogThrottle::new();
    if THROTTLE.allows() {
        tracing::info!(%address, %via, reason = ?reason.to_string(), "visitor refused");
    }
}
