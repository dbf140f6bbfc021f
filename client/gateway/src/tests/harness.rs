//! A real server on loopback, for the tests of every protocol.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_connection::link::{ConnectOptions, Link, Route};
use ironwake_server::{Config, Handler, Limits, Permit, Server, Task};
use ironwake_shared::protocol::{PeerAddress, Secret};
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::{GatewayState, Upstream};

/// As long as a busy machine may need.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct TestServer {
    pub(crate) server: Server,
    pub(crate) address: SocketAddr,
    pub(crate) home: TempDir,
}

impl TestServer {
    pub(crate) async fn new() -> Self {
        Self::within(TempDir::new().unwrap(), |_| {}).await
    }

    pub(crate) async fn within(home: TempDir, configure: impl FnOnce(&mut Limits)) -> Self {
        let mut config = Config::new(home.path().join("server"));
        configure(&mut config.limits);
        Self::of(home, config).await
    }

    pub(crate) async fn of(home: TempDir, config: Config) -> Self {
        let server = Server::start(config).await.unwrap();
        let address = server.listen(&"127.0.0.1:0".parse().unwrap()).unwrap();
        Self { server, address, home }
    }

    pub(crate) fn upstream(&self) -> Upstream {
        let route = Route::Tcp(self.address.into());
        Upstream { route, pin: None, credential: self.server.credential() }
    }

    pub(crate) fn open_gateway(&self, upstream: Upstream) -> Arc<GatewayState> {
        GatewayState::open(upstream, &self.home.path().join("gateway")).unwrap()
    }
}

pub(crate) async fn soon<T>(event: impl Future<Output = T>) -> T {
    timeout(PATIENCE, event).await.expect("it never happened")
}

/// The link of a player who has Ironwake installed.
pub(crate) fn native_link(route: Route, secret: u8, name: &str) -> Link {
    let keyring = move |_| Ok(Secret([secret; 32]));
    Link::open(ConnectOptions::new(route, keyring, name.parse().unwrap()))
}

/// Twenty connections that say nothing.
pub(crate) async fn silent_sockets(address: SocketAddr) -> Vec<TcpStream> {
    let mut silent = Vec::new();
    for _ in 0..20 {
        silent.push(TcpStream::connect(address).await.unwrap());
    }
    silent
}

/// Passes on connections from loopback as if they came from elsewhere.
pub(crate) struct Disguise(pub(crate) PeerAddress, pub(crate) Arc<dyn Handler>);

impl Handler for Disguise {
    fn serve(self: Arc<Self>, stream: TcpStream, _: PeerAddress, permit: Arc<Permit>) -> Task {
        self.1.clone().serve(stream, self.0, permit)
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        self.1.clone().refuse(stream, reason)
    }
}
