//! The table of steps. A row holds one or more, from its `position` on, and a join is always alone.

use ironwake_shared::game::Step;
use rusqlite::{Connection, Result};

use super::checksum;
use super::rows::MatchId;
use super::sql::{run, values};

/// A step's first byte is its variant.
const JOIN: u8 = 3;
pub(super) const IS_JOIN: &str = "substr(step, 1, 1) = x'03'";
/// A longer row would take an overflow page, and leave most of it empty.
const ROW_BYTES: usize = 960;

/// Adds encoded steps, each with its position, and counts them into the match's checksum.
pub(super) fn insert(db: &Connection, id: MatchId, steps: Vec<(u32, &[u8])>) -> Result<()> {
    let is_join = |step: &[u8]| step.first() == Some(&JOIN);
    let (mut steps, mut sum) = (steps.into_iter().peekable(), 0);
    while let Some((first, step)) = steps.next() {
        let (mut row, mut last) = (step.to_vec(), first);
        while let Some((position, step)) = steps.next_if(|&(position, step)| {
            let fits = row.len() + step.len() <= ROW_BYTES;
            fits && last.checked_add(1) == Some(position) && !is_join(&row) && !is_join(step)
        }) {
            row.extend(step);
            last = position;
        }
        sum += checksum::of_steps(first, &row);
        run(
            db,
            "INSERT INTO steps (match_id, position, step) VALUES (?, ?, ?)",
            (id.0, first, row),
        )?;
    }
    run(db, "UPDATE checksums SET sum = sum + ? WHERE match_id = ?", [sum, id.0])
}

/// The steps that begin at `from`, up to the row that takes them past `limit` bytes, and whether
/// more follow.
pub(super) fn read(
    db: &Connection,
    id: MatchId,
    from: u32,
    limit: usize,
) -> Result<(Vec<Step>, bool)> {
    let sql = "SELECT position, step FROM steps WHERE match_id = ?1 AND position >=
                   (SELECT max(position) FROM steps WHERE match_id = ?1 AND position <= ?2)
               ORDER BY position";
    let (mut steps, mut bytes) = (Vec::new(), 0);
    let mut statement = db.prepare_cached(sql)?;
    for row in statement.query_map((id.0, from), |row| <(u32, Vec<u8>)>::try_from(row))? {
        if bytes >= limit {
            return Ok((steps, true));
        }
        let (position, row) = row?;
        bytes += row.len();
        for step in values(&row).skip(from.saturating_sub(position) as usize) {
            steps.push(step?);
        }
    }
    Ok((steps, false))
}
