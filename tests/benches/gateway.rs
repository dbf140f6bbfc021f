//! What a real gateway's visitors cost it in memory, and what they are sent while they do nothing.
//!
//! Memory is read from `/proc`, so this runs on Linux only.

#[path = "../../shared/benches/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use ironwake_tests::{Process, SshVisitor, Usage};
use tempfile::TempDir;
use tokio::time::sleep;

use self::common::bounds::{Checks, Estimate};

const CLIENT: &str = env!("CARGO_BIN_EXE_ironwake-under-test");
const SERVER: &str = env!("CARGO_BIN_EXE_ironwake-server-under-test");
const VISITORS: u8 = 200;
/// Long enough for the last arrival to have reached everybody.
const SETTLE: Duration = Duration::from_secs(5);
/// Long enough for several keep-alives, and several of the server's heartbeats.
const WATCH: Duration = Duration::from_secs(30);

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let mut checks = Checks::default();
    let home = TempDir::new()?;
    let mut server = Process::start(SERVER, home.path(), &["--listen", "127.0.0.1:0"])?;
    let address = server.rest_of_line("listening on ").await?;
    let args = ["gateway", &address, "--ssh", "127.0.0.1:0"];
    let mut gateway = Process::start(CLIENT, home.path(), &args)?;
    let gateway_address = gateway.rest_of_line("listening on ").await?.parse()?;
    let empty = resident_kib(&gateway)?;

    let mut visitors = Vec::new();
    for number in 0..VISITORS {
        visitors
            .push(SshVisitor::connect(gateway_address, &format!("sailor{number}"), number).await?);
    }
    for visitor in &mut visitors {
        visitor.expect(&format!("{VISITORS} online")).await?;
    }
    sleep(SETTLE).await;
    idle(&mut checks, "in the lobby", &visitors).await;
    report_memory(&mut checks, "in the lobby", empty, &gateway)?;

    for visitor in &mut visitors {
        visitor.press("\r").await?;
    }
    for visitor in &mut visitors {
        visitor.expect("Carrier").await?;
    }
    report_memory(&mut checks, "in Battleship matches", empty, &gateway)?;
    Ok(checks.finish())
}

async fn idle(checks: &mut Checks, place: &str, visitors: &[SshVisitor]) {
    let before = Vec::from_iter(visitors.iter().map(|it| (it.drawn(), it.received())));
    sleep(WATCH).await;
    let (mut most_drawn, mut most_received) = (0, 0);
    for (visitor, (drawn, received)) in visitors.iter().zip(before) {
        most_drawn = most_drawn.max(visitor.drawn() - drawn);
        most_received = most_received.max(visitor.received() - received);
    }
    println!(
        "idle {place} for {WATCH:?}, worst visitor: {most_drawn} bytes to the terminal, \
         {most_received} over TCP"
    );
    checks.check("bytes to the terminal", Estimate::exact(most_drawn as f64), 0.0..=0.0);
}

fn report_memory(checks: &mut Checks, place: &str, empty: u64, gateway: &Process) -> Result<()> {
    let full = resident_kib(gateway)?;
    let each = full.saturating_sub(empty) / u64::from(VISITORS);
    println!("{VISITORS} visitors {place}: {empty} KiB empty, {full} KiB full");
    checks.check("KiB each", Estimate::exact(each as f64), 0.0..=1024.0);
    Ok(())
}

fn resident_kib(gateway: &Process) -> Result<u64> {
    Ok(Usage::of(gateway.id().context("the gateway has ended")?)?.resident_kib)
}
