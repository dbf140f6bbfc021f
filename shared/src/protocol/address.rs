//! Where a server is.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::text::{Text, unquote};

/// The port that an address means unless it names another.
pub const DEFAULT_PORT: u16 = 7733;

/// A host name or IP address, and a port: `HOST[:PORT]`, with IPv6 and any zone in brackets.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr,
)]
pub struct Address {
    host: String,
    port: u16,
}

/// Text that is not an address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    /// There is nothing before the port.
    #[error("The address is missing: give a host name or an IP address.")]
    Empty,
    /// The host has characters that no host has.
    #[error("\"{0}\" is not a host name or an IP address.")]
    Host(Text),
    /// The port is not one.
    #[error("\"{0}\" is not a port: use a number from 1 to 65535.")]
    Port(Text),
    /// A list has more than this many.
    #[error("An invite lists at most {0} addresses.")]
    TooMany(usize),
}

/// Who can use an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Programs on the same machine.
    ThisMachine,
    /// Machines on the same private network.
    SameNetwork,
    /// Anyone, as far as the address itself tells.
    Anywhere,
}

impl Reach {
    /// The warning to show beside such an address.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::ThisMachine => Some("this machine only"),
            Self::SameNetwork => Some("same network only"),
            Self::Anywhere => None,
        }
    }
}

impl Address {
    /// `HOST:PORT`, as a URL has it.
    pub fn authority(&self) -> String {
        if self.port == DEFAULT_PORT { format!("{self}:{DEFAULT_PORT}") } else { self.to_string() }
    }

    /// The host, without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Reads `HOST[:PORT]`, taking `default_port` if it names none.
    pub fn parse_with_port(typed: &str, default_port: u16) -> Result<Self, AddressError> {
        let text = unquote(typed);
        let (host, port) = match text.rsplit_once(':') {
            Some(split) if !text.ends_with(']') && ipv6(text).is_none() => split,
            _ => (text, ""),
        };
        let port = match port.trim() {
            "" => default_port,
            digits => (digits.parse().ok().filter(|&port| port != 0))
                .ok_or_else(|| AddressError::Port(Text::excerpt(digits)))?,
        };
        // Printed without its port, the host must not lose anything more when it is read again.
        let host = unquote(host);
        let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        let inner = bracketed.unwrap_or(host);
        let host = match (inner.parse::<Ipv4Addr>(), ipv6(inner)) {
            (Ok(ip), _) => ip.to_string(),
            (_, Some((ip, None))) => ip.to_canonical().to_string(),
            (_, Some((ip, Some(zone)))) => format!("{ip}%{zone}"),
            _ if host.is_empty() => return Err(AddressError::Empty),
            _ if is_name(host) => host.to_lowercase(),
            _ => return Err(AddressError::Host(Text::excerpt(host))),
        };
        Ok(Self { host, port })
    }

    /// Who can use this address.
    pub fn reach(&self) -> Reach {
        let without_zone = self.host.split('%').next().unwrap_or_default();
        match without_zone.parse::<IpAddr>() {
            Ok(ip) if ip.is_loopback() || ip.is_unspecified() => Reach::ThisMachine,
            Ok(IpAddr::V4(ip)) => {
                // Carriers use the first two ranges, and some VPNs the last.
                let unrouted = matches!(
                    ip.octets(),
                    [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
                );
                let private = ip.is_private() || ip.is_link_local() || unrouted;
                if private { Reach::SameNetwork } else { Reach::Anywhere }
            }
            Ok(IpAddr::V6(ip)) if ip.is_unique_local() || ip.is_unicast_link_local() => {
                Reach::SameNetwork
            }
            Ok(IpAddr::V6(_)) => Reach::Anywhere,
            Err(_) => match self.host.rsplit_once('.') {
                None if self.host == "localhost" => Reach::ThisMachine,
                Some((_, "localhost")) => Reach::ThisMachine,
                None | Some((_, "local" | "lan" | "internal")) => Reach::SameNetwork,
                Some(_) => Reach::Anywhere,
            },
        }
    }
}

/// Reads `IP[%ZONE]`. The zone names an interface, whose case matters.
fn ipv6(text: &str) -> Option<(Ipv6Addr, Option<&str>)> {
    match text.split_once('%') {
        None => Some((text.parse().ok()?, None)),
        Some((ip, zone)) => Some((ip.parse().ok()?, Some(is_name(zone).then_some(zone)?))),
    }
}

fn is_name(text: &str) -> bool {
    (1..=253).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(it) if it.scope_id() != 0 => format!("{}%{}", it.ip(), it.scope_id()),
            _ => address.ip().to_canonical().to_string(),
        };
        Self { host, port: address.port() }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        Self::parse_with_port(typed, DEFAULT_PORT)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = &self.host;
        let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
        match self.port {
            DEFAULT_PORT => f.pad(&host),
            port => f.pad(&format!("{host}:{port}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_has_one_spelling() {
        for (typed, shown) in [
            ("Example.ORG", "example.org"),
            ("example.org:7733.", "example.org"),
            ("example.org.:7733", "example.org"),
            ("10.0.0.1.:80", "10.0.0.1:80"),
            ("10.0.0.1 : 80", "10.0.0.1:80"),
            ("::1", "[::1]"),
            ("[::1]", "[::1]"),
            ("[0:0::1]:9", "[::1]:9"),
            ("[::ffff:10.0.0.1]", "10.0.0.1"),
            ("[::1%1]:7733", "[::1%1]"),
            ("FE80::1%enP2s0", "[fe80::1%enP2s0]"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_refusal_names_the_wrong_part() {
        assert_eq!(":80".parse::<Address>(), Err(AddressError::Empty));
        assert_eq!("a:0".parse::<Address>(), Err(AddressError::Port("0".into())));
        assert_eq!("a:99999".parse::<Address>(), Err(AddressError::Port("99999".into())));
        assert_eq!("a b".parse::<Address>(), Err(AddressError::Host("a b".into())));
    }

    #[test]
    fn private_addresses_are_told_from_public_ones() {
        let reach = |typed: &str| typed.parse::<Address>().unwrap().reach();
        for local in ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"] {
            assert_eq!(reach(local), Reach::ThisMachine, "{local}");
        }
        for private in ["192.168.1.5", "100.64.0.1", "[fd00::1]", "[fe80::1%2]", "den.local", "den"]
        {
            assert_eq!(reach(private), Reach::SameNetwork, "{private}");
        }
        for public in ["203.0.113.9", "[2001:db8::1]", "example.org"] {
            assert_eq!(reach(public), Reach::Anywhere, "{public}");
        }
    }
}
