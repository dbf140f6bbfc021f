//! Checking a login: the gateway's credential, the bans, the invite, the password, any linking
//! code, and the name.

mod devices;
mod error;
mod guesses;

use std::time::Duration;

use ironwake_shared::Text;
use ironwake_shared::protocol::{
    Address, DeviceRequest, Devices, Hello, Intent, LinkCode, Name, Web,
};
use ironwake_shared::round::Moment;

use self::devices::LinkCodes;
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
use crate::store::{DeviceRow, PlayerId, SecretHash, Write};

const HOUR: Duration = Duration::from_secs(60 * 60);

/// A peer that has completed the handshake.
pub(crate) struct Login {
    pub(crate) hello: Hello,
    /// A visitor, if `hello` has a referral and its credential is right.
    pub(crate) origin: Origin,
    /// The address of ours that this peer may be told.
    pub(crate) interface: Option<Address>,
    /// Where the server has a page, if it does.
    pub(crate) web: Option<Web>,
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
    link_codes: LinkCodes,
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
            link_codes: LinkCodes::default(),
            new_identities: KeyedRateLimiter::new(identities),
        }
    }

    /// The player whom `login` is for, who is registered, renamed or given a device if need be.
    pub(crate) fn check_login(
        &mut self,
        cx: &mut Context,
        login: &Login,
        rooms: &Rooms,
    ) -> Result<PlayerId, LoginError> {
        static REFUSALS: LogThrottle = LogThrottle::new();
        self.log_in(cx, login, rooms).inspect_err(|error| {
            if let Some(cause) = error.cause().filter(|_| REFUSALS.allows()) {
                let name = Some(&login.hello.name).filter(|name| !LinkCode::is_meant(name));
                let name = Text::excerpt(name.map_or("", |name| name));
                tracing::info!(name = ?&*name, origin = %login.origin, cause, "login refused");
            }
        })
    }

    /// The player whose seats `login` may be told of. That changes nothing, so it takes no password.
    pub(crate) fn check_follower(
        &mut self,
        cx: &Context,
        login: &Login,
    ) -> Result<PlayerId, LoginError> {
        self.check_referral(cx, login)?;
        let player =
            cx.players.with_secret((&login.hello.secret).into()).ok_or(LoginError::Unknown)?;
        if self.is_banned(login.origin, &cx.players.name(player)) {
            Err(LoginError::Banned)
        } else {
            Ok(player)
        }
    }

    /// Whether `login` could come in as a newcomer, which is who may read the boards.
    pub(crate) fn check_reader(
        &mut self,
        cx: &Context,
        login: &Login,
        rooms: &Rooms,
    ) -> Result<(), LoginError> {
        self.check_referral(cx, login)?;
        self.admit(cx, login, None, rooms)
    }

    /// Carries out what `peer` asks about its player's devices.
    pub(crate) fn manage_devices(
        &mut self,
        cx: &mut Context,
        peer: &Peer,
        request: DeviceRequest,
    ) -> Result<Devices> {
        let mut code = None;
        match request {
            DeviceRequest::List => {}
            DeviceRequest::Add => {
                code = Some(self.issue_link_code(cx, peer.player, Devices::CODE_MINUTES))
            }
            DeviceRequest::Remove(id) => {
                let secrets = cx.players.devices(peer.player).iter().map(|it| it.secret);
                let other = secrets.filter(|&it| it != peer.secret).find(|&it| id == it.into());
                cx.players.remove_device(other.ok_or(Refusal::NoSuchDevice)?);
                cx.store_player(peer.player);
                // The removed device may have asked for it.
                self.link_codes.revoke(peer.player);
            }
        }
        Ok(devices::list(cx, peer.player, peer.secret.into(), code))
    }

    pub(crate) fn issue_link_code(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
        minutes: u64,
    ) -> LinkCode {
        self.link_codes.issue(cx, player, minutes)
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
        self.link_codes.prune(now);
    }

    fn log_in(
        &mut self,
        cx: &mut Context,
        login: &Login,
        rooms: &Rooms,
    ) -> Result<PlayerId, LoginError> {
        let (hello, secret) = (&login.hello, SecretHash::from(&login.hello.secret));
        self.check_referral(cx, login)?;
        let linked =
            hello.link.map(|code| self.check_link(cx, login.origin, code, secret)).transpose()?;
        let known = linked.or(cx.players.with_secret(secret));
        self.admit(cx, login, known, rooms)?;
        let device =
            known.into_iter().flat_map(|id| cx.players.devices(id)).find(|it| it.secret == secret);
        let earlier = device.map(|it| it.asked_name.clone()).unwrap_or_default();
        let asked_name =
            if hello.name_chosen { Text::excerpt(&hello.name) } else { earlier.clone() };
        let player = match (linked, known) {
            (Some(player), _) => self.link_codes.redeem(cx, player, secret).map(|()| player)?,
            (_, Some(player))
                if !hello.name_chosen || (asked_name == earlier && !earlier.is_empty()) =>
            {
                player
            }
            _ => self.name_player(cx, login, known)?,
        };
        let (kind, last_seen) = (Text::excerpt(&hello.device), cx.now.unix);
        cx.players.put_device(player, DeviceRow { secret, kind, asked_name, last_seen });
        Ok(player)
    }

    /// Wrong linking codes share a limit with wrong room codes.
    fn check_link(
        &mut self,
        cx: &Context,
        origin: Origin,
        code: LinkCode,
        secret: SecretHash,
    ) -> Result<PlayerId, LoginError> {
        let player = self.link_codes.player(cx, code, secret);
        if !self.guesses.code(origin, player.is_some(), cx.now.moment) {
            return Err(self.too_many_guesses());
        }
        player.ok_or(LoginError::WrongLink)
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
    fn admit(
        &mut self,
        cx: &Context,
        login: &Login,
        known: Option<PlayerId>,
        rooms: &Rooms,
    ) -> Result<(), LoginError> {
        let (hello, origin, now) = (&login.hello, login.origin, cx.now.moment);
        if origin == Origin::InProcess {
            return Ok(());
        }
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

    /// Renames the `known` player, or else registers a new one.
    fn name_player(
        &mut self,
        cx: &mut Context,
        login: &Login,
        known: Option<PlayerId>,
    ) -> Result<PlayerId, LoginError> {
        let (Hello { name, name_chosen, intent, .. }, players) = (&login.hello, &mut cx.players);
        if known.is_none() && *intent == Intent::Return {
            return Err(LoginError::Unknown);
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
            Ok(players.register(name))
        } else {
            Err(LoginError::TooManyIdentities(self.limits.identities_per_hour))
        }
    }
}
