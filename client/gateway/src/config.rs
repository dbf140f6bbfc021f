//! A gateway's settings: `config.toml` in its directory.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use crate::{files, visit, websocket};

const FILE: &str = "config.toml";

/// The limits of each protocol.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The `[ssh]` table, which holds for browsers too.
    pub ssh: visit::Limits,
    /// The `[websocket]` table.
    pub websocket: websocket::Limits,
}

impl Config {
    /// The defaults, if there is no file.
    pub fn load(directory: &Path) -> Result<Self> {
        let path = directory.join(FILE);
        let bytes =
            files::read(&path).with_context(|| format!("Cannot read {}", path.display()))?;
        let bytes = bytes.unwrap_or_default();
        ironwake_shared::toml_file::parse(&bytes)
            .map_err(|error| anyhow!("{}, {error}.", path.display()))
    }

    /// Raises the `limits` of a server in the same process, so that it takes whom ssh lets in.
    pub fn raise_server_limits(&self, limits: &mut ironwake_server::Limits) {
        let most = self.ssh.connections_per_address;
        limits.connections_per_address = limits.connections_per_address.max(most);
        limits.identities_per_hour =
            limits.identities_per_hour.max(most.try_into().unwrap_or(u32::MAX));
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn load(text: &str) -> Result<Config> {
        let home = tempfile::TempDir::new().unwrap();
        std::fs::write(home.path().join(FILE), text).unwrap();
        Config::load(home.path())
    }

    #[test]
    fn a_setting_changes_only_its_own_limit() {
        let mut wanted = Config::default();
        (wanted.ssh.connections_per_address, wanted.ssh.idle) = (200, Duration::from_secs(5));
        wanted.websocket.connections = 7;
        let text =
            "ssh = { connections_per_address = 200, idle_secs = 5 }\nwebsocket.connections = 7";
        assert_eq!(load(text).unwrap(), wanted);
    }

    #[test]
    fn a_bad_setting_is_refused_with_its_line() {
        for line in ["conections = 3", "connections = 0", "idle_secs = 99999999999", "stall = 1"] {
            let error = load(&format!("[ssh]\n{line}")).unwrap_err().to_string();
            assert!(error.contains("config.toml, line 2: "), "{error}");
        }
    }
}
