//! Connections that are only told of a player's seats. They are not that player's presence.

use std::collections::HashMap;

use ironwake_shared::protocol::{ClientMessage, Goodbye, GoodbyeKind, ServerMessage};

use super::context::{Caller, ConnId, Context};
use super::login::{Login, LoginError};
use crate::origin::Origin;
use crate::rate_limiter::RateLimiter;
use crate::store::{PlayerId, SecretHash};

const MOST_EACH: usize = 8;
const PINGS_PER_SECOND: u32 = 5;

#[derive(Default)]
pub(crate) struct Followers {
    by_conn: HashMap<ConnId, Follower>,
    by_player: HashMap<PlayerId, Vec<ConnId>>,
}

struct Follower {
    player: PlayerId,
    origin: Origin,
    secret: SecretHash,
    pings: RateLimiter,
}

impl Followers {
    pub(crate) fn insert(
        &mut self,
        Caller { conn, player }: Caller,
        login: &Login,
    ) -> Result<(), LoginError> {
        let conns = self.by_player.entry(player).or_default();
        if conns.len() >= MOST_EACH {
            return Err(LoginError::TooManyFollowers(MOST_EACH));
        }
        conns.push(conn);
        let (secret, pings) =
            ((&login.hello.secret).into(), RateLimiter::per_second(PINGS_PER_SECOND));
        self.by_conn.insert(conn, Follower { player, origin: login.origin, secret, pings });
        Ok(())
    }

    pub(crate) fn remove(&mut self, conn: ConnId) {
        let Some(Follower { player, .. }) = self.by_conn.remove(&conn) else { return };
        let mut conns = self.by_player.remove(&player).unwrap_or_default();
        conns.retain(|&other| other != conn);
        self.by_player.extend((!conns.is_empty()).then_some((player, conns)));
    }

    pub(crate) fn of(&self, player: PlayerId) -> &[ConnId] {
        self.by_player.get(&player).map_or(&[], |conns| conns)
    }

    /// Answers a message, if `conn` is a follower.
    pub(crate) fn handle_message(
        &mut self,
        cx: &mut Context,
        conn: ConnId,
        message: &ClientMessage,
    ) {
        let Some(follower) = self.by_conn.get_mut(&conn) else { return };
        if *message == ClientMessage::Ping && follower.pings.try_spend(cx.now.moment) {
            cx.send(conn, ServerMessage::Pong);
        } else {
            self.dismiss(cx, conn, "A connection that follows matches may only send a few pings.");
        }
    }

    /// Sends away those of `player`'s whose device is no longer theirs.
    pub(crate) fn check_devices(&mut self, cx: &mut Context, player: PlayerId) {
        for conn in self.of(player).to_vec() {
            if self
                .by_conn
                .get(&conn)
                .is_some_and(|it| cx.players.with_secret(it.secret) != Some(player))
            {
                self.dismiss(cx, conn, "This device is no longer that player's.");
            }
        }
    }

    pub(crate) fn dismiss_banned(
        &mut self,
        cx: &mut Context,
        is_banned: impl Fn(Origin, &str) -> bool,
    ) {
        let banned =
            self.by_conn.iter().filter(|(_, it)| is_banned(it.origin, &cx.players.name(it.player)));
        for conn in Vec::from_iter(banned.map(|(&conn, _)| conn)) {
            self.dismiss(cx, conn, &LoginError::Banned.to_string());
        }
    }

    fn dismiss(&mut self, cx: &mut Context, conn: ConnId, reason: &str) {
        let goodbye = Goodbye { kind: GoodbyeKind::Barred, reason: reason.into() };
        cx.send(conn, ServerMessage::Goodbye(goodbye));
        self.remove(conn);
    }
}
