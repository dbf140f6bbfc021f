//! How far from their schedule a real server's ticks reach 16 agents that are all firing, while a
//! spectator reads nothing.
//!
//! The schedule is one tick every 300 ms, laid through the earliest arrival of all. So a figure is
//! lateness and drift together, and leaves out only the delay that every tick has.
//!
//! An argument gives the number of ticks, up to 600. The run fails if its bound is missed.

#[path = "../../shared/benches/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ironwake_shared::Payload;
use ironwake_shared::game::Replica;
use ironwake_shared::games::magellan::{MOST_AGENTS, Orders, Point, TICK, View, WORLD, Weapon};
use ironwake_shared::protocol::{ClientMessage, Code, HEARTBEAT, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage, Status, Submission};
use ironwake_tests::{Peer, Process};
use tempfile::TempDir;
use tokio::net::{TcpSocket, TcpStream};
use tokio::task::JoinSet;
use tokio::time::sleep;

use self::common::args::Args;
use self::common::bounds::Checks;
use self::common::timing::summary;

const SERVER: &str = env!("CARGO_BIN_EXE_ironwake-server-under-test");
/// Ticks that are not counted, in which the agents join and the air fills with shots.
const WARM_UP: u16 = 20;
/// Few enough to fit in one game.
const MOST_TICKS: u32 = 600;
const LATEST: Duration = Duration::from_millis(10);

/// One tick as it reached one agent.
struct Arrival {
    tick: u16,
    at: Instant,
    /// The shots in flight, unless the agent is dead.
    shots: Option<usize>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let ticks = u16::try_from(Args::read(200, 0).size.min(MOST_TICKS))?;
    let home = TempDir::new()?;
    let args = ["--listen", "127.0.0.1:0", "--arena", "magellan"];
    let mut server = Process::start(SERVER, home.path(), &args)?;
    let address = server.rest_of_line("listening on ").await?.parse()?;

    let socket = TcpSocket::new_v4()?;
    socket.set_recv_buffer_size(1)?;
    let (stalled, welcome) =
        Peer::log_in_with(socket.connect(address).await?, "idler", None).await?;
    let code = welcome.arena.context("the server has no arena")?.code;
    let stalled = tokio::spawn(stall(stalled, code));

    let mut peers = Vec::new();
    for number in 0..MOST_AGENTS {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        peers.push(Peer::log_in(stream, &format!("gunner{number}")).await?);
    }
    let before = written(server.id().context("the server has ended")?)?;
    let agents = JoinSet::from_iter(peers.into_iter().map(|peer| play(peer, code, ticks)));
    let arrivals = agents.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    // The game has ended with the last resignation, and its steps move to their table.
    sleep(TICK).await;
    let a_tick = (written(server.id().context("the server has ended")?)? - before)
        / f64::from(WARM_UP + ticks);
    println!("written to disk: {:.1} GB a day", a_tick * 86_400.0 / TICK.as_secs_f64() / 1e9);
    let fate = if stalled.is_finished() { "was dropped" } else { "stayed connected" };
    println!("the stalled reader {fate}");
    report(&Vec::from_iter(arrivals.into_iter().flatten()), ticks)
}

/// The bytes that a process has sent to the disk, as Linux counts them.
fn written(process: u32) -> Result<f64> {
    let counts = std::fs::read_to_string(format!("/proc/{process}/io"))?;
    let bytes = counts.lines().find_map(|line| line.strip_prefix("write_bytes: "));
    Ok(bytes.context("no count of writes")?.parse()?)
}

/// Watches without ever reading, and pings so as not to be dropped for silence.
async fn stall(mut peer: Peer, code: Code) -> Result<()> {
    peer.send(&[ClientMessage::Watch(code)]).await?;
    loop {
        sleep(HEARTBEAT).await;
        peer.send(&[ClientMessage::Ping]).await?;
    }
}

async fn play(mut peer: Peer, code: Code, ticks: u16) -> Result<Vec<Arrival>> {
    let mut view: View = peer.join(code).await?.encoded.view.decode()?;
    let mut arrivals = Vec::new();
    while view.tick < WARM_UP + ticks {
        let message = peer.next().await?.context("the server hung up")?;
        let (at, before) = (Instant::now(), view.tick);
        let update = match message {
            ServerMessage::Match(MatchMessage::Update(update)) => update,
            ServerMessage::Goodbye(goodbye) => bail!(goodbye),
            _ => continue,
        };
        view.apply(update.change.delta.decode()?)?;
        if view.tick > before {
            // The others' ticks have arrived too, and are not to wait for this one's answer.
            tokio::task::yield_now().await;
            peer.send(&[answer(&view, &update.status)]).await?;
            let shots = view.field.as_ref().map(|field| field.shots.len());
            arrivals.extend((view.tick > WARM_UP).then_some(Arrival {
                tick: view.tick,
                at,
                shots,
            }));
        }
    }
    peer.send(&[ClientMessage::Resign]).await?;
    peer.until(|it| matches!(it, ServerMessage::Room(it) if it.you.is_none()).then_some(()))
        .await?;
    ensure!(arrivals.len() == usize::from(ticks), "an agent joined late or missed a tick");
    Ok(arrivals)
}

/// Makes for the middle and fires across it. The dead only show that they are still there.
fn answer(view: &View, status: &Status) -> ClientMessage {
    let acts = view.seat.is_some_and(|seat| status.activity(seat) == Activity::Planning);
    let Some(own) = view.own.filter(|_| acts) else { return ClientMessage::Ping };
    let orders = Orders {
        switch: (own.weapon != Weapon::Cannon).then_some(Weapon::Cannon),
        shoot: Some(Point::new(WORLD - own.position.x, WORLD - own.position.y)),
        ..Orders::heading_for(Point::new(WORLD / 2.0, WORLD / 2.0))
    };
    let orders = Some(Payload::encode(&orders));
    ClientMessage::Orders(Submission { round: status.round, orders, ready: true })
}

fn report(arrivals: &[Arrival], ticks: u16) -> Result<ExitCode> {
    // When the first counted tick would have come, going by this arrival.
    let origin = |it: &Arrival| it.at - TICK * u32::from(it.tick - WARM_UP - 1);
    let schedule = arrivals.iter().map(origin).min().context("no tick arrived")?;
    let errors = Vec::from_iter(arrivals.iter().map(|it| origin(it) - schedule));
    let shots = Vec::from_iter(arrivals.iter().filter_map(|it| it.shots));
    let in_flight = shots.iter().sum::<usize>() / shots.len().max(1);
    println!("{ticks} ticks to {MOST_AGENTS} agents, with {in_flight} shots in flight on average");
    println!("behind schedule: {}", summary(errors.clone()));
    let mut checks = Checks::default();
    // A late tick is late for every agent.
    checks.check_percentile(99, LATEST, &errors, MOST_AGENTS);
    Ok(checks.finish())
}
