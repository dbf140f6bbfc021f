//! The two pages of the metrics port.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::{Method, StatusCode};
use ironwake_shared::protocol::{Listen, PeerAddress};
use tokio::net::TcpStream;

use super::report::Sources;
use crate::config::ConnectionLimits;
use crate::net::{ConnectionLimiter, Handler, LimitedListener, ListenError, Permit, Task, http};

/// Nobody logs in, so a request past the limit evicts the oldest, and none is refused.
const LIMITS: ConnectionLimits =
    ConnectionLimits { connections: 8, connections_per_address: 8, exempt_loopback: true };
const PROMETHEUS: &str = "text/plain; version=0.0.4; charset=utf-8";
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
        Box::pin(async move {
            if let Some((request, responder)) = http::accept(stream, REQUEST_TIME).await {
                responder.send(answer(request, &self).await).await;
            }
        })
    }

    fn refuse(self: Arc<Self>, _: TcpStream, _: String) -> Task {
        Box::pin(async {})
    }
}

async fn answer(request: http::Request, sources: &Sources) -> http::Response {
    let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
    match request.uri().path() {
        "/metrics" if is_read => http::response(StatusCode::OK, PROMETHEUS, sources.report().await),
        "/health" | "/healthz" if is_read => match sources.stats().await {
            Some(_) => http::text(StatusCode::OK, "ok"),
            None => http::text(StatusCode::SERVICE_UNAVAILABLE, "play is paused: see the log"),
        },
        _ => http::text(StatusCode::NOT_FOUND, "There are /metrics and /health."),
    }
}
