//! Answering queries about finished matches, a bounded page at a time.

use ironwake_shared::game::{Departure, Ending, Outcome};
use ironwake_shared::protocol::archive::{Answer, MatchNumber, PastMatch, Query};
use ironwake_shared::replay::Replay;
use ironwake_shared::{Seat, Text};
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::load::record_with;
use super::rows::{MatchId, PlayerId};
use super::sql::{decode, select, text};
use super::{checksum, steps};
use crate::control::FinishedMatch;

/// A page of a record ends with the row that takes it past this many bytes.
const PAGE_BYTES: usize = 32 << 10;
/// One answer for a match that is under way, somebody else's or gone, so that none is given away.
const NO_MATCH: &str = "This server has no such finished match of yours.";

/// A query, and what the hub knows of whoever asks it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArchiveQuery {
    pub(crate) query: Query,
    pub(crate) asker: PlayerId,
    /// The match of the room that they are in, whether they have a seat there or not.
    pub(crate) attending: Option<MatchId>,
    /// The time, in Unix seconds.
    pub(crate) at: i64,
}

pub(super) fn answer(db: &Connection, query: ArchiveQuery) -> Answer {
    let found = match query.query {
        Query::History { before } => history(db, query, before).map(Some),
        Query::Replay { of, from } => replay(db, query, of, from),
    };
    match found {
        Ok(answer) => answer.unwrap_or_else(|| Answer::Refused(NO_MATCH.into())),
        Err(error) => {
            tracing::error!(%error, "a finished match cannot be read");
            Answer::Refused("The server cannot read that from its disk.".into())
        }
    }
}

/// The `last` matches to have ended, the latest first.
pub(super) fn results(db: &Connection, last: u32) -> Result<Vec<FinishedMatch>> {
    let finished = |row: &Row| {
        let id = MatchId(row.get("match_id")?);
        let (outcome, players): (Outcome, _) = (decode(row, "outcome")?, names(db, id)?);
        let ending = match outcome.ending {
            Ending::Played => "played",
            Ending::Left { why: Departure::Resigned, .. } => "resigned",
            Ending::Left { why: Departure::StayedAway, .. } => "absent",
            Ending::Left { why: Departure::MissedRounds, .. } => "timeout",
            Ending::Abandoned => "abandoned",
            Ending::Agreed => "agreed",
        };
        Ok(FinishedMatch {
            id: id.0,
            game: text(row, "game")?,
            winner: outcome.winner().and_then(|seat| players.get(seat.index()).cloned()),
            players,
            ending: ending.into(),
            ended_at: row.get("finished_at")?,
        })
    };
    let sql = "SELECT results.*, game FROM results JOIN matches ON id = match_id
               ORDER BY finished_at DESC, match_id DESC LIMIT ?";
    select(db, sql, [last], finished)
}

fn history(db: &Connection, query: ArchiveQuery, before: Option<MatchNumber>) -> Result<Answer> {
    let past = |row: &Row| {
        let id = MatchId(row.get("match_id")?);
        let ended_at: i64 = row.get("finished_at")?;
        Ok(PastMatch {
            number: MatchNumber(id.0),
            game: text(row, "game")?,
            names: names(db, id)?,
            you: Some(Seat(row.get("seat")?)),
            outcome: decode(row, "outcome")?,
            age_secs: query.at.saturating_sub(ended_at).try_into().unwrap_or(0),
        })
    };
    let sql = "SELECT match_id, seat, game, outcome, finished_at
               FROM lineups JOIN results USING (match_id) JOIN matches ON id = match_id
               WHERE player = ? AND match_id < ? ORDER BY match_id DESC LIMIT ?";
    let (before, limit) = (before.map_or(i64::MAX, |it| it.0), Answer::HISTORY_PAGE as i64 + 1);
    let mut matches = select(db, sql, [query.asker.0, before, limit], past)?;
    let more = matches.len() > Answer::HISTORY_PAGE;
    matches.truncate(Answer::HISTORY_PAGE);
    Ok(Answer::History { matches, more })
}

fn replay(
    db: &Connection,
    ArchiveQuery { asker, attending, .. }: ArchiveQuery,
    of: Option<MatchNumber>,
    from: u32,
) -> Result<Option<Answer>> {
    let Some(id) = of.map(|number| MatchId(number.0)).or(attending) else { return Ok(None) };
    let seat = "SELECT seat FROM lineups WHERE match_id = ? AND player = ?";
    let you = db.query_row(seat, [id.0, asker.0], |row| row.get(0).map(Seat)).optional()?;
    let result = "SELECT outcome, finished_at FROM results WHERE match_id = ?";
    let read = |row: &Row| Ok((decode(row, "outcome")?, row.get::<_, i64>("finished_at")?));
    let result = db.query_row(result, [id.0], read).optional()?;
    let Some((outcome, at)) = result.filter(|_| you.is_some() || attending == Some(id)) else {
        return Ok(None);
    };
    if from == 0 {
        checksum::verify_record(db, id)?;
    }
    let (steps, more) = steps::read(db, id, from, PAGE_BYTES)?;
    let (record, names) = (record_with(db, id, steps)?, names(db, id)?);
    let part = Replay { record, names, outcome, ended_at: at.try_into().unwrap_or(0) };
    Ok(Some(Answer::Replay { of: MatchNumber(id.0), you, part: Box::new(part), more }))
}

fn names(db: &Connection, id: MatchId) -> Result<Vec<Text>> {
    let sql = "SELECT name FROM lineups WHERE match_id = ? ORDER BY seat";
    select(db, sql, [id.0], |row| text(row, "name"))
}
