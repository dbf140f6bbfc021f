//! Who made a request, which a proxy in front may know better than the socket does.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use hyper::HeaderMap;
use ipnet::IpNet;
use ironwake_shared::protocol::{PeerAddress, Reach};
use serde_with::{DeserializeFromStr, SerializeDisplay};

/// The address or range of a proxy that is believed about whom it forwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Proxy(IpNet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Peer {
    /// What bans and limits go by.
    pub(crate) address: PeerAddress,
    pub(crate) is_encrypted: bool,
    /// Whether it came through a proxy that is not trusted, and so may be anyone.
    is_hidden: bool,
}

impl Peer {
    pub(super) fn of(
        headers: &HeaderMap,
        socket: PeerAddress,
        is_tls: bool,
        proxies: &[Proxy],
    ) -> Self {
        let is_trusted = |peer: PeerAddress| {
            peer.ip().is_some_and(|ip| proxies.iter().any(|proxy| proxy.0.contains(&ip)))
        };
        // Each proxy appends, so only the end of a list is not the visitor's own invention.
        let latest_first = |name| {
            let lines = headers.get_all(name).into_iter().rev();
            lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(',')).map(str::trim)
        };
        let mut hops = latest_first("x-forwarded-for")
            .map(|hop| hop.parse::<IpAddr>().map_or(PeerAddress::Tunnel, PeerAddress::from));
        let mut address = socket;
        while is_trusted(address)
            && let Some(hop) = hops.next()
        {
            address = hop;
        }
        match is_trusted(socket) {
            true => {
                let scheme = latest_first("x-forwarded-proto").next();
                Self {
                    address,
                    is_encrypted: scheme.map_or(is_tls, |it| it == "https"),
                    is_hidden: false,
                }
            }
            false => Self { address, is_encrypted: is_tls, is_hidden: hops.next().is_some() },
        }
    }

    /// Whether it may be outside this network.
    pub(super) fn is_far(self) -> bool {
        self.is_hidden || self.address.reach() == Reach::Anywhere
    }
}

impl FromStr for Proxy {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim();
        let range = typed.parse().or_else(|_| typed.parse::<IpAddr>().map(IpNet::from));
        range.map(Self).or(Err("a proxy is an IP address, or a range such as 10.0.0.0/8"))
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peer(socket: &str, forwarded: &str) -> Peer {
        let headers = [("x-forwarded-for", forwarded), ("x-forwarded-proto", "https")];
        let headers = headers.map(|(name, it)| (name.parse().unwrap(), it.parse().unwrap()));
        let proxies = ["127.0.0.1", "10.1.0.0/16"].map(|it| it.parse().unwrap());
        Peer::of(
            &HeaderMap::from_iter(headers),
            socket.parse::<IpAddr>().unwrap().into(),
            false,
            &proxies,
        )
    }

    #[test]
    fn only_trusted_proxies_are_believed_and_only_about_their_own_peers() {
        for (socket, forwarded, address, is_encrypted) in [
            ("127.0.0.1", "192.0.2.7", "192.0.2.7", true),
            ("127.0.0.1", "10.9.9.9, 192.0.2.7, 10.1.2.3", "192.0.2.7", true),
            ("127.0.0.1", "192.0.2.7, unknown", "by tunnel", true),
            ("192.168.0.5", "10.9.9.9", "192.168.0.5", false),
        ] {
            let peer = peer(socket, forwarded);
            assert_eq!((&*peer.address.to_string(), peer.is_encrypted), (address, is_encrypted));
            assert!(peer.is_far());
        }
    }
}
