//! Carries messages both ways over one connection, and notices when it has died.

use std::pin::pin;

use ironwake_shared::protocol::{ClientMessage, HEARTBEAT, SILENCE_LIMIT, ServerMessage};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use super::handshake::{Reader, Writer};
use super::{LinkError, LinkEvent, QUEUE, Report};

/// When the oldest unanswered ping left.
type Pinged = watch::Sender<Option<Instant>>;

/// Runs until the connection ends, and tells why it did.
pub(super) async fn run(
    reader: Reader,
    writer: Writer,
    outbox: mpsc::Receiver<ClientMessage>,
    reports: &mpsc::Sender<Report>,
) -> LinkError {
    let pinged = Pinged::new(None);
    let mut listening = pin!(listen(reader, reports, &pinged));
    tokio::select! {
        cause = &mut listening => cause,
        // Reading on lets the server finish with what was sent, or say why it would not.
        () = speak(writer, outbox, &pinged) => {
            timeout(HEARTBEAT, listening).await.unwrap_or(LinkError::Lost)
        }
    }
}

async fn listen(mut reader: Reader, reports: &mpsc::Sender<Report>, pinged: &Pinged) -> LinkError {
    loop {
        let event = match timeout(SILENCE_LIMIT, reader.read()).await {
            Err(_) => return LinkError::Silent,
            Ok(Err(cause)) => return cause,
            Ok(Ok(ServerMessage::Welcome(_))) => return LinkError::Garbled,
            Ok(Ok(ServerMessage::Pong)) => match pinged.send_replace(None) {
                Some(sent) => LinkEvent::RoundTrip(sent.elapsed()),
                None => continue,
            },
            Ok(Ok(message)) => LinkEvent::Message(message),
        };
        // An owner that is closing the link no longer listens.
        let _ = reports.send((event, None)).await;
    }
}

async fn speak(mut writer: Writer, mut outbox: mpsc::Receiver<ClientMessage>, pinged: &Pinged) {
    let mut heartbeat = interval(HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let mut batch = Vec::new();
        tokio::select! {
            taken = outbox.recv_many(&mut batch, QUEUE) => if taken == 0 { break },
            _ = heartbeat.tick() => {
                pinged.send_modify(|sent| *sent = sent.or(Some(Instant::now())));
                batch.push(ClientMessage::Ping);
            }
        }
        if !matches!(timeout(SILENCE_LIMIT, writer.write(&batch)).await, Ok(Ok(()))) {
            return;
        }
    }
    let _ = timeout(HEARTBEAT, writer.hang_up()).await;
}
