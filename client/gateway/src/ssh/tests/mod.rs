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

use russh::keys::key::safe_rng;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use russh::{MethodKind, SshId};

use self::client::{Client, Window};
use super::refusal::SERVER_ID;
use super::*;
use crate::Config;
use crate::tests::harness::{TestServer, native_link, silent_sockets, soon};
use crate::visit::Limits;

const LOBBY: &str = "Quick match";
/// For a limit that a test waits out.
const SHORT: Duration = Duration::from_millis(300);

struct Gateway {
    running: crate::Gateway,
    address: SocketAddr,
    upstream: TestServer,
}

impl Gateway {
    async fn start() -> Self {
        Self::with(Limits::default()).await
    }

    async fn with(limits: Limits) -> Self {
        let upstream = TestServer::new().await;
        let config = Config { ssh: limits, ..Config::default() };
        let running = crate::Gateway::new(upstream.open_gateway(upstream.upstream()), config);
        let key = HostKey::within(upstream.home.path()).unwrap();
        let address =
            running.listen_for_ssh(&"127.0.0.1:0".parse().unwrap(), &key, |_| None).unwrap();
        Self { running, address, upstream }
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
