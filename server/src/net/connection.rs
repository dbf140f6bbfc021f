//! One peer, from its preamble to its last frame.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use ironwake_shared::protocol::frame::{Decoder, FrameError};
use ironwake_shared::protocol::{ClientMessage, GoodbyeKind, Hello, Preamble, PreambleError};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf, ReadHalf};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use crate::config::Limits;
use crate::engine::Input;
use crate::hub::ConnId;
use crate::outbox::{Backlog, Outbox};

/// Enough for most messages.
const READ_BYTES: usize = 512;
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
    reader: Reader<S>,
    backlog: Backlog,
}

struct Reader<S> {
    stream: ReadHalf<TlsStream<S>>,
    decoder: Decoder,
}

impl<S: Stream> Connection<S> {
    /// Exchanges preambles, sets up TLS, and reads the peer's `Hello`.
    pub(super) async fn handshake(
        mut stream: S,
        tls: &TlsAcceptor,
        limits: &Limits,
    ) -> Result<(Self, Hello), End> {
        let mut bytes = [0; Preamble::LEN];
        stream.read_exact(&mut bytes).await?;
        let theirs = Preamble::from_bytes(bytes)?;
        stream.write_all(&Preamble::OURS.to_bytes()).await?;
        Preamble::agree(theirs, Preamble::OURS)?;
        let (stream, writer) = tokio::io::split(tls.accept(stream).await?);
        let mut reader = Reader { stream, decoder: Decoder::new(limits.frame_bytes) };
        let backlog = Backlog::new(writer, limits.unsent_bytes);
        match reader.next().await? {
            ClientMessage::Hello(hello) => Ok((Self { reader, backlog }, *hello)),
            _ => Err(End::NoHello),
        }
    }

    pub(super) fn outbox(&self) -> Outbox {
        self.backlog.outbox()
    }

    /// Passes the peer's messages to `inputs`, and any backlog of its outbox to the peer.
    pub(super) async fn relay(
        &mut self,
        conn: ConnId,
        inputs: &mpsc::Sender<Input>,
        silence: Duration,
    ) -> End {
        let mut heard = Instant::now();
        let alarm = tokio::time::sleep(silence);
        tokio::pin!(alarm);
        loop {
            tokio::select! {
                biased;
                is_open = self.backlog.wait() => {
                    if !is_open {
                        return End::Dismissed;
                    }
                    // Boxed, so that no task keeps room for it.
                    if let Err(end) = Box::pin(catch_up(&self.backlog, silence)).await {
                        return end;
                    }
                }
                message = self.reader.next() => match message {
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

    /// Closes cleanly, after a goodbye if one is given.
    pub(super) async fn close(&mut self, goodbye: Option<(GoodbyeKind, &str)>) {
        if let Some((kind, reason)) = goodbye {
            self.outbox().dismiss(kind, reason);
        }
        let closing = async {
            self.backlog.shut_down().await?;
            // Closing with input unread would reset the connection, and lose the goodbye.
            tokio::io::copy(&mut self.reader.stream, &mut tokio::io::sink()).await
        };
        // The connection is over whether or not the peer listens.
        let _ = timeout(GOODBYE_LIMIT, closing).await;
    }
}

impl<S: Stream> Reader<S> {
    /// The next message. Cancel-safe.
    fn next(&mut self) -> impl Future<Output = Result<ClientMessage, End>> {
        poll_fn(|context| self.poll_next(context))
    }

    /// The buffer is on the stack, where an `async fn` would keep one for every connection.
    fn poll_next(&mut self, context: &mut Context) -> Poll<Result<ClientMessage, End>> {
        let mut buffer = [0; READ_BYTES];
        loop {
            if let Some(message) = self.decoder.poll()? {
                return Poll::Ready(Ok(message));
            }
            let mut buffer = ReadBuf::new(&mut buffer);
            ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer))?;
            match buffer.filled() {
                [] => return Poll::Ready(Err(End::Closed)),
                bytes => self.decoder.push(bytes),
            }
        }
    }
}

/// Writes within `limit`, which is cut short once the peer has been sent its goodbye.
async fn catch_up(backlog: &Backlog, limit: Duration) -> Result<(), End> {
    let dismissed = async {
        backlog.closing().await;
        tokio::time::sleep(GOODBYE_LIMIT).await;
    };
    tokio::select! {
        biased;
        written = backlog.write() => Ok(written?),
        _ = timeout(limit, dismissed) => Err(End::Stalled),
    }
}
