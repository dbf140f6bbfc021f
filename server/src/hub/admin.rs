//! What the server's operator can see and do.

use ironwake_shared::Text;
use ironwake_shared::protocol::{Doing, GoodbyeKind, Name, ServerMessage};

use super::greeting::Denial;
use super::{ConnId, Hub, Now, Session};
use crate::config::{Ban, HouseRules};
use crate::control::{Command, Counts, OnlinePlayer, Reply};
use crate::origin::Origin;
use crate::store::{PlayerId, Write};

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

impl Hub {
    /// The reply must wait until the writes that come with it are durable.
    pub(crate) fn handle_command(
        &mut self,
        now: Now,
        command: Command,
    ) -> Result<Reply, AdminError> {
        self.context.now = now;
        match command {
            Command::Counts => Ok(Reply::Counts(self.counts())),
            Command::Players => Ok(Reply::Players(self.online_players())),
            Command::Matches { .. } => {
                let rooms = self.rooms.codes().into_iter().filter_map(|it| self.rooms.get(it));
                let mut running =
                    Vec::from_iter(rooms.filter_map(|it| it.running_match(&self.context.players)));
                running.sort_by_key(|it| it.id);
                Ok(Reply::Matches { running, finished: Vec::new() })
            }
            Command::Kick(name) => self.kick(&name),
            Command::Ban(ban) => Ok(self.ban(ban)),
            Command::Unban(ban) => self.unban(ban),
            Command::Announce(text) => self.announce(Text::new(text.trim())),
            Command::Forget(name) => self.forget(&name),
        }
    }

    /// Bans apply at once, and a password to new connections.
    pub(crate) fn handle_house_rules(&mut self, now: Now, rules: HouseRules) {
        self.context.now = now;
        self.context.store(Write::HasPassword(rules.password.is_some()));
        self.config.house_rules = rules;
        self.dismiss_banned();
    }

    pub(super) fn is_banned(&self, origin: Origin, name: &str) -> bool {
        self.bans.cover(origin, name) || self.config.house_rules.bans.cover(origin, name)
    }

    /// Returns how many were connected.
    fn dismiss_banned(&mut self) -> usize {
        let is_banned =
            |it: &Session| self.is_banned(it.origin, &self.context.players.name(it.player));
        let banned =
            Vec::from_iter(self.sessions.iter().filter(|it| is_banned(it.1)).map(|it| *it.0));
        for &conn in &banned {
            self.dismiss(conn, GoodbyeKind::Barred, &Denial::Banned.to_string());
        }
        banned.len()
    }

    fn counts(&self) -> Counts {
        let census = self.census();
        let mut bans = self.bans.clone();
        bans.extend(self.config.house_rules.bans.iter());
        Counts {
            online: self.sessions.len(),
            identities: census.identities,
            rooms: census.rooms,
            matches: census.lobby.games.iter().map(|game| game.playing).sum(),
            has_password: self.config.house_rules.password.is_some(),
            bans: bans.iter().map(|ban| ban.to_string().into()).collect(),
        }
    }

    fn online_players(&self) -> Vec<OnlinePlayer> {
        let describe = |(&conn, session): (&ConnId, &Session)| {
            let (doing, game) = match self.doing(conn, session.place) {
                Doing::Arriving => ("arriving", None),
                Doing::Idle => ("lobby", None),
                Doing::Queued(game) => ("queued", Some(game)),
                Doing::Seated(game) => ("seated", Some(game)),
                Doing::Playing(game) => ("playing", Some(game)),
                Doing::Watching(game) => ("watching", Some(game)),
            };
            OnlinePlayer {
                name: self.context.players.name(session.player),
                address: session.origin.ip(),
                by_gateway: matches!(session.origin, Origin::Visitor { .. }),
                bot: self.context.players.is_bot(session.player),
                doing: doing.into(),
                game,
                connected_secs: self.context.now.moment.since(session.since).as_secs(),
            }
        };
        self.sessions.iter().map(describe).collect()
    }

    /// The player called `typed`, their name as it is stored, and their connection.
    fn find(&self, typed: &Text) -> Result<(PlayerId, Text, Option<ConnId>), AdminError> {
        let players = &self.context.players;
        let player = typed.parse::<Name>().ok().and_then(|name| players.get(players.named(&name)?));
        let player = player.ok_or_else(|| AdminError::Unknown(Text::excerpt(typed)))?;
        Ok((player.row.id, player.row.name.clone(), player.conn))
    }

    fn kick(&mut self, typed: &Text) -> Result<Reply, AdminError> {
        let (_, name, conn) = self.find(typed)?;
        let conn = conn.ok_or_else(|| AdminError::Offline(name.clone()))?;
        self.dismiss(conn, GoodbyeKind::Barred, "The host has disconnected you from this server.");
        Ok(Reply::done(format!("Disconnected {name}, who can come back unless you ban them.")))
    }

    fn ban(&mut self, ban: Ban) -> Reply {
        tracing::info!(target = ?ban.to_string(), "banned");
        self.bans.extend([ban.clone()]);
        self.context.store(Write::Ban(ban.clone()));
        let is_nobody = matches!(ban, Ban::Name(_)) && self.find(&ban.to_string().into()).is_err();
        Reply::done(match self.dismiss_banned() {
            _ if is_nobody => format!("Banned the name {ban}, which nobody has."),
            disconnected => format!("Banned {ban}, and disconnected {disconnected}."),
        })
    }

    fn unban(&mut self, ban: Ban) -> Result<Reply, AdminError> {
        if self.config.house_rules.bans.iter().any(|other| other == ban) {
            return Err(AdminError::BannedInConfig(ban));
        } else if !self.bans.remove(&ban) {
            return Err(AdminError::NotBanned(ban));
        }
        tracing::info!(target = ?ban.to_string(), "unbanned");
        self.context.store(Write::Unban(ban.clone()));
        Ok(Reply::done(format!("Lifted the ban on {ban}.")))
    }

    fn announce(&mut self, text: Text) -> Result<Reply, AdminError> {
        if text.is_empty() {
            return Err(AdminError::NothingSaid);
        }
        tracing::info!(text = ?&*text, "announced");
        for &conn in self.sessions.keys() {
            self.context.send(conn, ServerMessage::Announcement(text.clone()));
        }
        Ok(Reply::done(format!("Announced to {} online.", self.sessions.len())))
    }

    /// Their matches in progress are resigned, so that the others get their results.
    fn forget(&mut self, typed: &Text) -> Result<Reply, AdminError> {
        let (id, name, conn) = self.find(typed)?;
        if let Some(conn) = conn {
            self.dismiss(conn, GoodbyeKind::Barred, "The host has removed you from this server.");
        }
        for code in self.context.players.get(id).map(|it| it.rooms.clone()).unwrap_or_default() {
            self.in_room(code, |room, context| room.expel(context, id));
        }
        for code in self.rooms.codes() {
            self.in_room(code, |room, context| room.redact(context, &name));
        }
        self.context.players.remove(id);
        self.context.ratings.forget(&[id]);
        self.context.points.forget(&[id]);
        self.lobby.chat.forget(&name);
        for other in self.context.players.redact_notices(&name) {
            self.context.store_player(other);
        }
        let ban = Ban::of_name(&name);
        let was_banned = self.bans.remove(&ban);
        self.context.store(Write::Unban(ban));
        self.context.store(Write::ErasePlayer { id, name: name.clone() });
        tracing::info!(player_id = id.0, "forgot a player");
        let lifted = if was_banned { ", and with the name its ban" } else { "" };
        Ok(Reply::done(format!("Forgot {name}{lifted}.")))
    }
}
