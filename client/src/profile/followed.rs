//! The servers on which a player may have a match waiting.

use ironwake_connection::link::{ConnectOptions, LinkError, Route};
use ironwake_shared::protocol::{AddressList, Fingerprint, Name, Secret};
use ironwake_tui::profile::{Bookmark, Mutes, SavedServer};

use super::file::{Hex, ProfileData};

/// What it takes to list a player's matches. It is a copy, so listing them changes no profile.
#[derive(PartialEq, Eq)]
pub(crate) struct Followed {
    pub(crate) bookmarks: Vec<Bookmark>,
    pub(crate) mutes: Mutes,
    /// Each server's latest addresses, its key, and the player's secret there.
    servers: Vec<(AddressList, Hex, Hex)>,
}

impl Followed {
    pub(super) fn of(data: &ProfileData) -> Self {
        let marked = data.bookmarks.iter().filter_map(|it| match &it.server {
            SavedServer::Remote(addresses) => Some(addresses.clone()),
            SavedServer::Offline | SavedServer::Hosted { .. } => None,
        });
        let mut servers = Vec::new();
        for addresses in marked.chain(data.recent.iter().cloned().map(AddressList::from)) {
            if let Some(&key) = data.keys.get(&addresses)
                && let Some(&secret) = data.secrets.get(&key)
                && servers.iter().all(|&(_, other, _)| other != key)
            {
                servers.push((addresses, key, secret));
            }
        }
        Self { bookmarks: data.bookmarks.clone(), mutes: data.mutes.clone(), servers }
    }

    /// How to log in to each server. Only the key that it had before is told the secret.
    pub(crate) fn logins(&self) -> impl ExactSizeIterator<Item = (AddressList, ConnectOptions)> {
        self.servers.iter().cloned().map(|(addresses, Hex(known), Hex(secret))| {
            let (known, server) = (Fingerprint(known), addresses.clone());
            let keyring = move |key: Fingerprint| match key == known {
                true => Ok(Secret(secret)),
                false => Err(LinkError::KeyChanged { server: server.clone(), pin: key.pin() }),
            };
            let mut options =
                ConnectOptions::new(Route::Tcp(addresses.clone()), keyring, Name::nearest(""));
            options.pin = Some(known.pin());
            (addresses, options)
        })
    }
}
