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

use ironwake_shared::protocol::Listen;

use self::clients::ConnectedClients;
use self::connection::Shared;
pub(crate) use self::limits::Limits;
pub use self::upgrade::PATH;
use crate::listener::Listener;
use crate::state::GatewayState;

/// The port for bots, unless the host chooses another.
pub const WEBSOCKET_PORT: u16 = 7744;

/// Lets bots and spectators through to the server behind `state`.
pub fn listen(at: &Listen, state: GatewayState, limits: Limits) -> anyhow::Result<Listener> {
    let shared = Shared {
        state,
        clients: ConnectedClients::default(),
        limits,
        serves_internet: at.ip.is_some(),
    };
    let admit = move |stream, address, permit, shutdown| {
        connection::serve(shared.clone(), stream, address, permit, shutdown)
    };
    Listener::open(at, "--websocket", limits.into(), admit, connection::refuse_over_limit)
}
