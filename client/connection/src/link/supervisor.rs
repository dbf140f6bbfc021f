//! The loop that replaces a lost connection.

use std::time::Duration;

use ironwake_shared::protocol::HEARTBEAT;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::{ConnectOptions, LinkError, LinkEvent, QUEUE, Report, handshake, pump};

const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub(super) async fn run(options: ConnectOptions, reports: mpsc::Sender<Report>) {
    let cause = supervise(&options, &reports).await;
    let _ = reports.send((LinkEvent::Closed(cause), None)).await;
}

/// Keeps a connection up for as long as that can be done, and tells why it no longer can.
async fn supervise(options: &ConnectOptions, reports: &mpsc::Sender<Report>) -> LinkError {
    let mut connection = match handshake::connect(options).await {
        Ok(connection) => Ok(connection),
        Err(cause) => return cause,
    };
    let mut attempt = 0u32;
    loop {
        let cause = match connection {
            Ok((reader, writer, server_info)) => {
                let since = Instant::now();
                let (sender, outbox) = mpsc::channel(QUEUE);
                let _ = reports.send((LinkEvent::Up(server_info), Some(sender))).await;
                let cause = pump::run(reader, writer, outbox, reports).await;
                // A server that drops us straight after its welcome is not hammered either.
                if since.elapsed() >= HEARTBEAT {
                    attempt = 0;
                }
                cause
            }
            Err(cause) => cause,
        };
        attempt = attempt.saturating_add(1);
        let retry_in = retry_wait(attempt);
        let down = LinkEvent::Down { cause: cause.clone(), attempt, retry_in };
        if !cause.is_transient() || reports.send((down, None)).await.is_err() {
            return cause;
        }
        sleep(retry_in).await;
        connection = handshake::connect(options).await;
    }
}

/// The wait before `attempt`, which is counted from 1.
pub fn retry_wait(attempt: u32) -> Duration {
    backoff(attempt, getrandom::u32().unwrap_or(0))
}

/// Up to half is left to `chance`, so that a restarted server does not
/// get all of its players back in the same instant.
fn backoff(attempt: u32, chance: u32) -> Duration {
    let doubled = FIRST_WAIT.saturating_mul(2u32.saturating_pow(attempt.saturating_sub(1)));
    doubled.min(LONGEST_WAIT).mul_f64(1.0 - f64::from(chance) / f64::from(u32::MAX) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_a_cap_and_chance_takes_off_up_to_half() {
        let waits = [1, 2, 3, 6, u32::MAX].map(|attempt| backoff(attempt, 0).as_millis());
        assert_eq!(waits, [200, 400, 800, 5000, 5000]);
        assert_eq!(backoff(9, u32::MAX), LONGEST_WAIT / 2);
    }
}
