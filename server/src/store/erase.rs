//! Taking a player, and every name that they played under, out of the store.

use std::collections::HashSet;

use ironwake_shared::game::Step;
use ironwake_shared::protocol::BOT_MARK;
use ironwake_shared::{Payload, Text};
use rusqlite::{Connection, Result, Row, params};

use super::rows::{FORGOTTEN, PlayerId, SeatOwner};
use super::sql::{blob, decode, run, select, text};
use super::steps::IS_JOIN;

/// Everyone who is known to have had a seat in a match, and the name that it showed.
const HOLDERS: &str = "(SELECT match_id, player, name FROM lineups
                        UNION ALL SELECT match_id, player, name FROM earlier_holders)";

struct Eraser<'a> {
    db: &'a Connection,
    player: PlayerId,
    /// Without the mark of a bot.
    names: HashSet<String>,
}

/// Every step must have been flushed from the journal. The old bytes stay in the file until it is rebuilt.
pub(super) fn erase(db: &Connection, player: PlayerId, name: &Text) -> Result<()> {
    let sql = format!("SELECT name FROM {HOLDERS} WHERE player = ?");
    let earlier = select(db, &sql, [player.0], |row| text(row, "name"))?;
    let names = earlier.iter().chain([name]).map(|name| unmarked(name).to_owned()).collect();
    let eraser = Eraser { db, player, names };
    eraser.rewrite_joins()?;
    eraser.rewrite_rooms()?;
    let sql = "UPDATE lineups SET player = NULL, name = ? WHERE player = ?";
    run(db, sql, params![FORGOTTEN, player.0])?;
    run(db, "DELETE FROM earlier_holders WHERE player = ?", [player.0])?;
    run(db, "DELETE FROM players WHERE id = ?", [player.0])?;
    run(db, "UPDATE server SET needs_rebuild = 1", [])
}

impl Eraser<'_> {
    /// Whether `name` in this match is the player's. Format 1 did not record every holder, so it
    /// counts as theirs unless it is known to be only somebody else's.
    fn is_theirs(&self, match_id: Option<i64>, name: &str) -> Result<bool> {
        if !self.names.contains(unmarked(name)) {
            return Ok(false);
        }
        let sql = format!(
            "SELECT max(player = ?) IS NOT 0 FROM {HOLDERS} WHERE match_id = ? AND name = ?"
        );
        self.db.query_row(&sql, params![self.player.0, match_id, name], |row| row.get(0))
    }

    fn rewrite_joins(&self) -> Result<()> {
        let sql = format!("SELECT match_id, position, step FROM steps WHERE {IS_JOIN}");
        let joins = select(self.db, &sql, [], |row| <(i64, i64, Vec<u8>)>::try_from(row))?;
        for (id, position, old) in joins {
            let old = Payload(old);
            let Ok(Step::Join { seat, name }) = old.decode() else { continue };
            if !self.is_theirs(Some(id), &name)? {
                continue;
            }
            let new = Payload::encode(&Step::Join { seat, name: FORGOTTEN.into() }).0;
            let sql = "UPDATE steps SET step = ?3 WHERE match_id = ?1 AND position = ?2";
            run(self.db, sql, params![id, position, new])?;
            // By the difference, so that a damaged record stays known as damaged.
            let sql = "UPDATE checksums SET sum = sum + crc32(?2, ?3) - crc32(?2, ?4)
                       WHERE match_id = ?1";
            run(self.db, sql, params![id, position, new, old.0])?;
            // A seat that they left for another no longer has their id.
            let sql =
                "UPDATE lineups SET name = ? WHERE match_id = ? AND name = ? AND player IS NULL";
            run(self.db, sql, params![FORGOTTEN, id, &*name])?;
        }
        Ok(())
    }

    fn rewrite_rooms(&self) -> Result<()> {
        let room = |row: &Row| {
            let seats: Vec<SeatOwner> = decode(row, "seats").unwrap_or_default();
            Ok((row.get::<_, String>("code")?, row.get("match_id")?, seats))
        };
        for (code, id, mut seats) in select(self.db, "SELECT * FROM rooms", [], room)? {
            let before = seats.clone();
            for seat in &mut seats {
                if let SeatOwner::Gone(name) = seat
                    && self.is_theirs(id, name)?
                {
                    *name = FORGOTTEN.into();
                }
            }
            if seats != before {
                run(self.db, "UPDATE rooms SET seats = ? WHERE code = ?", (blob(&seats), code))?;
            }
        }
        Ok(())
    }
}

fn unmarked(label: &str) -> &str {
    label.strip_suffix(BOT_MARK).unwrap_or(label)
}
