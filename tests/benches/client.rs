//! How soon the real client draws, what it costs when idle, and how soon it follows its terminal.
//!
//! CPU time is read from `/proc`, so this runs on Linux only.

#[path = "../../shared/benches/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use ironwake_tests::{Terminal, TestServer, Usage};
use tempfile::TempDir;

use self::common::bounds::{Checks, Estimate};

const CLIENT: &str = env!("CARGO_BIN_EXE_ironwake-under-test");
const STARTS: usize = 21;
/// Long enough for an opening animation or a message to be over.
const SETTLE: Duration = Duration::from_secs(6);
const WATCH: Duration = Duration::from_secs(10);

fn main() -> Result<ExitCode> {
    let mut checks = Checks::default();
    first_frame(&mut checks)?;
    idle(&mut checks)?;
    hang_up(&mut checks)?;
    Ok(checks.finish())
}

fn first_frame(checks: &mut Checks) -> Result<()> {
    let (mut wall, mut cpu) = (Vec::new(), Vec::new());
    for _ in 0..STARTS {
        let home = TempDir::new()?;
        let start = Instant::now();
        let mut player = Terminal::start(CLIENT, home.path(), &[])?;
        player.expect(&["Play the computer"])?;
        wall.push(start.elapsed());
        cpu.push(Usage::of(player.id()?)?.cpu);
    }
    for (clock, mut times) in [("wall", wall), ("CPU", cpu)] {
        times.sort();
        let (median, worst) = (times[STARTS / 2], times[STARTS - 1]);
        println!("first frame, {clock} time: median {median:.1?}, worst of {STARTS} {worst:.1?}");
        checks.check_percentile(50, Duration::from_millis(50), &times, 1);
    }
    Ok(())
}

fn idle(checks: &mut Checks) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let server = runtime.block_on(TestServer::start())?;
    let (home, address) = (TempDir::new()?, server.socket.to_string());
    let mut players = Vec::new();
    for (place, args, sign) in [
        ("menu", &[][..], "Play the computer"),
        ("lobby", &["join", &address], "Create a room"),
        ("running clock", &["play", "mothership", "--set", "clock=120"], "YOUR ORDERS"),
    ] {
        let mut player = Terminal::start(CLIENT, home.path(), args)?;
        player.expect(&[sign])?;
        players.push((place, player));
    }
    let mut read_after = |wait| -> Result<Vec<_>> {
        thread::sleep(wait);
        let meters = players.iter_mut().map(|(place, player)| {
            player.catch_up();
            Ok((*place, Usage::of(player.id()?)?.cpu, player.output().len()))
        });
        meters.collect()
    };
    let (before, after) = (read_after(SETTLE)?, read_after(WATCH)?);
    for ((place, cpu, bytes), (_, cpu_after, bytes_after)) in before.into_iter().zip(after) {
        let share = 100.0 * (cpu_after.as_secs_f64() - cpu.as_secs_f64()) / WATCH.as_secs_f64();
        println!("idle, {place}: {} bytes in {WATCH:?}", bytes_after - bytes);
        checks.check("CPU, %", Estimate::exact(share), 0.0..=1.0);
    }
    Ok(())
}

fn hang_up(checks: &mut Checks) -> Result<()> {
    for (signal, script) in
        [("delivered", r#"exec "$0" "$@""#), ("ignored", r#"trap '' HUP; "$0" "$@"; exit"#)]
    {
        let home = TempDir::new()?;
        let args = ["-c", script, CLIENT, "play", "mothership"];
        let mut player = Terminal::start("sh", home.path(), &args)?;
        player.expect(&["YOUR ORDERS"])?;
        let start = Instant::now();
        player.hang_up()?;
        let seconds = Estimate::exact(start.elapsed().as_secs_f64());
        checks.check(&format!("seconds to exit, SIGHUP {signal}"), seconds, 0.0..=2.0);
    }
    Ok(())
}
