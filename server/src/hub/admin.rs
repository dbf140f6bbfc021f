//! What the server's operator can see and do.

use ironwake_shared::Text;
use ironwake_shared::protocol::{Doing, GoodbyeKind, PeerAddress, ServerMessage};

use super::context::{ConnId, Context};
use super::login::{Access, LoginError};
use super::peers::Peer;
use super::places::Places;
use crate::config::Ban;
use crate::control::{Command, Counts, OnlinePlayer, Reply};
use crate::origin::Origin;
use crate::store::{PlayerId, Write};

/// Longer than a player's own codes last, since it has to be sent to them.
const RECOVERY_MINUTES: u64 = 60;

/// Why a command changed nothing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AdminError {
    #[error("This server knows nobody called \"{0}\".")]
    Unknown(Text),
    #[error("{0} is not connected.")]
    Offline(Text),
    #[error("{0} is not banned.")]
    NotBanned(Ban),
    #[error("{0} is banned in the config file: take it out there, then reload.")]
    BannedInConfig(Ban),
    #[error("There is nothing in that announcement.")]
    NothingSaid,
}

/// The parts of the hub that one command works on.
pub(crate) struct Admin<'a> {
    pub(crate) cx: &'a mut Context,
    pub(crate) access: &'a mut Access,
    pub(crate) places: &'a mut Places,
}

impl Admin<'_> {
    pub(crate) fn run(&mut self, command: Command) -> Result<Reply, AdminError> {
        Ok(match command {
            Command::Counts => Reply::Counts(self.counts()),
            Command::Players => Reply::Players(self.online_players()),
            Command::Matches { .. } => {
                let rooms = self.places.rooms().iter();
                let mut running =
                    Vec::from_iter(rooms.filter_map(|it| it.running_match(&self.cx.players)));
                running.sort_by_key(|it| it.id);
                Reply::Matches { running, finished: Vec::new() }
            }
            Command::Kick(name) => Reply::Done(self.kick(&name)?),
            Command::Ban(ban) => Reply::Done(self.ban(ban)),
            Command::Unban(ban) => Reply::Done(self.unban(ban)?),
            Command::Announce(text) => Reply::Done(self.announce(Text::new(text.trim()))?),
            Command::Recover(name) => Reply::Done(self.recover(&name)?),
            Command::Forget(name) => Reply::Done(self.forget(&name)?),
        })
    }

    /// Returns how many were connected.
    pub(crate) fn dismiss_banned(&mut self) -> usize {
        let is_banned =
            |it: &Peer| self.access.is_banned(it.origin, &self.cx.players.name(it.player));
        let banned = self.places.peers().iter().filter(|(_, peer)| is_banned(peer));
        let banned = Vec::from_iter(banned.map(|(conn, _)| conn));
        banned.iter().for_each(|&conn| self.bar(conn, &LoginError::Banned.to_string()));
        self.places
            .followers_mut()
            .dismiss_banned(self.cx, |origin, name| self.access.is_banned(origin, name));
        banned.len()
    }

    fn bar(&mut self, conn: ConnId, reason: &str) {
        self.places.dismiss(self.cx, conn, GoodbyeKind::Barred, reason);
    }

    fn counts(&self) -> Counts {
        let stats = self.places.overview(self.cx).stats();
        Counts {
            online: stats.online,
            identities: stats.identities,
            rooms: stats.rooms,
            matches: stats.games.iter().map(|game| game.playing).sum(),
            has_password: self.access.config().password.is_some(),
            bans: self.access.bans().iter().map(|ban| ban.to_string().into()).collect(),
        }
    }

    fn online_players(&self) -> Vec<OnlinePlayer> {
        let overview = self.places.overview(self.cx);
        let describe = |(conn, peer): (ConnId, &Peer)| {
            let (doing, game) = match overview.doing(conn, peer) {
                Doing::Arriving => ("arriving", None),
                Doing::Idle => ("lobby", None),
                Doing::Queued(game) => ("queued", Some(game)),
                Doing::Seated(game) => ("seated", Some(game)),
                Doing::Playing(game) => ("playing", Some(game)),
                Doing::Watching(game) => ("watching", Some(game)),
            };
            OnlinePlayer {
                name: self.cx.players.name(peer.player),
                address: peer.origin.address().and_then(PeerAddress::ip),
                by_tunnel: peer.origin.address() == Some(PeerAddress::Tunnel),
                by_gateway: matches!(peer.origin, Origin::Visitor { .. }),
                bot: self.cx.players.is_bot(peer.player),
                doing: doing.into(),
                game,
                connected_secs: self.cx.now.moment.since(peer.since).as_secs(),
            }
        };
        self.places.peers().iter().map(describe).collect()
    }

    /// The player called `typed`, their name as it is stored, and their connection.
    fn find(&self, typed: &Text) -> Result<(PlayerId, Text, Option<ConnId>), AdminError> {
        let id =
            self.cx.players.find(typed).ok_or_else(|| AdminError::Unknown(Text::excerpt(typed)))?;
        Ok((id, self.cx.players.name(id), self.places.peers().conn_of(id)))
    }

    fn kick(&mut self, typed: &Text) -> Result<String, AdminError> {
        let (_, name, conn) = self.find(typed)?;
        let conn = conn.ok_or_else(|| AdminError::Offline(name.clone()))?;
        self.bar(conn, "The host has disconnected you from this server.");
        Ok(format!("Disconnected {name}, who can come back unless you ban them."))
    }

    fn ban(&mut self, ban: Ban) -> String {
        tracing::info!(target = ?ban.to_string(), "banned");
        self.access.ban(self.cx, ban.clone());
        let is_nobody = matches!(ban, Ban::Name(_)) && self.find(&ban.to_string().into()).is_err();
        match self.dismiss_banned() {
            _ if is_nobody => format!("Banned the name {ban}, which nobody has."),
            disconnected => format!("Banned {ban}, and disconnected {disconnected}."),
        }
    }

    fn unban(&mut self, ban: Ban) -> Result<String, AdminError> {
        if self.access.config().bans.iter().any(|other| other == ban) {
            return Err(AdminError::BannedInConfig(ban));
        } else if !self.access.unban(self.cx, ban.clone()) {
            return Err(AdminError::NotBanned(ban));
        }
        tracing::info!(target = ?ban.to_string(), "unbanned");
        Ok(format!("Lifted the ban on {ban}."))
    }

    fn announce(&mut self, text: Text) -> Result<String, AdminError> {
        if text.is_empty() {
            return Err(AdminError::NothingSaid);
        }
        tracing::info!(text = ?&*text, "announced");
        let peers = self.places.peers();
        self.cx.send_all(peers.iter().map(|(conn, _)| conn), &ServerMessage::Announcement(text));
        Ok(format!("Announced to {} online.", peers.len()))
    }

    fn recover(&mut self, typed: &Text) -> Result<String, AdminError> {
        let (id, name, _) = self.find(typed)?;
        let code = self.access.issue_link_code(self.cx, id, RECOVERY_MINUTES);
        tracing::info!(name = ?&*name, "made a linking code");
        Ok(format!(
            "Whoever gives this code within {RECOVERY_MINUTES} minutes becomes {name}: as a name, as \
             an ssh user, or with ironwake join SERVER --link CODE. It works once.\n{code}"
        ))
    }

    fn forget(&mut self, typed: &Text) -> Result<String, AdminError> {
        let (id, name, conn) = self.find(typed)?;
        if let Some(conn) = conn {
            self.bar(conn, "The host has removed you from this server.");
        }
        self.places.expel(self.cx, id, &name);
        self.cx.forget_players(&[id]);
        self.places.followers_mut().check_devices(self.cx, id);
        for other in self.cx.players.redact_notices(&name) {
            self.cx.store_player(other);
        }
        let was_banned = self.access.unban(self.cx, Ban::of_name(&name));
        self.cx.store(Write::ErasePlayer { id, name: name.clone() });
        tracing::info!(player_id = id.0, "forgot a player");
        let lifted = if was_banned { ", and with the name its ban" } else { "" };
        Ok(format!("Forgot {name}{lifted}."))
    }
}
