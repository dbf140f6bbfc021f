//! HTTP on a port: who is asking, and which part of the gateway answers.

mod call;
mod html;
mod peer;
mod rank;
#[cfg(test)]
mod tests;
mod tls;

use std::sync::Arc;
use std::time::Duration;

use hyper::header::{HeaderValue, LOCATION};
use hyper::{Method, StatusCode};
use ironwake_server::{Handler, Permit, Task, http};
use ironwake_shared::protocol::PeerAddress;
use tokio::io::{self, AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;

pub(crate) use self::call::{Call, LINGER, Socket, close_socket};
pub(crate) use self::html::Page;
use self::peer::Peer;
pub use self::peer::Proxy;
pub use self::tls::Certificate;
use crate::shutdown::{Shutdown, TaskTracker};
use crate::state::GatewayState;
use crate::throttle::Throttled;
use crate::websocket::BotService;
use crate::{browser, visit, websocket};

/// About forty of a bot's longest messages in a tick.
const BYTES_PER_SECOND: u32 = 128 * 1024;

/// What a port answers over HTTP.
#[derive(Clone, Default)]
pub struct HttpOptions {
    /// The game in a browser.
    pub page: bool,
    /// The leaderboards.
    pub rank: bool,
    /// Contest bots.
    pub bots: bool,
    /// Whether those may come from the internet without encryption.
    pub public_bots: bool,
    /// With one, the port answers HTTPS too, and sends browsers there.
    pub certificate: Option<Certificate>,
    /// The peers that are believed about whom they forward.
    pub trusted_proxies: Vec<Proxy>,
    /// Where a proxy serves the page, with no path.
    pub public_url: Option<String>,
}

pub(crate) struct HttpService {
    pub(crate) state: Arc<GatewayState>,
    pub(crate) options: HttpOptions,
    /// Whether its connections begin with TLS.
    pub(crate) is_tls: bool,
    pub(crate) bots: BotService,
    pub(crate) visits: visit::Limits,
    pub(crate) tasks: TaskTracker,
}

impl Handler for HttpService {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        self.tasks.track(|shutdown| self.clone().answer(stream, peer, permit, shutdown))
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(async move {
            if let Some((_, responder)) = self.accept(stream, LINGER).await {
                responder.send(http::text(StatusCode::SERVICE_UNAVAILABLE, &reason)).await;
            }
        })
    }
}

impl HttpService {
    async fn accept(
        &self,
        stream: TcpStream,
        limit: Duration,
    ) -> Option<(http::Request, http::Responder)> {
        let stream = throttled(stream);
        let Some(certificate) = self.options.certificate.as_ref().filter(|_| self.is_tls) else {
            return http::accept(stream, limit).await;
        };
        http::accept(timeout(limit, certificate.0.accept(stream)).await.ok()?.ok()?, limit).await
    }

    async fn answer(
        self: Arc<Self>,
        stream: TcpStream,
        socket_peer: PeerAddress,
        permit: Arc<Permit>,
        mut shutdown: Shutdown,
    ) {
        let accepted = tokio::select! {
            accepted = self.accept(stream, self.bots.limits.handshake) => accepted,
            _ = shutdown.reason() => return,
        };
        let Some((request, responder)) = accepted else { return };
        let peer =
            Peer::of(request.headers(), socket_peer, self.is_tls, &self.options.trusted_proxies);
        let counted =
            if peer.address == socket_peer { Ok(()) } else { permit.count_as(peer.address) };
        let call = Call { request, responder, peer, permit, shutdown };
        match counted {
            Ok(()) => self.route(call).await,
            Err(reason) => call.refuse(StatusCode::SERVICE_UNAVAILABLE, &reason).await,
        }
    }

    async fn route(&self, call: Call) {
        let (options, path) = (&self.options, call.request.uri().path());
        let is_read = matches!(*call.request.method(), Method::GET | Method::HEAD);
        match path {
            websocket::PATH if options.bots => self.bots.serve(call, options.public_bots).await,
            _ if !options.page && !options.rank => {
                let advice = format!("There is nothing here: connect to {}.", websocket::PATH);
                call.refuse(StatusCode::NOT_FOUND, &advice).await;
            }
            _ if options.certificate.is_some() && !call.peer.is_encrypted => redirect(call).await,
            _ if !call.is_from_own_page() && (!is_read || path == browser::PATH) => {
                call.refuse(StatusCode::FORBIDDEN, "That request came from another site.").await;
            }
            rank::PATH | rank::JSON_PATH if options.rank => {
                rank::serve(&self.state, call, options.bots).await;
            }
            browser::PATH if options.page => browser::serve(&self.state, call, self.visits).await,
            _ if options.page && is_read => match browser::room_in(path) {
                Ok(_) => call.responder.send(browser::PAGE.response()).await,
                Err(reason) => {
                    call.responder.send(http::text(StatusCode::NOT_FOUND, &reason)).await
                }
            },
            _ => {
                call.responder
                    .send(http::text(StatusCode::NOT_FOUND, "There is nothing here."))
                    .await
            }
        }
    }
}

fn throttled(stream: TcpStream) -> impl AsyncRead + AsyncWrite + Send + Unpin {
    let (reader, writer) = stream.into_split();
    io::join(Throttled::new(reader, BYTES_PER_SECOND), writer)
}

/// Sends a browser to the same place over HTTPS.
async fn redirect(call: Call) {
    let url = format!("https://{}{}", call.host().unwrap_or_default(), call.request.uri().path());
    let mut response = http::text(StatusCode::SEE_OTHER, "This server answers over HTTPS.");
    response.headers_mut().extend(HeaderValue::try_from(url).map(|url| (LOCATION, url)));
    call.responder.send(response).await;
}
