//! Why the router gives no way in.

use std::net::IpAddr;

use ironwake_shared::protocol::Reach;
use ironwake_shared::reach::Step;

use crate::local;

/// When the protocols fail in different ways, the greatest is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(super) enum RouterError {
    #[error("none found: check the network, and any VPN")]
    NotFound,
    #[error("not asked: the game listens on IPv6 only")]
    Ipv6Only,
    #[error("no answer: UPnP may be switched off")]
    NoAnswer,
    #[error("its answer made no sense")]
    Nonsense,
    #[error("it refused to open a port")]
    Refused,
    #[error("your port is still taken: this may last 2 minutes")]
    PortHeld,
    #[error("it has no public address: it may be behind another router")]
    Offline,
    #[error("it is behind a second router, which blocks the way in")]
    SecondRouter,
    #[error("your provider shares one address among many homes (CGNAT)")]
    CarrierNat,
}

impl RouterError {
    /// Checks that friends can connect to a router whose outside address is `ip`.
    pub(super) fn check_public(ip: IpAddr) -> Result<(), Self> {
        match (ip, local::reach(ip)) {
            // The ranges of RFC 6598 and of DS-Lite.
            (IpAddr::V4(ip), _) if matches!(ip.octets(), [100, 64..=127, ..] | [192, 0, 0, _]) => {
                Err(Self::CarrierNat)
            }
            _ if ip.is_unspecified() => Err(Self::Offline),
            (_, Reach::SameNetwork) => Err(Self::SecondRouter),
            (IpAddr::V4(ip), Reach::Anywhere) if matches!(ip.octets(), [1..224, ..]) => Ok(()),
            _ => Err(Self::Nonsense),
        }
    }
}

impl From<RouterError> for Step {
    fn from(error: RouterError) -> Self {
        Self::Failed(error.to_string().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outside_address_tells_what_is_in_the_way() {
        for (ip, verdict) in [
            ("203.0.113.9", Ok(())),
            ("100.128.0.1", Ok(())),
            ("100.127.0.1", Err(RouterError::CarrierNat)),
            ("192.0.0.2", Err(RouterError::CarrierNat)),
            ("198.19.0.2", Err(RouterError::SecondRouter)),
            ("192.168.0.2", Err(RouterError::SecondRouter)),
            ("0.0.0.0", Err(RouterError::Offline)),
            ("127.0.0.1", Err(RouterError::Nonsense)),
            ("255.255.255.255", Err(RouterError::Nonsense)),
        ] {
            assert_eq!(RouterError::check_public(ip.parse().unwrap()), verdict, "{ip}");
        }
    }
}
