//! This machine's own addresses.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use ironwake_server::reachable_address;
use ironwake_shared::protocol::{Address, Reach};
use netdev::Interface;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use crate::status::Status;

/// How often to look for a changed address.
pub(crate) const POLL: Duration = Duration::from_secs(2);

/// Keeps the address on the host's own network current.
pub(crate) async fn watch(listening: SocketAddr, status: Status) {
    loop {
        sleep(POLL).await;
        if let Ok(local) = spawn_blocking(move || reachable_address(listening)).await {
            status.update(|status| status.local = local);
        }
    }
}

/// The interfaces that are connected, with their routes and address flags.
pub(crate) async fn interfaces() -> Vec<Interface> {
    let all = spawn_blocking(netdev::get_interfaces).await.unwrap_or_default();
    all.into_iter().filter(Interface::is_running).collect()
}

/// Whether another machine can connect through `ip` to a listener at `listening`.
pub(crate) fn covers(listening: SocketAddr, ip: IpAddr) -> bool {
    let accepts = match listening.ip().to_canonical() {
        // Our IPv6 listeners accept IPv4 too.
        any if any.is_unspecified() => any.is_ipv6() || ip.is_ipv4(),
        only => only == ip,
    };
    accepts && !ip.is_loopback()
}

/// Whether only this machine can connect to a listener at `listening`.
pub(crate) fn is_loopback(listening: SocketAddr) -> bool {
    listening.ip().to_canonical().is_loopback()
}

/// Who can use `ip`.
pub(crate) fn reach(ip: IpAddr) -> Reach {
    Address::from(SocketAddr::new(ip, 0)).reach()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listener_covers_its_own_address_or_its_families_but_never_loopback() {
        let ips = ["127.0.0.1", "::1", "10.0.0.1", "10.0.0.2", "fd00::1"];
        for (listening, covered) in [
            ("[::]:1", &ips[2..]),
            ("0.0.0.0:1", &ips[2..4]),
            ("10.0.0.1:1", &ips[2..3]),
            ("127.0.0.1:1", &[]),
        ] {
            let is_covered = |ip: &&str| covers(listening.parse().unwrap(), ip.parse().unwrap());
            assert_eq!(Vec::from_iter(ips.into_iter().filter(is_covered)), covered);
        }
    }
}
