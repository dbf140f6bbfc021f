//! A profile's one file, and how it is read and replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use ironwake_shared::Text;
use ironwake_shared::protocol::Address;
use ironwake_shared::toml_file::End;
use serde::{Deserialize, Serialize};

use super::{BestScores, Bookmark, Mutes, ProfileError, Start};

const VERSION: u32 = 2;
/// Room for the keys of tens of thousands of servers.
const SIZE_LIMIT: u64 = 16 << 20;

/// All that a profile remembers.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Memory {
    /// The name that the player took in place of the profile's own.
    pub(super) name: Option<String>,
    pub(super) hosting_port: Option<u16>,
    pub(super) ssh_port: Option<u16>,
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
    /// The fingerprint of the key that each address had.
    pub(super) keys: BTreeMap<Address, Hex>,
    /// The fingerprints that were taken on first use, and that no pin has confirmed since.
    #[serde(default)]
    pub(super) unconfirmed: BTreeSet<Hex>,
    /// The player's secret for each fingerprint.
    pub(super) secrets: BTreeMap<Hex, Hex>,
}

/// All that can be read of a file of any version.
#[derive(Deserialize)]
struct Head {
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
        hex.0.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let byte = |at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
        let bytes: Option<Vec<_>> = (0..text.len()).step_by(2).map(byte).collect();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or("not 64 hexadecimal digits")
    }
}

pub(super) fn load(path: &Path) -> Result<Memory, ProfileError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(SIZE_LIMIT).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Memory::default()),
        read => read.map_err(ProfileError::at(path))?,
    };
    let damaged = |_| ProfileError::Damaged(path.to_owned());
    let head: Head = toml::from_slice(&bytes).map_err(damaged)?;
    if head.version > VERSION {
        return Err(ProfileError::Newer(path.to_owned()));
    }
    Ok(toml::from_slice::<Versioned<Memory>>(&bytes).map_err(damaged)?.profile)
}

/// Replaces the file in one step, so that a crash leaves either the old one or the new.
pub(super) fn save(path: &Path, memory: &Memory) -> io::Result<()> {
    let text = toml::to_string(&Versioned { version: VERSION, profile: memory, end: End {} });
    let draft = path.with_extension("new");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    file.write_all(text.map_err(io::Error::other)?.as_bytes())?;
    file.sync_all()?;
    fs::rename(&draft, path)?;
    // Not every platform can sync a directory, and the new file is in place either way.
    let _ = path.parent().map(|directory| File::open(directory)?.sync_all());
    Ok(())
}
