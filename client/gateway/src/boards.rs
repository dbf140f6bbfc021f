//! A server's leaderboards, as tables for people and as JSON for programs.

use ironwake_connection::link::{ConnectOptions, Link, LinkError, LinkEvent, log_in_once};
use ironwake_shared::protocol::{BOT_MARK, Boards, Intent, Period, ServerMessage};
use ironwake_shared::{Text, games};
use serde_json::{Value, json};

/// What stands in place of no tables.
pub const EMPTY: &str = "Nobody has a rating or arena points here yet.";

/// One board in words.
pub struct Table {
    /// The game, and what is counted.
    pub title: String,
    /// The name of each column.
    pub headings: [String; 5],
    /// The best first.
    pub rows: Vec<[String; 5]>,
}

/// Asks the server for its boards, which makes no player there.
pub async fn fetch(mut options: ConnectOptions) -> Result<Boards, LinkError> {
    options.intent = Intent::Boards;
    read(log_in_once(options).await?.0).await
}

/// The answer on a link that has logged in with [`Intent::Boards`].
pub async fn read(mut link: Link) -> Result<Boards, LinkError> {
    match link.next().await {
        LinkEvent::Message(ServerMessage::Boards(boards)) => Ok(boards),
        LinkEvent::Closed(cause) | LinkEvent::Down { cause, .. } => Err(cause),
        _ => Err(LinkError::Malformed),
    }
}

/// The boards that have anybody on them, the arena's first.
pub fn tables(boards: &Boards) -> Vec<Table> {
    let name = |name: &Text, is_bot| format!("{name}{}", if is_bot { BOT_MARK } else { "" });
    let table = |game: &Text, what, [figure, count]: [&str; 2], rows| Table {
        title: format!("{}: {what}", games::find(game).map_or(&**game, |game| game.info.title)),
        headings: ["#", "Player", figure, count, "Won"].map(String::from),
        rows,
    };
    let points = boards.points.iter().map(|board| {
        let rows = board.rows.iter().map(|it| {
            let (points, games, wins) =
                (it.points.to_string(), it.games.to_string(), it.wins.to_string());
            [it.place.to_string(), name(&it.name, it.bot), points, games, wins]
        });
        let what = match board.period {
            Period::Today => "points today",
            Period::AllTime => "points of all time",
        };
        table(&board.game, what, ["Points", "Games"], rows.collect())
    });
    let ratings = boards.ratings.iter().map(|board| {
        let rows = board.rows.iter().map(|it| {
            let (rating, matches, wins) =
                (it.rating.to_string(), it.matches.to_string(), it.wins.to_string());
            [it.place.to_string(), name(&it.name, it.bot), rating, matches, wins]
        });
        table(&board.game, "ratings", ["Rating", "Matches"], rows.collect())
    });
    points.chain(ratings).filter(|table| !table.rows.is_empty()).collect()
}

/// Spelled out, so that the protocol's types can change while this does not.
pub fn json(boards: &Boards) -> Value {
    let ratings = boards.ratings.iter().map(|board| {
        let rows = board.rows.iter().map(|it| {
            json!({
                "place": it.place, "name": it.name, "bot": it.bot, "rating": it.rating.points,
                "provisional": it.rating.provisional, "matches": it.matches, "wins": it.wins,
            })
        });
        json!({ "game": board.game, "players": board.players, "rows": Value::from_iter(rows) })
    });
    let points = boards.points.iter().map(|board| {
        let rows = board.rows.iter().map(|it| {
            json!({
                "place": it.place, "name": it.name, "bot": it.bot, "points": it.points,
                "games": it.games, "wins": it.wins,
            })
        });
        let period = if board.period == Period::Today { "today" } else { "all_time" };
        json!({
            "game": board.game, "period": period, "players": board.players,
            "rows": Value::from_iter(rows),
        })
    });
    json!({ "ratings": Value::from_iter(ratings), "points": Value::from_iter(points) })
}
