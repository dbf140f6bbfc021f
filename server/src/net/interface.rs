//! Finding an address of this machine that others can use, without contacting anything.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use if_addrs::IfAddr;
use ipnet::IpNet;
use ironwake_shared::protocol::{Address, Reach};

/// Interfaces that lead to containers and virtual machines rather than to a friend.
const VIRTUAL: [&str; 10] =
    ["docker", "podman", "cni", "lx", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet"];

/// Addresses that are reserved for documentation, so that only a default route leads to them.
const ELSEWHERE: [IpAddr; 2] = [
    IpAddr::V4(Ipv4Addr::new(198, 51, 100, 1)),
    IpAddr::V6(Ipv6Addr::new(0x2001, 0xdb8, 0xffff, 0, 0, 0, 0, 1)),
];

/// The best address at which the listener at `bound` can be reached.
pub fn reachable_address(bound: SocketAddr) -> Address {
    if !bound.ip().is_unspecified() {
        return bound.into();
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|found| found.is_oper_up() && !found.is_link_local());
    let usable = Vec::from_iter(usable.map(|interface| (interface.name.as_str(), interface.ip())));
    choose(bound, &usable, &Vec::from_iter(ELSEWHERE.into_iter().filter_map(source_for)))
}

/// The networks to which this machine is connected directly.
pub fn own_subnets() -> Vec<IpNet> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let subnets = interfaces.into_iter().map(|interface| match interface.addr {
        IfAddr::V4(address) => IpNet::new(address.ip.into(), address.prefixlen),
        IfAddr::V6(address) => IpNet::new(address.ip.into(), address.prefixlen),
    });
    subnets.flatten().collect()
}

/// The address that packets to `destination` would come from. Connecting by UDP sends nothing.
fn source_for(destination: IpAddr) -> Option<IpAddr> {
    let any: IpAddr = match destination {
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect((destination, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// `routed` holds the addresses that the default routes use.
fn choose(bound: SocketAddr, interfaces: &[(&str, IpAddr)], routed: &[IpAddr]) -> Address {
    let at = |ip| Address::from(SocketAddr::new(ip, bound.port()));
    // IPv4 is shorter to type, and a home router's firewall usually hides public IPv6 addresses.
    let rank = |&(name, ip): &(&str, IpAddr)| {
        let is_default = routed.iter().any(|&source| interfaces.contains(&(name, source)));
        let is_real = is_default || !VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
        Reverse((is_default, is_real, ip.is_ipv4(), at(ip).reach(), routed.contains(&ip)))
    };
    let best = (interfaces.iter().copied())
        .filter(|&(_, ip)| (bound.is_ipv6() || ip.is_ipv4()) && at(ip).reach() > Reach::ThisMachine)
        .min_by_key(rank);
    at(best.map_or(IpAddr::from([127, 0, 0, 1]), |(_, ip)| ip))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn routed(bound: &str, interfaces: &[(&str, &str)], sources: &[&str]) -> String {
        let interfaces = interfaces.iter().map(|&(name, ip)| (name, ip.parse().unwrap()));
        let sources = Vec::from_iter(sources.iter().map(|ip| ip.parse().unwrap()));
        choose(bound.parse().unwrap(), &Vec::from_iter(interfaces), &sources).to_string()
    }

    fn chosen(bound: &str, interfaces: &[(&str, &str)]) -> String {
        routed(bound, interfaces, &[])
    }

    #[test]
    fn the_interface_with_the_default_route_wins() {
        let desktop = [("eth0", "10.0.0.4"), ("wlan0", "2001:db8::5"), ("wlan0", "192.168.1.5")];
        for source in ["192.168.1.5", "2001:db8::5"] {
            assert_eq!(routed("[::]:7733", &desktop, &[source]), "192.168.1.5");
        }
    }

    #[test]
    fn a_real_interface_beats_loopback_and_container_bridges() {
        let laptop = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "2001:db8::5"),
            ("wlan0", "192.168.1.5"),
        ];
        assert_eq!(chosen("[::]:7733", &laptop), "192.168.1.5");
        assert_eq!(chosen("[::]:9", &laptop[..3]), "[2001:db8::5]:9");
        assert_eq!(chosen("0.0.0.0:9", &[laptop[0], laptop[2]]), "127.0.0.1:9");
    }

    #[test]
    fn a_public_address_beats_a_private_one() {
        let rented = [("eth1", "10.0.0.4"), ("eth0", "203.0.113.9")];
        assert_eq!(chosen("[::]:7733", &rented), "203.0.113.9");
    }
}
