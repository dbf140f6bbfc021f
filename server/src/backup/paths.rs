//! Where a server's files are, found without needing a valid config file.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::config_file;
use crate::config::{NO_HOME, default_data_dir};
use crate::files::parent;

/// How the names of the directories with replaced files begin.
pub(super) const ASIDE_PREFIX: &str = "replaced";

const GATEWAY: &str = "gateway";
/// A file that every gateway makes at its first start.
const GATEWAY_SECRET: &str = "gateway_secret";

pub(crate) struct Paths {
    pub(crate) data: PathBuf,
    /// It need not exist.
    pub(super) config: PathBuf,
    /// The data directory for a config file that names none.
    data_by_default: Option<PathBuf>,
    /// `None` if none was given and there is no home directory.
    pub(crate) gateway: Option<PathBuf>,
    /// Whether the program that was run is the gateway too.
    pub(super) is_gateway_own: bool,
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
        let data = named.or(data_by_default.clone()).context(NO_HOME)?;
        let own_gateway = Some(data.join(GATEWAY)).filter(|dir| dir.is_dir());
        let usual_gateway = || Some(default_data_dir()?.with_file_name(GATEWAY));
        let gateway = gateway.map(PathBuf::from).or(own_gateway).or_else(usual_gateway);
        Ok(Self { data, config, data_by_default, named: given, gateway, is_gateway_own: false })
    }

    /// For a program that is its own gateway. It keeps the gateway's files within a data directory
    /// that the host chose, unless a gateway has already run in the usual place.
    pub(crate) fn with_own_gateway(self) -> Self {
        let is_usual_data = default_data_dir().as_ref() == Some(&self.data);
        let is_kept = |dir: &PathBuf| {
            is_usual_data || self.named.contains(dir) || dir.join(GATEWAY_SECRET).exists()
        };
        let gateway = self.gateway.clone().filter(is_kept).or(Some(self.data.join(GATEWAY)));
        Self { gateway, is_gateway_own: true, ..self }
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
