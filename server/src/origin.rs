//! Where a connection comes from.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use ipnet::Ipv6Net;
use ironwake_shared::protocol::{Address, Reach};

/// The length of the IPv6 prefix that one subscriber gets.
pub(crate) const SUBSCRIBER_PREFIX: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The program that embeds the server.
    InProcess,
    Network(IpAddr),
    /// Somebody whom a gateway with a valid credential has referred.
    Visitor {
        ip: IpAddr,
        /// Whether the gateway is on this machine, so that its loopback is ours.
        is_gateway_here: bool,
    },
}

/// What limits per address count: an IPv4 address, or the IPv6 /64 that one subscriber gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source(IpAddr);

impl Origin {
    /// A dual-stack listener reports IPv4 peers as mapped IPv6 addresses; this undoes that.
    pub(crate) fn network(ip: IpAddr) -> Self {
        Self::Network(ip.to_canonical())
    }

    /// The visitor at `ip`, of a gateway at this origin.
    pub(crate) fn visitor(self, ip: IpAddr) -> Self {
        Self::Visitor { ip: ip.to_canonical(), is_gateway_here: self.is_this_machine() }
    }

    /// The address that bans and limits go by. The server's owner has none.
    pub(crate) fn ip(self) -> Option<IpAddr> {
        match self {
            Self::InProcess => None,
            Self::Network(ip) | Self::Visitor { ip, .. } => Some(ip),
        }
    }

    /// Whether it may learn this server's private addresses, and ask its owner for a seat.
    pub(crate) fn is_on_own_network(self) -> bool {
        self.ip().is_none_or(|ip| Address::from(SocketAddr::new(ip, 0)).reach() != Reach::Anywhere)
    }

    pub(crate) fn is_this_machine(self) -> bool {
        match self {
            Self::InProcess => true,
            Self::Network(ip) => ip.is_loopback(),
            Self::Visitor { ip, is_gateway_here } => is_gateway_here && ip.is_loopback(),
        }
    }
}

impl From<IpAddr> for Source {
    fn from(ip: IpAddr) -> Self {
        match ip {
            IpAddr::V4(_) => Self(ip),
            IpAddr::V6(ip) => Self(Ipv6Net::new_assert(ip, SUBSCRIBER_PREFIX).network().into()),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InProcess => f.write_str("in-process"),
            Self::Network(ip) => ip.fmt(f),
            Self::Visitor { ip, .. } => write!(f, "{ip} (by gateway)"),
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
        let [here, far] = [[127, 0, 0, 1], [192, 0, 2, 1]].map(IpAddr::from);
        assert!(Origin::InProcess.visitor(here).is_this_machine());
        assert!(!Origin::InProcess.visitor(far).is_this_machine());
        assert!(!Origin::network(far).visitor(here).is_this_machine());
    }

    #[test]
    fn loopback_is_exempt_unless_the_host_says_otherwise() {
        assert_eq!(source("::1", &Limits::default()), None);
        assert!(source("::1", &Limits { exempt_loopback: false, ..Limits::default() }).is_some());
    }
}
