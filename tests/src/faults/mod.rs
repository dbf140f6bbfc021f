//! The fault trial: real clients play through a bad network while their server is killed.
//!
//! Each client keeps a transcript of what it sent, heard and saw. At the end the server is killed
//! once more, and the transcripts are held against what its store then holds.

mod archive;
mod audit;
mod fixture;
mod host;
mod proxy;
#[cfg(test)]
mod tests;
mod witness;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ironwake_shared::Dice;
use ironwake_shared::protocol::Address;
use tokio::sync::{Mutex, Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::audit::Checked;
use self::fixture::Fixture;
use self::host::Host;
use self::proxy::{Harm, Odds, Outages, Proxy};

/// How long one match may take, breaks included.
const MATCH_LIMIT: Duration = Duration::from_secs(15 * 60);

/// How much to play, and how roughly.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    seed: u64,
    matches: usize,
    at_once: usize,
    /// The most updates that the clients hear, between them, from one life of the server. Counting
    /// play rather than time gives a fast machine as many kills as a slow one.
    longest_life: usize,
    /// The length of a game of Magellan, which takes real time.
    ticks: &'static str,
    odds: Odds,
}

/// What the matches of a trial share.
struct Stage {
    proxy: Address,
    /// Locked while the server is down.
    host: Mutex<Host>,
    /// How many updates the clients have heard.
    progress: watch::Sender<usize>,
}

impl Trial {
    /// A few matches, over in seconds.
    pub fn short(seed: u64) -> Self {
        let outages = Outages { most: 2, longest_secs: 6 };
        let odds = Odds { cut: 400, freeze: None, outage: 60, stall: 100, split: 8, outages };
        Self { seed, matches: 6, at_once: 6, longest_life: 400, ticks: "20", odds }
    }

    /// A hundred matches, with some links dead until both ends give up on them.
    pub fn long(seed: u64) -> Self {
        let outages = Outages { most: usize::MAX, longest_secs: 20 };
        let odds = Odds { cut: 150, freeze: Some(4000), outage: 400, stall: 60, split: 8, outages };
        Self { seed, matches: 100, at_once: 100, longest_life: 3000, ticks: "200", odds }
    }

    /// Plays against the program `server`, and fails unless nothing was lost.
    pub async fn run(self, server: &str) -> Result<Report> {
        self.play_and_audit(server).await.with_context(|| format!("with seed {}", self.seed))
    }

    async fn play_and_audit(self, server: &str) -> Result<Report> {
        let began = Instant::now();
        let mut dice = Dice::new(self.seed);
        let host = Host::start(server).await?;
        let proxy = Proxy::start(host.socket(), self.odds, Dice::new(dice.seed())).await?;
        let (host, progress) = (Mutex::new(host), watch::Sender::new(0));
        let stage = Arc::new(Stage { proxy: proxy.address(), host, progress });

        let tables = Arc::new(Semaphore::new(self.at_once));
        let mut matches = JoinSet::new();
        for number in 0..self.matches {
            let fixture = Fixture::draw(number, self.ticks, &mut dice)?;
            let (stage, tables) = (Arc::clone(&stage), Arc::clone(&tables));
            matches.spawn(async move {
                let _table = tables.acquire().await?;
                let played = timeout(MATCH_LIMIT, fixture.play(&stage)).await;
                played.context("it never ends").flatten().with_context(|| format!("in {fixture}"))
            });
        }

        let (mut played, mut kills) = (Vec::new(), 0);
        let mut progress = stage.progress.subscribe();
        let mut doom = 1 + dice.below(self.longest_life);
        loop {
            tokio::select! {
                ended = matches.join_next() => match ended {
                    Some(ended) => played.push(ended??),
                    None => break,
                },
                _ = async { progress.wait_for(|&heard| heard >= doom).await.is_ok() } => {
                    // Otherwise every kill would come just after a commit.
                    sleep(Duration::from_millis(dice.below(20) as u64)).await;
                    stage.host.lock().await.crash_and_restart().await?;
                    kills += 1;
                    doom = *progress.borrow() + 1 + dice.below(self.longest_life);
                }
            }
        }

        let archive = stage.host.lock().await.crash_for_good().await?;
        let mut checked = Checked::default();
        for (id, transcripts) in &played {
            audit::audit(&archive.stored(*id)?, transcripts, &mut checked)
                .with_context(|| format!("in stored match {id}"))?;
        }
        let (stored, matches) = (archive.matches()?, played.len());
        ensure!(stored == matches, "{matches} matches were asked for, and {stored} began");

        let harm = proxy.harm();
        let report = Report { trial: self, harm, kills, checked, took: began.elapsed() };
        let counts = [harm.cuts, harm.outages, harm.stalls, harm.splits, kills, checked.orders];
        // Only the long form is sure to meet these.
        let rare = self.odds.freeze.map(|_| harm.freezes.min(checked.probes).min(checked.late));
        ensure!(!counts.contains(&0) && rare != Some(0), "too gentle to tell:\n{report}");
        Ok(report)
    }
}

/// What a trial that passed went through.
#[derive(Debug)]
pub struct Report {
    trial: Trial,
    harm: Harm,
    kills: usize,
    checked: Checked,
    took: Duration,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { trial: Trial { seed, matches, .. }, kills, took, .. } = self;
        let Harm { cuts, freezes, outages, stalls, splits } = self.harm;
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
