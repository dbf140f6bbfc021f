//! The handle that owns the background tasks.

use std::net::SocketAddr;
use std::time::Duration;

use ironwake_server::reachable_address;
use ironwake_shared::reach::{Announcement, ReachStatus, Step};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::status::Status;
use crate::{Tunnel, ipv6, local, nearby, router, tunnel};

/// How long a silent router may keep the player from leaving.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Opens the ways in to one listening port, and keeps them open.
///
/// Dropping it stops all its tasks. [`close`](Self::close) also releases the router's mapping.
#[derive(Debug)]
pub struct Reachability {
    listening: SocketAddr,
    status: Status,
    requests: Requests,
    /// Tasks that tidy up and end when `requests` is dropped.
    workers: JoinSet<()>,
    /// Tasks that have nothing to tidy up.
    _watchers: JoinSet<()>,
}

/// What the host has asked for.
#[derive(Debug, Default)]
struct Requests {
    announcement: watch::Sender<Option<Announcement>>,
    router: watch::Sender<bool>,
    tunnel: watch::Sender<Option<Tunnel>>,
}

impl Reachability {
    /// Starts to watch this machine's own addresses. It contacts nothing.
    pub fn start(listening: SocketAddr) -> Self {
        let status = Status::new(ReachStatus::new(reachable_address(listening)));
        let requests = Requests::default();
        let (mut workers, mut watchers) = (JoinSet::new(), JoinSet::new());
        watchers.spawn(tunnel::run(requests.tunnel.subscribe(), status.clone()));
        if !local::is_loopback(listening) {
            watchers.spawn(local::watch(listening, status.clone()));
            workers.spawn(nearby::announce(listening, requests.announcement.subscribe()));
            workers.spawn(open_internet(listening, requests.router.subscribe(), status.clone()));
        }
        Self { listening, status, requests, workers, _watchers: watchers }
    }

    /// The addresses, and how far each way in has come.
    pub fn status(&self) -> watch::Receiver<ReachStatus> {
        self.status.subscribe()
    }

    /// Replaces or withdraws what the listener's own networks are told.
    pub fn announce(&self, announcement: Option<Announcement>) {
        if *self.requests.announcement.borrow() != announcement {
            self.requests.announcement.send_replace(announcement);
        }
    }

    /// Asks the router for a port, and looks for a public IPv6 address. Later calls do nothing.
    pub fn open_router(&self) {
        let first = |trying: &str| {
            if local::is_loopback(self.listening) {
                Step::Failed("the game listens on this machine only".into())
            } else {
                Step::Trying(trying.into())
            }
        };
        self.status.update(|status| {
            if status.router == Step::Off {
                status.router = first("asking it to open a port");
                status.ipv6 = first("looking for a public address");
            }
        });
        self.requests.router.send_replace(true);
    }

    /// Opens `tunnel` in place of any other. Asking for the same one again does nothing.
    pub fn open_tunnel(&self, tunnel: Tunnel) {
        self.requests.tunnel.send_if_modified(|current| {
            let is_new = !current.as_ref().is_some_and(|current| current.is_same(&tunnel));
            if is_new {
                self.status.update(|status| status.tunnel = tunnel.trying());
                *current = Some(tunnel);
            }
            is_new
        });
    }

    /// Releases the router's mapping, closes the tunnel, and takes their addresses out of invites.
    pub fn close_internet(&self) {
        self.requests.router.send_replace(false);
        self.requests.tunnel.send_replace(None);
        self.status.update(|status| *status = ReachStatus::new(status.local.clone()));
    }

    /// Releases the router's mapping and withdraws the announcement, within a second.
    pub async fn close(self) {
        drop(self.requests);
        // A mapping that could not be released expires by itself.
        let _ = timeout(CLOSE_TIMEOUT, self.workers.join_all()).await;
    }
}

/// Keeps a mapping and an IPv6 address whenever they are `wanted`, until that channel closes.
async fn open_internet(listening: SocketAddr, mut wanted: watch::Receiver<bool>, status: Status) {
    let mut mapper = router::Mapper::new(listening, status.clone());
    while wanted.has_changed().is_ok() && wanted.wait_for(|&wanted| wanted).await.is_ok() {
        tokio::select! {
            biased;
            _ = wanted.wait_for(|&wanted| !wanted) => {}
            () = mapper.run() => {}
            () = ipv6::watch(listening, status.clone()) => {}
        }
        mapper.release().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_loopback_listener_says_once_why_it_stays_closed() {
        let reachability = Reachability::start("127.0.0.1:9".parse().unwrap());
        let mut status = reachability.status();
        reachability.open_router();
        let reason = Step::Failed("the game listens on this machine only".into());
        assert_eq!(status.borrow_and_update().router, reason);
        reachability.open_router();
        assert!(!status.has_changed().unwrap());
        assert!(reachability.workers.is_empty());
        reachability.close_internet();
        assert_eq!(status.borrow().router, Step::Off);
    }
}
