//! The command line: from the arguments to a front end, and back to an exit code.

mod args;
mod compare;
mod manual;
mod request;
#[cfg(test)]
mod tests;
mod values;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use ironwake_connection::session::{Reuse, Target};
use ironwake_shared::Text;
use ironwake_tui::connect::{ConnectRequest, ServerChoice, Startup};

use self::args::Cli;
use self::request::{Action, PlayOptions};
use crate::local::LocalBackend;
use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::{plain, terminal};

/// The exit code for a command line that is wrong, as opposed to one that failed.
const MISUSE: u8 = 2;

/// Runs the `ironwake` program with the arguments of this process.
pub fn main() -> ExitCode {
    let (error, code) = match read(std::env::args_os()).map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        // Whoever closed the pipe has read all that they wanted.
        Ok(Err(error)) if error.downcast_ref().is_some_and(is_closed_pipe) => {
            return ExitCode::FAILURE;
        }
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

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Checks a command line. A `clap::Error` is no failure, but the help or the version to print.
fn read(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> Result<Action> {
    match Cli::try_parse_from(args) {
        Ok(cli) => cli.try_into(),
        Err(error) if error.use_stderr() => bail!(sentence(&error)),
        Err(help) => Err(help.into()),
    }
}

fn print_replay(file: &Path) -> Result<()> {
    let (replay, mut out) = (crate::replays::open(file)?, io::stdout().lock());
    for line in replay.bot_lines() {
        match writeln!(out, "{}", line?) {
            // The reader has all that it wants, as `head` does.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}

fn run(action: Action) -> Result<()> {
    match action {
        Action::Play(options) => play(options),
        Action::Replay { name, file } => {
            let startup = Startup::Replay(crate::replays::open(&file)?.into());
            play(PlayOptions { name, startup, plain: false, bot: None })
        }
        Action::PrintReplay(file) => print_replay(&file),
        Action::Compare(plan) => ironwake_bots::compare::run(plan),
        Action::Serve(args) => crate::serve::run(*args),
        Action::Gateway(options) => crate::gateway::run(options),
        Action::Register(errand, name) => crate::register::register(&errand, name),
        Action::Leaderboard { errand, json } => crate::leaderboard::print(&errand, json),
        Action::Manual(manual) => Ok(manual.print(manual::definitions())?),
        Action::Status(options) => crate::status::run(options),
        Action::Settings => print_settings(),
    }
}

fn print_settings() -> Result<()> {
    let mut file = PreferencesFile::usual();
    let preferences = file.load()?;
    let path = Text::from(file.path()?.display().to_string());
    Ok(write!(io::stdout(), "# {path}\n{}", crate::preferences::to_toml(&preferences))?)
}

fn play(PlayOptions { name, mut startup, plain, bot }: PlayOptions) -> Result<()> {
    let profile = Profile::open(name, bot.is_some(), &startup)?;
    if let Startup::Connect(request) = &mut startup {
        replace_match_of_other_seed(request, &profile);
    }
    crate::runtime::block_on(async {
        match (startup, bot) {
            (Startup::Connect(request), Some(bot)) => crate::bot::run(request, bot, profile).await,
            (Startup::Connect(request), None) if plain => plain::run(request, profile).await,
            (startup, _) => terminal::run(startup, LocalBackend::new(profile)).await,
        }
    })
}

/// A match that began with another seed is not the one that was asked for.
fn replace_match_of_other_seed(request: &mut ConnectRequest, profile: &Profile) {
    if let (ServerChoice::Offline { seed: seed @ Some(_) }, Target::Open(new_room)) =
        (&request.server, &mut request.target)
        && *seed != profile.seed(&new_room.game)
    {
        new_room.reuse = Reuse::Replace;
    }
}

/// clap's error and its tip, without the usage that follows them.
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
