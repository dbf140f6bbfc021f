//! What the gateway keeps for each visitor between visits, in one small file apiece.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ironwake_server::write_atomic;
use ironwake_shared::toml_file::End;
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::{BestScores, Mutes};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::identity::Identity;

const VERSION: u32 = 1;

/// All that is a visitor's and not the server's to know. Every part has a bound of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct UserData {
    /// A name that they chose, until the server has granted it.
    pub(crate) wanted_name: Option<String>,
    pub(crate) preferences: Preferences,
    pub(crate) mutes: Mutes,
    #[serde(default)]
    pub(crate) bests: BestScores,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(rename = "locker")]
    data: T,
    end: End,
}

/// Its methods block.
pub(crate) struct UserDataStore {
    directory: PathBuf,
    /// One writer at a time, so that no draft is shared.
    writing: Mutex<()>,
}

impl UserDataStore {
    pub(crate) fn open(directory: PathBuf) -> io::Result<Self> {
        files::make_directory(&directory)?;
        Ok(Self { directory, writing: Mutex::default() })
    }

    /// Defaults for a newcomer, and nothing if theirs cannot be read.
    pub(crate) fn load(&self, owner: &Identity) -> Option<UserData> {
        let Some(bytes) = files::read(&self.path(owner)).ok()? else {
            return Some(UserData::default());
        };
        let file: Versioned<UserData> = toml::from_slice(&bytes).ok()?;
        (file.version <= VERSION).then_some(file.data)
    }

    pub(crate) fn save(&self, owner: &Identity, data: &UserData) -> io::Result<()> {
        let text = toml::to_string(&Versioned { version: VERSION, data, end: End {} });
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        write_atomic(&self.path(owner), text.map_err(io::Error::other)?.as_bytes())
    }

    fn path(&self, owner: &Identity) -> PathBuf {
        self.directory.join(owner.file_name()).with_extension("toml")
    }
}
