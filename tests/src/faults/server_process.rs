//! A server process that is killed, and started again on the same data.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::sync::watch;

use super::store_reader::StoreReader;
use crate::Process;

pub(super) struct ServerProcess {
    program: String,
    process: Option<Process>,
    socket: watch::Sender<Option<SocketAddr>>,
    home: TempDir,
}

impl ServerProcess {
    pub(super) async fn start(program: &str) -> Result<Self> {
        let (socket, home) = (watch::Sender::new(None), TempDir::new()?);
        let mut server = Self { program: program.into(), process: None, socket, home };
        server.launch().await?;
        Ok(server)
    }

    /// Where the server listens, while it does. Each run has a port of its own.
    pub(super) fn socket(&self) -> watch::Receiver<Option<SocketAddr>> {
        self.socket.subscribe()
    }

    pub(super) fn store_reader(&self) -> Result<StoreReader> {
        StoreReader::open(&self.home.path().join("server"))
    }

    /// Nothing opens the store in between, so the server must recover it by itself.
    pub(super) async fn crash_and_restart(&mut self) -> Result<()> {
        self.crash().await?;
        self.launch().await
    }

    pub(super) async fn crash_for_good(&mut self) -> Result<StoreReader> {
        self.crash().await?;
        self.store_reader()
    }

    async fn crash(&mut self) -> Result<()> {
        self.socket.send_replace(None);
        self.process.take().context("the server is not running")?.kill().await
    }

    async fn launch(&mut self) -> Result<()> {
        let home = self.home.path();
        let mut process = Process::start(&self.program, home, &["--listen", "127.0.0.1:0"])?;
        let socket = process.rest_of_line("listening on ").await.with_context(|| {
            let log = std::fs::read_to_string(home.join("stderr")).unwrap_or_default();
            format!("the server does not start: {}", log.lines().last().unwrap_or_default())
        })?;
        self.socket.send_replace(Some(socket.parse()?));
        self.process = Some(process);
        Ok(())
    }
}
