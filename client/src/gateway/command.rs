//! `ironwake gateway`: ssh in front of a dedicated server.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ironwake_server::{CredentialFile, Listen, Signals};
use ironwake_shared::protocol::{Address, Credential, Pin, Reach};

use super::{Entrance, Lodge, SSH_PORT, SshListen, Upstream};
use crate::embedded::Advertise;
use crate::link::Route;
use crate::profile;
use crate::session::SshLine;

/// What a gateway is to do.
#[derive(Debug)]
pub(crate) struct Charter {
    pub(crate) server: Address,
    pub(crate) pin: Option<Pin>,
    pub(crate) ssh: SshListen,
    pub(crate) advertise: Option<Advertise>,
    pub(crate) data: Option<PathBuf>,
    pub(crate) credential: Option<CredentialFile>,
}

/// Serves visitors until the system asks for a stop. The server may come and go meanwhile.
pub(crate) fn run(charter: Charter) -> Result<()> {
    let logger = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
    logger.log_internal_errors(false).init();
    let runtime = tokio::runtime::Runtime::new().context("This system would not start threads.")?;
    let result = runtime.block_on(serve(charter));
    // A name look-up may still be blocking its thread.
    runtime.shutdown_background();
    result
}

async fn serve(Charter { server, pin, ssh, advertise, data, credential }: Charter) -> Result<()> {
    let mut signals = Signals::new()?;
    let credential = find_credential(&server, credential)?;
    let data = (data.or_else(|| Some(profile::home()?.join("gateway"))))
        .context("There is no home directory to keep the gateway's keys in: pass --data DIR.")?;
    let lodge = Lodge::open(Upstream { route: Route::Tcp(server), pin, credential }, &data)?;
    let listen = Listen::new(ssh.ip, ssh.port.unwrap_or(SSH_PORT));
    let entrance = Entrance::open(&lodge, listen, |port| advertise?.or_port(port))?;
    if credential.is_none() {
        tracing::warn!(
            "no credential, so the server takes every visitor for this machine, and its bans and \
             limits by address miss them: pass --credential with its gateway.credential"
        );
    }

    let line = SshLine { gateway: entrance.address().clone(), room: None };
    let caveat = line.gateway.reach().caveat().map(|caveat| format!(" ({caveat})"));
    // A closed pipe is no reason to stop a gateway.
    let _ = writeln!(
        io::stdout(),
        "listening on {}\nHost key: {}\nJoin with: {line}{}",
        entrance.listening(),
        entrance.fingerprint(),
        caveat.unwrap_or_default()
    );

    signals.stop().await;
    tracing::info!("stopping");
    entrance.close("The gateway is stopping. Connect again later to take up your match.").await;
    Ok(())
}

/// The credential of this machine's own server is never shown to another.
fn find_credential(server: &Address, given: Option<CredentialFile>) -> Result<Option<Credential>> {
    if let Some(file) = given {
        return Ok(Some(file.read()?));
    }
    ensure!(
        server.reach() == Reach::ThisMachine,
        "A gateway to another machine needs its server's credential: copy gateway.credential from \
         the server's data directory, and pass --credential FILE."
    );
    let usual = CredentialFile::usual().filter(|file| file.0.exists());
    Ok(usual.map(|file| file.read()).transpose()?)
}
