//! Challenges from one player in the lobby to another. One lasts only while both stay there,
//! except that a slow one is a room with a seat kept, and is only checked here.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{Challenge, ChallengeEnd, ChallengeId, ServerMessage};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, Text};

use crate::hub::context::{Caller, ConnId, Context};
use crate::hub::peers::{Location, Peers};
use crate::hub::refusal::{Refusal, Result};
use crate::hub::rooms::Rooms;
use crate::rate_limiter::{KeyedRateLimiter, RateLimiter};
use crate::store::PlayerId;

/// How long a challenge waits for its answer.
const LIFETIME: Duration = Duration::from_secs(60);
/// How long after being declined a challenger may not ask the same player again.
const COOLDOWN: Duration = Duration::from_secs(60);
/// The most challenges that wait for one player's answer.
const MOST_RECEIVED: usize = 5;

pub(crate) struct Challenges {
    /// All last equally long, so the first expires first.
    open: BTreeMap<ChallengeId, Offer>,
    /// Each is indexed under both of its players.
    by_conn: BTreeSet<(ConnId, ChallengeId)>,
    last: ChallengeId,
    per_minute: u32,
    /// By player, so that connecting again buys no more.
    sent: KeyedRateLimiter<PlayerId>,
    /// By challenger and challenged: until when the first may not ask again.
    cooldowns: HashMap<(PlayerId, PlayerId), Moment>,
}

/// A challenge that has been checked.
pub(crate) struct Offer {
    pub(crate) from: Caller,
    to: Caller,
    pub(crate) game: &'static AnyGame,
    pub(crate) settings: Settings,
    expires: Moment,
}

impl Challenges {
    pub(crate) fn new(per_minute: u32) -> Self {
        let (open, by_conn, last, cooldowns) = Default::default();
        let sent = KeyedRateLimiter::new(RateLimiter::per_minute(per_minute));
        Self { open, by_conn, last, per_minute, sent, cooldowns }
    }

    /// The offer to [send](Self::send), if `from` may challenge the player called `name` now.
    pub(crate) fn check(
        &self,
        cx: &Context,
        peers: &Peers,
        from: Caller,
        name: &Text,
        game: &'static AnyGame,
        settings: Settings,
    ) -> Result<Offer> {
        let is_in_lobby = |it: &Caller| peers.location(it.conn) == Location::Lobby;
        if settings.is_solo() {
            return Err(Refusal::TooFewSeats(2));
        } else if !is_in_lobby(&from) {
            return Err(Refusal::NotInLobby);
        }
        let online = |player| Some(Caller { conn: peers.conn_of(player)?, player });
        let to = cx.players.find(name).and_then(online).filter(is_in_lobby);
        let to = to.ok_or_else(|| Refusal::NobodyCalled(Text::excerpt(name)))?;
        let name = self.check_pair(cx, from.player, to.player)?;
        if self.of(from.conn).any(|(_, offer)| offer.from == from) {
            return Err(Refusal::AlreadyChallenging);
        } else if self.of(to.conn).filter(|(_, offer)| offer.to == to).count() >= MOST_RECEIVED {
            return Err(Refusal::MuchChallenged(name, MOST_RECEIVED));
        }
        peers.check_playable(from.conn, game)?;
        let cannot_play = |_| Refusal::OpponentCannotPlay(name, game.info.title);
        peers.check_playable(to.conn, game).map_err(cannot_play)?;
        Ok(Offer { from, to, game, settings, expires: cx.now.moment + LIFETIME })
    }

    /// The player called `name`, if `from` may challenge them to a slow match now.
    pub(crate) fn check_slow(
        &mut self,
        cx: &Context,
        rooms: &Rooms,
        from: PlayerId,
        name: &Text,
    ) -> Result<PlayerId> {
        let to =
            cx.players.find(name).ok_or_else(|| Refusal::UnknownPlayer(Text::excerpt(name)))?;
        let name = self.check_pair(cx, from, to)?;
        let seats = rooms.of(to, &cx.players).map(|room| room.table().seats());
        let received = Vec::from_iter(seats.filter(|seats| seats.challenged() == Some(to)));
        if received.iter().any(|seats| seats.of(from).is_some()) {
            return Err(Refusal::StillUnanswered(name));
        } else if received.len() >= MOST_RECEIVED {
            return Err(Refusal::MuchChallenged(name, MOST_RECEIVED));
        }
        self.count(cx, from).map(|()| to)
    }

    /// Keeps `from` from asking `to` again at once.
    pub(crate) fn note_declined(&mut self, cx: &Context, from: PlayerId, to: PlayerId) {
        self.cooldowns.insert((from, to), cx.now.moment + COOLDOWN);
    }

    /// The name of `to`, if they take challenges from `from` at all.
    fn check_pair(&self, cx: &Context, from: PlayerId, to: PlayerId) -> Result<Text> {
        let name = cx.players.name(to);
        if to == from {
            Err(Refusal::OwnChallenge)
        } else if cx.players.is_bot(to) {
            Err(Refusal::BotChallenged(name))
        } else if self.cooldowns.get(&(from, to)).is_some_and(|&until| cx.now.moment < until) {
            Err(Refusal::JustDeclined(name))
        } else {
            Ok(name)
        }
    }

    fn count(&mut self, cx: &Context, from: PlayerId) -> Result {
        let is_allowed = self.sent.try_spend(from, cx.now.moment);
        is_allowed.then_some(()).ok_or(Refusal::TooManyChallenges(self.per_minute))
    }

    pub(crate) fn send(&mut self, cx: &mut Context, offer: Offer) -> Result {
        self.count(cx, offer.from.player)?;
        self.last.0 += 1;
        let conns = [offer.from.conn, offer.to.conn];
        let challenge = Challenge {
            id: self.last,
            from: cx.players.name(offer.from.player),
            to: cx.players.name(offer.to.player),
            game: offer.game.info.id.into(),
            settings: offer.settings.clone(),
        };
        cx.send_all(conns, &ServerMessage::Challenge(challenge));
        self.by_conn.extend(conns.map(|conn| (conn, self.last)));
        self.open.insert(self.last, offer);
        Ok(())
    }

    /// Ends the challenge `id` as accepted, and returns it for a room to be opened.
    pub(crate) fn accept(
        &mut self,
        cx: &mut Context,
        rooms: &Rooms,
        by: Caller,
        id: ChallengeId,
    ) -> Result<Offer> {
        self.open.get(&id).filter(|offer| offer.to == by).ok_or(Refusal::NoSuchChallenge)?;
        // The challenger had room for this match, and cannot have taken a seat since.
        rooms.check_limit(by.player, false, &cx.players)?;
        self.end(cx, id, ChallengeEnd::Accepted).ok_or(Refusal::NoSuchChallenge)
    }

    /// Declines a challenge or withdraws it, according to which of its players `by` is.
    pub(crate) fn call_off(&mut self, cx: &mut Context, by: Caller, id: ChallengeId) -> Result {
        let end = match self.open.get(&id) {
            Some(offer) if offer.from == by => ChallengeEnd::Withdrawn,
            Some(offer) if offer.to == by => {
                self.note_declined(cx, offer.from.player, by.player);
                ChallengeEnd::Declined
            }
            _ => return Err(Refusal::NoSuchChallenge),
        };
        self.end(cx, id, end);
        Ok(())
    }

    /// `conn` has left the lobby.
    pub(crate) fn drop_all_of(&mut self, cx: &mut Context, conn: ConnId) {
        for id in Vec::from_iter(self.of(conn).map(|(id, _)| id)) {
            self.end(cx, id, ChallengeEnd::Left);
        }
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.open.first_key_value().map(|(_, offer)| offer.expires)
    }

    pub(crate) fn handle_timeout(&mut self, cx: &mut Context) {
        while let Some((&id, offer)) = self.open.first_key_value()
            && offer.expires <= cx.now.moment
        {
            self.end(cx, id, ChallengeEnd::Expired);
        }
    }

    pub(crate) fn prune(&mut self, now: Moment) {
        self.sent.prune(now);
        self.cooldowns.retain(|_, until| now < *until);
    }

    /// Those that `conn` has made or received.
    fn of(&self, conn: ConnId) -> impl Iterator<Item = (ChallengeId, &Offer)> {
        let ids = self.by_conn.range((conn, ChallengeId(0))..=(conn, ChallengeId(u64::MAX)));
        ids.filter_map(|&(_, id)| Some((id, self.open.get(&id)?)))
    }

    fn end(&mut self, cx: &mut Context, id: ChallengeId, end: ChallengeEnd) -> Option<Offer> {
        let offer = self.open.remove(&id)?;
        for conn in [offer.from.conn, offer.to.conn] {
            self.by_conn.remove(&(conn, id));
            cx.send(conn, ServerMessage::ChallengeEnded { id, end });
        }
        Some(offer)
    }
}
