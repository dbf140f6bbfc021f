//! Who is connected: each token at most once, and each spectator under a number of their own.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

use crate::identity::Token;

/// A bot that hangs up and calls again can be heard calling first, by up to this long.
const OVERTAKING: Duration = Duration::from_millis(250);
/// More than a connection that is leaving takes to hand over its last action.
const HANDOVER: Duration = Duration::from_secs(3);

/// Whom a connection stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Guest {
    Bot(Token),
    /// Numbers are used again, so that spectators do not fill the server with identities.
    Spectator(u32),
}

/// With each guest, whether they are leaving.
type Guests = HashMap<Guest, watch::Receiver<bool>>;

#[derive(Clone, Default)]
pub(super) struct Roll(Arc<Mutex<Guests>>);

/// A guest's line on the roll, which is struck out when this is dropped.
pub struct Claim {
    roll: Roll,
    guest: Guest,
    leaving: watch::Sender<bool>,
}

impl Roll {
    /// The claim to `token`, unless another connection has it and is not on its way out.
    pub(super) async fn bot(&self, token: Token) -> Option<Claim> {
        let mut holder = match self.claim(Guest::Bot(token)) {
            Ok(claim) => return Some(claim),
            Err(holder) => holder,
        };
        timeout(OVERTAKING, holder.wait_for(|&leaving| leaving)).await.ok()?.ok();
        // Nothing follows `true`, so this ends when the claim is dropped.
        timeout(HANDOVER, holder.wait_for(|_| false)).await.ok()?.ok();
        self.claim(Guest::Bot(token)).ok()
    }

    pub(super) fn spectator(&self) -> Option<Claim> {
        (0..u32::MAX).find_map(|number| self.claim(Guest::Spectator(number)).ok())
    }

    fn claim(&self, guest: Guest) -> Result<Claim, watch::Receiver<bool>> {
        match self.guests().entry(guest) {
            Entry::Occupied(holder) => Err(holder.get().clone()),
            Entry::Vacant(line) => {
                let (leaving, heard) = watch::channel(false);
                line.insert(heard);
                Ok(Claim { roll: self.clone(), guest, leaving })
            }
        }
    }

    fn guests(&self) -> MutexGuard<'_, Guests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Claim {
    pub(super) fn guest(&self) -> Guest {
        self.guest
    }

    /// Lets a new connection with the same token wait for this one, rather than be refused.
    pub(super) fn announce_leaving(&self) {
        self.leaving.send_replace(true);
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.roll.guests().remove(&self.guest);
    }
}
