//! The command line, and the environment variables that stand in for it.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use ironwake_shared::protocol::{Address, Listen};
use serde::{Deserialize, Serialize};

use super::operate::Operation;
use crate::config::ArenaConfig;

/// The flags of a dedicated server.
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// Where to listen: PORT, IP or IP:PORT [default: every address, port 7733]
    #[arg(long, value_name = "ADDR", env = "IRONWAKE_LISTEN")]
    pub(super) listen: Option<Listen>,
    /// The address that invites name, if players cannot reach this machine's own
    #[arg(long, value_name = "HOST[:PORT]", env = "IRONWAKE_ADVERTISE")]
    pub(super) advertise: Option<Address>,
    /// The directory for the server's key, players and matches
    #[arg(long, value_name = "DIR", env = "IRONWAKE_DATA", global = true)]
    pub(super) data: Option<PathBuf>,
    /// A TOML file of settings [default: config.toml in the data directory, if it is there]
    #[arg(long, value_name = "FILE", env = "IRONWAKE_CONFIG", global = true)]
    pub(super) config: Option<PathBuf>,
    /// Serve /metrics and /health over HTTP: PORT is on loopback, and IP on port 9733
    #[arg(long, value_name = "ADDR", env = "IRONWAKE_METRICS")]
    pub(super) metrics: Option<Listen>,
    /// Keep an arena of this game open, which players join and leave at any time
    #[arg(long, value_name = "GAME[,KEY=VALUE...]", env = "IRONWAKE_ARENA")]
    pub(super) arena: Option<ArenaConfig>,
    /// How much to log [default: info]
    #[arg(long, value_name = "LEVEL", env = "IRONWAKE_LOG", ignore_case = true)]
    pub(super) log: Option<LogLevel>,
    /// Start without a password, although the store has had one
    #[arg(long)]
    pub(super) allow_open: bool,
    /// Print the settings that would apply, as TOML, and exit
    #[arg(long)]
    pub(super) print_config: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum LogLevel {
    Error,
    Warn,
    #[default]
    Info,
    Debug,
}

const AFTER_HELP: &str = "A flag overrides its variable, which overrides the file. \
    IRONWAKE_PASSWORD and IRONWAKE_MOTD set the password and the message of the day.";

/// What a dedicated server's program does other than serve.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// A command for the running server.
    #[command(flatten)]
    Operate(Operation),
    /// Copy the store, the config and the gateway's files to a new file; safe while the server runs
    Backup {
        /// The file to make
        file: PathBuf,
        /// The gateway's directory [default: `gateway` in the data directory, or beside the default one]
        #[arg(long, value_name = "DIR")]
        gateway: Option<PathBuf>,
    },
    /// Put a backup in place of a stopped server's files, which are moved aside
    Restore {
        /// The backup
        file: PathBuf,
        /// The gateway's directory [default: `gateway` in the data directory, or beside the default one]
        #[arg(long, value_name = "DIR")]
        gateway: Option<PathBuf>,
    },
}
