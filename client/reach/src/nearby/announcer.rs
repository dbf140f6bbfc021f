//! Telling the listener's networks about it.

use std::net::SocketAddr;

use ironwake_shared::reach::Announcement;
use tokio::sync::watch;

use super::daemon::Daemon;
use super::record;

/// Announces whatever is `wanted`, until that channel closes. No socket is open in between.
pub(crate) async fn announce(
    listening: SocketAddr,
    mut wanted: watch::Receiver<Option<Announcement>>,
) {
    let mut daemon = None;
    while wanted.changed().await.is_ok() {
        let announcement = wanted.borrow_and_update().clone();
        match announcement {
            // Invites work without it, so a failure only waits for the next change.
            Some(announcement) => daemon = register(daemon, listening, &announcement).ok(),
            None => withdraw(daemon.take()).await,
        }
    }
    withdraw(daemon).await;
}

fn register(
    running: Option<Daemon>,
    listening: SocketAddr,
    announcement: &Announcement,
) -> mdns_sd::Result<Daemon> {
    let daemon = running.map_or_else(|| Daemon::start(listening), Ok)?;
    daemon.register(record::encode(announcement, listening)?)?;
    Ok(daemon)
}

async fn withdraw(daemon: Option<Daemon>) {
    if let Some(daemon) = daemon {
        daemon.stop().await;
    }
}
