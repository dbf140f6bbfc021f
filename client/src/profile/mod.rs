//! What the client remembers for one player: secrets, servers' keys and unfinished matches.

mod error;
mod file;
mod followed;
mod lock;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use data_encoding::HEXLOWER;
use etcetera::BaseStrategy;
use ironwake_connection::link::LinkError;
use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, AddressList, Code, Fingerprint, Name, Pin, Secret};
use ironwake_tui::connect::Startup;
use ironwake_tui::profile::{BestScores, Bookmark, MatchKind, Mutes, SavedServer};
use ring::digest::{SHA256, digest};

pub(crate) use self::error::ProfileError;
use self::file::{Hex, ProfileData};
pub(crate) use self::followed::Followed;
use self::lock::{Lock, Start};

const FILE: &str = "profile.toml";
/// How many instances may run under one name.
const MAX_INSTANCES: u32 = 99;
const MAX_RECENT: usize = 8;
/// How many online rooms are remembered. A server's lobby still lists any others.
const MAX_ONLINE_BOOKMARKS: usize = 8;
/// The same for slow ones, which are counted apart.
const MAX_SLOW_BOOKMARKS: usize = 256;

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
pub(crate) struct Profile(Arc<Inner>);

struct Inner {
    name: Name,
    name_chosen: bool,
    directory: PathBuf,
    data: Mutex<ProfileData>,
    start: Start,
    lock: Lock,
}

impl Profile {
    /// A free profile for `chosen`, or else for the login name, in the usual place. A bot's
    /// default name keeps it out of its owner's seats.
    pub(crate) fn open(
        chosen: Option<Name>,
        is_bot: bool,
        startup: &Startup,
    ) -> Result<Self, ProfileError> {
        let name = chosen.clone().unwrap_or_else(|| default_name(is_bot));
        let home = home().ok_or(ProfileError::NoHome)?;
        Self::choose(&home, name, chosen.is_some(), startup, Start::of_this_process())
    }

    /// The servers of the first profile for that name, even while another instance is using it.
    pub(crate) fn peek(chosen: Option<Name>) -> Result<Followed, ProfileError> {
        let (home, name) =
            (home().ok_or(ProfileError::NoHome)?, chosen.unwrap_or_else(|| default_name(false)));
        file::load(&directory(&home, &name).join(FILE)).map(|data| Followed::of(&data))
    }

    pub(crate) fn followed(&self) -> Followed {
        Followed::of(&self.data())
    }

    #[cfg(test)]
    pub(crate) fn open_in(home: &Path, name: Name, chosen: bool) -> Result<Self, ProfileError> {
        Self::choose(home, name, chosen, &Startup::Menu, Start::default())
    }

    /// A free profile under `home` among `name`, `name2`, `name3` and so on: one with an online
    /// room to which `startup` leads, or else the first.
    fn choose(
        home: &Path,
        name: Name,
        chosen: bool,
        startup: &Startup,
        start: Start,
    ) -> Result<Self, ProfileError> {
        let mut profiles = Vec::from_iter((1..=MAX_INSTANCES).map(|number| {
            let name = if number == 1 { name.clone() } else { name.numbered(number) };
            (directory(home, &name), name, chosen && number == 1)
        }));
        profiles.sort_by_cached_key(|(directory, ..)| {
            let is_awaited = |data: &ProfileData| {
                Bookmark::for_startup(startup, &data.bookmarks)
                    .is_some_and(|it| it.server != SavedServer::Offline)
            };
            let data = file::load(&directory.join(FILE)).ok().filter(is_awaited);
            Reverse(data.map(|data| data.start.similarity(&start)))
        });
        let since = Instant::now();
        for (directory, name, name_chosen) in profiles {
            if let Some(lock) =
                Lock::acquire(&directory, since).map_err(ProfileError::at(&directory))?
            {
                let mut data = file::load(&directory.join(FILE))?;
                data.name.take_if(|_| name_chosen);
                let data = Mutex::new(data);
                let inner = Inner { name, name_chosen, directory, data, start, lock };
                return Ok(Self(Arc::new(inner)));
            }
        }
        Err(ProfileError::TooManyInstances(name, MAX_INSTANCES))
    }

    /// Lets an instance that starts now wait for this profile, rather than take the next.
    pub(crate) fn announce_closing(&self) {
        self.0.lock.announce_closing();
    }

    /// The name to play under.
    pub(crate) fn name(&self) -> Name {
        let taken = self.data().name.as_ref().and_then(|name| name.parse().ok());
        taken.unwrap_or_else(|| self.0.name.clone())
    }

    /// Plays on as the same player under another name, until `--name` gives one.
    pub(crate) fn rename(&self, name: Name) -> Result<(), ProfileError> {
        self.update(|data| data.name = Some(name.to_string()))
    }

    pub(crate) fn mutes(&self) -> Mutes {
        self.data().mutes.clone()
    }

    pub(crate) fn set_mutes(&self, mutes: Mutes) -> Result<(), ProfileError> {
        self.update(|data| data.mutes = mutes)
    }

    pub(crate) fn bests(&self) -> BestScores {
        self.data().bests.clone()
    }

    pub(crate) fn set_best_scores(&self, bests: BestScores) -> Result<(), ProfileError> {
        self.update(|data| data.bests = bests)
    }

    pub(crate) fn is_name_chosen(&self) -> bool {
        self.0.name_chosen || self.data().name.is_some()
    }

    pub(crate) fn directory(&self) -> &Path {
        &self.0.directory
    }

    /// Other people's servers on which the player has been, the latest first.
    pub(crate) fn recent(&self) -> Vec<Address> {
        self.data().recent.clone()
    }

    /// Notes the address at which a server answered with a `key` that was trusted.
    pub(crate) fn add_recent(
        &self,
        server: &Address,
        key: Fingerprint,
    ) -> Result<(), ProfileError> {
        self.update(|data| {
            data.keys.entry(server.clone().into()).or_insert(Hex(key.0));
            data.recent.retain(|other| other != server);
            data.recent.insert(0, server.clone());
            data.recent.truncate(MAX_RECENT);
        })
    }

    pub(crate) fn last_game(&self) -> Option<Text> {
        self.data().last_game.clone()
    }

    /// Whether the player has yet to reach any server, their own included.
    pub(crate) fn is_newcomer(&self) -> bool {
        self.data().secrets.is_empty()
    }

    /// The player's unfinished rooms, the latest first.
    pub(crate) fn bookmarks(&self) -> Vec<Bookmark> {
        self.data().bookmarks.clone()
    }

    /// Notes the room that the player is in. Offline, it replaces any other of its game.
    pub(crate) fn add_bookmark(&self, latest: Bookmark) -> Result<(), ProfileError> {
        self.update(|data| {
            let most = if latest.kind == MatchKind::Slow {
                MAX_SLOW_BOOKMARKS
            } else {
                MAX_ONLINE_BOOKMARKS
            };
            let mut alike = usize::from(latest.server != SavedServer::Offline);
            let mut bookmarks = std::mem::take(&mut data.bookmarks);
            bookmarks.retain(|other| {
                if other.server == SavedServer::Offline {
                    return latest.server != SavedServer::Offline
                        || !other.has_slot(&latest.game, latest.kind);
                }
                let is_same_server = data.is_same_server(&other.server, &latest.server);
                let is_other_room = !is_same_server || other.code != latest.code;
                let is_alike = is_other_room && other.kind == latest.kind;
                alike += usize::from(is_alike);
                is_other_room && (!is_alike || alike <= most)
            });
            data.last_game = Some(latest.game.clone());
            data.bookmarks = [vec![latest], bookmarks].concat();
            data.start.clone_from(&self.0.start);
        })
    }

    pub(crate) fn forget(&self, is_over: impl Fn(&Bookmark) -> bool) -> Result<(), ProfileError> {
        self.update(|data| data.bookmarks.retain(|bookmark| !is_over(bookmark)))
    }

    /// Drops the bookmarks of those rooms on `server` that are over.
    pub(crate) fn forget_on(
        &self,
        server: &SavedServer,
        is_over: impl Fn(Code) -> bool,
    ) -> Result<(), ProfileError> {
        self.update(|data| {
            let mut bookmarks = std::mem::take(&mut data.bookmarks);
            bookmarks.retain(|it| !(data.is_same_server(&it.server, server) && is_over(it.code)));
            data.bookmarks = bookmarks;
        })
    }

    pub(crate) fn hosting_port(&self) -> Option<u16> {
        self.data().hosting_port
    }

    pub(crate) fn set_hosting_port(&self, port: u16) -> Result<(), ProfileError> {
        self.update(|data| data.hosting_port = Some(port))
    }

    pub(crate) fn ssh_port(&self) -> Option<u16> {
        self.data().ssh_port
    }

    pub(crate) fn set_ssh_port(&self, port: u16) -> Result<(), ProfileError> {
        self.update(|data| data.ssh_port = Some(port))
    }

    pub(crate) fn tunnel_port(&self) -> Option<u16> {
        self.data().tunnel_port
    }

    pub(crate) fn set_tunnel_port(&self, port: u16) -> Result<(), ProfileError> {
        self.update(|data| data.tunnel_port = Some(port))
    }

    /// The seed with which the latest offline match of `game` began, if it was given one.
    pub(crate) fn seed(&self, game: &Text) -> Option<u64> {
        self.data().seeds.get(game)?.parse().ok()
    }

    pub(crate) fn set_seed(&self, game: &Text, seed: Option<u64>) -> Result<(), ProfileError> {
        self.update(|data| {
            data.seeds.remove(game);
            data.seeds.extend(seed.map(|seed| (game.clone(), seed.to_string())));
        })
    }

    /// Accepts `key` for `server` if it matches `pin`, or without one if it is the key that those
    /// addresses had before or their first.
    pub(crate) fn trust(
        &self,
        server: &AddressList,
        pin: Option<Pin>,
        key: Fingerprint,
    ) -> Result<(), LinkError> {
        let earlier = self.data().earlier_keys(server);
        match pin {
            Some(pin) if pin != key.pin() => Err(LinkError::WrongPin(server.clone())),
            Some(_) => Ok(self.update(|data| {
                data.unconfirmed.remove(&Hex(key.0));
                data.keys.insert(server.clone(), Hex(key.0));
            })?),
            None if earlier.is_empty() || earlier.contains(&Hex(key.0)) => {
                Ok(self.add_unconfirmed(server, key)?)
            }
            None => Err(LinkError::KeyChanged { server: server.clone(), pin: key.pin() }),
        }
    }

    /// Notes a key that no pin vouches for. It replaces no key that `server` had.
    pub(crate) fn add_unconfirmed(
        &self,
        server: &AddressList,
        key: Fingerprint,
    ) -> Result<(), ProfileError> {
        self.update(|data| {
            if !data.keys.values().any(|known| known.0 == key.0) {
                data.unconfirmed.insert(Hex(key.0));
            }
            data.keys.entry(server.clone()).or_insert(Hex(key.0));
        })
    }

    /// The pin of the key that `server` had before.
    pub(crate) fn known_pin(&self, server: &AddressList) -> Option<Pin> {
        self.data().keys.get(server).map(|key| Fingerprint(key.0).pin())
    }

    /// The pin of `server`'s key, if that key was only taken on first use.
    pub(crate) fn unconfirmed_pin(&self, server: &AddressList) -> Option<Pin> {
        let data = self.data();
        let key = data.keys.get(server).filter(|key| data.unconfirmed.contains(key))?;
        Some(Fingerprint(key.0).pin())
    }

    /// The player's secret for the server that holds `key`. A new one is on disk before it is used.
    pub(crate) fn secret(&self, key: Fingerprint) -> Result<Secret, LinkError> {
        let mut fresh = [0; 32];
        getrandom::fill(&mut fresh).map_err(|error| {
            LinkError::Local(format!("This system gave no random numbers ({error}).").into())
        })?;
        let secret = self.update(|data| *data.secrets.entry(Hex(key.0)).or_insert(Hex(fresh)));
        Ok(Secret(secret?.0))
    }

    fn data(&self) -> MutexGuard<'_, ProfileData> {
        // `update` changes it in one assignment, so a panic cannot have left it half done.
        self.0.data.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change on disk and in memory, or in neither.
    fn update<T>(&self, change: impl FnOnce(&mut ProfileData) -> T) -> Result<T, ProfileError> {
        let mut data = self.data();
        let mut changed = data.clone();
        let answer = change(&mut changed);
        if changed != *data {
            let path = self.directory().join(FILE);
            file::save(&path, &changed).map_err(ProfileError::at(&path))?;
            *data = changed;
        }
        Ok(answer)
    }
}

fn default_name(is_bot: bool) -> Name {
    let login = ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(variable).unwrap_or_default();
    Name::nearest(&format!("{}{}", if is_bot { "bot-" } else { "" }, login.to_string_lossy()))
}

/// Its name is safe on every file system: some letters to know it by, and a hash of the whole.
fn directory(home: &Path, name: &Name) -> PathBuf {
    let key = name.key();
    let letters = key.chars().filter(char::is_ascii_alphanumeric).take(Name::MAX_COLUMNS);
    let hash = digest(&SHA256, key.as_bytes());
    let hash = HEXLOWER.encode(&hash.as_ref()[..4]);
    home.join("profiles").join(String::from_iter(letters.chain(['_']).chain(hash.chars())))
}
