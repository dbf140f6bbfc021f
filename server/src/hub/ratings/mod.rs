//! Every player's rating in each game, and the leaderboards that they make.

mod glicko;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use ironwake_shared::game::Verdict;
use ironwake_shared::protocol::{Leaderboard, Ranked, Rating, RatingChange};
use ironwake_shared::{AnyGame, Text};
use skillratings::glicko2::Glicko2Rating;

use super::Context;
use crate::store::{Entrant, PlayerId, RatingRow, Write};

/// Each game's ladder, by the game's id.
pub(super) struct Ratings(HashMap<Text, Ladder>);

#[derive(Default)]
struct Ladder {
    rows: HashMap<PlayerId, RatingRow>,
    /// Sorted, so that a page is a slice and a player's place is a binary search.
    order: Vec<Rung>,
}

type Rung = (Reverse<i16>, PlayerId);

fn rung(row: &RatingRow) -> Rung {
    (Reverse(glicko::shown(row.skill).points), row.player)
}

fn skill_at(row: &RatingRow, unix: i64) -> Glicko2Rating {
    glicko::rested(row.skill, unix.saturating_sub(row.rated_at))
}

impl Ladder {
    fn position(&self, player: PlayerId) -> Option<usize> {
        self.order.binary_search(&rung(self.rows.get(&player)?)).ok()
    }

    fn put(&mut self, row: RatingRow) {
        if let Some(old) = self.position(row.player) {
            self.order.remove(old);
        }
        let new = rung(&row);
        self.order.insert(self.order.partition_point(|&other| other < new), new);
        self.rows.insert(row.player, row);
    }
}

impl Ratings {
    pub(super) fn new(rows: Vec<RatingRow>) -> Self {
        let mut ladders = HashMap::<Text, Ladder>::new();
        for row in rows {
            let ladder = ladders.entry(row.game.clone()).or_default();
            ladder.order.push(rung(&row));
            ladder.rows.insert(row.player, row);
        }
        ladders.values_mut().for_each(|ladder| ladder.order.sort_unstable());
        Self(ladders)
    }

    pub(super) fn of(&self, player: PlayerId, game: &AnyGame, unix: i64) -> Rating {
        glicko::shown(skill_at(&self.row(player, game, unix), unix))
    }

    /// Drops the ratings of identities that are gone. The store does the same by itself.
    pub(super) fn forget(&mut self, players: &[PlayerId]) {
        let gone: HashSet<_> = players.iter().collect();
        for ladder in self.0.values_mut().filter(|_| !gone.is_empty()) {
            ladder.rows.retain(|player, _| !gone.contains(player));
            ladder.order.retain(|(_, player)| !gone.contains(player));
        }
    }

    fn ladder(&self, game: &AnyGame) -> Option<&Ladder> {
        self.0.get(&Text::from(game.info.id))
    }

    /// The player's row, or else a newcomer's.
    fn row(&self, player: PlayerId, game: &AnyGame, unix: i64) -> RatingRow {
        let known = self.ladder(game).and_then(|ladder| ladder.rows.get(&player));
        known.cloned().unwrap_or_else(|| RatingRow {
            player,
            game: game.info.id.into(),
            skill: Glicko2Rating::new(),
            matches: 0,
            wins: 0,
            bot: false,
            rated_at: unix,
        })
    }
}

impl Context {
    /// Moves the ratings of a match's entrants by its verdicts, and notes the changes in them.
    ///
    /// It starts from the ratings as they are now, since other matches may have ended meanwhile.
    pub(super) fn rate(&mut self, game: &AnyGame, entrants: &mut [Entrant], verdicts: &[Verdict]) {
        let unix = self.now.unix;
        let rows: Vec<_> =
            entrants.iter().map(|entrant| self.ratings.row(entrant.player, game, unix)).collect();
        let seats: Vec<_> =
            rows.iter().map(|row| skill_at(row, unix)).zip(verdicts.iter().copied()).collect();
        let results = seats.iter().zip(glicko::rate(&seats));
        for ((entrant, row), (&(before, verdict), after)) in
            entrants.iter_mut().zip(rows).zip(results)
        {
            // Whoever left a long match early may have been pruned before its end.
            let Some(player) = self.players.get(entrant.player) else { continue };
            entrant.stake =
                RatingChange { before: glicko::shown(before), after: Some(glicko::shown(after)) };
            let row = RatingRow {
                skill: after,
                matches: row.matches.saturating_add(1),
                wins: row.wins.saturating_add((verdict == Verdict::Win).into()),
                bot: row.bot || entrant.bot || player.row.bot,
                rated_at: unix,
                ..row
            };
            self.store(Write::Rating(row.clone()));
            self.ratings.0.entry(row.game.clone()).or_default().put(row);
        }
    }

    /// A page of a game's leaderboard as `asker` sees it: the last, if there are not that many.
    pub(super) fn leaderboard(&self, game: &AnyGame, page: u32, asker: PlayerId) -> Leaderboard {
        let empty = Ladder::default();
        let ladder = self.ratings.ladder(game).unwrap_or(&empty);
        let ranked = |position: usize| {
            let row = ladder.rows.get(&ladder.order.get(position)?.1)?;
            Some(Ranked {
                place: u32::try_from(position + 1).ok()?,
                name: self.players.name(row.player),
                bot: row.bot,
                rating: glicko::shown(skill_at(row, self.now.unix)),
                matches: row.matches,
                wins: row.wins,
            })
        };
        let players = u32::try_from(ladder.order.len()).unwrap_or(u32::MAX);
        let page = page.min(Leaderboard::last_page(players));
        let positions = ((page * Leaderboard::PAGE) as usize..).take(Leaderboard::PAGE as usize);
        Leaderboard {
            game: game.info.id.into(),
            page,
            players,
            rows: positions.map_while(ranked).collect(),
            you: ladder.position(asker).and_then(ranked),
        }
    }
}
