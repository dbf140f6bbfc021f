//! Carries messages both ways over one connection, and notices when it has died.

use std::pin::pin;

use ironwake_shared::protocol::{
    AddressList, ClientMessage, HEARTBEAT, SILENCE_LIMIT, ServerMessage,
};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until, timeout};

use super::error::LinkError;
use super::event::{LinkEvent, QUEUE, Report};
use super::handshake::{Reader, Writer};

/// What the two directions of a connection know of each other.
struct Liveness {
    last_received: Instant,
    /// When the oldest unanswered ping left.
    pinged: Option<Instant>,
}

type SharedLiveness = watch::Sender<Liveness>;

/// Runs until the connection ends, and tells why it did. Keeps `advertised` up to date.
pub(super) async fn run(
    reader: Reader,
    writer: Writer,
    outgoing: mpsc::Receiver<ClientMessage>,
    reports: &mpsc::Sender<Report>,
    advertised: &mut Option<AddressList>,
) -> LinkError {
    let liveness = SharedLiveness::new(Liveness { last_received: Instant::now(), pinged: None });
    let mut reading = pin!(read_all(reader, reports, &liveness, advertised));
    tokio::select! {
        cause = &mut reading => cause,
        // Reading on lets the server finish with what was sent, or say why it would not.
        () = write_all(writer, outgoing, &liveness) => {
            timeout(HEARTBEAT, reading).await.unwrap_or(LinkError::Lost)
        }
    }
}

async fn read_all(
    mut reader: Reader,
    reports: &mpsc::Sender<Report>,
    liveness: &SharedLiveness,
    advertised: &mut Option<AddressList>,
) -> LinkError {
    loop {
        let message = match timeout(SILENCE_LIMIT, reader.read()).await {
            Err(_) => return LinkError::Silent,
            Ok(Err(cause)) => return cause,
            Ok(Ok(message)) => message,
        };
        if let ServerMessage::Advertised(addresses) = &message {
            advertised.clone_from(addresses);
        }
        let mut answered = None;
        liveness.send_modify(|liveness| {
            liveness.last_received = Instant::now();
            answered = liveness.pinged.take_if(|_| matches!(message, ServerMessage::Pong));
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

async fn write_all(
    mut writer: Writer,
    mut outgoing: mpsc::Receiver<ClientMessage>,
    liveness: &SharedLiveness,
) {
    let mut last_sent = Instant::now();
    let mut timer = pin!(sleep_until(last_sent));
    // The first ping is owed whatever else is said, to measure the round trip.
    let mut has_pinged = false;
    loop {
        let mut batch = Vec::new();
        tokio::select! {
            taken = outgoing.recv_many(&mut batch, QUEUE) => if taken == 0 { break },
            () = &mut timer => {
                // While messages flow both ways, they are heartbeat enough.
                let (now, due) = (Instant::now(), last_sent.min(liveness.borrow().last_received) + HEARTBEAT);
                if std::mem::replace(&mut has_pinged, true) && now < due {
                    timer.as_mut().reset(due);
                    continue;
                }
                timer.as_mut().reset(now + HEARTBEAT);
                liveness.send_modify(|liveness| liveness.pinged = liveness.pinged.or(Some(now)));
                batch.push(ClientMessage::Ping);
            }
        }
        if !matches!(timeout(SILENCE_LIMIT, writer.write(&batch)).await, Ok(Ok(()))) {
            return;
        }
        last_sent = Instant::now();
    }
    let _ = timeout(HEARTBEAT, writer.shut_down()).await;
}
