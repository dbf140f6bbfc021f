//! The command line of `ironwake compare`, which compares players offline.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use ironwake_bots::compare::Plan;
use ironwake_shared::game::{Info, Setting, Settings, Values};
use ironwake_shared::{Text, games};

use super::values::{self, split_choice};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_JOBS: u16 = 256;

#[derive(Debug, Args)]
pub(super) struct CompareArgs {
    #[arg(help = values::games())]
    game: String,
    /// One for each seat: easy, normal, hard or "exec:COMMAND"
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// A number that decides all chance in the matches
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Change a match setting; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Keep each match as a replay file in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How many matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS.into()))]
    jobs: Option<u16>,
    /// How long a program may take over a move [default: 5, or the clock given with --set]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<String>,
}

impl TryFrom<CompareArgs> for Plan {
    type Error = anyhow::Error;

    fn try_from(args: CompareArgs) -> Result<Self> {
        let CompareArgs { game, players, games, json, seed, set, save, jobs, timeout } = args;
        let game = games::find(&game)?;
        let players: Vec<_> = players.iter().map(|typed| typed.parse()).collect::<Result<_>>()?;
        let (title, given) = (game.info.title, players.len());
        let choices: Vec<_> = set.iter().map(|it| split_choice(it)).collect::<Result<_>>()?;
        let has_clock = choices.iter().any(|(key, _)| key.trim().eq_ignore_ascii_case("clock"));
        let settings = settings_for(&game.info, given)?.with(&game.info, choices)?;
        let clock = settings.clock().filter(|_| has_clock);
        let seats = settings.players();
        ensure!(
            seats == given,
            "Name as many players as this {title} has seats: {seats}, not {given}."
        );
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = jobs.map_or(cores.min(MAX_JOBS.into()), usize::from);
        let timeout = timeout.as_deref().map(seconds).transpose()?.or(clock);
        let timeout = timeout.unwrap_or(DEFAULT_TIMEOUT);
        Ok(Self { game, settings, players, games, seed, jobs, timeout, save, json })
    }
}

/// The default settings, with a seat for each of `players` if the game offers a choice.
fn settings_for(game: &'static Info, players: usize) -> Result<Settings> {
    let choice = game.settings.iter().find(|setting| setting.key == "players");
    match choice {
        Some(&Setting { key, values: Values::Number { min, max }, .. }) if min < max => {
            let seated = Settings::chosen(game, [(key, &*players.to_string())]).ok();
            seated.with_context(|| {
                format!("{} is for {min} to {max} players, not {players}.", game.title)
            })
        }
        _ => Ok(Settings::new(game)),
    }
}

fn seconds(typed: &str) -> Result<Duration> {
    let number = typed.trim().trim_end_matches('s').parse().ok();
    number
        .filter(|seconds| (0.001..=3600.0).contains(seconds))
        .map(Duration::from_secs_f64)
        .with_context(|| {
            format!(
                "--timeout cannot be \"{}\": it takes 0.001 to 3600 seconds.",
                Text::excerpt(typed)
            )
        })
}
