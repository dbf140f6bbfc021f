//! Following a player's seats on several servers at once, without entering any.

use std::time::Duration;

use ironwake_shared::protocol::{AddressList, GoodbyeKind, Intent, RoomSummary, ServerMessage};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::link::{ConnectOptions, Link, LinkError, LinkEvent, RetryPolicy};

/// A server that is down may be gone for good, so it is tried ever more rarely.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// What one server says of the player's seats.
#[derive(Clone, Debug)]
pub struct SeatReport {
    /// Which server.
    pub server: AddressList,
    /// The rooms in which they have a seat, or why that is not known.
    pub rooms: Result<Vec<RoomSummary>, LinkError>,
}

/// A connection to each server. Dropping it hangs up.
pub struct Follower {
    reports: mpsc::Receiver<SeatReport>,
    _tasks: JoinSet<()>,
}

impl Follower {
    /// Starts to connect. It must be called within a Tokio runtime.
    pub fn start(servers: impl IntoIterator<Item = (AddressList, ConnectOptions)>) -> Self {
        let (sender, reports) = mpsc::channel(1);
        let tasks =
            servers.into_iter().map(|(server, options)| follow(server, options, sender.clone()));
        Self { reports, _tasks: tasks.collect() }
    }

    /// The next report. Every server gives one at first, and another at each change. It is safe to
    /// cancel.
    pub async fn next(&mut self) -> SeatReport {
        match self.reports.recv().await {
            Some(report) => report,
            None => std::future::pending().await,
        }
    }
}

async fn follow(
    server: AddressList,
    mut options: ConnectOptions,
    reports: mpsc::Sender<SeatReport>,
) {
    (options.intent, options.retry) = (Intent::Follow, RetryPolicy { at_first: 0, later: 0 });
    let (mut link, mut wait) = (Link::open(options.clone()), FIRST_WAIT);
    loop {
        let event = link.next().await;
        let rooms = match event.clone() {
            LinkEvent::Up(server_info) => Ok(server_info.welcome.seated),
            LinkEvent::Message(ServerMessage::Seated(rooms)) => Ok(rooms),
            LinkEvent::Closed(LinkError::Goodbye(it)) if it.kind == GoodbyeKind::Unknown => {
                Ok(Vec::new())
            }
            LinkEvent::Closed(cause) => Err(cause),
            // The connection has lasted.
            LinkEvent::RoundTrip(_) => {
                wait = FIRST_WAIT;
                continue;
            }
            LinkEvent::Message(_) | LinkEvent::Down { .. } => continue,
        };
        // An error means that the follower is being dropped, and this task with it.
        let _ = reports.send(SeatReport { server: server.clone(), rooms }).await;
        match event {
            LinkEvent::Closed(cause) if cause.is_transient() => {
                sleep(wait).await;
                (link, wait) = (Link::open(options.clone()), LONGEST_WAIT.min(2 * wait));
            }
            LinkEvent::Closed(_) => return,
            _ => {}
        }
    }
}
