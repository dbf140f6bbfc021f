//! The HTTP request that opens a WebSocket, and the answers to one that does not.

use std::time::Duration;

use percent_encoding::percent_decode_str;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::machine::TryParse;
use tokio_tungstenite::tungstenite::handshake::server::{self, Request, Response};
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::http::header::AUTHORIZATION;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::limits::MESSAGE_BYTES;

/// Where the starter packs connect.
pub const PATH: &str = "/echo";
/// The time for a peer to read the last message and hang up.
pub(super) const LINGER: Duration = Duration::from_secs(2);

const REQUEST_BYTES: usize = 8 * 1024;
const READ_BUFFER: usize = 4 * 1024;
/// More than the largest state, of which one at a time is written.
const WRITE_BUFFER: usize = 256 * 1024;

/// A well-formed request for a WebSocket.
pub(super) struct UpgradeRequest {
    /// The `Authorization` header, which should be a token.
    pub(super) authorization: Option<Vec<u8>>,
    /// The server's password. It comes in the URL, which is all that a pack's user can change.
    pub(super) password: Option<String>,
    acceptance: Response,
    /// What came after the request.
    early: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("This port takes WebSocket connections only, at {PATH}.")]
    NotWebSocket,
    #[error("There is nothing here: connect to {PATH}.")]
    WrongPath,
    #[error("A request may have {REQUEST_BYTES} bytes at most.")]
    TooLong,
    #[error("The request took too long.")]
    TooSlow,
    #[error("That token is already connected.")]
    AlreadyConnected,
    #[error(
        "This port is not encrypted, so it serves only its own network. Its host can put a \
         TLS proxy in front, or name an address: --websocket 0.0.0.0:PORT."
    )]
    FromInternet,
    #[error("{0}")]
    OverLimit(String),
}

impl UpgradeRequest {
    pub(super) async fn read(stream: &mut (impl AsyncRead + Unpin)) -> Result<Self, Refusal> {
        let (mut bytes, mut stream) = (Vec::new(), stream.take(REQUEST_BYTES as u64));
        let (length, request) = loop {
            let known = bytes.len();
            match stream.read_buf(&mut bytes).await {
                Ok(1..) => {}
                _ if stream.limit() == 0 => return Err(Refusal::TooLong),
                _ => return Err(Refusal::NotWebSocket),
            }
            // Parsing starts afresh each time, so a request that drips in is tried once a line.
            if (known == 0 || bytes[known..].contains(&b'\n'))
                && let Some(whole) = Request::try_parse(&bytes).or(Err(Refusal::NotWebSocket))?
            {
                break whole;
            }
        };
        if request.uri().path() != PATH {
            return Err(Refusal::WrongPath);
        }
        let mut query = request.uri().query().unwrap_or_default().split('&');
        Ok(Self {
            authorization: request.headers().get(AUTHORIZATION).map(|it| it.as_bytes().into()),
            password: query.find_map(|pair| pair.strip_prefix("password=")).map(unescape),
            acceptance: server::create_response(&request).or(Err(Refusal::NotWebSocket))?,
            early: bytes.split_off(length),
        })
    }

    pub(super) async fn accept<S: AsyncRead + AsyncWrite + Unpin>(
        self,
        mut stream: S,
    ) -> Option<WebSocketStream<S>> {
        let mut answer = Vec::new();
        server::write_response(&mut answer, &self.acceptance).ok()?;
        timeout(LINGER, stream.write_all(&answer)).await.ok()?.ok()?;
        let config = WebSocketConfig::default()
            .max_message_size(Some(MESSAGE_BYTES))
            .max_frame_size(Some(MESSAGE_BYTES))
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(WRITE_BUFFER);
        let socket =
            WebSocketStream::from_partially_read(stream, self.early, Role::Server, Some(config));
        Some(socket.await)
    }
}

impl Refusal {
    pub(super) async fn send(self, mut stream: impl AsyncRead + AsyncWrite + Unpin) {
        let (status, body) = (self.status(), format!("{self}\n"));
        let answer = format!(
            "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let refuse = async {
            stream.write_all(answer.as_bytes()).await?;
            hang_up(&mut stream).await
        };
        _ = timeout(LINGER, refuse).await;
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::NotWebSocket => StatusCode::BAD_REQUEST,
            Self::WrongPath => StatusCode::NOT_FOUND,
            Self::TooLong => StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::AlreadyConnected => StatusCode::UNAUTHORIZED,
            Self::FromInternet => StatusCode::FORBIDDEN,
            Self::OverLimit(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Waits for the peer to hang up too. Closing with bytes unread would reset the connection, and
/// lose what was last sent.
pub(super) async fn hang_up(stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> io::Result<()> {
    stream.shutdown().await?;
    io::copy(stream, &mut io::sink()).await.map(drop)
}

/// Undoes a URL's percent-encoding. A `%` that starts no escape stands for itself.
fn unescape(escaped: &str) -> String {
    percent_decode_str(escaped).decode_utf8_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_may_be_percent_encoded() {
        let typed = ["a%20b%26c", "%C3%a9+", "100%", "%zz%4"];
        assert_eq!(typed.map(unescape), ["a b&c", "é+", "100%", "%zz%4"]);
    }
}
