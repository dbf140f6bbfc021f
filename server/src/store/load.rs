//! Reading back what a server needs in order to carry on.

use ironwake_shared::game::{Settings, Step};
use ironwake_shared::protocol::{Code, Period};
use ironwake_shared::round::{Clocks, Record, Submission};
use ironwake_shared::{Payload, Seat, Text};
use rusqlite::{Connection, Error, OptionalExtension, Result, Row};
use skillratings::glicko2::Glicko2Rating;

use super::error::unreadable;
use super::rows::{
    ChatRow, DeviceRow, MatchId, PlayerId, PlayerRow, PointsRow, RatingRow, RoomRow, SeatOwner,
    SecretHash, UptimeRow,
};
use super::sql::{decode, decode_bare, decode_or_default, scalar, select, text};
use super::{checksum, steps};
use crate::config::{Ban, BannedName};

/// Every player, and every open room.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) players: Vec<PlayerRow>,
    pub(crate) ratings: Vec<RatingRow>,
    pub(crate) points: Vec<PointsRow>,
    pub(crate) rooms: SavedRooms,
    /// The highest ids so far; a player's is never used again.
    pub(crate) last_player: i64,
    pub(crate) last_match: MatchId,
    pub(crate) bans: Vec<Ban>,
    pub(crate) has_password: bool,
    /// The oldest first.
    pub(crate) uptime: Vec<UptimeRow>,
}

#[derive(Debug, Default)]
pub(crate) struct SavedRooms {
    /// Who has a seat in each room, the least recently used first.
    pub(crate) holders: Vec<(Code, Vec<PlayerId>)>,
    /// Those that are not slow. There may be too many slow ones to wait for.
    pub(crate) read: Vec<ReadRoom>,
}

/// A room with its match, unless its rows are damaged.
pub(crate) type ReadRoom = (Code, Option<SavedRoom>);

#[derive(Debug)]
pub(crate) struct SavedRoom {
    pub(crate) row: RoomRow,
    pub(crate) current: Option<SavedMatch>,
    pub(crate) chat: Vec<ChatRow>,
}

#[derive(Debug)]
pub(crate) struct SavedMatch {
    pub(crate) id: MatchId,
    pub(crate) record: Record,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) orders: Vec<(Seat, Submission)>,
}

pub(super) fn read_all(db: &Connection) -> Result<Saved> {
    let last_player = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'";
    Ok(Saved {
        players: select(db, "SELECT * FROM players", [], |row| player(db, row))?,
        ratings: select(db, "SELECT * FROM ratings", [], rating)?,
        points: select(db, "SELECT * FROM points", [], points)?,
        rooms: saved_rooms(db)?,
        last_player: scalar(db, last_player)?,
        last_match: MatchId(scalar(db, "SELECT coalesce(max(id), 0) FROM matches")?),
        uptime: select(db, "SELECT * FROM uptime ORDER BY id", [], uptime)?,
        bans: select(db, "SELECT * FROM bans", [], ban)?,
        has_password: scalar(db, "SELECT has_password FROM server")?,
    })
}

fn saved_rooms(db: &Connection) -> Result<SavedRooms> {
    let mut quick = Vec::new();
    let sql = "SELECT code, settings, seats, match_id FROM rooms ORDER BY used_at";
    let holders = select(db, sql, [], |row| {
        unless_damaged(row, |row| {
            let (code, seats) = (code(row)?, decode::<Vec<SeatOwner>>(row, "seats")?);
            quick.extend((!decode::<Settings>(row, "settings")?.is_slow()).then_some(code));
            Ok((code, seats.iter().filter_map(SeatOwner::holder).collect()))
        })
    })?;
    Ok(SavedRooms { holders: holders.into_iter().flatten().collect(), read: rooms(db, quick)? })
}

pub(super) fn rooms(db: &Connection, codes: Vec<Code>) -> Result<Vec<ReadRoom>> {
    let with_match = |row: &Row| {
        let row = room(row)?;
        let current = row.match_id.map(|id| saved_match(db, id)).transpose()?;
        let sql = "SELECT * FROM chat WHERE code = ? ORDER BY position";
        Ok(SavedRoom { chat: select(db, sql, [row.code.to_string()], chat_line)?, row, current })
    };
    let read = |code: Code| {
        let sql = "SELECT * FROM rooms WHERE code = ?";
        let mut found = select(db, sql, [code.to_string()], |row| unless_damaged(row, with_match))?;
        Ok((code, found.pop().flatten()))
    };
    codes.into_iter().map(read).collect()
}

/// A room whose rows cannot be read is logged and left in the store, and must not stop the rest.
fn unless_damaged<T>(room: &Row, read: impl FnOnce(&Row) -> Result<T>) -> Result<Option<T>> {
    match read(room) {
        Ok(read) => Ok(Some(read)),
        Err(error @ Error::SqliteFailure(..)) => Err(error),
        Err(error) => {
            let match_id: Option<i64> = room.get("match_id")?;
            tracing::error!(match_id, %error, "a room cannot be read and is left out");
            Ok(None)
        }
    }
}

pub(super) fn saved_match(db: &Connection, id: MatchId) -> Result<SavedMatch> {
    checksum::verify_record(db, id)?;
    let (steps, _) = steps::read(db, id, 0, usize::MAX)?;
    let mut clocks = db.prepare_cached("SELECT clocks FROM clocks WHERE match_id = ?")?;
    let orders = "SELECT seat, submission FROM orders WHERE match_id = ?";
    let order = |row: &Row| Ok((Seat(row.get("seat")?), decode(row, "submission")?));
    Ok(SavedMatch {
        id,
        record: record_with(db, id, steps)?,
        clocks: clocks.query_row([id.0], |row| decode(row, "clocks")).optional()?,
        orders: select(db, orders, [id.0], order)?,
    })
}

pub(super) fn record_with(db: &Connection, id: MatchId, steps: Vec<Step>) -> Result<Record> {
    db.prepare_cached("SELECT * FROM matches WHERE id = ?")?.query_row([id.0], |row| {
        Ok(Record {
            game: text(row, "game")?,
            rules_version: row.get("rules_version")?,
            settings: decode_bare(row, "settings")?,
            start: Payload(row.get("start")?),
            steps,
        })
    })
}

fn player(db: &Connection, row: &Row) -> Result<PlayerRow> {
    let id = PlayerId(row.get("id")?);
    Ok(PlayerRow {
        id,
        devices: select(
            db,
            "SELECT * FROM devices WHERE player_id = ? ORDER BY id",
            [id.0],
            device,
        )?,
        name: text(row, "name")?,
        notices: row.get::<_, String>("notices")?.lines().map(Text::new).collect(),
        last_seen: row.get("last_seen")?,
        has_played: row.get("has_played")?,
        bot: row.get("bot")?,
    })
}

fn device(row: &Row) -> Result<DeviceRow> {
    Ok(DeviceRow {
        secret: SecretHash(row.get("secret_hash")?),
        kind: text(row, "kind")?,
        asked_name: text(row, "asked_name")?,
        last_seen: row.get("last_seen")?,
    })
}

fn chat_line(row: &Row) -> Result<ChatRow> {
    let player = PlayerId(row.get("player_id")?);
    Ok(ChatRow { position: row.get("position")?, player, text: text(row, "text")? })
}

fn ban(row: &Row) -> Result<Ban> {
    let target: String = row.get("target")?;
    if row.get("is_name")? {
        Ok(Ban::Name(BannedName(target)))
    } else {
        target.parse().map(Ban::Address).map_err(unreadable)
    }
}

fn rating(row: &Row) -> Result<RatingRow> {
    Ok(RatingRow {
        player: PlayerId(row.get("player_id")?),
        game: text(row, "game")?,
        skill: Glicko2Rating {
            rating: row.get("rating")?,
            deviation: row.get("deviation")?,
            volatility: row.get("volatility")?,
        },
        matches: row.get("matches")?,
        wins: row.get("wins")?,
        bot: row.get("bot")?,
        rated_at: row.get("rated_at")?,
    })
}

fn points(row: &Row) -> Result<PointsRow> {
    Ok(PointsRow {
        player: PlayerId(row.get("player_id")?),
        game: text(row, "game")?,
        period: if row.get("daily")? { Period::Today } else { Period::AllTime },
        points: row.get("points")?,
        games: row.get("games")?,
        wins: row.get("wins")?,
        bot: row.get("bot")?,
        scored_at: row.get("scored_at")?,
    })
}

fn uptime(row: &Row) -> Result<UptimeRow> {
    Ok(UptimeRow {
        id: row.get("id")?,
        began_at: row.get("began_at")?,
        seconds: row.get("seconds")?,
    })
}

fn code(row: &Row) -> Result<Code> {
    text(row, "code")?.parse().map_err(unreadable)
}

fn room(row: &Row) -> Result<RoomRow> {
    Ok(RoomRow {
        code: code(row)?,
        game: text(row, "game")?,
        settings: decode(row, "settings")?,
        public: row.get("public")?,
        seats: decode(row, "seats")?,
        rated_players: decode(row, "entrants")?,
        host: row.get::<_, Option<i64>>("host")?.map(PlayerId),
        matches: row.get("matches")?,
        first: Seat(row.get("first_seat")?),
        score: decode(row, "score")?,
        match_id: row.get::<_, Option<i64>>("match_id")?.map(MatchId),
        used_at: row.get("used_at")?,
        proposals: decode_or_default(row, "proposals")?,
        visits: decode_or_default(row, "visits")?,
    })
}
