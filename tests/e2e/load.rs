//! The load generator, on a load too small to say anything about speed.

use anyhow::Result;
use ironwake_tests::Process;
use serde_json::Value;

use crate::Home;

const LOAD: &str = env!("CARGO_BIN_EXE_ironwake-load");

async fn figures(flags: &str) -> Result<Value> {
    let home = Home::new()?;
    let args: Vec<_> = flags.split(' ').chain(["--seconds", "1", "--json"]).collect();
    Ok(serde_json::from_str(&Process::start(LOAD, home.path(), &args)?.output().await?)?)
}

#[tokio::test]
async fn a_run_survives_a_restart_and_reports_every_figure() -> Result<()> {
    let figures =
        figures("--game battleship --matches 3 --think-ms 5 --idlers 1 --restart").await?;
    assert_eq!(figures["errors"], 0);
    let shots = ["/shots", "/bytes_per_shot", "/relay/shots", "/relay/bytes_per_shot"];
    let costs = ["/kib_per_match", "/cpu_ratio_to_relay", "/p99_ms", "/restart_all_back_secs"];
    for name in [shots, costs].concat() {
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
        let home = Home::new()?;
        let status = Process::start(LOAD, home.path(), &flags)?.finish().await?;
        let error = home.read("stderr")?;
        assert_eq!(status.code(), Some(2), "{error}");
        assert!(error.contains(flags[0]) && error.contains(cause), "{error}");
    }
    Ok(())
}
