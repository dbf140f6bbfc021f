//! A translator with its client of the server.

use std::time::{Duration, Instant};

use futures_util::future::OptionFuture;
use ironwake_connection::link::{ConnectOptions, Link, LinkError, LinkEvent, RetryPolicy};
use ironwake_connection::{Client, Transport};
use ironwake_shared::games::magellan::Orders;
use ironwake_shared::protocol::ClientMessage;
use tokio::time::{sleep_until, timeout};

use super::close_reason::CloseReason;
use super::server_frame::ServerFrame;
use super::translator::{Role, Translator};
use crate::visit_log::VisitLog;

/// How long the last action of a bot that has hung up may take to reach the server.
const LAST_ACTION: Duration = Duration::from_secs(1);

pub(super) struct ServerClient {
    translator: Translator,
    client: Client<LoggedLink>,
    has_failed: bool,
}

struct LoggedLink {
    link: Link,
    log: VisitLog,
    has_been_up: bool,
}

impl ServerClient {
    pub(super) fn open(mut options: ConnectOptions, role: Role, log: VisitLog) -> Self {
        // A starter pack never connects again, so it must outlast a restart of the server.
        options.retry.at_first = RetryPolicy::EXPECTED;
        let link = LoggedLink { link: Link::open(options), log, has_been_up: false };
        let client = Client::new(link, role.target());
        Self { translator: Translator::new(role), client, has_failed: false }
    }

    /// The next message for the bot. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Result<ServerFrame, CloseReason> {
        loop {
            match self.translator.poll_frame() {
                Some(frame) => return Ok(frame),
                None => self.step().await.inspect_err(|_| self.has_failed = true)?,
            }
        }
    }

    pub(super) fn act(&mut self, orders: &Orders) {
        self.translator.handle_action(&mut self.client.session, orders, Instant::now());
        self.client.flush();
    }

    /// Hangs up, once the server has the bot's last action.
    pub(super) async fn close(mut self) {
        let hand_over = async {
            while !self.has_failed && self.translator.has_action_in_flight(&self.client.session) {
                self.has_failed = self.step().await.is_err();
            }
        };
        _ = timeout(LAST_ACTION, hand_over).await;
        self.client.transport.link.close().await;
    }

    async fn step(&mut self) -> Result<(), CloseReason> {
        let Self { translator, client, .. } = self;
        let deadline = OptionFuture::from(translator.deadline().map(|due| sleep_until(due.into())));
        tokio::select! {
            event = client.next() => translator.handle_event(&mut client.session, event, Instant::now())?,
            Some(()) = deadline => translator.handle_timeout(&mut client.session, Instant::now()),
        }
        client.flush();
        Ok(())
    }
}

impl Transport for LoggedLink {
    async fn next(&mut self) -> LinkEvent {
        let event = match self.link.next().await {
            // A server that answers with a refusal is not down, and the bot should be told why.
            LinkEvent::Down { cause: cause @ LinkError::Goodbye(_), .. } if !self.has_been_up => {
                LinkEvent::Closed(cause)
            }
            event => event,
        };
        self.has_been_up |= matches!(event, LinkEvent::Up(_));
        self.log.observe(&event);
        event
    }

    fn send(&mut self, message: ClientMessage) {
        self.link.send(message);
    }
}
