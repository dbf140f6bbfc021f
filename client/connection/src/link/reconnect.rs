//! The loop that replaces a lost connection.

use ironwake_shared::protocol::HEARTBEAT;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::event::{LinkEvent, QUEUE, Report};
use super::options::ConnectOptions;
use super::retry::retry_wait;
use super::{handshake, heartbeat};

/// Keeps a connection up for as long as that can be done, and then reports why it cannot.
pub(super) async fn run(options: ConnectOptions, reports: mpsc::Sender<Report>) {
    let (mut attempt, mut most_attempts) = (0u32, options.retry.at_first);
    let cause = loop {
        let cause = match handshake::connect(&options).await {
            Ok((reader, writer, server_info)) => {
                let since = Instant::now();
                let (sender, outgoing) = mpsc::channel(QUEUE);
                let _ = reports.send((LinkEvent::Up(server_info), Some(sender))).await;
                let cause = heartbeat::run(reader, writer, outgoing, &reports).await;
                // A server that drops us straight after its welcome is not hammered either.
                if since.elapsed() >= HEARTBEAT {
                    attempt = 0;
                }
                most_attempts = options.retry.later;
                cause
            }
            Err(cause) => cause,
        };
        attempt = attempt.saturating_add(1);
        let retry_in = retry_wait(attempt);
        let down = LinkEvent::Down { cause: cause.clone(), attempt, retry_in };
        let may_retry = cause.is_transient() && attempt <= most_attempts;
        if !may_retry || reports.send((down, None)).await.is_err() {
            break cause;
        }
        sleep(retry_in).await;
    };
    let _ = reports.send((LinkEvent::Closed(cause), None)).await;
}
