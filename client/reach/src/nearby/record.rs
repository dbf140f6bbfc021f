//! An announcement as a DNS service record.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use ironwake_shared::Text;
use ironwake_shared::protocol::{AddressList, Reach};
use ironwake_shared::reach::{Announcement, Listing, NearbyHost};
use mdns_sd::{ResolvedService, ScopedIp, ServiceInfo};

use crate::local;

pub(super) const SERVICE: &str = "_ironwake._tcp.local.";

/// How many seconds a host stays listed after it has crashed or left the network.
const TTL: u32 = 20;

pub(super) fn encode(
    Announcement { name, listing, pin }: &Announcement,
    listening: SocketAddr,
) -> mdns_sd::Result<ServiceInfo> {
    let (kind, game) = match listing {
        Listing::Server => ("server", ""),
        Listing::Room(game) => ("room", &**game),
        Listing::Busy => ("busy", ""),
    };
    let (name, pin, port) = (Text::excerpt(name), pin.to_string(), listening.port());
    let properties = [("name", &*name), ("kind", kind), ("game", game), ("pin", &pin)];
    let instance = format!("ironwake-{pin}-{port}").to_lowercase();
    let host = format!("{instance}.local.");
    let new =
        |ips: &[IpAddr]| ServiceInfo::new(SERVICE, &instance, &host, ips, port, &properties[..]);
    let mut record = match listening.ip().to_canonical() {
        any if any.is_unspecified() => new(&[])?.enable_addr_auto(),
        only => new(&[only])?,
    };
    // The pin makes the name unique, so there is no need to wait for objections.
    record.set_requires_probe(false);
    record.set_host_ttl(TTL)?;
    record.set_other_ttl(TTL)?;
    Ok(record)
}

/// Reads a peer's record, if it is whole and names an address that is near this machine's `subnets`.
pub(super) fn decode(record: &ResolvedService, subnets: &[IpNet]) -> Option<NearbyHost> {
    let property = |key| record.get_property_val_str(key);
    let listing = match property("kind")? {
        "server" => Listing::Server,
        "room" => Listing::Room(Text::excerpt(property("game")?)),
        "busy" => Listing::Busy,
        _ => return None,
    };
    let (name, pin) = (Text::excerpt(property("name")?), property("pin")?.parse().ok()?);
    let mut ips = Vec::from_iter(record.addresses.iter().map(ScopedIp::to_ip_addr));
    ips.retain(|&ip| record.port != 0 && is_near(ip.to_canonical(), subnets));
    // IPv4 sorts first.
    ips.sort();
    let addresses = ips.into_iter().map(|ip| SocketAddr::new(ip, record.port).into());
    let addresses = AddressList::new(addresses)?;
    Some(NearbyHost { announcement: Announcement { name, listing, pin }, addresses })
}

/// A forged record must not send the player to this machine's own services or to the internet.
fn is_near(ip: IpAddr, subnets: &[IpNet]) -> bool {
    let is_on_a_subnet = subnets.iter().any(|subnet| subnet.contains(&ip));
    match (ip, local::reach(ip)) {
        (_, Reach::ThisMachine) => false,
        // It would need a zone, and every host that has one has a better address too.
        (IpAddr::V6(ip), _) if ip.is_unicast_link_local() => false,
        (IpAddr::V4(ip), _) if ip.is_link_local() => is_on_a_subnet,
        (_, Reach::SameNetwork) => true,
        (_, Reach::Anywhere) => is_on_a_subnet,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIN: &str = "0123456789ABCDEF";

    fn heard(ips: &str, properties: &[(&str, &str)]) -> Option<NearbyHost> {
        let record = ServiceInfo::new(SERVICE, "a", "a.local.", ips, 9, properties).unwrap();
        let subnets =
            ["127.0.0.1/8", "2001:db8::1/64", "fe80::1/64"].map(|net| net.parse().unwrap());
        decode(&record.as_resolved_service(), &subnets)
    }

    #[test]
    fn every_listing_survives_a_round_trip_and_a_long_name_is_cut() {
        for listing in [Listing::Server, Listing::Room("island".into()), Listing::Busy] {
            let name = Text::from("🚢".repeat(100));
            let sent = Announcement { name: name.clone(), listing, pin: PIN.parse().unwrap() };
            let record = encode(&sent, "10.0.0.2:9".parse().unwrap()).unwrap();
            let host = decode(&record.as_resolved_service(), &[]).unwrap();
            assert_eq!(host.announcement, Announcement { name: Text::excerpt(&name), ..sent });
            assert_eq!(host.addresses.to_string(), "10.0.0.2:9");
        }
    }

    #[test]
    fn only_nearby_addresses_and_whole_records_are_believed() {
        let whole = [("name", "a\x1bb"), ("kind", "server"), ("pin", PIN)];
        let far =
            "127.0.0.1,::ffff:127.0.0.1,0.0.0.0,203.0.113.9,169.254.7.7,2001:db8:1::2,fe80::2";
        assert_eq!(heard(far, &whole), None);
        let host = heard(&format!("{far},2001:db8::2,192.168.1.2"), &whole).unwrap();
        assert_eq!(host.addresses.to_string(), "192.168.1.2:9,[2001:db8::2]:9");
        assert_eq!(&*host.announcement.name, "ab");
        assert_eq!(heard("192.168.1.2", &whole[..2]), None);
    }
}
