//! A session on a link.

use std::future::pending;
use std::time::Instant;

use ironwake_shared::protocol::ClientMessage;
use tokio::time::sleep_until;

use crate::link::{Link, LinkEvent};
use crate::session::{Session, SessionEvent, Target};

/// A [`Link`], or something that wraps or stands in for one.
pub trait Transport {
    /// See [`Link::next`].
    fn next(&mut self) -> impl Future<Output = LinkEvent> + Send;
    /// See [`Link::send`].
    fn send(&mut self, message: ClientMessage);
}

impl Transport for Link {
    fn next(&mut self) -> impl Future<Output = LinkEvent> + Send {
        Self::next(self)
    }

    fn send(&mut self, message: ClientMessage) {
        Self::send(self, message);
    }
}

/// A player's connection to one server. Act on the `session`, and call [`next`](Self::next).
pub struct Client<T = Link> {
    /// What carries the messages.
    pub transport: T,
    /// Where the player is.
    pub session: Session,
}

impl<T: Transport> Client<T> {
    /// A client that goes to `target` once it is connected.
    pub fn new(transport: T, target: Target) -> Self {
        Self { transport, session: Session::new(target) }
    }

    /// Sends what the session has queued, and waits for it to change. It is safe to cancel.
    pub async fn next(&mut self) -> SessionEvent {
        loop {
            self.flush();
            let deadline = self.session.deadline();
            let timer = async {
                match deadline {
                    Some(deadline) => sleep_until(deadline.into()).await,
                    None => pending().await,
                }
            };
            tokio::select! {
                event = self.transport.next() => {
                    if let Some(event) = self.session.handle(event, Instant::now()) {
                        self.flush();
                        return event;
                    }
                }
                () = timer => self.session.handle_timeout(Instant::now()),
            }
        }
    }

    /// Sends what the session has queued, without waiting for anything.
    pub fn flush(&mut self) {
        while let Some(message) = self.session.poll_send() {
            self.transport.send(message);
        }
    }
}
