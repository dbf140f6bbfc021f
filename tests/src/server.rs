//! A real server in the test's own process.

use std::net::SocketAddr;

use anyhow::Result;
use ironwake_server::{Config, Server};
use tempfile::TempDir;

/// A server on a free loopback port, with a store of its own. Dropping it stops it.
pub struct TestServer {
    /// The server itself.
    pub server: Server,
    /// Where it listens.
    pub socket: SocketAddr,
    /// The same, as a player types it.
    pub address: String,
    /// Its data directory.
    pub data: TempDir,
}

impl TestServer {
    /// Starts one with the default configuration.
    pub async fn start() -> Result<Self> {
        Self::with(|_| {}).await
    }

    /// Starts one with a configuration that `configure` has changed.
    pub async fn with(configure: impl FnOnce(&mut Config)) -> Result<Self> {
        let data = TempDir::new()?;
        let mut config = Config::new(data.path().into());
        configure(&mut config);
        let server = Server::start(config).await?;
        let socket = server.listen(&"127.0.0.1:0".parse()?)?;
        Ok(Self { server, socket, address: socket.to_string(), data })
    }
}
