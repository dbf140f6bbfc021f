//! Running a dedicated server until it is told to stop.

use std::io;
use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use tokio::time::{MissedTickBehavior, interval};

use super::flags::Flags;
use super::options::Options;
use super::output::say;
use super::reload::Reloader;
use super::signals::{Signal, Signals};
use crate::control::{Command, ControlSocket, Reply, Request, Status};
use crate::{Config, Server};

/// How often the config file is read again, so that a new ban applies without any command.
const CONFIG_CHECK: Duration = Duration::from_secs(2);

pub(super) fn run(flags: &Flags, options: Options) -> anyhow::Result<()> {
    let logger = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
    logger.with_max_level(options.log_level()).log_internal_errors(false).init();
    // One core is left to the store's thread, which every round waits for.
    let workers = std::thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1);
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.worker_threads(workers.max(1)).enable_all().build()?.block_on(serve(flags, options))
}

async fn serve(flags: &Flags, options: Options) -> anyhow::Result<()> {
    let mut signals = Signals::new()?;
    let config = Config { allow_open: flags.allow_open, ..options.config()? };
    let (data, has_password) = (std::path::absolute(&config.data)?, config.live.password.is_some());
    let (server, started) = (Server::start(config).await?, Instant::now());
    let mut control = ControlSocket::open(&data).map_err(|error| {
        anyhow!("Cannot make the control socket in {}: {error}.", data.display())
    })?;
    let listening = server.listen(&options.listen.unwrap_or_default())?;
    say(&format!("listening on {listening}"));
    if let Some(metrics) = &options.metrics {
        let bound = server.serve_metrics(metrics).map_err(|it| anyhow!(it.advice("--metrics")))?;
        say(&format!("metrics: listening on {bound}"));
    }
    let store = if server.is_store_new() { "a new store" } else { "an existing store" };
    say(&format!("Data: {} ({store})", data.display()));
    say(if has_password { "Password: set" } else { "Password: none, so anyone may join" });
    if let Some(address) = server.address() {
        let caveat = address.reach().caveat().map(|caveat| format!(" ({caveat})"));
        say(&format!("Join with: ironwake join {address}{}", caveat.unwrap_or_default()));
    }
    let pin = server.fingerprint().pin();
    say(&format!("Key pin: {pin}"));

    let mut reloader = Reloader::new(flags, options, &server);
    let mut checks = interval(CONFIG_CHECK);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            signal = signals.next() => match signal {
                Signal::Stop => break,
                // The outcome is in the log.
                #[cfg(unix)]
                Signal::Reload => drop(reloader.reload().await),
            },
            () = server.failed() => bail!("The server stopped after an internal fault: see its log."),
            _ = checks.tick() => reloader.check().await,
            Some((request, respond)) = control.next() => {
                let response = match request {
                    Request::Reload => reloader.reload().await.map(Reply::Done),
                    Request::Hub(command) => server.command(command).await,
                    Request::Status => {
                        let counts = match server.command(Command::Counts).await {
                            Ok(Reply::Counts(counts)) => Some(counts),
                            _ => None,
                        };
                        Ok(Reply::Status(Status {
                            version: env!("CARGO_PKG_VERSION").into(),
                            listening,
                            pin: pin.to_string(),
                            data: data.clone(),
                            uptime_secs: started.elapsed().as_secs(),
                            healthy: counts.is_some(),
                            counts,
                        }))
                    }
                };
                // The operator may have stopped waiting.
                let _ = respond.send(response);
            }
        }
    }
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}
