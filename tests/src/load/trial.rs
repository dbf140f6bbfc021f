//! The server's turn under load.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ironwake_connection::session::Target;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::flags::Flags;
use super::sailor::{Berth, Sailor};
use super::scoreboard::{Scoreboard, Stage};
use super::subject::{Role, Subject};
use super::table::{self, Habits};
use super::window::Window;
use crate::{PATIENCE, Peer};

const KNOCK_GAP: Duration = Duration::from_millis(10);

pub(super) struct Trial {
    pub(super) window: Window,
    pub(super) restart: Option<Restart>,
    pub(super) errors: u64,
}

/// Times since the server was killed.
pub(super) struct Restart {
    /// Until a newcomer was welcomed.
    pub(super) accepting: Duration,
    /// Until every player had their match back.
    pub(super) all_back: Duration,
}

pub(super) async fn run(flags: &Flags) -> Result<Trial> {
    let server = Subject::start(Role::Server, flags.server.clone()).await?;
    let (empty, board) = (server.usage()?, Scoreboard::new());
    let berth = Berth { server: server.address, game: flags.game, board: Arc::clone(&board) };
    let mut parties = JoinSet::new();
    for index in 0..flags.matches {
        let (stagger, think) = (flags.stagger(index), flags.think());
        let (berth, habits) = (berth.clone(), Habits { index, stagger, think, churn: flags.churn });
        parties.spawn(async move {
            let Err(error) = table::play(&berth, habits).await;
            berth.board.count_error(error);
        });
    }
    for index in 0..flags.idlers {
        let berth = berth.clone();
        parties.spawn(async move {
            let Err(error) = idle(&berth, index).await;
            berth.board.count_error(error);
        });
    }
    let count = flags.matches + flags.idlers;
    let window = Window::watch(flags, &server, empty, &board, count, flags.seconds).await?;
    // The server must outlive its players, or its end would count as their errors.
    let (_server, restart) = if flags.restart {
        restart(server, &berth, 2 * flags.matches).await.map(|(it, times)| (it, Some(times)))?
    } else {
        (server, None)
    };
    parties.shutdown().await;
    Ok(Trial { window, restart, errors: board.tally().errors })
}

async fn idle(berth: &Berth, index: u32) -> Result<Infallible> {
    let turn = berth.board.turn_to_board().await;
    let mut idler = Sailor::new(berth, format!("idler{index}"), Target::Lobby, &berth.board.idlers);
    timeout(PATIENCE, idler.until(|session| session.lobby().map(drop))).await??;
    drop(turn);
    berth.board.ready.send_modify(|ready| *ready += 1);
    idler.idle().await
}

async fn restart(server: Subject, berth: &Berth, players: u32) -> Result<(Subject, Restart)> {
    eprintln!("server: killing and restarting");
    berth.board.stage.send_replace(Stage::Restarting);
    berth.board.returned.send_replace(0);
    let killed = Instant::now();
    let address = server.address;
    let crashed = server.crash().await?;
    let knocking = tokio::task::spawn_blocking(move || knock(address).map(|()| killed.elapsed()));
    let server = crashed.restart().await?;
    let mut returned = berth.board.returned.subscribe();
    let are_back = timeout(PATIENCE, returned.wait_for(|&it| it >= players)).await.is_ok();
    let all_back = are_back.then(|| killed.elapsed()).with_context(|| {
        format!("Only {} of {players} players came back", *berth.board.returned.borrow())
    })?;
    let accepting = knocking.await??;
    Ok((server, Restart { accepting, all_back }))
}

/// Tries until the server welcomes a newcomer. It has a thread to itself, so as not to queue behind
/// all the returning players in this process.
fn knock(server: SocketAddr) -> Result<()> {
    let knocking = async {
        loop {
            match TcpStream::connect(server).await {
                Ok(stream) => return Peer::greet(stream, "newcomer").await.map(drop),
                Err(_) => sleep(KNOCK_GAP).await,
            }
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { timeout(PATIENCE, knocking).await? })
}
