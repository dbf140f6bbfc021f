//! `ironwake comparison`: many seeded matches between computers and programs, with no server.

mod faults;
mod plan;
mod report;
mod run_match;
mod tally;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;
use tokio::task::JoinSet;

use self::faults::FaultTracker;
pub use self::plan::Plan;
use self::report::Report;
use self::tally::Tally;
use crate::player::Player;
use crate::program::until_stopped;
use crate::replay_file;

/// What the workers share.
struct Comparison {
    plan: Plan,
    /// How many matches have been handed out.
    taken: AtomicU64,
    tally: Mutex<Tally>,
    faults: FaultTracker,
    progress: ProgressBar,
}

/// Plays every match of `plan`, and prints the results.
pub fn run(plan: Plan) -> Result<()> {
    plan.save.as_deref().map(replay_file::make_folder).transpose()?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} matches, {eta} left")?;
    let progress = ProgressBar::new(plan.games.into()).with_style(style);
    progress.tick();
    let comparison = Arc::new(Comparison::new(plan, progress));
    // Dropping the runtime waits for the workers, and so for the end of their programs.
    let played = runtime()?.block_on(until_stopped(play_all(&comparison)));
    comparison.progress.finish_and_clear();
    played??;
    let report = Report::new(&comparison.plan, &tally::lock(&comparison.tally), &comparison.faults);
    let text =
        if comparison.plan.json { serde_json::to_string_pretty(&report)? } else { report.table() };
    writeln!(io::stdout(), "{text}").context("The results could not be printed.")
}

fn runtime() -> Result<Runtime> {
    Builder::new_current_thread()
        .enable_all()
        .build()
        .context("This system would not start threads.")
}

/// Gives each worker a thread and a runtime, so that a computer's thinking delays no other match.
async fn play_all(comparison: &Arc<Comparison>) -> Result<()> {
    // The workers stop when this is dropped, whether for a signal or for an error.
    let (running, _) = watch::channel(());
    let mut workers = JoinSet::new();
    for _ in 0..comparison.plan.jobs.min(comparison.plan.games as usize) {
        let (comparison, mut running) = (Arc::clone(comparison), running.subscribe());
        workers.spawn_blocking(move || {
            runtime()?.block_on(async {
                tokio::select! {
                    done = comparison.work() => done,
                    _ = running.changed() => bail!("The comparison was stopped."),
                }
            })
        });
    }
    while let Some(done) = workers.join_next().await {
        done??;
    }
    Ok(())
}

impl Comparison {
    fn new(plan: Plan, progress: ProgressBar) -> Self {
        let faults = FaultTracker::new(&plan.players, progress.clone());
        let tally = Mutex::new(Tally::new(plan.players.len()));
        Self { plan, taken: AtomicU64::new(0), tally, faults, progress }
    }

    /// Plays matches until none is left, with one process for each program.
    async fn work(&self) -> Result<()> {
        let mut players: Vec<_> = self.plan.players.iter().cloned().map(Player::new).collect();
        while let Some(index) = self.take_match() {
            let replay =
                run_match::play(&self.plan, &self.faults, index, &mut players, &self.tally).await?;
            if let Some(folder) = &self.plan.save {
                let stem = format!("{}-{:06}", replay.record.game, index + 1);
                replay_file::save(folder, &stem, &replay)?;
            }
            self.progress.inc(1);
        }
        JoinSet::from_iter(players.into_iter().map(Player::close)).join_all().await;
        Ok(())
    }

    fn take_match(&self) -> Option<u32> {
        let index = self.taken.fetch_add(1, Ordering::Relaxed);
        u32::try_from(index).ok().filter(|&index| index < self.plan.games)
    }
}
