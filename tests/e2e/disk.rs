//! A store that fails, fills up or is shared: nobody hears of anything that is not in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ironwake_connection::session::{LinkState, MatchState, Session, Target};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::round::Activity;
use ironwake_tests::{Player, Process, TestServer};
use rusqlite::Connection;

#[cfg(unix)]
use crate::operating::{disruption, get};
use crate::{Home, SERVER, assert_fails, error_line};

const ANY_PORT: [&str; 2] = ["--listen", "127.0.0.1:0"];

fn open_store(data: &Path) -> Result<Connection> {
    Ok(Connection::open(data.join("ironwake.db"))?)
}

fn rows(store: &Connection, table: &str) -> Result<u32> {
    Ok(store.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?)
}

/// Leaves SQLite as the only way to the disk, until the directory that it gives is removed.
fn block_tail(data: &Path) -> Result<PathBuf> {
    let tail = data.join("ironwake.db-tail");
    std::fs::create_dir(&tail)?;
    Ok(tail)
}

/// The match as it stood, once the player has been told that the disk is why it stopped.
fn paused_by_the_disk(session: &Session) -> Option<MatchState> {
    let LinkState::Down { cause, .. } = session.link_state() else { return None };
    assert!(cause.to_string().contains("cannot write to its disk"), "{cause}");
    session.match_state().cloned()
}

#[tokio::test]
async fn a_failed_write_is_not_acknowledged_and_the_server_recovers_by_itself() -> Result<()> {
    let server = TestServer::start().await?;
    let (mut ada, mut grace) = Player::<Battleship>::duel(&server.address, &[]).await?;
    let (store, tail) = (open_store(server.data.path())?, block_tail(server.data.path())?);
    store.execute_batch(
        "CREATE TRIGGER fault BEFORE INSERT ON journal BEGIN SELECT RAISE(ABORT, 'fault'); END",
    )?;

    ada.take_turn()?;
    assert!(!ada.until(paused_by_the_disk).await?.is_settled());
    let as_grace_knows_it = grace.until(paused_by_the_disk).await?;
    assert!(as_grace_knows_it.status().seats.iter().all(|seat| seat.activity != Activity::Ready));
    assert_eq!(rows(&store, "journal")?, 0);

    store.execute_batch("DROP TRIGGER fault")?;
    std::fs::remove_dir(tail)?;
    ada.until_match(|state| state.is_settled() && state.activity() == Activity::Ready).await?;
    let (hers, theirs) = tokio::try_join!(ada.play_out(), grace.play_out())?;
    assert_eq!(hers, theirs);
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn a_full_disk_loses_no_round_that_anyone_heard_of() -> Result<()> {
    let home = Home::new()?;
    // Room for the start of a match, but not for the whole of it.
    let small_disk = "trap '' XFSZ && ulimit -f 600";
    let mut server = Process::start_after(small_disk, SERVER, home.path(), &ANY_PORT)?;
    let address = server.rest_of_line("listening on ").await?;
    let (mut ada, mut grace) = Player::<Battleship>::duel(&address, &[]).await?;
    let tail = block_tail(&home.path().join("server"))?;
    let rounds_heard_of = async |player: &mut Player<Battleship>| loop {
        if let Some(state) = paused_by_the_disk(&player.client.session) {
            return anyhow::Ok(state.status().round - 1);
        }
        let state = player.client.session.match_state().context("the match is gone")?;
        assert_eq!(state.outcome, None, "the disk never filled up");
        player.take_turn()?;
        player.next().await?;
    };
    let heard = tokio::try_join!(rounds_heard_of(&mut ada), rounds_heard_of(&mut grace))?;
    server.kill().await?;
    std::fs::remove_dir(tail)?;

    // The players are not back until they are polled, so nothing has been played since.
    let _server = home.serve_at(&address, &[]).await?;
    let code = ada.client.session.room().context("the room is gone")?.code;
    let mut watcher = Player::<Battleship>::new(&address, "mary", Target::Watch(code))?;
    let stored = watcher.until(|it| Some(it.match_state()?.status().round - 1)).await?;
    assert!(stored > 0 && heard.0.max(heard.1) <= stored, "heard {heard:?}, stored {stored}");
    let (hers, theirs) = tokio::try_join!(ada.play_out(), grace.play_out())?;
    assert_eq!(hers, theirs);
    Ok(())
}

#[tokio::test]
async fn a_second_server_is_refused_until_the_first_dies_and_then_has_its_orders() -> Result<()> {
    let home = Home::new()?;
    let (first, address) = home.serve(&[]).await?;
    let (mut ada, _) = Player::<Battleship>::duel(&address, &[]).await?;
    let data = home.file("server");
    let error_line = error_line(SERVER, &[&ANY_PORT[..], &["--data", &data]].concat()).await?;
    assert!(error_line.contains(&data) && error_line.contains("Another"), "{error_line}");

    ada.take_turn()?;
    ada.until_match(MatchState::is_settled).await?;
    let orders = |session: &Session| session.match_state().map(|state| state.submitted().cloned());
    let acknowledged = ada.until(orders).await?.context("no orders were given")?;
    drop(ada);
    first.kill().await?;

    let _second = home.serve_at(&address, &[]).await?;
    let mut ada = Player::<Battleship>::new(&address, "ada", Target::Resume)?;
    assert_eq!(ada.until(orders).await?, Some(acknowledged));
    Ok(())
}

#[tokio::test]
async fn a_data_directory_that_cannot_be_made_is_named() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let data = file.path().join("server").display().to_string();
    assert_fails(SERVER, &[&ANY_PORT[..], &["--data", &data]].concat(), &data).await
}

#[cfg(unix)]
#[tokio::test]
async fn a_data_directory_that_is_moved_away_is_a_failing_disk_until_it_is_back() -> Result<()> {
    let home = Home::new()?;
    let (data, away) = (home.path().join("server"), home.path().join("away"));
    let (mut server, address) = home.serve(&["--metrics", "127.0.0.1:0"]).await?;
    let metrics = server.rest_of_line("metrics: listening on ").await?;
    let (mut ada, mut grace) = Player::<Battleship>::duel(&address, &[]).await?;
    std::fs::rename(&data, &away)?;
    // Nobody gives an order, so no write finds it out.
    tokio::try_join!(ada.until(paused_by_the_disk), grace.until(paused_by_the_disk))?;
    assert!(get(&metrics, "/health").await?.starts_with("HTTP/1.1 503"));

    std::fs::rename(&away, &data)?;
    ada.until(|session| disruption(session).is_none().then_some(())).await?;
    assert!(get(&metrics, "/health").await?.starts_with("HTTP/1.1 200"));

    std::fs::remove_dir_all(&data)?;
    server.signal("TERM").await?;
    ada.until(paused_by_the_disk).await?;
    Ok(())
}
