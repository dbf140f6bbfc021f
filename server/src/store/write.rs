//! Changes to the store.

use ironwake_shared::game::{Outcome, Step};
use ironwake_shared::protocol::{Code, Period};
use ironwake_shared::round::{Clocks, Record, Submission};
use ironwake_shared::{Payload, Seat, Text};
use rusqlite::{Connection, params};
use skillratings::glicko2::Glicko2Rating;

use super::erase::erase;
use super::journal::{Entries, Entry, Journal};
use super::prune::Cutoffs;
use super::rows::{
    ChatRow, MatchId, PlayerId, PlayerRow, PointsRow, RatingRow, RoomRow, UptimeRow,
};
use super::sql::{blob, run};
use super::steps::IS_JOIN;
use crate::config::Ban;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Write {
    Player(PlayerRow),
    ForgetPlayer(PlayerId),
    /// Removes a player who has no seat, and their name from every match.
    ErasePlayer {
        id: PlayerId,
        name: Text,
    },
    Ban(Ban),
    Unban(Ban),
    HasPassword(bool),
    Rating(RatingRow),
    Points(PointsRow),
    /// Boxed, or it would set the size of every write.
    Room(Box<RoomRow>),
    CloseRoom(Code),
    /// Adds a line to a room's chat, and drops those before `first`.
    Chat {
        code: Code,
        line: ChatRow,
        first: u32,
    },
    /// A match begins; its record has no steps yet.
    Match {
        id: MatchId,
        record: Record,
        at: i64,
    },
    /// The player, unless it is a computer, and the name in each seat of a new match.
    Lineup {
        id: MatchId,
        seats: Vec<(Option<PlayerId>, Text)>,
    },
    /// A player takes a seat in a match that is under way, in place of any earlier holder.
    Joiner {
        id: MatchId,
        seat: Seat,
        player: PlayerId,
        name: Text,
    },
    /// [Steps](Self::step) and [orders](Self::orders).
    Journal(Entries),
    Clocks {
        id: MatchId,
        clocks: Clocks,
    },
    Result {
        id: MatchId,
        outcome: Outcome,
        at: i64,
    },
    Uptime(UptimeRow),
    /// Has the store prune from now on, apart from any commit.
    ForgetMatches(Cutoffs),
}

impl Write {
    pub(crate) fn step(id: MatchId, position: u32, step: &Step) -> Self {
        Self::Journal(Entries::one(id, &Entry::Step { position, step: &Payload::encode(step).0 }))
    }

    pub(crate) fn orders(id: MatchId, seat: Seat, submission: &Submission) -> Self {
        let submission = &Payload::encode(submission).0;
        Self::Journal(Entries::one(id, &Entry::Orders { seat, submission }))
    }

    /// Joins entries that follow each other, so that a busy turn keeps one allocation for them.
    pub(crate) fn add_to(self, writes: &mut Vec<Self>) {
        match (writes.last_mut(), self) {
            (Some(Self::Journal(earlier)), Self::Journal(entries)) => earlier.extend(&entries),
            (_, write) => writes.push(write),
        }
    }

    pub(super) fn entries(&self) -> Option<&Entries> {
        if let Self::Journal(entries) = self { Some(entries) } else { None }
    }

    /// The players who get a seat in a match by it.
    pub(crate) fn seated(&self) -> Vec<PlayerId> {
        match self {
            Self::Lineup { seats, .. } => seats.iter().filter_map(|&(player, _)| player).collect(),
            Self::Joiner { player, .. } => vec![*player],
            _ => Vec::new(),
        }
    }

    pub(super) fn apply(&self, db: &Connection, journal: &mut Journal) -> rusqlite::Result<()> {
        for player in self.seated() {
            let sql = "UPDATE players SET has_played = 1 WHERE id = ? AND NOT has_played";
            run(db, sql, [player.0])?;
        }
        match self {
            Self::Player(player) => put_player(db, player),
            Self::ForgetPlayer(id) => run(db, "DELETE FROM players WHERE id = ?", [id.0]),
            Self::ErasePlayer { id, name } => {
                journal.flush_all(db)?;
                erase(db, *id, name)
            }
            Self::Ban(ban) => {
                run(db, "REPLACE INTO bans (is_name, target) VALUES (?, ?)", columns(ban))
            }
            Self::Unban(ban) => {
                run(db, "DELETE FROM bans WHERE is_name = ? AND target = ?", columns(ban))
            }
            Self::HasPassword(has) => run(db, "UPDATE server SET has_password = ?", [has]),
            Self::Rating(RatingRow { player, game, skill, matches, wins, bot, rated_at }) => {
                let Glicko2Rating { rating, deviation, volatility } = skill;
                let sql = "REPLACE INTO ratings (player_id, game, rating, deviation, volatility,
                                                 matches, wins, bot, rated_at)
                           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
                let (player, game) = (player.0, &**game);
                let row =
                    (player, game, rating, deviation, volatility, matches, wins, bot, rated_at);
                run(db, sql, row)
            }
            Self::Points(row) => {
                let PointsRow { player, game, period, points, games, wins, bot, scored_at } = row;
                let daily = *period == Period::Today;
                let sql = "REPLACE INTO points (player_id, game, daily, points, games, wins, bot, scored_at)
                           VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
                run(db, sql, (player.0, &**game, daily, points, games, wins, bot, scored_at))
            }
            Self::Joiner { id, seat, player, name } => {
                let sql = "INSERT OR IGNORE INTO earlier_holders (match_id, player, name)
                     SELECT match_id, player, name FROM lineups
                     WHERE match_id = ? AND player NOT NULL AND (seat = ? OR player = ?)";
                run(db, sql, params![id.0, seat.0, player.0])?;
                let forget = "UPDATE lineups SET player = NULL WHERE match_id = ? AND player = ?";
                run(db, forget, [id.0, player.0])?;
                let sql = "REPLACE INTO lineups (match_id, seat, player, name) VALUES (?, ?, ?, ?)";
                run(db, sql, params![id.0, seat.0, player.0, &**name])
            }
            Self::Uptime(row) => {
                let sql = "REPLACE INTO uptime (id, began_at, seconds) VALUES (?, ?, ?)";
                run(db, sql, [row.id, row.began_at, row.seconds])
            }
            Self::ForgetMatches(_) => Ok(()),
            Self::Room(room) => run(
                db,
                "REPLACE INTO rooms (code, game, settings, public, seats, entrants, host, matches,
                                     first_seat, score, match_id, used_at, proposals, visits)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    room.code.to_string(),
                    &*room.game,
                    blob(&room.settings),
                    room.public,
                    blob(&room.seats),
                    blob(&room.rated_players),
                    room.host.map(|host| host.0),
                    room.matches,
                    room.first.0,
                    blob(&room.score),
                    room.match_id.map(|id| id.0),
                    room.used_at,
                    blob(&room.proposals),
                    blob(&room.visits)
                ],
            ),
            Self::CloseRoom(code) => {
                run(db, "DELETE FROM chat WHERE code = ?", [code.to_string()])?;
                run(db, "DELETE FROM rooms WHERE code = ?", [code.to_string()])
            }
            Self::Chat { code, line: ChatRow { position, player, text }, first } => {
                let code = code.to_string();
                run(db, "DELETE FROM chat WHERE code = ? AND position < ?", (&code, first))?;
                let sql = "REPLACE INTO chat (code, position, player_id, text) VALUES (?, ?, ?, ?)";
                run(db, sql, (code, position, player.0, &**text))
            }
            Self::Match { id, record, at } => {
                let Record { game, rules_version, settings, start, .. } = record;
                let sql =
                    "INSERT INTO matches (id, game, rules_version, settings, start, started_at)
                     VALUES (?, ?, ?, ?, ?, ?)";
                run(
                    db,
                    sql,
                    (id.0, &**game, rules_version, Payload::encode(settings).0, &start.0, at),
                )?;
                let sql = "REPLACE INTO checksums (match_id, sum)
                     SELECT id, crc32(id, game, rules_version, settings, start)
                     FROM matches WHERE id = ?";
                run(db, sql, [id.0])
            }
            Self::Lineup { id, seats } => {
                let sql = "INSERT INTO lineups (match_id, seat, player, name) VALUES (?, ?, ?, ?)";
                seats.iter().zip(0..).try_for_each(|((player, name), seat)| {
                    run(db, sql, (id.0, seat, player.map(|player| player.0), &**name))
                })
            }
            Self::Journal(entries) => journal.add(entries),
            Self::Clocks { id, clocks } => {
                let sql = "REPLACE INTO clocks (match_id, clocks) VALUES (?, ?)";
                run(db, sql, params![id.0, blob(clocks)])
            }
            Self::Result { id, outcome, at } => {
                journal.flush(db, *id)?;
                run(db, "DELETE FROM orders WHERE match_id = ?", [id.0])?;
                run(db, "DELETE FROM clocks WHERE match_id = ?", [id.0])?;
                let sql = format!(
                    "INSERT INTO results (match_id, outcome, finished_at, arena)
                     VALUES (?1, ?2, ?3, EXISTS (SELECT 1 FROM steps
                                                 WHERE match_id = ?1 AND position = 0 AND {IS_JOIN}))"
                );
                run(db, &sql, params![id.0, blob(outcome), at])
            }
        }
    }
}

fn put_player(db: &Connection, player: &PlayerRow) -> rusqlite::Result<()> {
    let PlayerRow { id, devices, name, notices, last_seen, bot, .. } = player;
    let notices = Vec::from_iter(notices.iter().map(|notice| &**notice)).join("\n");
    let sql = "INSERT INTO players (id, name, notices, last_seen, bot) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET name = ?2, notices = ?3, last_seen = ?4, bot = ?5";
    run(db, sql, (id.0, &**name, notices, last_seen, bot))?;
    run(db, "DELETE FROM devices WHERE player_id = ?", [id.0])?;
    let sql = "REPLACE INTO devices (secret_hash, player_id, kind, asked_name, last_seen)
               VALUES (?, ?, ?, ?, ?)";
    devices.iter().try_for_each(|it| {
        run(db, sql, (it.secret.0, id.0, &*it.kind, &*it.asked_name, it.last_seen))
    })
}

fn columns(ban: &Ban) -> (bool, String) {
    (matches!(ban, Ban::Name(_)), ban.to_string())
}
