//! The server's store, read with none of the server's code.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ironwake_shared::Payload;
use ironwake_shared::game::Outcome;
use ironwake_shared::protocol::Code;
use ironwake_shared::round::Record;
use rusqlite::{Connection, OpenFlags, Row};
use serde::de::DeserializeOwned;

pub(super) struct StoreReader(Connection);

/// A finished match as the store has it.
pub(super) struct Stored {
    pub(super) record: Record,
    pub(super) outcome: Outcome,
}

impl StoreReader {
    pub(super) fn open(home: &Path) -> Result<Self> {
        let file = home.join("server/ironwake.db");
        Ok(Self(Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?))
    }

    /// How many matches have begun.
    pub(super) fn matches(&self) -> Result<usize> {
        let count: u32 = self.0.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?;
        Ok(count as usize)
    }

    /// The id of the match in an open room.
    pub(super) fn match_in(&self, code: Code) -> Result<i64> {
        let sql = "SELECT match_id FROM rooms WHERE code = ?";
        self.0.query_row(sql, [code.to_string()], |row| row.get(0)).context("no room is stored")
    }

    pub(super) fn stored(&self, id: i64) -> Result<Stored> {
        let mut steps = Vec::new();
        let mut query =
            self.0.prepare("SELECT * FROM steps WHERE match_id = ? ORDER BY position")?;
        let mut rows = query.query([id])?;
        while let Some(row) = rows.next()? {
            let position = row.get::<_, u32>("position")? as usize;
            ensure!(position == steps.len(), "step {} is missing", steps.len());
            let mut bytes = row.get_ref("step")?.as_blob()?;
            while !bytes.is_empty() {
                steps.push(Payload::take(&mut bytes)?);
            }
        }
        let sql = "SELECT * FROM matches JOIN results ON match_id = id WHERE id = ?";
        let stored = self.0.query_row_and_then(sql, [id], |row| {
            let record = Record {
                game: row.get::<_, String>("game")?.into(),
                rules_version: row.get("rules_version")?,
                settings: decode(row, "settings")?,
                start: Payload(row.get("start")?),
                steps,
            };
            // A checksum follows it.
            let outcome = Payload::take(&mut row.get_ref("outcome")?.as_blob()?)?;
            anyhow::Ok(Stored { record, outcome })
        });
        stored.with_context(|| format!("match {id} is not stored with a result"))
    }
}

fn decode<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T> {
    Ok(Payload(row.get(column)?).decode()?)
}
