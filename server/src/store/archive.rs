//! Answering questions about finished matches, a bounded page at a time.

use ironwake_shared::game::{Departure, Ending, Outcome, Step};
use ironwake_shared::protocol::archive::{Answer, MatchNumber, PastMatch, Query};
use ironwake_shared::replay::Replay;
use ironwake_shared::{Payload, Seat, Text};
use rusqlite::{OptionalExtension, Row};

use super::load::{decode, text, unreadable};
use super::{MatchId, PlayerId, Store};
use crate::control::FinishedMatch;

/// A page of a record ends with the step that takes it past this many bytes.
const PAGE_BYTES: usize = 32 << 10;
/// One answer for a match that is under way, somebody else's or gone, so that none is given away.
const NO_MATCH: &str = "This server has no such finished match of yours.";

/// A query, and what the hub knows of whoever asks it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inquiry {
    pub(crate) query: Query,
    pub(crate) asker: PlayerId,
    /// The match of the room that they are in, whether they have a seat there or not.
    pub(crate) attending: Option<MatchId>,
    /// The time, in Unix seconds.
    pub(crate) at: i64,
}

impl Store {
    pub(crate) fn answer(&self, inquiry: Inquiry) -> Answer {
        let found = match inquiry.query {
            Query::History { before } => self.history(inquiry, before).map(Some),
            Query::Replay { of, from } => self.replay(inquiry, of, from),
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
    pub(crate) fn results(&self, last: u32) -> rusqlite::Result<Vec<FinishedMatch>> {
        let finished = |row: &Row| {
            let id = MatchId(row.get("match_id")?);
            let (outcome, players): (Outcome, _) = (decode(row, "outcome")?, self.names(id)?);
            let ending = match outcome.ending {
                Ending::Played => "played",
                Ending::Left { why: Departure::Resigned, .. } => "resigned",
                Ending::Left { why: Departure::StayedAway, .. } => "absent",
                Ending::Left { why: Departure::MissedRounds, .. } => "timeout",
                Ending::Abandoned => "abandoned",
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
        self.rows(sql, [last], finished)
    }

    fn history(&self, inquiry: Inquiry, before: Option<MatchNumber>) -> rusqlite::Result<Answer> {
        let past = |row: &Row| {
            let id = MatchId(row.get("match_id")?);
            let ended_at: i64 = row.get("finished_at")?;
            Ok(PastMatch {
                number: MatchNumber(id.0),
                game: text(row, "game")?,
                names: self.names(id)?,
                you: Some(Seat(row.get("seat")?)),
                outcome: decode(row, "outcome")?,
                age_secs: inquiry.at.saturating_sub(ended_at).try_into().unwrap_or(0),
            })
        };
        let mut matches = self.rows(
            "SELECT match_id, seat, game, outcome, finished_at
             FROM lineups JOIN results USING (match_id) JOIN matches ON id = match_id
             WHERE player = ? AND match_id < ? ORDER BY match_id DESC LIMIT ?",
            [inquiry.asker.0, before.map_or(i64::MAX, |it| it.0), Answer::HISTORY_PAGE as i64 + 1],
            past,
        )?;
        let more = matches.len() > Answer::HISTORY_PAGE;
        matches.truncate(Answer::HISTORY_PAGE);
        Ok(Answer::History { matches, more })
    }

    fn replay(
        &self,
        Inquiry { asker, attending, .. }: Inquiry,
        of: Option<MatchNumber>,
        from: u32,
    ) -> rusqlite::Result<Option<Answer>> {
        let Some(id) = of.map(|number| MatchId(number.0)).or(attending) else { return Ok(None) };
        let seat = "SELECT seat FROM lineups WHERE match_id = ? AND player = ?";
        let you =
            self.db.query_row(seat, [id.0, asker.0], |row| row.get(0).map(Seat)).optional()?;
        let result = "SELECT outcome, finished_at FROM results WHERE match_id = ?";
        let read = |row: &Row| Ok((decode(row, "outcome")?, row.get::<_, i64>("finished_at")?));
        let result = self.db.query_row(result, [id.0], read).optional()?;
        let Some((outcome, at)) = result.filter(|_| you.is_some() || attending == Some(id)) else {
            return Ok(None);
        };
        if from == 0 {
            super::checksum::verify_record(&self.db, id)?;
        }
        let (steps, more) = self.page_of_steps(id, from)?;
        let (record, names) = (self.record_with(id, steps)?, self.names(id)?);
        let part = Replay { record, names, outcome, ended_at: at.try_into().unwrap_or(0) };
        Ok(Some(Answer::Replay { of: MatchNumber(id.0), you, part: Box::new(part), more }))
    }

    /// The steps that begin at `from`, and whether more follow them.
    fn page_of_steps(&self, id: MatchId, from: u32) -> rusqlite::Result<(Vec<Step>, bool)> {
        let sql = "SELECT step FROM steps WHERE match_id = ? AND position >= ? ORDER BY position";
        let (mut steps, mut bytes) = (Vec::new(), 0);
        let mut statement = self.db.prepare_cached(sql)?;
        for step in statement.query_map([id.0, from.into()], |row| row.get(0).map(Payload))? {
            if bytes >= PAGE_BYTES {
                return Ok((steps, true));
            }
            let step = step?;
            bytes += step.0.len();
            steps.push(step.decode().map_err(unreadable)?);
        }
        Ok((steps, false))
    }

    fn names(&self, id: MatchId) -> rusqlite::Result<Vec<Text>> {
        let sql = "SELECT name FROM lineups WHERE match_id = ? ORDER BY seat";
        self.rows(sql, [id.0], |row| text(row, "name"))
    }
}
