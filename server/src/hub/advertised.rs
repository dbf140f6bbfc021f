//! The addresses that players put in their invites.

use ironwake_shared::protocol::{Address, AddressList, Reach, ServerMessage};

use super::context::Context;
use super::peers::Peers;
use crate::config::Config;
use crate::origin::Origin;

pub(super) struct Advertised {
    configured: Option<Address>,
    /// What the embedding program has found to work, which changes as the network does.
    found: Option<AddressList>,
}

impl Advertised {
    pub(super) fn new(config: &Config) -> Self {
        Self { configured: config.advertise.clone(), found: config.found_addresses.clone() }
    }

    /// A private address that was only found is kept from strangers.
    pub(super) fn to(&self, origin: Origin) -> Option<AddressList> {
        let may_learn = |it: &&Address| it.reach() == Reach::Anywhere || origin.is_on_own_network();
        let found = self.found.iter().flat_map(AddressList::iter).filter(may_learn);
        AddressList::new(self.configured.iter().chain(found).cloned())
    }

    pub(super) fn set_found(&mut self, cx: &mut Context, peers: &Peers, found: AddressList) {
        if self.found.replace(found) != self.found {
            for (conn, peer) in peers.iter() {
                cx.send(conn, ServerMessage::Advertised(self.to(peer.origin)));
            }
        }
    }
}
