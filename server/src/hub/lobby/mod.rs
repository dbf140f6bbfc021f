//! The lobby: who is in it, and the two ways to find an opponent there.

mod challenges;
mod matchmaking;

use std::collections::BTreeSet;
use std::time::Duration;

use ironwake_shared::protocol::ServerMessage;
use ironwake_shared::round::Moment;

pub(crate) use self::challenges::Challenges;
pub(crate) use self::matchmaking::Matchmaker;
use super::context::{ConnId, Context};

/// The shortest time between two broadcasts.
const BROADCAST_GAP: Duration = Duration::from_millis(200);
/// The gap grows by this for each member, so the lobby's traffic has a ceiling however many it has.
const GAP_PER_MEMBER: Duration = Duration::from_millis(2);

/// The connections in the lobby, and when they are next told what has changed.
#[derive(Default)]
pub(crate) struct Lobby {
    members: BTreeSet<ConnId>,
    changed: bool,
    next_broadcast: Moment,
}

impl Lobby {
    pub(crate) fn enter(&mut self, conn: ConnId) {
        self.members.insert(conn);
    }

    pub(crate) fn leave(&mut self, conn: ConnId) {
        self.members.remove(&conn);
    }

    pub(crate) fn contains(&self, conn: ConnId) -> bool {
        self.members.contains(&conn)
    }

    /// In the order in which they connected.
    pub(crate) fn members(&self) -> impl DoubleEndedIterator<Item = ConnId> {
        self.members.iter().copied()
    }

    pub(crate) fn mark_changed(&mut self) {
        self.changed = true;
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.changed
    }

    /// When the next broadcast is due, if there is anything to tell and anyone to tell it to.
    pub(crate) fn deadline(&self, has_chat: bool) -> Option<Moment> {
        ((self.changed || has_chat) && !self.members.is_empty()).then_some(self.next_broadcast)
    }

    pub(crate) fn broadcast(
        &mut self,
        cx: &mut Context,
        messages: impl Iterator<Item = ServerMessage>,
    ) {
        messages.for_each(|message| cx.send_all(self.members(), &message));
        let members = u32::try_from(self.members.len()).unwrap_or(u32::MAX);
        self.next_broadcast = cx.now.moment + BROADCAST_GAP + GAP_PER_MEMBER * members;
        self.changed = false;
    }
}
