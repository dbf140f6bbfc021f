//! The `ironwake-server` program: its flags, its config file and its signals.

mod flags;
mod manual;
mod options;
mod signals;

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser};

use self::flags::{Command, Flags};
pub use self::manual::Manual;
use self::options::Options;
use self::signals::Signal;
pub use self::signals::Signals;
use crate::{Server, store};

/// How often the config file is read again, so that an edit applies without any command.
const RELOAD_GAP: Duration = Duration::from_secs(2);

/// Runs `ironwake-server` with the process's arguments.
pub fn main() -> ExitCode {
    match run(&Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &Flags) -> anyhow::Result<()> {
    let options = Options::gather(flags);
    match &flags.command {
        Some(Command::Manual(manual)) => manual.print(Flags::command())?,
        _ if flags.print_config => say(options?.to_toml()?.trim_end()),
        Some(Command::Backup { file }) => {
            store::back_up(&options?.config()?.data, file)?;
            say(&format!("Backed up to {}", file.display()));
        }
        None => {
            let options = options?;
            let logger = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
            logger.with_max_level(options.log_level()).log_internal_errors(false).init();
            runtime()?.block_on(serve(flags, options))?;
        }
    }
    Ok(())
}

/// Leaves a core to the store's thread, which every round waits for.
fn runtime() -> io::Result<tokio::runtime::Runtime> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let workers = cores.saturating_sub(1).max(1);
    tokio::runtime::Builder::new_multi_thread().worker_threads(workers).enable_all().build()
}

async fn serve(flags: &Flags, options: Options) -> anyhow::Result<()> {
    let mut signals = Signals::new()?;
    let server = Server::start(options.config()?).await?;
    say(&format!("listening on {}", server.listen(&options.listen.unwrap_or_default())?));
    if let Some(listen) = &options.metrics {
        say(&format!("metrics: listening on {}", server.serve_metrics(listen)?));
    }
    if let Some(address) = server.address() {
        let caveat = address.reach().caveat().map(|caveat| format!(" ({caveat})"));
        say(&format!("Join with: ironwake join {address}{}", caveat.unwrap_or_default()));
    }
    say(&format!("Key pin: {}", server.fingerprint().pin()));

    let mut latest = Ok(options.clone());
    while !matches!(tokio::time::timeout(RELOAD_GAP, signals.next()).await, Ok(Signal::Stop)) {
        let gathered = Options::gather(flags).map_err(|error| error.to_string());
        if gathered != latest {
            apply(&server, &options, &gathered).await;
            latest = gathered;
        }
    }
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

async fn apply(server: &Server, running: &Options, gathered: &Result<Options, String>) {
    match gathered {
        Ok(options) => {
            server.set_house_rules(options.house_rules()).await;
            tracing::info!("applied the password, the message and the bans in the config file");
            if options.needs_restart_from(running) {
                tracing::warn!("its other changes apply at the next start");
            }
        }
        Err(error) => tracing::error!(error, "kept the settings as they were"),
    }
}

/// Prints a line. A closed pipe is no reason to stop a server.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
