//! Who is connected: each token at most once, and each spectator under a number of their own.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

use crate::identity::Token;

/// A bot that disconnects and connects again may be seen connecting first, by up to this long.
const OVERTAKING: Duration = Duration::from_millis(250);
/// More than a connection that is leaving takes to hand over its last action.
const HANDOVER: Duration = Duration::from_secs(3);

/// Who is on a connection.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ClientId {
    Bot(Token),
    /// Numbers are used again, so that spectators do not fill the server with identities.
    Spectator(u32),
}

/// With each client, whether it is leaving.
type Clients = HashMap<ClientId, watch::Receiver<bool>>;

#[derive(Clone, Default)]
pub(crate) struct ConnectedClients(Arc<Mutex<Clients>>);

/// A client's entry, which is removed when this is dropped.
pub(super) struct Registration {
    clients: ConnectedClients,
    pub(super) id: ClientId,
    leaving: watch::Sender<bool>,
}

impl ConnectedClients {
    /// Registers `token`, unless another connection has it and is not leaving.
    pub(super) async fn bot(&self, token: Token) -> Option<Registration> {
        let mut holder = match self.register(ClientId::Bot(token)) {
            Ok(registration) => return Some(registration),
            Err(holder) => holder,
        };
        timeout(OVERTAKING, holder.wait_for(|&leaving| leaving)).await.ok()?.ok();
        // Nothing follows `true`, so this ends when the registration is dropped.
        timeout(HANDOVER, holder.wait_for(|_| false)).await.ok()?.ok();
        self.register(ClientId::Bot(token)).ok()
    }

    pub(super) fn spectator(&self) -> Option<Registration> {
        (0..u32::MAX).find_map(|number| self.register(ClientId::Spectator(number)).ok())
    }

    fn register(&self, id: ClientId) -> Result<Registration, watch::Receiver<bool>> {
        match self.clients().entry(id) {
            Entry::Occupied(holder) => Err(holder.get().clone()),
            Entry::Vacant(entry) => {
                let (leaving, is_leaving) = watch::channel(false);
                entry.insert(is_leaving);
                Ok(Registration { clients: self.clone(), id, leaving })
            }
        }
    }

    fn clients(&self) -> MutexGuard<'_, Clients> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Registration {
    /// Lets a new connection with the same token wait for this one, rather than be refused.
    pub(super) fn announce_leaving(&self) {
        self.leaving.send_replace(true);
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.clients.clients().remove(&self.id);
    }
}
