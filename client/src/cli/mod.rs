//! The command line: from the arguments to a front end, and back to an exit code.

mod arena;
mod args;
mod manual;
mod request;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use ironwake_shared::Text;

use self::args::Cli;
use self::request::{Errand, Request};
use crate::local::LocalBackend;
use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::{plain, terminal};
use ironwake_connection::session::{Reuse, Target};
use ironwake_tui::connect::{ConnectRequest, ServerChoice, Startup};

/// The exit code for a command line that is wrong, as opposed to one that failed.
const MISUSE: u8 = 2;

/// Runs the `ironwake` program with the arguments of this process.
pub fn main() -> ExitCode {
    let (error, code) = match read(std::env::args_os()).map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error, ExitCode::FAILURE),
        Err(error) => match error.downcast_ref::<clap::Error>() {
            Some(help) => return help.print().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
            None => (error, ExitCode::from(MISUSE)),
        },
    };
    // The terminal may be gone, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "{}", Text::from(error.to_string()));
    code
}

/// Checks a command line. A `clap::Error` is no failure, but the help or the version to print.
fn read(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> Result<Errand> {
    match Cli::try_parse_from(args) {
        Ok(cli) => cli.try_into(),
        Err(error) if error.use_stderr() => bail!(sentence(&error)),
        Err(help) => Err(help.into()),
    }
}

fn run(errand: Errand) -> Result<()> {
    match errand {
        Errand::Play(request) => play(request),
        Errand::Replay { name, file } => {
            let launch = Startup::Replay(crate::replays::open(&file)?.into());
            play(Request { name, launch, plain: false, bot: None })
        }
        Errand::Arena(plan) => ironwake_bots::compare::run(plan),
        Errand::Gateway(charter) => crate::gateway::run(charter),
        Errand::Register(registration) => crate::register::register(registration),
        Errand::Manual(manual) => Ok(manual.print(manual::definitions())?),
        Errand::Settings => print_settings(),
    }
}

fn print_settings() -> Result<()> {
    let mut file = PreferencesFile::usual();
    let preferences = file.load()?;
    let path = Text::from(file.path()?.display().to_string());
    Ok(write!(io::stdout(), "# {path}\n{}", crate::preferences::to_toml(preferences))?)
}

fn play(Request { name, mut launch, plain, bot }: Request) -> Result<()> {
    let profile = match bot {
        Some(_) => Profile::open_for_bot(name, &launch)?,
        None => Profile::open(name, &launch)?,
    };
    if let Startup::Connect(trip) = &mut launch {
        heed_seed(trip, &profile);
    }
    let runtime = tokio::runtime::Runtime::new().context("This system would not start threads.")?;
    let result = runtime.block_on(async {
        match (launch, bot) {
            (Startup::Connect(trip), Some(bot)) => crate::bot::run(trip, bot, profile).await,
            (Startup::Connect(trip), None) if plain => plain::run(trip, profile).await,
            (launch, _) => terminal::run(launch, LocalBackend::new(profile)).await,
        }
    });
    // A read of standard input or a name look-up may still be blocking its thread.
    runtime.shutdown_background();
    result
}

/// A match that began with another seed is not the one that was asked for.
fn heed_seed(trip: &mut ConnectRequest, profile: &Profile) {
    if let (ServerChoice::Offline { seed: seed @ Some(_) }, Target::Open(new_room)) =
        (&trip.server, &mut trip.target)
        && *seed != profile.seed(&new_room.game)
    {
        new_room.reuse = Reuse::Replace;
    }
}

/// clap's complaint and its tip, without the usage that follows them.
fn sentence(error: &clap::Error) -> String {
    let text = error.to_string();
    let parts: Vec<_> = (text.trim_start_matches("error: ").split("\n\n"))
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"))
        .map(|part| part.replace("tip: ", "").split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let mut sentence = parts.join("; ");
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    format!("{sentence} (see ironwake --help).")
}
