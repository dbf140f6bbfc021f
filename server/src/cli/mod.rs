//! The `ironwake-server` program: its flags, its config file and its signals.

mod flags;
mod manual;
mod operate;
mod options;
mod reload;
mod serve;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::flags::{Command, Flags};
pub use self::manual::Manual;
use self::options::Options;
pub use self::signals::Signals;
use crate::store;

/// Runs `ironwake-server` with the process's arguments.
pub fn main() -> ExitCode {
    match run(&Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &Flags) -> anyhow::Result<()> {
    let options = Options::gather(flags);
    match &flags.command {
        Some(Command::Manual(manual)) => manual.print(Flags::command())?,
        _ if flags.print_config => say(options?.to_toml()?.trim_end()),
        Some(Command::Operate(operation)) => operation.run(&options::data_dir(flags)?)?,
        Some(Command::Backup { file }) => {
            store::back_up(&options::data_dir(flags)?, file)?;
            say(&format!("Backed up to {}", file.display()));
        }
        None => serve::run(flags, options?)?,
    }
    Ok(())
}

/// Prints a line. A closed pipe is no reason to stop a server.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
