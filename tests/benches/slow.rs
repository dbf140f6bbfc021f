//! How soon a server with many slow matches in its store starts, and answers a player.
//!
//! Each is Battleship against the computer, a few rounds in, and the player who is timed has
//! finished some more. An argument gives their number. The run fails if a bound is missed.

#[path = "../../shared/benches/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use ironwake_shared::Seat;
use ironwake_shared::game::{Game, Level, Settings};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_shared::protocol::{ClientMessage, GameCount, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage, Status, Submission};
use ironwake_tests::{Peer, Process, Usage};
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::time::sleep;

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};

const SERVER: &str = env!("CARGO_BIN_EXE_ironwake-server-under-test");
const MATCHES_EACH: u32 = 10;
const ROUNDS: u32 = 10;
const FINISHED: usize = 25;
const AT_ONCE: usize = 200;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let (players, home) = (Args::read(100_000, 0).size / MATCHES_EACH, TempDir::new()?);
    let start = async || {
        let mut server =
            Process::start(SERVER, home.path(), &["--listen", "127.0.0.1:0", "--log", "error"])?;
        let address = server.rest_of_line("listening on ").await?;
        anyhow::Ok((server, address))
    };
    let (mut server, address) = start().await?;
    let filling = stream::iter(0..players).map(|player| open_matches(&address, player));
    filling.buffer_unordered(AT_ONCE).try_collect::<()>().await?;
    finish_matches(&address, "sailor1").await?;
    server.signal("TERM").await?;
    server.finish().await?;

    let (mut checks, mut since) = (Checks::default(), Instant::now());
    let mut lap = |what, most| {
        let taken = std::mem::replace(&mut since, Instant::now()).elapsed();
        checks.check(what, Estimate::exact(1000.0 * taken.as_secs_f64()), 0.0..=most);
    };
    let restarted = Instant::now();
    let (server, address) = start().await?;
    Peer::connect(&address, "sailor0").await?;
    lap("start to the first login, ms", 2000.0);
    let (mut peer, welcome) =
        Peer::log_in_with(TcpStream::connect(&address).await?, "sailor1", None).await?;
    ensure!(welcome.seated.len() == MATCHES_EACH as usize, "matches were lost");
    lap("a login with its list of games, ms", 100.0);
    peer.send(&[ClientMessage::Archive(Query::History { before: None })]).await?;
    let answer = peer.until(|it| if let ServerMessage::Archive(it) = it { Some(it) } else { None });
    ensure!(
        matches!(answer.await?, Answer::History { matches, .. } if !matches.is_empty()),
        "no history"
    );
    lap("history, ms", 100.0);
    peer.send(&[ClientMessage::EnterLobby]).await?;
    let has_all = |it: &GameCount| it.playing == players * MATCHES_EACH;
    peer.until(|it| {
        matches!(it, ServerMessage::Lobby(it) if it.games.iter().any(has_all)).then_some(())
    })
    .await?;
    println!("every match is read after {:.1?}", restarted.elapsed());
    println!(
        "resident: {} MiB",
        Usage::of(server.id().context("the server has ended")?)?.resident_kib / 1024
    );
    Ok(checks.finish())
}

async fn open_matches(address: &str, player: u32) -> Result<()> {
    let mut peer = Peer::connect(address, &format!("sailor{player}")).await?;
    for _ in 0..MATCHES_EACH {
        let mut status = open_match(&mut peer).await?;
        while status.round <= ROUNDS {
            if status.activity(Seat(0)) == Activity::Planning {
                // Without orders, the game plays at random.
                let pass = Submission { round: status.round, orders: None, ready: true };
                peer.send(&[ClientMessage::Orders(pass)]).await?;
            }
            status = peer
                .until(|message| match message {
                    ServerMessage::Match(MatchMessage::Update(update)) => Some(update.status),
                    _ => None,
                })
                .await?;
        }
    }
    Ok(())
}

async fn finish_matches(address: &str, name: &str) -> Result<()> {
    let mut peer = Peer::connect(address, name).await?;
    for _ in 0..FINISHED {
        open_match(&mut peer).await?;
        peer.send(&[ClientMessage::Resign, ClientMessage::EnterLobby]).await?;
        // Stays within the limit on messages.
        sleep(Duration::from_millis(200)).await;
    }
    Ok(())
}

async fn open_match(peer: &mut Peer) -> Result<Status> {
    let (game, computers) = (Battleship::INFO.id.into(), Some(Level::Easy));
    let settings = Settings::chosen(&Battleship::INFO, [("clock", "1d")])?;
    peer.send(&[ClientMessage::CreateRoom { game, settings, public: false, computers }]).await?;
    peer.until(|message| match message {
        ServerMessage::Match(MatchMessage::Snapshot(snapshot)) => Some(snapshot.status),
        _ => None,
    })
    .await
}
