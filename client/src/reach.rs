//! Making a server in this process known: to its own network, to the internet, and in its invites.

use std::env;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use ironwake_connection::link::Locator;
use ironwake_reach::{Browser, Reachability, TUNNEL_PORT, Tunnel};
use ironwake_server::{ListenError, Server};
use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Pin};
use ironwake_shared::reach::{Announcement, Listing, ReachStatus};
use ironwake_tui::connect::Internet;
use tokio::sync::watch;

/// Keeps a server's invites in step with the ways in that work.
pub(crate) struct Publisher {
    reachability: Reachability,
    pin: Pin,
    /// Where a tunnel forwards to, once one has been opened.
    tunnel_end: Option<SocketAddr>,
}

impl Publisher {
    /// Contacts nothing. Any `advertised` address stands in invites for this machine's own.
    /// `on_change` is called with each status, the first included.
    pub(crate) async fn start(
        server: &Server,
        listening: SocketAddr,
        advertised: Option<Address>,
        mut on_change: impl FnMut(&ReachStatus) + Send + 'static,
    ) -> Self {
        let reachability = Reachability::start(listening);
        let (mut statuses, advertiser) = (reachability.status(), server.advertiser());
        let mut addresses = move |statuses: &mut watch::Receiver<ReachStatus>| {
            let mut status = statuses.borrow_and_update().clone();
            status.local = advertised.clone().unwrap_or(status.local);
            on_change(&status);
            status.addresses()
        };
        // The first invite must not be made before this.
        advertiser.set(addresses(&mut statuses)).await;
        tokio::spawn(async move {
            while statuses.changed().await.is_ok() {
                advertiser.set(addresses(&mut statuses)).await;
            }
        });
        Self { reachability, pin: server.fingerprint().pin(), tunnel_end: None }
    }

    pub(crate) fn status(&self) -> watch::Receiver<ReachStatus> {
        self.reachability.status()
    }

    /// Tells this network the host's name and what it offers, or with `None` stops doing so.
    pub(crate) fn announce(&self, offer: Option<(Text, Listing)>) {
        let announcement =
            offer.map(|(name, listing)| Announcement { name, listing, pin: self.pin });
        self.reachability.announce(announcement);
    }

    /// Opens these ways in as well. A tunnel asks for its `last_port`, which old invites carry.
    pub(crate) fn open(
        &mut self,
        server: &Server,
        internet: &Internet,
        last_port: Option<u16>,
    ) -> Result<(), ListenError> {
        if internet.router {
            self.reachability.open_router();
        }
        if let Some(host) = internet.tunnel.as_ref().and_then(|it| it.or_port(TUNNEL_PORT)) {
            let forward_to = self.tunnel_end.map_or_else(|| server.listen_for_tunnel(), Ok)?;
            self.tunnel_end = Some(forward_to);
            let secret = env::var("IRONWAKE_TUNNEL_SECRET").ok().filter(|it| !it.is_empty());
            self.reachability.open_tunnel(Tunnel { host, secret, port: last_port, forward_to });
        }
        Ok(())
    }

    pub(crate) fn close_internet(&self) {
        self.reachability.close_internet();
    }

    /// Releases the router's mapping, and withdraws the announcement.
    pub(crate) async fn close(self) {
        self.reachability.close().await;
    }
}

/// A line for each step that says something new `now`.
pub(crate) fn changed_steps(before: Option<&ReachStatus>, now: &ReachStatus) -> Vec<String> {
    let steps = now.steps().into_iter();
    let changed = steps.filter(|step| before.is_none_or(|before| !before.steps().contains(step)));
    changed.filter_map(|(name, step)| Some(format!("{name}: {}", step.text()?))).collect()
}

/// The channel's next value. With no channel, or a closed one, that never comes.
pub(crate) async fn next_value<T: Clone>(values: Option<&mut watch::Receiver<T>>) -> T {
    if let Some(values) = values
        && values.changed().await.is_ok()
    {
        return values.borrow_and_update().clone();
    }
    std::future::pending().await
}

/// Finds a host on this network whose address has changed. It is silent until it is first asked.
pub(crate) fn locator() -> Locator {
    let browser = OnceLock::new();
    Arc::new(move |pin| {
        let hosts = browser.get_or_init(Browser::start).hosts().borrow().clone();
        let same = hosts.into_iter().filter(|host| host.announcement.pin == pin);
        same.flat_map(|host| Vec::from_iter(host.addresses.iter().cloned())).collect()
    })
}
