//! A peer that speaks TLS, and then only what its test tells it to.

use anyhow::{Context, Result, bail, ensure};
use ironwake_shared::protocol::frame::{self, Decoder};
use ironwake_shared::protocol::{
    ClientMessage, Code, Fingerprint, Goodbye, Hello, Preamble, Referral, Secret, ServerMessage,
    Welcome,
};
use ironwake_shared::round::{MatchMessage, Snapshot};
use tokio::io::{AsyncBufRead, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::PATIENCE;

pub(crate) trait Stream: AsyncBufRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncBufRead + AsyncWrite + Unpin + Send> Stream for S {}

/// One connection with no heartbeat, which reads only when it is asked to.
pub struct Peer {
    pub(crate) stream: Box<dyn Stream>,
    pub(crate) decoder: Decoder,
    pub(crate) key: Fingerprint,
}

impl Peer {
    /// Gets as far as the end of the TLS handshake.
    pub async fn secure(
        mut stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> Result<Self> {
        let securing = async {
            stream.write_all(&Preamble::OURS.to_bytes()).await?;
            stream.read_exact(&mut [0; Preamble::LEN]).await?;
            anyhow::Ok(ironwake_connection::link::secure(stream).await?)
        };
        let (stream, key) = timeout(PATIENCE, securing).await??;
        Ok(Self { stream: Box::new(stream), decoder: Decoder::new(frame::TO_CLIENT_LIMIT), key })
    }

    /// Gets as far as the welcome, or fails with the [`Goodbye`]. The same name is the same
    /// identity, as for a [`Player`](crate::Player).
    pub async fn log_in(
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        name: &str,
    ) -> Result<Self> {
        Ok(Self::log_in_with(stream, name, None).await?.0)
    }

    /// The same, as a gateway does it if there is a `referral`.
    pub async fn log_in_with(
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        name: &str,
        referral: Option<Referral>,
    ) -> Result<(Self, Welcome)> {
        let mut peer = Self::secure(stream).await?;
        let secret = Secret(crate::player::secret_of(name));
        let hello = Hello { referral, ..Hello::new(secret, name) };
        peer.send(&[ClientMessage::Hello(hello.into())]).await?;
        let welcome = peer.until(|message| match message {
            ServerMessage::Welcome(welcome) => Some(welcome),
            _ => None,
        });
        let welcome = welcome.await?;
        Ok((peer, welcome))
    }

    /// Logs in over TCP.
    pub async fn connect(server: &str, name: &str) -> Result<Self> {
        Self::log_in(TcpStream::connect(server).await?, name).await
    }

    /// Sends `messages` in one write.
    pub async fn send(&mut self, messages: &[ClientMessage]) -> Result<()> {
        let mut bytes = Vec::new();
        messages.iter().for_each(|message| frame::append(&mut bytes, message));
        self.write(&bytes).await
    }

    /// Sends `bytes` as they are, inside TLS.
    pub async fn write(&mut self, bytes: &[u8]) -> Result<()> {
        timeout(PATIENCE, self.stream.write_all(bytes)).await??;
        Ok(timeout(PATIENCE, self.stream.flush()).await??)
    }

    /// Takes or returns to a seat in a room whose match then runs.
    pub async fn join(&mut self, code: Code) -> Result<Snapshot> {
        self.send(&[ClientMessage::JoinRoom(code)]).await?;
        self.until(|message| match message {
            ServerMessage::Match(MatchMessage::Snapshot(snapshot)) => Some(snapshot),
            _ => None,
        })
        .await
    }

    /// Reads until `find` finds what it is looking for. A [`Goodbye`] is an error.
    pub async fn until<T>(&mut self, find: impl Fn(ServerMessage) -> Option<T>) -> Result<T> {
        let search = async {
            loop {
                let message = self.next().await?.context("closed without a goodbye")?;
                if let ServerMessage::Goodbye(goodbye) = message {
                    bail!(goodbye);
                } else if let Some(found) = find(message) {
                    return Ok(found);
                }
            }
        };
        timeout(PATIENCE, search).await?
    }

    /// Reads up to the server's goodbye, and checks that the connection then closes.
    pub async fn goodbye(mut self) -> Result<Goodbye> {
        let Err(error) = self.until(|_| None::<std::convert::Infallible>).await;
        let goodbye = error.downcast()?;
        ensure!(self.next().await?.is_none(), "a message came after the goodbye");
        Ok(goodbye)
    }

    /// The next message, or `None` if the connection has closed.
    pub async fn next(&mut self) -> Result<Option<ServerMessage>> {
        let mut chunk = [0; 4096];
        loop {
            if let Some(message) = self.decoder.poll()? {
                return Ok(Some(message));
            }
            match timeout(PATIENCE, self.stream.read(&mut chunk)).await? {
                Ok(0) | Err(_) => return Ok(None),
                Ok(length) => self.decoder.push(&chunk[..length]),
            }
        }
    }
}
