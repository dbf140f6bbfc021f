//! Which of the keys that a client offers becomes the visitor's identity.
//!
//! A key that already has a player wins. But clients offer one key at a time, and most cannot go
//! back to one that was refused. So a new key is put off only for clients that are known to cope.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ironwake_shared::protocol::{PeerAddress, Standing};
use ironwake_tui::gateway::is_resume_code;
use russh::server::Auth;
use russh::{MethodKind, MethodSet};

use crate::state::GatewayState;

/// Each key costs a look-up at the server.
const MOST_KEYS: usize = 16;
/// How many logins with an unreadable key are remembered, and for how long.
const MOST_UNREADABLE: usize = 256;
const UNREADABLE_FOR: Duration = Duration::from_secs(60 * 60);

const ED448_HINT: &str =
    "If your key is Ed448, this connection will close. Connect again to come in as a guest.\r\n";

/// An ssh client, by what it does after a "partial success".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Software {
    /// Offers its other keys, and then all of them again.
    OpenSsh,
    /// Offers its other keys, and then tries keyboard-interactive.
    Putty,
    /// May give up.
    Other,
}

impl Software {
    pub(super) fn from_client_id(client_id: &[u8]) -> Self {
        match client_id.strip_prefix(b"SSH-2.0-") {
            Some(name) if name.starts_with(b"OpenSSH") => Self::OpenSsh,
            Some(name) if name.starts_with(b"PuTTY") => Self::Putty,
            _ => Self::Other,
        }
    }
}

/// Who logged in.
#[derive(Default)]
pub(super) struct Login {
    pub(super) user: String,
    /// A public key that they have proved to be theirs.
    pub(super) key: Option<Vec<u8>>,
}

/// The same person, as far as can be told before a login.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Peer {
    pub(super) address: PeerAddress,
    pub(super) software: Software,
    pub(super) user: String,
}

/// The peers who lately offered a key that russh cannot parse, such as Ed448. It ends the
/// connection there without asking us, so their next login is not asked for a key.
#[derive(Clone, Default)]
pub(super) struct UnreadableKeys(Arc<Mutex<VecDeque<(Peer, Instant)>>>);

impl UnreadableKeys {
    pub(super) fn insert(&self, peer: Peer) {
        let mut peers = self.lock();
        peers.push_front((peer, Instant::now()));
        peers.truncate(MOST_UNREADABLE);
    }

    fn contains(&self, peer: &Peer) -> bool {
        self.lock().iter().any(|(other, at)| other == peer && at.elapsed() < UNREADABLE_FOR)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(Peer, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Authenticator {
    state: Arc<GatewayState>,
    unreadable: UnreadableKeys,
    address: PeerAddress,
    software: Software,
    /// The keys offered so far that have no player.
    new_keys: Vec<Vec<u8>>,
    pub(super) login: Login,
}

impl Authenticator {
    pub(super) fn new(
        state: Arc<GatewayState>,
        unreadable: UnreadableKeys,
        address: PeerAddress,
        software: Software,
    ) -> Self {
        Self { state, unreadable, address, software, new_keys: Vec::new(), login: Login::default() }
    }

    pub(super) fn banner(&self) -> Option<String> {
        (self.software == Software::Putty).then(|| ED448_HINT.into())
    }

    /// Answers the request with which a client asks for the methods.
    pub(super) fn list_methods(&self, user: String) -> Auth {
        let peer = Peer { address: self.address, software: self.software, user };
        let only_guest = MethodSet::from(&[MethodKind::KeyboardInteractive][..]);
        let proceed_with_methods = self.unreadable.contains(&peer).then_some(only_guest);
        Auth::Reject { proceed_with_methods, partial_success: false }
    }

    /// Decides whether the client should sign with `key`.
    pub(super) async fn consider(&mut self, user: &str, key: Vec<u8>) -> Auth {
        let is_past_limit = self.new_keys.len() == MOST_KEYS;
        if self.software == Software::Other || is_resume_code(user) || is_past_limit {
            return Auth::Accept;
        }
        // Only the server knows whether a key has a player.
        let standing =
            self.state.look_up(self.state.master_key.holder_of(&key), self.address, None);
        if self.new_keys.contains(&key) || standing.await != Some(Standing::Unknown) {
            return Auth::Accept;
        }
        self.new_keys.push(key);
        match self.software {
            Software::Putty if self.login.key.is_none() => Auth::Accept,
            // Nothing is signed yet, so a passphrase is asked for only once.
            Software::OpenSsh if self.new_keys.len() == 1 => partial_success(),
            _ => Auth::reject(),
        }
    }

    /// The client has signed with `key`.
    pub(super) fn accept_key(&mut self, user: String, key: Vec<u8>) -> Auth {
        let awaits_better = self.software == Software::Putty
            && self.login.key.is_none()
            && self.new_keys.contains(&key);
        self.login = Login { user, key: Some(key) };
        if awaits_better { partial_success() } else { Auth::Accept }
    }

    /// The client has no more keys. It is a guest, unless it has signed with one.
    pub(super) fn accept_without_key(&mut self, user: String) -> Auth {
        self.login.user = user;
        Auth::Accept
    }
}

fn partial_success() -> Auth {
    Auth::Reject { proceed_with_methods: None, partial_success: true }
}
