//! The load generator: real players, a real server process, and a bare relay as the baseline.
//!
//! All traffic is on loopback, and every flag is bounded. Costs are read from `/proc`, so it
//! measures on Linux only.

mod flags;
mod latency;
mod lean_link;
mod pair;
mod progress;
mod relay;
mod report;
mod role;
mod server_run;
mod sim_player;
mod window;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use self::flags::Flags;
use self::report::Report;

/// Runs `ironwake-load` with the process's arguments.
pub fn main() -> ExitCode {
    let result = match std::env::var(role::VARIABLE).as_deref() {
        Ok(role::SERVER) => return ironwake_server::main(),
        Ok(role::RELAY) => relay::serve().map(|()| ExitCode::SUCCESS),
        _ => measure(&Flags::parse()),
    };
    result.unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::FAILURE
    })
}

fn measure(flags: &Flags) -> Result<ExitCode> {
    make_room_for(flags.connections())?;
    // One thread, which leaves the other cores to what is measured.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = runtime.block_on(async {
        let both = async {
            let baseline = relay::measure(flags).await?;
            anyhow::Ok(Report::new(flags, &server_run::run(flags).await?, &baseline))
        };
        tokio::select! {
            report = both => report,
            // Returning drops the children and their data.
            _ = tokio::signal::ctrl_c() => anyhow::bail!("Interrupted."),
        }
    })?;
    if flags.json {
        println!("{}", serde_json::to_string_pretty(&report)?);
    } else {
        print!("{report}");
    }
    Ok(if report.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Raises the limit on open files, which the children inherit.
#[cfg(unix)]
fn make_room_for(connections: u32) -> Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    const OTHER_FILES: u64 = 100;
    let wanted = u64::from(connections) + OTHER_FILES;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < wanted) {
        setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }).map_err(|_| {
            anyhow::anyhow!("That takes {wanted} open files: raise `ulimit -Hn`, or ask for less.")
        })?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn make_room_for(_: u32) -> Result<()> {
    anyhow::bail!("The load generator reads /proc, so it needs Linux.")
}
