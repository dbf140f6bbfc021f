//! The command line of `ironwake-server`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use etcetera::BaseStrategy;
use ironwake_shared::protocol::Address;

use crate::{Config, Listen, Server};

/// A lobby server for Ironwake, the naval strategy games for the terminal.
#[derive(Debug, Parser)]
#[command(name = "ironwake-server", version)]
struct Cli {
    /// Where to listen: PORT, IP or IP:PORT [default: every address, port 7733]
    #[arg(long, value_name = "ADDR")]
    listen: Option<Listen>,
    /// The address that invites name, if players cannot reach this machine's own
    #[arg(long, value_name = "HOST[:PORT]")]
    advertise: Option<Address>,
    /// The directory for the server's key, players and matches
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

/// Runs `ironwake-server` with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
    match tokio::runtime::Runtime::new().map_err(Into::into).and_then(|rt| rt.block_on(serve(cli)))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(cli: Cli) -> anyhow::Result<()> {
    let mut config = Config::new(cli.data.map_or_else(default_data_dir, Ok)?);
    config.advertise = cli.advertise;
    let server = Server::start(config).await?;
    println!("listening on {}", server.listen(&cli.listen.unwrap_or_default())?);
    if let Some(address) = server.address() {
        let caveat = address.reach().caveat().map(|caveat| format!(" ({caveat})"));
        println!("Join with: ironwake join {address}{}", caveat.unwrap_or_default());
    }
    tokio::signal::ctrl_c().await?;
    server.stop().await;
    Ok(())
}

fn default_data_dir() -> anyhow::Result<PathBuf> {
    if let Some(home) = std::env::var_os("IRONWAKE_HOME").filter(|home| !home.is_empty()) {
        return Ok(PathBuf::from(home).join("server"));
    }
    let platform = etcetera::choose_base_strategy()
        .context("There is no home directory to keep the server's data in: pass --data DIR.")?;
    Ok(platform.data_dir().join("ironwake").join("server"))
}
