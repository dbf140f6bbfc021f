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
    for name in [
        "/shots",
        "/bytes_per_shot",
        "/kib_per_match",
        "/cpu_ratio_to_relay",
        "/p99_ms",
        "/relay/shots",
        "/relay/bytes_per_shot",
        "/restart_all_back_secs",
    ] {
        let figure = figures.pointer(name).and_then(Value::as_f64);
        assert!(figure.is_some_and(|figure| figure > 0.0), "no {name} in {figures}");
    }
    // An idle lobby may rightly be sent nothing, and a restart may round to no time.
    for name in ["lobby_bytes_per_second", "restart_accepting_secs"] {
        assert!(figures[name].is_number(), "no {name} in {figures}");
    }
    Ok(())
}

#[tokio::test]
async fn a_load_without_bounds_is_refused() -> Result<()> {
    for (flags, cause) in [
        (["--matches", "1000000"], "1000000 is not in 1..=9500"),
        (["--seconds", "0"], "0 is not in 1..=3600"),
        (["--game", "chess"], "There is no game \"chess\""),
    ] {
        let home = TempDir::new()?;
        let status = Process::start(LOAD, home.path(), &flags)?.finish().await?;
        let error = std::fs::read_to_string(home.path().join("stderr"))?;
        assert_eq!(status.code(), Some(2), "{error}");
        assert!(error.contains(flags[0]) && error.contains(cause), "{error}");
    }
    Ok(())
}
