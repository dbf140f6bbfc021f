//! The process that is measured: this same program, started again in another role.

use std::path::PathBuf;

use anyhow::Result;
use tempfile::TempDir;

use crate::server_process::ServerProcess;

pub(super) const VARIABLE: &str = "IRONWAKE_LOAD_ROLE";
/// Runs the `main` of `ironwake-server`.
pub(super) const SERVER: &str = "server";
pub(super) const RELAY: &str = "relay";

/// `program`, or else this one, ready to be launched in `role`.
pub(super) fn process(role: &str, program: Option<PathBuf>) -> Result<ServerProcess> {
    let own = std::env::current_exe()?;
    // Beside this program, since the usual temporary directory may be memory and not a disk.
    let beside = own.parent().and_then(|folder| TempDir::new_in(folder).ok());
    let program = program.unwrap_or(own).display().to_string();
    let command = vec!["env".to_owned(), format!("{VARIABLE}={role}"), program];
    Ok(ServerProcess::new(command, beside.map_or_else(TempDir::new, Ok)?))
}
