//! Challenges from one player in the lobby to another. One lasts only while both stay there.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{Challenge, ChallengeEnd, ChallengeId, Name, ServerMessage};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, Text};

use super::refusal::Refusal;
use super::requests::Caller;
use super::{ConnId, Hub, Rate};

/// How long a challenge waits for its answer.
const LIFETIME: Duration = Duration::from_secs(60);
/// How long a refusal keeps the same challenger away.
const RESPITE: Duration = Duration::from_secs(60);
/// The most challenges that wait for one player's answer.
const MOST_RECEIVED: usize = 5;

#[derive(Default)]
pub(super) struct Challenges {
    /// All last equally long, so the first expires first.
    open: BTreeMap<ChallengeId, Open>,
    /// Each is filed under both of its players.
    by_conn: BTreeSet<(ConnId, ChallengeId)>,
    last: ChallengeId,
}

struct Open {
    from: Caller,
    to: Caller,
    game: &'static AnyGame,
    settings: Settings,
    expires: Moment,
}

impl Challenges {
    pub(super) fn deadline(&self) -> Option<Moment> {
        self.open.first_key_value().map(|(_, open)| open.expires)
    }

    /// Those that `conn` has made or received.
    fn of(&self, conn: ConnId) -> impl Iterator<Item = (ChallengeId, &Open)> {
        let filed = self.by_conn.range((conn, ChallengeId(0))..=(conn, ChallengeId(u64::MAX)));
        filed.filter_map(|&(_, id)| Some((id, self.open.get(&id)?)))
    }

    fn insert(&mut self, open: Open) -> ChallengeId {
        self.last.0 += 1;
        self.by_conn.extend([(open.from.conn, self.last), (open.to.conn, self.last)]);
        self.open.insert(self.last, open);
        self.last
    }

    fn remove(&mut self, id: ChallengeId) -> Option<Open> {
        let open = self.open.remove(&id)?;
        self.by_conn.remove(&(open.from.conn, id));
        self.by_conn.remove(&(open.to.conn, id));
        Some(open)
    }
}

impl Hub {
    pub(super) fn challenge(
        &mut self,
        from: Caller,
        name: &Text,
        game: &'static AnyGame,
        settings: &Settings,
    ) -> Result<(), Refusal> {
        let settings = settings.checked(&game.info)?;
        if settings.is_solo() {
            return Err(Refusal::TooFewSeats(2));
        }
        let to = self.opponent(from, name)?;
        self.playable(from, game)?;
        let cannot_play =
            |_| Refusal::OpponentCannotPlay(self.context.players.name(to.player), game.info.title);
        self.playable(to, game).map_err(cannot_play)?;
        self.check_room_limit(from)?;
        let (limit, now) = (self.config.limits.challenges_per_minute, self.context.now.moment);
        let challenger = self.context.players.get_mut(from.player);
        if !challenger.is_some_and(|it| it.challenges.spend(Rate::per_minute(limit), now)) {
            return Err(Refusal::TooManyChallenges(limit));
        }
        let open = Open { from, to, game, settings: settings.clone(), expires: now + LIFETIME };
        let challenge = Challenge {
            id: self.challenges.insert(open),
            from: self.context.players.name(from.player),
            to: self.context.players.name(to.player),
            game: game.info.id.into(),
            settings,
        };
        for conn in [from.conn, to.conn] {
            self.context.send(conn, ServerMessage::Challenge(challenge.clone()));
        }
        Ok(())
    }

    /// The player called `name`, if `from` may challenge them now.
    fn opponent(&self, from: Caller, name: &Text) -> Result<Caller, Refusal> {
        if !self.lobby.is_watched_by(from.conn) {
            return Err(Refusal::NotInLobby);
        }
        let players = &self.context.players;
        let player = name.parse::<Name>().ok().and_then(|name| players.named(&name));
        let to =
            player.and_then(|player| Some(Caller { conn: players.get(player)?.conn?, player }));
        let to = to.filter(|to| self.lobby.is_watched_by(to.conn));
        let to = to.ok_or_else(|| Refusal::NobodyCalled(Text::excerpt(name)))?;

        let name = players.name(to.player);
        let mut declined = players.get(from.player).into_iter().flat_map(|it| &it.declined_by);
        let received = self.challenges.of(to.conn).filter(|(_, open)| open.to == to);
        if to == from {
            Err(Refusal::OwnChallenge)
        } else if players.is_bot(to.player) {
            Err(Refusal::BotChallenged(name))
        } else if self.challenges.of(from.conn).any(|(_, open)| open.from == from) {
            Err(Refusal::AlreadyChallenging)
        } else if declined.any(|&(by, until)| by == to.player && self.context.now.moment < until) {
            Err(Refusal::JustDeclined(name))
        } else if received.count() >= MOST_RECEIVED {
            Err(Refusal::MuchChallenged(name, MOST_RECEIVED))
        } else {
            Ok(to)
        }
    }

    pub(super) fn accept(&mut self, caller: Caller, id: ChallengeId) -> Result<(), Refusal> {
        let open = self.challenges.open.get(&id).filter(|open| open.to == caller);
        // The challenger had room for this match, and cannot have taken a seat since.
        let &Open { from, game, ref settings, .. } = open.ok_or(Refusal::NoSuchChallenge)?;
        let settings = settings.clone();
        self.check_room_limit(caller)?;
        self.end_challenge(id, ChallengeEnd::Accepted);
        let code = self.open_room(game, settings, false, None);
        self.enter_room(from, code);
        self.enter_room(caller, code);
        Ok(())
    }

    /// Declines a challenge or withdraws it, according to which of its players `caller` is.
    pub(super) fn call_off(&mut self, caller: Caller, id: ChallengeId) -> Result<(), Refusal> {
        let end = match self.challenges.open.get(&id) {
            Some(open) if open.from == caller => ChallengeEnd::Withdrawn,
            Some(open) if open.to == caller => {
                let now = self.context.now.moment;
                if let Some(challenger) = self.context.players.get_mut(open.from.player) {
                    challenger.declined_by.retain(|&(_, until)| now < until);
                    challenger.declined_by.push((caller.player, now + RESPITE));
                }
                ChallengeEnd::Declined
            }
            _ => return Err(Refusal::NoSuchChallenge),
        };
        self.end_challenge(id, end);
        Ok(())
    }

    /// `conn` has left the lobby.
    pub(super) fn drop_challenges(&mut self, conn: ConnId) {
        let ids: Vec<_> = self.challenges.of(conn).map(|(id, _)| id).collect();
        ids.into_iter().for_each(|id| self.end_challenge(id, ChallengeEnd::Left));
    }

    pub(super) fn expire_challenges(&mut self) {
        while let Some((&id, open)) = self.challenges.open.first_key_value()
            && open.expires <= self.context.now.moment
        {
            self.end_challenge(id, ChallengeEnd::Expired);
        }
    }

    fn end_challenge(&mut self, id: ChallengeId, end: ChallengeEnd) {
        let Some(Open { from, to, .. }) = self.challenges.remove(id) else { return };
        for conn in [from.conn, to.conn] {
            self.context.send(conn, ServerMessage::ChallengeEnded { id, end });
        }
    }
}
