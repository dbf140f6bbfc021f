//! The fault trial: real clients play through a bad network while their server is killed.
//!
//! Each client keeps a transcript of what it sent, heard and saw. At the end the server is killed
//! once more, and the transcripts are compared with what its store then holds.

mod audit;
mod environment;
mod match_plan;
mod proxy;
mod recording_client;
mod store_reader;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ironwake_shared::Dice;
use tempfile::TempDir;
use tokio::sync::{Mutex, Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::audit::Checked;
use self::environment::Environment;
use self::match_plan::MatchPlan;
use self::proxy::{FaultCounts, FaultRates, Outages, Proxy};
use self::store_reader::StoreReader;
use crate::server_process::{ANY_PORT, ServerProcess};

/// How long one match may take, breaks included.
const MATCH_LIMIT: Duration = Duration::from_secs(15 * 60);

/// How much to play, and with how many faults.
#[derive(Clone, Copy, Debug)]
pub struct FaultTrial {
    seed: u64,
    matches: usize,
    at_once: usize,
    /// The most updates that all the clients receive between two kills. Counting
    /// play rather than time gives a fast machine as many kills as a slow one.
    most_between_kills: usize,
    /// The length of a game of Magellan, which takes real time.
    ticks: &'static str,
    rates: FaultRates,
}

impl FaultTrial {
    /// A few matches, over in seconds.
    pub fn short(seed: u64) -> Self {
        let outages = Outages { most: 2, longest_secs: 6 };
        let rates =
            FaultRates { cut: 400, freeze: None, outage: 60, stall: 100, split: 8, outages };
        Self { seed, matches: 6, at_once: 6, most_between_kills: 400, ticks: "20", rates }
    }

    /// A hundred matches, with some links dead until both ends give up on them.
    pub fn long(seed: u64) -> Self {
        let outages = Outages { most: usize::MAX, longest_secs: 20 };
        let rates =
            FaultRates { cut: 150, freeze: Some(4000), outage: 400, stall: 60, split: 8, outages };
        Self { seed, matches: 100, at_once: 100, most_between_kills: 3000, ticks: "200", rates }
    }

    /// Plays against the program `server`, and fails unless nothing was lost.
    pub async fn run(self, server: &str) -> Result<Report> {
        self.play_and_audit(server).await.with_context(|| format!("with seed {}", self.seed))
    }

    async fn play_and_audit(self, server: &str) -> Result<Report> {
        let began = Instant::now();
        let mut dice = Dice::new(self.seed);
        let mut server = ServerProcess::new(vec![server.to_owned()], TempDir::new()?);
        // Each run of the server has a port of its own.
        let socket = watch::Sender::new(Some(server.launch(ANY_PORT).await?));
        let proxy = Proxy::start(socket.subscribe(), self.rates, Dice::new(dice.seed())).await?;
        let (server, progress) = (Mutex::new(server), watch::Sender::new(0));
        let environment = Arc::new(Environment { proxy: proxy.socket.into(), server, progress });

        let slots = Arc::new(Semaphore::new(self.at_once));
        let mut matches = JoinSet::new();
        for number in 0..self.matches {
            let match_plan = MatchPlan::random(number, self.ticks, &mut dice)?;
            let (environment, slots) = (Arc::clone(&environment), Arc::clone(&slots));
            matches.spawn(async move {
                let _slot = slots.acquire().await?;
                let played = timeout(MATCH_LIMIT, match_plan.play(&environment)).await;
                let played = played.context("it never ends").flatten();
                played.with_context(|| format!("in match {number}, {:?}", match_plan.new_room))
            });
        }

        let (mut played, mut kills) = (Vec::new(), 0);
        let mut progress = environment.progress.subscribe();
        let mut next_kill = 1 + dice.below(self.most_between_kills);
        loop {
            tokio::select! {
                ended = matches.join_next() => match ended {
                    Some(ended) => played.push(ended??),
                    None => break,
                },
                _ = async { progress.wait_for(|&heard| heard >= next_kill).await.is_ok() } => {
                    // Otherwise every kill would come just after a commit.
                    sleep(Duration::from_millis(dice.below(20) as u64)).await;
                    // Nothing opens the store in between, so the server must recover it by itself.
                    let mut server = environment.server.lock().await;
                    socket.send_replace(None);
                    server.crash().await?;
                    socket.send_replace(Some(server.launch(ANY_PORT).await?));
                    kills += 1;
                    next_kill = *progress.borrow() + 1 + dice.below(self.most_between_kills);
                }
            }
        }

        let mut server = environment.server.lock().await;
        socket.send_replace(None);
        server.crash().await?;
        let store_reader = StoreReader::open(server.home())?;
        let mut checked = Checked::default();
        for (id, transcripts) in &played {
            audit::audit(&store_reader.stored(*id)?, transcripts, &mut checked)
                .with_context(|| format!("in stored match {id}"))?;
        }
        let (stored, matches) = (store_reader.matches()?, played.len());
        ensure!(stored == matches, "{matches} matches were asked for, and {stored} began");

        let faults = *proxy.faults.borrow();
        let report = Report { trial: self, faults, kills, checked, took: began.elapsed() };
        let counts =
            [faults.cuts, faults.outages, faults.stalls, faults.splits, kills, checked.orders];
        // Only the long form is sure to meet these.
        let rare = self.rates.freeze.map(|_| faults.freezes.min(checked.probes).min(checked.late));
        ensure!(!counts.contains(&0) && rare != Some(0), "too few faults to tell:\n{report}");
        Ok(report)
    }
}

/// What a trial that passed went through.
#[derive(Debug)]
pub struct Report {
    trial: FaultTrial,
    faults: FaultCounts,
    kills: usize,
    checked: Checked,
    took: Duration,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { trial: FaultTrial { seed, matches, .. }, kills, took, .. } = self;
        let FaultCounts { cuts, freezes, outages, stalls, splits } = self.faults;
        let Checked { clients, rounds, orders, views, resumptions, probes, late } = self.checked;
        writeln!(f, "seed {seed}: {matches} matches, {clients} clients, {took:.0?}")?;
        writeln!(
            f,
            "{kills} kills, {cuts} cuts, {freezes} freezes, {outages} outages, {stalls} stalls, {splits} splits"
        )?;
        write!(f, "{rounds} rounds, {orders} acknowledged orders, ")?;
        write!(f, "{views} views, {resumptions} resumptions, {probes} probes, {late} late orders")
    }
}
