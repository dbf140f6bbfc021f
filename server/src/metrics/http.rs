//! Just enough HTTP for two fixed pages; a full server would add to every player's first build.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::{Listen, PeerAddress};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::report::Sources;
use crate::config::ConnectionLimits;
use crate::net::{ConnectionLimiter, Handler, LimitedListener, ListenError, Permit, Task};

/// Nobody logs in, so a request past the limit evicts the oldest, and none is refused.
const LIMITS: ConnectionLimits =
    ConnectionLimits { connections: 8, connections_per_address: 8, exempt_loopback: true };
const REQUEST_BYTES: u64 = 8 * 1024;
const REQUEST_TIME: Duration = Duration::from_secs(5);

/// Answers requests at `at` until `stop` is ready, and returns the address with its real port.
pub(crate) fn listen(
    at: &Listen,
    sources: Sources,
    stop: impl Future<Output = ()> + Send + 'static,
) -> Result<SocketAddr, ListenError> {
    let listener = LimitedListener::with_limiter(at, ConnectionLimiter::new(LIMITS, 1))?;
    let address = listener.address();
    tokio::spawn(listener.serve(Arc::new(sources), stop));
    Ok(address)
}

impl Handler for Sources {
    fn serve(self: Arc<Self>, stream: TcpStream, _: PeerAddress, _: Arc<Permit>) -> Task {
        Box::pin(async move { drop(timeout(REQUEST_TIME, answer(stream, &self)).await) })
    }

    fn refuse(self: Arc<Self>, _: TcpStream, _: String) -> Task {
        Box::pin(async {})
    }
}

async fn answer(mut stream: TcpStream, sources: &Sources) -> io::Result<()> {
    let mut lines = BufReader::new((&mut stream).take(REQUEST_BYTES)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let mut words = request.split([' ', '?']);
    let method = words.next();
    let (status, body) = match (method, words.next()) {
        (Some("GET" | "HEAD"), Some("/metrics")) => ("200 OK", sources.report().await),
        (Some("GET" | "HEAD"), Some("/health" | "/healthz")) => match sources.stats().await {
            Some(_) => ("200 OK", "ok\n".to_owned()),
            None => ("503 Service Unavailable", "play is paused: see the log\n".to_owned()),
        },
        _ => ("404 Not Found", "There are /metrics and /health.\n".to_owned()),
    };
    let (length, body) = (body.len(), if method == Some("HEAD") { "" } else { &body });
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n\
         Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    );
    stream.write_all(response.as_bytes()).await?;
    stream.shutdown().await
}
