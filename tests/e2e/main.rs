//! End-to-end tests, with real servers, links and programs on loopback.

#[cfg(unix)]
mod access;
mod admin;
mod arena;
mod backup;
#[cfg(unix)]
mod bots;
mod compare;
mod connections;
mod disk;
#[cfg(unix)]
mod evening;
mod faults;
mod foreign_peers;
mod formats;
mod home;
#[cfg(unix)]
mod island;
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod matches;
#[cfg(unix)]
mod mouse;
#[cfg(target_os = "linux")]
mod network;
mod operating;
#[cfg(unix)]
mod outside;
mod plain;
mod referrals;
#[cfg(unix)]
mod replays;
#[cfg(unix)]
mod resume;
#[cfg(unix)]
mod serve;
#[cfg(unix)]
mod slow;
#[cfg(unix)]
mod social;
#[cfg(unix)]
mod terminal_compat;
#[cfg(unix)]
mod terminals;
#[cfg(unix)]
mod visitors;
#[cfg(unix)]
mod websocket;

use self::home::Home;

const CLIENT: &str = env!("CARGO_BIN_EXE_ironwake-under-test");
const SERVER: &str = env!("CARGO_BIN_EXE_ironwake-server-under-test");

/// Runs `program` in a new home, where it must fail with one line, and returns that line.
async fn error_line(program: &str, args: &[&str]) -> anyhow::Result<String> {
    let home = Home::new()?;
    let status = ironwake_tests::Process::start(program, home.path(), args)?.finish().await?;
    let error_line = home.read("stderr")?;
    assert!(!status.success() && error_line.lines().count() == 1, "{args:?}: {error_line}");
    Ok(error_line)
}

/// Checks that `program` fails with one line, which has `cause` in it.
async fn assert_fails(program: &str, args: &[&str], cause: &str) -> anyhow::Result<()> {
    let line = error_line(program, args).await?;
    assert!(line.contains(cause), "{args:?}: {line}");
    Ok(())
}
