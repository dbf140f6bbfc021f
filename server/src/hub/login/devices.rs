//! A player's devices, and the codes that add one. Codes are not stored, so a restart voids them.

use std::collections::HashMap;
use std::time::Duration;

use ironwake_shared::protocol::{Device, DeviceId, Devices, LinkCode};
use ironwake_shared::round::Moment;

use super::error::LoginError;
use crate::hub::context::Context;
use crate::store::{DeviceRow, PlayerId, SecretHash};

const MOST_DEVICES: usize = 10;

#[derive(Default)]
pub(crate) struct LinkCodes {
    by_code: HashMap<LinkCode, Issued>,
    by_player: HashMap<PlayerId, LinkCode>,
}

struct Issued {
    player: PlayerId,
    expires: Moment,
    /// That device may give it again, since its welcome may have been lost.
    used_by: Option<SecretHash>,
}

impl LinkCodes {
    /// A code for `player` that lasts so many `minutes`, in place of any other of theirs.
    pub(crate) fn issue(&mut self, cx: &mut Context, player: PlayerId, minutes: u64) -> LinkCode {
        let (code, expires) =
            (LinkCode::random(&mut cx.dice), cx.now.moment + Duration::from_secs(60 * minutes));
        self.revoke(player);
        self.by_player.insert(player, code);
        self.by_code.insert(code, Issued { player, expires, used_by: None });
        code
    }

    pub(crate) fn revoke(&mut self, player: PlayerId) {
        if let Some(code) = self.by_player.remove(&player) {
            self.by_code.remove(&code);
        }
    }

    /// The player whom `code` would make of the device with this `secret`.
    pub(super) fn player(
        &self,
        cx: &Context,
        code: LinkCode,
        secret: SecretHash,
    ) -> Option<PlayerId> {
        let issued = self.by_code.get(&code).filter(|it| cx.now.moment < it.expires)?;
        let is_valid =
            issued.used_by.is_none_or(|it| it == secret) && cx.players.row(issued.player).is_some();
        is_valid.then_some(issued.player)
    }

    /// Uses up `player`'s code, and takes the device from any other player that it was.
    pub(super) fn redeem(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        secret: SecretHash,
    ) -> Result<(), LoginError> {
        match cx.players.with_secret(secret) {
            Some(same) if same == player => return Ok(()),
            Some(other)
                if cx.players.devices(other).len() == 1
                    && !cx.players.rooms_of(other).is_empty() =>
            {
                return Err(LoginError::StillSeated(cx.players.name(other)));
            }
            Some(other) => {
                cx.players.remove_device(secret);
                cx.store_player(other);
            }
            None => {}
        }
        // Refusing would shut out a player who has lost them all.
        let devices = cx.players.devices(player);
        let idlest = devices.iter().min_by_key(|it| it.last_seen).map(|it| it.secret);
        if let Some(idlest) = idlest.filter(|_| devices.len() >= MOST_DEVICES) {
            cx.players.remove_device(idlest);
        }
        if let Some(issued) = self.by_player.get(&player).and_then(|it| self.by_code.get_mut(it)) {
            issued.used_by = Some(secret);
        }
        tracing::info!(name = ?&*cx.players.name(player), "device added");
        Ok(())
    }

    pub(super) fn prune(&mut self, now: Moment) {
        self.by_code.retain(|_, issued| now < issued.expires);
        self.by_player.retain(|_, code| self.by_code.contains_key(code));
    }
}

/// `player`'s devices, as the one that `asks` sees them.
pub(crate) fn list(
    cx: &Context,
    player: PlayerId,
    asks: DeviceId,
    code: Option<LinkCode>,
) -> Devices {
    let describe = |row: &DeviceRow| {
        let (id, idle) = (row.secret.into(), cx.now.unix.saturating_sub(row.last_seen));
        let idle_secs = (id != asks).then(|| idle.try_into().unwrap_or(0));
        Device { id, kind: row.kind.clone(), idle_secs }
    };
    Devices { list: cx.players.devices(player).iter().map(describe).collect(), code }
}
