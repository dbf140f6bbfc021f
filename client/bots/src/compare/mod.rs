//! `ironwake arena`: many seeded matches between computers and programs, with no server.

mod bout;
mod report;
mod steward;
mod tally;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use ironwake_shared::AnyGame;
use ironwake_shared::game::Settings;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;
use tokio::task::JoinSet;

use self::report::Report;
use self::steward::Steward;
use self::tally::Tally;
use crate::program::until_stopped;
use crate::replay_file;
use crate::{Player, PlayerSpec};

/// What to play. An *entrant* is a position in `players`, whatever seat it has in a match.
#[derive(Debug)]
pub struct Plan {
    pub game: &'static AnyGame,
    pub settings: Settings,
    pub players: Vec<PlayerSpec>,
    pub games: u32,
    pub seed: u64,
    pub jobs: usize,
    /// How long a program may take over a move.
    pub timeout: Duration,
    pub save: Option<PathBuf>,
    pub json: bool,
}

/// What the workers share.
struct Arena {
    plan: Plan,
    /// How many matches have been handed out.
    taken: AtomicU64,
    steward: Steward,
    progress: ProgressBar,
}

/// Plays every match of `plan`, and prints the results.
pub fn run(plan: Plan) -> Result<()> {
    plan.save.as_deref().map(replay_file::make_folder).transpose()?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} matches, {eta} left")?;
    let progress = ProgressBar::new(plan.games.into()).with_style(style);
    progress.tick();
    let arena = Arc::new(Arena::new(plan, progress));
    // Dropping the runtime waits for the workers, and so for the end of their programs.
    let tally = runtime()?.block_on(until_stopped(play_all(&arena)));
    arena.progress.finish_and_clear();
    let report = Report::new(&arena.plan, &tally??, &arena.steward);
    let text =
        if arena.plan.json { serde_json::to_string_pretty(&report)? } else { report.table() };
    writeln!(io::stdout(), "{text}").context("The results could not be printed.")
}

fn runtime() -> Result<Runtime> {
    Builder::new_current_thread()
        .enable_all()
        .build()
        .context("This system would not start threads.")
}

/// Gives each worker a thread and a runtime, so that a computer's thinking delays no other match.
async fn play_all(arena: &Arc<Arena>) -> Result<Tally> {
    // The workers stop when this is dropped, whether for a signal or for an error.
    let (running, _) = watch::channel(());
    let mut workers = JoinSet::new();
    for _ in 0..arena.plan.jobs.min(arena.plan.games as usize) {
        let (arena, mut running) = (Arc::clone(arena), running.subscribe());
        workers.spawn_blocking(move || {
            runtime()?.block_on(async {
                tokio::select! {
                    tally = arena.work() => tally,
                    _ = running.changed() => bail!("The arena was stopped."),
                }
            })
        });
    }
    let mut total = arena.blank_tally();
    while let Some(tally) = workers.join_next().await {
        total.merge(&tally??);
    }
    Ok(total)
}

impl Arena {
    fn new(plan: Plan, progress: ProgressBar) -> Self {
        let steward = Steward::new(&plan.players, progress.clone());
        Self { plan, taken: AtomicU64::new(0), steward, progress }
    }

    fn blank_tally(&self) -> Tally {
        Tally::new(self.plan.players.len())
    }

    /// Plays matches until none is left, with one process for each program.
    async fn work(&self) -> Result<Tally> {
        let mut players: Vec<_> = self.plan.players.iter().cloned().map(Player::new).collect();
        let mut tally = self.blank_tally();
        while let Some(index) = self.take_match() {
            let replay = bout::play(self, index, &mut players, &mut tally).await?;
            if let Some(folder) = &self.plan.save {
                let stem = format!("{}-{:06}", replay.record.game, index + 1);
                replay_file::save(folder, &stem, &replay)?;
            }
            self.progress.inc(1);
        }
        JoinSet::from_iter(players.into_iter().map(Player::close)).join_all().await;
        Ok(tally)
    }

    fn take_match(&self) -> Option<u32> {
        let index = self.taken.fetch_add(1, Ordering::Relaxed);
        u32::try_from(index).ok().filter(|&index| index < self.plan.games)
    }
}
