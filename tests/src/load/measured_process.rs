//! The process that is measured: this same program, started again in another role.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{Process, Usage};

const ROLE_VARIABLE: &str = "IRONWAKE_LOAD_ROLE";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The `main` of `ironwake-server`.
    Server,
    Relay,
}

impl Role {
    pub(super) fn of_this_process() -> Option<Self> {
        let given = std::env::var(ROLE_VARIABLE).ok()?;
        [Self::Server, Self::Relay].into_iter().find(|role| role.name() == given)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Server => "server",
            Self::Relay => "relay",
        }
    }
}

pub(super) struct MeasuredProcess {
    pub(super) role: Role,
    pub(super) address: SocketAddr,
    program: PathBuf,
    process: Process,
    home: TempDir,
}

impl MeasuredProcess {
    /// Starts `program`, or else this one.
    pub(super) async fn start(role: Role, program: Option<PathBuf>) -> Result<Self> {
        let own = std::env::current_exe()?;
        // Beside this program, since the usual temporary directory may be memory and not a disk.
        let beside = own.parent().and_then(|folder| TempDir::new_in(folder).ok());
        let home = beside.map_or_else(TempDir::new, Ok)?;
        Self::launch(role, program.unwrap_or(own), home, ([127, 0, 0, 1], 0).into()).await
    }

    /// Kills it as `kill -9` does.
    pub(super) async fn crash(self) -> Result<Crashed> {
        self.process.kill().await?;
        Ok(Crashed {
            role: self.role,
            address: self.address,
            program: self.program,
            home: self.home,
        })
    }

    pub(super) fn usage(&self) -> Result<Usage> {
        Usage::of(self.process.id().context("The process has ended")?)
    }

    async fn launch(
        role: Role,
        program: PathBuf,
        home: TempDir,
        address: SocketAddr,
    ) -> Result<Self> {
        let role_setting = format!("{ROLE_VARIABLE}={}", role.name());
        let args =
            [&role_setting, &program.display().to_string(), "--listen", &address.to_string()];
        let mut process = Process::start("env", home.path(), &args)?;
        let address = process.rest_of_line("listening on ").await.with_context(|| {
            let log = std::fs::read_to_string(home.path().join("stderr")).unwrap_or_default();
            format!("The {} did not start: {}", role.name(), log.lines().last().unwrap_or_default())
        })?;
        Ok(Self { role, address: address.parse()?, program, process, home })
    }
}

/// What is left of a process that was killed.
pub(super) struct Crashed {
    role: Role,
    address: SocketAddr,
    program: PathBuf,
    home: TempDir,
}

impl Crashed {
    /// Starts it again on the same data and port.
    pub(super) async fn restart(self) -> Result<MeasuredProcess> {
        MeasuredProcess::launch(self.role, self.program, self.home, self.address).await
    }
}
