//! The names and addresses that are kept out.

use std::collections::BTreeSet;
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::{IpNet, Ipv4Net};
use ironwake_shared::Text;
use ironwake_shared::protocol::{Name, NameError};
use serde::{Deserialize, Serialize};
use serde_with::{As, DeserializeFromStr, DisplayFromStr};

use crate::origin::{Origin, SUBSCRIBER_PREFIX};

/// The length of `::ffff:0:0/96`, under which IPv6 spells IPv4 addresses.
const MAPPED_PREFIX: u8 = 96;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bans {
    names: BTreeSet<BannedName>,
    addresses: BTreeSet<BannedRange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ban {
    Name(BannedName),
    Address(BannedRange),
}

/// A [`Name::key`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, DeserializeFromStr)]
pub(crate) struct BannedName(pub(crate) String);

/// A range that is no narrower than what the limits count as one address.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, DeserializeFromStr)]
pub(crate) struct BannedRange(#[serde(with = "As::<DisplayFromStr>")] IpNet);

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not an IP address or a range such as 192.0.2.0/24")]
pub(crate) struct RangeError(Text);

impl Bans {
    /// The server's owner, who has no address, is never banned.
    pub(crate) fn cover(&self, origin: Origin, name: &str) -> bool {
        let Some(address) = origin.address() else { return false };
        address.ip().is_some_and(|ip| self.addresses.iter().any(|range| range.0.contains(&ip)))
            || self.names.contains(&BannedName::of(name))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Ban> {
        let names = self.names.iter().cloned().map(Ban::Name);
        names.chain(self.addresses.iter().cloned().map(Ban::Address))
    }

    pub(crate) fn insert(&mut self, ban: Ban) {
        match ban {
            Ban::Name(name) => self.names.insert(name),
            Ban::Address(range) => self.addresses.insert(range),
        };
    }

    /// Returns whether `ban` was among them.
    pub(crate) fn remove(&mut self, ban: &Ban) -> bool {
        match ban {
            Ban::Name(name) => self.names.remove(name),
            Ban::Address(range) => self.addresses.remove(range),
        }
    }
}

impl FromIterator<Ban> for Bans {
    fn from_iter<I: IntoIterator<Item = Ban>>(bans: I) -> Self {
        let mut all = Self::default();
        bans.into_iter().for_each(|ban| all.insert(ban));
        all
    }
}

impl Ban {
    pub(crate) fn of_name(name: &str) -> Self {
        Self::Name(BannedName::of(name))
    }
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.0.fmt(f),
            Self::Address(range) => range.0.fmt(f),
        }
    }
}

impl BannedName {
    fn of(name: &str) -> Self {
        Self(Name::nearest(name).key())
    }
}

impl FromStr for BannedName {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        typed.parse().map(|name: Name| Self(name.key()))
    }
}

impl FromStr for BannedRange {
    type Err = RangeError;

    fn from_str(typed: &str) -> Result<Self, RangeError> {
        let text = typed.trim();
        let with_port = || text.parse().map(|address: SocketAddr| address.ip());
        let single = || text.trim_matches(['[', ']']).parse::<IpAddr>().or_else(|_| with_port());
        let range = text.parse().or_else(|_| single().map(IpNet::from));
        let range = match range.map_err(|_| RangeError(Text::excerpt(text)))? {
            IpNet::V6(range) => match (range.network().to_ipv4_mapped(), range.prefix_len()) {
                // A shorter prefix would have cleared some of the bits that mark the mapping.
                (Some(ip), prefix) => Ipv4Net::new_assert(ip, prefix - MAPPED_PREFIX).into(),
                (None, prefix) => {
                    IpNet::new_assert(range.addr().into(), prefix.min(SUBSCRIBER_PREFIX))
                }
            },
            range => range,
        };
        Ok(Self(range.trunc()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_bans_what_the_limits_count_as_that_address() {
        for (typed, range) in [
            ("192.0.2.7", "192.0.2.7/32"),
            ("192.0.2.7:5000", "192.0.2.7/32"),
            ("192.0.2.7/24", "192.0.2.0/24"),
            ("::ffff:192.0.2.7", "192.0.2.7/32"),
            ("::ffff:127.0.0.0/104", "127.0.0.0/8"),
            ("::ffff:0:0/96", "0.0.0.0/0"),
            ("::ffff:0:0/95", "::/64"),
            ("2001:db8::1", "2001:db8::/64"),
            ("[2001:db8::1]:5000", "2001:db8::/64"),
            ("2001:db8::1/128", "2001:db8::/64"),
            ("2001:db8::/32", "2001:db8::/32"),
        ] {
            assert_eq!(typed.parse::<BannedRange>().unwrap().0.to_string(), range, "{typed}");
        }
    }
}
