//! A running server.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::{Address, AddressList, Credential, Fingerprint, Listen, Web};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinHandle;

use crate::config::LiveConfig;
use crate::control::{Command, Response};
use crate::engine::{Counters, Engine, Input};
use crate::metrics;
use crate::net::{
    Acceptor, ConnectionLimiter, Connector, Handler, LimitedListener, ListenError, Protocol,
    Router, ServerKey, reachable_address,
};
use crate::store::{Store, StoreError};
use crate::{Config, CredentialFile, CredentialFileError};

/// How long a stopping server waits for its goodbyes to reach the players.
const GOODBYE_LIMIT: Duration = Duration::from_secs(2);

/// A lobby server. Dropping it stops it in the background; [`stop`](Self::stop) waits for that.
pub struct Server {
    acceptor: Arc<Acceptor>,
    router: Arc<Router>,
    /// For all the listeners and protocols together.
    limiter: ConnectionLimiter,
    fingerprint: Fingerprint,
    advertised: Option<Address>,
    advertiser: Advertiser,
    is_store_new: bool,
    /// Never sent on: the engine and the listeners stop when it is dropped.
    running: watch::Sender<()>,
    engine: JoinHandle<()>,
    inputs: mpsc::Sender<Input>,
    counters: Arc<Counters>,
}

/// The reason why a server could not start, as one sentence for its host.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StartError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Credential(#[from] CredentialFileError),
    #[error(
        "The store in {} has had a password, and none is set now: put it back in config.toml or \
         IRONWAKE_PASSWORD, or pass --allow-open to let anyone in.",
        .0.display()
    )]
    PasswordLost(std::path::PathBuf),
    #[error("The server's key could not be made or used: {0}.")]
    Key(String),
    #[error("The system gave no random numbers: {0}.")]
    Entropy(getrandom::Error),
    #[error("The server was interrupted while starting: {0}.")]
    Interrupted(#[from] tokio::task::JoinError),
}

impl Server {
    /// Opens the store and restores its rooms, the slow ones in the background. No port is opened.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        Self::open(config).await.map_err(StartError)
    }

    async fn open(config: Config) -> Result<Self, Cause> {
        let first_key = ServerKey::generate().map_err(Cause::Key)?;
        let (entropy, first_credential) = (random()?, Credential(random()?));
        let data = config.data.clone();
        let (store, key, saved, credential) = tokio::task::spawn_blocking(move || {
            let mut store = Store::open(&data, &first_key)?;
            let (key, saved) = (store.key()?, store.load()?);
            let credential = CredentialFile::within(&data).read_or(first_credential)?;
            Ok::<_, Cause>((store, key, saved, credential))
        })
        .await??;
        if saved.has_password && config.live.password.is_none() && !config.allow_open {
            return Err(Cause::PasswordLost(config.data));
        }
        let (key, is_store_new) = (ServerKey::load(&key).map_err(Cause::Key)?, store.is_new);
        let (running, stopped) = watch::channel(());
        let (engine, inputs) = Engine::new(config.clone(), entropy, stopped);
        let counters = Arc::default();
        let engine = engine.spawn(store, saved, Arc::clone(&counters));
        let server = Self {
            acceptor: Arc::new(Acceptor::new(
                key.acceptor,
                credential,
                config.limits,
                inputs.clone(),
            )),
            router: Arc::new(Router::new(Duration::from_secs(config.limits.handshake_secs))),
            limiter: ConnectionLimiter::new(config.limits.into(), 1),
            fingerprint: key.fingerprint,
            advertised: config.advertise,
            advertiser: Advertiser { engine: inputs.clone(), latest: watch::Sender::default() },
            is_store_new,
            running,
            engine,
            inputs,
            counters,
        };
        server.set_handler(Protocol::Native, Some(server.acceptor.clone()));
        // An answer shows that every quick match is back. A port opened sooner would only queue connections.
        drop(server.command(Command::Counts).await);
        Ok(server)
    }

    /// Has the hub carry out an operator's command. The response comes once that is on disk.
    pub(crate) async fn command(&self, command: Command) -> Response {
        let (respond, response) = oneshot::channel();
        // A failure drops `respond`, which the next line reports.
        let _ = self.inputs.send(Input::Command(command, respond)).await;
        let paused = "The server cannot write to its disk, so that was not done: see its log.";
        response.await.unwrap_or_else(|_| Err(paused.to_owned()))
    }

    pub(crate) fn is_store_new(&self) -> bool {
        self.is_store_new
    }

    /// Accepts players at `listen`, and returns the address with its real port.
    pub fn listen(&self, listen: &Listen) -> Result<SocketAddr, ListenError> {
        let address = self.accept(LimitedListener::with_limiter(listen, self.limiter.clone())?);
        self.acceptor.set_interface(reachable_address(address));
        Ok(address)
    }

    /// Opens a free port on loopback for a tunnel to forward to. Its peers may be anyone, so they
    /// count together as one address on the internet.
    pub fn listen_for_tunnel(&self) -> Result<SocketAddr, ListenError> {
        LimitedListener::for_tunnel(self.limiter.clone()).map(|listener| self.accept(listener))
    }

    fn accept(&self, listener: LimitedListener) -> SocketAddr {
        let address = listener.address();
        tokio::spawn(listener.serve(self.router.clone(), self.stopped()));
        address
    }

    /// Has `handler` answer `protocol` on every port of the server, within the server's limits.
    /// With none, such connections are closed.
    pub fn set_handler(&self, protocol: Protocol, handler: Option<Arc<dyn Handler>>) {
        self.router.set(protocol, handler);
    }

    /// Tells players from now on where their friends can play in a browser. The first call counts.
    pub fn advertise_page(&self, web: Web) {
        self.acceptor.web.get_or_init(|| web);
    }

    /// Serves `/metrics` and `/health` over HTTP at `listen`, and returns the real address.
    pub(crate) fn serve_metrics(&self, listen: &Listen) -> Result<SocketAddr, ListenError> {
        let sources =
            metrics::Sources { engine: self.inputs.clone(), counters: Arc::clone(&self.counters) };
        metrics::listen(listen, sources, self.stopped())
    }

    /// Ready once the server has been stopped or dropped.
    fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut running = self.running.subscribe();
        async move { _ = running.changed().await }
    }

    /// Replaces the password, the message and the bans, and disconnects banned players.
    pub(crate) async fn set_live_config(&self, config: LiveConfig) {
        // The engine takes inputs for as long as `self` lives.
        let _ = self.inputs.send(Input::LiveConfig(Box::new(config))).await;
    }

    /// Connects players in this process, which needs no port.
    pub fn connector(&self) -> Connector {
        Connector(Arc::clone(&self.acceptor))
    }

    /// The way to tell players of new addresses for their invites.
    pub fn advertiser(&self) -> Advertiser {
        self.advertiser.clone()
    }

    /// The address to give to players, once one is advertised or the server listens.
    pub fn address(&self) -> Option<&Address> {
        self.advertised.as_ref().or(self.acceptor.interface())
    }

    /// The hash of the server's public key.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// What a gateway must present for its visitors' addresses to be trusted.
    pub fn credential(&self) -> Credential {
        self.acceptor.credential()
    }

    /// Waits until the engine has ended unasked, after which the server can serve nobody.
    pub async fn failed(&self) {
        self.inputs.closed().await;
    }

    /// Tells the players, stores the clocks, and releases the ports and the data directory.
    pub async fn stop(self) {
        drop(self.running);
        if let Err(error) = self.engine.await {
            tracing::error!(%error, "the engine did not stop cleanly");
        }
        // A peer that will not read its goodbye must not keep the server up.
        let emptied = async { tokio::join!(self.limiter.emptied(), self.acceptor.emptied()) };
        let _ = tokio::time::timeout(GOODBYE_LIMIT, emptied).await;
    }
}

/// Tells a server's players where it can be reached.
#[derive(Clone)]
pub struct Advertiser {
    engine: mpsc::Sender<Input>,
    latest: watch::Sender<Option<AddressList>>,
}

impl Advertiser {
    /// Replaces the addresses in their invites.
    pub async fn set(&self, addresses: AddressList) {
        self.latest.send_replace(Some(addresses.clone()));
        // An error means that the server has stopped.
        let _ = self.engine.send(Input::Addresses(addresses)).await;
    }

    /// The addresses that were set last.
    pub fn latest(&self) -> Option<AddressList> {
        self.latest.borrow().clone()
    }
}

fn random() -> Result<[u8; 32], Cause> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Cause::Entropy)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_end_of_the_engine_is_reported() {
        let data = tempfile::TempDir::new().unwrap();
        let server = Server::start(Config::new(data.path().into())).await.unwrap();
        let has_failed = || tokio::time::timeout(Duration::from_secs(5), server.failed());
        assert!(has_failed().await.is_err());
        server.engine.abort();
        assert!(has_failed().await.is_ok());
    }
}
