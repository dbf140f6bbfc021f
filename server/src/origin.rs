//! Where a connection comes from.

use std::fmt;
use std::net::IpAddr;

use ipnet::Ipv6Net;
use ironwake_shared::protocol::PeerAddress;

/// The length of the IPv6 prefix that one subscriber gets.
pub(crate) const SUBSCRIBER_PREFIX: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The program that embeds the server.
    InProcess,
    Network(PeerAddress),
    /// Somebody whom a gateway with a valid credential has referred.
    Visitor {
        address: PeerAddress,
        /// Whether the gateway is on this machine, so that its loopback is ours.
        is_gateway_here: bool,
    },
}

/// What limits per address count: an IPv4 address, the IPv6 /64 that one subscriber gets, or all
/// of a tunnel's peers together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source(PeerAddress);

impl Origin {
    #[cfg(test)]
    pub(crate) fn network(ip: IpAddr) -> Self {
        Self::Network(ip.into())
    }

    /// The visitor at `address`, of a gateway at this origin.
    pub(crate) fn visitor(self, address: PeerAddress) -> Self {
        // It was read from the wire, so it may not be in its canonical form.
        let address = address.ip().map_or(address, PeerAddress::from);
        Self::Visitor { address, is_gateway_here: self.is_this_machine() }
    }

    /// The address that bans and limits go by. Only the server's owner has none.
    pub(crate) fn address(self) -> Option<PeerAddress> {
        match self {
            Self::InProcess => None,
            Self::Network(address) | Self::Visitor { address, .. } => Some(address),
        }
    }

    pub(crate) fn is_loopback(self) -> bool {
        matches!(self.address(), Some(PeerAddress::Ip(ip)) if ip.is_loopback())
    }

    /// Whether it may learn this server's private addresses. A carrier's shared range does not
    /// count, since strangers are on it.
    pub(crate) fn is_on_own_network(self) -> bool {
        let address = match self {
            Self::InProcess => return true,
            Self::Visitor { is_gateway_here: false, .. } => return false,
            Self::Network(address) | Self::Visitor { address, .. } => address,
        };
        address.ip().is_some_and(|ip| match ip {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
            IpAddr::V6(ip) => {
                ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local()
            }
        })
    }

    pub(crate) fn is_this_machine(self) -> bool {
        match self {
            Self::InProcess => true,
            Self::Network(_) => self.is_loopback(),
            Self::Visitor { is_gateway_here, .. } => is_gateway_here && self.is_loopback(),
        }
    }
}

impl From<PeerAddress> for Source {
    fn from(address: PeerAddress) -> Self {
        Self(match address.ip() {
            Some(IpAddr::V6(ip)) => Ipv6Net::new_assert(ip, SUBSCRIBER_PREFIX).network().into(),
            _ => address,
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InProcess => f.write_str("in-process"),
            Self::Network(address) => address.fmt(f),
            Self::Visitor { address, .. } => write!(f, "{address} (by gateway)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn source(ip: &str, limits: &Limits) -> Option<Source> {
        limits.source_of(Origin::network(ip.parse().unwrap()))
    }

    #[test]
    fn one_subscriber_is_one_source() {
        let limits = Limits::default();
        assert_eq!(source("2001:db8::1", &limits), source("2001:db8::ffff:2", &limits));
        assert_ne!(source("2001:db8::1", &limits), source("2001:db8:0:1::1", &limits));
        assert_eq!(source("::ffff:192.0.2.1", &limits), source("192.0.2.1", &limits));
        assert_ne!(source("::ffff:192.0.2.1", &limits), source("::ffff:192.0.2.2", &limits));
    }

    #[test]
    fn a_visitor_is_on_this_machine_only_if_their_gateway_is_too() {
        let [here, far] = [[127, 0, 0, 1], [192, 0, 2, 1]].map(PeerAddress::from);
        assert!(Origin::InProcess.visitor(here).is_this_machine());
        assert!(!Origin::InProcess.visitor(far).is_this_machine());
        assert!(!Origin::Network(far).visitor(here).is_this_machine());
    }

    #[test]
    fn a_tunnels_peers_are_one_far_address_with_no_exemption() {
        let native = Origin::Network(PeerAddress::Tunnel);
        let visitor = Origin::InProcess.visitor(PeerAddress::Tunnel);
        for origin in [native, visitor] {
            assert!(!origin.is_this_machine() && !origin.is_on_own_network());
            assert_eq!(Limits::default().source_of(origin), Some(PeerAddress::Tunnel.into()));
            assert!(origin.to_string().starts_with("by tunnel"));
        }
    }

    #[test]
    fn the_own_network_is_the_private_ranges_as_seen_from_this_machine() {
        let origin = |ip: &str| Origin::network(ip.parse().unwrap());
        for ip in ["127.0.0.1", "::ffff:10.0.0.2", "169.254.0.2", "fd00::2", "fe80::2"] {
            assert!(origin(ip).is_on_own_network(), "{ip}");
        }
        for ip in ["192.0.2.1", "100.64.0.2", "2001:db8::2"] {
            assert!(!origin(ip).is_on_own_network(), "{ip}");
        }
        assert!(Origin::InProcess.visitor([10, 0, 0, 2].into()).is_on_own_network());
        assert!(!origin("192.0.2.1").visitor([10, 0, 0, 2].into()).is_on_own_network());
    }

    #[test]
    fn loopback_is_exempt_unless_the_host_says_otherwise() {
        assert_eq!(source("::1", &Limits::default()), None);
        assert!(source("::1", &Limits { exempt_loopback: false, ..Limits::default() }).is_some());
    }
}
