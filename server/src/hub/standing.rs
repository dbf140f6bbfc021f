//! Telling a gateway about a player, so that it can decide who its visitor is.

use std::net::IpAddr;

use ironwake_shared::protocol::{Code, Hello, Standing};

use super::{Hub, Place};
use crate::store::PlayerId;

impl Hub {
    /// What is known of the secret in `hello`, for a visitor at `address`.
    pub(super) fn standing(&self, hello: &Hello, address: IpAddr) -> Standing {
        let Some(id) = self.context.players.with_secret((&hello.secret).into()) else {
            return Standing::Unknown;
        };
        let is_shared = hello.invite.and_then(|code| self.shares_address(id, code, address));
        is_shared
            .map_or(Standing::Known, |is_address_shared| Standing::Seated { is_address_shared })
    }

    /// Whether anyone else in the room has `address`, if `player` has a seat there.
    fn shares_address(&self, player: PlayerId, code: Code, address: IpAddr) -> Option<bool> {
        let room = self.rooms.get(code).filter(|room| room.seat_of(player).is_some())?;
        let spectators = self.sessions.values().filter(|it| it.place == Place::Gallery(code));
        let others =
            room.players().chain(spectators.map(|it| it.player)).filter(|&id| id != player);
        let mut others = others.filter_map(|id| self.context.players.get(id));
        Some(others.any(|other| other.address == Some(address)))
    }
}
