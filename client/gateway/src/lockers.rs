//! What the gateway keeps for each visitor between visits, in one small file apiece.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::identity::Identity;
use ironwake_shared::toml_file::End;
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::{BestScores, Mutes};

const VERSION: u32 = 1;

/// All that is a visitor's and not the server's to know. Every part has a bound of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Locker {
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
    locker: T,
    end: End,
}

/// Its methods block.
pub(crate) struct Lockers {
    directory: PathBuf,
    /// One writer at a time, so that no draft is shared.
    writing: Mutex<()>,
}

impl Lockers {
    pub(crate) fn open(directory: PathBuf) -> io::Result<Self> {
        files::make_directory(&directory)?;
        Ok(Self { directory, writing: Mutex::default() })
    }

    /// An empty locker for a newcomer, and nothing if theirs cannot be read.
    pub(crate) fn load(&self, owner: &Identity) -> Option<Locker> {
        let Some(bytes) = files::read(&self.path(owner)).ok()? else {
            return Some(Locker::default());
        };
        let file: Versioned<Locker> = toml::from_slice(&bytes).ok()?;
        (file.version <= VERSION).then_some(file.locker)
    }

    pub(crate) fn save(&self, owner: &Identity, locker: &Locker) -> io::Result<()> {
        let text = toml::to_string(&Versioned { version: VERSION, locker, end: End {} });
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        files::write(&self.path(owner), text.map_err(io::Error::other)?.as_bytes())
    }

    fn path(&self, owner: &Identity) -> PathBuf {
        self.directory.join(owner.file_name()).with_extension("toml")
    }
}
