//! Telling the listener's networks about it.

use std::net::SocketAddr;
use std::time::Duration;

use ironwake_shared::reach::Announcement;
use tokio::sync::watch;
use tokio::time::timeout;

use super::daemon::Daemon;
use super::record;

/// A record is sent twice, a second apart, and listeners keep it for a second after that. A change
/// that follows sooner may be lost.
const PAUSE: Duration = Duration::from_millis(2500);

/// Announces whatever is `wanted`, until that channel closes. No socket is open in between.
pub(crate) async fn announce(
    listening: SocketAddr,
    mut wanted: watch::Receiver<Option<Announcement>>,
) {
    let mut daemon = None;
    while wanted.changed().await.is_ok() {
        let announcement = wanted.borrow_and_update().clone();
        if let Some(announcement) = announcement {
            // Invites work without it, so a failure only waits for the next change.
            daemon = register(daemon, listening, &announcement).ok();
            let _ = timeout(PAUSE, wanted.clone().wait_for(Option::is_none)).await;
        } else {
            withdraw(daemon.take()).await;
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
    daemon.0.register(record::encode(announcement, listening)?)?;
    Ok(daemon)
}

async fn withdraw(daemon: Option<Daemon>) {
    if let Some(daemon) = daemon {
        daemon.stop().await;
    }
}
