//! Every player's rating in each game.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use ironwake_shared::game::Verdict;
use ironwake_shared::protocol::{Leaderboard, Ranked, Rating, RatingChange};
use ironwake_shared::{AnyGame, Text};
use skillratings::glicko2::Glicko2Rating;

use super::glicko;
use super::ranking::{Page, PageRequest, RankKey, RankedRow, Ranking};
use crate::hub::players::Players;
use crate::store::{PlayerId, RatedPlayer, RatingRow};

/// By the game's id.
#[derive(Default)]
pub(crate) struct Ratings(HashMap<Text, Ranking<RatingRow>>);

impl RankedRow for RatingRow {
    fn key(&self) -> RankKey {
        (Reverse(glicko::shown(self.skill).points.into()), self.player)
    }
}

fn skill_at(row: &RatingRow, unix: i64) -> Glicko2Rating {
    glicko::after_idling(row.skill, unix.saturating_sub(row.rated_at))
}

impl Ratings {
    pub(crate) fn new(mut rows: Vec<RatingRow>) -> Self {
        let mut ratings = Self::default();
        rows.sort_by_cached_key(RankedRow::key);
        rows.into_iter().for_each(|row| ratings.insert(row));
        ratings
    }

    pub(crate) fn of(&self, player: PlayerId, game: &AnyGame, unix: i64) -> Rating {
        glicko::shown(skill_at(&self.row(player, game, unix), unix))
    }

    /// Moves the ratings of a match's players by its verdicts, notes the changes in `rated`, and
    /// returns the rows to store.
    ///
    /// It starts from the ratings as they are now, since other matches may have ended meanwhile.
    pub(crate) fn rate(
        &mut self,
        game: &AnyGame,
        rated: &mut [RatedPlayer],
        verdicts: &[Verdict],
        players: &Players,
        unix: i64,
    ) -> Vec<RatingRow> {
        let rows = Vec::from_iter(rated.iter().map(|it| self.row(it.player, game, unix)));
        let skills = rows.iter().map(|row| skill_at(row, unix));
        let seats = Vec::from_iter(skills.zip(verdicts.iter().copied()));
        let (results, mut changed) = (seats.iter().zip(glicko::rate(&seats)), Vec::new());
        for ((rated, row), (&(before, verdict), after)) in rated.iter_mut().zip(rows).zip(results) {
            // Whoever left a long match early may have been pruned before its end.
            let Some(player) = players.row(rated.player) else { continue };
            rated.change =
                RatingChange { before: glicko::shown(before), after: Some(glicko::shown(after)) };
            changed.push(RatingRow {
                skill: after,
                matches: row.matches.saturating_add(1),
                wins: row.wins.saturating_add((verdict == Verdict::Win).into()),
                bot: row.bot || rated.bot || player.bot,
                rated_at: unix,
                ..row
            });
        }
        changed.iter().for_each(|row| self.insert(row.clone()));
        changed
    }

    pub(crate) fn leaderboard(
        &self,
        game: &AnyGame,
        request: PageRequest,
        players: &Players,
        unix: i64,
    ) -> Leaderboard {
        let describe = |place, row: &RatingRow| Ranked {
            place,
            name: players.name(row.player),
            bot: row.bot,
            rating: glicko::shown(skill_at(row, unix)),
            matches: row.matches,
            wins: row.wins,
        };
        let (game, empty) = (Text::new(game.info.id), Ranking::default());
        let Page { page, players, rows, you } =
            self.0.get(&game).unwrap_or(&empty).page(request, describe);
        Leaderboard { game, page, players, rows, you }
    }

    pub(crate) fn forget(&mut self, players: &HashSet<PlayerId>) {
        self.0.values_mut().for_each(|ranking| ranking.remove_all(players));
    }

    fn insert(&mut self, row: RatingRow) {
        self.0.entry(row.game.clone()).or_default().insert(row);
    }

    /// The player's row, or else a newcomer's.
    fn row(&self, player: PlayerId, game: &AnyGame, unix: i64) -> RatingRow {
        let (game, skill) = (Text::new(game.info.id), Glicko2Rating::new());
        let known = self.0.get(&game).and_then(|ranking| ranking.get(player)).cloned();
        let new =
            RatingRow { player, game, skill, matches: 0, wins: 0, bot: false, rated_at: unix };
        known.unwrap_or(new)
    }
}
