//! `ironwake status`: the player's matches on every server, for people and for notifiers.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use ironwake_connection::Follower;
use ironwake_shared::protocol::{Name, Turn};
use ironwake_tui::my_games::{GameLine, MyGames, State};
use ironwake_tui::profile::SavedServer;
use serde_json::{Value, json};
use tokio::time::{interval, timeout};

use crate::console::columns;
use crate::profile::{Followed, Profile};

/// How long a silent server may hold up the list.
const PATIENCE: Duration = Duration::from_secs(5);
/// How often a wait looks for servers that the player has joined meanwhile.
const PROFILE_CHECK: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(crate) struct StatusOptions {
    pub(crate) name: Option<Name>,
    pub(crate) json: bool,
    pub(crate) wait: bool,
}

pub(crate) fn run(options: StatusOptions) -> Result<()> {
    let (lines, mut out) = (crate::runtime::block_on(list(&options))?, io::stdout());
    if options.json {
        return Ok(writeln!(out, "{:#}", Value::from_iter(lines.iter().map(to_json)))?);
    }
    let rows = Vec::from_iter(lines.iter().map(cells));
    write!(out, "{}", columns(&rows))?;
    if rows.is_empty() {
        writeln!(out, "No match is under way.")?;
    }
    Ok(())
}

async fn list(options: &StatusOptions) -> Result<Vec<GameLine>> {
    let mut checks = interval(PROFILE_CHECK);
    'profile: loop {
        let followed = Profile::peek(options.name.clone())?;
        let (mut follower, mut games) = (Follower::start(followed.logins()), MyGames::default());
        let _ = timeout(PATIENCE, async {
            while games.servers_heard() < followed.logins().len() {
                games.update(follower.next().await, Instant::now());
            }
        })
        .await;
        while options.wait && !lines(&games, &followed).iter().any(GameLine::is_due) {
            tokio::select! {
                report = follower.next() => games.update(report, Instant::now()),
                _ = checks.tick() => if Profile::peek(options.name.clone())? != followed {
                    continue 'profile;
                },
            }
        }
        return Ok(lines(&games, &followed));
    }
}

/// Nothing more is waited for, so a server that has not answered counts as silent.
fn lines(games: &MyGames, followed: &Followed) -> Vec<GameLine> {
    let mut lines = games.lines(&followed.bookmarks, &followed.mutes, Instant::now());
    lines
        .iter_mut()
        .filter(|it| it.state == State::Asking)
        .for_each(|it| it.state = State::Unreached);
    lines
}

/// The last cell is what `ironwake join` takes.
fn cells(line: &GameLine) -> [String; 5] {
    let mut cells = line.columns();
    if let SavedServer::Remote(server) = &line.room.server {
        cells[4] = format!("{server}/{}", line.room.code);
    }
    cells
}

fn to_json(line: &GameLine) -> Value {
    let state = match line.state {
        State::Known(Turn::Yours) => "your_move",
        State::Known(Turn::Challenged) => "challenge",
        State::Known(Turn::Rematch) => "rematch",
        State::Known(Turn::Over) => "finished",
        State::Known(Turn::Theirs) => "their_move",
        State::Known(Turn::Paused) => "paused",
        State::Known(Turn::Unfilled) => "not_begun",
        State::Asking | State::Unreached => "no_answer",
        State::Stopped => "saved",
    };
    let server = if let SavedServer::Remote(it) = &line.room.server { Some(it) } else { None };
    json!({
        "your_move": line.is_due(),
        "state": state,
        "game": line.room.game,
        "opponents": line.opponents,
        "seconds_left": line.left.map(|left| left.as_secs()),
        "server": server,
        "room": line.room.code,
    })
}
