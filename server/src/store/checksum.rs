//! Checksums, since SQLite has none and most damage to a blob would still decode.
//!
//! A small blob ends in its own CRC-32. A match's record has one checksum for all its rows: the sum
//! of their CRCs, which also shows a missing step and is cheap to keep up to date.

use rusqlite::functions::FunctionFlags;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension};

use super::error::unreadable;
use super::rows::MatchId;

/// Holds for a row of `matches` whose record is as it was written.
const IS_INTACT: &str = "
    (SELECT sum FROM checksums WHERE match_id = matches.id) IS
    crc32(id, game, rules_version, settings, start)
    + (SELECT coalesce(sum(crc32(position, step)), 0) FROM steps WHERE match_id = matches.id)";

#[derive(Debug, thiserror::Error)]
#[error("a checksum does not match")]
struct Mismatch;

/// Gives SQL the functions `crc32(VALUE, ...)` and `with_crc32(BLOB)`.
pub(super) fn register(db: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_DIRECTONLY;
    db.create_scalar_function("crc32", -1, flags, |values| {
        Ok(crc32((0..values.len()).map(|index| values.get_raw(index))))
    })?;
    db.create_scalar_function("with_crc32", 1, flags, |values| values.get(0).map(append))
}

fn crc32<'a>(values: impl IntoIterator<Item = ValueRef<'a>>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for value in values {
        match value {
            ValueRef::Integer(number) => hasher.update(&number.to_be_bytes()),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => hasher.update(bytes),
            ValueRef::Null | ValueRef::Real(_) => {}
        }
    }
    hasher.finalize()
}

/// What SQL's `crc32(position, step)` gives.
pub(super) fn of_steps(position: u32, steps: &[u8]) -> i64 {
    crc32([ValueRef::Integer(position.into()), ValueRef::Blob(steps)]).into()
}

pub(super) fn append(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    bytes
}

/// The bytes that were given to [`append`].
pub(super) fn strip(mut bytes: Vec<u8>) -> rusqlite::Result<Vec<u8>> {
    let stored = bytes.split_off(bytes.len().saturating_sub(4));
    let is_intact = stored == crc32fast::hash(&bytes).to_be_bytes();
    if is_intact { Ok(bytes) } else { Err(unreadable(Mismatch)) }
}

/// Checks a match's start and every step of it that is in the tables.
pub(super) fn verify_record(db: &Connection, id: MatchId) -> rusqlite::Result<()> {
    let sql = format!("SELECT 1 FROM matches WHERE id = ? AND {IS_INTACT}");
    let found = db.prepare_cached(&sql)?.query_row([id.0], |_| Ok(())).optional()?;
    found.ok_or_else(|| unreadable(Mismatch))
}

pub(super) fn count_damaged_records(db: &Connection) -> rusqlite::Result<u32> {
    let sql = format!("SELECT count(*) FROM matches WHERE NOT ({IS_INTACT})");
    db.query_row(&sql, [], |row| row.get(0))
}
