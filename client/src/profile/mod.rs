//! What the client remembers for one player: secrets, servers' keys and unfinished matches.

mod claim;
mod file;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{env, io};

use etcetera::BaseStrategy;
use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Fingerprint, Name, Pin, Secret};
use ring::digest::{SHA256, digest};

use self::claim::{Lock, Start};
use self::file::{Hex, Memory};
use ironwake_connection::link::LinkError;
use ironwake_tui::connect::Startup;
use ironwake_tui::profile::{BestScores, Bookmark, Mutes, SavedServer};

const FILE: &str = "profile.toml";
/// How many instances may run under one name.
const MAX_INSTANCES: u32 = 99;
const MAX_RECENT: usize = 8;
/// How many online rooms are remembered. A server's lobby still lists any others.
const MAX_ONLINE_BOOKMARKS: usize = 8;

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

/// The directory for all that the program keeps.
pub(crate) fn home() -> Option<PathBuf> {
    let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ironwake"));
    variable("IRONWAKE_HOME").map(PathBuf::from).or_else(usual)
}

fn variable(key: &str) -> Option<OsString> {
    env::var_os(key).filter(|value| !value.is_empty())
}

/// One player's files, which no other instance uses until every clone has been dropped.
#[derive(Clone)]
pub(crate) struct Profile(Arc<Held>);

struct Held {
    name: Name,
    name_chosen: bool,
    directory: PathBuf,
    memory: Mutex<Memory>,
    start: Start,
    lock: Lock,
}

impl Profile {
    /// A free profile for `chosen`, or else for the login name, in the usual place.
    pub(crate) fn open(chosen: Option<Name>, launch: &Startup) -> Result<Self, ProfileError> {
        Self::open_or(chosen, launch, Name::nearest)
    }

    /// The same for a bot, whose default name keeps it out of its owner's seats.
    pub(crate) fn open_for_bot(
        chosen: Option<Name>,
        launch: &Startup,
    ) -> Result<Self, ProfileError> {
        Self::open_or(chosen, launch, |login| Name::nearest(&format!("bot-{login}")))
    }

    fn open_or(
        chosen: Option<Name>,
        launch: &Startup,
        default: fn(&str) -> Name,
    ) -> Result<Self, ProfileError> {
        let login =
            ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(variable).unwrap_or_default();
        let name = chosen.clone().unwrap_or_else(|| default(&login.to_string_lossy()));
        let home = home().ok_or(ProfileError::Homeless)?;
        Self::choose(&home, name, chosen.is_some(), launch, Start::of_this_process())
    }

    #[cfg(test)]
    pub(crate) fn open_in(home: &Path, name: Name, chosen: bool) -> Result<Self, ProfileError> {
        Self::choose(home, name, chosen, &Startup::Menu, Start::default())
    }

    /// A free profile under `home` among `name`, `name2`, `name3` and so on: one with an online
    /// room to which `launch` leads, or else the first.
    fn choose(
        home: &Path,
        name: Name,
        chosen: bool,
        launch: &Startup,
        start: Start,
    ) -> Result<Self, ProfileError> {
        let mut profiles = Vec::from_iter((1..=MAX_INSTANCES).map(|number| {
            let name = if number == 1 { name.clone() } else { name.numbered(number) };
            (home.join("profiles").join(directory_name(&name)), name, chosen && number == 1)
        }));
        profiles.sort_by_cached_key(|(directory, ..)| {
            let is_awaited = |memory: &Memory| {
                Bookmark::for_startup(launch, &memory.bookmarks)
                    .is_some_and(|it| it.server != SavedServer::Offline)
            };
            let memory = file::load(&directory.join(FILE)).ok().filter(is_awaited);
            Reverse(memory.map(|memory| memory.start.likeness(&start)))
        });
        let since = Instant::now();
        for (directory, name, name_chosen) in profiles {
            if let Some(lock) =
                Lock::claim(&directory, since).map_err(ProfileError::at(&directory))?
            {
                let mut memory = file::load(&directory.join(FILE))?;
                memory.name.take_if(|_| name_chosen);
                let memory = Mutex::new(memory);
                let held = Held { name, name_chosen, directory, memory, start, lock };
                return Ok(Self(Arc::new(held)));
            }
        }
        Err(ProfileError::Crowded(name))
    }

    /// Lets an instance that starts now wait for this profile, rather than take the next.
    pub(crate) fn announce_closing(&self) {
        self.0.lock.announce_closing();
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

    pub(crate) fn mutes(&self) -> Mutes {
        self.memory().mutes.clone()
    }

    pub(crate) fn keep_mutes(&self, mutes: Mutes) -> Result<(), ProfileError> {
        self.update(|memory| memory.mutes = mutes)
    }

    pub(crate) fn bests(&self) -> BestScores {
        self.memory().bests.clone()
    }

    pub(crate) fn keep_bests(&self, bests: BestScores) -> Result<(), ProfileError> {
        self.update(|memory| memory.bests = bests)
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

    /// Whether the player has yet to reach any server, their own included.
    pub(crate) fn is_newcomer(&self) -> bool {
        self.memory().secrets.is_empty()
    }

    /// The player's unfinished rooms, the latest first.
    pub(crate) fn bookmarks(&self) -> Vec<Bookmark> {
        self.memory().bookmarks.clone()
    }

    /// Notes the room that the player is in. Offline, it replaces any other of its game.
    pub(crate) fn mark(&self, latest: Bookmark) -> Result<(), ProfileError> {
        self.update(|memory| {
            let mut online = usize::from(latest.server != SavedServer::Offline);
            memory.bookmarks.retain(|other| match &other.server {
                SavedServer::Offline => {
                    latest.server != SavedServer::Offline || other.game != latest.game
                }
                server if server.is_same_server(&latest.server) && other.code == latest.code => {
                    false
                }
                _ => {
                    online += 1;
                    online <= MAX_ONLINE_BOOKMARKS
                }
            });
            memory.bookmarks.insert(0, latest);
            memory.start.clone_from(&self.0.start);
        })
    }

    pub(crate) fn forget(&self, is_over: impl Fn(&Bookmark) -> bool) -> Result<(), ProfileError> {
        self.update(|memory| memory.bookmarks.retain(|bookmark| !is_over(bookmark)))
    }

    pub(crate) fn hosting_port(&self) -> Option<u16> {
        self.memory().hosting_port
    }

    pub(crate) fn set_hosting_port(&self, port: u16) -> Result<(), ProfileError> {
        self.update(|memory| memory.hosting_port = Some(port))
    }

    pub(crate) fn ssh_port(&self) -> Option<u16> {
        self.memory().ssh_port
    }

    pub(crate) fn set_ssh_port(&self, port: u16) -> Result<(), ProfileError> {
        self.update(|memory| memory.ssh_port = Some(port))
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
            _ => Ok(self.update(|memory| {
                let key = Hex(key.0);
                if pin.is_some() {
                    memory.unconfirmed.remove(&key);
                } else if !memory.keys.values().any(|known| *known == key) {
                    memory.unconfirmed.insert(key);
                }
                memory.keys.insert(server.clone(), key);
            })?),
        }
    }

    /// The pin of `server`'s key, if that key was only taken on first use.
    pub(crate) fn unconfirmed_pin(&self, server: &Address) -> Option<Pin> {
        let memory = self.memory();
        let key = memory.keys.get(server).filter(|key| memory.unconfirmed.contains(key))?;
        Some(Fingerprint(key.0).pin())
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
