//! The figures, in Prometheus's text format.

use std::fmt::{Display, Write as _};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ironwake_shared::protocol::GameCount;
use tokio::sync::{mpsc, oneshot};

use crate::engine::{Counters, Input};
use crate::hub::Stats;

/// How long the engine may take to answer before it counts as unhealthy.
const STATS_LIMIT: Duration = Duration::from_secs(2);

/// Where the figures come from.
pub(crate) struct Sources {
    pub(crate) engine: mpsc::Sender<Input>,
    pub(crate) counters: Arc<Counters>,
}

impl Sources {
    /// The stats, unless the engine is stuck or its store is failing.
    pub(super) async fn stats(&self) -> Option<Stats> {
        let (reply, stats) = oneshot::channel();
        let asked = async {
            self.engine.send(Input::Stats(reply)).await.ok()?;
            stats.await.ok()
        };
        tokio::time::timeout(STATS_LIMIT, asked).await.ok()?
    }

    /// The whole page.
    pub(super) async fn report(&self) -> String {
        let stats = self.stats().await;
        let mut page = Page::default();
        page.one("healthy", "1 while players can play.", u8::from(stats.is_some()));
        if let Some(Stats { online, identities, rooms, games }) = stats {
            page.one("players_online", "Players connected.", online);
            page.one("identities", "Identities in the store.", identities);
            page.one("rooms", "Open rooms.", rooms);
            let by_game = |count: fn(&GameCount) -> u32| {
                games.iter().map(move |it| (format!("{{game=\"{}\"}}", it.game), count(it)))
            };
            page.add("matches", "Matches in progress.", by_game(|it| it.playing));
            page.add("players_queued", "Players in a queue.", by_game(|it| it.queued));
        }
        let counters = &*self.counters;
        for (name, help, counter) in [
            ("matches_begun_total", "Matches begun.", &counters.matches_begun),
            ("matches_ended_total", "Matches ended.", &counters.matches_ended),
            ("steps_total", "Rounds resolved, and departures.", &counters.steps),
            ("store_commits_total", "Commits to the store.", &counters.commits),
            ("store_failures_total", "Commits that failed.", &counters.failures),
        ] {
            page.one(name, help, counter.load(Relaxed));
        }
        let seconds = Duration::from_micros(counters.commit_micros.load(Relaxed)).as_secs_f64();
        page.one("store_commit_seconds_total", "Time spent in commits.", seconds);
        page.0
    }
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn one(&mut self, name: &str, help: &str, value: impl Display) {
        self.add(name, help, [(String::new(), value)]);
    }

    fn add(
        &mut self,
        name: &str,
        help: &str,
        samples: impl IntoIterator<Item = (String, impl Display)>,
    ) {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "# HELP ironwake_{name} {help}\n# TYPE ironwake_{name} {kind}");
        for (labels, value) in samples {
            let _ = writeln!(self.0, "ironwake_{name}{labels} {value}");
        }
    }
}
