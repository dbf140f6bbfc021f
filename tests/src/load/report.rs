//! The figures of a run, as JSON or as a table.

use std::fmt;

use serde::Serialize;

use super::flags::Flags;
use super::server_run::ServerRun;
use super::window::Window;

#[derive(Serialize)]
pub(super) struct Report {
    game: &'static str,
    matches: u32,
    think_ms: u64,
    #[serde(flatten)]
    server: Costs,
    cpu_ratio_to_relay: f64,
    pub(super) errors: u64,
    matches_ended: u64,
    /// The server's size at each tenth of the window.
    resident_kib: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lobby_bytes_per_second: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    restart_accepting_secs: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    restart_all_back_secs: Option<f64>,
    relay: Costs,
}

/// A shot is one resolved round, in any game.
#[derive(Serialize)]
struct Costs {
    shots: u64,
    shots_per_second: f64,
    bytes_per_shot: f64,
    kib_per_match: f64,
    cpu_micros_per_shot: f64,
    p50_ms: f64,
    p99_ms: f64,
    worst_ms: f64,
}

impl Costs {
    fn new(window: &Window, matches: u32) -> Self {
        let shots = window.latencies.count();
        let largest = window.resident_kib.iter().copied().max().unwrap_or_default();
        Self {
            shots,
            shots_per_second: ratio(shots as f64, window.length.as_secs_f64()),
            bytes_per_shot: ratio(window.bytes as f64, shots as f64),
            kib_per_match: ratio(largest.saturating_sub(window.empty_kib) as f64, matches.into()),
            cpu_micros_per_shot: ratio(window.cpu.as_micros() as f64, shots as f64),
            p50_ms: window.latencies.percentile_ms(50),
            p99_ms: window.latencies.percentile_ms(99),
            worst_ms: window.latencies.percentile_ms(100),
        }
    }

    fn rows(&self) -> [(&'static str, f64); 7] {
        [
            ("Shots a second", self.shots_per_second),
            ("TCP bytes a shot", self.bytes_per_shot),
            ("KiB a live match", self.kib_per_match),
            ("CPU microseconds a shot", self.cpu_micros_per_shot),
            ("Shot to result, median ms", self.p50_ms),
            ("Shot to result, p99 ms", self.p99_ms),
            ("Shot to result, worst ms", self.worst_ms),
        ]
    }
}

impl Report {
    pub(super) fn new(flags: &Flags, server_run: &ServerRun, baseline: &Window) -> Self {
        let ServerRun { window, restart, errors } = server_run;
        let (server, relay) =
            (Costs::new(window, flags.matches), Costs::new(baseline, flags.matches));
        let lobby_rate = ratio(window.lobby_bytes as f64, window.length.as_secs_f64());
        Self {
            game: flags.game.info.id,
            matches: flags.matches,
            think_ms: flags.think_ms,
            cpu_ratio_to_relay: ratio(server.cpu_micros_per_shot, relay.cpu_micros_per_shot),
            errors: *errors,
            matches_ended: window.matches_ended,
            resident_kib: window.resident_kib.clone(),
            lobby_bytes_per_second: (flags.idlers > 0).then_some(lobby_rate),
            restart_accepting_secs: restart.as_ref().map(|it| round(it.accepting.as_secs_f64())),
            restart_all_back_secs: restart.as_ref().map(|it| round(it.all_back.as_secs_f64())),
            server,
            relay,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} matches, {} ms of thought", self.matches, self.game, self.think_ms)?;
        writeln!(f, "{:32}{:>12}{:>12}", "", "Server", "Relay")?;
        for ((name, server), (_, relay)) in self.server.rows().into_iter().zip(self.relay.rows()) {
            writeln!(f, "{name:32}{server:12.2}{relay:12.2}")?;
        }
        let others = [
            ("CPU as a multiple of the relay's", Some(self.cpu_ratio_to_relay)),
            ("Matches ended", Some(self.matches_ended as f64)),
            ("Lobby bytes a second", self.lobby_bytes_per_second),
            ("Seconds until accepting again", self.restart_accepting_secs),
            ("Seconds until all are back", self.restart_all_back_secs),
            ("Errors", Some(self.errors as f64)),
        ];
        for (name, figure) in others {
            figure.map_or(Ok(()), |figure| writeln!(f, "{name:32}{figure:12}"))?;
        }
        writeln!(f, "Resident KiB over time: {:?}", self.resident_kib)
    }
}

/// With nothing to divide by, the figure is no number, and `null` in JSON.
fn ratio(amount: f64, per: f64) -> f64 {
    round(amount / per)
}

fn round(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
