//! Checking a login: the gateway's credential, the bans, the invite, the password and the name.

mod error;
mod guesses;

use std::time::Duration;

use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Hello, Intent, Name};
use ironwake_shared::round::Moment;

pub(crate) use self::error::LoginError;
use self::guesses::GuessLimiter;
use super::context::Context;
use super::peers::Peer;
use super::players::is_reserved;
use super::refusal::{Refusal, Result};
use super::rooms::Rooms;
use crate::config::{Ban, Bans, Config, Limits, LiveConfig};
use crate::log_throttle::LogThrottle;
use crate::origin::{Origin, Source};
use crate::rate_limiter::{KeyedRateLimiter, RateLimiter};
use crate::store::{PlayerId, SecretHash, Write};

const HOUR: Duration = Duration::from_secs(60 * 60);

/// A peer that has completed the handshake.
pub(crate) struct Login {
    pub(crate) hello: Hello,
    /// A visitor, if `hello` has a referral and its credential is right.
    pub(crate) origin: Origin,
    /// The address of ours that this peer may be told.
    pub(crate) interface: Option<Address>,
    /// Whether it asks to join from a network that this machine is on.
    pub(crate) is_neighbour: bool,
}

/// Decides who a connection is, and whether it may come in.
pub(crate) struct Access {
    config: LiveConfig,
    /// The bans made by command, beside those in `config`.
    bans: Bans,
    invite_only: bool,
    limits: Limits,
    guesses: GuessLimiter,
    new_identities: KeyedRateLimiter<Source>,
}

impl Access {
    pub(crate) fn new(
        cx: &mut Context,
        config: &Config,
        bans: Vec<Ban>,
        had_password: bool,
    ) -> Self {
        if had_password != config.live.password.is_some() {
            cx.store(Write::HasPassword(!had_password));
        }
        let limits = config.limits;
        let identities = RateLimiter::new(limits.identities_per_hour, HOUR);
        Self {
            config: config.live.clone(),
            bans: bans.into_iter().collect(),
            invite_only: config.invite_only,
            limits,
            guesses: GuessLimiter::new(limits.wrong_codes_per_minute),
            new_identities: KeyedRateLimiter::new(identities),
        }
    }

    /// The player whom `login` is for, who is registered or renamed if need be.
    pub(crate) fn check_login(
        &mut self,
        cx: &mut Context,
        login: &Login,
        rooms: &Rooms,
    ) -> Result<PlayerId, LoginError> {
        static REFUSALS: LogThrottle = LogThrottle::new();
        let checked = self.check_referral(cx, login).and_then(|()| self.admit(cx, login, rooms));
        checked.and_then(|()| self.identify(cx, login)).inspect_err(|error| {
            if let Some(cause) = error.cause().filter(|_| REFUSALS.allows()) {
                let name = Text::excerpt(&login.hello.name);
                tracing::info!(name = ?&*name, origin = %login.origin, cause, "login refused");
            }
        })
    }

    /// Counts a room code that `peer` may have guessed, under the same limit as invites.
    pub(crate) fn count_room_code(&mut self, cx: &Context, peer: &Peer, is_right: bool) -> Result {
        static REFUSALS: LogThrottle = LogThrottle::new();
        let is_allowed = self.guesses.code(peer.origin, is_right, cx.now.moment);
        if !(is_allowed && is_right) && REFUSALS.allows() {
            let name = cx.players.name(peer.player);
            let cause = if is_allowed { "wrong code" } else { "too many wrong codes" };
            tracing::info!(name = ?&*name, origin = %peer.origin, cause, "room refused");
        }
        let limit = self.limits.wrong_codes_per_minute;
        if is_allowed { Ok(()) } else { Err(Refusal::TooManyWrongCodes(limit)) }
    }

    pub(crate) fn reconfigure(&mut self, cx: &mut Context, config: LiveConfig) {
        cx.store(Write::HasPassword(config.password.is_some()));
        self.config = config;
    }

    pub(crate) fn config(&self) -> &LiveConfig {
        &self.config
    }

    /// Those made by command and those in the config file.
    pub(crate) fn bans(&self) -> Bans {
        self.bans.iter().chain(self.config.bans.iter()).collect()
    }

    pub(crate) fn is_banned(&self, origin: Origin, name: &str) -> bool {
        self.bans.cover(origin, name) || self.config.bans.cover(origin, name)
    }

    pub(crate) fn ban(&mut self, cx: &mut Context, ban: Ban) {
        self.bans.insert(ban.clone());
        cx.store(Write::Ban(ban));
    }

    /// Returns whether a command had made that ban.
    pub(crate) fn unban(&mut self, cx: &mut Context, ban: Ban) -> bool {
        let was_banned = self.bans.remove(&ban);
        if was_banned {
            cx.store(Write::Unban(ban));
        }
        was_banned
    }

    /// Forgets the limits on addresses and players that have run their course.
    pub(crate) fn prune(&mut self, now: Moment) {
        self.new_identities.prune(now);
        self.guesses.prune(now);
    }

    /// An invalid gateway credential counts as a wrong password from that address.
    fn check_referral(&mut self, cx: &Context, login: &Login) -> Result<(), LoginError> {
        let Login { hello, origin, .. } = login;
        let claims_gateway = hello.referral.is_some() || hello.intent == Intent::LookUp;
        if !claims_gateway || matches!(origin, Origin::Visitor { .. }) {
            return Ok(());
        }
        let is_allowed = self.guesses.password(*origin, None, false, cx.now.moment);
        Err(if is_allowed { LoginError::WrongCredential } else { self.too_many_guesses() })
    }

    /// Checks the bans, the invite and the password, none of which apply to the server's owner.
    fn admit(&mut self, cx: &Context, login: &Login, rooms: &Rooms) -> Result<(), LoginError> {
        let (hello, origin, now) = (&login.hello, login.origin, cx.now.moment);
        if origin == Origin::InProcess {
            return Ok(());
        }
        let known = cx.players.with_secret((&hello.secret).into());
        // A banned player cannot escape by taking a new name.
        let held = known.map(|id| cx.players.name(id));
        let wanted = (hello.name_chosen || held.is_none()).then_some(hello.name.as_str());
        if [held.as_deref(), wanted].into_iter().flatten().any(|name| self.is_banned(origin, name))
        {
            return Err(LoginError::Banned);
        }
        if self.invite_only && !known.is_some_and(|id| cx.players.has_seat_or_notice(id)) {
            let code = hello.invite.ok_or(LoginError::NoInvite)?;
            let is_right = rooms.get(code).is_some();
            if !self.guesses.code(origin, is_right, now) {
                return Err(self.too_many_guesses());
            }
            is_right.then_some(()).ok_or(LoginError::WrongInvite(code))?;
        }
        let Some(password) = &self.config.password else { return Ok(()) };
        let is_right = password.is(hello.password.as_deref().ok_or(LoginError::NoPassword)?);
        if !self.guesses.password(origin, known, is_right, now) {
            return Err(self.too_many_guesses());
        }
        is_right.then_some(()).ok_or(LoginError::WrongPassword)
    }

    fn too_many_guesses(&self) -> LoginError {
        LoginError::TooManyGuesses(self.limits.wrong_codes_per_minute)
    }

    fn identify(&mut self, cx: &mut Context, login: &Login) -> Result<PlayerId, LoginError> {
        let Hello { secret, name, name_chosen, intent, .. } = &login.hello;
        let (players, secret) = (&mut cx.players, SecretHash::from(secret));
        let known = players.with_secret(secret);
        match known {
            None if *intent == Intent::Return => return Err(LoginError::Unknown),
            Some(id) if !name_chosen => return Ok(id),
            _ => {}
        }
        let name =
            if *name_chosen { name.parse()? } else { players.free_name_like(Name::nearest(name)) };
        match players.named(&name) {
            // A name that is already stored stays, whatever it looks like.
            Some(owner) if Some(owner) == known => {}
            Some(_) => return Err(LoginError::NameTaken(name)),
            None if is_reserved(&name) => return Err(LoginError::NameReserved(name)),
            None if players.lookalike(&name, known).is_some() => {
                return Err(LoginError::NameAlike(name));
            }
            None => {}
        }
        let source = self.limits.source_of(login.origin);
        if let Some(id) = known {
            players.rename(id, name);
            Ok(id)
        } else if source.is_none_or(|source| self.new_identities.try_spend(source, cx.now.moment)) {
            Ok(players.register(secret, name))
        } else {
            Err(LoginError::TooManyIdentities(self.limits.identities_per_hour))
        }
    }
}
