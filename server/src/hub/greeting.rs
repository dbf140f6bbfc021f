//! Deciding who a new connection is, and whether it may stay.

use ironwake_shared::Text;
use ironwake_shared::protocol::{
    Address, Hello, Intent, Name, NameError, Parting, ServerMessage, Welcome,
};

use super::{Allowance, ConnId, Hub, Now, Place, Session};
use crate::config::HouseRules;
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
enum Denial {
    #[error(transparent)]
    BadName(#[from] NameError),
    #[error("The name \"{0}\" belongs to someone else on this server: choose another.")]
    NameTaken(Name),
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
    fn parting(&self) -> Parting {
        match self {
            Self::BadName(_) | Self::NameTaken(_) => Parting::Name,
            Self::TooManyIdentities(_) | Self::TooManyGuesses(_) => Parting::Retry,
            Self::Unknown => Parting::Unknown,
            Self::NoPassword | Self::WrongPassword => Parting::Password,
            Self::Banned | Self::WrongCredential => Parting::Barred,
        }
    }
}

impl Hub {
    pub(crate) fn handle_greeting(&mut self, now: Now, conn: ConnId, greeting: Greeting) {
        self.context.now = now;
        let admitted = self.check_referral(&greeting).and_then(|()| self.admit(&greeting));
        match admitted.and_then(|()| self.identify(&greeting)) {
            Ok(player) if greeting.hello.intent == Intent::Register => {
                self.introduce(conn, player, &greeting, Vec::new());
                self.dismiss(conn, Parting::Registered, "The name is yours.");
            }
            Ok(player) => self.welcome(conn, player, greeting),
            Err(denial) => {
                tracing::debug!(origin = %greeting.origin, %denial, "greeting refused");
                self.dismiss(conn, denial.parting(), &denial.to_string());
            }
        }
    }

    /// The host has changed the rules. Bans apply at once, and a password to new connections.
    pub(crate) fn handle_house_rules(&mut self, now: Now, rules: HouseRules) {
        self.context.now = now;
        self.config.house_rules = rules;
        let is_banned = |session: &Session| {
            self.config
                .house_rules
                .bans
                .cover(session.origin, &self.context.players.name(session.player))
        };
        let banned: Vec<_> =
            self.sessions.iter().filter(|(_, s)| is_banned(s)).map(|(&c, _)| c).collect();
        for conn in banned {
            self.dismiss(conn, Parting::Barred, &Denial::Banned.to_string());
        }
    }

    /// A referral that the door did not believe is a wrong guess by whoever made it.
    fn check_referral(&mut self, Greeting { hello, origin, .. }: &Greeting) -> Result<(), Denial> {
        if hello.referral.is_none() || matches!(origin, Origin::Visitor { .. }) {
            return Ok(());
        }
        let limits = &self.config.limits;
        if self.wrong_guesses.spend(limits.source_of(*origin), self.context.now.moment) {
            tracing::warn!(%origin, "a gateway gave a wrong credential");
            Err(Denial::WrongCredential)
        } else {
            Err(Denial::TooManyGuesses(limits.wrong_codes_per_minute))
        }
    }

    /// Checks the bans and the password. A banned identity cannot escape by taking a new name.
    fn admit(&mut self, Greeting { hello, origin, .. }: &Greeting) -> Result<(), Denial> {
        let HouseRules { password, bans, .. } = &self.config.house_rules;
        let players = &self.context.players;
        let held = players.with_secret((&hello.secret).into()).map(|id| players.name(id));
        let wanted = (hello.name_chosen || held.is_none()).then_some(hello.name.as_str());
        if [held.as_deref(), wanted].into_iter().flatten().any(|name| bans.cover(*origin, name)) {
            return Err(Denial::Banned);
        }
        let Some(password) = password else { return Ok(()) };
        let given = hello.password.as_deref().ok_or(Denial::NoPassword)?;
        let (source, now) = (self.config.limits.source_of(*origin), self.context.now.moment);
        if !self.wrong_guesses.has_any(source, now) {
            Err(Denial::TooManyGuesses(self.config.limits.wrong_codes_per_minute))
        } else if password.is(given) {
            Ok(())
        } else {
            self.wrong_guesses.spend(source, now);
            Err(Denial::WrongPassword)
        }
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
        if players.named(&name).is_some_and(|owner| Some(owner) != known) {
            return Err(Denial::NameTaken(name));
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
            self.dismiss(old, Parting::Replaced, "You have connected from somewhere else.");
        }
        let Some(player) = self.context.players.get_mut(id) else { return };
        player.conn = Some(conn);
        tracing::info!(name = ?&*player.row.name, origin = %greeting.origin, "player connected");
        let results = std::mem::take(&mut player.row.notices);
        self.introduce(conn, id, &greeting, results);
        let session = Session {
            player: id,
            origin: greeting.origin,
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
