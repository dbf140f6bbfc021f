//! The ways in to a host, and the hosts on this network, as plain data for the player to see.

use crate::Text;
use crate::protocol::{Address, AddressList, Pin};

/// How friends can reach a listening port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReachStatus {
    /// The address on the host's own network.
    pub local: Address,
    /// A port mapping on the router.
    pub router: Step,
    /// A public IPv6 address.
    pub ipv6: Step,
    /// A tunnel through somebody else's machine.
    pub tunnel: Step,
}

/// How far one way in has come. Its text is one short line that anyone understands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// Nobody has asked for it.
    #[default]
    Off,
    /// It is being tried for the first time.
    Trying(Text),
    /// Friends can use this address.
    Open(Address, Text),
    /// It gives no way in, for this reason. It is still tried again from time to time.
    Failed(Text),
}

impl ReachStatus {
    /// A port that is open only to its own network.
    pub fn new(local: Address) -> Self {
        Self { local, router: Step::Off, ipv6: Step::Off, tunnel: Step::Off }
    }

    /// Each way in from the internet, with its name, in the order in which friends try them.
    pub fn steps(&self) -> [(&'static str, &Step); 3] {
        [("Router", &self.router), ("IPv6", &self.ipv6), ("Tunnel", &self.tunnel)]
    }

    /// Whether only a tunnel is left to try.
    pub fn needs_tunnel(&self) -> bool {
        matches!(
            self,
            Self { router: Step::Failed(_), ipv6: Step::Failed(_), tunnel: Step::Off, .. }
        )
    }

    /// Every address for an invite.
    pub fn addresses(&self) -> AddressList {
        let open = self.steps().into_iter().filter_map(|(_, step)| step.address());
        AddressList::from(self.local.clone()).and(open.cloned())
    }
}

impl Step {
    /// The address that it gives, once it is open.
    pub fn address(&self) -> Option<&Address> {
        if let Self::Open(address, _) = self { Some(address) } else { None }
    }

    /// What to tell the host, unless it is off.
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Off => None,
            Self::Trying(text) | Self::Open(_, text) | Self::Failed(text) => Some(text),
        }
    }
}

/// What a host tells its own network. Anyone there can forge one, so it holds no room code, and
/// its pin only narrows a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announcement {
    /// The hosting player's name, or a dedicated server's.
    pub name: Text,
    /// What a player would find there.
    pub listing: Listing,
    /// The pin of the server's key.
    pub pin: Pin,
}

/// What an announced host offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listing {
    /// A dedicated server's lobby.
    Server,
    /// A private room with a free seat, for the game with this id.
    Room(Text),
    /// Nothing to join. It is announced so that its own players can find it again.
    Busy,
}

/// A host that was heard on this network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearbyHost {
    /// What it says of itself.
    pub announcement: Announcement,
    /// Where it says that it listens.
    pub addresses: AddressList,
}
