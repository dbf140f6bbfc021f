//! What earlier releases stored, in `tests/fixtures`, opened by today's programs.
//!
//! A failure here is a broken promise: mend the program, never the fixture.

#[cfg(unix)]
mod gateway;
mod profile;
mod replays;
mod settings;
mod store;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ironwake_tests::Process;

use crate::Home;

/// The pin of the key in the store.
pub(crate) const PIN: &str = "2FHPQGV5QSATNBRY";

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// Copies a folder with all that is in it, since the programs write where they read.
fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to)? } else { _ = fs::copy(from, to)? }
    }
    Ok(())
}

/// A server on a copy of the store, from which age removes nothing.
struct Restored {
    _server: Process,
    address: String,
    home: Home,
}

impl Restored {
    async fn start() -> Result<Self> {
        let home = Home::new()?;
        copy(&fixture("store/v1/data"), &home.path().join("server"))?;
        let config = "arena = 'magellan,players=4,ticks=50'\n\
                      retention = { finished_matches_days = 0, unused_identities_days = 0 }";
        home.configure(config)?;
        Self::within(home).await
    }

    /// The same store as version 2 has it, from a backup.
    async fn from_backup() -> Result<Self> {
        let (home, backup) = (Home::new()?, fixture("store/v2/backup.db"));
        home.operate(&["restore", &backup.to_string_lossy()]).await?;
        Self::within(home).await
    }

    async fn within(home: Home) -> Result<Self> {
        let (mut server, address) = home.serve(&[]).await?;
        assert_eq!(server.rest_of_line("Key pin: ").await?, PIN);
        Ok(Self { _server: server, address, home })
    }
}
