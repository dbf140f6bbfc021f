//! A relay with its link to the server.

use std::time::{Duration, Instant};

use ironwake_shared::games::magellan::Orders;
use tokio::time::{sleep_until, timeout};

use super::bulletin::Bulletin;
use super::farewell::Farewell;
use super::relay::{Part, Relay};
use crate::visit_log::VisitLog;
use ironwake_connection::link::{ConnectOptions, Link, LinkError, LinkEvent};

/// How often, and how far apart, a server is tried that is down when a bot arrives.
const KNOCKS: u32 = 60;
const KNOCK_GAP: Duration = Duration::from_secs(1);
/// How long the last action of a bot that has hung up may take to reach the server.
const LAST_ACTION: Duration = Duration::from_secs(1);

pub(super) struct Uplink {
    relay: Relay,
    link: Link,
    options: ConnectOptions,
    knocks: u32,
    knock_at: Option<Instant>,
    has_failed: bool,
    log: VisitLog,
}

impl Uplink {
    pub(super) fn open(options: ConnectOptions, part: Part, log: VisitLog) -> Self {
        let (relay, link) = (Relay::new(part), Link::open(options.clone()));
        Self { relay, link, options, knocks: 0, knock_at: None, has_failed: false, log }
    }

    /// The next message for the bot. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Result<Bulletin, Farewell> {
        loop {
            match self.relay.poll_bulletin() {
                Some(bulletin) => return Ok(bulletin),
                None => self.turn().await.inspect_err(|_| self.has_failed = true)?,
            }
        }
    }

    pub(super) fn act(&mut self, orders: &Orders) {
        self.relay.handle_action(orders, Instant::now());
        self.flush();
    }

    /// Hangs up, once the server has the bot's last action.
    pub(super) async fn close(mut self) {
        let hand_over = async {
            while !self.has_failed && self.relay.has_action_in_hand() {
                self.has_failed = self.turn().await.is_err();
            }
        };
        _ = timeout(LAST_ACTION, hand_over).await;
        self.link.close().await;
    }

    async fn turn(&mut self) -> Result<(), Farewell> {
        tokio::select! {
            event = self.link.next() => match event {
                // A link outlasts any break, but not the failure of its first attempt.
                LinkEvent::Closed(cause) if is_outage(&cause) && self.knocks < KNOCKS => {
                    self.knocks += 1;
                    self.knock_at = Some(Instant::now() + KNOCK_GAP);
                }
                event => {
                    self.log.observe(&event);
                    self.relay.handle_event(event, Instant::now())?;
                }
            },
            () = until(self.relay.deadline()) => self.relay.handle_timeout(Instant::now()),
            () = until(self.knock_at) => {
                (self.link, self.knock_at) = (Link::open(self.options.clone()), None);
            }
        }
        self.flush();
        Ok(())
    }

    fn flush(&mut self) {
        while let Some(message) = self.relay.poll_send() {
            self.link.send(message);
        }
    }
}

/// A server that answers with a refusal is not down, and the bot should hear why.
fn is_outage(cause: &LinkError) -> bool {
    cause.is_transient() && !matches!(cause, LinkError::Goodbye(_))
}

async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}
