//! One HTTP/1 request and its response. Each connection gets no more, so the limits on connections
//! bound requests too.

use std::time::Duration;

use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONNECTION, CONTENT_TYPE, HeaderValue, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::timeout;

/// The longest that a request's line and headers may be.
const HEAD_BYTES: usize = 8 * 1024;
/// The time for a peer to take a response.
const SEND_LIMIT: Duration = Duration::from_secs(10);

/// A request whose body is still to be read.
pub type Request = hyper::Request<Incoming>;
/// A whole response.
pub type Response = hyper::Response<Full<Bytes>>;

/// The way to answer a request. Dropping it closes the connection.
pub struct Responder {
    reply: oneshot::Sender<Response>,
    connection: JoinSet<hyper::Result<()>>,
}

/// The request on `stream`, if one comes within `limit`. hyper itself refuses a malformed one.
pub async fn accept(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    limit: Duration,
) -> Option<(Request, Responder)> {
    let (asked, mut requests) = mpsc::channel(1);
    let service = service_fn(move |request| {
        let (reply, response) = oneshot::channel();
        // A second request finds nobody listening, which ends the connection.
        _ = asked.try_send((request, reply));
        response
    });
    let mut builder = http1::Builder::new();
    builder.max_buf_size(HEAD_BYTES).half_close(true);
    let mut connection = JoinSet::new();
    connection.spawn(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    let (request, reply) = timeout(limit, requests.recv()).await.ok()??;
    Some((request, Responder { reply, connection }))
}

impl Responder {
    /// Sends `response`, and then closes the connection unless that upgrades it.
    pub async fn send(mut self, mut response: Response) {
        response.headers_mut().entry(CONNECTION).or_insert(HeaderValue::from_static("close"));
        _ = self.reply.send(response);
        _ = timeout(SEND_LIMIT, self.connection.join_next()).await;
    }
}

/// A response whose `body` a browser takes for nothing but the type `kind`.
pub fn response(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = [(CONTENT_TYPE, kind), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

/// A response of one line of plain text.
pub fn text(status: StatusCode, line: &str) -> Response {
    response(status, "text/plain; charset=utf-8", format!("{line}\n"))
}
