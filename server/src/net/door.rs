//! The way into the server, shared by every listener and by players in the same process.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use ironwake_shared::protocol::{Address, Credential, Hello, Intent, Referral};
use ring::digest::{SHA256, digest};
use tokio::io::DuplexStream;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, sleep_until};
use tokio_rustls::TlsAcceptor;

use super::connection::{self, Stream};
use super::gate::{Crowded, Gate, Pass};
use crate::engine::Input;
use crate::hub::ConnId;
use crate::origin::Origin;
use crate::{Limits, LogThrottle};

/// How many peers may be told at once that there is no room; the rest are closed unanswered.
pub(super) const REFUSALS: usize = 8;
/// A connection counts against its address for at least this long, so that the limit on an
/// address's connections also bounds the logins, writes and log lines that it can cause.
const SHORTEST_STAY: Duration = Duration::from_secs(1);
/// Likewise for a refusal, which takes a handshake too.
pub(super) const SHORTEST_REFUSAL: Duration = Duration::from_millis(100);
/// The buffer in each direction of an in-memory stream.
const PIPE_BYTES: usize = 64 * 1024;

pub(crate) struct Door {
    pub(super) tls: TlsAcceptor,
    pub(crate) credential: Credential,
    pub(super) limits: Limits,
    pub(super) inputs: mpsc::Sender<Input>,
    gate: Gate,
    refusals: Arc<Semaphore>,
    next_conn: AtomicU64,
    interface: OnceLock<Address>,
}

impl Door {
    pub(crate) fn new(
        tls: TlsAcceptor,
        credential: Credential,
        limits: Limits,
        inputs: mpsc::Sender<Input>,
    ) -> Self {
        Self {
            tls,
            credential,
            limits,
            inputs,
            gate: Gate::new(&limits),
            refusals: Arc::new(Semaphore::new(REFUSALS)),
            next_conn: AtomicU64::new(0),
            interface: OnceLock::new(),
        }
    }

    /// Where the first listener can be reached.
    pub(crate) fn interface(&self) -> Option<&Address> {
        self.interface.get()
    }

    pub(super) fn set_interface(&self, address: Address) {
        self.interface.get_or_init(|| address);
    }

    /// Gives `stream` a task of its own, so that whatever goes wrong ends only that task.
    pub(super) fn admit(self: &Arc<Self>, stream: impl Stream, origin: Origin) {
        let door = Arc::clone(self);
        let (source, arrived) = (self.limits.source_of(origin), Instant::now());
        match self.gate.enter(source) {
            Ok(pass) => {
                let conn = ConnId(self.next_conn.fetch_add(1, Ordering::Relaxed));
                tokio::spawn(async move {
                    tokio::select! {
                        () = connection::serve(&door, stream, conn, origin, &pass) => {}
                        () = pass.evicted() => return log_eviction(origin),
                    }
                    linger(&pass, arrived).await;
                });
            }
            Err(crowded) => {
                log_refusal(origin, &crowded);
                if let Ok(turn) = Arc::clone(&self.refusals).try_acquire_owned() {
                    tokio::spawn(async move {
                        connection::refuse(&door, stream, &crowded.to_string()).await;
                        sleep_until(arrived + SHORTEST_REFUSAL).await;
                        drop(turn);
                    });
                }
            }
        }
    }

    /// Whom a connection from `peer` is for: the visitor in a true referral, against whom its
    /// `pass` then counts, or else the peer itself. The pass is logged in from here on.
    pub(super) fn attribute(
        &self,
        peer: Origin,
        hello: &Hello,
        pass: &Pass,
    ) -> Result<Origin, Crowded> {
        // Hashes are compared, so that the time taken says nothing of the credential.
        let hash = |credential: &Credential| digest(&SHA256, &credential.0);
        let is_true =
            |it: &&Referral| hash(&it.credential).as_ref() == hash(&self.credential).as_ref();
        let visitor = hello.referral.as_ref().filter(is_true).map(|it| peer.visitor(it.visitor));
        // A gateway's look-ups must not use up the connections of the visitor whom they are about.
        let is_look_up = visitor.is_some() && hello.intent == Intent::LookUp;
        let origin = visitor.unwrap_or(peer);
        self.gate
            .log_in(pass, self.limits.source_of(origin).filter(|_| !is_look_up))
            .map(|()| origin)
    }

    /// Waits until every connection has closed.
    pub(crate) async fn emptied(&self) {
        self.gate.emptied().await;
    }
}

/// Keeps a closed connection counted for the rest of [`SHORTEST_STAY`].
pub(super) async fn linger(pass: &Pass, arrived: Instant) {
    if !pass.is_exempt() {
        sleep_until(arrived + SHORTEST_STAY).await;
    }
}

pub(super) fn log_refusal(origin: Origin, reason: &Crowded) {
    static THROTTLE: LogThrottle = LogThrottle::new();
    if THROTTLE.allows() {
        tracing::info!(%origin, %reason, "connection refused");
    }
}

pub(super) fn log_eviction(origin: Origin) {
    static THROTTLE: LogThrottle = LogThrottle::new();
    if THROTTLE.allows() {
        tracing::info!(%origin, "at a connection limit: dropped one that had not logged in");
    }
}

/// Connects players in the server's own process, over memory instead of a socket.
#[derive(Clone)]
pub struct Connector(Arc<Door>);

impl Connector {
    pub(crate) fn new(door: Arc<Door>) -> Self {
        Self(door)
    }

    /// A stream that speaks the whole protocol, from the preamble on.
    pub fn connect(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        self.0.admit(ours, Origin::InProcess);
        theirs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::ServerKey;

    #[tokio::test(start_paused = true)]
    async fn hanging_up_at_once_does_not_free_an_address_to_come_straight_back() {
        let key = ServerKey::load(&ServerKey::generate().unwrap()).unwrap();
        let (credential, inputs) = (Credential([0; 32]), mpsc::channel(1).0);
        let door = Arc::new(Door::new(key.acceptor, credential, Limits::default(), inputs));
        let far = Origin::network([192, 0, 2, 1].into());
        for (origin, stay) in [(far, SHORTEST_STAY), (Origin::InProcess, Duration::ZERO)] {
            let arrived = Instant::now();
            door.admit(tokio::io::empty(), origin);
            door.emptied().await;
            assert_eq!(arrived.elapsed(), stay);
        }
    }
}
