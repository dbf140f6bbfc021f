//! Magellan over WebSocket, in the format of the JDIS Games 2024 starter packs.
//!
//! A `connection` is upgraded from HTTP and gets an ordinary link to the server. A `translator`
//! stands between the two, and turns the match's updates into frames and actions into orders.

mod action;
mod clients;
mod close_reason;
mod connection;
mod limits;
mod send_queue;
mod server_client;
mod server_frame;
#[cfg(test)]
mod tests;
mod translator;
mod upgrade;

use std::sync::Arc;

use ironwake_server::{Handler, Permit, Task};
use ironwake_shared::protocol::PeerAddress;
use tokio::net::TcpStream;

pub(crate) use self::clients::ConnectedClients;
use self::connection::Shared;
pub(crate) use self::limits::Limits;
pub use self::upgrade::PATH;
use crate::shutdown::TaskTracker;
use crate::state::GatewayState;

/// The usual port for bots, where they have one of their own.
pub const WEBSOCKET_PORT: u16 = 7744;

/// Lets bots and spectators through to the gateway's server.
pub(crate) struct WebSocketService {
    shared: Shared,
    tasks: TaskTracker,
}

impl WebSocketService {
    pub(crate) fn new(
        state: GatewayState,
        clients: ConnectedClients,
        limits: Limits,
        serves_internet: bool,
        tasks: TaskTracker,
    ) -> Self {
        Self { shared: Shared { state, clients, limits, serves_internet }, tasks }
    }
}

impl Handler for WebSocketService {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        self.tasks.track(|shutdown| {
            connection::serve(self.shared.clone(), stream, peer, permit, shutdown)
        })
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(connection::refuse_over_limit(stream, reason))
    }
}
