//! `ironwake serve`: the dedicated server and its gateway, in one process and on one port.

mod directions;
mod options;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use ironwake_gateway::{
    Config, Gateway, GatewayState, HostKey, SSH_PORT, Upstream, WEBSOCKET_PORT,
};
use ironwake_server::cli::{self, Dedicated, say};
use ironwake_server::write_atomic;
use ironwake_shared::protocol::{Address, Web};
use ironwake_shared::reach::{Listing, ReachStatus};
use ironwake_tui::connect::Internet;

use self::directions::Directions;
use self::options::{Flags, Protocol};
use crate::profile;
use crate::reach::{Publisher, changed_steps};

/// In the data directory: the tunnel's last port, which players' invites and bookmarks carry.
const TUNNEL_PORT_FILE: &str = "tunnel_port";

#[derive(Debug, Args)]
pub(crate) struct ServeArgs {
    #[command(flatten)]
    server: cli::Flags,
    #[command(flatten)]
    own: Flags,
    #[command(subcommand)]
    command: Option<cli::Command>,
}

pub(crate) fn run(ServeArgs { server, own, command }: ServeArgs) -> Result<()> {
    cli::run(&server, command, &own, serve)
}

async fn serve(mut dedicated: Dedicated<'_, Flags>) -> Result<()> {
    let options = dedicated.options().clone();
    if !options.answers(Protocol::Native) {
        dedicated.server.set_handler(ironwake_server::Protocol::Native, None);
    }
    // Before the port opens, so that nobody who is waiting for it is turned away.
    let opened = options.needs_gateway().then(|| open_gateway(&dedicated)).transpose()?;
    let listening = dedicated.listen()?;
    opened.iter().flat_map(|it| &it.lines).for_each(|line| say(line));

    let (server, port_file) = (&dedicated.server, dedicated.data_dir().join(TUNNEL_PORT_FILE));
    let (pin, last_port) = (server.fingerprint().pin(), read_port(&port_file));
    let directions = Directions {
        options: options.clone(),
        pin,
        own_address: ironwake_server::reachable_address(listening),
        web: opened.as_ref().and_then(|it| it.web.clone()),
        ssh_port: opened.as_ref().and_then(|it| it.gateway.ssh_endpoint()?.separate),
        bot_port: opened.as_ref().and_then(|it| it.bot_port.clone()),
    };
    let mut last = None;
    let on_change = move |status: &ReachStatus| {
        report(last.as_ref(), status, &directions, &port_file);
        last = Some(status.clone());
    };
    let mut publisher =
        Publisher::start(server, listening, dedicated.advertised(), on_change).await;
    say(&format!("Key pin: {pin}"));
    if let Some(ssh) = opened.as_ref().and_then(|it| it.gateway.ssh_endpoint()) {
        say(&format!("Host key: {}", ssh.fingerprint));
    }
    // Only the game itself can join from the list.
    let is_listed = options.nearby && options.answers(Protocol::Native);
    publisher.announce(is_listed.then(|| (options.name.into(), Listing::Server)));
    let internet = Internet { router: options.internet, tunnel: options.tunnel };
    publisher.open(server, &internet, last_port)?;

    let outcome = dedicated.run(listening).await;
    if let Some(opened) = opened {
        opened
            .gateway
            .stop("The server is stopping. Connect again later to take up your match.")
            .await;
    }
    dedicated.server.stop().await;
    // Last, so that the goodbyes still get through.
    publisher.close().await;
    outcome
}

/// A gateway that answers what the options ask for.
struct OpenGateway {
    gateway: Gateway,
    web: Option<Web>,
    /// Where bots reach a port of their own.
    bot_port: Option<Address>,
    /// What to tell the host.
    lines: Vec<String>,
}

fn open_gateway(dedicated: &Dedicated<Flags>) -> Result<OpenGateway> {
    let (server, options) = (&dedicated.server, dedicated.options());
    let directory =
        dedicated.gateway_dir().context("Name the gateway's directory with --gateway.")?;
    let state =
        GatewayState::open(Upstream::in_process(server, dedicated.advertised()), directory)?;
    let gateway = Gateway::new(state, Config::load(directory)?);
    let mut lines = vec![format!("Gateway files: {}", std::path::absolute(directory)?.display())];
    // A port in `--advertise` is the main one.
    let advertised = |port| Address::parse_with_port(dedicated.advertised()?.host(), port).ok();

    if options.answers(Protocol::Ssh) || options.ssh.is_some() {
        let key = match profile::home() {
            Some(home) if home.join(ironwake_gateway::DIRECTORY) == directory => {
                HostKey::of_home(&home, None)?
            }
            _ => HostKey::within(directory)?,
        };
        if options.answers(Protocol::Ssh) {
            gateway.answer_ssh(server, &key);
        }
        if let Some(at) = options.ssh {
            let bound = gateway.listen_for_ssh(&at.or_port(SSH_PORT), &key, advertised)?;
            lines.push(format!("ssh: listening on {bound}"));
        }
    }
    let http = Some(options.http()?).filter(|http| http.page || http.bots);
    let web = http.and_then(|http| gateway.answer_http(server, http));
    let mut bot_port = None;
    if let Some(at) = options.websocket {
        let bound = gateway.listen_for_bots(&at.or_port(WEBSOCKET_PORT))?;
        lines.push(format!("websocket: listening on {bound}"));
        let public = advertised(bound.port()).filter(|_| at.ip.is_some_and(|ip| !ip.is_loopback()));
        bot_port = public.or_else(|| Some(ironwake_server::reachable_address(bound)));
    }
    Ok(OpenGateway { gateway, web, bot_port, lines })
}

/// Prints what has changed since the `last` status, and keeps a tunnel's new port in `port_file`.
fn report(
    last: Option<&ReachStatus>,
    status: &ReachStatus,
    directions: &Directions,
    port_file: &Path,
) {
    let port = status.tunnel.address().map(Address::port);
    if let Some(port) = port.filter(|&port| read_port(port_file) != Some(port))
        && let Err(error) = write_atomic(port_file, format!("{port}\n").as_bytes())
    {
        tracing::warn!(%error, "cannot keep the tunnel's port, so a restart may change it");
    }
    let mut lines = changed_steps(last, status);
    if last.is_none_or(|last| last.addresses() != status.addresses()) {
        lines.extend(directions.lines(&status.addresses()));
    }
    lines.iter().for_each(|line| say(line));
}

/// A file that is missing or damaged only costs the tunnel its old port.
fn read_port(file: &Path) -> Option<u16> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}
