//! Running statements, and converting their values.

use ironwake_shared::{Payload, Text};
use rusqlite::types::{FromSql, ValueRef};
use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::checksum;
use super::error::unreadable;

pub(super) fn run(db: &Connection, sql: &str, params: impl Params) -> rusqlite::Result<()> {
    db.prepare_cached(sql)?.execute(params).map(drop)
}

pub(super) fn select<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(params, read)?.collect()
}

/// The one value that `sql` gives.
pub(super) fn scalar<T: FromSql>(db: &Connection, sql: &str) -> rusqlite::Result<T> {
    db.query_row(sql, [], |row| row.get(0))
}

pub(super) fn text(row: &Row, column: &str) -> rusqlite::Result<Text> {
    row.get::<_, String>(column).map(Text::from)
}

/// Reads a blob that ends in its checksum.
pub(super) fn decode<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    Payload(checksum::strip(row.get(column)?)?).decode().map_err(unreadable)
}

/// The same, from a column that a migration left empty.
pub(super) fn decode_or_default<T: DeserializeOwned + Default>(
    row: &Row,
    column: &str,
) -> rusqlite::Result<T> {
    if row.get_ref(column)? == ValueRef::Null { Ok(T::default()) } else { decode(row, column) }
}

/// Reads a part of a record, which has one checksum for all its parts.
pub(super) fn decode_bare<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    Payload(row.get(column)?).decode().map_err(unreadable)
}

/// `value`, and its checksum.
pub(super) fn blob(value: &impl Serialize) -> Vec<u8> {
    checksum::append(Payload::encode(value).0)
}

/// The values that stand one after another in `bytes`.
pub(super) fn values<'a, T: Deserialize<'a>>(
    mut bytes: &'a [u8],
) -> impl Iterator<Item = rusqlite::Result<T>> {
    std::iter::from_fn(move || {
        (!bytes.is_empty()).then(|| Payload::take(&mut bytes).map_err(unreadable))
    })
}
