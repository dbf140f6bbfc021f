//! Where a connection comes from.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use crate::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The program that embeds the server.
    InProcess,
    Network(IpAddr),
}

/// What limits per address count: an IPv4 address, or the IPv6 /64 that one subscriber gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source(IpAddr);

impl Origin {
    /// A dual-stack listener reports IPv4 peers as mapped IPv6 addresses; this undoes that.
    pub(crate) fn network(ip: IpAddr) -> Self {
        Self::Network(ip.to_canonical())
    }

    pub(crate) fn is_this_machine(self) -> bool {
        match self {
            Self::InProcess => true,
            Self::Network(ip) => ip.is_loopback(),
        }
    }

    /// What this origin counts against, unless it is exempt.
    pub(crate) fn source(self, limits: &Limits) -> Option<Source> {
        match self {
            Self::InProcess => None,
            Self::Network(ip) if ip.is_loopback() && limits.exempt_loopback => None,
            Self::Network(ip @ IpAddr::V4(_)) => Some(Source(ip)),
            Self::Network(IpAddr::V6(ip)) => {
                Some(Source(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()))
            }
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InProcess => f.write_str("in-process"),
            Self::Network(ip) => ip.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(ip: &str, limits: &Limits) -> Option<Source> {
        Origin::network(ip.parse().unwrap()).source(limits)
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
    fn loopback_is_exempt_unless_the_host_says_otherwise() {
        assert_eq!(source("::1", &Limits::default()), None);
        assert!(source("::1", &Limits { exempt_loopback: false, ..Limits::default() }).is_some());
    }
}
