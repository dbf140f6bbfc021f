//! `ironwake gateway`: ssh, WebSocket or both in front of a dedicated server.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ironwake_connection::link::Route;
use ironwake_connection::session::SshLine;
use ironwake_gateway::{Config, DIRECTORY, Gateway, GatewayState, HostKey, Upstream, websocket};
use ironwake_server::cli::say;
use ironwake_server::{CredentialFile, Signals};
use ironwake_shared::protocol::{Address, Credential, Listen, Pin, Reach};
use ironwake_tui::connect::HostAndPort;

use crate::profile;

/// What a gateway is to do.
#[derive(Debug)]
pub(crate) struct GatewayOptions {
    pub(crate) server: Address,
    pub(crate) pin: Option<Pin>,
    pub(crate) ssh: Option<Listen>,
    pub(crate) websocket: Option<Listen>,
    pub(crate) advertise: Option<HostAndPort>,
    pub(crate) data: Option<PathBuf>,
    pub(crate) credential: Option<CredentialFile>,
}

/// Serves visitors until the system asks for a stop. The server may come and go meanwhile.
pub(crate) fn run(options: GatewayOptions) -> Result<()> {
    let logger = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
    logger.log_internal_errors(false).init();
    crate::runtime::block_on(serve(options))
}

async fn serve(options: GatewayOptions) -> Result<()> {
    let GatewayOptions { server, pin, ssh, websocket, advertise, data, credential } = options;
    let mut signals = Signals::new()?;
    let credential = find_credential(&server, credential)?;
    let home = profile::home().filter(|_| data.is_none());
    let data = (data.or_else(|| Some(home.as_ref()?.join(DIRECTORY))))
        .context("There is no home directory to keep the gateway's keys in: pass --data DIR.")?;
    let config = Config::load(&data)?;
    let state =
        GatewayState::open(Upstream { route: Route::Tcp(server.into()), pin, credential }, &data)?;
    let gateway = Gateway::new(state, config);
    let advertised = |port| advertise.as_ref()?.or_port(port);
    let mut lines = Vec::new();
    if let Some(at) = &ssh {
        let key =
            home.map_or_else(|| HostKey::within(&data), |home| HostKey::of_home(&home, None))?;
        lines.push(format!("listening on {}", gateway.listen_for_ssh(at, &key, advertised)?));
        lines.push(format!("Host key: {}", key.fingerprint()));
        let address = gateway.ssh_endpoint().and_then(|it| it.separate);
        lines.extend(address.map(|address| format!("Join with: {}", ssh_command(&address))));
    }
    if let Some(at) = &websocket {
        let bound = gateway.listen_for_bots(at)?;
        let known =
            advertised(bound.port()).unwrap_or_else(|| ironwake_server::reachable_address(bound));
        // One advertised port cannot be both, and is ssh's.
        let port = if ssh.is_some() { bound.port() } else { known.port() };
        lines.push(format!("listening on {bound}"));
        lines.push(format!("Bots connect to: {}", bot_url(&known, port)));
    }
    say(&lines.join("\n"));

    signals.stop().await;
    tracing::info!("stopping");
    gateway.stop("The gateway is stopping. Connect again later to take up your match.").await;
    Ok(())
}

/// The command that leads to the lobby, with any warning of how far it works.
pub(crate) fn ssh_command(address: &Address) -> String {
    format!("{}{}", SshLine { gateway: address.clone(), room: None }, caveat(address))
}

/// Likewise for the URL that bots connect to.
pub(crate) fn bot_url(known: &Address, port: u16) -> String {
    let (host, path, caveat) = (known.host(), websocket::PATH, caveat(known));
    let host = if host.contains(':') { format!("[{host}]") } else { host.to_owned() };
    format!("ws://{host}:{port}{path}{caveat}")
}

fn caveat(address: &Address) -> String {
    address.reach().caveat().map(|caveat| format!(" ({caveat})")).unwrap_or_default()
}

/// The credential of this machine's own server is never shown to another.
fn find_credential(server: &Address, given: Option<CredentialFile>) -> Result<Credential> {
    if let Some(file) = given {
        return Ok(file.read()?);
    }
    ensure!(
        server.reach() == Reach::ThisMachine,
        "A gateway to another machine needs its server's credential: copy gateway.credential from \
         the server's data directory, and pass --credential FILE."
    );
    let usual = CredentialFile::usual().filter(|file| file.0.exists());
    let usual = usual.context(
        "A gateway needs its server's credential: start the server first, and if it has a --data \
         directory, pass --credential with the gateway.credential there.",
    )?;
    Ok(usual.read()?)
}
