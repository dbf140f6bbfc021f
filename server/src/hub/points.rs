//! The scores made in the arena, added up on a board for the day and one for all time.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use ironwake_shared::protocol::{Leaderboard, Period, Scorer, Standings};
use ironwake_shared::{AnyGame, Text};

use super::Context;
use crate::store::{PlayerId, PointsRow, Write};

const DAY: i64 = 24 * 60 * 60;

/// Every board, by its game's id and its period.
#[derive(Default)]
pub(super) struct Points(HashMap<(Text, Period), Board>);

#[derive(Default)]
struct Board {
    /// The [`term`] that its rows belong to. Nothing clears a board at midnight but its next use.
    term: i64,
    rows: HashMap<PlayerId, PointsRow>,
    /// Sorted, so that a page is a slice and a player's place is a binary search.
    order: Vec<Rung>,
}

type Rung = (Reverse<i64>, PlayerId);

fn rung(row: &PointsRow) -> Rung {
    (Reverse(row.points), row.player)
}

/// A number that two times share if they count towards the same board.
fn term(period: Period, unix: i64) -> i64 {
    match period {
        Period::Today => unix.div_euclid(DAY),
        Period::AllTime => 0,
    }
}

impl Board {
    fn position(&self, player: PlayerId) -> Option<usize> {
        self.order.binary_search(&rung(self.rows.get(&player)?)).ok()
    }

    fn put(&mut self, row: PointsRow) {
        if let Some(old) = self.position(row.player) {
            self.order.remove(old);
        }
        let new = rung(&row);
        self.order.insert(self.order.partition_point(|&other| other < new), new);
        self.rows.insert(row.player, row);
    }
}

impl Points {
    pub(super) fn new(mut rows: Vec<PointsRow>, unix: i64) -> Self {
        rows.retain(|row| term(row.period, row.scored_at) == term(row.period, unix));
        rows.sort_unstable_by_key(rung);
        let mut points = Self::default();
        for row in rows {
            points.board_mut(row.game.clone(), row.period, unix).put(row);
        }
        points
    }

    /// Drops the points of identities that are gone. The store does the same by itself.
    pub(super) fn forget(&mut self, players: &[PlayerId]) {
        let gone: HashSet<_> = players.iter().collect();
        for board in self.0.values_mut().filter(|_| !gone.is_empty()) {
            board.rows.retain(|player, _| !gone.contains(player));
            board.order.retain(|(_, player)| !gone.contains(player));
        }
    }

    fn board(&self, game: Text, period: Period, unix: i64) -> Option<&Board> {
        self.0.get(&(game, period)).filter(|board| board.term == term(period, unix))
    }

    fn board_mut(&mut self, game: Text, period: Period, unix: i64) -> &mut Board {
        let (board, term) = (self.0.entry((game, period)).or_default(), term(period, unix));
        if board.term != term {
            *board = Board { term, ..Board::default() };
        }
        board
    }
}

impl Context {
    /// Adds one game's score to both boards. The writes leave with that of the step which made the
    /// score final, so one transaction stores both or neither.
    pub(super) fn credit(&mut self, game: &AnyGame, player: PlayerId, score: u32, has_won: bool) {
        let Some(is_bot) = self.players.get(player).map(|it| it.row.bot) else { return };
        let (game, unix) = (Text::new(game.info.id), self.now.unix);
        for period in [Period::Today, Period::AllTime] {
            let board = self.points.board_mut(game.clone(), period, unix);
            let so_far = board.rows.get(&player).map(|it| (it.points, it.games, it.wins, it.bot));
            let (points, games, wins, bot) = so_far.unwrap_or_default();
            let row = PointsRow {
                player,
                game: game.clone(),
                period,
                points: points.saturating_add(score.into()),
                games: games.saturating_add(1),
                wins: wins.saturating_add(has_won.into()),
                bot: bot || is_bot,
                scored_at: unix,
            };
            board.put(row.clone());
            self.store(Write::Points(row));
        }
    }

    /// A page of a board as `asker` sees it: the last, if there are not that many.
    pub(super) fn standings(
        &self,
        game: &AnyGame,
        period: Period,
        page: u32,
        asker: PlayerId,
    ) -> Standings {
        let (game, empty) = (Text::new(game.info.id), Board::default());
        let board = self.points.board(game.clone(), period, self.now.unix).unwrap_or(&empty);
        let scorer = |position: usize| {
            let row = board.rows.get(&board.order.get(position)?.1)?;
            Some(Scorer {
                place: u32::try_from(position + 1).ok()?,
                name: self.players.name(row.player),
                bot: row.bot,
                points: row.points.try_into().unwrap_or(0),
                games: row.games,
                wins: row.wins,
            })
        };
        let players = u32::try_from(board.order.len()).unwrap_or(u32::MAX);
        let page = page.min(Leaderboard::last_page(players));
        let positions = ((page * Leaderboard::PAGE) as usize..).take(Leaderboard::PAGE as usize);
        let (rows, you) = (positions.map_while(scorer).collect(), board.position(asker));
        Standings { game, period, page, players, rows, you: you.and_then(scorer) }
    }
}
