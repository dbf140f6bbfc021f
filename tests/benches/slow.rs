//! How soon a server with many slow matches in its store starts, and answers a player.
//!
//! Each is Battleship against the computer, with both fleets placed. An argument gives their
//! number. The run fails if a bound is missed.

#[path = "../../shared/benches/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use ironwake_shared::game::{Game, Level, Settings};
use ironwake_shared::games::battleship::{Battleship, Orders};
use ironwake_shared::protocol::archive::Query;
use ironwake_shared::protocol::{ClientMessage, ServerMessage};
use ironwake_shared::round::{MatchMessage, Submission};
use ironwake_shared::{Dice, Payload};
use ironwake_tests::{Peer, Process, Usage};
use tempfile::TempDir;
use tokio::net::TcpStream;

use self::common::args::Args;
use self::common::bounds::{Checks, Estimate};

const SERVER: &str = env!("CARGO_BIN_EXE_ironwake-server-under-test");
const MATCHES_EACH: u32 = 10;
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
    server.signal("TERM").await?;
    server.finish().await?;

    let (mut checks, mut since) = (Checks::default(), Instant::now());
    let mut lap = |what, most| {
        let taken = std::mem::replace(&mut since, Instant::now()).elapsed();
        checks.check(what, Estimate::exact(1000.0 * taken.as_secs_f64()), 0.0..=most);
    };
    let (server, address) = start().await?;
    Peer::connect(&address, "sailor0").await?;
    lap("start to the first login, ms", 2000.0);
    let (mut peer, welcome) =
        Peer::log_in_with(TcpStream::connect(&address).await?, "sailor1", None).await?;
    ensure!(welcome.seated.len() == MATCHES_EACH as usize, "matches were lost");
    lap("a login with its list of games, ms", 100.0);
    peer.send(&[ClientMessage::Archive(Query::History { before: None })]).await?;
    peer.until(|it| matches!(it, ServerMessage::Archive(_)).then_some(())).await?;
    lap("history, ms", 100.0);
    println!(
        "resident: {} MiB",
        Usage::of(server.id().context("the server has ended")?)?.resident_kib / 1024
    );
    Ok(checks.finish())
}

async fn open_matches(address: &str, player: u32) -> Result<()> {
    let mut peer = Peer::connect(address, &format!("sailor{player}")).await?;
    let (game, computers) = (&Battleship::INFO, Some(Level::Easy));
    for _ in 0..MATCHES_EACH {
        let settings = Settings::chosen(game, [("clock", "86400")])?;
        peer.send(&[ClientMessage::CreateRoom {
            game: game.id.into(),
            settings,
            public: false,
            computers,
        }])
        .await?;
        let view = peer.until(|message| match message {
            ServerMessage::Match(MatchMessage::Snapshot(snapshot)) => Some(snapshot.encoded.view),
            _ => None,
        });
        let orders = Orders::random(&view.await?.decode()?, &mut Dice::new(u64::from(player)));
        let orders = Some(Payload::encode(&orders));
        peer.send(&[ClientMessage::Orders(Submission { round: 1, orders, ready: true })]).await?;
        peer.until(|it| matches!(it, ServerMessage::Match(MatchMessage::Update(_))).then_some(()))
            .await?;
    }
    Ok(())
}
