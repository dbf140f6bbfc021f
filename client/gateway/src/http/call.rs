//! A request with all that is needed to answer it, or to turn it into a WebSocket.

use std::sync::Arc;
use std::time::Duration;

use futures_util::SinkExt;
use http_body_util::Full;
use hyper::StatusCode;
use hyper::header::{HOST, ORIGIN};
use hyper::upgrade::{self, Upgraded};
use hyper_util::rt::TokioIo;
use ironwake_server::{Permit, http};
use ironwake_shared::protocol::{Address, Reach};
use tokio::io::{self, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};

use super::peer::Peer;
use crate::shutdown::Shutdown;
use crate::visit_log::log_refusal;

/// The time for a peer to read the last message and hang up.
pub(crate) const LINGER: Duration = Duration::from_secs(2);
const READ_BUFFER: usize = 4 * 1024;

pub(crate) type Socket = WebSocketStream<TokioIo<Upgraded>>;

pub(crate) struct Call {
    pub(crate) request: http::Request,
    pub(crate) responder: http::Responder,
    pub(crate) peer: Peer,
    pub(crate) permit: Arc<Permit>,
    pub(crate) shutdown: Shutdown,
}

impl Call {
    pub(super) fn host(&self) -> Option<&str> {
        self.request.headers().get(HOST)?.to_str().ok()
    }

    /// Whether no page of another site made the request. Programs name no origin.
    pub(super) fn is_from_own_page(&self) -> bool {
        self.request.headers().get(ORIGIN).is_none_or(|origin| {
            let site = origin.to_str().ok().and_then(|it| Some(it.split_once("://")?.1));
            site.zip(self.host()).is_some_and(|(site, host)| site.eq_ignore_ascii_case(host))
        })
    }

    /// Whether strangers could read a browser's traffic. A public name counts as the internet,
    /// since any site can point its own name at a private address.
    pub(crate) fn is_exposed(&self) -> bool {
        let host = self.host().and_then(|host| host.parse::<Address>().ok());
        let is_near = host.is_some_and(|host| host.reach() != Reach::Anywhere);
        !self.peer.is_encrypted && (self.peer.is_far() || !is_near)
    }

    /// Answers with an error, and logs it.
    pub(crate) async fn refuse(self, status: StatusCode, reason: &str) {
        log_refusal("http", self.peer.address, reason);
        self.responder.send(http::text(status, reason)).await;
    }

    /// A WebSocket that takes messages of up to `message_bytes`, if the request was for one.
    pub(crate) async fn upgrade(self, message_bytes: usize) -> Option<Socket> {
        let Ok(acceptance) = create_response_with_body(&self.request, Full::default) else {
            let reason = "This address takes WebSocket connections only.";
            self.refuse(StatusCode::BAD_REQUEST, reason).await;
            return None;
        };
        self.responder.send(acceptance).await;
        let stream = TokioIo::new(upgrade::on(self.request).await.ok()?);
        let config = WebSocketConfig::default()
            .max_message_size(Some(message_bytes))
            .max_frame_size(Some(message_bytes))
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0);
        Some(WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await)
    }
}

/// Closes `socket`, and waits for the peer to hang up too. Closing with bytes unread would reset
/// the connection, and lose what was last sent.
pub(crate) async fn close_socket(mut socket: Socket, frame: Option<CloseFrame>) {
    let close = async {
        // If the peer closed first this is refused, and the flush sends the library's answer.
        _ = socket.close(frame).await;
        _ = socket.flush().await;
        socket.get_mut().shutdown().await?;
        io::copy(socket.get_mut(), &mut io::sink()).await
    };
    _ = timeout(LINGER, close).await;
}
