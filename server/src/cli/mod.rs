//! The `ironwake-server` program: its flags, its config file and its signals.

mod flags;
mod manual;
mod operate;
mod options;
mod output;
mod reload;
mod serve;
mod signals;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::flags::{Command, Flags};
pub use self::manual::Manual;
use self::options::Options;
use self::output::say;
pub use self::signals::Signals;
use crate::backup::{Paths, back_up, restore, unpack_in_place};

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
    let paths = |gateway: &Option<PathBuf>| {
        Paths::new(flags.data.as_deref(), flags.config.as_deref(), gateway.as_deref())
    };
    let say_all = |lines: Vec<String>| lines.iter().for_each(|line| say(line));
    match &flags.command {
        Some(Command::Manual(manual)) => manual.print(Flags::command())?,
        _ if flags.print_config => say(Options::gather(flags)?.to_toml()?.trim_end()),
        Some(Command::Operate(operation)) => operation.run(&paths(&None)?.data)?,
        Some(Command::Backup { file, gateway }) => say_all(back_up(&paths(gateway)?, file)?),
        Some(Command::Restore { file, gateway }) => say_all(restore(&paths(gateway)?, file)?),
        None => {
            // A fault in the config file is reported below, with its line.
            if let Ok(paths) = paths(&None) {
                say_all(unpack_in_place(&paths)?);
            }
            serve::run(flags, Options::gather(flags)?)?;
        }
    }
    Ok(())
}
