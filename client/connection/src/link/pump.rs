//! Carries messages both ways over one connection, and notices when it has died.

use std::pin::pin;

use ironwake_shared::protocol::{ClientMessage, HEARTBEAT, SILENCE_LIMIT, ServerMessage};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::handshake::{Reader, Writer};
use super::{LinkError, LinkEvent, QUEUE, Report};

/// What the two directions of a connection know of each other.
struct Signs {
    heard: Instant,
    /// When the oldest unanswered ping left.
    pinged: Option<Instant>,
}

type SharedSigns = watch::Sender<Signs>;

/// Runs until the connection ends, and tells why it did.
pub(super) async fn run(
    reader: Reader,
    writer: Writer,
    outbox: mpsc::Receiver<ClientMessage>,
    reports: &mpsc::Sender<Report>,
) -> LinkError {
    let signs = SharedSigns::new(Signs { heard: Instant::now(), pinged: None });
    let mut listening = pin!(listen(reader, reports, &signs));
    tokio::select! {
        cause = &mut listening => cause,
        // Reading on lets the server finish with what was sent, or say why it would not.
        () = speak(writer, outbox, &signs) => {
            timeout(HEARTBEAT, listening).await.unwrap_or(LinkError::Lost)
        }
    }
}

async fn listen(
    mut reader: Reader,
    reports: &mpsc::Sender<Report>,
    signs: &SharedSigns,
) -> LinkError {
    loop {
        let message = match timeout(SILENCE_LIMIT, reader.read()).await {
            Err(_) => return LinkError::Silent,
            Ok(Err(cause)) => return cause,
            Ok(Ok(message)) => message,
        };
        let mut answered = None;
        signs.send_modify(|signs| {
            signs.heard = Instant::now();
            answered = signs.pinged.take_if(|_| matches!(message, ServerMessage::Pong));
        });
        let event = match (message, answered) {
            (ServerMessage::Welcome(_), _) => return LinkError::Malformed,
            (ServerMessage::Pong, Some(sent)) => LinkEvent::RoundTrip(sent.elapsed()),
            (ServerMessage::Pong, None) => continue,
            (message, _) => LinkEvent::Message(message),
        };
        // An owner that is closing the link no longer listens.
        let _ = reports.send((event, None)).await;
    }
}

async fn speak(mut writer: Writer, mut outbox: mpsc::Receiver<ClientMessage>, signs: &SharedSigns) {
    let mut spoke = Instant::now();
    let mut alarm = pin!(sleep_until(spoke));
    // The first ping is owed whatever else is said, to measure the round trip.
    let mut has_pinged = false;
    loop {
        let mut batch = Vec::new();
        tokio::select! {
            taken = outbox.recv_many(&mut batch, QUEUE) => if taken == 0 { break },
            () = &mut alarm => {
                // While messages flow both ways, they are heartbeat enough.
                let (now, due) = (Instant::now(), spoke.min(signs.borrow().heard) + HEARTBEAT);
                if std::mem::replace(&mut has_pinged, true) && now < due {
                    alarm.as_mut().reset(due);
                    continue;
                }
                alarm.as_mut().reset(now + HEARTBEAT);
                signs.send_modify(|signs| signs.pinged = signs.pinged.or(Some(now)));
                batch.push(ClientMessage::Ping);
            }
        }
        if !matches!(timeout(SILENCE_LIMIT, writer.write(&batch)).await, Ok(Ok(()))) {
            return;
        }
        spoke = Instant::now();
    }
    let _ = timeout(HEARTBEAT, writer.hang_up()).await;
}
