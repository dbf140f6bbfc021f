//! Figures for Prometheus, and a health check.

mod http;

use std::fmt::{Display, Write as _};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ironwake_shared::protocol::Listen;
use tokio::sync::{mpsc, oneshot};

pub(crate) use self::http::listen;
use crate::engine::Input;
use crate::hub::Census;
use crate::store::Counters;

/// How long the engine may take to answer before it counts as unhealthy.
const CENSUS_LIMIT: Duration = Duration::from_secs(2);

const DEFAULT_PORT: u16 = 9733;

/// The pages have no password, so they are on loopback unless an address is given.
pub(crate) fn with_defaults(listen: Listen) -> Listen {
    Listen { ip: listen.ip.or(Some(Ipv4Addr::LOCALHOST.into())), ..listen.or_port(DEFAULT_PORT) }
}

/// Where the figures come from.
#[derive(Clone)]
pub(crate) struct Sources {
    pub(crate) engine: mpsc::Sender<Input>,
    pub(crate) counters: Arc<Counters>,
}

impl Sources {
    /// The census, unless the engine is stuck or its store is failing.
    async fn census(&self) -> Option<Census> {
        let (reply, census) = oneshot::channel();
        let asked = async {
            self.engine.send(Input::Census(reply)).await.ok()?;
            census.await.ok()
        };
        tokio::time::timeout(CENSUS_LIMIT, asked).await.ok()?
    }

    /// Everything, in Prometheus's text format.
    async fn report(&self) -> String {
        let census = self.census().await;
        let mut page = Page::default();
        page.one("healthy", "1 while players can play.", u8::from(census.is_some()));
        if let Some(Census { lobby, identities, rooms }) = census {
            page.one("players_online", "Players connected.", lobby.online);
            page.one("identities", "Identities in the store.", identities);
            page.one("rooms", "Open rooms.", rooms);
            let games =
                || lobby.games.iter().map(|count| (format!("{{game=\"{}\"}}", count.game), count));
            page.add(
                "matches",
                "Matches in progress.",
                games().map(|(label, c)| (label, c.playing)),
            );
            page.add(
                "players_queued",
                "Players in a queue.",
                games().map(|(label, c)| (label, c.queued)),
            );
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_is_loopback_or_the_metrics_port() {
        let read = |typed: &str| with_defaults(typed.parse().unwrap()).to_string();
        assert_eq!(["9000", ":9000"].map(read), ["127.0.0.1:9000"; 2]);
        assert_eq!(["127.0.0.1", "localhost"].map(read), ["127.0.0.1:9733"; 2]);
        assert_eq!(["[::]", "0.0.0.0:1"].map(read), ["[::]:9733", "0.0.0.0:1"]);
    }
}
