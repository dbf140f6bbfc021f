//! The scores made in the arena, added up for the day and for all time.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use ironwake_shared::protocol::{Period, Scorer, Standings};
use ironwake_shared::{AnyGame, Text};

use super::ranking::{Page, PageRequest, RankKey, RankedRow, Ranking};
use crate::hub::players::Players;
use crate::store::{PlayerId, PlayerRow, PointsRow};

const DAY: i64 = 24 * 60 * 60;

/// By the game's id and the period. Each ranking comes with the [`period_number`] of its rows, and
/// is cleared by its first use in another.
#[derive(Default)]
pub(crate) struct Points(HashMap<(Text, Period), (i64, Ranking<PointsRow>)>);

impl RankedRow for PointsRow {
    fn key(&self) -> RankKey {
        (Reverse(self.points), self.player)
    }
}

/// A number that two times share if they count towards the same ranking.
fn period_number(period: Period, unix: i64) -> i64 {
    match period {
        Period::Today => unix.div_euclid(DAY),
        Period::AllTime => 0,
    }
}

/// `player`'s row in `ranking`, with `score` added.
fn with_score(
    ranking: &Ranking<PointsRow>,
    game: &AnyGame,
    period: Period,
    player: &PlayerRow,
    score: u32,
    unix: i64,
) -> PointsRow {
    let so_far = ranking.get(player.id).map(|it| (it.points, it.games, it.wins, it.bot));
    let (points, games, wins, bot) = so_far.unwrap_or_default();
    PointsRow {
        player: player.id,
        game: game.info.id.into(),
        period,
        points: points.saturating_add(score.into()),
        games,
        wins,
        bot: bot || player.bot,
        scored_at: unix,
    }
}

impl Points {
    pub(crate) fn new(mut rows: Vec<PointsRow>, unix: i64) -> Self {
        rows.retain(|row| {
            period_number(row.period, row.scored_at) == period_number(row.period, unix)
        });
        rows.sort_unstable_by_key(RankedRow::key);
        let mut points = Self::default();
        for row in rows {
            points.ranking_mut(row.game.clone(), row.period, unix).insert(row);
        }
        points
    }

    /// Adds one game's score for both periods, and returns the rows to store.
    pub(crate) fn credit(
        &mut self,
        game: &AnyGame,
        player: &PlayerRow,
        score: u32,
        has_won: bool,
        unix: i64,
    ) -> [PointsRow; 2] {
        [Period::Today, Period::AllTime].map(|period| {
            let ranking = self.ranking_mut(game.info.id.into(), period, unix);
            let mut row = with_score(ranking, game, period, player, score, unix);
            row.games = row.games.saturating_add(1);
            row.wins = row.wins.saturating_add(has_won.into());
            ranking.insert(row.clone());
            row
        })
    }

    /// A page of a ranking. Today's includes the `live` scores of the game under way.
    pub(crate) fn standings(
        &self,
        game: &AnyGame,
        period: Period,
        request: PageRequest,
        live: &[(PlayerId, u32)],
        players: &Players,
        unix: i64,
    ) -> Standings {
        let describe = |place, row: &PointsRow| Scorer {
            place,
            name: players.name(row.player),
            bot: row.bot,
            points: row.points.try_into().unwrap_or(0),
            games: row.games,
            wins: row.wins,
        };
        let id = Text::new(game.info.id);
        let mut ranking = match self.0.get(&(id.clone(), period)) {
            Some((number, ranking)) if *number == period_number(period, unix) => {
                Cow::Borrowed(ranking)
            }
            _ => Cow::default(),
        };
        for &(player, score) in live.iter().filter(|it| period == Period::Today && it.1 > 0) {
            let row =
                players.row(player).map(|it| with_score(&ranking, game, period, it, score, unix));
            row.into_iter().for_each(|row| ranking.to_mut().insert(row));
        }
        let Page { page, players, rows, you } = ranking.page(request, describe);
        Standings { game: id, period, page, players, rows, you }
    }

    pub(crate) fn forget(&mut self, players: &HashSet<PlayerId>) {
        self.0.values_mut().for_each(|(_, ranking)| ranking.remove_all(players));
    }

    fn ranking_mut(&mut self, game: Text, period: Period, unix: i64) -> &mut Ranking<PointsRow> {
        let (entry, number) =
            (self.0.entry((game, period)).or_default(), period_number(period, unix));
        if entry.0 != number {
            *entry = (number, Ranking::default());
        }
        &mut entry.1
    }
}
