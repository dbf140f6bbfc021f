//! A running gateway: which protocols it answers, and on which ports.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use ironwake_connection::link::SshEndpoint;
use ironwake_server::{ConnectionLimits, Handler, LimitedListener, Protocol, Server};
use ironwake_shared::protocol::{Address, Listen, Web};
use tokio::time::timeout;

use crate::config::Config;
use crate::http::{HttpOptions, HttpService};
use crate::shutdown::{Shutdown, TaskTracker};
use crate::ssh::{HostKey, SshService};
use crate::state::GatewayState;
use crate::websocket::{BotService, ConnectedClients};

/// How long stopping waits for the last connection to end.
const STOP_LIMIT: Duration = Duration::from_secs(5);
/// How long a port of its own waits for an ssh client to name itself. A few wait for the server
/// to speak first, which a shared port has found out already.
const CLIENT_ID_WAIT: Duration = Duration::from_secs(1);

/// Answers ssh and HTTP, on ports of its own or on those of a server in this process.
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

    /// Answers HTTP on the ports of `server`, and returns where that puts the page, if anywhere.
    pub fn answer_http(&self, server: &Server, options: HttpOptions) -> Option<Web> {
        let web = match (&options.public_url, &options.certificate) {
            (Some(url), _) => Web::Proxy(url.as_str().into()),
            (None, Some(_)) => Web::Https,
            (None, None) => Web::Http,
        };
        let web = options.page.then_some(web).inspect(|web| server.advertise_page(web.clone()));
        let https = options.certificate.is_some().then(|| self.http(options.clone(), true));
        server.set_handler(Protocol::Https, https);
        server.set_handler(Protocol::Http, Some(self.http(options, false)));
        web
    }

    /// Opens a port for bots, and returns it. It serves the internet only if `at` names an address.
    pub fn listen_for_bots(&self, at: &Listen) -> Result<SocketAddr> {
        let options =
            HttpOptions { bots: true, public_bots: at.ip.is_some(), ..Default::default() };
        let handler = self.http(options, false);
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

    pub(crate) fn http(&self, options: HttpOptions, is_tls: bool) -> Arc<dyn Handler> {
        let (state, tasks, visits) = (self.state.clone(), self.tasks.clone(), self.config.ssh);
        let (clients, limits) = (self.bots.clone(), self.config.websocket);
        let bots = BotService { state: state.clone(), clients, limits };
        Arc::new(HttpService { state, options, is_tls, bots, visits, tasks })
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
