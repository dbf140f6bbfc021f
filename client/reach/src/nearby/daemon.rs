//! The thread that speaks multicast DNS.

use std::net::SocketAddr;

use mdns_sd::{IfKind, IfPredicate, ServiceDaemon};

use crate::local::{self, POLL};

/// A [`ServiceDaemon`] that stops when it is dropped.
pub(super) struct Daemon(pub(super) ServiceDaemon);

impl Daemon {
    /// Starts one on the interfaces that a listener at `listening` covers, now or later.
    pub(super) fn start(listening: SocketAddr) -> mdns_sd::Result<Self> {
        let daemon = Self(ServiceDaemon::new()?);
        let others = IfPredicate::new(move |interface| !local::covers(listening, interface.ip()));
        daemon.0.disable_interface(IfKind::Predicate(others))?;
        daemon.0.set_ip_check_interval(POLL.as_secs() as u32)?;
        Ok(daemon)
    }

    /// Withdraws its announcements, and waits until that has been sent.
    pub(super) async fn stop(self) {
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_async().await;
        }
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // It may have stopped already.
        let _ = self.0.shutdown();
    }
}
