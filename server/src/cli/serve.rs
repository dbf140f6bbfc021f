//! Running a dedicated server until it is told to stop.

use std::io;
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use ironwake_shared::protocol::Address;
use tokio::time::{MissedTickBehavior, interval};

use super::extension::Extension;
use super::flags::Flags;
use super::options::Options;
use super::output::say;
use super::reload::Reloader;
use super::signals::{Signal, Signals};
use crate::control::{Command, ControlSocket, Reply, Request, Status};
use crate::{Config, Server};

/// How often the config file is read again, so that a new ban applies without any command.
const CONFIG_CHECK: Duration = Duration::from_secs(2);

/// A dedicated server that has opened its store, but no port yet.
pub struct Dedicated<'a, E: Extension> {
    /// The server itself.
    pub server: Server,
    flags: &'a Flags,
    extension: &'a E,
    options: Options<E::Options>,
    data: PathBuf,
    gateway_dir: Option<PathBuf>,
    signals: Signals,
    control: ControlSocket,
}

/// Starts the server, and hands it to `serve`.
pub(super) fn run<E: Extension>(
    flags: &Flags,
    extension: &E,
    gateway_dir: Option<PathBuf>,
    serve: impl AsyncFnOnce(Dedicated<E>) -> Result<()>,
) -> Result<()> {
    let options = Options::gather(flags, extension)?;
    let logger = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
    logger.with_max_level(options.log_level()).log_internal_errors(false).init();
    // One core is left to the store's thread, which every round waits for.
    let workers = std::thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1);
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.worker_threads(workers.max(1)).enable_all().build()?;
    let result = runtime.block_on(async {
        let signals = Signals::new()?;
        let config = Config { allow_open: flags.allow_open, ..options.config()? };
        let data = std::path::absolute(&config.data)?;
        let server = Server::start(config).await?;
        let control = ControlSocket::open(&data).map_err(|error| {
            anyhow!("Cannot make the control socket in {}: {error}.", data.display())
        })?;
        let dedicated =
            Dedicated { server, flags, extension, options, data, gateway_dir, signals, control };
        serve(dedicated).await
    });
    // A name look-up may still be blocking its thread.
    runtime.shutdown_background();
    result
}

impl<E: Extension> Dedicated<'_, E> {
    /// The extension's options, as they were at the start.
    pub fn options(&self) -> &E::Options {
        &self.options.serve
    }

    /// The address that the host wants in invites, if they named one.
    pub fn advertised(&self) -> Option<Address> {
        self.options.advertise.clone()
    }

    /// The data directory.
    pub fn data_dir(&self) -> &Path {
        &self.data
    }

    /// Where backups look for the gateway's files.
    pub fn gateway_dir(&self) -> Option<&Path> {
        self.gateway_dir.as_deref()
    }

    /// Opens the server's ports, prints the first lines, and returns the players' port.
    pub fn listen(&self) -> Result<SocketAddr> {
        let Self { server, options, data, .. } = self;
        let listening = server.listen(&options.listen.unwrap_or_default())?;
        say(&format!("listening on {listening}"));
        if let Some(metrics) = &options.metrics {
            let bound =
                server.serve_metrics(metrics).map_err(|it| anyhow!(it.advice("--metrics")))?;
            say(&format!("metrics: listening on {bound}"));
        }
        let store = if server.is_store_new() { "a new store" } else { "an existing store" };
        say(&format!("Data: {} ({store})", data.display()));
        let has_password = options.live().password.is_some();
        say(if has_password { "Password: set" } else { "Password: none, so anyone may join" });
        Ok(listening)
    }

    /// Obeys the operator and the config file until the system asks for a stop.
    pub async fn run(&mut self, listening: SocketAddr) -> Result<()> {
        let Self { server, flags, extension, options, data, signals, control, .. } = self;
        let (started, pin) = (Instant::now(), server.fingerprint().pin());
        let mut reloader = Reloader::new(flags, *extension, options.clone(), server);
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
        Ok(())
    }
}
