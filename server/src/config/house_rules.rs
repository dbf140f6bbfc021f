//! The settings that a host can change while the server runs.

use std::collections::BTreeSet;
use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use ironwake_shared::Text;
use ironwake_shared::protocol::Name;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::origin::Origin;

/// The most lines of a message of the day that are shown.
const MOTD_LINES: usize = 10;

/// Who may come in, and what they are told. By default anyone may, and is told nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct HouseRules {
    pub(crate) password: Option<Password>,
    pub(crate) motd: String,
    pub(crate) bans: Bans,
}

impl HouseRules {
    pub(crate) fn motd_lines(&self) -> impl Iterator<Item = Text> {
        self.motd.trim().lines().take(MOTD_LINES).map(Text::new)
    }
}

/// A password's hash, so that it can be neither logged nor timed.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Password(Vec<u8>);

impl Password {
    /// An empty password is none.
    pub(crate) fn new(password: &str) -> Option<Self> {
        (!password.is_empty()).then(|| Self(digest(&SHA256, password.as_bytes()).as_ref().to_vec()))
    }

    pub(crate) fn is(&self, given: &str) -> bool {
        Self::new(given).as_ref() == Some(self)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bans {
    names: BTreeSet<BannedName>,
    addresses: Vec<BannedRange>,
}

impl Bans {
    pub(crate) fn cover(&self, origin: Origin, name: &str) -> bool {
        let Some(ip) = origin.ip() else { return false };
        self.addresses.iter().any(|range| range.0.contains(&ip))
            || self.names.contains(&BannedName(Name::nearest(name).key()))
    }
}

/// A [`Name::key`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct BannedName(String);

impl<'de> Deserialize<'de> for BannedName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_str(Entry(|typed: &str| typed.parse().map(|n: Name| Self(n.key()))))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
struct BannedRange(IpNet);

impl<'de> Deserialize<'de> for BannedRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Entry(Self::parse))
    }
}

impl BannedRange {
    fn parse(typed: &str) -> Result<Self, String> {
        let text = typed.trim();
        let single =
            || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| ip.to_canonical().into());
        text.parse().or_else(|_| single()).map(Self).map_err(|_| {
            format!(
                "\"{}\" is not an IP address or a range such as 192.0.2.0/24",
                Text::excerpt(text)
            )
        })
    }
}

impl From<BannedRange> for String {
    fn from(range: BannedRange) -> Self {
        range.0.to_string()
    }
}

/// Parses an entry of a list while it is being read, so that a fault names the entry's own line.
struct Entry<F>(F);

impl<T, E: fmt::Display, F: FnOnce(&str) -> Result<T, E>> de::Visitor<'_> for Entry<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<Fault: de::Error>(self, typed: &str) -> Result<T, Fault> {
        (self.0)(typed).map_err(Fault::custom)
    }
}
