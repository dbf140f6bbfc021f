//! Finding a public IPv6 address, which needs no port mapping.

use std::net::{Ipv6Addr, SocketAddr};

use ironwake_shared::reach::Step;
use netdev::Interface;
use tokio::time::sleep;

use crate::local::{self, POLL};
use crate::status::Status;

/// Keeps the `ipv6` step current.
pub(crate) async fn watch(listening: SocketAddr, status: Status) {
    loop {
        let step = step(listening, &local::interfaces().await);
        status.update(|status| status.ipv6 = step);
        sleep(2 * POLL).await;
    }
}

fn step(listening: SocketAddr, interfaces: &[Interface]) -> Step {
    if listening.is_ipv4() {
        return Step::Failed("the game listens on IPv4 only".into());
    }
    let addresses = interfaces.iter().flat_map(|interface| {
        let flagged = interface.ipv6.iter().zip(&interface.ipv6_addr_flags);
        flagged.map(|(network, flags)| (network.addr(), flags, interface.default))
    });
    let best = addresses
        .filter(|&(ip, ..)| is_public(ip) && local::covers(listening, ip.into()))
        .filter(|(_, flags, _)| !flags.tentative && !flags.duplicated)
        // A temporary address is replaced within a day, and the invite would stop working.
        .min_by_key(|&(ip, flags, is_default)| {
            (flags.deprecated, !is_default, flags.temporary, ip)
        });
    match best {
        Some((ip, ..)) => Step::Open(
            SocketAddr::from((ip, listening.port())).into(),
            "added an address, which your router may still block".into(),
        ),
        None => Step::Failed("this machine has no public address".into()),
    }
}

/// Whether `ip` is in 2000::/3, from which all public addresses are assigned.
fn is_public(ip: Ipv6Addr) -> bool {
    matches!(ip.segments(), [0x2000..=0x3fff, ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stable_public_address_is_preferred() {
        let mut wifi = Interface::dummy();
        let networks = ["fd00::1/64", "2001:db8::1/64", "2001:db8::2/64", "2001:db8::3/64"];
        wifi.ipv6 = networks.map(|network| network.parse().unwrap()).into();
        wifi.ipv6_addr_flags = vec![Default::default(); 4];
        wifi.ipv6_addr_flags[1].temporary = true;
        wifi.ipv6_addr_flags[2].tentative = true;
        let chosen = |listening: &str| {
            let step = step(listening.parse().unwrap(), std::slice::from_ref(&wifi));
            step.address().map(ToString::to_string)
        };
        assert_eq!(chosen("[::]:9").unwrap(), "[2001:db8::3]:9");
        assert_eq!(chosen("[2001:db8::1]:9").unwrap(), "[2001:db8::1]:9");
        assert_eq!((chosen("[fd00::1]:9"), chosen("0.0.0.0:9")), (None, None));
    }
}
