//! The load generator, on a load too small to say anything about speed.

use anyhow::Result;
use ironwake_tests::Process;
use serde_json::Value;
use tempfile::TempDir;

const LOAD: &str = env!("CARGO_BIN_EXE_ironwake-load");

async fn figures(flags: &str) -> Result<Value> {
    let home = TempDir::new()?;
    let args: Vec<_> = flags.split(' ').chain(["--seconds", "1", "--json"]).collect();
    let mut load = Process::start(LOAD, home.path(), &args)?;
    let status = load.finish().await?;
    assert!(status.success(), "{}", std::fs::read_to_string(home.path().join("stderr"))?);
    Ok(serde_json::from_str(&load.printed)?)
}

#[tokio::test]
async fn a_run_survives_a_restart_and_reports_every_figure() -> Result<()> {
    let figures =
        figures("--game battleship --matches 3 --think-ms 5 --idlers 1 --restart").await?;
    assert_eq!(figures["errors"], 0);
    for name in ["bytes_per_shot", "kib_per_match", "cpu_ratio_to_relay", "p99_ms"] {
        assert!(figures.get(name).is_some(), "no {name} in {figures}");
    }
    assert!(figures["restart_all_back_secs"].is_number(), "{figures}");
    Ok(())
}

#[tokio::test]
async fn a_load_without_bounds_is_refused() -> Result<()> {
    let home = TempDir::new()?;
    for flags in [["--matches", "1000000"], ["--seconds", "0"], ["--game", "chess"]] {
        assert!(!Process::start(LOAD, home.path(), &flags)?.finish().await?.success());
    }
    Ok(())
}
