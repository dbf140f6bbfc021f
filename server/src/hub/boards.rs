//! The top of every leaderboard at once, for a reader who is no player.

use ironwake_shared::games;
use ironwake_shared::protocol::{Boards, Period};

use super::context::Context;
use super::leaderboards::PageRequest;
use super::rooms::Rooms;

pub(super) fn top(cx: &Context, rooms: &Rooms) -> Boards {
    let (top, now) = (PageRequest::TOP, cx.now.unix);
    let ratings = |game| cx.ratings.leaderboard(game, top, &cx.players, now);
    let periods = [Period::Today, Period::AllTime];
    let points = |game| {
        periods.map(|it| {
            cx.points.standings(game, it, top, &rooms.arena_scores(game), &cx.players, now)
        })
    };
    let arena = rooms.arena_info().and_then(|arena| games::find(&arena.game).ok());
    Boards {
        ratings: games::ALL.iter().map(ratings).collect(),
        points: arena.into_iter().flat_map(points).collect(),
    }
}
