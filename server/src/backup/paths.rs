//! Where a server's files are, found without needing a valid config file.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::config_file;
use crate::config::{NO_HOME, default_data_dir};
use crate::files::parent;

/// How the names of the directories with replaced files begin.
pub(super) const ASIDE_PREFIX: &str = "replaced";

pub(crate) struct Paths {
    pub(crate) data: PathBuf,
    /// It need not exist.
    pub(super) config: PathBuf,
    /// The data directory for a config file that names none.
    data_by_default: Option<PathBuf>,
    /// `None` if none was given and there is no home directory.
    pub(super) gateway: Option<PathBuf>,
    /// A gateway or a config file that the host named must be there to back up.
    pub(super) named: Vec<PathBuf>,
}

impl Paths {
    /// Takes the flags `--data`, `--config` and `--gateway`.
    pub(crate) fn new(
        data: Option<&Path>,
        config: Option<&Path>,
        gateway: Option<&Path>,
    ) -> Result<Self> {
        let data_by_default = data.map(PathBuf::from).or_else(default_data_dir);
        let given = [config, gateway].into_iter().flatten().map(PathBuf::from).collect();
        let beside_data = data_by_default.as_ref().map(|data| data.join("config.toml"));
        let config = config.map(PathBuf::from).or(beside_data).context(NO_HOME)?;
        let named = match fs::metadata(&config) {
            Ok(_) if data.is_none() => config_file::read_data_key(&config)?,
            _ => None,
        };
        let named = named.map(|data| parent(&config).join(data));
        let usual_gateway = || Some(default_data_dir()?.with_file_name("gateway"));
        Ok(Self {
            data: named.or(data_by_default.clone()).context(NO_HOME)?,
            config,
            data_by_default,
            named: given,
            gateway: gateway.map(PathBuf::from).or_else(usual_gateway),
        })
    }

    /// `config`, changed if need be so that a server which reads it uses this data directory.
    pub(super) fn relocate(&self, config: Vec<u8>) -> Result<Vec<u8>> {
        let named = config_file::data_key(&config).map(|data| parent(&self.config).join(data));
        let used = named.or(self.data_by_default.clone()).and_then(|it| path::absolute(it).ok());
        let data = path::absolute(&self.data)?;
        if used.as_ref() == Some(&data) {
            Ok(config)
        } else {
            config_file::with_data_key(&config, data)
        }
    }
}
