//! The loop that replaces a lost connection, wherever the server has gone meanwhile.

use std::time::Duration;

use ironwake_shared::protocol::{AddressList, HEARTBEAT, Intent, Reach};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::event::{LinkEvent, QUEUE, Report};
use super::options::{ConnectOptions, Route};
use super::retry::retry_wait;
use super::{handshake, heartbeat};

/// How often to ask whether the host has let the player in.
const ASK_INTERVAL: Duration = Duration::from_millis(500);

/// Keeps a connection up for as long as that can be done, and then reports why it cannot.
pub(super) async fn run(mut options: ConnectOptions, reports: mpsc::Sender<Report>) {
    let (mut attempt, mut most_attempts) = (0u32, options.retry.at_first);
    let (given, mut advertised) = (options.route.clone(), None);
    let cause = loop {
        let cause = match handshake::connect(&options).await {
            Ok((reader, writer, server_info)) => {
                let since = Instant::now();
                (options.pin, options.link) = (Some(server_info.key.pin()), None);
                advertised.clone_from(&server_info.welcome.advertised);
                if let Some(code) = server_info.welcome.admitted_to {
                    (options.intent, options.invite) = (Intent::Enter, Some(code));
                }
                let (sender, outgoing) = mpsc::channel(QUEUE);
                let _ = reports.send((LinkEvent::Up(server_info), Some(sender))).await;
                let cause =
                    heartbeat::run(reader, writer, outgoing, &reports, &mut advertised).await;
                // A server that drops us straight after its welcome is not hammered either.
                if since.elapsed() >= HEARTBEAT {
                    attempt = 0;
                }
                most_attempts = options.retry.later;
                cause
            }
            Err(cause) => cause,
        };
        let is_asking = cause.is_awaiting_host();
        attempt = if is_asking { 1 } else { attempt.saturating_add(1) };
        let retry_in = if is_asking { ASK_INTERVAL } else { retry_wait(attempt) };
        let down = LinkEvent::Down { cause: cause.clone(), attempt, retry_in };
        let may_retry = is_asking || (cause.is_transient() && attempt <= most_attempts);
        if !may_retry || reports.send((down, None)).await.is_err() {
            break cause;
        }
        sleep(retry_in).await;
        if let Route::Tcp(given) = &given {
            options.route = Route::Tcp(candidates(given, advertised.as_ref(), &options));
        }
    };
    let _ = reports.send((LinkEvent::Closed(cause), None)).await;
}

/// The `given` addresses, and any others that the server may have by now. Those are only hints,
/// which the pin makes safe to follow.
fn candidates(
    given: &AddressList,
    advertised: Option<&AddressList>,
    options: &ConnectOptions,
) -> AddressList {
    // A server on this machine does not move.
    let Some(pin) = options.pin.filter(|_| given.reach() != Reach::ThisMachine) else {
        return given.clone();
    };
    let nearby = options.locator.iter().flat_map(|locate| locate(pin));
    let told = advertised.into_iter().flat_map(AddressList::iter).cloned();
    // A list is bounded, and hints must not push out what the player gave.
    given.clone().and(told.chain(nearby).filter(|it| it.reach() != Reach::ThisMachine))
}
