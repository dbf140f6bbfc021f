//! The way into the server, shared by every listener and by players in the same process.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use ironwake_shared::protocol::Address;
use tokio::io::DuplexStream;
use tokio::sync::{Semaphore, mpsc};
use tokio_rustls::TlsAcceptor;

use super::Origin;
use super::connection::{self, Stream};
use super::gate::Gate;
use crate::Limits;
use crate::engine::Input;
use crate::hub::ConnId;

/// How many peers may be told at once that there is no room; the rest are closed unanswered.
const REFUSALS: usize = 8;
/// The buffer in each direction of an in-memory stream.
const PIPE_BYTES: usize = 64 * 1024;

pub(crate) struct Door {
    pub(super) tls: TlsAcceptor,
    pub(super) limits: Limits,
    pub(super) inputs: mpsc::Sender<Input>,
    gate: Gate,
    refusals: Arc<Semaphore>,
    next_conn: AtomicU64,
    interface: OnceLock<Address>,
}

impl Door {
    pub(crate) fn new(tls: TlsAcceptor, limits: Limits, inputs: mpsc::Sender<Input>) -> Self {
        Self {
            tls,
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
        match self.gate.enter(origin.source(&self.limits)) {
            Ok(pass) => {
                let conn = ConnId(self.next_conn.fetch_add(1, Ordering::Relaxed));
                tokio::spawn(async move {
                    connection::serve(&door, stream, conn, origin).await;
                    drop(pass);
                });
            }
            Err(crowded) => {
                tracing::debug!(%origin, %crowded, "turned away");
                if let Ok(turn) = Arc::clone(&self.refusals).try_acquire_owned() {
                    tokio::spawn(async move {
                        connection::refuse(&door, stream, &crowded.to_string()).await;
                        drop(turn);
                    });
                }
            }
        }
    }

    /// Waits until every connection has closed.
    pub(crate) async fn emptied(&self) {
        self.gate.emptied().await;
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
