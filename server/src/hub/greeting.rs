//! Deciding who a new connection is, and whether it may stay.

use ironwake_shared::protocol::{
    Address, Code, GoodbyeKind, Hello, Intent, Name, NameError, ServerMessage, Welcome,
};
use ironwake_shared::{Text, games};

use super::players::is_reserved;
use super::{Allowance, ConnId, Hub, Now, Place, Session};
use crate::LogThrottle;
use crate::origin::Origin;
use crate::store::{PlayerId, SecretHash};

/// A peer that has completed the handshake.
pub(crate) struct Greeting {
    pub(crate) hello: Hello,
    /// A visitor, if the greeting has a referral and its credential is right.
    pub(crate) origin: Origin,
    /// The address of ours that this peer may be told.
    pub(crate) interface: Option<Address>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Denial {
    #[error(transparent)]
    BadName(#[from] NameError),
    #[error("The name \"{0}\" belongs to someone else on this server: choose another.")]
    NameTaken(Name),
    #[error("The name \"{0}\" looks too much like someone else's on this server: choose another.")]
    NameAlike(Name),
    #[error("The name \"{0}\" could pass for a mark that the server gives: choose another.")]
    NameReserved(Name),
    #[error("This game is private: ask its host for an invite.")]
    NoInvite,
    #[error("There is no room {0}: check the code, or ask for a new invite if it has expired.")]
    WrongInvite(Code),
    #[error("This server takes {0} new players an hour from one address: try again later.")]
    TooManyIdentities(u32),
    #[error("This server knows no such player.")]
    Unknown,
    #[error("This server needs a password: ask its host for it.")]
    NoPassword,
    #[error("That is not this server's password.")]
    WrongPassword,
    #[error(
        "This server allows {0} wrong guesses a minute from one address: wait, then try again."
    )]
    TooManyGuesses(u32),
    #[error("The host has banned you from this server.")]
    Banned,
    #[error(
        "The server does not accept this gateway's credential: its host must give it the \
         server's gateway.credential."
    )]
    WrongCredential,
}

impl Denial {
    fn parting(&self) -> GoodbyeKind {
        match self {
            Self::BadName(_) | Self::NameTaken(_) | Self::NameAlike(_) | Self::NameReserved(_) => {
                GoodbyeKind::Name
            }
            Self::NoInvite | Self::WrongInvite(_) => GoodbyeKind::Invite,
            Self::TooManyIdentities(_) | Self::TooManyGuesses(_) => GoodbyeKind::Retry,
            Self::Unknown => GoodbyeKind::Unknown,
            Self::NoPassword | Self::WrongPassword => GoodbyeKind::Password,
            Self::Banned | Self::WrongCredential => GoodbyeKind::Barred,
        }
    }

    /// The cause for the log, which must hold no code. Being asked for the password is no refusal.
    fn cause(&self) -> Option<&'static str> {
        Some(match self {
            Self::BadName(_) | Self::NameReserved(_) => "name not allowed",
            Self::NameTaken(_) | Self::NameAlike(_) => "name taken",
            Self::NoInvite => "no invite",
            Self::WrongInvite(_) => "wrong invite",
            Self::TooManyIdentities(_) => "too many new players from this address",
            Self::Unknown => "unknown player",
            Self::NoPassword => return None,
            Self::WrongPassword => "wrong password",
            Self::TooManyGuesses(_) => "too many wrong guesses",
            Self::Banned => "banned",
            Self::WrongCredential => "wrong gateway credential",
        })
    }
}

impl Hub {
    pub(crate) fn handle_greeting(&mut self, now: Now, conn: ConnId, greeting: Greeting) {
        self.context.now = now;
        if let (Intent::LookUp, Origin::Visitor { ip, .. }) =
            (greeting.hello.intent, greeting.origin)
        {
            return self.dismiss(
                conn,
                GoodbyeKind::LookedUp(self.standing(&greeting.hello, ip)),
                "",
            );
        }
        let admitted = self.check_referral(&greeting).and_then(|()| self.admit(&greeting));
        match admitted.and_then(|()| self.identify(&greeting)) {
            Ok(player) if greeting.hello.intent == Intent::Register => {
                self.introduce(conn, player, &greeting, Vec::new());
                self.dismiss(conn, GoodbyeKind::Registered, "The name is yours.");
            }
            Ok(player) => self.welcome(conn, player, greeting),
            Err(denial) => {
                static REFUSALS: LogThrottle = LogThrottle::new();
                if let Some(cause) = denial.cause().filter(|_| REFUSALS.allows()) {
                    let name = Text::excerpt(&greeting.hello.name);
                    tracing::info!(name = ?&*name, origin = %greeting.origin, cause, "login refused");
                }
                self.dismiss(conn, denial.parting(), &denial.to_string());
            }
        }
    }

    /// An invalid gateway credential counts as a wrong password from that address.
    fn check_referral(&mut self, Greeting { hello, origin, .. }: &Greeting) -> Result<(), Denial> {
        let claims_gateway = hello.referral.is_some() || hello.intent == Intent::LookUp;
        if !claims_gateway || matches!(origin, Origin::Visitor { .. }) {
            return Ok(());
        }
        let counted = self.wrong_guesses.password(*origin, None, false, self.context.now.moment);
        counted.map_err(|_| self.too_many_guesses()).and(Err(Denial::WrongCredential))
    }

    /// Checks the bans, the invite and the password, none of which apply to the server's owner.
    fn admit(&mut self, Greeting { hello, origin, .. }: &Greeting) -> Result<(), Denial> {
        if *origin == Origin::InProcess {
            return Ok(());
        }
        let known = self.context.players.with_secret((&hello.secret).into());
        // A banned player cannot escape by taking a new name.
        let held = known.map(|id| self.context.players.name(id));
        let wanted = (hello.name_chosen || held.is_none()).then_some(hello.name.as_str());
        if [held.as_deref(), wanted].into_iter().flatten().any(|name| self.is_banned(*origin, name))
        {
            return Err(Denial::Banned);
        }
        self.check_invite(hello.invite, *origin, known)?;
        let Some(password) = &self.config.house_rules.password else { return Ok(()) };
        let is_right = password.is(hello.password.as_deref().ok_or(Denial::NoPassword)?);
        let counted =
            self.wrong_guesses.password(*origin, known, is_right, self.context.now.moment);
        counted.map_err(|_| self.too_many_guesses())?;
        if is_right { Ok(()) } else { Err(Denial::WrongPassword) }
    }

    /// A private server takes those with a seat or a result to hear, and those with a room's code.
    fn check_invite(
        &mut self,
        invite: Option<Code>,
        origin: Origin,
        known: Option<PlayerId>,
    ) -> Result<(), Denial> {
        let player = known.and_then(|id| self.context.players.get(id));
        let is_expected =
            player.is_some_and(|it| !it.rooms.is_empty() || !it.row.notices.is_empty());
        if !self.config.invite_only || is_expected {
            return Ok(());
        }
        let code = invite.ok_or(Denial::NoInvite)?;
        let is_right = self.rooms.get(code).is_some();
        let counted = self.wrong_guesses.code(origin, is_right, self.context.now.moment);
        counted.map_err(|_| self.too_many_guesses())?;
        if is_right { Ok(()) } else { Err(Denial::WrongInvite(code)) }
    }

    fn too_many_guesses(&self) -> Denial {
        Denial::TooManyGuesses(self.config.limits.wrong_codes_per_minute)
    }

    fn identify(&mut self, greeting: &Greeting) -> Result<PlayerId, Denial> {
        let Hello { secret, name, name_chosen, intent, .. } = &greeting.hello;
        let players = &mut self.context.players;
        let secret = SecretHash::from(secret);
        let known = players.with_secret(secret);
        if known.is_none() && *intent == Intent::Return {
            return Err(Denial::Unknown);
        }
        if let (Some(id), false) = (known, name_chosen) {
            return Ok(id);
        }
        let name =
            if *name_chosen { name.parse()? } else { players.free_name_like(Name::nearest(name)) };
        match players.named(&name) {
            // A name that is already stored stays, whatever it looks like.
            Some(owner) if Some(owner) == known => {}
            Some(_) => return Err(Denial::NameTaken(name)),
            None if is_reserved(&name) => return Err(Denial::NameReserved(name)),
            None if players.lookalike(&name, known).is_some() => {
                return Err(Denial::NameAlike(name));
            }
            None => {}
        }
        let limits = &self.config.limits;
        if let Some(id) = known {
            players.rename(id, name);
            Ok(id)
        } else if self
            .new_identities
            .spend(limits.source_of(greeting.origin), self.context.now.moment)
        {
            Ok(players.enrol(secret, name))
        } else {
            Err(Denial::TooManyIdentities(limits.identities_per_hour))
        }
    }

    /// The newest connection wins at once, since the old one may be dead without anyone knowing.
    fn welcome(&mut self, conn: ConnId, id: PlayerId, greeting: Greeting) {
        if let Some(old) = self.context.players.get(id).and_then(|player| player.conn) {
            self.dismiss(old, GoodbyeKind::Replaced, "You have connected from somewhere else.");
        }
        let Some(player) = self.context.players.get_mut(id) else { return };
        (player.conn, player.address) = (Some(conn), greeting.origin.ip());
        tracing::info!(name = ?&*player.row.name, origin = %greeting.origin, "player connected");
        let results = std::mem::take(&mut player.row.notices);
        self.introduce(conn, id, &greeting, results);
        let session = Session {
            player: id,
            origin: greeting.origin,
            since: self.context.now.moment,
            unplayable: games::ALL
                .iter()
                .map(|game| game.info.id)
                .filter(|id| !greeting.hello.games.iter().any(|it| &**it == *id))
                .collect(),
            place: Place::Nowhere,
            messages: Allowance::default(),
            excess: Allowance::default(),
            inquiries: Allowance::default(),
        };
        self.sessions.insert(conn, session);
        self.lobby.mark_changed();
    }

    /// Notes that the player was seen, and sends `Welcome` with the `results` that they missed.
    fn introduce(&mut self, conn: ConnId, id: PlayerId, greeting: &Greeting, results: Vec<Text>) {
        let arena = self.arena_sign();
        let seated = self.rooms.seats_of(id, &self.context.players);
        let Some(player) = self.context.players.get_mut(id) else { return };
        player.row.bot = greeting.hello.bot;
        player.row.last_seen = self.context.now.unix;
        let welcome = Welcome {
            name: player.row.name.clone(),
            notices: self.config.house_rules.motd_lines().chain(results).collect(),
            advertised: self.config.advertise.clone(),
            interface: greeting.interface.clone(),
            seated,
            arena,
        };
        self.context.store_player(id);
        self.context.send(conn, ServerMessage::Welcome(welcome));
    }
}
