//! What `ironwake serve` takes beyond the flags and config keys of `ironwake-server`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use ironwake_gateway::{Certificate, HttpOptions, Proxy};
use ironwake_server::cli::Extension;
use ironwake_shared::protocol::{Address, Listen};
use ironwake_tui::connect::HostAndPort;
use serde::{Deserialize, Serialize};

#[derive(Debug, Args)]
#[group(id = "serve")]
pub(super) struct Flags {
    /// What the port answers [default: native,ssh,web,websocket]
    #[arg(long, value_name = "LIST", env = "IRONWAKE_PROTOCOLS", value_delimiter = ',')]
    protocols: Option<Vec<Protocol>>,
    /// Also open a port only for ssh: PORT, IP or IP:PORT (usually 7722)
    #[arg(long, value_name = "ADDR", env = "IRONWAKE_SSH")]
    ssh: Option<Listen>,
    /// Also open a port only for bots: PORT (local network only), IP or IP:PORT (usually 7744)
    #[arg(long, value_name = "ADDR", env = "IRONWAKE_WEBSOCKET")]
    websocket: Option<Listen>,
    /// Take bots from the internet on the main port, although their tokens are not encrypted
    #[arg(
        long,
        env = "IRONWAKE_PUBLIC_WEBSOCKET",
        value_name = "on|off",
        hide_possible_values = true
    )]
    #[arg(value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "on")]
    public_websocket: Option<bool>,
    /// A PEM certificate, with which the port answers HTTPS
    #[arg(long, value_name = "FILE", env = "IRONWAKE_CERTIFICATE")]
    certificate: Option<PathBuf>,
    /// That certificate's private key, as PEM
    #[arg(long, value_name = "FILE", env = "IRONWAKE_KEY")]
    key: Option<PathBuf>,
    /// The addresses or ranges of proxies whose forwarded addresses count for bans and limits
    #[arg(long, value_name = "LIST", env = "IRONWAKE_TRUSTED_PROXIES", value_delimiter = ',')]
    trusted_proxies: Option<Vec<Proxy>>,
    /// Where a proxy serves the page, for the links in rooms: https://HOST
    #[arg(long, value_name = "URL", env = "IRONWAKE_PUBLIC_URL")]
    public_url: Option<String>,
    /// Ask the router to let players in from the internet, and give out a public IPv6 address
    #[arg(long, env = "IRONWAKE_INTERNET", value_name = "on|off", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "on")]
    internet: Option<bool>,
    /// Let players in through that machine's `bore server`, with any secret in IRONWAKE_TUNNEL_SECRET
    #[arg(long, value_name = "HOST[:PORT]", env = "IRONWAKE_TUNNEL")]
    tunnel: Option<HostAndPort>,
    /// Whether to appear in the lists of players on this network [default: on]
    #[arg(long, env = "IRONWAKE_NEARBY", value_name = "on|off", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    nearby: Option<bool>,
    /// What those lists call this server [default: Ironwake]
    #[arg(long, env = "IRONWAKE_SERVER_NAME")]
    name: Option<String>,
    /// The directory for the ssh host key and the visitors [default: `gateway` in the data directory, or beside the default one]
    #[arg(long, value_name = "DIR", env = "IRONWAKE_GATEWAY")]
    gateway: Option<PathBuf>,
}

/// The config file's `[serve]` table, whose keys are named as the flags are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Options {
    pub(super) protocols: Vec<Protocol>,
    pub(super) ssh: Option<Listen>,
    pub(super) websocket: Option<Listen>,
    pub(super) public_websocket: bool,
    pub(super) certificate: Option<PathBuf>,
    pub(super) key: Option<PathBuf>,
    pub(super) trusted_proxies: Vec<Proxy>,
    pub(super) public_url: Option<String>,
    pub(super) internet: bool,
    pub(super) tunnel: Option<HostAndPort>,
    pub(super) nearby: bool,
    pub(super) name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum Protocol {
    Native,
    Ssh,
    Web,
    Websocket,
}

impl Options {
    /// Whether the main port answers `protocol`.
    pub(super) fn answers(&self, protocol: Protocol) -> bool {
        self.protocols.contains(&protocol)
    }

    /// What the main port answers over HTTP.
    pub(super) fn http(&self) -> Result<HttpOptions> {
        let certificate = match (&self.certificate, &self.key) {
            (Some(chain), Some(key)) => Some(Certificate::load(chain, key)?),
            (None, None) => None,
            _ => bail!("HTTPS takes both --certificate and --key."),
        };
        let public_url = self.public_url.as_ref().map(|url| url.trim().trim_end_matches('/'));
        if let Some(url) = public_url {
            let site = url.strip_prefix("https://").or(url.strip_prefix("http://"));
            let is_site = site.is_some_and(|site| site.parse::<Address>().is_ok());
            ensure!(is_site, "--public-url reads https://HOST or https://HOST:PORT, with no path.");
        }
        Ok(HttpOptions {
            page: self.answers(Protocol::Web),
            rank: self.answers(Protocol::Web),
            bots: self.answers(Protocol::Websocket),
            public_bots: self.public_websocket,
            certificate,
            trusted_proxies: self.trusted_proxies.clone(),
            public_url: public_url.map(Into::into),
        })
    }

    /// Whether any port answers more than the game's own protocol.
    pub(super) fn needs_gateway(&self) -> bool {
        let has_own_port = self.ssh.or(self.websocket).is_some();
        has_own_port || self.protocols.iter().any(|&it| it != Protocol::Native)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            protocols: Protocol::value_variants().into(),
            ssh: None,
            websocket: None,
            public_websocket: false,
            certificate: None,
            key: None,
            trusted_proxies: Vec::new(),
            public_url: None,
            internet: false,
            tunnel: None,
            nearby: true,
            name: "Ironwake".into(),
        }
    }
}

impl Extension for Flags {
    type Options = Options;

    const HAS_GATEWAY: bool = true;

    fn gather(&self, file: Options) -> Options {
        Options {
            protocols: self.protocols.clone().unwrap_or(file.protocols),
            ssh: self.ssh.or(file.ssh),
            websocket: self.websocket.or(file.websocket),
            public_websocket: self.public_websocket.unwrap_or(file.public_websocket),
            certificate: self.certificate.clone().or(file.certificate),
            key: self.key.clone().or(file.key),
            trusted_proxies: self.trusted_proxies.clone().unwrap_or(file.trusted_proxies),
            public_url: self.public_url.clone().or(file.public_url),
            internet: self.internet.unwrap_or(file.internet),
            tunnel: self.tunnel.clone().or(file.tunnel),
            nearby: self.nearby.unwrap_or(file.nearby),
            name: self.name.clone().unwrap_or(file.name),
        }
    }

    fn gateway_dir(&self) -> Option<&Path> {
        self.gateway.as_deref()
    }
}
