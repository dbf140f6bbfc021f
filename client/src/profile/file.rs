//! A profile's one file, and how it is read and replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use data_encoding::HEXLOWER_PERMISSIVE as HEX;
use ironwake_server::write_atomic;
use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, AddressList};
use ironwake_shared::toml_file::End;
use ironwake_tui::profile::{BestScores, Bookmark, Mutes, SavedServer};
use serde::{Deserialize, Serialize};

use super::error::ProfileError;
use super::lock::Start;

const VERSION: u32 = 2;
/// Room for the keys of tens of thousands of servers.
const SIZE_LIMIT: u64 = 16 << 20;

/// All that a profile remembers.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProfileData {
    /// The name that the player took in place of the profile's own.
    pub(super) name: Option<String>,
    pub(super) hosting_port: Option<u16>,
    pub(super) ssh_port: Option<u16>,
    /// The public port that the last tunnel had.
    pub(super) tunnel_port: Option<u16>,
    /// The id of the game that was last played.
    pub(super) last_game: Option<Text>,
    /// The latest first.
    pub(super) recent: Vec<Address>,
    /// The latest first.
    pub(super) bookmarks: Vec<Bookmark>,
    #[serde(default)]
    pub(super) mutes: Mutes,
    #[serde(default)]
    pub(super) bests: BestScores,
    /// How the instance that made the latest bookmark was started.
    pub(super) start: Start,
    /// The seed of each game's latest offline match, as text because TOML's integers are signed.
    pub(super) seeds: BTreeMap<Text, String>,
    /// The fingerprint of the key that each address, or each invite's list of them, had.
    pub(super) keys: BTreeMap<AddressList, Hex>,
    /// The fingerprints that were taken on first use, and that no pin has confirmed since.
    #[serde(default)]
    pub(super) unconfirmed: BTreeSet<Hex>,
    /// The player's secret for each fingerprint.
    pub(super) secrets: BTreeMap<Hex, Hex>,
}

impl ProfileData {
    /// The key that `server` had, or else those of all the lists that share an address with it.
    pub(super) fn earlier_keys(&self, server: &AddressList) -> Vec<Hex> {
        match self.keys.get(server) {
            Some(&key) => vec![key],
            None => {
                self.keys.iter().filter(|(list, _)| list.overlaps(server)).map(|it| *it.1).collect()
            }
        }
    }

    /// A server keeps its key when its addresses change.
    pub(super) fn is_same_server(&self, one: &SavedServer, other: &SavedServer) -> bool {
        let key = |server: &SavedServer| match server {
            SavedServer::Remote(addresses) => self.keys.get(addresses),
            _ => None,
        };
        one.is_same_server(other) || key(one).is_some_and(|it| key(other) == Some(it))
    }
}

/// All that can be read of a file of any version.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    profile: T,
    end: End,
}

/// 32 bytes, written as hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Hex(pub(super) [u8; 32]);

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        HEX.encode(&hex.0)
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = HEX.decode(text.as_bytes()).ok();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or("not 64 hexadecimal digits")
    }
}

pub(super) fn load(path: &Path) -> Result<ProfileData, ProfileError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(SIZE_LIMIT).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(ProfileData::default()),
        read => read.map_err(ProfileError::at(path))?,
    };
    let damaged = |_| ProfileError::Damaged(path.to_owned());
    let header: Header = toml::from_slice(&bytes).map_err(damaged)?;
    if header.version > VERSION {
        return Err(ProfileError::Newer(path.to_owned()));
    }
    Ok(toml::from_slice::<Versioned<ProfileData>>(&bytes).map_err(damaged)?.profile)
}

pub(super) fn save(path: &Path, data: &ProfileData) -> io::Result<()> {
    let text = toml::to_string(&Versioned { version: VERSION, profile: data, end: End {} });
    write_atomic(path, text.map_err(io::Error::other)?.as_bytes())
}
