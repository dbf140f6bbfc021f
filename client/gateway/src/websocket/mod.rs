//! Magellan over WebSocket, in the format of the JDIS Games 2024 starter packs.
//!
//! A [`connection`] is [`upgrade`]d from HTTP and gets an ordinary link to the server. A [`relay`]
//! stands between the two, and turns news into [`bulletin`]s and [`action`]s into orders.

mod action;
mod bulletin;
mod connection;
mod farewell;
mod limits;
mod outbox;
mod relay;
mod roll;
#[cfg(test)]
mod tests;
mod tiller;
mod upgrade;
mod uplink;

use std::net::SocketAddr;
use std::time::Duration;

use ironwake_server::{LimitedListener, ListenError};
use ironwake_shared::protocol::Listen;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;

pub(super) use self::limits::Limits;
use self::roll::Roll;
pub use self::upgrade::PATH;
use super::GatewayState;

/// The port for bots, unless the host chooses another.
pub const WEBSOCKET_PORT: u16 = 7744;

/// How long stopping waits for the last bot to hang up.
const STOP_LIMIT: Duration = Duration::from_secs(5);

/// An open WebSocket port. Dropping it sends the bots away, without waiting for them to go.
pub struct Listener {
    address: SocketAddr,
    /// Never sent on: the connections end when it is dropped.
    open: watch::Sender<()>,
    task: JoinHandle<()>,
}

/// What every connection is given.
#[derive(Clone)]
struct Shared {
    state: GatewayState,
    roll: Roll,
    limits: Limits,
    /// Tokens travel in the clear, so the internet is served only if the host names an address.
    serves_internet: bool,
    open: watch::Receiver<()>,
}

/// Lets bots and spectators through to the server behind `state`.
pub fn listen(at: &Listen, state: GatewayState, limits: Limits) -> Result<Listener, ListenError> {
    let limited_listener = LimitedListener::open(at, limits.of_porch())?;
    let address = limited_listener.address();
    let (open, mut heard) = watch::channel(());
    let serves_internet = at.ip.is_some();
    let shared =
        Shared { state, roll: Roll::default(), limits, serves_internet, open: heard.clone() };
    let admit =
        move |stream, address, pass| connection::serve(shared.clone(), stream, address, pass);
    let stop = async move { heard.changed().await };
    let task = tokio::spawn(limited_listener.serve(admit, connection::turn_away, stop));
    Ok(Listener { address, open, task })
}

impl Listener {
    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Closes the port, and tells every bot that the gateway is going away.
    pub async fn stop(mut self) {
        drop(self.open);
        if timeout(STOP_LIMIT, &mut self.task).await.is_err() {
            self.task.abort();
        }
    }
}
