//! Which router to ask, if any.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};

use ironwake_shared::protocol::Reach;
use netdev::Interface;

use super::RouterError;
use crate::local;

/// How a listener is connected to the IPv4 internet.
pub(super) enum Route {
    /// Directly, at this address.
    Public(SocketAddr),
    /// Through a router.
    Behind { inside: SocketAddrV4, gateway: Ipv4Addr },
}

impl Route {
    pub(super) fn find(
        listening: SocketAddr,
        interfaces: &[Interface],
    ) -> Result<Self, RouterError> {
        let is_wildcard = listening.ip().is_unspecified();
        if !is_wildcard && listening.ip().to_canonical().is_ipv6() {
            return Err(RouterError::Ipv6Only);
        }
        // Replies leave by the default route, so a mapping on another network would not work.
        let interfaces = interfaces.iter().filter(|interface| interface.default || !is_wildcard);
        let mut networks = interfaces
            .flat_map(|interface| interface.ipv4.iter().map(move |network| (interface, network)))
            .filter(|(_, network)| local::covers(listening, network.addr().into()));
        let route = networks.find_map(|(interface, network)| {
            let inside = SocketAddrV4::new(network.addr(), listening.port());
            if local::reach(network.addr().into()) == Reach::Anywhere {
                return Some(Self::Public(inside.into()));
            }
            let gateways = &interface.gateway.as_ref()?.ipv4;
            let &gateway = gateways.iter().find(|&gateway| network.contains(gateway))?;
            Some(Self::Behind { inside, gateway })
        });
        route.ok_or(RouterError::NotFound)
    }
}
