//! What the client remembers for one player: secrets, servers' keys and the match in progress.

mod file;
#[cfg(test)]
mod tests;

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, io};

use etcetera::BaseStrategy;
use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Code, Fingerprint, Name, Pin, Secret};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use self::file::{Hex, Memory};
use crate::launch::{Trip, Venue};
use crate::link::LinkError;
use crate::session::Goal;

const FILE: &str = "profile.toml";
/// How many instances may run under one name.
const MAX_INSTANCES: u32 = 99;
const MAX_RECENT: usize = 8;

/// A profile that cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProfileError {
    #[error(
        "There is no home directory to keep your profile in: set IRONWAKE_HOME to a directory."
    )]
    Homeless,
    #[error(
        "Cannot use {} ({}): set IRONWAKE_HOME to a directory that you can write to.",
        .0.display(), .1.kind()
    )]
    Io(PathBuf, io::Error),
    #[error(
        "{} is damaged: restore it from a backup, or move it away to start as a new player.",
        .0.display()
    )]
    Damaged(PathBuf),
    #[error(
        "{} was written by a newer Ironwake: update this one, or use another --name.",
        .0.display()
    )]
    Newer(PathBuf),
    #[error(
        "{MAX_INSTANCES} copies of Ironwake are running as {0}: close one, or use another --name."
    )]
    Crowded(Name),
}

impl ProfileError {
    fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Io(path.to_owned(), error)
    }
}

/// The match that a player was last in, and has not finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) game: Text,
    pub(crate) code: Code,
    pub(crate) site: Site,
}

/// The server that has a bookmarked match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Site {
    Offline,
    Hosted,
    Remote(Address),
}

impl Bookmark {
    /// The way back.
    pub(crate) fn trip(&self) -> Trip {
        let venue = match self.site.clone() {
            Site::Offline => Venue::Offline { seed: None },
            Site::Hosted => Venue::Hosted { listen: None, advertise: None },
            Site::Remote(address) => Venue::Remote { address, pin: None },
        };
        Trip { venue, goal: Goal::Room(self.code) }
    }
}

/// One player's files, which no other instance uses until every clone has been dropped.
#[derive(Clone)]
pub(crate) struct Profile(Arc<Held>);

struct Held {
    name: Name,
    name_chosen: bool,
    directory: PathBuf,
    memory: Mutex<Memory>,
    _lock: File,
}

impl Profile {
    /// The first free profile for `chosen`, or else for the login name, in the usual place.
    pub(crate) fn open(chosen: Option<Name>) -> Result<Self, ProfileError> {
        let set = |key| env::var_os(key).filter(|value| !value.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ironwake"));
        let home = set("IRONWAKE_HOME").map(PathBuf::from).or_else(usual);
        let login = ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(set).unwrap_or_default();
        let name = chosen.clone().unwrap_or_else(|| Name::nearest(&login.to_string_lossy()));
        Self::open_in(&home.ok_or(ProfileError::Homeless)?, name, chosen.is_some())
    }

    /// The first free profile under `home` among `name`, `name2`, `name3` and so on.
    pub(crate) fn open_in(home: &Path, name: Name, chosen: bool) -> Result<Self, ProfileError> {
        for number in 1..=MAX_INSTANCES {
            let name = if number == 1 { name.clone() } else { name.numbered(number) };
            let directory = home.join("profiles").join(directory_name(&name));
            if let Some(lock) = claim(&directory).map_err(ProfileError::at(&directory))? {
                let mut memory = file::load(&directory.join(FILE))?;
                let name_chosen = chosen && number == 1;
                memory.name.take_if(|_| name_chosen);
                let memory = Mutex::new(memory);
                let held = Held { name, name_chosen, directory, memory, _lock: lock };
                return Ok(Self(Arc::new(held)));
            }
        }
        Err(ProfileError::Crowded(name))
    }

    /// The name to play under.
    pub(crate) fn name(&self) -> Name {
        let taken = self.memory().name.as_ref().and_then(|name| name.parse().ok());
        taken.unwrap_or_else(|| self.0.name.clone())
    }

    /// Plays on as the same player under another name, until `--name` gives one.
    pub(crate) fn rename(&self, name: Name) -> Result<(), ProfileError> {
        self.update(|memory| memory.name = Some(name.to_string()))
    }

    pub(crate) fn is_name_chosen(&self) -> bool {
        self.0.name_chosen || self.memory().name.is_some()
    }

    pub(crate) fn directory(&self) -> &Path {
        &self.0.directory
    }

    /// Other people's servers on which the player has been, the latest first.
    pub(crate) fn recent(&self) -> Vec<Address> {
        self.memory().recent.clone()
    }

    pub(crate) fn note_visit(&self, server: &Address) -> Result<(), ProfileError> {
        self.update(|memory| {
            memory.recent.retain(|other| other != server);
            memory.recent.insert(0, server.clone());
            memory.recent.truncate(MAX_RECENT);
        })
    }

    pub(crate) fn bookmark(&self) -> Option<Bookmark> {
        self.memory().bookmark.clone()
    }

    pub(crate) fn set_bookmark(&self, bookmark: Option<Bookmark>) -> Result<(), ProfileError> {
        self.update(|memory| memory.bookmark = bookmark)
    }

    pub(crate) fn hosting_port(&self) -> Option<u16> {
        self.memory().hosting_port
    }

    pub(crate) fn set_hosting_port(&self, port: u16) -> Result<(), ProfileError> {
        self.update(|memory| memory.hosting_port = Some(port))
    }

    /// The seed with which the latest offline match of `game` began, if it was given one.
    pub(crate) fn seed(&self, game: &Text) -> Option<u64> {
        self.memory().seeds.get(game)?.parse().ok()
    }

    pub(crate) fn set_seed(&self, game: &Text, seed: Option<u64>) -> Result<(), ProfileError> {
        self.update(|memory| {
            memory.seeds.remove(game);
            memory.seeds.extend(seed.map(|seed| (game.clone(), seed.to_string())));
        })
    }

    /// Accepts `key` for `server` if it matches `pin`, or without one if it is the key that the
    /// address had before or its first.
    pub(crate) fn trust(
        &self,
        server: &Address,
        pin: Option<Pin>,
        key: Fingerprint,
    ) -> Result<(), LinkError> {
        let changed = self.memory().keys.get(server).is_some_and(|known| known.0 != key.0);
        match pin {
            Some(pin) if pin != key.pin() => Err(LinkError::WrongPin(server.clone())),
            None if changed => {
                Err(LinkError::KeyChanged { server: server.clone(), pin: key.pin() })
            }
            _ => Ok(self.update(|memory| _ = memory.keys.insert(server.clone(), Hex(key.0)))?),
        }
    }

    /// The player's secret for the server that holds `key`. A new one is on disk before it is used.
    pub(crate) fn secret(&self, key: Fingerprint) -> Result<Secret, LinkError> {
        let mut fresh = [0; 32];
        getrandom::fill(&mut fresh).map_err(|error| {
            LinkError::Keyring(format!("This system gave no random numbers ({error}).").into())
        })?;
        let secret = self.update(|memory| *memory.secrets.entry(Hex(key.0)).or_insert(Hex(fresh)));
        Ok(Secret(secret?.0))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        // `update` changes it in one assignment, so a panic cannot have left it half done.
        self.0.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change on disk and in memory, or in neither.
    fn update<T>(&self, change: impl FnOnce(&mut Memory) -> T) -> Result<T, ProfileError> {
        let mut memory = self.memory();
        let mut changed = memory.clone();
        let answer = change(&mut changed);
        if changed != *memory {
            let path = self.directory().join(FILE);
            file::save(&path, &changed).map_err(ProfileError::at(&path))?;
            *memory = changed;
        }
        Ok(answer)
    }
}

impl From<ProfileError> for LinkError {
    fn from(error: ProfileError) -> Self {
        Self::Keyring(error.to_string().into())
    }
}

/// A name that is safe on every file system: some letters to know it by, and a hash of the whole.
fn directory_name(name: &Name) -> String {
    let key = name.key();
    let letters = key.chars().filter(char::is_ascii_alphanumeric).take(Name::MAX_COLUMNS);
    let hash = digest(&SHA256, key.as_bytes());
    let hash: String = hash.as_ref().iter().take(4).map(|byte| format!("{byte:02x}")).collect();
    letters.chain(['_']).chain(hash.chars()).collect()
}

/// Creates `directory` if need be, and locks it unless another instance has.
fn claim(directory: &Path) -> io::Result<Option<File>> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)?;
    let lock = File::create(directory.join("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
