//! A running gateway: which protocols it answers, and on which ports.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use ironwake_connection::link::SshEndpoint;
use ironwake_server::{ConnectionLimits, Handler, LimitedListener, Protocol, Server};
use ironwake_shared::protocol::{Address, Listen};
use tokio::time::timeout;

use crate::config::Config;
use crate::shutdown::{Shutdown, TaskTracker};
use crate::ssh::{HostKey, SshService};
use crate::state::GatewayState;
use crate::websocket::{ConnectedClients, WebSocketService};

/// How long stopping waits for the last connection to end.
const STOP_LIMIT: Duration = Duration::from_secs(5);
/// How long a port of its own waits for an ssh client to name itself. A few wait for the server
/// to speak first, which a shared port has found out already.
const CLIENT_ID_WAIT: Duration = Duration::from_secs(1);

/// Answers ssh and WebSocket, on ports of its own or on those of a server in this process.
///
/// Dropping it tells its connections to end; [`stop`](Self::stop) waits for that.
pub struct Gateway {
    state: Arc<GatewayState>,
    config: Config,
    tasks: TaskTracker,
    /// One token has one connection, on whichever port.
    bots: ConnectedClients,
}

impl Gateway {
    /// A gateway that answers nothing yet.
    pub fn new(state: Arc<GatewayState>, config: Config) -> Self {
        Self { state, config, tasks: TaskTracker::default(), bots: ConnectedClients::default() }
    }

    /// Answers ssh on the ports of `server`.
    pub fn answer_ssh(&self, server: &Server, key: &HostKey) {
        server.set_handler(Protocol::Ssh, Some(self.ssh(key, Duration::ZERO)));
        self.state.ssh.shared.get_or_init(|| server.advertiser());
    }

    /// Opens a port for ssh, and returns it. `advertised` turns its number into the address to
    /// give out.
    pub fn listen_for_ssh(
        &self,
        at: &Listen,
        key: &HostKey,
        advertised: impl FnOnce(u16) -> Option<Address>,
    ) -> Result<SocketAddr> {
        let bound =
            self.listen(at, "--ssh", self.config.ssh.into(), self.ssh(key, CLIENT_ID_WAIT))?;
        let address =
            advertised(bound.port()).unwrap_or_else(|| ironwake_server::reachable_address(bound));
        self.state.ssh.separate.get_or_init(|| address);
        Ok(bound)
    }

    /// Where friends can come in over ssh, if they can.
    pub fn ssh_endpoint(&self) -> Option<SshEndpoint> {
        self.state.ssh_endpoint()
    }

    /// Answers bots on the ports of `server`.
    pub fn answer_bots(&self, server: &Server, serves_internet: bool) {
        server.set_handler(Protocol::Http, Some(self.websocket(serves_internet)));
    }

    /// Opens a port for bots, and returns it. It serves the internet only if `at` names an address.
    pub fn listen_for_bots(&self, at: &Listen) -> Result<SocketAddr> {
        let handler = self.websocket(at.ip.is_some());
        self.listen(at, "--websocket", self.config.websocket.into(), handler)
    }

    /// Closes its own ports, and waits for its connections to end. People on ssh are told `why`.
    pub async fn stop(self, why: &str) {
        self.tasks.stop(why);
        // A peer that will not hang up must not keep the program up.
        _ = timeout(STOP_LIMIT, self.tasks.emptied()).await;
    }

    fn ssh(&self, key: &HostKey, client_id_wait: Duration) -> Arc<dyn Handler> {
        self.state.ssh.fingerprint.get_or_init(|| key.fingerprint());
        let (state, tasks) = (self.state.clone(), self.tasks.clone());
        Arc::new(SshService::new(state, key, self.config.ssh, client_id_wait, tasks))
    }

    pub(crate) fn websocket(&self, serves_internet: bool) -> Arc<dyn Handler> {
        let (state, clients, tasks) = (self.state.clone(), self.bots.clone(), self.tasks.clone());
        let limits = self.config.websocket;
        Arc::new(WebSocketService { state, clients, limits, serves_internet, tasks })
    }

    /// An error names the `flag` that chooses the address.
    pub(crate) fn listen(
        &self,
        at: &Listen,
        flag: &str,
        limits: ConnectionLimits,
        handler: Arc<dyn Handler>,
    ) -> Result<SocketAddr> {
        let listener = LimitedListener::open(at, limits).map_err(|it| anyhow!(it.advice(flag)))?;
        let address = listener.address();
        let serve = |mut shutdown: Shutdown| {
            listener.serve(handler, async move { shutdown.reason().await })
        };
        tokio::spawn(self.tasks.track(serve));
        Ok(address)
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        self.tasks.stop("The gateway has closed.");
    }
}
