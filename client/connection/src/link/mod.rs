//! A connection to a server that reconnects automatically.

mod error;
mod event;
mod handshake;
mod heartbeat;
mod options;
mod race;
mod reconnect;
mod retry;
#[cfg(test)]
mod tests;
mod tls;

use std::time::Duration;

use ironwake_shared::protocol::{ClientMessage, Fingerprint};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

pub use self::error::LinkError;
pub use self::event::{LinkEvent, ServerInfo};
use self::event::{QUEUE, Report};
pub use self::options::{Answer, ConnectOptions, Keyring, Locator, Route, SshEndpoint};
pub use self::retry::{RetryPolicy, retry_wait};
pub use self::tls::secure;

/// How long closing waits for the last messages to leave.
const CLOSE_LIMIT: Duration = Duration::from_secs(1);

/// The owner's end of a connection. Dropping it hangs up.
pub struct Link {
    reports: mpsc::Receiver<Report>,
    /// Each connection has a queue of its own, so nothing meant for one can leave on the next.
    sender: Option<mpsc::Sender<ClientMessage>>,
    task: JoinHandle<()>,
}

impl Link {
    /// Starts to connect. It must be called within a Tokio runtime.
    pub fn open(options: ConnectOptions) -> Self {
        let (report, reports) = mpsc::channel(QUEUE);
        Self { reports, sender: None, task: tokio::spawn(reconnect::run(options, report)) }
    }

    /// The next event. It is safe to cancel, and never finishes after [`LinkEvent::Closed`].
    pub async fn next(&mut self) -> LinkEvent {
        let Some((event, sender)) = self.reports.recv().await else {
            return std::future::pending().await;
        };
        if sender.is_some() {
            self.sender = sender;
        }
        event
    }

    /// Sends `message` on the connection that the latest [`LinkEvent::Up`] announced.
    ///
    /// A message is lost only together with that connection, which [`LinkEvent::Down`] reports.
    pub fn send(&mut self, message: ClientMessage) {
        // Letting go of a full queue ends its connection, rather than leaving a gap in it.
        self.sender = self.sender.take().filter(|sender| sender.try_send(message).is_ok());
    }

    /// Hangs up, once the server has read what was sent or a second has passed.
    pub async fn close(mut self) {
        self.reports.close();
        if self.sender.take().is_some_and(|sender| !sender.is_closed()) {
            let _ = tokio::time::timeout(CLOSE_LIMIT, &mut self.task).await;
        }
    }
}

/// A link whose first login has been accepted, and the key of its server.
pub async fn log_in_once(options: ConnectOptions) -> Result<(Link, Fingerprint), LinkError> {
    let mut link = Link::open(options);
    match link.next().await {
        LinkEvent::Up(server_info) => Ok((link, server_info.key)),
        LinkEvent::Closed(cause) | LinkEvent::Down { cause, .. } => Err(cause),
        LinkEvent::Message(_) | LinkEvent::RoundTrip(_) => Err(LinkError::Malformed),
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.task.abort();
    }
}
