//! The measurement of the server under load.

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
use super::pair;
use super::progress::{Phase, Progress};
use super::role::{self, SERVER};
use super::sim_player::{RunContext, SimPlayer};
use super::window::Window;
use crate::server_process::{ANY_PORT, ServerProcess};
use crate::{PATIENCE, Peer};

const RETRY_GAP: Duration = Duration::from_millis(10);

pub(super) struct ServerRun {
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

pub(super) async fn run(flags: &Flags) -> Result<ServerRun> {
    let mut server = role::process(SERVER, flags.server.clone())?;
    let address = server.launch(ANY_PORT).await?;
    let (empty, progress) = (server.usage()?, Progress::new());
    let context = Arc::new(RunContext {
        server: address,
        flags: flags.clone(),
        progress: Arc::clone(&progress),
    });
    let (count, mut tasks) = (flags.matches + flags.idlers, JoinSet::new());
    for index in 0..count {
        let context = Arc::clone(&context);
        tasks.spawn(async move {
            let Err(error) = match index.checked_sub(context.flags.matches) {
                None => pair::play(&context, index).await,
                Some(idler) => idle(&context, idler).await,
            };
            context.progress.count_error(error);
        });
    }
    let window =
        Window::watch(flags, SERVER, &server, empty, &progress, count, flags.seconds).await?;
    let restart = if flags.restart { Some(restart(&mut server, &context).await?) } else { None };
    // The server must outlive its players, or its end would count as their errors.
    tasks.shutdown().await;
    Ok(ServerRun { window, restart, errors: progress.counters().errors })
}

async fn idle(context: &RunContext, index: u32) -> Result<Infallible> {
    let permit = context.progress.setup_permit().await;
    let mut idler =
        SimPlayer::new(context, format!("idler{index}"), Target::Lobby, &context.progress.idlers);
    timeout(PATIENCE, idler.until(|session| session.lobby().map(drop))).await??;
    drop(permit);
    context.progress.ready.send_modify(|ready| *ready += 1);
    idler.idle().await
}

async fn restart(server: &mut ServerProcess, context: &RunContext) -> Result<Restart> {
    eprintln!("server: killing and restarting");
    context.progress.phase.send_replace(Phase::Restarting);
    context.progress.returned.send_replace(0);
    let killed = Instant::now();
    let (address, players) = (context.server, 2 * context.flags.matches);
    server.crash().await?;
    let logging_in =
        tokio::task::spawn_blocking(move || log_in_when_up(address).map(|()| killed.elapsed()));
    server.launch(&address.to_string()).await?;
    let mut returned = context.progress.returned.subscribe();
    let are_back = timeout(PATIENCE, returned.wait_for(|&it| it >= players)).await.is_ok();
    let all_back = are_back.then(|| killed.elapsed()).with_context(|| {
        format!("Only {} of {players} players came back", *context.progress.returned.borrow())
    })?;
    Ok(Restart { accepting: logging_in.await??, all_back })
}

/// Tries until the server welcomes a newcomer. It has a thread to itself, so as not to queue behind
/// all the returning players in this process.
fn log_in_when_up(server: SocketAddr) -> Result<()> {
    let logging_in = async {
        loop {
            match TcpStream::connect(server).await {
                Ok(stream) => return Peer::log_in(stream, "newcomer").await.map(drop),
                Err(_) => sleep(RETRY_GAP).await,
            }
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { timeout(PATIENCE, logging_in).await? })
}
