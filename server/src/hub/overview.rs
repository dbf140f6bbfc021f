//! Who is online and what is being played, as the lobby, the metrics and gateways are told it.

use ironwake_shared::protocol::{
    self, Code, Doing, GameCount, Hello, PeerAddress, Person, Phase, Standing,
};
use ironwake_shared::{AnyGame, games};

use super::context::ConnId;
use super::lobby::{Lobby, Matchmaker};
use super::peers::{Location, Peer, Peers};
use super::players::Players;
use super::rooms::{AnyRoom, Rooms};
use crate::store::PlayerId;

/// The most people, open rooms and matches to watch in one view of the lobby.
const LISTED_PEOPLE: usize = 50;
const LISTED_ROOMS: usize = 50;
const LISTED_MATCHES: usize = 20;

/// What the hub holds right now.
pub(crate) struct Stats {
    pub(crate) online: usize,
    pub(crate) identities: usize,
    pub(crate) rooms: usize,
    pub(crate) games: Vec<GameCount>,
}

/// A read-only view across the hub's parts.
pub(crate) struct Overview<'a> {
    pub(crate) players: &'a Players,
    pub(crate) peers: &'a Peers,
    pub(crate) lobby: &'a Lobby,
    pub(crate) matchmaker: &'a Matchmaker,
    pub(crate) rooms: &'a Rooms,
}

impl Overview<'_> {
    pub(crate) fn stats(&self) -> Stats {
        let (online, identities, rooms) = (self.peers.len(), self.players.len(), self.rooms.len());
        Stats { online, identities, rooms, games: self.game_counts() }
    }

    pub(crate) fn lobby(&self) -> protocol::Lobby {
        let Self { players, rooms, .. } = *self;
        let live_row = |room: &AnyRoom| room.live_row(players);
        protocol::Lobby {
            online: saturate(self.peers.len()),
            people: self.people(),
            games: self.game_counts(),
            rooms: rooms.listed().take(LISTED_ROOMS).map(|room| room.summary(players)).collect(),
            live: rooms.live().take(LISTED_MATCHES).map(live_row).collect(),
            arena: rooms.arena_code().and_then(|code| rooms.get(code)).map(live_row),
        }
    }

    pub(crate) fn doing(&self, conn: ConnId, peer: &Peer) -> Doing {
        let table = peer.location.room().and_then(|code| self.rooms.get(code)).map(AnyRoom::table);
        match (peer.location, table.map(|table| (table.phase(), table.game().info.id.into()))) {
            (Location::Lobby, _) => match self.matchmaker.game_of(conn) {
                Some(game) => Doing::Queued(game.info.id.into()),
                None => Doing::Idle,
            },
            (Location::Watching(_), Some((_, game))) => Doing::Watching(game),
            (_, Some((Phase::Playing, game))) => Doing::Playing(game),
            (_, Some((_, game))) => Doing::Seated(game),
            (_, None) => Doing::Arriving,
        }
    }

    /// What a gateway is told of the secret in `hello`, to decide who its visitor at `address` is.
    pub(crate) fn standing(&self, hello: &Hello, address: PeerAddress) -> Standing {
        let Some(player) = self.players.with_secret((&hello.secret).into()) else {
            return Standing::Unknown;
        };
        let is_shared = hello.invite.and_then(|code| self.shares_address(player, code, address));
        is_shared
            .map_or(Standing::Known, |is_address_shared| Standing::Seated { is_address_shared })
    }

    /// Whether anyone else in the room has `address`, if `player` has a seat there.
    fn shares_address(&self, player: PlayerId, code: Code, address: PeerAddress) -> Option<bool> {
        let table = self.rooms.get(code)?.table();
        table.seats().of(player)?;
        let spectators =
            table.spectators().conns().filter_map(|it| Some(self.peers.get(it)?.player));
        let mut others = table.seats().players().chain(spectators).filter(|&id| id != player);
        Some(others.any(|other| self.players.address(other) == Some(address)))
    }

    fn game_counts(&self) -> Vec<GameCount> {
        let count = |game: &AnyGame| GameCount {
            game: game.info.id.into(),
            queued: saturate(self.matchmaker.len(game)),
            playing: saturate(self.rooms.playing(game)),
        };
        games::ALL.iter().map(count).collect()
    }

    /// Those in the lobby come first, since they can be challenged, and newcomers before the rest.
    fn people(&self) -> Vec<Person> {
        let in_lobby = self.lobby.members().rev().filter_map(|it| Some((it, self.peers.get(it)?)));
        let elsewhere = self.peers.iter().rev().filter(|(_, it)| it.location != Location::Lobby);
        let person = |(conn, peer): (ConnId, &Peer)| Person {
            name: self.players.name(peer.player),
            bot: self.players.is_bot(peer.player),
            doing: self.doing(conn, peer),
        };
        in_lobby.chain(elsewhere).take(LISTED_PEOPLE).map(person).collect()
    }
}

fn saturate(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
