//! The top of every leaderboard at once, for a reader who is no player.

use ironwake_shared::games;
use ironwake_shared::protocol::{Arena, Boards, Period};

use super::context::Context;
use super::leaderboards::PageRequest;

pub(super) fn top(cx: &Context, arena: Option<Arena>) -> Boards {
    let (top, now) = (PageRequest::TOP, cx.now.unix);
    let ratings = |game| cx.ratings.leaderboard(game, top, &cx.players, now);
    let periods = [Period::Today, Period::AllTime];
    let points = |game| periods.map(|it| cx.points.standings(game, it, top, &cx.players, now));
    let arena = arena.and_then(|arena| games::find(&arena.game).ok());
    Boards {
        ratings: games::ALL.iter().map(ratings).collect(),
        points: arena.into_iter().flat_map(points).collect(),
    }
}
