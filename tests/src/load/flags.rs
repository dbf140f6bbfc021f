//! What to measure.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};
use ironwake_shared::{AnyGame, games};

/// Plays real matches against a real server over loopback, with TLS and the durable store on, and
/// compares its cost with that of a bare relay.
#[derive(Clone, Debug, Parser)]
#[command(name = "ironwake-load", version)]
pub(super) struct Flags {
    /// The game to play, with its default settings but for a long clock
    #[arg(long, default_value = "battleship", value_parser = games::find)]
    pub(super) game: &'static AnyGame,
    /// How many matches are live at once, each with two players
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=9500))]
    pub(super) matches: u32,
    /// The pause between a round's result and the next orders
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u64).range(..=4000))]
    pub(super) think_ms: u64,
    /// How long to measure the server; the relay gets as long, up to 20 seconds
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=3600))]
    pub(super) seconds: u32,
    /// Players who sit in the lobby meanwhile, and whose traffic is reported apart
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(..=10_000))]
    pub(super) idlers: u32,
    /// Hang up after each match, and connect anew for the next
    #[arg(long)]
    pub(super) churn: bool,
    /// At the end, kill the server, start it again, and time everyone's return
    #[arg(long, conflicts_with = "churn")]
    pub(super) restart: bool,
    /// An ironwake-server program to measure, in place of the same code built into this one
    #[arg(long, value_name = "PROGRAM")]
    pub(super) server: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl Flags {
    pub(super) fn think(&self) -> Duration {
        Duration::from_millis(self.think_ms)
    }

    /// The first pause of the match with this index, which spreads the matches evenly over time.
    pub(super) fn stagger(&self, index: u32) -> Duration {
        self.think() * index / self.matches
    }

    pub(super) fn connections(&self) -> u32 {
        2 * self.matches + self.idlers
    }
}
