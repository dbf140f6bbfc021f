//! A real server on loopback, for the tests of every protocol.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_connection::link::{ConnectOptions, Link, Route};
use ironwake_server::{Config, Limits, Server};
use ironwake_shared::protocol::Secret;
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
