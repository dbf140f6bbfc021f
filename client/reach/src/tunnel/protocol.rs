//! The client's side of the protocol of [bore](https://github.com/ekzhang/bore).
//!
//! The `bore-cli` crate would turn on colour in every program's logs and help, and its client
//! cannot notice a silent server, so the few messages are defined here.

use std::io;
use std::num::NonZeroU16;
use std::time::Duration;

use data_encoding::HEXLOWER;
use ring::{digest, hmac};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpStream, ToSocketAddrs};
use tokio::time::timeout;

/// The longest message, with the zero byte that ends it.
const MAX_FRAME: u64 = 257;
/// How long the server may say nothing. It sends a heartbeat twice a second.
const SILENCE: Duration = Duration::from_secs(8);

#[derive(Serialize)]
pub(super) enum ClientMessage {
    /// Answers a challenge.
    Authenticate(String),
    /// Asks for this public port, or for any if it is 0.
    Hello(u16),
    /// Turns this connection into that of the visitor with this id.
    Accept(String),
}

#[derive(Deserialize)]
pub(super) enum ServerMessage {
    /// A UUID to sign with the secret.
    Challenge(String),
    /// The public port.
    Hello(NonZeroU16),
    Heartbeat,
    /// A visitor with this id is waiting.
    Connection(String),
    Error(String),
}

/// Why a tunnel is not open. Each text follows the server's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum TunnelError {
    #[error("cannot be reached")]
    Unreachable,
    #[error("does not answer")]
    Silent,
    #[error("closed the connection")]
    Closed,
    #[error("does not answer like a tunnel")]
    Nonsense,
    #[error("needs a secret")]
    MissingSecret,
    #[error("refused the secret")]
    WrongSecret,
    #[error("hung up: it may take no secret")]
    UnwantedSecret,
    #[error("still holds the old port")]
    PortInUse,
    #[error("refused to open a port")]
    Refused,
}

impl From<io::Error> for TunnelError {
    fn from(_: io::Error) -> Self {
        Self::Closed
    }
}

/// A connection to the server's control port.
pub(super) struct Connection(pub(super) BufReader<TcpStream>);

impl Connection {
    /// Connects, and proves that we know the secret if there is one.
    pub(super) async fn open(
        server: impl ToSocketAddrs,
        secret: Option<&str>,
    ) -> Result<Self, TunnelError> {
        let stream = TcpStream::connect(server).await.map_err(|_| TunnelError::Unreachable)?;
        stream.set_nodelay(true)?;
        let mut connection = Self(BufReader::new(stream));
        if let Some(secret) = secret {
            let answer = match connection.receive().await {
                Ok(ServerMessage::Challenge(uuid)) => sign(secret, &uuid)?,
                Ok(_) => return Err(TunnelError::Nonsense),
                Err(TunnelError::Closed) => return Err(TunnelError::UnwantedSecret),
                Err(error) => return Err(error),
            };
            connection.send(ClientMessage::Authenticate(answer)).await?;
        }
        Ok(connection)
    }

    /// Asks for the public `port`, or for any, and returns the one that was given.
    pub(super) async fn listen(&mut self, port: Option<u16>) -> Result<u16, TunnelError> {
        self.send(ClientMessage::Hello(port.unwrap_or(0))).await?;
        Err(match self.receive().await? {
            ServerMessage::Hello(port) => return Ok(port.get()),
            ServerMessage::Challenge(_) => TunnelError::MissingSecret,
            ServerMessage::Error(text) if text.contains("secret") => TunnelError::WrongSecret,
            ServerMessage::Error(text) if text.contains("in use") => TunnelError::PortInUse,
            ServerMessage::Error(_) => TunnelError::Refused,
            ServerMessage::Heartbeat | ServerMessage::Connection(_) => TunnelError::Nonsense,
        })
    }

    /// Makes the server drop this connection, even through a router that has forgotten it.
    ///
    /// Such a router discards a bare FIN or RST, but takes the connection up again when it sees data.
    pub(super) fn reset(self) {
        let stream = self.0.into_inner();
        let _ = stream.try_write(b" ").and_then(|_| stream.set_zero_linger());
    }

    pub(super) async fn send(&mut self, message: ClientMessage) -> io::Result<()> {
        let mut frame = serde_json::to_vec(&message)?;
        frame.push(0);
        self.0.write_all(&frame).await
    }

    pub(super) async fn receive(&mut self) -> Result<ServerMessage, TunnelError> {
        let (mut frame, mut limited) = (Vec::new(), (&mut self.0).take(MAX_FRAME));
        let read = timeout(SILENCE, limited.read_until(0, &mut frame)).await;
        read.map_err(|_| TunnelError::Silent)??;
        match frame.split_last() {
            None => Err(TunnelError::Closed),
            Some((0, json)) => serde_json::from_slice(json).map_err(|_| TunnelError::Nonsense),
            Some(_) => Err(TunnelError::Nonsense),
        }
    }
}

/// The HMAC of the UUID's bytes, keyed with the hash of the secret.
fn sign(secret: &str, uuid: &str) -> Result<String, TunnelError> {
    let challenge = HEXLOWER.decode(uuid.replace('-', "").as_bytes());
    let key = digest::digest(&digest::SHA256, secret.as_bytes());
    let key = hmac::Key::new(hmac::HMAC_SHA256, key.as_ref());
    let tag = hmac::sign(&key, &challenge.map_err(|_| TunnelError::Nonsense)?);
    Ok(HEXLOWER.encode(tag.as_ref()))
}
