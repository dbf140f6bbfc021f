//! Finding an address of this machine that others can use, without contacting anything.

use std::net::{IpAddr, SocketAddr};

use ironwake_shared::protocol::{Address, Reach};

/// Interfaces that lead to containers and virtual machines rather than to a friend.
const VIRTUAL: [&str; 7] = ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet"];

/// The best address at which the listener at `bound` can be reached.
pub fn reachable_address(bound: SocketAddr) -> Address {
    if !bound.ip().is_unspecified() {
        return bound.into();
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|interface| !interface.is_link_local());
    choose(bound, usable.map(|interface| (interface.name.as_str(), interface.ip())))
}

fn choose<'a>(bound: SocketAddr, interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Address {
    let at = |ip| Address::from(SocketAddr::new(ip, bound.port()));
    // IPv4 is shorter to type, and a home router's firewall usually hides public IPv6 addresses.
    let rank = |&(name, ip): &(&str, IpAddr)| {
        let is_real = !VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
        std::cmp::Reverse((is_real, ip.is_ipv4(), at(ip).reach()))
    };
    let best = interfaces
        .filter(|&(_, ip)| (bound.is_ipv6() || ip.is_ipv4()) && at(ip).reach() > Reach::ThisMachine)
        .min_by_key(rank);
    at(best.map_or(IpAddr::from([127, 0, 0, 1]), |(_, ip)| ip))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(bound: &str, interfaces: &[(&str, &str)]) -> String {
        let interfaces = interfaces.iter().map(|&(name, ip)| (name, ip.parse().unwrap()));
        choose(bound.parse().unwrap(), interfaces).to_string()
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
