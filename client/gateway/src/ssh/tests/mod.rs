//! russh's client against a real gateway and server on loopback.

mod absence;
mod client;
mod limits;
mod logins;
mod refusals;
mod shared_port;
mod terminals;

use std::net::SocketAddr;
use std::time::Duration;

use ironwake_connection::link::Route;
use ironwake_server::{Config, Server};
use russh::keys::key::safe_rng;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use russh::{MethodKind, SshId};
use tempfile::TempDir;
use tokio::time::timeout;

use self::client::{Client, Window};
use super::refusal::SERVER_ID;
use super::*;
use crate::{GatewayState, Upstream};

const LOBBY: &str = "Quick match";
/// For a limit that a test waits out.
const SHORT: Duration = Duration::from_millis(300);

struct Gateway {
    running: crate::Gateway,
    address: SocketAddr,
    server: Server,
    home: TempDir,
}

impl Gateway {
    async fn start() -> Self {
        Self::with(Limits::default()).await
    }

    async fn with(limits: Limits) -> Self {
        let (home, anywhere) = (TempDir::new().unwrap(), "127.0.0.1:0".parse().unwrap());
        let server = Server::start(Config::new(home.path().join("server"))).await.unwrap();
        let route = Route::Tcp(server.listen(&anywhere).unwrap().into());
        let upstream = Upstream { route, pin: None, credential: server.credential() };
        let state = GatewayState::open(upstream, &home.path().join("gateway")).unwrap();
        let key = HostKey::within(home.path()).unwrap();
        let running =
            crate::Gateway::new(state, crate::Config { ssh: limits, ..Default::default() });
        let address = running.listen_for_ssh(&anywhere, &key, |_| None).unwrap();
        Self { running, address, server, home }
    }

    async fn connect(&self) -> Client {
        Client::connect(self.address).await.unwrap()
    }

    /// A client that has logged in with a new key.
    async fn login(&self, user: &str) -> Client {
        let mut client = self.connect().await;
        assert!(client.prove(user, key(Algorithm::Ed25519)).await);
        client
    }

    /// A visitor in the lobby.
    async fn visit(&self, user: &str) -> (Client, Window) {
        let client = self.login(user).await;
        let mut window = client.play().await;
        window.sees(LOBBY).await;
        (client, window)
    }
}

fn key(algorithm: Algorithm) -> PrivateKey {
    PrivateKey::random(&mut safe_rng(), algorithm).unwrap()
}

/// Waits for `event`, for as long as a busy machine may need.
async fn soon<T>(event: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(30), event).await.expect("it never happened")
}
