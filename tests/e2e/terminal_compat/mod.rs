//! How the real program treats its terminal.

mod input;
// It leans on how Linux hangs a terminal up, and on its `stty`.
#[cfg(target_os = "linux")]
mod leaving;
mod output;

use anyhow::Result;
use ironwake_tests::Terminal;

use crate::{CLIENT, Home};

const MENU: &str = "Play the computer";
const RUN: &str = r#"exec "$0" "$@""#;

/// A shell that runs `script`, in which `"$0" "$@"` is the client with `args`.
fn shell(script: &str, args: &[&str]) -> Result<(Home, Terminal)> {
    let home = Home::new()?;
    let terminal = Terminal::start("sh", home.path(), &[&["-c", script, CLIENT], args].concat())?;
    Ok((home, terminal))
}

#[test]
fn printing_into_a_closed_pipe_ends_in_silence() -> Result<()> {
    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/replay/v1/battleship.ironwake");
    let commands: [&[&str]; 6] = [
        &["settings"],
        &["man"],
        &["completions", "bash"],
        &["status", "--json"],
        &["replay", replay, "--json"],
        &["serve", "--print-config"],
    ];
    for args in commands {
        let (home, (reader, closed)) = (Home::new()?, std::io::pipe()?);
        drop(reader);
        let mut command = std::process::Command::new(CLIENT);
        let output =
            command.args(args).env("IRONWAKE_HOME", home.path()).stdout(closed).output()?;
        assert!(output.stderr.is_empty(), "{args:?}: {output:?}");
    }
    Ok(())
}
