//! One peer, from its preamble to its last frame.

use std::io;
use std::time::Duration;

use ironwake_shared::protocol::frame::{self, Decoder, FrameError};
use ironwake_shared::protocol::{
    ClientMessage, Goodbye, GoodbyeKind, Hello, Preamble, PreambleError, ServerMessage,
};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout};
use tokio_rustls::server::TlsStream;

use super::Door;
use super::door::log_refusal;
use super::gate::Pass;
use crate::engine::Input;
use crate::hub::{ConnId, Greeting};
use crate::origin::Origin;
use crate::outbox::Outbox;

/// The time given to a peer that is only being told why it cannot stay.
const PARTING_LIMIT: Duration = Duration::from_secs(2);

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// Why a connection ended.
#[derive(Debug, thiserror::Error)]
enum End {
    #[error("closed by the peer")]
    Closed,
    #[error("closed by the server")]
    Dismissed,
    #[error("silent for too long")]
    Silent,
    #[error("does not read what it is sent")]
    Stalled,
    #[error("did not begin with a greeting")]
    Rude,
    #[error("has no protocol version in common")]
    Version(#[from] PreambleError),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

struct Connection<S> {
    /// Boxed, because a task keeps room for a copy of it at every place where it is moved.
    stream: Box<TlsStream<S>>,
    decoder: Decoder,
}

/// Carries messages between a peer and the engine until either is done.
pub(super) async fn serve(
    door: &Door,
    stream: impl Stream,
    conn: ConnId,
    peer: Origin,
    pass: &Pass,
) {
    let limit = Duration::from_secs(door.limits.handshake_secs);
    // Boxed, so that the handshake's memory is given back when it is over.
    let greeted = Box::pin(timeout(limit, Connection::greet(door, stream))).await;
    let (mut connection, hello) = match greeted.unwrap_or(Err(End::Silent)) {
        Ok(greeted) => greeted,
        Err(end) => return tracing::debug!(origin = %peer, %end, "no handshake"),
    };
    let origin = match door.attribute(peer, &hello, pass) {
        Ok(origin) => origin,
        Err(crowded) => {
            log_refusal(peer, &crowded);
            return connection.part(Some((GoodbyeKind::Retry, &crowded.to_string()))).await;
        }
    };
    let outbox = Outbox::new(door.limits.unsent_bytes);
    // A private address of ours is no business of strangers.
    let interface = door.interface().filter(|_| origin.is_this_machine()).cloned();
    let greeting = Box::new(Greeting { hello, origin, interface });
    if door.inputs.send(Input::Greeting(conn, greeting, outbox.clone())).await.is_err() {
        return;
    }
    let end = connection.relay(door, conn, &outbox).await;
    tracing::debug!(%origin, %end, "connection ended");
    // An error means that the engine has stopped, and no longer counts this connection.
    let _ = door.inputs.send(Input::Closed(conn)).await;
    match end {
        End::Frame(error) => connection.part(Some((GoodbyeKind::Barred, &error.to_string()))).await,
        End::Silent => {
            let seconds = door.limits.silence_secs;
            let reason = format!("The server heard nothing from you for {seconds} seconds.");
            connection.part(Some((GoodbyeKind::Retry, &reason))).await;
        }
        End::Dismissed => connection.part(None).await,
        _ => {}
    }
}

/// Tells a peer for which there is no room why not.
pub(super) async fn refuse(door: &Door, stream: impl Stream, reason: &str) {
    if let Ok(Ok((mut connection, _))) =
        timeout(PARTING_LIMIT, Connection::greet(door, stream)).await
    {
        connection.part(Some((GoodbyeKind::Retry, reason))).await;
    }
}

impl<S: Stream> Connection<S> {
    async fn greet(door: &Door, mut stream: S) -> Result<(Self, Hello), End> {
        let mut bytes = [0; Preamble::LEN];
        stream.read_exact(&mut bytes).await?;
        let theirs = Preamble::from_bytes(bytes)?;
        stream.write_all(&Preamble::OURS.to_bytes()).await?;
        Preamble::agree(theirs, Preamble::OURS)?;
        let stream = Box::new(door.tls.accept(stream).await?);
        let mut connection = Self { stream, decoder: Decoder::new(door.limits.frame_bytes) };
        match connection.read().await? {
            ClientMessage::Hello(hello) => Ok((connection, hello)),
            _ => Err(End::Rude),
        }
    }

    async fn relay(&mut self, door: &Door, conn: ConnId, outbox: &Outbox) -> End {
        let silence = Duration::from_secs(door.limits.silence_secs);
        let mut heard = Instant::now();
        let alarm = tokio::time::sleep(silence);
        tokio::pin!(alarm);
        loop {
            tokio::select! {
                biased;
                bytes = outbox.collect() => {
                    let Some(bytes) = bytes else { return End::Dismissed };
                    if let Err(end) = self.deliver(&bytes, outbox, silence).await {
                        return end;
                    }
                }
                message = self.read() => match message {
                    // If the engine has stopped, its goodbye is already in the outbox.
                    Ok(message) => {
                        let _ = door.inputs.send(Input::Message(conn, message)).await;
                        heard = Instant::now();
                    }
                    Err(end) => return end,
                },
                // Moving the alarm only when it rings is cheaper than at every message.
                () = &mut alarm => if heard.elapsed() < silence {
                    alarm.as_mut().reset(heard + silence);
                } else {
                    return End::Silent;
                },
            }
        }
    }

    /// The next message. Cancel-safe.
    async fn read(&mut self) -> Result<ClientMessage, End> {
        loop {
            if let Some(message) = self.decoder.poll()? {
                return Ok(message);
            }
            let bytes = self.stream.fill_buf().await?;
            let length = bytes.len();
            if length == 0 {
                return Err(End::Closed);
            }
            self.decoder.push(bytes);
            self.stream.consume(length);
        }
    }

    /// Writes within `limit`, which is cut short once the peer has been sent away.
    async fn deliver(&mut self, bytes: &[u8], outbox: &Outbox, limit: Duration) -> Result<(), End> {
        let sent_away = async {
            outbox.sealed().await;
            tokio::time::sleep(PARTING_LIMIT).await;
        };
        tokio::select! {
            biased;
            written = self.write(bytes) => Ok(written?),
            _ = timeout(limit, sent_away) => Err(End::Stalled),
        }
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes).await?;
        self.stream.flush().await
    }

    /// Closes politely, after a goodbye if one is given.
    async fn part(&mut self, goodbye: Option<(GoodbyeKind, &str)>) {
        let mut bytes = Vec::new();
        if let Some((parting, reason)) = goodbye {
            let goodbye = Goodbye { kind: parting, reason: reason.into() };
            frame::append(&mut bytes, &ServerMessage::Goodbye(goodbye));
        }
        let parting = async {
            self.write(&bytes).await?;
            self.stream.shutdown().await?;
            // Closing with input unread would reset the connection, and lose the goodbye.
            tokio::io::copy_buf(&mut self.stream, &mut tokio::io::sink()).await
        };
        // The connection is over whether or not the peer listens.
        let _ = Box::pin(timeout(PARTING_LIMIT, parting)).await;
    }
}
