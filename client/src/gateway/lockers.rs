//! What the gateway keeps for each visitor between visits, in one small file apiece.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::files;
use super::identity::Identity;
use crate::preferences::Preferences;
use crate::profile::{Bests, End, Mutes};

const VERSION: u32 = 1;

/// All that is a visitor's and not the server's to know. Every part has a bound of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Locker {
    /// A name that they chose, until the server has granted it.
    pub(super) wanted_name: Option<String>,
    pub(super) preferences: Preferences,
    pub(super) mutes: Mutes,
    #[serde(default)]
    pub(super) bests: Bests,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    locker: T,
    end: End,
}

/// Its methods block.
pub(super) struct Lockers {
    directory: PathBuf,
    capacity: usize,
    /// One writer at a time, so that the count holds and no draft is shared.
    writing: Mutex<()>,
}

impl Lockers {
    pub(super) fn open(directory: PathBuf, capacity: usize) -> io::Result<Self> {
        files::make_directory(&directory)?;
        Ok(Self { directory, capacity, writing: Mutex::default() })
    }

    /// An empty locker for a newcomer, and nothing if theirs cannot be read.
    pub(super) fn load(&self, owner: &Identity) -> Option<Locker> {
        let Some(bytes) = files::read(&self.path(owner)).ok()? else {
            return Some(Locker::default());
        };
        let file: Versioned<Locker> = toml::from_slice(&bytes).ok()?;
        (file.version <= VERSION).then_some(file.locker)
    }

    pub(super) fn save(&self, owner: &Identity, locker: &Locker) -> io::Result<()> {
        let text = toml::to_string(&Versioned { version: VERSION, locker, end: End {} });
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let path = self.path(owner);
        if !path.exists() {
            self.make_room()?;
        }
        files::write(&path, text.map_err(io::Error::other)?.as_bytes())
    }

    /// Notes that the owner has been here, which puts their locker last in line to make way.
    pub(super) fn touch(&self, owner: &Identity) -> io::Result<()> {
        let file = fs::File::options().write(true).open(self.path(owner))?;
        file.set_modified(std::time::SystemTime::now())
    }

    fn make_room(&self) -> io::Result<()> {
        let mut files = Vec::from_iter(fs::read_dir(&self.directory)?.flatten());
        let excess = (files.len() + 1).saturating_sub(self.capacity);
        if excess > 0 {
            files.sort_by_cached_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        }
        files.iter().take(excess).try_for_each(|file| fs::remove_file(file.path()))
    }

    fn path(&self, owner: &Identity) -> PathBuf {
        self.directory.join(owner.file_name()).with_extension("toml")
    }
}
