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
