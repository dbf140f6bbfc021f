//! A temporary home directory, and the real programs that a user runs in it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use ironwake_tests::Process;
use serde_json::Value;
use tempfile::TempDir;

use crate::{CLIENT, SERVER};

pub(crate) struct Home(pub(crate) TempDir);

impl Home {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// The full path of `name`, for a command line.
    pub(crate) fn file(&self, name: &str) -> String {
        self.path().join(name).display().to_string()
    }

    pub(crate) fn read(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(self.file(name))?)
    }

    /// Writes a file and its directory, in one step as an editor would.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(self.file("draft"), contents)?;
        Ok(fs::rename(self.file("draft"), path)?)
    }

    /// Writes the config file that a server finds by itself.
    pub(crate) fn configure(&self, toml: &str) -> Result<()> {
        self.write("server/config.toml", toml)
    }

    pub(crate) fn client(&self, args: &[&str]) -> Result<Process> {
        Process::start(CLIENT, self.path(), args)
    }

    #[cfg(unix)]
    pub(crate) fn terminal(&self, args: &[&str]) -> Result<ironwake_tests::Terminal> {
        ironwake_tests::Terminal::start(CLIENT, self.path(), args)
    }

    /// The same, once it shows `words`.
    #[cfg(unix)]
    pub(crate) fn showing(&self, args: &[&str], words: &str) -> Result<ironwake_tests::Terminal> {
        let mut terminal = self.terminal(args)?;
        terminal.expect(&[words])?;
        Ok(terminal)
    }

    /// Starts a server on a free port, and returns it with its address.
    pub(crate) async fn serve(&self, args: &[&str]) -> Result<(Process, String)> {
        self.serve_at("127.0.0.1:0", args).await
    }

    pub(crate) async fn serve_at(&self, at: &str, args: &[&str]) -> Result<(Process, String)> {
        let mut server = Process::start(SERVER, self.path(), &[&["--listen", at], args].concat())?;
        let address = server.rest_of_line("listening on ").await?;
        Ok((server, address))
    }

    /// Runs a command of the server program, and returns what it printed.
    pub(crate) async fn operate(&self, args: &[&str]) -> Result<String> {
        Process::start(SERVER, self.path(), args)?.output().await
    }

    pub(crate) async fn list(&self, command: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.operate(&[command, "--json"]).await?)?)
    }
}
