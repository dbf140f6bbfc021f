//! Accepting players, from every listener and from the server's own process.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use ironwake_shared::protocol::{
    Address, Credential, GoodbyeKind, Hello, Intent, PeerAddress, Referral, Web,
};
use ring::digest::{SHA256, digest};
use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use super::connection::{Connection, End, GOODBYE_LIMIT, Stream};
use super::connection_limiter::{ConnectionLimiter, LimitExceeded, Permit, Task};
use super::interface::own_subnets;
use super::listener::Handler;
use super::unvectored::Unvectored;
use crate::config::Limits;
use crate::engine::Input;
use crate::hub::{ConnId, Login};
use crate::origin::Origin;

/// The buffer in each direction of an in-memory stream.
const PIPE_BYTES: usize = 64 * 1024;

/// Takes each new stream through the handshake, and then connects it to the engine.
pub(crate) struct Acceptor {
    tls: TlsAcceptor,
    credential: Credential,
    limits: Limits,
    inputs: mpsc::Sender<Input>,
    /// For streams within the process. Whom a gateway here refers is counted at their port too,
    /// and must not take two places there.
    in_process: ConnectionLimiter,
    next_conn: AtomicU64,
    interface: OnceLock<Address>,
    pub(crate) web: OnceLock<Web>,
}

impl Acceptor {
    pub(crate) fn new(
        tls: TlsAcceptor,
        credential: Credential,
        limits: Limits,
        inputs: mpsc::Sender<Input>,
    ) -> Self {
        let (in_process, (next_conn, interface, web)) =
            (ConnectionLimiter::new(limits.into(), 1), Default::default());
        Self { tls, credential, limits, inputs, in_process, next_conn, interface, web }
    }

    /// Only the first address is kept.
    pub(crate) fn set_interface(&self, address: Address) {
        self.interface.get_or_init(|| address);
    }

    /// Where the first listener can be reached.
    pub(crate) fn interface(&self) -> Option<&Address> {
        self.interface.get()
    }

    pub(crate) fn credential(&self) -> Credential {
        self.credential
    }

    /// Waits until every connection within the process has closed.
    pub(crate) async fn emptied(&self) {
        self.in_process.emptied().await;
    }

    /// Shakes hands with a peer, and passes its login to the engine.
    async fn greet<S: Stream>(
        &self,
        stream: S,
        conn: ConnId,
        peer: Origin,
        permit: &Permit,
    ) -> Option<(Connection<S>, Origin)> {
        let limit = Duration::from_secs(self.limits.handshake_secs);
        let handshake = Connection::handshake(stream, &self.tls, &self.limits);
        let (mut connection, hello) = (timeout(limit, handshake).await.unwrap_or(Err(End::Silent)))
            .inspect_err(|end| tracing::debug!(origin = %peer, %end, "no handshake"))
            .ok()?;
        let origin = match self.true_origin(peer, &hello, permit) {
            Ok(origin) => origin,
            Err(exceeded) => {
                exceeded.log(peer);
                connection.close(Some((GoodbyeKind::Retry, &exceeded.to_string()))).await;
                return None;
            }
        };
        // A private address of ours is no business of strangers.
        let interface = self.interface().filter(|_| origin.is_this_machine()).cloned();
        let is_neighbour = hello.intent == Intent::AskToJoin && is_neighbour(origin);
        let web = self.web.get().cloned();
        let login = Box::new(Login { hello, origin, interface, web, is_neighbour });
        self.inputs.send(Input::Login(conn, login, connection.outbox())).await.ok()?;
        Some((connection, origin))
    }

    /// Greets a peer, and then moves its connection to a task of its own. That one is smaller, and
    /// is woken without going through the listener's limits or the router.
    async fn run<S: Stream>(self: Arc<Self>, stream: S, peer: Origin, permit: Arc<Permit>) {
        let conn = ConnId(self.next_conn.fetch_add(1, Ordering::Relaxed));
        let greeted = self.greet(stream, conn, peer, &permit).await;
        let Some((mut connection, origin)) = greeted else { return };
        tokio::spawn(async move {
            let silence = Duration::from_secs(self.limits.silence_secs);
            let end = connection.relay(conn, &self.inputs, silence).await;
            tracing::debug!(%origin, %end, "connection ended");
            // Boxed, so that the task keeps no room for it until now.
            Box::pin(self.finish(connection, conn, end)).await;
            drop(permit);
        });
    }

    /// Tells the engine that a connection has ended, and the peer why.
    async fn finish<S: Stream>(&self, mut connection: Connection<S>, conn: ConnId, end: End) {
        // An error means that the engine has stopped, and no longer counts this connection.
        let _ = self.inputs.send(Input::Closed(conn)).await;
        match end {
            End::Frame(error) => {
                connection.close(Some((GoodbyeKind::Barred, &error.to_string()))).await
            }
            End::Silent => {
                let seconds = self.limits.silence_secs;
                let reason = format!("The server heard nothing from you for {seconds} seconds.");
                connection.close(Some((GoodbyeKind::Retry, &reason))).await;
            }
            End::Dismissed => connection.close(None).await,
            _ => {}
        }
    }

    /// Tells a peer for which there is no room why not.
    async fn turn_away(self: Arc<Self>, stream: impl Stream, reason: String) {
        let handshake = Connection::handshake(stream, &self.tls, &self.limits);
        if let Ok(Ok((mut connection, _))) = timeout(GOODBYE_LIMIT, handshake).await {
            connection.close(Some((GoodbyeKind::Retry, &reason))).await;
        }
    }

    /// The visitor whom a gateway refers with a valid credential, or else `peer` itself. The
    /// permit counts against that origin from here on, as logged in.
    fn true_origin(
        &self,
        peer: Origin,
        hello: &Hello,
        permit: &Permit,
    ) -> Result<Origin, LimitExceeded> {
        // Hashes are compared, so that the time taken says nothing of the credential.
        let hash = |credential: &Credential| digest(&SHA256, &credential.0);
        let is_valid =
            |it: &&Referral| hash(&it.credential).as_ref() == hash(&self.credential).as_ref();
        let visitor = hello.referral.as_ref().filter(is_valid).map(|it| peer.visitor(it.visitor));
        // A gateway's look-ups must not use up the connections of the visitor whom they are about.
        let is_look_up = visitor.is_some() && hello.intent == Intent::LookUp;
        let origin = visitor.unwrap_or(peer);
        let source = self.limits.source_of(origin).filter(|_| !is_look_up);
        permit.log_in_as(source).map(|()| origin)
    }
}

impl Handler for Acceptor {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        Box::pin(self.run(Unvectored(stream), Origin::Network(peer), permit))
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(self.turn_away(stream, reason))
    }
}

/// Connects players in the server's own process, over memory instead of a socket.
#[derive(Clone)]
pub struct Connector(pub(crate) Arc<Acceptor>);

impl Connector {
    /// A stream that speaks the whole protocol, from the preamble on.
    pub fn connect(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        let task = self.0.in_process.admit(
            ours,
            Origin::InProcess,
            |stream, permit| Box::pin(Arc::clone(&self.0).run(stream, Origin::InProcess, permit)),
            |stream, reason| Box::pin(Arc::clone(&self.0).turn_away(stream, reason)),
        );
        task.map(tokio::spawn);
        theirs
    }
}

/// Whether `origin` could have heard this machine's announcements. Some networks give their
/// machines public addresses, and IPv6 ones nearly all do.
fn is_neighbour(origin: Origin) -> bool {
    match origin {
        _ if origin.is_on_own_network() => true,
        Origin::Network(PeerAddress::Ip(ip)) => own_subnets().iter().any(|it| it.contains(&ip)),
        _ => false,
    }
}
