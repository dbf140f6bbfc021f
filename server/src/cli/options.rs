//! The settings of a dedicated server, gathered from its flags, environment and config file.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use ironwake_shared::protocol::{Address, DEFAULT_PORT, Listen};
use ironwake_shared::toml_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::extension::Extension;
use super::flags::{Flags, LogLevel};
use crate::config::{
    ArenaConfig, Bans, LiveConfig, NO_HOME, Password, Retention, default_data_dir,
};
use crate::files::read_bounded;
use crate::{Config, Limits, metrics};

/// Room for tens of thousands of bans.
const FILE_MEBIBYTES: u64 = 1;

/// The config file's keys. `X` is what an [`Extension`] adds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "X: Default + Deserialize<'de>"))]
pub(super) struct Options<X> {
    pub(super) listen: Option<Listen>,
    pub(super) advertise: Option<Address>,
    data: Option<PathBuf>,
    pub(super) metrics: Option<Listen>,
    arena: Option<ArenaConfig>,
    log: LogLevel,
    #[serde(skip_serializing, deserialize_with = "password")]
    password: Option<Password>,
    motd: String,
    bans: Bans,
    retention: Retention,
    limits: Limits,
    pub(super) serve: X,
}

/// Serde's own error would quote a password that was written as a number.
fn password<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Password>, D::Error> {
    let text = String::deserialize(deserializer);
    Ok(Password::new(&text.map_err(|_| de::Error::custom("put the password in quotes"))?))
}

impl<X: Clone + Default + PartialEq + Serialize + DeserializeOwned> Options<X> {
    /// A flag overrides its variable, which overrides the file.
    pub(super) fn gather(
        flags: &Flags,
        extension: &impl Extension<Options = X>,
    ) -> anyhow::Result<Self> {
        let file = config_file(flags).as_deref().map(Self::read).transpose()?.unwrap_or_default();
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        Ok(Self {
            listen: Some(flags.listen.or(file.listen).unwrap_or_default().or_port(DEFAULT_PORT)),
            advertise: flags.advertise.clone().or(file.advertise),
            data: flags.data.clone().or(file.data).or_else(default_data_dir),
            metrics: flags.metrics.or(file.metrics).map(metrics::with_defaults),
            arena: flags.arena.clone().or(file.arena),
            log: flags.log.unwrap_or(file.log),
            password: variable("IRONWAKE_PASSWORD").map_or(file.password, |p| Password::new(&p)),
            motd: variable("IRONWAKE_MOTD").unwrap_or(file.motd),
            serve: extension.gather(file.serve),
            ..file
        })
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let bytes = read_bounded(path, FILE_MEBIBYTES)?;
        let mut options: Self =
            toml_file::parse(&bytes).map_err(|error| anyhow!("{name}, {error}"))?;
        // A relative path means the same wherever the server is started from.
        options.data = options.data.map(|data| path.parent().unwrap_or(path).join(data));
        Ok(options)
    }

    /// A config file with these settings, except for the password.
    pub(super) fn to_toml(&self) -> anyhow::Result<String> {
        let mut printed = self.clone();
        printed.data = printed.data.map(std::path::absolute).transpose()?;
        let note =
            if self.password.is_some() { "# A password is set, and not shown.\n" } else { "" };
        Ok(format!("{note}{}", toml::to_string(&printed)?))
    }

    pub(super) fn config(&self) -> anyhow::Result<Config> {
        Ok(Config {
            advertise: self.advertise.clone(),
            arena: self.arena.clone(),
            limits: self.limits,
            retention: self.retention,
            live: self.live(),
            ..Config::new(self.data.clone().context(NO_HOME)?)
        })
    }

    pub(super) fn live(&self) -> LiveConfig {
        let Self { password, motd, bans, .. } = self.clone();
        LiveConfig { password, motd, bans }
    }

    /// Whether anything but the live config differs from `running`.
    pub(super) fn needs_restart_from(&self, running: &Self) -> bool {
        let Self { password, motd, bans, .. } = running.clone();
        Self { password, motd, bans, ..self.clone() } != *running
    }

    pub(super) fn log_level(&self) -> tracing::Level {
        match self.log {
            LogLevel::Error => tracing::Level::ERROR,
            LogLevel::Warn => tracing::Level::WARN,
            LogLevel::Info => tracing::Level::INFO,
            LogLevel::Debug => tracing::Level::DEBUG,
        }
    }
}

/// The config file that `flags` lead to, if there is one.
fn config_file(flags: &Flags) -> Option<PathBuf> {
    let beside_data = || Some(flags.data.clone().or_else(default_data_dir)?.join("config.toml"));
    flags.config.clone().or_else(|| beside_data().filter(|path| path.exists()))
}
