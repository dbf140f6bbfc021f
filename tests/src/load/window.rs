//! The stretch of time in which a process under load is measured.

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::flags::Flags;
use super::latency::Latencies;
use super::progress::{Phase, Progress};
use crate::server_process::ServerProcess;
use crate::{PATIENCE, Usage};

/// Play goes on for this long, and one pause between rounds, before anything counts.
const WARM_UP: Duration = Duration::from_secs(1);
/// How many readings of the resident size are kept, evenly spread.
const READINGS: u32 = 10;

/// What happened within the window.
pub(super) struct Window {
    pub(super) length: Duration,
    pub(super) latencies: Latencies,
    pub(super) matches_ended: u64,
    pub(super) bytes: u64,
    pub(super) lobby_bytes: u64,
    pub(super) cpu: Duration,
    pub(super) empty_kib: u64,
    pub(super) resident_kib: Vec<u64>,
}

impl Window {
    /// Waits until `tasks` matches and idlers are ready, lets them play, and measures.
    pub(super) async fn watch(
        flags: &Flags,
        name: &str,
        process: &ServerProcess,
        empty: Usage,
        progress: &Progress,
        tasks: u32,
        seconds: u32,
    ) -> Result<Self> {
        let bar = progress_bar(format!("{name}: connecting"), tasks)?;
        let mut ready = progress.ready.subscribe();
        while *ready.borrow_and_update() < tasks {
            bar.set_position((*ready.borrow()).into());
            timeout(PATIENCE, ready.changed()).await.context("Setting up has stalled")??;
        }
        bar.finish_and_clear();
        progress.phase.send_replace(Phase::Playing);
        sleep(WARM_UP + flags.think()).await;

        let bar = progress_bar(format!("{name}: measuring for {seconds} s"), seconds)?;
        let (began, before) = (Instant::now(), process.usage()?);
        let bytes_before = (progress.players.both_ways(), progress.idlers.received());
        progress.counters().latencies = Latencies::default();
        progress.counters().matches_ended = 0;
        let mut resident_kib = Vec::new();
        for tenth in 1..=seconds * READINGS {
            sleep_until(began + Duration::from_secs(tenth.into()) / READINGS).await;
            bar.set_position((tenth / READINGS).into());
            if tenth % seconds == 0 {
                resident_kib.push(process.usage()?.resident_kib);
            }
        }
        bar.finish_and_clear();
        let mut counters = progress.counters();
        ensure!(
            counters.latencies.count() > 0,
            "The {name} resolved no round: measure for longer."
        );
        Ok(Self {
            length: began.elapsed(),
            cpu: process.usage()?.cpu.saturating_sub(before.cpu),
            latencies: std::mem::take(&mut counters.latencies),
            matches_ended: counters.matches_ended,
            bytes: progress.players.both_ways() - bytes_before.0,
            lobby_bytes: progress.idlers.received() - bytes_before.1,
            empty_kib: empty.resident_kib,
            resident_kib,
        })
    }
}

/// A bar on a terminal, and otherwise one line.
fn progress_bar(title: String, length: u32) -> Result<ProgressBar> {
    if !std::io::stderr().is_terminal() {
        eprintln!("{title}");
    }
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
    Ok(ProgressBar::new(length.into()).with_style(style).with_message(title))
}
