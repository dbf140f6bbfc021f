//! A dedicated server's flags, config file, commands and signals, which `ironwake-server` and
//! `ironwake serve` share.

mod extension;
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

use clap::{CommandFactory, Parser, Subcommand};

pub use self::extension::Extension;
use self::extension::NoExtension;
pub use self::flags::{Command, Flags};
pub use self::manual::Manual;
use self::options::Options;
pub use self::output::say;
pub use self::serve::Dedicated;
pub use self::signals::Signals;
use crate::backup::{Paths, back_up, restore, unpack_in_place};

/// A lobby server for Ironwake, the naval strategy games for the terminal.
#[derive(Parser)]
#[command(name = "ironwake-server", version)]
struct Program {
    #[command(flatten)]
    flags: Flags,
    #[command(subcommand)]
    command: Option<ProgramCommand>,
}

#[derive(Subcommand)]
enum ProgramCommand {
    #[command(flatten)]
    Shared(Command),
    #[command(flatten)]
    Manual(Manual),
}

/// Runs `ironwake-server` with the process's arguments.
// Inline, so that a build of the game, which never calls it, does not compile it.
#[inline]
pub fn main() -> ExitCode {
    let Program { flags, command } = Program::parse();
    let run = |command| run(&flags, command, &NoExtension, serve_alone);
    let result = match command {
        Some(ProgramCommand::Manual(manual)) => {
            manual.print(Program::command()).map_err(Into::into)
        }
        Some(ProgramCommand::Shared(command)) => run(Some(command)),
        None => run(None),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve_alone(mut dedicated: Dedicated<'_, NoExtension>) -> anyhow::Result<()> {
    let listening = dedicated.listen()?;
    if let Some(address) = dedicated.server.address() {
        let caveat = address.reach().caveat().map(|caveat| format!(" ({caveat})"));
        say(&format!("Join with: ironwake join {address}{}", caveat.unwrap_or_default()));
    }
    say(&format!("Key pin: {}", dedicated.server.fingerprint().pin()));
    dedicated.run(listening).await?;
    dedicated.server.stop().await;
    Ok(())
}

/// Carries out `command`. Without one, starts a server for `serve` to run and stop.
pub fn run<E: Extension>(
    flags: &Flags,
    command: Option<Command>,
    extension: &E,
    serve: impl AsyncFnOnce(Dedicated<E>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let paths = |gateway: Option<PathBuf>| {
        let gateway = gateway.as_deref().or(extension.gateway_dir());
        let paths = Paths::new(flags.data.as_deref(), flags.config.as_deref(), gateway);
        if E::HAS_GATEWAY { paths.map(Paths::with_own_gateway) } else { paths }
    };
    let say_all = |lines: Vec<String>| lines.iter().for_each(|line| say(line));
    match command {
        _ if flags.print_config => say(Options::gather(flags, extension)?.to_toml()?.trim_end()),
        Some(Command::Operate(operation)) => operation.run(&paths(None)?.data)?,
        Some(Command::Backup { file, gateway }) => say_all(back_up(&paths(gateway)?, &file)?),
        Some(Command::Restore { file, gateway }) => say_all(restore(&paths(gateway)?, &file)?),
        None => {
            // A fault in the config file is reported below, with its line.
            let paths = paths(None).ok();
            if let Some(paths) = &paths {
                say_all(unpack_in_place(paths)?);
            }
            serve::run(flags, extension, paths.and_then(|it| it.gateway), serve)?;
        }
    }
    Ok(())
}
