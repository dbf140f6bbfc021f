//! One peer, from its preamble to its last frame.

use std::io;
use std::time::Duration;

use ironwake_shared::protocol::frame::{self, Decoder, FrameError};
use ironwake_shared::protocol::{
    ClientMessage, Goodbye, GoodbyeKind, Hello, Preamble, PreambleError, ServerMessage,
};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use crate::engine::Input;
use crate::hub::ConnId;
use crate::outbox::Outbox;

/// The time given to a peer that is only being told why it is disconnected.
pub(super) const GOODBYE_LIMIT: Duration = Duration::from_secs(2);

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// Why a connection ended.
#[derive(Debug, thiserror::Error)]
pub(super) enum End {
    #[error("closed by the peer")]
    Closed,
    #[error("closed by the server")]
    Dismissed,
    #[error("silent for too long")]
    Silent,
    #[error("does not read what it is sent")]
    Stalled,
    #[error("did not begin with a greeting")]
    NoHello,
    #[error("has no protocol version in common")]
    Version(#[from] PreambleError),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(super) struct Connection<S> {
    /// Boxed, because a task keeps room for a copy of it at every place where it is moved.
    stream: Box<TlsStream<S>>,
    decoder: Decoder,
}

impl<S: Stream> Connection<S> {
    /// Exchanges preambles, sets up TLS, and reads the peer's `Hello`.
    pub(super) async fn handshake(
        mut stream: S,
        tls: &TlsAcceptor,
        frame_bytes: usize,
    ) -> Result<(Self, Hello), End> {
        let mut bytes = [0; Preamble::LEN];
        stream.read_exact(&mut bytes).await?;
        let theirs = Preamble::from_bytes(bytes)?;
        stream.write_all(&Preamble::OURS.to_bytes()).await?;
        Preamble::agree(theirs, Preamble::OURS)?;
        let stream = Box::new(tls.accept(stream).await?);
        let mut connection = Self { stream, decoder: Decoder::new(frame_bytes) };
        match connection.read().await? {
            ClientMessage::Hello(hello) => Ok((connection, *hello)),
            _ => Err(End::NoHello),
        }
    }

    /// Passes the peer's messages to `inputs`, and what `outbox` holds to the peer.
    pub(super) async fn relay(
        &mut self,
        conn: ConnId,
        inputs: &mpsc::Sender<Input>,
        outbox: &Outbox,
        silence: Duration,
    ) -> End {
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
                        if let Ok(slot) = inputs.reserve().await {
                            slot.send(Input::Message(conn, message));
                        }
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

    /// Writes within `limit`, which is cut short once the peer has been sent its goodbye.
    async fn deliver(&mut self, bytes: &[u8], outbox: &Outbox, limit: Duration) -> Result<(), End> {
        let dismissed = async {
            outbox.closing().await;
            tokio::time::sleep(GOODBYE_LIMIT).await;
        };
        tokio::select! {
            biased;
            written = self.write(bytes) => Ok(written?),
            // Made only if the write has to wait, and boxed so that no task keeps room for it.
            _ = async { Box::pin(timeout(limit, dismissed)).await } => Err(End::Stalled),
        }
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes).await?;
        self.stream.flush().await
    }

    /// Closes cleanly, after a goodbye if one is given.
    pub(super) async fn close(&mut self, goodbye: Option<(GoodbyeKind, &str)>) {
        let mut bytes = Vec::new();
        if let Some((kind, reason)) = goodbye {
            let goodbye = Goodbye { kind, reason: reason.into() };
            frame::append(&mut bytes, &ServerMessage::Goodbye(goodbye));
        }
        let closing = async {
            self.write(&bytes).await?;
            self.stream.shutdown().await?;
            // Closing with input unread would reset the connection, and lose the goodbye.
            tokio::io::copy_buf(&mut self.stream, &mut tokio::io::sink()).await
        };
        // The connection is over whether or not the peer listens.
        let _ = timeout(GOODBYE_LIMIT, closing).await;
    }
}
