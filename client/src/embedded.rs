//! The servers that a profile runs for itself, each with its own data.

use std::net::SocketAddr;
use std::path::Path;

use anyhow::Context;
use ironwake_connection::link::{Route, SshEndpoint};
use ironwake_gateway::{self as gateway, Gateway, GatewayState, HostKey, HttpOptions, Upstream};
use ironwake_server::{Config, Server};
use ironwake_shared::protocol::{Address, DEFAULT_PORT, Listen};
use ironwake_shared::reach::ReachStatus;
use ironwake_tui::connect::{HostAndPort, Internet};

use crate::password;
use crate::profile::Profile;
use crate::reach::Publisher;

/// A server inside this process.
pub(crate) struct Embedded {
    server: Server,
    listening: Option<SocketAddr>,
    gateway: Option<Gateway>,
    /// The port that is only for ssh, if one was asked for.
    ssh_listening: Option<SocketAddr>,
    /// Why nobody can come in over ssh, in words for the host.
    ssh_failure: Option<String>,
    advertise: Option<HostAndPort>,
    publisher: Option<Publisher>,
}

impl Embedded {
    /// The server for matches against the computer, which opens no port.
    pub(crate) async fn offline(profile: &Profile, seed: Option<u64>) -> anyhow::Result<Self> {
        let mut config = Config::new(profile.directory().join("offline"));
        config.seed = seed;
        Ok(Self::new(Server::start(config).await?, None))
    }

    fn new(server: Server, advertise: Option<HostAndPort>) -> Self {
        Self {
            server,
            listening: None,
            gateway: None,
            ssh_listening: None,
            ssh_failure: None,
            advertise,
            publisher: None,
        }
    }

    /// The server for matches with friends, whose port answers ssh and browsers too.
    pub(crate) async fn hosted(
        profile: &Profile,
        listen: Option<Listen>,
        ssh: Option<Listen>,
        advertise: Option<HostAndPort>,
    ) -> anyhow::Result<Self> {
        let mut config = Config::private(
            profile.directory().join("hosted"),
            password::from_environment().as_deref(),
        );
        let home = profile.directory().ancestors().nth(2).context("The profile has no home.")?;
        let settings = gateway::Config::load(&home.join(gateway::DIRECTORY));
        if let Ok(settings) = &settings {
            settings.raise_server_limits(&mut config.limits);
        }
        let mut hosted = Self::new(Server::start(config).await?, advertise);
        let opened = hosted.listen(profile, listen).and_then(|()| {
            match settings.and_then(|settings| hosted.open_gateway(profile, home, ssh, settings)) {
                Err(error) if ssh.is_none() => {
                    hosted.ssh_failure =
                        Some(format!("Friends cannot join over ssh or in a browser. {error:#}"));
                    Ok(())
                }
                opened => opened,
            }
        });
        match opened {
            Ok(()) => {
                hosted.publish(profile.clone()).await;
                Ok(hosted)
            }
            Err(error) => {
                hosted.stop().await;
                Err(error)
            }
        }
    }

    fn listen(&mut self, profile: &Profile, listen: Option<Listen>) -> anyhow::Result<()> {
        let (ip, asked) =
            (listen.and_then(|it| it.ip), listen.map(|it| it.port.unwrap_or(DEFAULT_PORT)));
        let on = |port| self.server.listen(&Listen { ip, port: Some(port) });
        let address = first_free(asked, profile.hosting_port(), DEFAULT_PORT, on)?;
        // If it is not stored, the next hosting only risks another port.
        let _ = profile.set_hosting_port(address.port());
        self.listening = Some(address);
        Ok(())
    }

    async fn publish(&mut self, profile: Profile) {
        let Some(listening) = self.listening else { return };
        let keep_tunnel_port = move |status: &ReachStatus| {
            // If it is not stored, the next tunnel only risks another port.
            let _ = status.tunnel.address().map(|it| profile.set_tunnel_port(it.port()));
        };
        let started =
            Publisher::start(&self.server, listening, self.advertised(), keep_tunnel_port);
        self.publisher = Some(started.await);
    }

    pub(crate) fn publisher(&self) -> Option<&Publisher> {
        self.publisher.as_ref()
    }

    pub(crate) fn open_to_internet(
        &mut self,
        internet: &Internet,
        profile: &Profile,
    ) -> anyhow::Result<()> {
        let Some(publisher) = &mut self.publisher else { return Ok(()) };
        Ok(publisher.open(&self.server, internet, profile.tunnel_port())?)
    }

    /// Visitors come through memory as the owner does, but the credential tells them apart.
    fn open_gateway(
        &mut self,
        profile: &Profile,
        home: &Path,
        ssh: Option<Listen>,
        settings: gateway::Config,
    ) -> anyhow::Result<()> {
        let address = self.advertised().or_else(|| self.server.address().cloned());
        let upstream = Upstream::in_process(&self.server, address);
        let state = GatewayState::open(upstream, &profile.directory().join(gateway::DIRECTORY))?;
        let key = HostKey::of_home(home, Some(profile.directory()))?;
        let gateway = Gateway::new(state, settings);
        gateway.answer_ssh(&self.server, &key);
        gateway.answer_http(&self.server, HttpOptions { page: true, ..HttpOptions::default() });
        if let Some(ssh) = ssh {
            // A port in `--advertise` is the server's.
            let advertised = |port| Address::parse_with_port(self.advertised()?.host(), port).ok();
            let on = |port| {
                gateway.listen_for_ssh(&Listen { port: Some(port), ..ssh }, &key, advertised)
            };
            let address = first_free(ssh.port, profile.ssh_port(), gateway::SSH_PORT, on)?;
            let _ = profile.set_ssh_port(address.port());
            self.ssh_listening = Some(address);
        }
        self.gateway = Some(gateway);
        Ok(())
    }

    /// The way in for friends who have only ssh, if it is open.
    pub(crate) fn ssh_endpoint(&self) -> Option<SshEndpoint> {
        self.gateway.as_ref()?.ssh_endpoint()
    }

    pub(crate) fn ssh_listening(&self) -> Option<SocketAddr> {
        self.ssh_listening
    }

    pub(crate) fn ssh_failure(&self) -> Option<&str> {
        self.ssh_failure.as_deref()
    }

    pub(crate) fn listening(&self) -> Option<SocketAddr> {
        self.listening
    }

    /// The address that the host wants in invites, if they named one.
    fn advertised(&self) -> Option<Address> {
        self.advertise.as_ref()?.or_port(self.listening?.port())
    }

    /// The owner's way in, which needs no port.
    pub(crate) fn route(&self) -> Route {
        Upstream::in_process(&self.server, self.listening.map(Address::from)).route
    }

    /// Waits until the server has ended by itself.
    pub(crate) async fn failed(&self) {
        self.server.failed().await;
    }

    pub(crate) async fn stop(self) {
        if let Some(gateway) = self.gateway {
            gateway
                .stop("The host has left. An unfinished match goes on when they host again.")
                .await;
        }
        self.server.stop().await;
        // Last, so that the goodbyes still get through.
        if let Some(publisher) = self.publisher {
            publisher.close().await;
        }
    }
}

/// Listens on the port that was `asked` for. Given the choice, it takes the `last` one, where
/// friends are trying to get back in; then the `usual` one, unless 0 was asked for; then any.
fn first_free<T, E>(
    asked: Option<u16>,
    last: Option<u16>,
    usual: u16,
    listen: impl Fn(u16) -> Result<T, E>,
) -> Result<T, E> {
    if let Some(port @ 1..) = asked {
        return listen(port);
    }
    let mut preferred = last.into_iter().chain(asked.is_none().then_some(usual));
    preferred.find_map(|port| listen(port).ok()).map_or_else(|| listen(0), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosting_prefers_the_last_port_then_the_usual_then_any() {
        let port = |asked, last, taken: &[u16]| {
            first_free(
                asked,
                last,
                7,
                |port| if taken.contains(&port) { Err(()) } else { Ok(port) },
            )
        };
        assert_eq!(port(None, Some(9), &[]), Ok(9));
        assert_eq!(port(None, Some(9), &[9]), Ok(7));
        assert_eq!(port(None, None, &[7]), Ok(0));
        assert_eq!(port(Some(0), Some(9), &[]), Ok(9));
        assert_eq!(port(Some(0), Some(9), &[9]), Ok(0));
        assert_eq!(port(Some(8), Some(9), &[8]), Err(()));
    }
}
