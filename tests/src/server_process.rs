//! A server process that can be killed, and started again on the same data.

use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{Process, Usage};

pub(crate) const ANY_PORT: &str = "127.0.0.1:0";

pub(crate) struct ServerProcess {
    /// The program and its first arguments.
    command: Vec<String>,
    process: Option<Process>,
    home: TempDir,
}

impl ServerProcess {
    /// One that is not running yet.
    pub(crate) fn new(command: Vec<String>, home: TempDir) -> Self {
        Self { command, process: None, home }
    }

    /// Starts it on the address `listen`, and returns where it listens.
    pub(crate) async fn launch(&mut self, listen: &str) -> Result<SocketAddr> {
        let (program, args) = self.command.split_first().context("there is no program")?;
        let args = Vec::from_iter(args.iter().map(String::as_str).chain(["--listen", listen]));
        let process = self.process.insert(Process::start(program, self.home.path(), &args)?);
        let address = process.rest_of_line("listening on ").await.with_context(|| {
            let log = std::fs::read_to_string(self.home().join("stderr")).unwrap_or_default();
            format!("the server does not start: {}", log.lines().last().unwrap_or_default())
        })?;
        Ok(address.parse()?)
    }

    /// Kills it as `kill -9` does.
    pub(crate) async fn crash(&mut self) -> Result<()> {
        self.process.take().context("the server is not running")?.kill().await
    }

    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    pub(crate) fn usage(&self) -> Result<Usage> {
        Usage::of(self.process.as_ref().and_then(Process::id).context("the server has ended")?)
    }
}
