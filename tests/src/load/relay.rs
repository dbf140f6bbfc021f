//! The baseline: a relay with no TLS, rules or store, which echoes 4 bytes to both players.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::flags::Flags;
use super::progress::Progress;
use super::role::{self, RELAY};
use super::window::Window;
use crate::PATIENCE;
use crate::metered::Metered;
use crate::server_process::ANY_PORT;

const SHOT_BYTES: usize = 4;
const LONGEST_WINDOW_SECS: u32 = 20;

/// Pairs connections in the order in which they come, until the process is killed.
pub(super) fn serve() -> Result<()> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = TcpListener::bind(ANY_PORT).await?;
        println!("listening on {}", listener.local_addr()?);
        loop {
            tokio::spawn(echo(listener.accept().await?.0, listener.accept().await?.0));
        }
    })
}

async fn echo(mut one: TcpStream, mut other: TcpStream) -> io::Result<()> {
    one.set_nodelay(true)?;
    other.set_nodelay(true)?;
    let (mut from_one, mut from_other) = ([0; 2 * SHOT_BYTES], [0; 2 * SHOT_BYTES]);
    loop {
        // A read that does not fill its buffer spares the next one a wasted system call.
        let shot = tokio::select! {
            length = one.read(&mut from_one) => &from_one[..length?],
            length = other.read(&mut from_other) => &from_other[..length?],
        };
        if shot.is_empty() {
            return Ok(());
        }
        one.write_all(shot).await?;
        other.write_all(shot).await?;
    }
}

/// Loads a relay with as many matches as the server gets, at the same pace.
pub(super) async fn measure(flags: &Flags) -> Result<Window> {
    let mut relay = role::process(RELAY, None)?;
    let address = relay.launch(ANY_PORT).await?;
    let (empty, progress) = (relay.usage()?, Progress::new());
    let mut matches = JoinSet::new();
    for index in 0..flags.matches {
        // One at a time, since the relay pairs by order of arrival.
        let pair = [connect(address, &progress).await?, connect(address, &progress).await?];
        let (progress, stagger, think) =
            (Arc::clone(&progress), flags.stagger(index), flags.think());
        matches.spawn(async move {
            progress.wait_for_start().await;
            sleep(stagger).await;
            let Err(error) = play(pair, think, &progress).await;
            progress.count_error(error);
        });
    }
    let seconds = flags.seconds.min(LONGEST_WINDOW_SECS);
    let window =
        Window::watch(flags, RELAY, &relay, empty, &progress, flags.matches, seconds).await?;
    ensure!(progress.counters().errors == 0, "The relay failed, so there is no baseline.");
    matches.shutdown().await;
    Ok(window)
}

async fn connect(relay: SocketAddr, progress: &Progress) -> Result<Metered> {
    let stream = timeout(PATIENCE, TcpStream::connect(relay)).await??;
    stream.set_nodelay(true)?;
    Ok(progress.players.meter(stream))
}

async fn play(
    mut pair: [Metered; 2],
    think: Duration,
    progress: &Progress,
) -> Result<std::convert::Infallible> {
    loop {
        let fired = Instant::now();
        pair[0].write_all(&[0; SHOT_BYTES]).await?;
        for player in &mut pair {
            timeout(PATIENCE, player.read_exact(&mut [0; SHOT_BYTES])).await??;
        }
        progress.counters().latencies.record(fired.elapsed());
        pair.reverse();
        if !think.is_zero() {
            sleep(think).await;
        }
    }
}
